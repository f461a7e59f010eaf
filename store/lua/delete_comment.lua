-- Marks a comment deleted and erases what its writer typed.
-- KEYS: the comment's hash
-- Returns 1. Refuses with MISSING.
local id = redis.call('HGET', KEYS[1], 'id')
if not id then return redis.error_reply('MISSING comment') end
set_comment_status(id, 'deleted')
redis.call('HSET', KEYS[1], 'content', '', 'userName', '')
return 1
