-- The rate of mail goes by Redis's clock, which all instances share.
local function rate_now()
  local time = redis.call('TIME')
  return time[1] * 1000 + time[2] / 1000
end

-- count_mail notes that a message goes out now.
local function count_mail(most, window)
  if most == 0 then return end
  redis.call('LPUSH', 'mail:rate', string.format('%.3f', rate_now()))
  redis.call('LTRIM', 'mail:rate', 0, most - 1)
  redis.call('PEXPIRE', 'mail:rate', window)
end

-- await_rate counts a message and returns 0, or returns the milliseconds until one may go. Messages are also spaced,
-- since two bursts that leave a window apart can arrive closer together.
local function await_rate(most, window)
  if most == 0 then return 0 end
  local now, gap = rate_now(), math.min(window / most, 100)
  local slot = tonumber(redis.call('GET', 'mail:pace') or 0)
  local wait = math.max(slot, tonumber(redis.call('LINDEX', 'mail:rate', most - 1) or 0) + window) - now
  if wait > 0 then return math.ceil(wait) end
  redis.call('SET', 'mail:pace', string.format('%.3f', math.max(slot, now - math.min(gap, 10)) + gap), 'PX', 1000)
  count_mail(most, window)
  return 0
end

