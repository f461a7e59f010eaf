-- Likes or unlikes an article or one of its comments.
-- KEYS: the article's hash, the hash of what is liked, the set of its likers, the set of what the user likes
-- ARGV: the id of what is liked, the user's id, '1' to like or '0' to unlike
-- Returns the like count. Refuses with MISSING.
if not is_public(KEYS[1]) then return redis.error_reply('MISSING article') end
local articleId = redis.call('HGET', KEYS[1], 'id')
if KEYS[2] ~= KEYS[1] then
  local comment = redis.call('HMGET', KEYS[2], 'articleId', 'status')
  if comment[1] ~= articleId or comment[2] ~= 'approved' then return redis.error_reply('MISSING comment') end
end

local command = ARGV[3] == '1' and 'SADD' or 'SREM'
if redis.call(command, KEYS[3], ARGV[2]) == 1 then
  redis.call(command, KEYS[4], ARGV[1])
  outdate_article(articleId)
  redis.call('HSET', KEYS[2], 'likeCount', redis.call('SCARD', KEYS[3]))
end
return redis.call('SCARD', KEYS[3])
