# The generated jump and move on real KinematicBodies. Each scene has its own lane along z.
# Prints "SCENE.METRIC VALUE" lines. FPS in the environment is the rate of the physics.
extends SceneTree

const Feel = preload("feel.gd")
const SECONDS = 6.0

class Player extends KinematicBody:
	var jump = Feel.Jump.new()
	var move = Feel.Move.new()
	var stick := Vector2.ZERO
	var presses := [] # The key is down for half a second from each of these times.
	var time := 0.0
	var frames := 0
	var floor_frames := 0
	var take_off := 0.0
	var height := 0.0

	func wall_normal() -> Vector2:
		for i in get_slide_count():
			var normal: Vector3 = get_slide_collision(i).normal
			if abs(normal.y) < 0.5:
				return Vector2(normal.x, normal.z)
		return Vector2.ZERO

	func _physics_process(delta: float) -> void:
		var held := false
		for press in presses:
			held = held or (time > press - 1e-4 and time < press + 0.5)
		if jump.grounded:
			take_off = translation.y

		jump.set_held(held)
		move.set_stick(stick)
		var up: float = jump.move(is_on_floor(), is_on_ceiling(), delta)
		var along: Vector2 = move.slide(wall_normal(), delta)
		var velocity := Vector3(along.x, up, along.y) / delta
		var snap := Vector3.DOWN * 0.3 if jump.grounded else Vector3.ZERO
		move_and_slide_with_snap(velocity, snap, Vector3.UP)

		time += delta
		if time > 0.5:
			frames += 1
			floor_frames += int(is_on_floor())
		if jump.jumps > 0 and not jump.grounded:
			height = max(height, translation.y - take_off)

class Platform extends KinematicBody:
	var velocity := Vector3.ZERO

	func _physics_process(delta: float) -> void:
		translation += velocity * delta

var players := {}

func place(body, shape: Shape, at: Vector3):
	var collider := CollisionShape.new()
	collider.shape = shape
	body.add_child(collider)
	body.translation = at + Vector3(0, 0, 100 * players.size())
	root.add_child(body)
	return body

func box(body, at: Vector3, extents := Vector3(50, 1, 40)):
	var shape := BoxShape.new()
	shape.extents = extents
	return place(body, shape, at)

# It ends a scene, whose floor is at 0.
func player(scene: String, presses: Array, stick := Vector2.ZERO) -> void:
	var shape := SphereShape.new()
	shape.radius = 0.5
	var body = place(Player.new(), shape, Vector3(0, 0.56, 0))
	body.presses = presses
	body.stick = stick
	players[scene] = body

func _initialize() -> void:
	Engine.iterations_per_second = int(OS.get_environment("FPS"))
	var presses := [1.0, 2.5, 4.0]
	box(StaticBody.new(), Vector3.DOWN)
	player("standing", [])
	box(StaticBody.new(), Vector3.DOWN)
	player("flat", presses, Vector2.RIGHT)
	box(StaticBody.new(), Vector3.DOWN / cos(0.5)).rotate_z(-0.5)
	player("slope", presses, Vector2.RIGHT * 0.7)
	box(StaticBody.new(), Vector3.DOWN)
	box(StaticBody.new(), Vector3.UP * 3.2)
	player("ceiling", presses)
	box(Platform.new(), Vector3.DOWN).velocity = Vector3(2, 0, 0)
	player("platform", presses)
	box(Platform.new(), Vector3.DOWN).velocity = Vector3(0, -1, 0)
	player("lift", presses)
	box(StaticBody.new(), Vector3.DOWN)
	box(StaticBody.new(), Vector3(1.55, 0, 0), Vector3(1, 9, 40))
	player("wall", [], Vector2(0.6, 0.8))

func _iteration(_delta: float) -> bool:
	if players.wall.time < SECONDS - 1e-4:
		return false
	for scene in players:
		var body = players[scene]
		print("%s.height %f\n%s.jumps %d" % [scene, body.height, scene, body.jump.jumps])
		print("%s.on_floor %f" % [scene, float(body.floor_frames) / body.frames])
		print("%s.x %f\n%s.z %f" % [scene, body.translation.x, scene, fmod(body.translation.z + 50, 100) - 50])
	quit()
	return false
