local function job_key(kind, id) return 'job:data:' .. kind .. ':' .. id end

-- enqueue makes a job due at a time in milliseconds, unless it waits or runs already. One that had failed starts anew.
local function enqueue(kind, id, payload, now)
  if redis.call('ZADD', 'job:due:' .. kind, 'NX', now, id) == 0 then return end
  local key = job_key(kind, id)
  redis.call('SADD', 'job:kinds', kind)
  redis.call('ZREM', 'job:failed:' .. kind, id)
  redis.call('DEL', key)
  redis.call('HSET', key, 'kind', kind, 'id', id, 'payload', payload, 'queued', now, 'attempts', 0)
end

-- holds_lease tells whether a job is still that of the worker who was given the lease.
local function holds_lease(kind, id, lease) return redis.call('HGET', job_key(kind, id), 'lease') == lease end

local function remove_job(kind, id)
  redis.call('ZREM', 'job:due:' .. kind, id)
  redis.call('ZREM', 'job:failed:' .. kind, id)
  redis.call('DEL', job_key(kind, id))
end

