-- These record, for each instance's cache, what readers can see has changed. Every change takes the next
-- number of change:clock, and an instance asks for all after the last that it saw, so it can miss none.

-- note_reaction is for a like or a comment. Withdrawn text must not be shown even during an outage,
-- so withdrawals, if given, is the key that records it.
local function note_reaction(articleId, withdrawals)
  local clock = redis.call('INCR', 'change:clock')
  redis.call('ZADD', 'change:articles', clock, articleId)
  if withdrawals then redis.call('ZADD', withdrawals, clock, articleId) end
end

-- note_edition is for a change that any page may show.
local function note_edition()
  redis.call('SET', 'change:edition', redis.call('INCR', 'change:clock'))
end

