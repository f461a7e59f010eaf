-- Turns a batch of comment events into letters. An event leaves its list in the step that queues them.
-- KEYS: comment:msg
-- ARGV: now in milliseconds, the blog's secret, the caps as JSON
-- Returns how many events are left.
local now, secret, caps = ARGV[1], ARGV[2], cjson.decode(ARGV[3])

local function load_comment(id)
  local comment, flat = {}, redis.call('HGETALL', 'comment:' .. id)
  for i = 1, #flat, 2 do comment[flat[i]] = flat[i + 1] end
  comment.isLive = comment.status == 'approved' or comment.status == 'pending'
  return comment
end

local function within(name, subject)
  return spend('limit:mail' .. name .. ':' .. subject, caps[name].Most, caps[name].Window) == 0
end

local function is_first(comment, mark) return redis.call('HSETNX', 'comment:' .. comment.id, mark, 1) == 1 end

local function subscription(comment) return redis.call('HGET', 'user:' .. comment.userId, 'mail:' .. comment.email) end

local function tell_author(event, comment)
  if event == 'approved' or (event == 'held' and comment.status ~= 'pending') or comment.byAuthor == '1' then return end
  if within('Author', 'all') then
    queue_letter('comment:' .. comment.id, now)
  elseif spend('limit:mailFlood:all', 1, math.max(1, redis.call('PTTL', 'limit:mailAuthor:all'))) == 0 then
    queue_letter('flood:' .. comment.id, now)
  end
end

-- A subscription is 'on', 'off', or the id of the comment for which a confirmation was sent.
local function ask_writer(comment)
  if comment.notify ~= '1' or not comment.email or not is_first(comment, 'askedByMail') then return end
  local state = subscription(comment)
  if state == 'on' or (tonumber(state) and load_comment(state).isLive) then return end
  -- Tags and dots give one mailbox endless spellings.
  local mailbox = comment.email:gsub('%+[^@]*@', '@'):gsub('%.', '')
  if within('Source', comment.address or comment.userId) and within('Mailbox', redis.sha1hex(secret .. mailbox)) and within('Confirmations', 'all') then
    redis.call('HSET', 'user:' .. comment.userId, 'mail:' .. comment.email, comment.id)
    queue_letter('confirm:' .. comment.id, now)
  end
end

local function tell_parent(reply)
  local parent = load_comment(reply.parentId)
  if reply.status ~= 'approved' or parent.notify ~= '1' or not parent.email then return end
  if parent.userId == reply.userId or parent.email == reply.email then return end
  if is_first(reply, 'toldByMail') and subscription(parent) == 'on' and within('Replies', parent.userId) then
    queue_letter('reply:' .. reply.id, now)
  end
end

for _ = 1, 100 do
  local entry = redis.call('RPOP', KEYS[1])
  if not entry then break end
  local event, id = entry:match('^(%a+):(%d+)$')
  local comment = id and load_comment(id)
  if comment and comment.isLive then
    tell_author(event, comment)
    ask_writer(comment)
    tell_parent(comment)
  end
end
return redis.call('LLEN', KEYS[1])
