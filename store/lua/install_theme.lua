-- Stores a theme, in the place of any that has its name.
-- KEYS: site:settings, the theme's files
-- ARGV: its field in the settings, its description as JSON, then each file's name and content
-- Returns 1.
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('DEL', KEYS[2])
for i = 3, #ARGV, 2 do redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1]) end
outdate_all_pages()
return 1
