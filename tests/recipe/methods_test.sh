# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/recipe/calc.sh
. "$ROOT/tests/recipe/calc.sh"

# game FRAMES SETUP FRAME: x after a game's own loop at 10 fps, written in awk.
game() {
    awk "function min(a, b) { return a < b ? a : b }
        function max(a, b) { return a > b ? a : b }
        function gems(w, d) {
            r = w * dt; e = 1 / (1 + r + 0.48 * r ^ 2 + 0.235 * r ^ 3); j = (v + w * d) * dt
            v = (v - w * j) * e; x += (d + j) * e - d
        }
        BEGIN { dt = 0.1; $2; for (n = 0; n < $1; n++) { $3 }; printf \"%.17g\", x }"
}

# plays FRAMES COLUMN SETUP FRAME ARGUMENT...: settle's method gives what that loop does.
plays() {
    end=$(calc "$1 / 10") column=$2 expected=$(game "$1" "$3" "$4")
    shift 4
    reaches "$end" "$column" "$expected" 1e-11 "$@" --fps 10 --duration "$end"
}

plays 3 x '' 'x += (1 - x) * (1 - exp(-4 / 60))' decay rate=4 --method per-frame
plays 3 x 'to = 1' 'to += 2 * dt; x += (to - x) * 3 * dt' decay rate=3 to-velocity=2 --method linear

plays 5 x 'to = 1' 'to += dt; v += (25 * (to - x) - 3 * v) * dt; x += v * dt' \
    spring stiffness=25 damping=3 to-velocity=1 --method euler
plays 2 x 'v = 30' 'gems(5, x - 1)' spring smooth-time=0.4 velocity=30 --method gems
reaches 0.1 x 1 0 spring smooth-time=0.4 velocity=30 --method smoothdamp --fps 10
near 'the velocity after it has passed its target' "$(cell 0.1 vx)" 0 0
exits 0 spring to=0 velocity=5 --method smoothdamp
lacks 'Mathf.SmoothDamp' err

for method in gems smoothdamp; do
    plays 3 eye-x '' 'gems(4, x - 1)' camera eye=1,2,-5 --method $method
    plays 3 look-x '' 'gems(10, x - 1)' camera look=1,0,0 --method $method
done
plays 3 look-x '' 'v += (25 * (1 - x) - 10 * v) * dt; x += v * dt' camera look-smooth-time=0.4 look=1,0,0 --method euler

plays 9 x 'to = 2' 'to += dt; gems(5, max(x - to, -3 * 0.4))' \
    chase smooth-time=0.4 max-speed=3 to=2 to-velocity=1 --method smoothdamp

plays 7 y 'v = 18' 'v = max(v - (v > 1e-9 ? 40 : 90) * dt, -12); x += v * dt' \
    jump speed=18 gravity=40 fall-gravity=90 max-fall=12 held=1 --method euler
plays 4 x '' 'v = min(v + 25 * dt, 6); x += v * dt' move acceleration=25 stick=1 --method euler
plays 4 distance 'v = -5' 'v += 9.81 * (1 - v * max(v, -v) / 625) * dt; x += v * dt' glide velocity=-5 --method euler
plays 4 angle 'x = 2' 'v -= (4 * sin(x) + 0.4 * v) * dt; x += v * dt' \
    pendulum length=1 gravity=4 damping-ratio=0.1 from=2 --method euler

# A list that comes back over its edge is aimed at a page: from 1 it must coast 9 more, at rate 2.
reaches 0.1 velocity 18 1e-9 fling min=0 snap=10 smooth-time=2 from=-1 velocity=24.875 --method per-frame --fps 10

# CSS's named curves are these Beziers.
for pair in ease=0.25,0.1,0.25,1 ease-in=0.42,0,1,1 ease-out=0,0,0.58,1 ease-in-out=0.42,0,0.58,1; do
    try ease "bezier=${pair#*=}" --digits 17
    reaches 0.3 x "$(cell 0.3 x)" 0 ease "curve=${pair%=*}"
done
reaches 0.25 x 0.25 0 ease curve=linear
reaches 0.25 x 0.15625 0 ease curve=smoothstep
reaches 0.25 x 0.103515625 0 ease curve=smootherstep
