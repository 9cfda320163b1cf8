-- Prints the nanoseconds that a step takes: SmoothDamp, the function and the class. See scripts/race.
local Spring, smooth_spring = require("class"), require("function")
local COUNT, FRAMES, ROUNDS = 1000, jit and 500 or 50, 9

local function smooth_damp(x, target, state, smooth_time, dt)
  local omega = 2 / math.max(smooth_time, 1e-4)
  local z, gap = omega * dt, x - target
  local left = 1 / (1 + z + 0.48 * z * z + 0.235 * z * z * z)
  local push = (state.velocity + omega * gap) * dt
  local next = target + (gap + push) * left
  if (target > x) == (next > target) then
    state.velocity = 0
    return target
  end
  state.velocity = (state.velocity - omega * push) * left
  return next
end

local x, plain, states, springs = {}, {}, {}, {}
for i = 1, COUNT do x[i], plain[i], states[i], springs[i] = 0, { velocity = 0 }, {}, Spring.new() end

local racers = {
  function(target, dt) for i = 1, COUNT do x[i] = smooth_damp(x[i], target + i, plain[i], 0.3, dt * (1 + i * 1e-4)) end end,
  function(target, dt) for i = 1, COUNT do x[i] = smooth_spring(x[i], target + i, states[i], dt * (1 + i * 1e-4)) end end,
  function(target, dt) for i = 1, COUNT do x[i] = springs[i]:follow(target + i, dt * (1 + i * 1e-4)) end end,
}
local best = { math.huge, math.huge, math.huge }
for _ = 1, ROUNDS do
  for racer, step in ipairs(racers) do
    local start = os.clock()
    for frame = 1, FRAMES do step(math.sin(frame / 20), (1 + 0.1 * math.sin(frame)) / 60) end
    best[racer] = math.min(best[racer], (os.clock() - start) * 1e9 / COUNT / FRAMES)
  end
end
print(table.concat(best, " "))
