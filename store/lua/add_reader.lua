-- Creates a reader, or finds the one that the same claim created a moment ago.
-- KEYS: user:nextval, the claim's key or '', the address's limit
-- ARGV: now, the most readers an address may create, in a window of milliseconds
-- Returns {id, 0}, or {0, the milliseconds to wait}.
local claim = KEYS[2]
local first = claim ~= '' and redis.call('GET', claim)
if first and redis.call('EXISTS', 'user:' .. first) == 1 then return {tonumber(first), 0} end

local wait = spend(KEYS[3], ARGV[2], ARGV[3])
if wait > 0 then return {0, wait} end

local id = next_id(KEYS[1], 'user:')
redis.call('HSET', 'user:' .. id, 'id', id, 'created', ARGV[1])
if claim ~= '' then redis.call('SET', claim, id, 'EX', 600) end
return {tonumber(id), 0}
