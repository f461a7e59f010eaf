-- Counts a request for a password reset, and queues the mail if it named the author. Either way is one step.
-- KEYS: the visitor's limit, the author's limit
-- ARGV: the most and the window of each limit, '1' if it named the author, now in milliseconds
-- Returns 0, or the milliseconds that the visitor must wait.
local wait = spend(KEYS[1], ARGV[1], ARGV[2])
if wait == 0 and ARGV[5] == '1' and spend(KEYS[2], ARGV[3], ARGV[4]) == 0 then
  enqueue('mail', 'reset:' .. ARGV[6], '', ARGV[6])
end
return wait
