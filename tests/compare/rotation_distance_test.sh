# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# game FPS [OFFSET] [DELAY]: a critically damped quarter turn about y with omega 10, logged with
# changing signs and lengths. It is OFFSET radians ahead, and DELAY seconds late.
cat >game <<'END'
awk -v fps="$1" -v offset="${2:-0}" -v delay="${3:-0}" 'BEGIN {
    print "t,qx,qy,qz,qw"
    for (i = 0; i <= 2 * fps; i++) {
        t = i / fps > delay ? i / fps - delay : 0
        a = atan2(1, 0) * (1 - (1 + 10 * t) * exp(-10 * t)) + offset
        k = (i * i % 7 < 2 ? -1 : 1) * (1 + i % 3)
        printf "%.17g,0,%.17g,0,%.17g\n", i / fps, k * sin(a / 2), k * cos(a / 2)
    } }'
END
sh game 30 >30.csv
sh game 60 >60.csv
sh game 144 >144.csv
sh game 60 0.1 >ahead.csv
sh game 60 0 0.01 >late.csv
cut -d, -f1-4 60.csv >part.csv
sed '5s/,.*/,0,0,0,0/' 60.csv >zero.csv
set -- rotate to=0,90deg,0 smooth-time=0.2 damping-ratio=1

reports max_error 0 1e-12 compare "$@" --against 60.csv
reports max_error 0.1 1e-9 compare "$@" --against ahead.csv
reports max_error 0.1 1e-9 compare "$@" --against ahead.csv --columns qx
lacks 'says nothing'
try compare "$@" --against ahead.csv
has '0.1 rad (6.37% of its range)'
exits 0 compare "$@" --exec 'sh game {fps}' --duration 2 --tolerance 1e-9
expect 'one row for the rotation' [ "$(grep -c '^ *q[xyzw]' out)" -eq 1 ]
refuses 'has no qw' compare "$@" --against part.csv
refuses 'has no qw' compare "$@" --against part.csv --columns qy
refuses 'no length' compare "$@" --against zero.csv
reports max_error 0 1e-9 compare "$@" --against late.csv --time-tolerance 0.013
# The top speed is (pi / 2) 10 / e, and 0.005 s of the delay is not forgiven.
reports max_error 0.028893 1e-4 compare "$@" --against late.csv --time-tolerance 0.005
try compare "$@" --against 144.csv --format json
at_most 'a flip is no judder' "$(json judder)" 1e-4

reports max_divergence 0 1e-12 compare 30.csv 60.csv
exits 0 compare 60.csv 144.csv --tolerance 1e-3
reports max_divergence 0.1 1e-9 compare 30.csv ahead.csv
reports max_divergence 0 1e-4 compare late.csv 144.csv --time-tolerance 0.013
refuses 'has no qw' compare 30.csv part.csv
awk 'BEGIN { print "t,qx,qy,qz,qw"; for (i = 0; i < 60; i++) print i / 30 ",0,0,0," (i % 2 ? 1 : -1) }' >still.csv
try compare rotate to=0,0,0,1 --against still.csv
has 'nothing moves'

try measure 60.csv --metric qy.max --format json
near 'the greatest qy' "$(json max)" 0.7071068 1e-6

printf '[turn]\nrun = %s --duration 2\nmatches = 60.csv\nbaseline = base.csv\n' "$*" >turn.ini
exits 0 check --update turn.ini
sed 's/^run = rotate/& from=0,0,0,-1/' turn.ini >negated.ini
exits 0 check negated.ini
sed 's/60.csv/ahead.csv/' turn.ini >ahead.ini
exits 1 check ahead.ini
has 'by 0.1 rad'

reports rms 0 1e-6 fit rotate --against ahead.csv
try fit rotate --against 60.csv
# shellcheck disable=SC2046 # the answer is several words
reports max_error 0 1e-5 compare rotate $(cat out) --against 60.csv
refuses 'has no qw' fit rotate --against part.csv
refuses 'cannot be swept' run rotate --sweep to=0..1/0.5
