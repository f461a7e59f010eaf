-- Reads what readers can see has changed since a number of change:clock.
-- KEYS: change:clock, change:edition, change:articles, change:withdrawn, change:comments
-- ARGV: the number last seen, or -1 for the clock alone
-- Returns {clock, edition, {ids with reactions}, {ids withdrawn}, {ids with a comment withdrawn}}.
local function since(key) return ARGV[1] == '-1' and {} or redis.call('ZRANGEBYSCORE', key, '(' .. ARGV[1], '+inf') end
return {redis.call('GET', KEYS[1]) or '0', redis.call('GET', KEYS[2]) or '0', since(KEYS[3]), since(KEYS[4]), since(KEYS[5])}
