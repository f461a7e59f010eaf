-- Every script that changes data has these functions.

-- The first two record, for each instance's cache, what readers can see has changed. Every change takes the next
-- number of change:clock, and an instance asks for all after the last that it saw, so it can miss none.

-- outdate_article is for a like or a comment. Withdrawn text must not be shown even during an outage,
-- so withdrawals, if given, is the key that records it.
local function outdate_article(articleId, withdrawals)
  local clock = redis.call('INCR', 'change:clock')
  redis.call('ZADD', 'change:articles', clock, articleId)
  if withdrawals then redis.call('ZADD', withdrawals, clock, articleId) end
end

-- outdate_all_pages is for a change that any page may show.
local function outdate_all_pages()
  redis.call('SET', 'change:edition', redis.call('INCR', 'change:clock'))
end

-- is_public is the one test, in Lua, of whether readers may see an article. blog.Article.IsPublic is its twin.
local function is_public(articleKey) return redis.call('HGET', articleKey, 'status') == '1' end

-- emit appends an event to the outbox. blog.EventType lists the types.
local function emit(eventType, id, isImported)
  redis.call('XADD', 'event:outbox', '*', 'type', eventType, 'id', id, 'imported', isImported and 1 or 0)
end

