-- Gives an article a secret link unless it has one, or revokes it.
-- KEYS: the article's hash, its share key
-- ARGV: the new key, or '' to revoke
-- Returns the key in force, or ''. Refuses with MISSING.
if redis.call('EXISTS', KEYS[1]) == 0 then return redis.error_reply('MISSING article') end
if ARGV[1] == '' then redis.call('DEL', KEYS[2]) else redis.call('SET', KEYS[2], ARGV[1], 'NX') end
return redis.call('GET', KEYS[2]) or ''
