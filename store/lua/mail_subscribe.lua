-- Switches a subscription, unless its reader has erased it. A confirmation announces again the replies to the
-- reader that came after it was asked for.
-- KEYS: the user's hash, their comments
-- ARGV: the e-mail, 'on' or 'off'
-- Returns 1. Refuses with MISSING.
local email, field = ARGV[1], 'mail:' .. ARGV[1]
local before = redis.call('HGET', KEYS[1], field)
if not before then return redis.error_reply('MISSING subscription') end
redis.call('HSET', KEYS[1], field, ARGV[2])
local askedFor = tonumber(before)
-- Leaving counts in all of a person's browsers. One who has signed in since asking is two readers with one request.
for _, userId in ipairs(redis.call('SMEMBERS', 'subscriber:readers:' .. email)) do
  local state = redis.call('HGET', 'user:' .. userId, field)
  if (ARGV[2] == 'off' and state == 'on') or (askedFor and state == before) then set_replies(userId, email, ARGV[2]) end
end
if ARGV[2] ~= 'on' or not askedFor then return 1 end

local emails, conversations = {}, {}
for _, id in ipairs(redis.call('SMEMBERS', KEYS[2])) do
  local articleId, path, email = unpack(redis.call('HMGET', 'comment:' .. id, 'articleId', 'path', 'email'))
  if path then emails[id], conversations[string.sub(path, 1, 10)] = email or '', articleId end
end

local replies = {}
for root, articleId in pairs(conversations) do
  local paths = redis.call('ZRANGEBYLEX', 'comment:thread:' .. articleId, '(' .. root .. '.', '(' .. root .. '/')
  for _, path in ipairs(paths) do
    local id = tonumber(string.sub(path, -10))
    if id > askedFor then
      local key = string.format('comment:%d', id)
      local parentId, told = unpack(redis.call('HMGET', key, 'parentId', 'toldByMail'))
      -- Older data has 1 on a reply that was passed over for want of this confirmation.
      if told == '1' and emails[parentId] == email then redis.call('HDEL', key, 'toldByMail') end
      if emails[parentId] then table.insert(replies, id) end
    end
  end
end
table.sort(replies)
for _, id in ipairs(replies) do emit('comment_changed', string.format('%d', id)) end
return 1
