-- Enqueues a job.
-- ARGV: its kind, its id, its payload, now in milliseconds
-- Returns 1.
enqueue(ARGV[1], ARGV[2], ARGV[3], ARGV[4])
return 1
