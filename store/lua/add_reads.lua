-- Adds a batch of reads, once, to the articles that still exist and to the statistics of their days.
-- KEYS: the key that holds the number of the sender's last batch
-- ARGV: the batch's number, the life of a day's keys in seconds, the most hosts in a day, the name for
--       further hosts, then fours of 'article' or 'referrer', a day, an id or a host, and a count
-- Returns 1, or 0 for a batch that was already counted.
local life, most_hosts, others = ARGV[2], tonumber(ARGV[3]), ARGV[4]
if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'EX', life)

local function add(command, key, ...)
  redis.call(command, key, ...)
  if redis.call('TTL', key) < 0 then redis.call('EXPIRE', key, life) end
end

for i = 5, #ARGV, 4 do
  local kind, day, name, count = unpack(ARGV, i, i + 3)
  if kind == 'referrer' then
    local key = 'stats:referrers:' .. day
    local hosts = redis.call('ZCARD', key) - (redis.call('ZSCORE', key, others) and 1 or 0)
    if hosts >= most_hosts and not redis.call('ZSCORE', key, name) then name = others end
    add('ZINCRBY', key, count, name)
  elseif redis.call('EXISTS', 'article:' .. name) == 1 then
    redis.call('HINCRBY', 'article:' .. name, 'readCount', count)
    add('ZINCRBY', 'stats:articles:' .. day, count, name)
    add('INCRBY', 'stats:reads:' .. day, count)
  end
end
return 1
