-- Reads whole keys of any type, as of one moment.
-- KEYS: the keys
-- Returns {key, type, milliseconds to live or -1, {value, ...}} for each that exists.
local readers = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
}
local result = {}
for _, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if readers[kind] then
    table.insert(result, {key, kind, redis.call('PTTL', key), readers[kind](key)})
  elseif kind ~= 'none' then
    table.insert(result, {key, 'dump', redis.call('PTTL', key), {redis.call('DUMP', key)}})
  end
end
return result
