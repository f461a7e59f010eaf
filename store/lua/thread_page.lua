-- Reads a page of an article's approved comments, in the order of the thread. The first page starts with
-- the held comments that the viewer may see: a reader's own, or every pending one for the author.
-- KEYS: the article's thread, the set of comments that the viewer likes, the article's held comments
-- ARGV: offset, count (at least 1), the viewer's id or 0, '1' for the author
-- Returns {the number of approved comments, hash, ...}, each hash with liked and parentName added.
local result, viewer = {redis.call('ZCARD', KEYS[1])}, ARGV[3]
local hasLikes = redis.call('EXISTS', KEYS[2]) == 1

local function add(id, isReply)
  local hash = redis.call('HGETALL', 'comment:' .. id)
  if hasLikes and redis.call('SISMEMBER', KEYS[2], id) == 1 then hash[#hash + 1], hash[#hash + 2] = 'liked', '1' end
  if isReply then
    local parent = redis.call('HMGET', 'comment:' .. (redis.call('HGET', 'comment:' .. id, 'parentId') or 0), 'status', 'userName')
    if parent[1] == 'approved' then hash[#hash + 1], hash[#hash + 2] = 'parentName', parent[2] end
  end
  table.insert(result, hash)
end

if ARGV[1] == '0' and viewer ~= '0' then
  local ranges = ARGV[4] == '1' and {{'+inf', 0}} or {{viewer, viewer}, {'-' .. viewer, '-' .. viewer}}
  for _, range in ipairs(ranges) do
    for _, id in ipairs(redis.call('ZREVRANGEBYSCORE', KEYS[3], range[1], range[2], 'LIMIT', 0, 20)) do add(id, true) end
  end
end
for _, path in ipairs(redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[1] + ARGV[2] - 1)) do
  local last = tonumber(string.sub(path, -10))
  add(string.format('%d', #path == 10 and 9999999999 - last or last), #path > 10)
end
return result
