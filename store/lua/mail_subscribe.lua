-- Switches a subscription, unless its reader has erased it.
-- KEYS: the user's hash
-- ARGV: the subscription's field, 'on' or 'off'
-- Returns 1. Refuses with MISSING.
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return redis.error_reply('MISSING subscription') end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
