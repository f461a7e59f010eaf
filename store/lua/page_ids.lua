-- Reads a page of a sorted set of ids: highest score first, and the higher id first among equal scores.
-- KEYS: the sorted set
-- ARGV: offset, count (at least 1)
-- Returns {the set's size, id, ...}.
local key, offset, count = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local result = {redis.call('ZCARD', key)}
local page = redis.call('ZREVRANGE', key, offset, offset + count - 1, 'WITHSCORES')
if #page == 0 then return result end

-- Redis orders ties by their bytes (9, 8, 11, 100), so widen the page to whole runs of equal scores.
local highest, lowest = page[2], page[#page]
local skip = offset - redis.call('ZCOUNT', key, '(' .. highest, '+inf')
local wide = redis.call('ZREVRANGEBYSCORE', key, highest, lowest, 'WITHSCORES')

-- Ids of one length are already in order, so a run is sorted by taking its longest ids first.
local i = 1
while i <= #wide do
  local score, byLength, longest = wide[i + 1], {}, 0
  while wide[i + 1] == score do
    local length = #wide[i]
    byLength[length] = byLength[length] or {}
    table.insert(byLength[length], wide[i])
    longest, i = math.max(longest, length), i + 2
  end
  for length = longest, 1, -1 do
    for _, id in ipairs(byLength[length] or {}) do
      if skip > 0 then skip = skip - 1 elseif #result <= count then table.insert(result, id) end
    end
  end
end
return result
