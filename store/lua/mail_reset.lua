-- Spends a reset link: sets the password, and ends all links and sign-ins.
-- KEYS: password:resets, the author's hash, the author's set of sessions
-- ARGV: the link's digest, now in milliseconds, the password's hash
-- Returns 1. Refuses with MISSING.
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0) <= tonumber(ARGV[2]) then return redis.error_reply('MISSING link') end
redis.call('HSET', KEYS[2], 'password', ARGV[3])
for _, session in ipairs(redis.call('SMEMBERS', KEYS[3])) do redis.call('DEL', session) end
redis.call('DEL', KEYS[1], KEYS[3])
return 1
