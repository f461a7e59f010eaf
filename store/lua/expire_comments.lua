-- Destroys up to 100 discarded comments, and any reader of whom that leaves nothing.
-- KEYS: comment:discarded
-- ARGV: the score up to which they are too old, the most that may be kept
-- Returns how many it destroyed.
local due = math.max(redis.call('ZCOUNT', KEYS[1], '-inf', ARGV[1]), redis.call('ZCARD', KEYS[1]) - ARGV[2])
if due == 0 then return 0 end
local ids = redis.call('ZRANGE', KEYS[1], 0, math.min(due, 100) - 1)
for _, id in ipairs(ids) do
  local articleId, userId, byAuthor = unpack(redis.call('HMGET', 'comment:' .. id, 'articleId', 'userId', 'byAuthor'))
  destroy_comment(id)
  if articleId then
    redis.call('LREM', 'comment:ids:' .. articleId, -1, id)
    local traces = redis.call('EXISTS', 'user:comments:' .. userId, 'user:likes:' .. userId, 'comment:like:' .. userId)
    if traces == 0 and byAuthor ~= '1' then redis.call('DEL', 'user:' .. userId) end
  end
end
return #ids
