-- Refuses with LAYOUT once another release has begun to upgrade the data. A Redis that was emptied is marked again.
do
  local stored = redis.call('GET', 'schema:version')
  if not stored then
    redis.call('SET', 'schema:version', layout)
  elseif stored ~= layout then
    return redis.error_reply('LAYOUT is ' .. stored)
  end
end

