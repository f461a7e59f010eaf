-- Creates or changes an article, with its body, its indexes and its place in the queue.
-- KEYS: article:nextval, article:msg, the request's key or ''
-- ARGV: id (0 creates), the version expected, fields as JSON, a plan for reindex, then pairs of
--       NAME and TEXT to store as article:NAME:{id}
-- Returns the article's hash. Refuses with MISSING or STALE.
local id, request = ARGV[1], KEYS[3]
if id == '0' then
  local first = request ~= '' and redis.call('GET', request)
  if first and redis.call('EXISTS', 'article:' .. first) == 1 then
    return redis.call('HGETALL', 'article:' .. first)
  end
  id = next_id(KEYS[1], 'article:')
  redis.call('HSET', 'article:' .. id, 'id', id, 'readCount', 0, 'likeCount', 0, 'commentCount', 0)
  if request ~= '' then redis.call('SET', request, id, 'EX', 86400) end
else
  local version = redis.call('HGET', 'article:' .. id, 'version')
  if not version then return redis.error_reply('MISSING article') end
  if version ~= ARGV[2] then return redis.error_reply('STALE article') end
end

for name, value in pairs(cjson.decode(ARGV[3])) do redis.call('HSET', 'article:' .. id, name, value) end
for i = 5, #ARGV, 2 do redis.call('SET', 'article:' .. ARGV[i] .. ':' .. id, ARGV[i + 1]) end
reindex(id, cjson.decode(ARGV[4]))
redis.call('LPUSH', KEYS[2], id)
return redis.call('HGETALL', 'article:' .. id)
