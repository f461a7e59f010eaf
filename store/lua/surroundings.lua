-- Finds a post's neighbours by date, and up to three others that share its tags.
-- KEYS: article:date:ids, then tag:pub:{slug} for each of its tags
-- ARGV: the post's id
-- Returns {older, newer, related, ...}, each the fields that a link needs, or {} where there is none.
local id, own = ARGV[1], tonumber(ARGV[1])
local score = redis.call('ZSCORE', KEYS[1], id)
if not score then return {} end

-- nearest is the id at a score that lies closest beyond limit, upwards (1) or downwards (-1).
local function nearest(at, limit, direction)
  local best
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], at, at)) do
    local number = tonumber(member) * direction
    if number > limit and (not best or number < tonumber(best) * direction) then best = member end
  end
  return best
end

local function neighbour(direction, command, bound)
  local tied = nearest(score, own * direction, direction)
  if tied then return tied end
  local beyond = redis.call(command, KEYS[1], '(' .. score, bound, 'WITHSCORES', 'LIMIT', 0, 1)
  return beyond[2] and nearest(beyond[2], -math.huge, direction)
end

local older, newer = neighbour(-1, 'ZREVRANGEBYSCORE', '-inf'), neighbour(1, 'ZRANGEBYSCORE', '+inf')

-- Candidates are the posts near this one in each tag. A shared tag counts for more the rarer it is.
local weights = {}
for i = 2, #KEYS do
  local rank, weight = redis.call('ZRANK', KEYS[i], id) or 0, 1 / math.log(1 + redis.call('ZCARD', KEYS[i]))
  for _, member in ipairs(redis.call('ZRANGE', KEYS[i], math.max(0, rank - 15), rank + 15)) do
    if member ~= id and member ~= older and member ~= newer then
      weights[member] = (weights[member] or 0) + weight
    end
  end
end

-- takeBest removes the heaviest candidate; of equals, the one nearest by id. Sorting them all would cost most of the call.
local function takeBest()
  local best, most, least = nil, 0, nil
  for member, weight in pairs(weights) do
    if weight >= most then
      local distance = math.abs(member - own - 0.25)
      if weight > most or distance < least then best, most, least = member, weight, distance end
    end
  end
  if best then weights[best] = nil end
  return best
end

local names = {'id', 'title', 'slug', 'excerpt', 'status', 'issueTime', 'lang', 'guessedLang'}
local function link(member)
  local hash = {}
  for i, value in ipairs(member and redis.call('HMGET', 'article:' .. member, unpack(names)) or {}) do
    hash[2 * i - 1], hash[2 * i] = names[i], value or ''
  end
  return hash
end

local result = {link(older), link(newer)}
for _ = 1, 3 do
  local best = takeBest()
  if best then table.insert(result, link(best)) end
end
return result
