-- See manners_test.sh. After one smooth time, a critical spring has gone 1 - 3 / e^2 of the way.
local Feel = dofile("feel.lua")
local Spring, Decay = Feel.Spring, Feel.Decay

local function check(name, passed) print((passed and "ok " or "FAIL ") .. _VERSION .. ": " .. name) end
local function near(a, b) return math.abs(a - b) < 1e-12 end
local function fails(name, action, ...) check(name .. " raises an error", not pcall(action, ...)) end
local function after(body, seconds)
    body:set_target(1)
    body:step(seconds)
    return body.x[1]
end

local SHARE = 1 - 3 * math.exp(-2)
check("smooth_time", near(after(Spring.new({ smooth_time = 0.5 }), 0.5), SHARE))
check("an alias wins", near(after(Spring.new({ omega = 4, smooth_time = 9 }), 0.5), SHARE))
check("frequency and bounce", near(after(Spring.new({ frequency = 2, bounce = 1 }), 0.25), 2))
check("half_life", near(after(Decay.new({ half_life = 0.5 }), 1), 0.75))
local def = Spring.Def.new({ smooth_time = 0.5, bounce = -0.5 })
check("aliases read back", near(def.omega, 4) and near(def.frequency, 2 / math.pi) and near(def.damping_ratio, 2))

local Vector = {}
local to = setmetatable({ x = 1, y = 2 }, Vector)
local now = Decay.new({ half_life = 0 }):follow(to, 1)
check("it answers in kind", getmetatable(now) == Vector and now ~= to and near(now.y, 2) and now.z == nil)
check("a start may be a point", Spring.new({ from = { x = 1, y = 2, z = 3 } }).x[3] == 3)
check("one number tunes every axis", Feel.Leash.new({ dead_zone = 9 }):follow({ 5, 5, 5 }, 1)[3] == 0)
check("the buttons are counted", Feel.Magnet.new({ buttons = { 0, 0, 100, 0, 200, 0 }, from = { 190, 0 } }).button == 2)

local spring = Spring.new()
fails("a misspelt field", Spring.new, { smoothtime = 0.5 })
fails("a misspelt field of a Def", function() def.omgea = 4 end)
fails("a misspelt field with no aliases", Feel.Hold.new, { filltime = 1 })
fails("a misspelt change", spring.tune, spring, { bonce = 0.5 })
fails("a wrong type of field", Spring.new, { smooth_time = true })
fails("a word for a target", spring.follow, spring, "up", 0.1)
fails("other axes", spring.follow, spring, { X = 1, Y = 2 }, 0.1)
fails("no target", spring.follow, spring, nil, 0.1)
fails("no dt", spring.follow, spring, 1)
fails("NaN", spring.follow, spring, 0 / 0, 0.1)
fails("NaN in a point", spring.follow, spring, { x = 1, y = 0 / 0 }, 0.1)
fails("three numbers for a rotation", Feel.Rotate.follow, Feel.Rotate.new(), { x = 0, y = 1, z = 0 }, 0.1)
check("none of that moved it", spring:at_rest(0) and spring.x[1] == 0)
