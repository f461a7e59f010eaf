-- Erases a reader: their comments, their likes and their record. Replies to them stay.
-- KEYS: the user's hash, their comments, the articles they like, the comments they like
-- ARGV: the user's id, now
-- Returns 1.
for _, id in ipairs(redis.call('SMEMBERS', KEYS[2])) do
  erase_comment(id, ARGV[2])
  redis.call('HSET', 'comment:' .. id, 'userId', 0)
end
local function unlike(likedKey, hashPrefix, likersPrefix)
  for _, id in ipairs(redis.call('SMEMBERS', likedKey)) do
    redis.call('SREM', likersPrefix .. id, ARGV[1])
    redis.call('HSET', hashPrefix .. id, 'likeCount', redis.call('SCARD', likersPrefix .. id))
  end
end
unlike(KEYS[3], 'article:', 'article:like:')
unlike(KEYS[4], 'comment:', 'comment:likers:')
redis.call('DEL', KEYS[1], KEYS[2], KEYS[3], KEYS[4])
outdate_all_pages()
return 1
