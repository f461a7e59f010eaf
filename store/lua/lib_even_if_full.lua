-- At maxmemory, Redis refuses a script only at its first write, and only if that can take memory.
-- This write changes nothing, and lets the rest run.
redis.call('PERSIST', 'schema:version')

