-- Forgets a job that has failed.
-- ARGV: its kind, its id
-- Returns 1.
if redis.call('ZSCORE', 'job:failed:' .. ARGV[1], ARGV[2]) then remove_job(ARGV[1], ARGV[2]) end
return 1
