-- Gives an unclaimed blog its author and settings.
-- KEYS: site:settings, user:nextval
-- ARGV: the author's fields as JSON, the settings' fields as JSON
-- Returns the author's id. Refuses with CLAIMED.
if redis.call('HEXISTS', KEYS[1], 'authorId') == 1 then return redis.error_reply('CLAIMED blog') end

local id = next_id(KEYS[2], 'user:')
redis.call('HSET', 'user:' .. id, 'id', id)
for name, value in pairs(cjson.decode(ARGV[1])) do redis.call('HSET', 'user:' .. id, name, value) end
for name, value in pairs(cjson.decode(ARGV[2])) do redis.call('HSET', KEYS[1], name, value) end
redis.call('HSET', KEYS[1], 'authorId', id)
outdate_all_pages()
return tonumber(id)
