-- Sets the mail server. Pages change too, since the comment form offers mail only when there is one.
-- KEYS: site:settings, mail:password
-- ARGV: the server as JSON, its login, its password or ''
-- Returns 1.
redis.call('HSET', KEYS[1], 'mailServer', ARGV[1])
redis.call('DEL', KEYS[2])
if ARGV[3] ~= '' then redis.call('HSET', KEYS[2], ARGV[2], ARGV[3]) end
outdate_all_pages()
return 1
