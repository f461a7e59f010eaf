-- These record, for each instance's cache, what readers can see has changed. Every change takes the next
-- number of change:clock, and an instance asks for all after the last that it saw, so it can miss none.

-- note_reaction is for a like or a comment. Withdrawn text must not be shown even during an outage.
local function note_reaction(articleId, isWithdrawal)
  local clock = redis.call('INCR', 'change:clock')
  redis.call('ZADD', 'change:articles', clock, articleId)
  if isWithdrawal then redis.call('ZADD', 'change:withdrawn', clock, articleId) end
end

-- note_edition is for a change that any page may show.
local function note_edition()
  redis.call('SET', 'change:edition', redis.call('INCR', 'change:clock'))
end

