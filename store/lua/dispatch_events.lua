-- Replaces events with their jobs. Of two instances that have read an event, the one that removes it enqueues them.
-- KEYS: event:outbox
-- ARGV: now in milliseconds, then for each event its id and, as JSON, its jobs: [[kind, id, payload], ...]
-- Returns 1.
for i = 2, #ARGV, 2 do
  if redis.call('XDEL', KEYS[1], ARGV[i]) == 1 then
    for _, job in ipairs(cjson.decode(ARGV[i + 1])) do enqueue(job[1], job[2], job[3], ARGV[1]) end
  end
end
return 1
