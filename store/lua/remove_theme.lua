-- Deletes a theme.
-- KEYS: site:settings, the theme's files
-- ARGV: its field in the settings, its name
-- Returns 1. Refuses with WORN.
if redis.call('HGET', KEYS[1], 'theme') == ARGV[2] then return redis.error_reply('WORN theme') end

redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('DEL', KEYS[2])
return 1
