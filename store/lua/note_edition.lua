-- Tells every cache that any page may have changed.
-- Returns 1.
note_edition()
return 1
