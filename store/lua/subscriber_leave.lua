-- Unsubscribes whoever has an address, or had it before their present one.
-- ARGV: the address's key, now
-- Returns their hash, which is empty if there is nobody.
local id = redis.call('HGET', 'subscriber:keys', ARGV[1]) or redis.call('HGET', 'subscriber:left', ARGV[1]) or 0
if redis.call('EXISTS', 'subscriber:' .. id) == 1 then
  set_subscriber(id, 'unsubscribed', ARGV[2])
else
  redis.call('HSET', 'subscriber:left', ARGV[1], 0) -- the author has removed them, and may import them again
end
return redis.call('HGETALL', 'subscriber:' .. id)
