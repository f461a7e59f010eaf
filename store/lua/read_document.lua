-- Reads an article together with the body of the same version.
-- KEYS: the article's hash, its content, its source
-- Returns {hash, content, source}, or {} if there is no such article.
local hash = redis.call('HGETALL', KEYS[1])
if #hash == 0 then return {} end
return {hash, redis.call('GET', KEYS[2]) or '', redis.call('GET', KEYS[3]) or ''}
