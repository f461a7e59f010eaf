-- Checks that hashes still hold what was read from them, perhaps on a primary that has since been replaced.
-- KEYS: the hashes
-- ARGV: for each, a field and its value, which is '' for none
-- Returns 1. Refuses with STALE.
for i, key in ipairs(KEYS) do
  if (redis.call('HGET', key, ARGV[2 * i - 1]) or '') ~= ARGV[2 * i] then return redis.error_reply('STALE field') end
end
return 1
