-- reindex moves an article between sorted sets, and keeps tag:names to the tags in use.
-- plan: {leave = {key, ...}, join = {key = score}, oldTags = {slug = name}, newTags = {slug = name}}
local function reindex(id, plan)
  for _, key in ipairs(plan.leave) do redis.call('ZREM', key, id) end
  for key, score in pairs(plan.join) do redis.call('ZADD', key, score, id) end
  for slug, name in pairs(plan.newTags) do
    -- A tag's only article decides its spelling.
    redis.call(redis.call('ZCARD', 'tag:ids:' .. slug) == 1 and 'HSET' or 'HSETNX', 'tag:names', slug, name)
  end
  for slug in pairs(plan.oldTags) do
    if redis.call('EXISTS', 'tag:ids:' .. slug) == 0 then redis.call('HDEL', 'tag:names', slug) end
  end
end

