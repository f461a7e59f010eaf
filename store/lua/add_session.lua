-- Starts a session. One of the author's also joins their list, from which ended ones are dropped.
-- KEYS: the session, and optionally its user's set of sessions
-- ARGV: its values as JSON, its life in seconds
-- Returns 1.
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
if KEYS[2] then
  for _, session in ipairs(redis.call('SMEMBERS', KEYS[2])) do
    if redis.call('EXISTS', session) == 0 then redis.call('SREM', KEYS[2], session) end
  end
  redis.call('SADD', KEYS[2], KEYS[1])
end
return 1
