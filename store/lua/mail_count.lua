-- Counts a message that does not wait for the rate, so that mailings leave room for it.
-- ARGV: the most messages, in a window of milliseconds
-- Returns 1.
count_mail(tonumber(ARGV[1]), ARGV[2])
return 1
