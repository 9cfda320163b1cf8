# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/recipe/calc.sh
. "$ROOT/tests/recipe/calc.sh"

pi=3.141592653589793
covered=$(calc '1 - 3 * exp(-2)') # by a critical spring, after its smooth time

reaches 0 eye-y "$(calc "5 * sin($pi / 9)")" 1e-12 orbit yaw=0
reaches 0 eye-z "$(calc "5 * cos($pi / 9)")" 1e-12 orbit yaw=0
reaches 0.08 yaw "$covered" 1e-12 orbit yaw=1 --fps 25
reaches 0.08 eye-x "$(calc "5 * sin($covered)")" 1e-12 orbit pitch-from=0 yaw=1 --fps 25
reaches 0.08 pitch "$covered" 1e-12 orbit pitch-from=0 pitch=1 --fps 25
reaches 0.3 look-y "$covered" 1e-12 orbit pivot-smooth-time=0.3 pivot=0,1,0
reaches 0.4 distance "$(calc "5 * 4 ^ $covered")" 1e-12 orbit zoom-smooth-time=0.4 distance=20
reaches 9 yaw "$(calc "370 * $pi / 180")" 1e-12 orbit yaw-from=350deg yaw=10deg --duration 9
reaches 9 pitch "$(calc "80 * $pi / 180")" 1e-12 orbit pitch=3 --duration 9
reaches 9 pitch -0.5 1e-12 orbit min-pitch=-0.5 pitch=-1 --duration 9
refuses 'min-pitch must be at most max-pitch' orbit min-pitch=1 max-pitch=0

# Behind steady targets each part lags by its smooth time, and a game's `follow` does the same.
for method in exact follow; do
    steady="yaw-velocity=180deg pivot-velocity=2,0,0 --duration 5 --fps 7 --method $method"
    # shellcheck disable=SC2086 # it is several words
    {
        reaches 5 gap-yaw "$(calc "0.08 * $pi")" 1e-9 orbit $steady --columns t,gap-yaw
        reaches 5 yaw "$(calc "4.92 * $pi")" 1e-9 orbit $steady
        reaches 5 look-x 9.6 1e-9 orbit $steady
    }
done

# The boom keeps its length in the demo's turn, and is never beyond the room.
try orbit --fps 144 --digits 17
near 'the largest error in the length of the boom' "$(awk -F, 'NR > 1 {
    off = sqrt(($2 - $5) ^ 2 + ($3 - $6) ^ 2 + ($4 - $7) ^ 2) - $10
    most = off * off > most ? off * off : most } END { print sqrt(most) }' out)" 0 1e-12
reaches 1 distance 2 1e-12 orbit --at 1:room=2
reaches 1.2 distance "$(calc "2 * 2.5 ^ $covered")" 1e-12 orbit room=2 --at 1:room=9
try orbit distance=500 --at 0.05:room=20 --fps 500 --digits 17
at_most 'the longest boom' "$(awk -F, 'NR > 1 && $10 > most { most = $10 } END { print most }' out)" 20

try measure orbit pitch-from=0 yaw=90deg distance=2 --columns eye-x --format json
near 'where the eye ends' "$(json final)" 2 1e-12

# A yaw that wraps in a game's physics steps is blended the short way.
reaches 9 yaw "$(calc "2 * $pi + 0.1")" 1e-9 orbit yaw-from=6.2 --at 0.5:yaw=0.1 --physics-fps 10 --physics-blend --duration 9
try orbit yaw-from=6.2 --at 0.5:yaw=0.1 --physics-fps 10 --physics-blend
at_most 'how far back it turns' "$(awk -F, 'NR > 1 && 6.2 - $8 > most { most = 6.2 - $8 } END { print most + 0 }' out)" 1e-6

awk 'BEGIN { print "t,yaw"; for (i = 0; i <= 60; i++) { t = i / 60; printf "%.12g,%.12g\n", t, 1 - (1 + 10 * t) * exp(-10 * t) } }' >game.csv
reports turn-smooth-time 0.2 1e-6 fit orbit yaw-from=0 yaw=1 --against game.csv --columns yaw --free turn-smooth-time --lead-in 0

reaches 9 pitch 1 1e-12 orbit --at 0.5:pitch=1 --method follow --duration 9
reaches 1 gap-distance 0 1e-12 orbit room=2 --columns t,gap-distance
# The eye's extremes are found however fast it circles.
try measure orbit pitch-from=0 yaw-velocity=200 --duration 3 --columns eye-x --metric 'min' --format json
near 'the least x of a spinning eye' "$(json min)" -5 1e-9
exits 0 measure orbit yaw-velocity=1 --physics-fps 50 --columns eye-z --metric final --format json
expect 'a spinning eye has no final value' [ "$(json final)" = null ]
# The expected speed is the largest of two million samples of the closed form.
try measure orbit pitch-from=0 pivot-smooth-time=99 zoom-smooth-time=99 turn-smooth-time=9 \
    yaw-velocity=500 --duration 1 --columns eye-x --metric max-rate --format json
near 'the top speed of an eye on slow springs' "$(json max-rate)" 49.0458487 1e-5

# A yaw that lags a game's physics steps by three turns loses none of them.
reaches 30 yaw 279.9 0.001 orbit turn-smooth-time=2 yaw-velocity=10 --physics-fps 50 --duration 30

# A boom that swings out is fastest just as it meets the wall. With w = 10, its logarithm is
# s = (gap + slope t) e^(-w t) from the wall's, so it arrives at t = -gap / slope.
far=$(calc 'log(1e6 / 5)')
gap=$(calc "log(5 / 20) + $far * (1 - 1.5 * exp(-0.5))")
slope=$(calc "$far * 5 * exp(-0.5) + 10 * $gap")
reports max-rate "$(calc "20 * $slope * exp(10 * $gap / $slope)")" 1e-3 \
    measure orbit distance=1e6 --at 0.05:room=20 --columns distance
# Nothing moves after that instant, so a table ends there.
exits 0 lut orbit distance=1e6 --at 0.05:room=20 --columns distance --format css
near 'the length of its table' "$(sed -n 's/.*-duration: \(.*\)s;/\1/p' out)" "$(calc "0.05 - $gap / $slope")" 1e-4

# A boom that eases out to a wall comes to rest there, and rounding does not make it hit the wall.
exits 0 lut orbit --at 0.1:room=0.07030082832033546 --at 0.5:room=2.384716742783353 --columns distance --format godot
