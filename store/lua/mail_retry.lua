-- Makes a failed or postponed letter due. One that is being sent is left alone.
-- KEYS: mail:queue, mail:failed, the letter's hash
-- ARGV: the letter's id, now in milliseconds
-- Returns 1.
if redis.call('ZSCORE', KEYS[2], ARGV[1]) then
  queue_letter(ARGV[1], ARGV[2])
elseif redis.call('HEXISTS', KEYS[3], 'leased') == 0 then
  redis.call('ZADD', KEYS[1], 'XX', ARGV[2], ARGV[1])
end
return 1
