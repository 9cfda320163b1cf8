# Replays the trace (see trace.c) on generated GDScript in Godot 3.
# Usage: LAYOUT=together|alone godot3-server -s replay.gd, beside the folder gd3.
extends SceneTree

const WORDS = {"true": true, "false": false, "nan": NAN, "inf": INF, "-inf": -INF}
const ACCESSORS = {"x": "position", "v": "velocity", "q": "rotation"}

var state
var spare
var comparisons = 0
var mismatches = 0
var recipe = ""
var where = ""
var shown = ""
var scripts = {}


func parse(text):
	if text[0] == "[":
		var list = []
		for item in text.substr(1, text.length() - 2).split(",", false):
			list.append(parse(item))
		return list
	if text[0] == "#":
		return int(parse_json(text.substr(1)))
	return WORDS[text] if WORDS.has(text) else parse_json(text) # float() would round it to 32 bits.


# Only the first mismatch of a recipe is shown, since the rest tend to follow from it.
func mismatch(text):
	if recipe != shown:
		print("%s, %s: %s" % [recipe, where, text])
	shown = recipe
	mismatches += 1


func key_of(object, name):
	if not (name in object or name + "_" in object):
		mismatch("there is no " + name)
	return name if name in object else name + "_"


func reach(object, names):
	for name in names:
		object = object.get(key_of(object, name))
	return object


func matches(found, wanted, tolerance):
	if typeof(found) != typeof(wanted):
		return false
	if wanted is Array:
		for i in min(found.size(), wanted.size()):
			if not matches(found[i], wanted[i], tolerance):
				return false
		return found.size() >= wanted.size()
	comparisons += 1
	return found == wanted or not wanted is bool and abs(found - wanted) <= tolerance * max(abs(wanted), 0.01)


func hold(name, found, wanted, tolerance = 1e-9):
	if not matches(found, wanted, tolerance):
		mismatch("%s is %s, not %s" % [name, var2str(found), var2str(wanted)])


# The recipe's class, or with the suffix "Def" its definition's.
func class_of(suffix = ""):
	var name = "CameraRig" if recipe == "camera" else recipe.capitalize()
	var file = recipe if OS.get_environment("LAYOUT") == "alone" else "feel"
	if not scripts.has(file):
		scripts[file] = load("res://gd3/%s.gd" % file)
	var outer = scripts[file]
	var main = outer.get(name) if file == "feel" else outer
	if suffix == "":
		return main
	return main.get(name + suffix) if main.get(name + suffix) else outer.get(name + suffix)


func definition(pairs):
	var def = class_of("Def").new()
	for pair in pairs:
		def.set(key_of(def, pair.split("=")[0]), parse(pair.split("=")[1]))
	return def


func perform(call, words):
	match call:
		"new":
			state = class_of().new(definition(words)) if words else class_of().new()
			return null
		"tune":
			return state.tune(definition(words))
		"tune_some":
			var changes = {}
			for pair in words:
				changes[key_of(class_of("Def").new(), pair.split("=")[0])] = parse(pair.split("=")[1])
			return state.tune(changes)
		"save", "restore":
			# After a save it goes on with the copy, which shows anything that was not copied.
			if call == "save":
				spare = state
				state = class_of().new()
			state.copy_from(spare)
			return null
	var path = Array(call.split("."))
	var method = path.pop_back()
	var part = reach(state, path)
	var arguments = []
	for word in words:
		arguments.append(parse(word))
	return part.callv(method if part.has_method(method) else method + "_", arguments)


func replay(line, number):
	var halves = line.split(" -> ")
	var words = Array(halves[0].split(" "))
	var fields = Array(halves[1].split(" "))
	recipe = words.pop_front()
	var call = words.pop_front()
	var result = fields.pop_front()
	where = "line %d, %s" % [number, call]
	var found = perform(call, words)
	# A constructor or a follow that refuses reports an error, which gd_test.sh counts.
	if not result in ["none", "throws"] and call != "new":
		hold("the result", found, parse(result))
	for field in fields:
		var pair = field.split("=")
		hold(pair[0], reach(state, pair[0].split(".")), parse(pair[1]))
		var path = Array(pair[0].split("."))
		var accessor = ACCESSORS.get(path.pop_back())
		if accessor and pair[1][0] == "[":
			hold(accessor, numbers(reach(state, path).call(accessor)), rounded(parse(pair[1])), 1.2e-7)


func rounded(list):
	var floats = []
	for item in PoolRealArray(list):
		floats.append(item)
	return floats


func numbers(vector):
	if vector is Quat:
		return [vector.x, vector.y, vector.z, vector.w]
	return [vector.x, vector.y, vector.z] if vector is Vector3 else [vector.x, vector.y]


# The engine's type gives what an array gives, within a float's rounding.
func follows_alike(name, axes):
	recipe = name
	where = "follow with %d floats" % axes
	var engine = class_of().new()
	var plain = class_of().new()
	for frame in range(1, 61):
		var t = frame / 20.0
		var to = [Vector2(3 * t, -t * t), Vector3(3 * t, -t * t, 5 - t), Quat(t, -t / 2, 0.2, 1 - t)][axes - 2]
		hold("the array's result", plain.follow(numbers(to), 0.02), numbers(engine.follow(to, 0.02)), 1.2e-7)


func _init():
	quit() # It takes effect after this function, even if an error cuts that short.
	var file = File.new()
	file.open("res://trace", File.READ)
	var lines = 0
	var line = file.get_line()
	while line != "":
		lines += 1
		replay(line, lines)
		line = file.get_line()
	for name in ["decay", "spring", "chase", "leash"]:
		follows_alike(name, 2)
		follows_alike(name, 3)
	follows_alike("rotate", 4)
	print("%d lines, %d comparisons, %d mismatches" % [lines, comparisons, mismatches])
