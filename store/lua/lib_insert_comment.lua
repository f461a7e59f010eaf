-- insert_comment gives a comment its id and its path, and stores it with its indexes.
-- Paths sort as a thread is read: newest conversation first, each reply under its parent, oldest first.
-- A path has at most four parts of ten digits, so deeper replies line up by age.
local function insert_comment(comment, parentPath)
  comment.id = next_id('comment:nextval', 'comment:')
  local number = tonumber(comment.id)
  if parentPath then
    comment.path = string.format('%s.%010.0f', string.sub(parentPath, 1, 32), number)
  else
    comment.path = string.format('%010.0f', 9999999999 - number)
  end
  for name, value in pairs(comment) do redis.call('HSET', 'comment:' .. comment.id, name, value) end
  set_comment_status(comment.id, comment.status, comment.created)
  redis.call('LPUSH', 'comment:ids:' .. comment.articleId, comment.id)
  if comment.userId ~= '0' then redis.call('SADD', 'user:comments:' .. comment.userId, comment.id) end
end

