# shellcheck shell=sh source=tests/lib.sh
# The recorders of settle-compare(1), and the commands beside them, as the manual prints them. Each
# records a game that is decay rate=4, or with LERP=1 one that lerps by 0.1 in each frame.
. "$ROOT/tests/lib.sh"

from_manual() {
    awk -v name="$1" -v part="$2" '
        $0 == ".\\\" " name { found = 1; getline; inside = 1; next }
        /^\.Ed/ { inside = 0 }
        inside && part == "code" { gsub(/\\e/, "\\"); print }
        found && /^\.Dl/ { if (part == "command") { split($0, words, /\\\(aq/); print words[2] }; exit }
    ' "$ROOT/man/settle-compare.1"
}

save() {
    code=$(from_manual "$1" code)
    printf '%s\n' "$code" >"$1"
}

# records FILE LANGUAGE: the right game is on its curve, and the other is about 0.9^3 - 0.9^24 apart.
records() {
    command=$(from_manual "$1" command)
    exits 0 compare decay rate=4 --duration 2 --tolerance 1e-5 --exec "export LERP=0; $command"
    exits 1 compare --tolerance 0.6 --exec "export LERP=1; $command"
    has "--format $2"
    exits 0 compare --tolerance 0.65 --exec "export LERP=1; $command"
}

# program NAME COMMAND: stands in for an engine.
program() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}
PATH=$PWD:$PATH

if needs mcs mono; then
    save Recorder.cs
    expect 'the recorder compiles' mcs -warnaserror -out:Game.exe Recorder.cs "$ROOT/tests/compare/languages/Engine.cs"
    program Game 'exec mono Game.exe'
    records Recorder.cs unity
fi

if needs godot3-server; then
    save recorder.gd
    cat >camera.gd <<'EOF'
extends Node2D
func _process(delta):
    position.x = lerp(position.x, 1, 0.1 if OS.get_environment("LERP") == "1" else 1 - exp(-4 * delta))
EOF
    cat >main.tscn <<'EOF'
[gd_scene load_steps=3 format=2]
[ext_resource path="res://camera.gd" type="Script" id=1]
[ext_resource path="res://recorder.gd" type="Script" id=2]
[node name="Camera" type="Node2D"]
script = ExtResource( 1 )
[node name="Recorder" type="Node" parent="."]
script = ExtResource( 2 )
EOF
    printf '[application]\nrun/main_scene="res://main.tscn"\n' >project.godot
    # shellcheck disable=SC2016 # for the script to expand
    program godot 'shift; HOME=$PWD exec godot3-server "$@"'
    records recorder.gd gd
fi

for lua in lua5.4 luajit; do
    needs $lua || continue
    cat >main.lua <<'EOF'
function love.load() camera = {x = 0} end
function love.update(dt)
    camera.x = camera.x + (1 - camera.x) * (os.getenv("LERP") == "1" and 0.1 or 1 - math.exp(-4 * dt))
end
EOF
    from_manual recorder.lua code >>main.lua
    program love "exec $lua -e 'love = {}; dofile(\"main.lua\"); os.exit(love.run()())'"
    records recorder.lua lua
done

if needs node; then
    cat >game.mjs <<'EOF'
export const camera = { x: 0 };
export function update(dt) {
    camera.x += (1 - camera.x) * (process.env.LERP === "1" ? 0.1 : 1 - Math.exp(-4 * dt));
}
EOF
    save record.mjs
    records record.mjs js
fi

cat >game.h <<'EOF'
#include <math.h>
static struct { double x; } camera;
static void update(double dt) { camera.x += (1 - camera.x) * (atoi(getenv("LERP")) ? 0.1 : 1 - exp(-4 * dt)); }
EOF
save record.c
expect 'the recorder compiles' "${HOST_CC:-cc}" -Wall -Werror -o record record.c -lm
records record.c LANGUAGE
