-- Tells every cache that any page may have changed.
-- Returns 1.
outdate_all_pages()
return 1
