-- merge_reader gives one reader's comments, likes and wishes to another. The first one's hash stays, since links in
-- their mail name it.
local function merge_reader(from, to)
  local user = load_hash('user:' .. from)
  if from == to or not user.id then return end
  for _, id in ipairs(redis.call('SMEMBERS', 'user:comments:' .. from)) do
    redis.call('HSET', 'comment:' .. id, 'userId', to)
    redis.call('SMOVE', 'user:comments:' .. from, 'user:comments:' .. to, id)
    local articleId, status = unpack(redis.call('HMGET', 'comment:' .. id, 'articleId', 'status'))
    redis.call('ZADD', 'comment:held:' .. articleId, 'XX', status == 'spam' and '-' .. to or to, id)
  end
  local function move_likes(likedPrefix, hashPrefix, likersPrefix)
    for _, id in ipairs(redis.call('SMEMBERS', likedPrefix .. from)) do
      redis.call('SMOVE', likedPrefix .. from, likedPrefix .. to, id)
      redis.call('SREM', likersPrefix .. id, from)
      redis.call('SADD', likersPrefix .. id, to)
      redis.call('HSET', hashPrefix .. id, 'likeCount', redis.call('SCARD', likersPrefix .. id))
    end
  end
  move_likes('user:likes:', 'article:', 'article:like:')
  move_likes('comment:like:', 'comment:', 'comment:likers:')
  for field, value in pairs(user) do
    local isNew = redis.call('HSETNX', 'user:' .. to, field, value) == 1
    if isNew and field:sub(1, 5) == 'mail:' then set_replies(to, field:sub(6), value) end
  end
  redis.call('HSET', 'user:' .. to, 'merged/' .. from, 1)
  local block = redis.call('HGET', 'comment:blocks', 'user:' .. from)
  if block then redis.call('HSETNX', 'comment:blocks', 'user:' .. to, block) end
  outdate_all_pages()
end

