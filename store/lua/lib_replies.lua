-- set_replies records a reader's wish to hear of replies at an address: 'on', 'off', the id of the comment for which
-- a confirmation was sent, or none. The address keeps a list of its readers, since one person has several browsers.
local function set_replies(userId, email, state)
  if state then
    redis.call('HSET', 'user:' .. userId, 'mail:' .. email, state)
    redis.call('SADD', 'subscriber:readers:' .. email, userId)
  else
    redis.call('HDEL', 'user:' .. userId, 'mail:' .. email)
    redis.call('SREM', 'subscriber:readers:' .. email, userId)
  end
end

-- confirmed_readers gives the state of each reader for whom an address's owner has answered a confirmation.
local function confirmed_readers(email)
  local states = {}
  for _, userId in ipairs(redis.call('SMEMBERS', 'subscriber:readers:' .. email)) do
    local state = redis.call('HGET', 'user:' .. userId, 'mail:' .. email)
    if state == 'on' or state == 'off' then states[userId] = state end
  end
  return states
end

