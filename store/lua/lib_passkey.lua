-- has_passkey reports whether a passkey other than the one with the id works at the host.
local function has_passkey(key, host, id)
  for _, encoded in ipairs(redis.call('HVALS', key)) do
    local passkey = cjson.decode(encoded)
    if passkey.host == host and passkey.id ~= id then return true end
  end
  return false
end

