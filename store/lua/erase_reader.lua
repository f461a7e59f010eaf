-- Erases a reader: their comments, their likes and their record. Replies to them stay. A subscriber goes with every
-- reader that has confirmed their address.
-- ARGV: the user's id, the subscriber's or 0, now
-- Returns 1.
local subscriberId, now = ARGV[2], ARGV[3]

local function erase(userId)
  for _, id in ipairs(redis.call('SMEMBERS', 'user:comments:' .. userId)) do
    erase_comment(id, now)
    redis.call('HSET', 'comment:' .. id, 'userId', 0)
  end
  local function unlike(likedKey, hashPrefix, likersPrefix)
    for _, id in ipairs(redis.call('SMEMBERS', likedKey)) do
      redis.call('SREM', likersPrefix .. id, userId)
      redis.call('HSET', hashPrefix .. id, 'likeCount', redis.call('SCARD', likersPrefix .. id))
    end
  end
  unlike('user:likes:' .. userId, 'article:', 'article:like:')
  unlike('comment:like:' .. userId, 'comment:', 'comment:likers:')
  local fields = redis.call('HKEYS', 'user:' .. userId)
  redis.call('DEL', 'user:' .. userId, 'user:comments:' .. userId, 'user:likes:' .. userId, 'comment:like:' .. userId)
  for _, field in ipairs(fields) do
    local email, mergedId = field:match('^mail:(.+)'), field:match('^merged/(%d+)')
    if email then set_replies(userId, email, nil) end
    if mergedId then erase(mergedId) end
  end
end

local email = redis.call('HGET', 'subscriber:' .. subscriberId, 'email')
if email then
  for userId in pairs(confirmed_readers(email)) do erase(userId) end
  remove_subscriber(subscriberId, now, true)
end
erase(ARGV[1])
outdate_all_pages()
return 1
