-- Replaces the password, or switches it off if a passkey signs in, and ends every session.
-- KEYS: the user, their passkeys, their set of sessions
-- ARGV: the password's hash or nothing, the blog's host
-- Returns 1, or 0 if no way in would be left.
if ARGV[1] == '' and not has_passkey(KEYS[2], ARGV[2]) then return 0 end
redis.call('HSET', KEYS[1], 'password', ARGV[1])
end_sessions(KEYS[3])
return 1
