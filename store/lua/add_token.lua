-- Adds an API token unless its name is taken.
-- KEYS: token:hashes
-- ARGV: the hash of its secret, the token as JSON, its name
-- Returns 1, or 0 if the name is taken.
for _, token in ipairs(redis.call('HVALS', KEYS[1])) do
  if cjson.decode(token).name == ARGV[3] then return 0 end
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
