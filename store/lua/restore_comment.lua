-- Gives a withdrawn comment back its words and its status.
-- KEYS: the comment's hash
-- ARGV: now
-- Returns the comment's hash. Refuses with MISSING.
local id, userId, status, from, words =
  unpack(redis.call('HMGET', KEYS[1], 'id', 'userId', 'status', 'deletedFrom', 'withdrawn'))
if id and status ~= 'deleted' then return redis.call('HGETALL', KEYS[1]) end
if not words then return redis.error_reply('MISSING comment') end

for name, value in pairs(cjson.decode(words)) do redis.call('HSET', KEYS[1], name, value) end
end_undo(id)
local wasTrusted = redis.call('HEXISTS', 'user:' .. userId, 'trusted') == 1
set_comment_status(id, from, ARGV[1])
if not wasTrusted then redis.call('HDEL', 'user:' .. userId, 'trusted') end -- nobody approves themselves
emit('comment_changed', id)
return redis.call('HGETALL', KEYS[1])
