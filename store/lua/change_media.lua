-- Changes some fields of an uploaded file.
-- KEYS: media:file:{name}
-- ARGV: the fields as JSON
-- Returns 1. Refuses with MISSING.
if redis.call('EXISTS', KEYS[1]) == 0 then return redis.error_reply('MISSING file') end
local fields = cjson.decode(ARGV[1])
for name, value in pairs(fields) do redis.call('HSET', KEYS[1], name, value) end
-- Feeds give the length of a recording.
if fields.seconds and fields.seconds ~= '0' then outdate_all_pages() end
return 1
