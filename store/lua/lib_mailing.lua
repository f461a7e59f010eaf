-- set_mailing gives a mailing a state, and a reason if it has one. Only one that is sending has a letter.
local function set_mailing(name, state, setback)
  local key = 'mailing:state:' .. name
  redis.call('HSET', key, 'state', state, 'setback', setback or '')
  redis.call('HDEL', key, 'answer', 'refusedFor', 'holds', 'heldUntil')
  if state == 'scheduled' or state == 'queued' or state == 'sending' then
    redis.call('ZADD', 'mailing:open', redis.call('HGET', key, 'due'), name)
  else
    redis.call('ZREM', 'mailing:open', name)
  end
  if state ~= 'sending' then redis.call('DEL', 'mailing:letter:' .. name) end
end

