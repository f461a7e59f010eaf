local function time_score(time) return (string.gsub(time, '%D', '')) end

-- set_comment_status gives a comment a status at a time, and moves it between the indexes that follow from that.
local function set_comment_status(id, status, now)
  local key = 'comment:' .. id
  local articleId, userId, path, old, created = unpack(redis.call('HMGET', key, 'articleId', 'userId', 'path', 'status', 'created'))
  local thread, held = 'comment:thread:' .. articleId, 'comment:held:' .. articleId
  redis.call('HSET', key, 'status', status, 'statusTime', now)
  if status ~= 'deleted' then redis.call('HDEL', key, 'deletedFrom') end
  if status == 'deleted' and old ~= 'deleted' then redis.call('HSET', key, 'deletedFrom', old) end
  redis.call('ZREM', 'comment:status:' .. old, id)
  redis.call('ZADD', 'comment:status:' .. status, time_score(created), id)

  if status == 'approved' then redis.call('ZADD', thread, 0, path) else redis.call('ZREM', thread, path) end
  -- Even between hidden statuses: its replies say whether it is held or removed.
  if old ~= status or status == 'approved' then
    outdate_article(articleId, old == 'approved' and status ~= 'approved' and 'change:comments')
  end
  if old == 'approved' and status ~= 'approved' then emit('comment_withdrawn', id) end
  redis.call('HSET', 'article:' .. articleId, 'commentCount', redis.call('ZCARD', thread))

  redis.call('ZREM', held, id)
  if status == 'pending' then redis.call('ZADD', held, userId, id) end
  if status == 'spam' and userId ~= '0' then redis.call('ZADD', held, '-' .. userId, id) end

  redis.call('ZREM', 'comment:discarded', id)
  if status == 'spam' or status == 'deleted' then redis.call('ZADD', 'comment:discarded', time_score(now), id) end

  if status == 'approved' and userId ~= '0' then redis.call('HSET', 'user:' .. userId, 'trusted', 1) end
  if status == 'spam' or (status == 'pending' and old == 'approved') then redis.call('HDEL', 'user:' .. userId, 'trusted') end
end

-- end_undo erases the words that a withdrawal set aside, and its writer's note of them.
local function end_undo(id)
  if redis.call('HDEL', 'comment:' .. id, 'withdrawn') == 0 then return 0 end
  redis.call('HDEL', 'user:' .. redis.call('HGET', 'comment:' .. id, 'userId'), 'withdrawn/' .. id)
  return 1
end

-- erase_comment deletes a comment past undoing: nothing of its writer stays in it.
local function erase_comment(id, now)
  set_comment_status(id, 'deleted', now)
  redis.call('HSET', 'comment:' .. id, 'content', '', 'userName', '')
  redis.call('HDEL', 'comment:' .. id, 'email', 'address', 'notify')
  end_undo(id)
end

-- destroy_comment removes a comment and its likes. Its article's list and thread are left to the caller.
local function destroy_comment(id)
  local articleId, userId, status = unpack(redis.call('HMGET', 'comment:' .. id, 'articleId', 'userId', 'status'))
  redis.call('ZREM', 'comment:discarded', id)
  if not status then return end
  end_undo(id)
  for _, liker in ipairs(redis.call('SMEMBERS', 'comment:likers:' .. id)) do
    redis.call('SREM', 'comment:like:' .. liker, id)
  end
  redis.call('SREM', 'user:comments:' .. userId, id)
  redis.call('ZREM', 'comment:status:' .. status, id)
  redis.call('ZREM', 'comment:held:' .. articleId, id)
  redis.call('DEL', 'comment:' .. id, 'comment:likers:' .. id)
end

-- remember_text makes a comment the first that is known to hold its text, unless one that is not erased is.
local function remember_text(seenKey, id)
  if seenKey == '' then return end
  local first = redis.call('GET', seenKey)
  if not first or redis.call('HGET', 'comment:' .. first, 'content') == '' then redis.call('SET', seenKey, id, 'EX', 7 * 86400) end
end

