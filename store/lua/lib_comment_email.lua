-- set_comment_email gives a comment an e-mail address, for which mail may be owed.
local function set_comment_email(id, email, wantsReplies)
  local key = 'comment:' .. id
  local articleId, userId, status = unpack(redis.call('HMGET', key, 'articleId', 'userId', 'status'))
  redis.call('HDEL', key, 'notify', 'askedByMail')
  redis.call('HSET', key, 'email', email)
  if wantsReplies then redis.call('HSET', key, 'notify', 1) end
  redis.call('HSET', 'user:' .. userId, 'email', email)
  if status == 'approved' then outdate_article(articleId) end
  emit('comment_changed', id)
end

