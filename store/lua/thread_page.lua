-- Reads a page of an article's approved comments, in the order of the thread.
-- KEYS: the article's thread, the set of comments that the viewer likes
-- ARGV: offset, count (at least 1)
-- Returns {the number of approved comments, then for each on the page: its hash, and 1 if the viewer likes it}.
local result = {redis.call('ZCARD', KEYS[1])}
local hasLikes = redis.call('EXISTS', KEYS[2]) == 1
for _, path in ipairs(redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[1] + ARGV[2] - 1)) do
  local last = tonumber(string.sub(path, -10))
  local id = string.format('%d', #path == 10 and 9999999999 - last or last)
  table.insert(result, redis.call('HGETALL', 'comment:' .. id))
  table.insert(result, hasLikes and redis.call('SISMEMBER', KEYS[2], id) or 0)
end
return result
