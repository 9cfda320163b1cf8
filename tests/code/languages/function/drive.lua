-- See function_test.sh.
local functions, x, states = {}, {}, { {}, {}, {}, {}, {}, {}, {}, {} }
for i, name in ipairs({ "critical", "ringing", "heavy", "lerp", "yaw", "turn" }) do
  functions[i], x[i] = require(name), 0
  assert(not pcall(functions[i], 0, 0 / 0, {}, 0.1) and not pcall(functions[i], 0, nil, {}, 0.1))
  assert(not pcall(functions[i], { 0, 0 }, { 1, 2 }, {}, 0.1))
  assert(not pcall(functions[i], 0, 1, {}, 0.1, 0 / 0))
end
assert(not pcall(functions[1], 0, 1, {}, 0.1, 0.3, 0 / 0))
local space, plane = { x = 0, y = 0, z = 0 }, { x = 0, y = 0 }
for line in io.lines() do
  local dt, to = line:match("(%S+) (%S+)")
  dt, to = tonumber(dt), tonumber(to)
  for i, smooth in ipairs(functions) do x[i] = smooth(x[i], i <= 4 and to or to % 7, states[i], dt) end
  functions[1](space, { x = 1, y = -to, z = to }, states[7], dt)
  print(table.concat(x, " "), space.z, functions[4](plane, { x = 1, y = to }, states[8], dt).y)
end
