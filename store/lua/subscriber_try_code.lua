-- Counts an attempt at a challenge's code.
-- KEYS: the challenge's hash
-- ARGV: the most attempts
-- Returns the hash. Refuses with MISSING, also once the attempts are spent.
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('HINCRBY', KEYS[1], 'attempts', 1) > tonumber(ARGV[1]) then
  return redis.error_reply('MISSING challenge')
end
return redis.call('HGETALL', KEYS[1])
