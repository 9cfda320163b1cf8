# shellcheck shell=sh source=tests/lib.sh disable=SC2046 # an answer is a list of words
. "$ROOT/tests/lib.sh"

# What the rows cannot show is not reported, a poor fit is called poor, and advice can be followed.

poor() { expect "poor is $1" [ "$(json poor)" = "$1" ]; }

# noisy SIZE: adds seeded noise of that standard deviation to every column but the time.
noisy() {
    awk -F, -v OFS=, -v size="$1" 'function roll() { s = s * 48271 % 2147483647; return s / 2147483647 }
        BEGIN { s = 11 } NR > 1 { for (i = 2; i <= NF; i++) $i += 2 * size * (roll() + roll() + roll() - 1.5) } 1'
}

# Keyframes 0.15 s apart show 3.33 swings a second at most. A 30 Hz spring passes through them too.
printf 't,x\n0,0.3\n0.15,1.1\n0.3,0.9\n0.45,1.03\n0.6,0.97\n0.75,1\n' >keys.csv
reports frequency 3.4 0.15 fit spring --against keys.csv
# At 60 rows a second, 40 Hz looks like 20 Hz; unless the user knows better.
awk 'BEGIN { print "t,x"; for (k = 0; k < 90; k++) printf "%.9g,%.9g\n", k / 60, 1 - exp(-k / 10) * cos(4.18879020479 * k) }' >fast.csv
reports frequency 20 0.1 fit spring --against fast.csv
reports damping-ratio 0.02387 1e-3 fit spring frequency=40.0114 --against fast.csv
# A step between two rows only shows that the half-life is far below a frame.
printf 't,x\n0,0\n0.1,1\n0.2,1\n0.3,1\n0.4,1\n0.5,1\n' >step.csv
exits 0 fit decay --against step.csv
has 'does not determine half-life: any lower' err

# A run that speeds up by 8% of what is left each frame, and never stops.
awk 'BEGIN { print "t,x,vx"; for (k = 0; k <= 120; k++) { printf "%.9f,%.9f,%.9f\n", k / 60, x, v; v += (240 - v) * 0.08; x += v / 60 } }' >run.csv
exits 0 fit move stick=1 from=0 --lead-in 0 --against run.csv
lacks stop-time
has 'does not determine stop-time' err
has 'poor fit: it misses vx' err
exits 0 fit move stick=1 from=0 --lead-in 0 --against run.csv $(sed -n 's/.*leave it out with //p' err)
lacks poor err
exits 0 fit move stick=1 from=0 stop-time=0.2 --lead-in 0 --against run.csv --format json
has '"undetermined": []'
poor true
# The default would hold this one back, so it is given the least that does not: 3 omega.
settle chase to=3 max-speed=500 >free.csv
reports max-speed 20 0.1 fit chase --against free.csv
has '"undetermined": ["max-speed"]'

# A velocity that is a frame late is no fault, but one of the wrong size is.
settle spring frequency=3 bounce=0.5 | awk -F, -v OFS=, 'NR > 1 { $3 = ($2 - x) * 60; x = $2 } 1' >late.csv
reports frequency 3 1e-4 fit spring --against late.csv
poor false
settle spring frequency=3 bounce=0.5 | awk -F, -v OFS=, 'NR > 1 { $3 /= 60 } 1' >frames.csv
reports frequency 3 1e-4 fit spring --against frames.csv
poor true
# A column of the recipe's name that holds something else does not bend the answer.
settle shake hit=1 time=0.8 | awk -F, -v OFS=, 'NR > 1 { $5 *= 100 } 1' >percent.csv
reports time 0.8 1e-4 fit shake hit=1 --against percent.csv
poor true

# A shake looks like noise, and so does the error of a wrong one.
settle shake hit=1 time=0.8 max-offset=0.5 frequency=11 >shake.csv
for columns in x,y,roll,trauma x; do
    reports frequency 11 1e-6 fit shake hit=1 --against shake.csv --columns $columns
    near time "$(json time)" 0.8 1e-6
    near max-offset "$(json max-offset)" 0.5 1e-6
done
settle shake hit=1 seed=4 frequency=28 --duration 4 --columns t,x >other.csv
exits 0 fit shake hit=1 --against other.csv --format json
poor true
exits 0 fit shake hit=1 --against shake.csv --free time,max-offset
has 'leave out --free' err

# A long rest does not water a wrong shape down, and noise or whole pixels are no wrong shape.
settle spring bounce=0.3 --duration 200 --columns t,x >rests.csv
exits 0 fit decay --against rests.csv --format json
poor true
settle spring to=30 frequency=2 bounce=0.5 --duration 4 --columns t,x | awk -F, 'NR == 1; NR > 1 { printf "%s,%.0f\n", $1, $2 }' >pixels.csv
reports frequency 2 0.05 fit spring --against pixels.csv
poor false
settle spring frequency=2 bounce=0.5 --duration 3 --columns t,x >clean.csv
noisy 0.05 <clean.csv >rough.csv
reports frequency 2 0.15 fit spring --against rough.csv
poor false
lacks velocity
noisy 0.5 <clean.csv >lost.csv
exits 0 fit spring --against lost.csv --format json
poor true
# The error is that of the words as they are printed.
settle decay half-life=0.149 >short.csv
exits 1 fit decay --against short.csv --digits 1 --tolerance 1e-3

# Two motions in one log: each piece of the advice mends it.
settle spring frequency=2 bounce=0.4 --at 2:to=5 >two.csv
exits 0 fit spring --against two.csv
has 'give the inputs that it had with --at or --input, pick one motion with --window' err
for advice in '--window 1.9..5' '--window 0..1.9' '--at 0:to=1 --at 2:to=5'; do
    # shellcheck disable=SC2086
    reports frequency 2 1e-3 fit spring --against two.csv $advice
    poor false
done

# An angle that passes 360, with the wrap given or not, and a start in another turn.
awk 'BEGIN { print "t,x"; for (k = 0; k <= 180; k++) { x = 370 - 20 * exp(-k / 15); printf "%.9f,%.9f\n", k / 60, x < 360 ? x : x - 360 } }' >yaw.csv
for given in wrap=360 '' 'wrap=360 from=-10'; do
    # shellcheck disable=SC2086
    reports half-life 0.1732868 1e-6 fit decay $given --against yaw.csv
    near to "$(json to)" 10 1e-6
    near wrap "$(json wrap)" 360 0
done
exits 0 fit decay wrap=360 --against yaw.csv
has 'from=350 to=10'
exits 0 compare decay $(cat out) --against yaw.csv --max-error 1e-5
reports half-life 0.5 1e-6 fit decay wrap=360 from=350 to=10 --goal 'x(1)=5'

# A throw that keeps 95% of its speed a frame: the rate is -60 ln 0.95, and it coasts to 1.
awk 'BEGIN { print "t,x"; for (k = 0; k <= 120; k++) printf "%.9f,%.12f\n", k / 60, 1 - 0.95 ^ k }' >throw.csv
reports rate 3.077598 1e-6 fit fling --against throw.csv
near velocity "$(json velocity)" 3.077598 1e-6
near from "$(json from)" 0 1e-8
reports velocity 3.077598 1e-4 fit fling rate=3.077598 --against throw.csv
awk -F, 'NR == 1 { print; for (k = 0; k < 30; k++) print k / 60 ",0" } NR > 1 { printf "%.9f,%s\n", $1 + 0.5, $2 }' throw.csv >waits.csv
reports rate 3.077598 1e-5 fit fling --against waits.csv
near lead-in "$(json lead_in)" 0.5 1e-5

# A jump of 2.5 that lasts 0.7 s has g = 8 h / T^2, though the run goes on for a fall of 1e11.
reports gravity 40.816327 1e-4 fit glide terminal=1e6 --goal 'distance(0.35)=-2.5' --goal 'distance(0.7)=0' --free gravity,velocity
near velocity "$(json velocity)" -14.285714 1e-4
has '"passed": true'

# A log that starts 0.1 s into 1 - exp(-4 t): compare takes the lead-in that fit gives it.
awk 'BEGIN { print "t,x"; for (k = 0; k < 180; k++) printf "%.6f,%.6f\n", k / 60, 1 - exp(-4 * (k / 60 + 0.1)) }' >late.csv
exits 0 fit decay from=0 to=1 --against late.csv
advice=$(sed -n 's/.*with the recording, add //p' err)
near 'the lead-in' "${advice#--lead-in }" -0.1 1e-5
# shellcheck disable=SC2086
exits 0 compare decay rate=4 --against late.csv $advice --max-error 1e-4

# Both sides of each limit: a ripple has an RMS of 0.707 of its height, and the range is 1.
ripple() { awk -v size="$1" 'BEGIN { print "t,x"; for (k = 0; k <= 300; k++) printf "%.9g,%.9g\n", k / 100, 1 - exp(-k / 50) + size * sin(k / 3) }'; }
ripple 0.006 >ripple.csv
reports rms 0.0042 2e-4 fit decay --against ripple.csv
poor false
exits 0 fit decay --against ripple.csv --tolerance 0.0045
exits 1 fit decay --against ripple.csv --tolerance 0.004
ripple 0.008 >ripple.csv
exits 0 fit decay --against ripple.csv --format json
poor true
# What looks like noise, but only while the motion lasts, is a motion too.
awk 'BEGIN { print "t,x"; for (k = 0; k <= 300; k++) printf "%.9g,%.9g\n", k / 100, 1 - exp(-k / 25) * (1 + 0.2 * sin(k * k)) }' >burst.csv
exits 0 fit decay --against burst.csv --format json
poor true
# A freeze that ends on a frame, by a clock that is rounded to before that frame.
settle hitstop max-stop=1 budget=0.133333333 hit=1 --duration 1 --digits 6 >freeze.csv
reports budget 0.133333 1e-5 fit hitstop max-stop=1 hit=1 --against freeze.csv
near rms "$(json rms)" 0 1e-9

# rows HEADER VALUES: 2 s of formulas in t, to six decimals.
rows() {
    awk "BEGIN { print \"$1\"; OFS = \",\"; OFMT = \"%.6f\"; for (k = 0; k <= 120; k++) { t = k / 60; print t, $2 } }" >rows.csv
}
# A small axis with a rate of its own is missed by a quarter of its range.
rows t,x,y '100 - 100 * exp(-5 * t), 1 - exp(-9 * t)'
exits 0 fit decay --against rows.csv
has 'poor fit: it misses y' err
# A straight line is the start of any decay that is slow enough.
rows t,x '3 * t'
exits 0 fit decay --against rows.csv
has 'does not determine half-life: any higher' err
# This is also the second half of a cubic-in-out from -10.
rows t,x '(t < 0.7 ? 10 - 10 * (1 - t / 0.7) ^ 3 : 10)'
reports time 0.7 1e-4 fit ease --against rows.csv
has cubic-out
# A drift of 0.04% of the motion is no axis that moves.
rows t,x,y '100 - 100 * exp(-5 * t), t / 50'
exits 0 fit decay --against rows.csv
lacks poor err
# Each of two axes is 0.01 off, to either side in turn.
rows t,x,y '1 - exp(-5 * t) + (k % 2 - 0.5) / 50, 2 - 2 * exp(-5 * t) + (k % 2 - 0.5) / 50'
exits 0 fit decay --against rows.csv
near 'the RMS error' "$(sed -n 's/.*RMS error \([^ ]*\).*/\1/p' err)" 0.01 1e-4
# With a noise of 0.06, a half-life of 0.05 s is known to about 10%, but not to a factor of 2.
rows t,x '1 - 2 ^ (-t / 0.05)'
noisy 0.06 <rows.csv >rough.csv
exits 0 fit decay --against rough.csv --lead-in 0
has 'half-life: a value 10% away' err
# A swing of 5 rad/s that is logged from a phase of 1 was let go 0.2 s before.
rows t,x '-cos(5 * t + 1) * exp(-t / 50)'
exits 0 fit spring --against rows.csv
near 'the lead-in' "$(sed -n 's/.*add --lead-in //p' err)" -0.2 2e-3
# Three levels are a count, and not the rounding of a decay.
rows t,x '(t > 0.2) + (t > 1.2)'
exits 0 fit decay --against rows.csv
has 'poor fit' err
# The answer for a turn of 1 rad is a quaternion of length 1.
rows t,qx,qy,qz,qw '0, sin(0.5 - (0.5 + 5 * t) * exp(-10 * t)), 0, cos(0.5 - (0.5 + 5 * t) * exp(-10 * t))'
noisy 0.01 <rows.csv >rough.csv
exits 0 fit rotate --against rough.csv
near 'the length' "$(sed 's/.*to=//; s/ .*//' out | awk -F, '{ printf "%.9f", $1 ^ 2 + $2 ^ 2 + $3 ^ 2 + $4 ^ 2 }')" 1 1e-7
# A value that was given is not put back to a default, if it is freed and the rows cannot show it.
exits 0 fit move stick=1 from=0 stop-time=0.2 --lead-in 0 --against run.csv --free speed,start-time,stop-time
lacks 'left out' err
