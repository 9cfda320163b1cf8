# Prints the nanoseconds that a step takes: SmoothDamp, the function and the class. See scripts/race.
extends SceneTree

const Class = preload("class.gd")
const Function = preload("function.gd")
const COUNT := 1000
const FRAMES := 20
const ROUNDS := 9

var x := []
var plain := []
var states := []
var springs := []

static func smooth_damp(from: float, target: float, state: Dictionary, smooth_time: float, dt: float) -> float:
	var omega := 2.0 / max(smooth_time, 1e-4)
	var z := omega * dt
	var gap := from - target
	var left := 1.0 / (1.0 + z + 0.48 * z * z + 0.235 * z * z * z)
	var push: float = (state["velocity"] + omega * gap) * dt
	var next := target + (gap + push) * left
	if (target > from) == (next > target):
		state["velocity"] = 0.0
		return target
	state["velocity"] = (state["velocity"] - omega * push) * left
	return next

func step(racer: int, target: float, dt: float) -> void:
	if racer == 0:
		for i in COUNT:
			x[i] = smooth_damp(x[i], target + i, plain[i], 0.3, dt * (1.0 + i * 1e-4))
	elif racer == 1:
		for i in COUNT:
			x[i] = Function.smooth_spring(x[i], target + i, states[i], dt * (1.0 + i * 1e-4))
	else:
		for i in COUNT:
			x[i] = springs[i].follow(target + i, dt * (1.0 + i * 1e-4))

func _init() -> void:
	for _i in COUNT:
		x.append(0.0)
		plain.append({"velocity": 0.0})
		states.append({})
		springs.append(Class.new())
	var best := [INF, INF, INF]
	for turn in ROUNDS * 3:
		var start := OS.get_ticks_usec()
		for frame in FRAMES:
			step(turn % 3, sin(frame / 20.0), (1.0 + 0.1 * sin(frame)) / 60.0)
		best[turn % 3] = min(best[turn % 3], (OS.get_ticks_usec() - start) * 1e3 / COUNT / FRAMES)
	print("%f %f %f" % best)
	quit()
