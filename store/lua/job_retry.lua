-- Makes a failed or postponed job due. One that is running is left alone.
-- ARGV: its kind, its id, now in milliseconds
-- Returns whether there is such a job.
local kind, id, now = unpack(ARGV)
if redis.call('EXISTS', job_key(kind, id)) == 0 then return 0 end
if redis.call('ZSCORE', 'job:failed:' .. kind, id) then
  enqueue(kind, id, redis.call('HGET', job_key(kind, id), 'payload') or '', now)
elseif redis.call('HEXISTS', job_key(kind, id), 'lease') == 0 then
  redis.call('ZADD', 'job:due:' .. kind, 'XX', now, id)
end
return 1
