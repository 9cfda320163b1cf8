# See function_test.sh.
extends SceneTree

func _init() -> void:
	var names := ["critical", "ringing", "heavy", "lerp", "yaw", "turn", "critical", "lerp"]
	var x := [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, Vector3.ZERO, Vector2.ZERO]
	var states := [{}, {}, {}, {}, {}, {}, {}, {}]
	var scripts := []
	for name in names:
		scripts.append(load("res://%s.gd" % name).new())
	var file := File.new()
	file.open("res://frames", File.READ)
	for line in file.get_as_text().split("\n", false):
		var words: Array = line.split_floats(" ")
		var to: float = words[1]
		var targets := [to, to, to, to, fmod(to, 7), fmod(to, 7), Vector3(1, -to, to), Vector2(1, to)]
		for i in 8:
			x[i] = scripts[i].call("smooth_" + names[i], x[i], targets[i], states[i], words[0])
		print("%.9f %.9f %.9f %.9f %.9f %.9f %.9f %.9f" % (x.slice(0, 5) + [x[6].z, x[7].y]))
	quit()
