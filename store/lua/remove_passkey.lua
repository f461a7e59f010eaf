-- Removes a passkey, if the password or another passkey still signs in.
-- KEYS: the user, their passkeys
-- ARGV: the passkey's id, the blog's host
-- Returns 1, or 0 if no way in would be left.
if redis.call('HSTRLEN', KEYS[1], 'password') == 0 and not has_passkey(KEYS[2], ARGV[2], ARGV[1]) then return 0 end
redis.call('HDEL', KEYS[2], ARGV[1])
return 1
