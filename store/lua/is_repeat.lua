-- Tells whether another comment holds a text. One that was erased does not count: its writer may be mending it.
-- KEYS: the text's key or ''
-- ARGV: the id of the comment being judged, or 0
-- Returns 1 or 0.
local first = KEYS[1] ~= '' and redis.call('GET', KEYS[1])
if not first or first == ARGV[1] then return 0 end
return redis.call('HGET', 'comment:' .. first, 'content') == '' and 0 or 1
