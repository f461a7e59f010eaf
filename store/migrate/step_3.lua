-- Gives each address that hears of replies a list of its readers, which joins them to a subscriber of that address.
-- Returns how many users it looked at. schema:cursor is the last of them, until the step ends.
local batch, last = 500, tonumber(redis.call('GET', 'user:nextval') or 0)
local done = tonumber(redis.call('GET', 'schema:cursor') or 0)
if done >= last then
  redis.call('DEL', 'schema:cursor')
  return 0
end

local upTo = math.min(done + batch, last)
for id = done + 1, upTo do
  local key = string.format('user:%d', id)
  for _, field in ipairs(redis.call('TYPE', key).ok == 'hash' and redis.call('HKEYS', key) or {}) do
    if field:sub(1, 5) == 'mail:' then redis.call('SADD', 'subscriber:readers:' .. field:sub(6), id) end
  end
end
redis.call('SET', 'schema:cursor', upTo)
return upTo - done
