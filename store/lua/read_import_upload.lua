-- Reads the uploaded import and where its job stands, as of one moment.
-- KEYS: import:upload, job:due:import, job:failed:import
-- Returns the hash, with the fields queued and failed added.
local hash, id = redis.call('HGETALL', KEYS[1]), redis.call('HGET', KEYS[1], 'id') or ''
for name, key in pairs({queued = KEYS[2], failed = KEYS[3]}) do
  table.insert(hash, name)
  table.insert(hash, redis.call('ZSCORE', key, id) and '1' or '0')
end
return hash
