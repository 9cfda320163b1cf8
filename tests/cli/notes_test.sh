# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# An ending that promises another format is refused, and the file is left alone.
for ending in gd html GD tsv xml; do
    echo kept >"pop.$ending"
    refuses 'godot (.tres)' lut spring -o "pop.$ending"
    has kept "pop.$ending"
done
exits 0 lut spring -o pop.py
has 'the ending names no format, so this is csv' err
refuses 'csv, tsv, dat, json, gnuplot (.gp)' spring -o pop.lua
refuses 'text (.txt), json' fit spring --goal overshoot=10% -o fit.csv
refuses 'end the name in .check' check --init spring -o feel.json

quiet() {
    exits 0 "$@"
    lacks 'no effect' err
    lacks 'names no format' err
    lacks 'more than once' err
}

mkdir v1.py
for name in rows rows.txt rows.log .rows run-0.25 v1.py/rows /dev/stdout /dev/null; do
    quiet spring -o "$name"
done
quiet lut spring --format lua -o pop.py
quiet compare spring -o report.txt
quiet fit spring --goal overshoot=10% -o tuning.ini
reports overshoot 0.1 1e-6 measure spring --params tuning.ini
quiet convert smooth-time=0.2 bounce=0.5 --to react-spring -o react.ini
reaches 0.2 x "$(awk 'BEGIN { print 1 - exp(-1) * (cos(sqrt(3)) + sin(sqrt(3)) / sqrt(3)) }')" 1e-5 \
    spring --params react.ini
quiet check --init spring -o feel.check
quiet lut spring -o pop.HH
has 'static' pop.HH
exits 0 spring -o rows.xyz
has 'the ending names no format, so this is csv' err
expect 'an unknown ending gets the default format' cmp -s rows rows.xyz

# idle 'OPTION [VALUE]' ARGUMENT...: the option gets a note, and the note is true: the output and
# the status are the same without it, but for the command line that a table quotes.
idle() {
    option=$1
    shift
    try "$@"
    before=$status
    grep -v 'settle lut' out >without
    # shellcheck disable=SC2086
    exits "$before" "$@" $option
    has "${option%% *} has no effect: " err
    grep -v 'settle lut' out >with
    expect "the same without $option: $*" cmp -s with without
}

# counts 'OPTION [VALUE]' ARGUMENT...: the option changes the output, and gets no note.
counts() {
    option=$1
    shift
    try "$@"
    mv out without
    # shellcheck disable=SC2086
    quiet "$@" $option
    expect "different without $option: $*" [ "$(cksum <out)" != "$(cksum <without)" ]
}

awk 'BEGIN { print "dt"; for (i = 0; i < 200; i++) print i % 2 ? 0.01 : 0.03 }' >log.csv

idle '--seed 4' spring
idle '--seed 4' compare decay --method per-frame --tolerance 0.01
counts '--seed 4' spring --jitter 0.2
idle '--jitter 0.2' spring --frames log.csv
counts '--jitter 0.2' compare spring --method euler --frames log.csv
idle --no-header spring --format json
idle --no-header spring --format gnuplot
counts --no-header spring
idle '--digits 3' spring --format gnuplot
idle '--digits 3' compare spring --method euler
counts '--digits 3' compare spring --method euler --format csv
idle '--map a=b' spring
settle spring >at60.csv
idle '--fps 30,60' compare spring --against at60.csv
quiet compare spring --against at60.csv --fps 60
idle '--band 20%' measure spring bounce=0.5 --metric overshoot,rise-time
idle '--band 20%' fit spring --goal overshoot=10%
counts '--band 20%' measure spring
counts '--band 20%' fit spring --goal x.settle-time=0.5
idle '--columns x' measure spring --metric 'x(0.1)'

for option in '--jitter 0.3' '--hitch 0.1:0.2' '--clock-tick 0.01' '--frames log.csv'; do
    for command in measure lut; do
        idle "$option" "$command" spring --duration 1
        counts "$option" "$command" spring --duration 1 --method euler
    done
done
idle '--fps 24' measure spring
counts '--fps 24' measure spring --input-timing frame
counts '--fps 144' measure spring --at 0:to-velocity=1 --physics-fps 50 --duration 2
counts '--fps 24' lut spring

idle '--input-timing frame' spring
idle '--input-timing frame' spring --method euler --at 0.21:to=3
counts '--input-timing frame' spring --at 0.21:to=3
counts '--input-timing frame' measure spring
idle '--physics-fps 20' compare spring
counts '--physics-fps 20' spring --at 0:to-velocity=1 --duration 1

for format in csv godot godot3; do
    idle '--name pop' lut spring --format "$format"
done
counts '--name pop' lut spring --format json
idle '--fps 24' convert decay --to godot
counts '--fps 24' convert decay --to lerp
idle --allow-exec check feel.check
idle --update check feel.check
idle --update check feel.check --accept

printf 't,x\n0,0\n1,2\n2,1\n' >timed.csv
printf 'frame,x\n0,0\n1,2\n2,1\n' >counted.csv
idle '--fps 24' measure timed.csv
quiet measure counted.csv --fps 24
counts '--map x=y' measure timed.csv
exits 0 spring --input timed.csv --frames log.csv --map x=to --map y=z
has "--map 'y=z' has no effect" err
lacks 'x=to' err

# What an idle option still does is said.
exits 0 measure spring --hitch 5:1
has '--hitch has no effect but to keep the run going' err
exits 0 plot spring --format gnuplot --seed 4
has '--seed has no effect but to draw frames' err
idle '--seed 4' plot spring --format gnuplot --fps 30

exits 0 spring --fps 30 --fps 20
has "--fps is given more than once, and only the last counts: '20'" err
quiet spring --at 0.1:to=2 --at 0.2:to=3 --hitch 0.1:0.1 --hitch 0.3:0.1
quiet measure spring --metric min --metric max

# An error stands alone.
refuses 'nonsense' spring nonsense=1 --seed 4 -o rows.xyz
lacks 'no effect' err
lacks 'names no format' err
