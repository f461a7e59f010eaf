-- Changes a comment's status and perhaps its text, or erases it.
-- KEYS: the comment's hash, the key of its new text or ''
-- ARGV: its new status or 'erased', now, the status expected or '', fields to set as JSON
-- Returns the comment's hash. Refuses with MISSING or STALE.
local id, old, content = unpack(redis.call('HMGET', KEYS[1], 'id', 'status', 'content'))
local status, now = ARGV[1], ARGV[2]
if not id or (content == '' and status ~= 'erased' and status ~= 'deleted') then return redis.error_reply('MISSING comment') end
if ARGV[3] ~= '' and ARGV[3] ~= old then return redis.error_reply('STALE comment') end

for name, value in pairs(cjson.decode(ARGV[4])) do redis.call('HSET', KEYS[1], name, value) end
remember_text(KEYS[2], id)
if ARGV[3] ~= '' then emit('comment_edited', id) end
if old == 'approved' then outdate_article(redis.call('HGET', KEYS[1], 'articleId')) end
if status == 'deleted' then end_undo(id) end -- its writer cannot undo the author's word
if status == 'erased' then
  erase_comment(id, now)
elseif status ~= old then
  set_comment_status(id, status, now)
  if status == 'approved' then emit('comment_approved', id) end
  if status == 'pending' and ARGV[3] ~= '' then emit('comment_held', id) end
end
return redis.call('HGETALL', KEYS[1])
