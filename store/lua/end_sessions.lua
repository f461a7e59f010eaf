-- Ends all of a user's sessions.
-- KEYS: the user's set of sessions
-- Returns 1.
for _, session in ipairs(redis.call('SMEMBERS', KEYS[1])) do redis.call('DEL', session) end
redis.call('DEL', KEYS[1])
return 1
