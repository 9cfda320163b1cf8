# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

uneven='--fps 7,30,59.94,144,1000 --jitter 0.6 --tolerance 1e-9 --max-error 1e-9'
# shellcheck disable=SC2086 # $uneven is a list of words
{
    exits 0 compare rotate to=0,180deg,0 --at 0.5:to=180deg,0,0 --at 1:to=0,0,0 $uneven
    exits 0 compare rotate to=1,0,0,0 to-velocity=1,2,12 --duration 3 --method follow $uneven
}

# A quarter turn about y and then one about x is, in Unity's order, (1, 1, -1, 1) / 2.
reaches 9 qz -0.5 1e-9 rotate to=90deg,90deg,0 --duration 9
reaches 0.3 angle 0.4060058497 1e-9 rotate unity.smooth-time=0.3 to=1,0,0
reaches 0.1 angle 0.6666666667 1e-9 rotate to=1,0,0 --method slerp --fps 10
near 'the velocity of that turn' "$(cell 0.1 vx)" 3.333333333 1e-8

# A track that turns at 12 rad/s, as quaternions of either sign or as angles: the lag is 3.6 rad.
awk 'BEGIN { print "t,to-x,to-y,to-z,to-w"
    for (k = 0; k <= 60; k++) printf "%g,0,%.15f,0,%.15f\n", k / 10, (-1) ^ k * sin(0.6 * k), (-1) ^ k * cos(0.6 * k) }' >quaternions.csv
awk 'BEGIN { print "t,to.x,to.y,to.z"; for (k = 0; k <= 60; k++) print k / 10 ",0," 1.2 * k ",0" }' >angles.csv
for track in quaternions angles; do
    reaches 5 gap-y 3.6 1e-8 rotate --input $track.csv --interpolate --columns t,gap-y
    reaches 5 angle 3.6 1e-8 rotate --input $track.csv --interpolate --method follow
done
reaches 5 angle 3.6 1e-8 rotate to-velocity=0,12,0 --physics-fps 50 --physics-blend --duration 5
reports judder 0.04 0.005 measure rotate to-velocity=0,2,0 --physics-fps 50 --metric gap-y.judder
printf 't,to-x,to-y,to-z,to-w\n0,0,1,,0\n' >part.csv
refuses 'all of its cells' rotate --input part.csv
refuses 'has no length' rotate to=0,0,0,0
exits 0 compare rotate to=0,1,0 --at 0.5:kick=1,2,3 --duration 2 --tolerance 1e-7 \
    --exec 'settle rotate --input {inputs} --fps {fps} --duration {duration}'

# A kick on so slack a spring spins it for days, which is too many turns to follow.
exits 0 measure rotate frequency=1e-6 --columns qx --metric max --duration 10
exits 0 measure rotate frequency=1e-6 --columns qx --metric max --duration 1000
has 'swings too often'
