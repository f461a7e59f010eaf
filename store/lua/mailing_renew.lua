-- Extends the lease on a recipient whose message is still on its way.
-- KEYS: who is owed a message
-- ARGV: the lease's new end in milliseconds, the subscriber's id
-- Returns 0.
return redis.call('ZADD', KEYS[1], 'XX', 'GT', ARGV[1], ARGV[2])
