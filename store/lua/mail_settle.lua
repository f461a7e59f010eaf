-- Ends a lease. A failure counts only if nobody has taken the letter since.
-- KEYS: mail:queue, mail:failed, the letter's hash, mail:totals
-- ARGV: the letter's id, its attempts, the outcome, a time in milliseconds, the server's answer, how many failures to keep
-- Returns 1, or 0 for a lease that was lost.
local id, outcome, time = ARGV[1], ARGV[3], ARGV[4]
if outcome ~= 'sent' and redis.call('HGET', KEYS[3], 'attempts') ~= ARGV[2] then return 0 end

local kind, number = id:match('^(%a+):(%d+)$')
if kind == 'confirm' then
  -- The page tells its reader of a link that will not come.
  local userId, email = unpack(redis.call('HMGET', 'comment:' .. number, 'userId', 'email'))
  if email and outcome == 'failed' then redis.call('HSET', 'user:' .. userId, 'refused/' .. email, 1) end
  if email and outcome == 'sent' then redis.call('HDEL', 'user:' .. userId, 'refused/' .. email) end
end

redis.call('HDEL', KEYS[3], 'leased')
if outcome == 'postponed' then
  redis.call('HSET', KEYS[3], 'answer', ARGV[5])
  redis.call('ZADD', KEYS[1], time, id)
  return 1
end
redis.call('ZREM', KEYS[1], id)
if outcome == 'failed' then
  redis.call('HSET', KEYS[3], 'answer', ARGV[5])
  redis.call('ZADD', KEYS[2], time, id)
  for _, old in ipairs(redis.call('ZRANGE', KEYS[2], 0, -1 - ARGV[6])) do
    redis.call('ZREM', KEYS[2], old)
    redis.call('DEL', 'mail:letter:' .. old)
  end
  return 1
end
redis.call('ZREM', KEYS[2], id)
redis.call('DEL', KEYS[3])
if outcome == 'needless' then
  -- The comment may come back, and its letter must then be owed again.
  if kind == 'reply' then redis.call('HDEL', 'comment:' .. number, 'toldByMail') end
  if kind == 'confirm' then
    local status = redis.call('HGET', 'comment:' .. number, 'status')
    if status == 'deleted' or status == 'spam' then redis.call('HDEL', 'comment:' .. number, 'askedByMail') end
  end
elseif outcome == 'sent' then
  redis.call('HINCRBY', KEYS[4], 'sent', 1)
  redis.call('HSET', KEYS[4], 'lastSent', time)
end
return 1
