-- Turns layout 1's comment events and mail queue into events and jobs, and gives each API token the scope 'all'.
-- Returns how many items it converted.
local batch, converted = 500, 0

for _, entry in ipairs(redis.call('RPOP', 'comment:msg', batch) or {}) do
  local word, id = entry:match('^(%a+):(%d+)$')
  if id then redis.call('XADD', 'event:outbox', '*', 'type', 'comment_' .. word, 'id', id, 'imported', 0) end
  converted = converted + 1
end

-- The id and the time of queueing make up a mail's Message-ID, so both stay.
for old, new in pairs({['mail:queue'] = 'job:due:mail', ['mail:failed'] = 'job:failed:mail'}) do
  local entries = redis.call('ZPOPMIN', old, batch)
  for i = 1, #entries, 2 do
    local id, time = entries[i], entries[i + 1]
    local letter, job = 'mail:letter:' .. id, 'job:data:mail:' .. id
    local queued, attempts, answer = unpack(redis.call('HMGET', letter, 'queued', 'attempts', 'answer'))
    redis.call('HSET', job, 'kind', 'mail', 'id', id, 'payload', '', 'queued', queued or time)
    redis.call('HSET', job, 'attempts', attempts or 0)
    if answer then redis.call('HSET', job, 'error', answer) end
    redis.call('ZADD', new, time, id)
    redis.call('SADD', 'job:kinds', 'mail')
    redis.call('DEL', letter)
    converted = converted + 1
  end
end

local tokens = redis.call('HGETALL', 'token:hashes')
for i = 1, #tokens, 2 do
  local _, token = pcall(cjson.decode, tokens[i + 1])
  if type(token) == 'table' and not token.scope then
    token.scope = 'all'
    redis.call('HSET', 'token:hashes', tokens[i], cjson.encode(token))
    converted = converted + 1
  end
end
return converted
