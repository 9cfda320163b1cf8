# shellcheck shell=sh source=tests/lib.sh
# Each language's own tools accept the patched games. Where a game can run alone, it gives its old
# values at 60 fps, and the same values at 30 and 240.
. "$ROOT/tests/lib.sh"

needs git || exit 0
export GIT_CEILING_DIRECTORIES="$PWD"
cp -R "$ROOT/tests/scan/games" old
cp -R old new
(cd new && settle scan --diff 2>../err | git apply)
expect "every game is patched" [ "$(diff -rq old new | wc -l)" -eq 12 ]

# keeps_feel NAME FUNCTION: the function prints the states after half a second, for FOLDER and FPS.
keeps_feel() {
    "$2" old 60 >tuned
    for fps in 60 30 240; do
        "$2" new "$fps" | paste tuned - >out
        expect "$1 at $fps fps" awk '{ if (NF != 2 || ($1 - $2) ^ 2 > 1e-8) bad = 1 } END { exit bad || NR < 4 }' out
    done
}

run_node() {
    {
        echo 'const requestAnimationFrame = () => {}'
        cat "$1/game.js"
        echo "for (let k = 1; k <= $2 / 2; k++) frame(1000 * k / $2)"
        echo 'for (const x of [ship, camera, sparks[0]].flatMap(Object.values)) console.log(x)'
    } | node -
}

run_lua() {
    {
        echo 'love = {}'
        cat "$1/main.lua"
        echo "for k = 1, $2 / 2 do love.update(1 / $2) end"
        echo 'for _, key in ipairs{"x", "v", "px", "py", "glow", "red"} do print(ball[key]) end'
    } | lua5.4 -
}

run_c() {
    cat >main.c <<END
#include "$1/ship.c"
#include <stdio.h>
int frames;
bool window_is_open(void) { return frames++ < $2 / 2; }
bool present(void) { return true; }
float clock_now(void) { return (float)frames / $2; }
int main(void) {
    Ship ship = {0, 0, 1, 0, 1};
    play(&ship);
    printf("%f\n%f\n%f\n%f\n", ship.x, ship.v, ship.heat, ship.lean);
}
END
    cc -Wall -Werror -o ship main.c -lm && ./ship
}

run_rust() {
    cat "$1/camera.rs" - >main.rs <<END
fn main() {
    let mut all = [Camera { x: 0.0, v: 0.0, zoom: 0.0, shake: 1.0, depth: 1.0 }];
    for _ in 0..$2 / 2 { follow(&mut all, 1.0 / $2.0); }
    println!("{}\n{}\n{}\n{}", all[0].x, all[0].v, all[0].zoom, all[0].shake);
    println!("{}", all[0].depth);
}
END
    rustc --edition 2021 -o camera main.rs && ./camera
}

cat >Unity.cs <<'END'
namespace UnityEngine {
    public class MonoBehaviour {}
    public class SerializeField : System.Attribute {}
    public static class Time { public static float deltaTime; }
    public static class Input { public static bool GetKeyDown(string key) => false; }
    public static class Mathf {
        public static float Lerp(float a, float b, float t) => a;
        public static float SmoothStep(float a, float b, float t) => a;
        public static float Exp(float a) => a;
    }
    public struct Vector3 {
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a;
        public static Vector3 operator *(Vector3 a, float b) => a;
    }
}
END

! needs node || keeps_feel JavaScript run_node
! needs lua5.4 || keeps_feel Lua run_lua
! needs cc || keeps_feel C run_c
! needs rustc || keeps_feel Rust run_rust
! needs c++ || expect "C++ compiles" c++ -fsyntax-only new/Boom.cpp
! needs mcs || expect "C# compiles" mcs -warn:0 -target:library Unity.cs new/Player.cs
! needs godot3-server || expect "GDScript parses" env HOME="$PWD" timeout 60 godot3-server --quiet --path new --check-only -s player.gd 2>err

# Springs on vectors. Each program is built once, and takes the frame rate.

run_built() { $runtime "$1/vectors/built" "$2"; }

# swings NAME RUNTIME COMPILER...
swings() {
    name=$1 runtime=$2
    shift 2
    for folder in old new; do (cd "$folder/vectors" && rm -f built && "$@"); done
    keeps_feel "$name's vectors" run_built
}

! needs cc || swings C env cc -o built ball.c -lm
! needs c++ || swings C++ env c++ -o built bob.cpp
! needs rustc || swings Rust env rustc --edition 2021 -o built bob.rs
! needs mcs || swings 'C#' mono mcs -warn:0 -r:System.Numerics -out:built Bob.cs
