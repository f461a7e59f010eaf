-- Replaces the edits that wait for Update. Readers see nothing of them.
-- KEYS: the article's hash, its unpublished edits, article:waiting:ids
-- ARGV: id, the version expected, the draftVersion expected, the edits as JSON (none removes them),
--       what keep_revisions takes as JSON, 1 if link cards are to be made
-- Returns 1. Refuses with MISSING or STALE.
local version = redis.call('HGET', KEYS[1], 'version')
if not version then return redis.error_reply('MISSING article') end
if version ~= ARGV[2] or (redis.call('HGET', KEYS[2], 'draftVersion') or '') ~= ARGV[3] then
  return redis.error_reply('STALE article')
end

-- This write comes first because a full Redis refuses it, and would not refuse the deletion.
redis.call('SADD', KEYS[3], ARGV[1])
redis.call('DEL', KEYS[2])
for name, value in pairs(cjson.decode(ARGV[4])) do redis.call('HSET', KEYS[2], name, value) end
if redis.call('EXISTS', KEYS[2]) == 0 then redis.call('SREM', KEYS[3], ARGV[1]) end
keep_revisions(ARGV[1], cjson.decode(ARGV[5]))
if ARGV[6] == '1' then emit('links_added', ARGV[1]) end
return 1
