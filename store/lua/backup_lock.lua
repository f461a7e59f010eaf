-- Takes, renews or releases the right to make a backup.
-- KEYS: backup:lock
-- ARGV: the holder's name, the milliseconds to hold it for, or 0 to release it
-- Returns 1, or 0 if another holds it.
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
