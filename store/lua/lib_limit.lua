-- spend counts one action in a window of milliseconds. It returns 0, or how long to wait if most are spent.
local function spend(key, most, window)
  if tonumber(redis.call('GET', key) or 0) >= tonumber(most) then return math.max(1, redis.call('PTTL', key)) end
  if redis.call('INCR', key) == 1 then redis.call('PEXPIRE', key, window) end
  return 0
end

