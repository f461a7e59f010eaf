-- next_id draws from a sequence. It passes over ids in use, so that a lost sequence overwrites nothing.
local function next_id(sequence, prefix)
  local id
  repeat id = string.format('%d', redis.call('INCR', sequence)) until redis.call('EXISTS', prefix .. id) == 0
  return id
end

