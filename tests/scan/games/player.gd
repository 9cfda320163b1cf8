extends Node2D

var to = 1.0
var x = 0.0
var v = 0.0
var lean = 0.0
var slide = 1.0
var place = 0.0
var heat = 1.0
var drift = Vector2(1, 0)

func _process(delta):
	lean = lerp(lean, to, 0.1) # found
	drift = drift.linear_interpolate( # found
		Vector2.ZERO, # at rest
		5 * delta)
	slide *= 0.9 # found
	place += slide
	swing(delta)
	cool()
	if Input.is_action_just_pressed("ui_up"):
		lean *= 0.9

func swing(step):
	v += (to - x) * 40 * step # found
	v -= v * 4 * step
	x += v * step

func cool():
	if heat > 0: heat *= 0.95 # found

func _physics_process(delta):
	rotation = lerp(rotation, to, 5 * delta)

func on_drag(delta: Vector2):
	position -= position * delta * 0.1
