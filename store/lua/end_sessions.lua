-- Ends a user's sessions.
-- KEYS: the user's set of sessions, and optionally a session to keep
-- Returns 1.
end_sessions(KEYS[1], KEYS[2])
return 1
