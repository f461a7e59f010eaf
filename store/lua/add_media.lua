-- Describes an uploaded file. One that is known keeps its title and date, and gains any new copies.
-- KEYS: media:file:{name}, media:names
-- ARGV: its name, its score, the widths of its copies as JSON, its other fields as JSON
-- Returns the hash.
if redis.call('EXISTS', KEYS[1]) == 0 then
  for field, value in pairs(cjson.decode(ARGV[4])) do redis.call('HSET', KEYS[1], field, value) end
  redis.call('HSET', KEYS[1], 'name', ARGV[1], 'widths', ARGV[3])
elseif #cjson.decode(ARGV[3]) > #cjson.decode(redis.call('HGET', KEYS[1], 'widths') or '[]') then
  redis.call('HSET', KEYS[1], 'widths', ARGV[3], 'webp', 0, 'finished', 0)
end
redis.call('ZADD', KEYS[2], 'NX', ARGV[2], ARGV[1])
return redis.call('HGETALL', KEYS[1])
