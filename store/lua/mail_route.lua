-- Replaces the job for a comment's event with the mail that is owed, so that the caps are spent only once.
-- ARGV: the job's id and lease, the event's type, the comment's id, now in milliseconds, the blog's secret,
--       the caps as JSON, when a reply's mail is due
-- Returns 1, or 0 for a lease that was lost.
local jobId, lease, event, commentId, now, secret, capsJSON, replyDue = unpack(ARGV)
local caps = cjson.decode(capsJSON)
if not holds_lease('comment_mail', jobId, lease) then return 0 end

local function queue_mail(id) enqueue('mail', id, '', now) end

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

local function notify_author(comment)
  local isNews = event == 'comment_added' or (event == 'comment_held' and comment.status == 'pending')
  if not isNews or comment.byAuthor == '1' then return end
  if within('Author', 'all') then
    queue_mail('comment:' .. comment.id)
  elseif spend('limit:mailFlood:all', 1, math.max(1, redis.call('PTTL', 'limit:mailAuthor:all'))) == 0 then
    queue_mail('flood:' .. comment.id)
  end
end

-- A subscription is 'on', 'off', or the id of the comment for which a confirmation was sent.
local function ask_to_confirm(comment)
  if comment.notify ~= '1' or not comment.email or not is_first(comment, 'askedByMail') then return end
  if redis.call('HGET', 'user:' .. comment.userId, 'proven') == comment.email then -- they signed in with it
    return set_replies(comment.userId, comment.email, 'on')
  end
  local state = subscription(comment.userId, comment.email)
  if state == 'on' or (tonumber(state) and state ~= comment.id and load_comment(state).isLive) then return end
  -- Tags and dots give one mailbox endless spellings.
  local mailbox = comment.email:gsub('%+[^@]*@', '@'):gsub('%.', '')
  if within('Source', comment.address or comment.userId) and within('Mailbox', redis.sha1hex(secret .. mailbox)) and within('Confirmations', 'all') then
    set_replies(comment.userId, comment.email, comment.id)
    queue_mail('confirm:' .. comment.id)
  end
end

-- A confirmed address hears of replies to all of its reader's comments. Which one is chosen as the mail is written.
local function hears_of_replies(comment)
  if subscription(comment.userId, comment.email) == 'off' then return false end
  local user = redis.call('HGETALL', 'user:' .. comment.userId)
  for i = 1, #user, 2 do
    if user[i]:sub(1, 5) == 'mail:' and user[i + 1] == 'on' then return true end
  end
  return false
end

local function notify_parent(reply)
  local parent = load_comment(reply.parentId)
  if reply.status ~= 'approved' or not parent.id or not hears_of_replies(parent) then return end
  local isOwn = parent.userId == reply.userId or (reply.email and parent.email == reply.email)
  if isOwn or subscription(parent.userId, reply.email) == 'on' then return end
  if is_first(reply, 'toldByMail') and within('Replies', parent.userId) then queue_mail('reply:' .. reply.id) end
  -- Each approval can be undone, so each puts the mail off.
  redis.call('ZADD', 'job:due:mail', 'XX', 'GT', replyDue, 'reply:' .. reply.id)
end

remove_job('comment_mail', jobId)
local comment = load_comment(commentId)
if comment.isLive then
  notify_author(comment)
  ask_to_confirm(comment)
  notify_parent(comment)
end
return 1
