-- Closes a blog for a restore: without its settings it has no author, so nobody can write in it.
-- KEYS: backup:restoring, site:settings, then keys that exist only in a blog with content
-- Returns 1, or 0 if there is content that an interrupted restore did not leave.
local resumes = redis.call('EXISTS', KEYS[1]) == 1 and redis.call('HEXISTS', KEYS[2], 'authorId') == 0
if not resumes and redis.call('EXISTS', unpack(KEYS, 3)) > 0 then return 0 end
redis.call('SET', KEYS[1], 1)
redis.call('DEL', KEYS[2])
return 1
