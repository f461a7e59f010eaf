-- Reads a page of an article's approved comments, in the order of the thread. The first page starts with
-- the held comments that the viewer may see: a reader's own, or every pending one for the author.
-- KEYS: the article's thread, the set of comments that the viewer likes, the article's held comments
-- ARGV: offset, count (at least 1), the viewer's id or 0, '1' for the author
-- Returns {the number of approved comments, hash, ...}, adding liked, parentName, parentHeld and rootHeld.
local result, viewer = {redis.call('ZCARD', KEYS[1])}, ARGV[3]
local hasLikes = redis.call('EXISTS', KEYS[2]) == 1

local hasHeld = redis.call('EXISTS', KEYS[3]) == 1

-- To its writer, spam looks held.
local function is_held(id)
  local writer = hasHeld and redis.call('ZSCORE', KEYS[3], id)
  return writer and (tonumber(writer) >= 0 or writer == '-' .. viewer)
end

local function root_id(path) return string.format('%d', 9999999999 - tonumber(string.sub(path, 1, 10))) end

local function add(id, isReply)
  local hash = redis.call('HGETALL', 'comment:' .. id)
  local function set(name, value) hash[#hash + 1], hash[#hash + 2] = name, value end
  if hasLikes and redis.call('SISMEMBER', KEYS[2], id) == 1 then set('liked', '1') end
  local parentId, path
  if isReply then parentId, path = unpack(redis.call('HMGET', 'comment:' .. id, 'parentId', 'path')) end
  if parentId and path then
    local parent = redis.call('HMGET', 'comment:' .. parentId, 'status', 'userName')
    if parent[1] == 'approved' then set('parentName', parent[2]) end
    if is_held(parentId) then set('parentHeld', '1') end
    if is_held(root_id(path)) then set('rootHeld', '1') end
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
  add(#path == 10 and root_id(path) or string.format('%d', tonumber(string.sub(path, -10))), #path > 10)
end
return result
