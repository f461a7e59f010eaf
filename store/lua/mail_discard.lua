-- Forgets a letter that has failed.
-- KEYS: mail:failed, the letter's hash
-- ARGV: the letter's id
-- Returns 1.
if redis.call('ZREM', KEYS[1], ARGV[1]) == 1 then redis.call('DEL', KEYS[2]) end
return 1
