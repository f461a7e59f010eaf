-- Adds a comment to a published article.
-- KEYS: the article's hash, comment:nextval, the request's key or ''
-- ARGV: the comment's fields as JSON, the writer's e-mail address or ''
-- Returns the comment's hash. Refuses with MISSING, CLOSED or ORPHAN.
local comment, request = cjson.decode(ARGV[1]), KEYS[3]
local status, open = unpack(redis.call('HMGET', KEYS[1], 'status', 'allowComment'))
if status ~= '1' then return redis.error_reply('MISSING article') end

local first = request ~= '' and redis.call('GET', request)
local firstStatus = first and redis.call('HGET', 'comment:' .. first, 'status')
if firstStatus and firstStatus ~= 'deleted' then return redis.call('HGETALL', 'comment:' .. first) end

if open ~= '1' then return redis.error_reply('CLOSED article') end
local parent = redis.call('HMGET', 'comment:' .. comment.parentId, 'articleId', 'status', 'path')
if comment.parentId ~= '0' and (parent[1] ~= comment.articleId or parent[2] ~= 'approved') then
  return redis.error_reply('ORPHAN comment')
end

-- Paths sort as a thread is read: newest conversation first, each reply under its parent, oldest first.
-- A path has at most four parts of ten digits, so deeper replies line up by age.
comment.id = next_id(KEYS[2], 'comment:')
local number = tonumber(comment.id)
if comment.parentId == '0' then
  comment.path = string.format('%010.0f', 9999999999 - number)
else
  comment.path = string.format('%s.%010.0f', string.sub(parent[3], 1, 32), number)
end

for name, value in pairs(comment) do redis.call('HSET', 'comment:' .. comment.id, name, value) end
set_comment_status(comment.id, comment.status)
redis.call('LPUSH', 'comment:ids:' .. comment.articleId, comment.id)
redis.call('SADD', 'user:comments:' .. comment.userId, comment.id)
if comment.byAuthor ~= '1' then
  redis.call('HSET', 'user:' .. comment.userId, 'name', comment.userName)
  if ARGV[2] ~= '' then redis.call('HSET', 'user:' .. comment.userId, 'email', ARGV[2]) end
end
if request ~= '' then redis.call('SET', request, comment.id, 'EX', 86400) end
return redis.call('HGETALL', 'comment:' .. comment.id)
