-- Records what became of a mail, and removes its job unless it failed.
-- KEYS: mail:totals
-- ARGV: the job's id and lease, the outcome, now in milliseconds
-- Returns 1, or 0 for a lease that was lost. A mail that was sent is recorded even then, lest it be sent again.
local id, lease, outcome, now = unpack(ARGV)
if outcome ~= 'sent' and not holds_lease('mail', id, lease) then return 0 end

local kind, number = id:match('^(%a+):(%d+)$')
if kind == 'confirm' then
  -- The page tells its reader of a link that will not come.
  local userId, email = unpack(redis.call('HMGET', 'comment:' .. number, 'userId', 'email'))
  if email and outcome == 'failed' then redis.call('HSET', 'user:' .. userId, 'refused/' .. email, 1) end
  if email and outcome == 'sent' then redis.call('HDEL', 'user:' .. userId, 'refused/' .. email) end
end
if outcome == 'failed' then return 1 end

remove_job('mail', id)
if outcome == 'sent' then
  redis.call('HINCRBY', KEYS[1], 'sent', 1)
  redis.call('HSET', KEYS[1], 'lastSent', now)
elseif kind == 'reply' then
  -- The comment may come back, and its mail must then be owed again.
  redis.call('HDEL', 'comment:' .. number, 'toldByMail')
elseif kind == 'confirm' then
  local status = redis.call('HGET', 'comment:' .. number, 'status')
  if status == 'deleted' or status == 'spam' then redis.call('HDEL', 'comment:' .. number, 'askedByMail') end
end
return 1
