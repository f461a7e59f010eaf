-- Forgets a job that has failed.
-- ARGV: its kind, its id
-- Returns whether there was such a job.
if not redis.call('ZSCORE', 'job:failed:' .. ARGV[1], ARGV[2]) then return 0 end
remove_job(ARGV[1], ARGV[2])
return 1
