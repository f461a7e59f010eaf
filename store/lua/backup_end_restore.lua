-- Ends a restore, and has each instance forget the pages that it has cached.
-- KEYS: backup:restoring
-- Returns 1.
redis.call('DEL', KEYS[1])
outdate_all_pages()
emit('blog_restored', 0)
return 1
