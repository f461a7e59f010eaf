-- Asks that replies be mailed to an address, for a comment that is not deleted.
-- KEYS: the comment's hash
-- ARGV: the address
-- Returns the comment's hash. Refuses with MISSING.
local id, userId, status = unpack(redis.call('HMGET', KEYS[1], 'id', 'userId', 'status'))
if not id or status == 'deleted' then return redis.error_reply('MISSING comment') end
local user = 'user:' .. userId
-- A refused link reached nobody, so this comment may take its place.
if redis.call('HDEL', user, 'refused/' .. ARGV[1]) == 1 and tonumber(redis.call('HGET', user, 'mail:' .. ARGV[1])) then
  set_replies(userId, ARGV[1], nil)
end
set_comment_email(id, ARGV[1], true)
return redis.call('HGETALL', KEYS[1])
