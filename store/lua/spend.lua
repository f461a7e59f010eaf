-- Counts one action against a rate limit.
-- KEYS: the limit's counter
-- ARGV: the most actions allowed, the window in milliseconds
-- Returns 0, or the milliseconds to wait.
return spend(KEYS[1], ARGV[1], ARGV[2])
