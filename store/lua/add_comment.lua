-- Adds a comment to a published article.
-- KEYS: the article's hash, comment:nextval, the request's key or '', its text's key or ''
-- ARGV: the comment's fields as JSON, the most comments that may be pending
-- Returns the comment's hash. Refuses with MISSING, CLOSED, CROWDED or ORPHAN.
local comment, request = cjson.decode(ARGV[1]), KEYS[3]
if not is_public(KEYS[1]) then return redis.error_reply('MISSING article') end

-- A held comment leaves the form's request id as it was, so one posted again to add an address comes as a repeat.
local function amend(id)
  local key = 'comment:' .. id
  local email, notify, oldStatus = unpack(redis.call('HMGET', key, 'email', 'notify', 'status'))
  if not comment.email or (comment.email == email and (notify or not comment.notify)) then return end
  if comment.status == 'spam' and oldStatus ~= 'spam' then return end
  set_comment_email(id, comment.email, comment.notify)
end

local first = request ~= '' and redis.call('GET', request)
local firstStatus = first and redis.call('HGET', 'comment:' .. first, 'status')
if firstStatus and firstStatus ~= 'deleted' then
  amend(first)
  return redis.call('HGETALL', 'comment:' .. first)
end

local isOpen = redis.call('HGET', KEYS[1], 'allowComment') == '1'
if not isOpen and comment.byAuthor ~= '1' then return redis.error_reply('CLOSED article') end
if comment.status == 'pending' and redis.call('ZCARD', 'comment:status:pending') >= tonumber(ARGV[2]) then
  return redis.error_reply('CROWDED queue')
end
local parent = redis.call('HMGET', 'comment:' .. comment.parentId, 'articleId', 'status', 'path')
if comment.parentId ~= '0' and (parent[1] ~= comment.articleId or parent[2] ~= 'approved') then
  return redis.error_reply('ORPHAN comment')
end

insert_comment(comment, parent[3])
remember_text(KEYS[4], comment.id)
emit('comment_added', comment.id)
if comment.byAuthor ~= '1' then
  redis.call('HSET', 'user:' .. comment.userId, 'id', comment.userId, 'name', comment.userName)
  if comment.email then redis.call('HSET', 'user:' .. comment.userId, 'email', comment.email) end
end
if request ~= '' then redis.call('SET', request, comment.id, 'EX', 86400) end
return redis.call('HGETALL', 'comment:' .. comment.id)
