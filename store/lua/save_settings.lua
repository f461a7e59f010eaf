-- Changes some settings. A new name for the author replaces the old one on articles and comments, and
-- a change of the appearance keeps the one before.
-- KEYS: site:settings, article:msg, then the indexes that together hold every article
-- ARGV: the fields as JSON, the fields of the appearance with their defaults as JSON
-- Returns the settings' hash.
local fields = cjson.decode(ARGV[1])
local author, old = unpack(redis.call('HMGET', KEYS[1], 'authorId', 'authorName'))
local new = fields.authorName

local function rename(key, field)
  return redis.call('HGET', key, field) == old and redis.call('HSET', key, field, new)
end

if old and new and new ~= old then
  redis.call('HSET', 'user:' .. author, 'name', new)
  for i = 3, #KEYS do
    for _, id in ipairs(redis.call('ZRANGE', KEYS[i], 0, -1)) do
      -- The version stays, or an open editor would be told of a conflict.
      if rename('article:' .. id, 'author') then
        redis.call('LPUSH', KEYS[2], id)
        if is_public('article:' .. id) then emit('article_updated', id) end
      end
      rename('article:draft:' .. id, 'author')
    end
  end
  for _, id in ipairs(redis.call('SMEMBERS', 'user:comments:' .. author)) do rename('comment:' .. id, 'userName') end
end

local look, isChanged = cjson.decode(ARGV[2]), false
for name, default in pairs(look) do
  look[name] = redis.call('HGET', KEYS[1], name) or default
  isChanged = isChanged or (fields[name] ~= nil and fields[name] ~= look[name])
end
if isChanged then fields.previousLook = cjson.encode(look) end

for name, value in pairs(fields) do redis.call('HSET', KEYS[1], name, value) end
outdate_all_pages()
return redis.call('HGETALL', KEYS[1])
