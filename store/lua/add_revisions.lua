-- Keeps texts among an article's revisions.
-- KEYS: the article's hash
-- ARGV: its id, what keep_revisions takes as JSON
-- Returns 1. Refuses with MISSING.
if redis.call('EXISTS', KEYS[1]) == 0 then return redis.error_reply('MISSING article') end
keep_revisions(ARGV[1], cjson.decode(ARGV[2]))
return 1
