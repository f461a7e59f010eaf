-- Mends one fault that a check found.
-- KEYS: none; the key to mend is the second argument
-- ARGV: one of
--   recount HASH FIELD COMMAND KEY   sets a counter to the size of a set
--   raise SEQUENCE ID                makes a sequence at least ID
--   add KEY MEMBER TYPE VALUE        puts a member into an index of that Redis type
--   remove KEY MEMBER TYPE           takes one out
-- Returns 1.
local action, key, member, kind = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if action == 'recount' then
  if redis.call('EXISTS', key) == 1 then redis.call('HSET', key, ARGV[3], redis.call(ARGV[4], ARGV[5])) end
elseif action == 'raise' then
  if tonumber(redis.call('GET', key) or 0) < tonumber(ARGV[3]) then redis.call('SET', key, ARGV[3]) end
elseif action == 'remove' and kind == 'list' then
  redis.call('LREM', key, 0, member)
elseif action == 'remove' then
  redis.call(({zset = 'ZREM', set = 'SREM', hash = 'HDEL'})[kind], key, member)
elseif kind == 'zset' then
  redis.call('ZADD', key, ARGV[5], member)
elseif kind == 'set' then
  redis.call('SADD', key, member)
elseif kind == 'hash' then
  redis.call('HSET', key, member, ARGV[5])
elseif not redis.call('LPOS', key, member) then
  redis.call('LPUSH', key, member)
  redis.call('SORT', key, 'DESC', 'STORE', key)
end
return 1
