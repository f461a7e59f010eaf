-- Erases a comment, but sets aside what restore_comment needs. To all other code it is erased already.
-- KEYS: the comment's hash
-- ARGV: now
-- Returns the comment's hash. Refuses with MISSING.
local id, status, content = unpack(redis.call('HMGET', KEYS[1], 'id', 'status', 'content'))
if not id then return redis.error_reply('MISSING comment') end
if content ~= '' then
  local words = {}
  for _, name in ipairs({'content', 'userName', 'email', 'address', 'notify'}) do
    words[name] = redis.call('HGET', KEYS[1], name) or nil
  end
  erase_comment(id, ARGV[1])
  -- What the author deleted is not its writer's to bring back.
  if status ~= 'deleted' then
    local userId, articleId = unpack(redis.call('HMGET', KEYS[1], 'userId', 'articleId'))
    redis.call('HSET', KEYS[1], 'withdrawn', cjson.encode(words))
    redis.call('HSET', 'user:' .. userId, 'withdrawn/' .. id, articleId)
  end
end
return redis.call('HGETALL', KEYS[1])
