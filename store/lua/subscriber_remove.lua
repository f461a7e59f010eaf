-- Takes subscribers off the list.
-- ARGV: now, the status that they must have or '', then their ids
-- Returns how many there were.
local removed = 0
for i = 3, #ARGV do
  local status = redis.call('HGET', 'subscriber:' .. ARGV[i], 'status')
  if status and (ARGV[2] == '' or status == ARGV[2]) then
    remove_subscriber(ARGV[i], ARGV[1], status == 'unsubscribed' or status == 'bounced')
    removed = removed + 1
  end
end
return removed
