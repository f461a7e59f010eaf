-- Ends a restore, and has each instance forget the pages that it has cached. A mailing that was not over when the
-- backup was made may have gone out since, so it waits for the author.
-- KEYS: backup:restoring
-- Returns 1.
for _, name in ipairs(redis.call('ZRANGE', 'mailing:names', 0, -1)) do
  local state = redis.call('HGET', 'mailing:state:' .. name, 'state')
  if state and state ~= 'sent' and state ~= 'cancelled' then set_mailing(name, 'paused', 'restored') end
end
redis.call('DEL', KEYS[1])
outdate_all_pages()
emit('blog_restored', 0)
return 1
