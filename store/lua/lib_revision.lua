-- keep_revisions adds revisions to an article, and drops the oldest past the bounds. Each is kept once.
-- packed: {revisions = {{id, about, text}, ...}, most, mostBytes}
local function keep_revisions(articleId, packed)
  local list, texts = 'article:revisions:' .. articleId, 'article:revision:' .. articleId
  if #packed.revisions == 0 then return end
  for _, revision in ipairs(packed.revisions) do
    if redis.call('HSET', texts, revision.id, revision.text) == 0 then
      for _, about in ipairs(redis.call('LRANGE', list, 0, -1)) do
        if cjson.decode(about).id == revision.id then redis.call('LREM', list, 0, about) end
      end
    end
    redis.call('LPUSH', list, revision.about)
  end
  local bytes = 0
  for position, about in ipairs(redis.call('LRANGE', list, 0, -1)) do
    local id = cjson.decode(about).id
    bytes = bytes + redis.call('HSTRLEN', texts, id)
    if position > packed.most or (position > 1 and bytes > packed.mostBytes) then
      redis.call('HDEL', texts, id)
      redis.call('RPOP', list)
    end
  end
end

