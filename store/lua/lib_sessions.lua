-- end_sessions ends every session in a user's set but the one to keep.
local function end_sessions(key, keep)
  for _, session in ipairs(redis.call('SMEMBERS', key)) do
    if session ~= keep then
      redis.call('DEL', session)
      redis.call('SREM', key, session)
    end
  end
end

