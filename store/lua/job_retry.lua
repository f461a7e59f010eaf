-- Makes a failed or postponed job due. One that is running is left alone.
-- ARGV: its kind, its id, now in milliseconds
-- Returns 1.
local kind, id, now = unpack(ARGV)
if redis.call('ZSCORE', 'job:failed:' .. kind, id) then
  enqueue(kind, id, redis.call('HGET', job_key(kind, id), 'payload') or '', now)
elseif redis.call('HEXISTS', job_key(kind, id), 'lease') == 0 then
  redis.call('ZADD', 'job:due:' .. kind, 'XX', now, id)
end
return 1
