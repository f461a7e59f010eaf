-- Adds imported comments to an article of any status, each only once ever.
-- KEYS: the article's hash, import:comments
-- ARGV: [{key, parent, fields}, ...] as JSON with parents first, now, '1' to count without writing
-- Returns how many were new. Refuses with MISSING.
local dryRun, added = ARGV[3] == '1', 0
if not dryRun and redis.call('EXISTS', KEYS[1]) == 0 then return redis.error_reply('MISSING article') end
for _, imported in ipairs(cjson.decode(ARGV[1])) do
  if redis.call('HEXISTS', KEYS[2], imported.key) == 0 then
    added = added + 1
    if not dryRun then
      local comment, parentId = imported.fields, redis.call('HGET', KEYS[2], imported.parent)
      local parentPath = parentId and redis.call('HGET', 'comment:' .. parentId, 'path')
      if parentPath then comment.parentId = parentId end
      insert_comment(comment, parentPath)
      -- Spam expires counting from today, not from when it was written.
      set_comment_status(comment.id, comment.status, ARGV[2])
      redis.call('HSET', KEYS[2], imported.key, comment.id)
      emit('comment_added', comment.id, true)
    end
  end
end
return added
