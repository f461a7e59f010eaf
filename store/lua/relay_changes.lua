-- Moves up to 500 ids from the right of the queue to the stream of changes.
-- KEYS: article:msg, article:changes
-- ARGV: about how many entries the stream keeps
-- Returns how many ids are still queued.
for _, id in ipairs(redis.call('RPOP', KEYS[1], 500) or {}) do
  redis.call('XADD', KEYS[2], 'MAXLEN', '~', ARGV[1], '*', 'id', id)
end
return redis.call('LLEN', KEYS[1])
