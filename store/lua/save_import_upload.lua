-- Moves the uploaded import to its next state. It has a job while it is running, and at no other time.
-- KEYS: import:upload
-- ARGV: the id and state expected, or two '' for any that is not being worked on; the lease of the job that asks,
--       or ''; the new id, state, file name and details; now in milliseconds
-- Returns 1, or 0 if it is not as expected.
local expectedId, expectedState, lease, newId, newState, file, details, now = unpack(ARGV)
local id, state = unpack(redis.call('HMGET', KEYS[1], 'id', 'state'))
if expectedId == '' then
  if id and redis.call('ZSCORE', 'job:due:import', id) then return 0 end
elseif id ~= expectedId or state ~= expectedState or (lease ~= '' and not holds_lease('import', id, lease)) then
  return 0
end

if id then remove_job('import', id) end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], 'id', newId, 'state', newState, 'file', file, 'details', details)
if newState == 'running' then enqueue('import', newId, file, now) else redis.call('EXPIRE', KEYS[1], 7 * 86400) end
return 1
