-- Erases what was set aside for undoing a withdrawal.
-- KEYS: comment:discarded, whose size is bounded
-- ARGV: the score up to which it is too late to undo
-- Returns how many it erased.
local erased = 0
for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1])) do
  erased = erased + end_undo(id)
end
return erased
