-- Changes the tags of the edits that wait for Update.
-- KEYS: the unpublished edits, article:waiting:ids
-- ARGV: id, the draftVersion expected, the next draftVersion, the tags as JSON or '' if they no longer differ
-- Returns 1. Refuses with STALE.
if redis.call('HGET', KEYS[1], 'draftVersion') ~= ARGV[2] then return redis.error_reply('STALE edits') end

redis.call('HSET', KEYS[1], 'draftVersion', ARGV[3], 'tags', ARGV[4])
if ARGV[4] == '' then
  redis.call('HDEL', KEYS[1], 'tags')
  -- With only draftVersion and base left, nothing waits.
  if redis.call('HLEN', KEYS[1]) == 2 then
    redis.call('DEL', KEYS[1])
    redis.call('SREM', KEYS[2], ARGV[1])
  end
end
return 1
