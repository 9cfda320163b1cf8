# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# Ties, and runs that magnify rounding: even frames, then uneven ones.
holds_the_bound() {
    bound='--fps 7,30,59.94,144,165,1000 --tolerance 1e-9 --max-error 1e-9'
    # shellcheck disable=SC2086 # $bound is a list of words
    exits 0 compare "$@" $bound && exits 0 compare "$@" $bound --jitter 0.6 --hitch 0.15:0.54
}
holds_the_bound counter to=5
holds_the_bound counter to=9007199254740991
holds_the_bound bob speed=3
holds_the_bound hold held=1
holds_the_bound hitstop --at 0.1:hit=0.12 --at 0.25:hit=0.12 --at 0.4175:hit=0.1
holds_the_bound glide --duration 60
! long_form || holds_the_bound glide --duration 3600
holds_the_bound pendulum damping-ratio=0 max-angle=180deg kick=3 --at 0.7:kick=100 --duration 10
reports max_divergence 1.7526004 1e-7 compare chase to=30,40 --method smoothdamp --duration 8

reaches 0.425 scale 0 0 hitstop --at 0.1:hit=0.12 --at 0.25:hit=0.12 --at 0.4175:hit=0.1 --fps 40
reaches 0.05 shown 2 0 counter to=5
reaches 2.8 footfalls 6 0 bob speed=3 --fps 5
reaches last shown 60056 0 counter to=60056
reaches last x 100 1e-9 chase to=100,0 --duration 20
expect 'never above the limit' awk -F, 'NR > 1 && $6 > 10 { exit 1 }' out
reaches 0 vx 2 1e-12 chase velocity=8 to=0.3
reaches 0 vx 8 0 chase velocity=8 to=30
# 4 K(sin 45deg) / sqrt(9.81) = 2.36784194758 s, and 253 swings take this long.
reaches last angle 1.57079632679 1e-8 pendulum length=1 damping-ratio=0 from=90deg --dt 599.06401274 --duration 600
reaches last used 3 0 hold held=1 focus=3
reaches last used 3 0 hold focus=3 held=1
reaches last chip 100 0 healthbar damage=0.1 damage=0.2 heal=0.3 --duration 0.1

reaches 0.99 x 0.999930 1e-6 ease curve=expo-out --fps 100
reaches 0.5 x 0.765625 1e-12 ease curve=bounce-out
reaches 0.25 x -0.04384875 1e-12 ease curve=back-in-out
reaches 0.5 x 0.8024034 1e-7 ease curve=ease
reaches 0.3 x 0.216 1e-12 ease bezier=1/3,0,2/3,1
reaches 1 x 1.75 1e-12 ease curve=linear --at 0.5:to=3
reaches last t 0.5 0 ease time=0.5

try counter to=9007199254740991 --digits 3
has ',9007199254740991,9007199254740991,1'
refuses 'whole number' counter to=9007199254740993
refuses 'out of its range' counter to=9007199254740992 --at 1:add=1
refuses 'max-speed' chase velocity=8,8
refuses 'at least delay' healthbar delay=2
refuses 'width <= gap' heartbeat gap=0.9
refuses 'x1' ease bezier=2,0,1,1
! long_form || refuses 'integrator steps' pendulum damping-ratio=0 from=1 --duration 1e6

try heartbeat
has demo err
try heartbeat from=0.2
lacks demo err

# Both sides of the limits on a list, a vector and a start.
buttons=$(awk 'BEGIN { for (i = 0; i < 256; i++) printf " button=%d,0", i }')
# shellcheck disable=SC2086 # one word for each button
{
    try magnet $buttons --duration 0.1
    expect 'a magnet takes 256 buttons' [ "$status" -eq 0 ]
    try magnet $buttons button=9,9
    has 'limit of 256' err
}
refuses '1 to 3 numbers' decay from=1,2,3,4
exits 0 healthbar from=100
refuses 'at most max' healthbar from=100.001
