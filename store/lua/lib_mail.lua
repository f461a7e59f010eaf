-- queue_letter makes a letter due at a time in milliseconds, unless it waits already.
local function queue_letter(id, now)
  if redis.call('ZADD', 'mail:queue', 'NX', now, id) == 0 then return end
  redis.call('ZREM', 'mail:failed', id)
  redis.call('DEL', 'mail:letter:' .. id)
  redis.call('HSET', 'mail:letter:' .. id, 'id', id, 'queued', now, 'attempts', 0)
end

