# See manners_test.sh. After one smooth time, a critical spring has gone 1 - 3 / e^2 of the way.
extends SceneTree

const Feel = preload("res://feel.gd")


func check(name, passed):
	print("ok" if passed else "FAIL", " gd3: ", name)


func reaches(body, seconds, wanted):
	body.set_target(1)
	body.step(seconds)
	return abs(body.x[0] - wanted) < 1e-12


func _init():
	quit()
	check("smooth_time", reaches(Feel.Spring.new({"smooth_time": 0.5}), 0.5, 1 - 3 * exp(-2)))
	check("frequency and bounce", reaches(Feel.Spring.new({"frequency": 2, "bounce": 1}), 0.25, 2))
	check("half_life", reaches(Feel.Decay.new({"half_life": 0.5}), 1, 0.75))
	check("a start may be a vector", Feel.Spring.new({"from": Vector3(1, 2, 3)}).position() == Vector3(1, 2, 3))
	check("the buttons are counted", Feel.Magnet.new({"buttons": [0, 0, 100, 0, 200, 0], "from": [190, 0]}).button == 2)
	var spring = Feel.Spring.new()
	check("a misspelt field is refused", not spring.tune({"smoth_time": 0.5}))
	check("a wrong type of field is refused", not spring.tune({"bounce": "much"}))
	check("a colour is refused", not spring.set_target(Color(1, 1, 1)))
	check("a Vector3 is no rotation", not Feel.Rotate.new().set_target(Vector3(0, 1, 0)))
	check("NaN moves nothing", spring.follow(NAN, 0.1) == 0.0 and spring.at_rest(0))
