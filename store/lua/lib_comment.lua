-- set_comment_status gives a comment a status, and moves it between the indexes that follow from it.
local function set_comment_status(id, status)
  local key = 'comment:' .. id
  local articleId, path, old, created = unpack(redis.call('HMGET', key, 'articleId', 'path', 'status', 'created'))
  local thread = 'comment:thread:' .. articleId
  redis.call('HSET', key, 'status', status)
  redis.call('ZREM', 'comment:status:' .. old, id)
  redis.call('ZADD', 'comment:status:' .. status, (string.gsub(created, '%D', '')), id)
  if status == 'approved' then redis.call('ZADD', thread, 0, path) else redis.call('ZREM', thread, path) end
  redis.call('HSET', 'article:' .. articleId, 'commentCount', redis.call('ZCARD', thread))
end

-- destroy_comment removes a comment and its likes. Its article's list and thread are left to the caller.
local function destroy_comment(id)
  local userId, status = unpack(redis.call('HMGET', 'comment:' .. id, 'userId', 'status'))
  if not status then return end
  for _, liker in ipairs(redis.call('SMEMBERS', 'comment:likers:' .. id)) do
    redis.call('SREM', 'comment:like:' .. liker, id)
  end
  redis.call('SREM', 'user:comments:' .. userId, id)
  redis.call('ZREM', 'comment:status:' .. status, id)
  redis.call('DEL', 'comment:' .. id, 'comment:likers:' .. id)
end

