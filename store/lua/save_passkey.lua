-- Spends a challenge, and adds or updates the passkey that answered it.
-- KEYS: the user's passkeys, the mark of the spent challenge
-- ARGV: the passkey's id, the passkey as JSON, 1 if it must exist or 0 if it must not, the mark's life in milliseconds
-- Returns 1, or 0 if the challenge is spent or the passkey's existence is not as required.
if redis.call('EXISTS', KEYS[2]) == 1 or redis.call('HEXISTS', KEYS[1], ARGV[1]) ~= tonumber(ARGV[3]) then return 0 end
redis.call('SET', KEYS[2], 1, 'PX', ARGV[4])
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
