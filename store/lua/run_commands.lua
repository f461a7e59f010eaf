-- Runs commands as one step.
-- ARGV: for each command, its number of words and then the words
-- Returns 1.
local at = 1
while ARGV[at] do
  local last = at + ARGV[at]
  redis.call(unpack(ARGV, at + 1, last))
  at = last + 1
end
return 1
