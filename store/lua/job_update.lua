-- Renews or ends a lease.
-- ARGV: the job's kind, id and lease, its jobs.State, its time in milliseconds, its attempts, its last error,
--       how many failures of a kind to keep
-- Returns 1, or 0 for a lease that was lost.
local kind, id, lease, state, time = unpack(ARGV)
if not holds_lease(kind, id, lease) then return 0 end
if state == 'done' then
  remove_job(kind, id)
  return 1
end

local key, due, failed = job_key(kind, id), 'job:due:' .. kind, 'job:failed:' .. kind
redis.call('ZADD', due, time, id)
if state == 'running' then return 1 end
redis.call('HDEL', key, 'lease')
redis.call('HSET', key, 'attempts', ARGV[6], 'error', ARGV[7])
if state == 'failed' then
  redis.call('ZREM', due, id)
  redis.call('ZADD', failed, time, id)
  for _, old in ipairs(redis.call('ZRANGE', failed, 0, -1 - ARGV[8])) do remove_job(kind, old) end
end
return 1
