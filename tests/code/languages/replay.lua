-- Replays the trace (see trace.c) on generated Lua.
-- Usage: lua replay.lua FOLDER together|alone
local folder, layout = ...
local unpack = table.unpack or unpack
local WORDS = { ["true"] = true, ["false"] = false, throws = "throws", nan = 0 / 0, inf = math.huge, ["-inf"] = -math.huge }

setmetatable(_G, { __newindex = function(_, name) error("it sets the global " .. name, 2) end })

local function split(text, pattern)
    local parts = {}
    for part in text:gmatch(pattern) do parts[#parts + 1] = part end
    return parts
end

local function parse(text)
    if WORDS[text] ~= nil then return WORDS[text] end
    if text:sub(1, 1) ~= "[" then return tonumber((text:gsub("#", ""))) end
    local list = split(text, "[^][,]+")
    for i, item in ipairs(list) do list[i] = parse(item) end
    return list
end

local function key_of(object, name)
    if object[name] ~= nil then return name end
    if object[name .. "_"] ~= nil then return name .. "_" end
    error("there is no " .. name)
end

-- The owner of the last name in a path such as eye.target.at, and what that name holds.
local function reach(object, path)
    local owner
    for name in path:gmatch("[^.]+") do owner, object = object, object[key_of(object, name)] end
    return object, owner
end

local comparisons = 0
local function matches(found, wanted)
    if type(found) ~= type(wanted) then return false end
    if type(wanted) == "table" then
        for i, x in ipairs(wanted) do
            if not matches(found[i], x) then return false end
        end
        return true
    end
    comparisons = comparisons + 1
    if type(wanted) ~= "number" or found == wanted then return found == wanted end
    return math.abs(found - wanted) <= 1e-9 * math.max(math.abs(wanted), 0.01)
end

local function hold(name, found, wanted)
    if matches(found, parse(wanted)) then return end
    found = type(found) == "table" and table.concat(found, ",") or tostring(found)
    error(name .. " is " .. found .. ", not " .. wanted, 0)
end

local function definition(class, words, plain)
    local def = class.Def.new()
    local filled = plain and {} or def
    for _, word in ipairs(words) do
        local name, value = word:match("(.*)=(.*)")
        filled[key_of(def, name)] = parse(value)
    end
    return filled
end

local state, spare, understudy

-- A copy makes the same call first, so that the interpreter's stack has grown before the count.
local function without_allocating(method, ...)
    collectgarbage("stop")
    local before -- It is declared first, so that both calls start equally far up the stack.
    understudy:copy_from(state)
    method(understudy, ...)
    before = collectgarbage("count")
    understudy:copy_from(state)
    local result = method(state, ...)
    local bytes = (collectgarbage("count") - before) * 1024
    collectgarbage("restart")
    if bytes > 0 then error("it allocates " .. bytes .. " bytes", 0) end
    return result
end

local function perform(class, call, words, plain)
    if call == "new" then
        state, understudy = class.new(), class.new()
        if #words == 0 then return true end
        local accepted, made = pcall(class.new, definition(class, words, plain))
        if accepted then state = made end
        return accepted
    elseif call == "tune" or call == "tune_some" then
        return state:tune(definition(class, words, plain or call == "tune_some"))
    elseif call == "save" or call == "restore" then
        -- After a save it goes on with the copy, which shows anything that was not copied.
        if call == "save" then state, spare = class.new(), state end
        return state:copy_from(spare)
    end
    for i, word in ipairs(words) do words[i] = parse(word) end
    local method, owner = reach(state, call)
    local as_point = plain and type(words[1]) == "table" and #words[1] >= (rawget(owner, "q") and 4 or 3)
    if as_point then words[1] = { x = words[1][1], y = words[1][2], z = words[1][3], w = words[1][4] } end
    -- LuaJIT's compiler allocates as it works, so only the plain interpreters count bytes.
    if (call == "step" or call == "try_follow") and not rawget(_G, "jit") then
        return without_allocating(method, unpack(words))
    end
    local accepted, result = pcall(method, owner, unpack(words))
    if not accepted then return result:find("NaN or out of range") and "throws" or error(result, 0) end
    return as_point and type(result) == "table" and { result.x, result.y, result.z, result.w } or result
end

local together, classes = layout ~= "alone" and dofile(folder .. "/feel.lua"), {}
local function replay(line, plain)
    local recipe, call, words, result, fields = line:match("(%S+) (%S+)(.-) %-> (%S+)(.*)")
    classes[recipe] = classes[recipe] or together and together[recipe:gsub("^.", string.upper)] or
        not together and dofile(folder .. "/" .. recipe .. ".lua")
    local found = perform(classes[recipe], call, split(words, "%S+"), plain)
    if result ~= "none" then hold("the result", found, result) end
    for name, wanted in fields:gmatch("(%S+)=(%S+)") do hold(name, reach(state, name), wanted) end
end

-- Only the first mismatch of a recipe is shown, since the rest tend to follow from it.
local lines, mismatches, shown = 0, 0, nil
for line in io.lines("trace") do
    lines = lines + 1
    local matched, problem = pcall(replay, line, lines % 2 == 0)
    if not matched then
        local recipe, call = line:match("(%S+) (%S+)")
        if recipe ~= shown then print(("%s, line %d, %s: %s"):format(recipe, lines, call, problem)) end
        mismatches, shown = mismatches + 1, recipe
    end
end
print(("%d lines, %d comparisons, %d mismatches"):format(lines, comparisons, mismatches))
