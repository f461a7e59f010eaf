-- Turns a batch of comment events into letters. An event leaves its list in the step that queues them.
-- KEYS: comment:msg
-- ARGV: now in milliseconds, the blog's secret, the caps as JSON, when a reply's letter is due
-- Returns how many events are left.
local now, secret, caps, replyDue = ARGV[1], ARGV[2], cjson.decode(ARGV[3]), ARGV[4]

local function load_comment(id)
  local comment, flat = {}, redis.call('HGETALL', 'comment:' .. id)
  for i = 1, #flat, 2 do comment[flat[i]] = flat[i + 1] end
  comment.isLive = comment.status == 'approved' or comment.status == 'pending'
  return comment
end

local function within(name, subject)
  return spend('limit:mail' .. name .. ':' .. subject, caps[name].Most, caps[name].Window) == 0
end

local function is_first(comment, mark) return redis.call('HSETNX', 'comment:' .. comment.id, mark, now) == 1 end

local function subscription(userId, email) return email and redis.call('HGET', 'user:' .. userId, 'mail:' .. email) end

local function tell_author(event, comment)
  local isNews = event == 'added' or (event == 'held' and comment.status == 'pending')
  if not isNews or comment.byAuthor == '1' then return end
  if within('Author', 'all') then
    queue_letter('comment:' .. comment.id, now)
  elseif spend('limit:mailFlood:all', 1, math.max(1, redis.call('PTTL', 'limit:mailAuthor:all'))) == 0 then
    queue_letter('flood:' .. comment.id, now)
  end
end

-- A subscription is 'on', 'off', or the id of the comment for which a confirmation was sent.
local function ask_writer(comment)
  if comment.notify ~= '1' or not comment.email or not is_first(comment, 'askedByMail') then return end
  local state = subscription(comment.userId, comment.email)
  if state == 'on' or (tonumber(state) and state ~= comment.id and load_comment(state).isLive) then return end
  -- Tags and dots give one mailbox endless spellings.
  local mailbox = comment.email:gsub('%+[^@]*@', '@'):gsub('%.', '')
  if within('Source', comment.address or comment.userId) and within('Mailbox', redis.sha1hex(secret .. mailbox)) and within('Confirmations', 'all') then
    redis.call('HSET', 'user:' .. comment.userId, 'mail:' .. comment.email, comment.id)
    queue_letter('confirm:' .. comment.id, now)
  end
end

-- A confirmed address hears of replies to all of its reader's comments. Which one is chosen as the letter is written.
local function hears_of_replies(comment)
  if subscription(comment.userId, comment.email) == 'off' then return false end
  local user = redis.call('HGETALL', 'user:' .. comment.userId)
  for i = 1, #user, 2 do
    if user[i]:sub(1, 5) == 'mail:' and user[i + 1] == 'on' then return true end
  end
  return false
end

local function tell_parent(reply)
  local parent = load_comment(reply.parentId)
  if reply.status ~= 'approved' or not parent.id or not hears_of_replies(parent) then return end
  local isOwn = parent.userId == reply.userId or (reply.email and parent.email == reply.email)
  if isOwn or subscription(parent.userId, reply.email) == 'on' then return end
  if is_first(reply, 'toldByMail') and within('Replies', parent.userId) then queue_letter('reply:' .. reply.id, now) end
  -- Each approval can be undone, so each puts the letter off.
  redis.call('ZADD', 'mail:queue', 'XX', 'GT', replyDue, 'reply:' .. reply.id)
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
