-- Takes the letter that is most overdue. It stays in the queue, due again when the lease ends.
-- KEYS: mail:queue
-- ARGV: now and the end of the lease, in milliseconds
-- Returns the letter's hash, or nothing.
local id = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if not id then return {} end
local letter = 'mail:letter:' .. id
redis.call('ZADD', KEYS[1], ARGV[2], id)
redis.call('HSET', letter, 'id', id, 'leased', ARGV[2])
redis.call('HINCRBY', letter, 'attempts', 1)
return redis.call('HGETALL', letter)
