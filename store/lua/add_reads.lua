-- Adds a batch of reads to articles that still exist, once.
-- KEYS: the batch's key
-- ARGV: pairs of an article's hash and a count
-- Returns 1, or 0 for a batch that was already counted.
if not redis.call('SET', KEYS[1], '1', 'NX', 'EX', 600) then return 0 end
for i = 1, #ARGV, 2 do
  if redis.call('EXISTS', ARGV[i]) == 1 then redis.call('HINCRBY', ARGV[i], 'readCount', ARGV[i + 1]) end
end
return 1
