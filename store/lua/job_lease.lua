-- Takes the most overdue job of a kind. It stays among those that wait, due again when the lease ends.
-- ARGV: the kind, now and the end of the lease in milliseconds, a name for the lease
-- Returns the job's hash, or nothing.
local kind = ARGV[1]
local id = redis.call('ZRANGEBYSCORE', 'job:due:' .. kind, '-inf', ARGV[2], 'LIMIT', 0, 1)[1]
if not id then return {} end
local key = job_key(kind, id)
redis.call('ZADD', 'job:due:' .. kind, ARGV[3], id)
redis.call('HSET', key, 'kind', kind, 'id', id, 'lease', ARGV[4])
redis.call('HINCRBY', key, 'attempts', 1)
return redis.call('HGETALL', key)
