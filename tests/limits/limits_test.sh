# shellcheck shell=sh source=tests/limits/caps.sh
# Each limit in the manual, from both sides.
# shellcheck disable=SC2046 # repeated gives lists of words
. "$ROOT/tests/limits/caps.sh"

# starts ARGUMENT...: a run too long to wait for is accepted, and prints rows.
starts() {
    settle "$@" 2>err | head -n 3 >out
    expect "starts: $*" [ "$(wc -l <out)" -eq 3 ]
}

MEMORY=8
starts spring --fps 1000 --duration 1e6
refuses '1e9 frames' spring --fps 1000.00001 --duration 1e6
exits 0 spring --fps 1 --duration 1e6 --format json
refuses '0 to 1e6' spring --duration 1000000.001
exits 0 compare spring --fps 1,2 --duration 1e6 --jitter 0.5
exits 0 spring --at 0.1..1e6/0.1:kick=1 --fps 0.001 --duration 1e6
refuses '1e7 inputs' spring --at 0..1e6/0.1:kick=1
exits 0 spring $(repeated 256 ' --at 0..1/0.5:kick=%d')
refuses '256 ranges' spring $(repeated 257 ' --at 0..1/0.5:kick=%d')
exits 0 spring --sweep to=1..10000/1 --duration 1
refuses 'limit of 10000' spring --sweep to=1..10001/1
exits 0 magnet stick=1,0 $(repeated 256 ' button=%d00,%d') --duration 1
refuses 'limit of 256' magnet $(repeated 257 ' button=%d00,%d')
exits 0 pendulum damping-ratio=0 kick=3 --duration 20000 --fps 0.01
refuses 'integrator steps' pendulum damping-ratio=0 kick=3 --duration 1e6

MEMORY=256
exits 0 compare spring --fps "$(repeated 30 '%d,')31"
refuses 'limit of 31' compare spring --fps "$(repeated 31 '%d,')32"
exits 0 plot spring --sweep to=1..64/1 --format gnuplot
refuses 'limit of 64' plot spring --sweep to=1..65/1 --format gnuplot
refuses 'swings too often' plot rotate motion.stiffness=1e12 --format gnuplot
exits 0 lut spring --size 1048576
refuses '1048576' lut spring --size 1048577
exits 1 lut spring bounce=1 --duration 1000 --max-error 1e-7
has 'limit of 1048576' err
reports max 2 1e-6 measure spring frequency=1000 bounce=1 --duration 90 --metric max
exits 0 measure spring frequency=1000 bounce=1 --duration 1e6 --metric max
has 'too often'
# A goal that is out of reach is given up, whether each trial is costly or none has the figure.
exits 1 fit wobble frequency=1e6 --goal settle-time=0.5
exits 1 fit rotate smooth-time=1e6 --goal settle-time=0.5

printf '[a]\nrun = decay --fps 1000 --duration %s\nbaseline = a.csv\n' 1000 >within
printf '[a]\nrun = decay --fps 1000 --duration %s\nbaseline = a.csv\n' 1000.01 >past
exits 0 check within --update
exits 0 check within
exits 2 check past --update
has 'a million rows'

table() { printf 't%s\n0%s\n1%s\n' "$(repeated "$1" ',c%d')" "$(repeated "$1" ',%d')" "$(repeated "$1" ',%d')"; }
table 4095 >within
table 4096 >past
exits 0 lut within
refuses '4096 columns' measure past

padded() { awk -v size="$1" 'BEGIN { printf "t,x\n0,0\n1,1\n#"; while (--size) printf "-"; print "" }'; }
padded 1048576 >within
padded 1048577 >past
exits 0 measure within
refuses '1 MiB for a line' measure past

nested() { echo "{\"to\": 2, \"a\": $(repeated "$1" '[')$(repeated "$1" ']')}"; }
nested 63 >within
nested 64 >past
exits 0 spring --params within to=@to
refuses '64 levels' spring --params past to=@to

repeated 1000000 'k%d=%d\n' >within
repeated 1000001 'k%d=%d\n' >past
MEMORY=512
reaches last x 1000000 1 decay --params within to=@k1000000 --duration 10
refuses 'a million keys' decay --params past to=@k1

MEMORY=2048
exits 0 measure decay --method per-frame --fps 1000 --duration 10000 --metric max
refuses '1e7 frames' measure decay --method per-frame --fps 1000 --duration 10000.01

# 256 MiB to the byte, in lines of 64.
awk 'BEGIN { printf "%-63s\n", "t,x"; for (i = 1; i < 4194304; i++) printf "%-63s\n", i / 8 "," i }' >within
reports max 4194303 0 measure within --metric max
echo >>within
MEMORY=8
refuses '256 MiB' measure within
refuses 'not text' measure /dev/zero
MEMORY=1024
yes 0,1 | refuses '256 MiB' measure -
MEMORY=16
yes 0,1 | refuses 'out of memory' measure -
