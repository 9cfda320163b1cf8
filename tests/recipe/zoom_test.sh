# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/recipe/calc.sh
. "$ROOT/tests/recipe/calc.sh"

# A critical spring has covered 1 - (1 + w t) e^(-w t) of its way, so x is 16 to that power.
at_w_t_2=$(calc '16 ^ (1 - 3 * exp(-2))')
reaches 0.2 x "$at_w_t_2" 1e-12 zoom to=16 --fps 5
reaches 0.2 x "$(calc "16 / $at_w_t_2")" 1e-12 zoom from=16 to=1 --fps 35
reaches 0.1 x "$at_w_t_2" 1e-12 zoom unity.smooth-time=0.1 to=16
reaches 0.5 x 256 1e-9 zoom frequency=1 damping-ratio=0 to=16 --duration 1
reports max "$(calc '16 ^ (1 + exp(-3.141592653589793 / sqrt(3)))')" 1e-6 measure zoom bounce=0.5 to=16
# A wide bounce is sharp peaks between long, flat troughs. Undamped, it would swing once a second.
last_outside=$(awk 'BEGIN { w = 8 * atan2(1, 1); z = 0.03; d = w * sqrt(1 - z * z)
    for (t = 0; t < 12; t += 1e-4) {
        gap = 100 ^ (1 - exp(-z * w * t) * (cos(d * t) + z * w / d * sin(d * t))) - 100
        if (gap > farthest) farthest = gap
        if (gap > 0.02 * farthest) last = t
    }
    print last }')
reports settle-time "$last_outside" 2e-4 measure zoom frequency=1 damping-ratio=0.03 to=100
reports final 16 0 measure zoom to=16

reaches 9 x 8 1e-12 zoom step=2 notch=3 --duration 9
reaches 9 x 0.25 1e-12 zoom step=2 notch=-2 --duration 9
reaches 9 x 3 1e-12 zoom step=2 max=6 notch=5 --at 1:notch=-1 --duration 9
reaches 9 x 0.5 1e-12 zoom min=0.5 to=0.1 --duration 9
reaches 9 x 2 1e-12 zoom to=16 --at 1:max=2 --duration 9
# Zooming out is near its end long before it is near its target's scale: within 0.1% of ln 1e5.
try zoom from=1000 to=0.01
near 'the last row of a long zoom out' "$(tail -n 1 out | cut -d, -f2)" 0.01 1.2e-4
reaches 0 gap-x 15 0 zoom to=16 --columns t,gap-x
refuses 'min must be at most max' zoom min=2 max=1
refuses 'to: got' zoom to=0
refuses 'can only jump' zoom to=2 --physics-fps 50 --physics-blend

# A game that polls its target keeps its notches, in their order within a frame.
for method in sampled follow; do
    reaches 9 x 8 1e-12 zoom step=2 --at 0.01:to=4 --at 0.02:notch=1 --fps 10 --duration 9 --method $method
    reaches 9 x 4 1e-12 zoom step=2 --at 0.01:notch=1 --at 0.02:to=4 --fps 10 --duration 9 --method $method
done

# Behind a target that doubles each second, `follow` lags by the smooth time at any frame rate.
awk 'BEGIN { print "t,to"; for (i = 0; i <= 120; i++) printf "%.17g,%.17g\n", i / 30, 2 ^ (i / 30) }' >doubling.csv
for fps in 5 30; do
    reaches 4 x "$(calc '2 ^ 3.8')" 1e-9 zoom --input doubling.csv --method follow --fps $fps --duration 4
done

awk 'BEGIN { print "t,x"; for (i = 0; i <= 60; i++) { t = i / 60; printf "%.12g,%.12g\n", t, 2 * 4 ^ (1 - (1 + 8 * t) * exp(-8 * t)) } }' >game.csv
reports smooth-time 0.25 1e-6 fit zoom from=2 to=8 --against game.csv --free smooth-time --lead-in 0
prints 'unity.smooth-time=0.2' convert zoom --to unity
exits 0 convert zoom
has "on the scale's logarithm, with omega 10 rad/s"
refuses 'settle code zoom' convert zoom --dt 0.1

# An ease with scale=log moves in equal ratios.
reaches 0.25 x 2 1e-12 ease scale=log curve=linear from=1 to=16
reaches 0.5 x 8 1e-12 ease scale=log curve=quad-in from=16 to=1
reports max-rate "$(calc '16 * log(16)')" 1e-5 measure ease scale=log curve=linear from=1 to=16
reaches 2 x 8 1e-12 ease scale=log curve=linear from=1 to=4 --at 1:time=2 --at 1:to=16
refuses 'add from=1' ease scale=log to=16
refuses 'out of its range' ease scale=log from=1 to=0

reaches 9 x 3 1e-12 zoom min=3 max=3 to=9 --duration 9
exits 0 lut zoom frequency=2 damping-ratio=0 to=2 --loop
has 'over 0.5 s' err
# A retune of the stiffness in other terms keeps the damping ratio of 0.25.
reports max "$(calc '2 ^ (1 + exp(-3.141592653589793 / sqrt(15)))')" 1e-6 \
    measure zoom stiffness=100 damping=5 --at 1:frequency=1 --at 1:to=2
