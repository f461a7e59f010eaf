-- Reads all that the editor opens, as of one moment.
-- KEYS: the article's hash, content, source, unpublished edits and share key
-- Returns them in that order. Refuses with MISSING.
local hash = redis.call('HGETALL', KEYS[1])
if #hash == 0 then return redis.error_reply('MISSING article') end
local texts = redis.call('MGET', KEYS[2], KEYS[3], KEYS[5])
return {hash, texts[1] or '', texts[2] or '', redis.call('HGETALL', KEYS[4]), texts[3] or ''}
