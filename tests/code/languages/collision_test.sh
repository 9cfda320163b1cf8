# shellcheck shell=sh source=tests/lib.sh
# The generated jump and move, on KinematicBodies in Godot 3. collision.gd has the scenes.
. "$ROOT/tests/lib.sh"
needs godot3-server || exit 0

settle code jump move --format gd3 -o feel.gd
cp "$ROOT/tests/code/languages/collision.gd" .
printf '[physics]\n3d/physics_engine="GodotPhysics"\n' >project.godot

# is METRIC EXPECTED TOLERANCE
is() { near "$fps fps: $1" "$(awk -v name="$1" '$1 == name { print $2 }' out)" "$2" "$3"; }

for fps in 30 60 240; do
    FPS=$fps HOME=$PWD timeout 120 godot3-server --fixed-fps $fps --path . -s collision.gd >out 2>err
    lacks 'SCRIPT ERROR' err
    is standing.on_floor 1 0
    for scene in flat slope ceiling platform lift; do is $scene.jumps 3 0; done
    # The engine keeps bodies 0.001 apart.
    for scene in flat slope platform; do is $scene.height 2 0.002; done
    is ceiling.height 1.2 0.003
    # A lift that goes down at 1 unit/s still carries the body in the frame of its take-off.
    is lift.height "$(awk -v fps=$fps 'BEGIN { print 2 - 1 / fps }')" 0.002
    # Six seconds at full speed, less half of the time to reach it.
    is flat.x 35.55 0.01
    is wall.x 0.05 0.003
    is wall.z 28.5 0.15
done
