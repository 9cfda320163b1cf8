# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

exits 0 fit spring --goal overshoot=10% --goal settle-time=0.5
words=$(cat out)
prints "$words" fit spring --goal overshoot=10% --goal settle-time=0.5
# shellcheck disable=SC2086 # $words is a list of them
reports overshoot 0.1 1e-4 measure spring $words
near settle-time "$(json settle-time)" 0.5 1e-4
reports half-life 0.315464877 1e-7 fit decay --goal rise-time=1
reports smooth-time 0.2 1e-7 fit spring --free smooth-time --goal settle-time=0.58339217
reports fill-time 1.5 1e-6 fit hold held=1 --goal 'first(fired=1)=1.5'
exits 0 fit spring --goal 'overshoot<=5%' --goal 'settle-time<=0.1'
exits 1 fit spring --goal rise-time=1 --goal settle-time=0.1
has frequency=
has MISSED err

# 3 Hz at a damping ratio of 0.4, over 300 pixels, with 2 pixels of noise, after 0.37 s.
awk 'BEGIN { print "time,pixels"; s = 7; w = 6 * 3.14159265; d = w * sqrt(0.84)
    for (k = 0; k < 180; k++) {
        t = k / 60 - 0.37; x = t < 0 ? 0 : 1 - exp(-0.4 * w * t) * (cos(d * t) + 0.4 * w / d * sin(d * t))
        noise = -6; for (i = 0; i < 12; i++) { s = s * 48271 % 2147483647; noise += s / 2147483647 }
        printf "%.6f,%.0f\n", k / 60, 120 + 300 * x + 2 * noise } }' >noisy
reports frequency 3 0.06 fit spring --against noisy
near damping-ratio "$(json damping-ratio)" 0.4 0.02
near lead-in "$(json lead_in)" 0.37 0.01
near to "$(json to)" 420 1
lacks poor err
exits 0 fit decay --against noisy
has poor err
exits 1 fit decay --against noisy --tolerance 5

# Springs and decays from their formulas, with random constants, lead-ins and ends.
for seed in 1 2 3 4 5 6 7 8 9 10 11 12; do
    awk -v s=$seed 'function roll() { s = s * 48271 % 2147483647; return s / 2147483647 }
        BEGIN { roll(); roll(); f = 0.3 * 30 ^ roll(); z = 0.05 + 0.9 * roll(); lead = roll()
            from = 200 * roll() - 100; to = 200 * roll() - 100; w = 6.283185307179586 * f; d = w * sqrt(1 - z * z)
            printf "%.12g %.12g\n", f, z >"constants"; print "t,x,y"
            for (k = 0; k < 600; k++) { t = k / 120 > lead ? k / 120 - lead : 0
                printf "%.12g,%.12g,%.12g\n", k / 120, to + (from - to) * exp(-z * w * t) * (cos(d * t) + z * w / d * sin(d * t)),
                    to + (from - to) * exp(-f * t) } }' >clean
    read -r frequency ratio <constants
    reports frequency "$frequency" 1e-6 fit spring --against clean --columns x
    near damping-ratio "$(json damping-ratio)" "$ratio" 1e-6
    reports rate "$frequency" 1e-6 fit decay --against clean --columns y --free rate
done

settle chase to=30,40 max-speed=17 smooth-time=0.5 >path
reports max-speed 17 1e-4 fit chase --against path
settle pendulum length=0.8 damping-ratio=0.1 from=2 --duration 6 >swing
reports length 0.8 1e-4 fit pendulum --against swing
refuses 'aim at' fit spring
refuses 'cannot be fitted' fit ease --free curve --goal rise-time=1

# With more unknowns than goals, the answer stays near the start.
exits 0 fit pendulum kick=3 --goal max=1
lacks kick
exits 0 fit chase to=30,40 --goal settle-time=2
has 'to=30,40'
has 'smooth-time=0.'
lacks 'smooth-time=0.0'

# A goal of 0 is met like any other. A spring's first peak is at pi / omega_d, which gives these.
reports frequency 2.808971 1e-5 fit spring --goal 'x(0.2)=1.2' --goal 'vx(0.2)=0'
near damping-ratio "$(json damping-ratio)" 0.455950 1e-5
exits 0 fit spring to=5000 --goal 'x(0.2)=6000' --goal 'vx(0.2)=0'
exits 0 fit spring --goal 'x(0.7)=1.5' --goal 'vx(0.7)=0.0001'
exits 0 fit spring from=1 to=0 --goal 'x(0.1)=0' --goal min=-0.3
exits 0 fit spring --goal 'x(0.2)=1.2' --goal 'vx(0.2)>=0' --goal 'vx(0.21)<=0'
exits 0 fit spring --goal overshoot=0 --goal settle-time=0.5
exits 0 fit spring --goal 'overshoot<=0' --goal rise-time=0.1

# late_log SEED: a spring in x and a decay in y, logged from some way into the motion, on a clock
# that starts with the motion, with the log, or long before. It prints the frequency and the ratio.
late_log() {
    awk -v s="$1" 'function roll() { s = s * 48271 % 2147483647; return s / 2147483647 }
        function left(t) {
            if (z == 1) return (1 + w * t) * exp(-w * t)
            if (z < 1) return exp(-z * w * t) * (cos(d * t) + z * w / d * sin(d * t))
            return ((z * w + d) * exp((d - z * w) * t) - (z * w - d) * exp(-(d + z * w) * t)) / (2 * d) }
        BEGIN { clock = s % 3; critical = s % 5 == 0; roll(); roll()
            f = 0.4 * 20 ^ roll(); z = critical ? 1 : 0.08 * 25 ^ roll(); late = (0.02 + 0.7 * roll() ^ 2) / f
            from = 200 * roll() - 100; to = 200 * roll() - 100
            w = 6.283185307179586 * f; d = w * sqrt(z < 1 ? 1 - z * z : z * z - 1)
            first = clock == 0 ? 0 : clock == 1 ? late : 37.5; print "t,x,y" >"late"
            for (k = 0; k < 180; k++) printf "%.12g,%.9g,%.9g\n", first + k / 60, to + (from - to) * left(late + k / 60),
                to + (from - to) * exp(-f * (late + k / 60)) >"late"
            printf "%.12g %.12g\n", f, z }'
}

seeds=8
! long_form || seeds=120
seed=0
while [ $((seed += 1)) -le $seeds ]; do
    late_log $seed >constants
    read -r frequency ratio <constants
    reports frequency "$frequency" 1e-3 fit spring --against late --columns x
    near damping-ratio "$(json damping-ratio)" "$ratio" 1e-3
    lead_in=$(json lead_in)
    exits 0 fit spring --against late --columns x
    lacks 'does not determine' err
    words=$(cat out)
    for row in 2 8 30; do
        metric=$(awk -F, -v row=$row -v start="$lead_in" 'NR == row { printf "x(%.12g)", $1 - start }' late)
        # shellcheck disable=SC2086 # $words is a list of them
        reports "$metric" "$(sed -n "${row}p" late | cut -d, -f2)" 1e-3 measure spring $words --metric "$metric"
    done
    reports rate "$frequency" 1e-5 fit decay --against late --columns y --free rate
done

# Where the clock starts with the motion, that is the start, though a later peak would do as well.
awk 'BEGIN { print "t,x"; w = 4 * 3.14159265359; d = w * sqrt(0.96)
    for (t = 0.6; t < 3; t += 1 / 60) printf "%.9g,%.9g\n", t, 1 - exp(-0.2 * w * t) * (cos(d * t) + 0.2 * w / d * sin(d * t)) }' >late
reports from 0 1e-5 fit spring --against late
near lead-in "$(json lead_in)" 0 1e-6

# Once the quick part of a creeping spring has died, one rate is left to tell two parameters.
awk 'BEGIN { print "t,x"; for (k = 0; k < 120; k++) printf "%.9g,%.9g\n", k / 60, 1 - 0.3 * exp(-k / 30) }' >creep
exits 0 fit spring --against creep
has 'does not determine' err

# What fit advises can be followed.
settle spring to=0 frequency=2 --at 0.5:to=1 --columns t,x >waits.csv
exits 0 fit spring --against waits.csv
lead_in=$(sed -n 's/.*add --lead-in //p' err)
near 'the lead-in to give compare' "$lead_in" 0.5 1e-6
# shellcheck disable=SC2046 # the answer is a list of words
exits 0 compare spring $(cat out) --against waits.csv --lead-in "$lead_in" --max-error 1e-5
settle jump held=1 --duration 2 >held.csv
exits 0 fit jump --against held.csv
has 'give the inputs that it had' err
