# shellcheck shell=sh source=tests/lib.sh
# A baseline that is a recording of the game.
. "$ROOT/tests/lib.sh"

cat >game.awk <<'END'
BEGIN {
    getline rate <"tuning"
    print "Engine 1.0\nt,dt,x"
    for (k = 0; k <= (rate == "dies" && fps > 200 ? 1 : 2) * fps; k++)
        printf "%.6f,%.6f,%.6f\n", k / fps, 1 / fps, 1 - (rate == "lerp" ? 0.9 ^ k : exp(-(rate + 0 ? rate : 4) * k / fps))
}
END
section() { printf '[a]\nexec = awk -v fps={fps} -f game.awk\nbaseline = kept.csv\n%b\n' "$1" >feel; }
# tuned RATE STATUS OPTION...
tuned() {
    echo "$1" >tuning
    expected=$2
    shift 2
    exits "$expected" check feel --allow-exec "$@"
}

for run in '' 'run = decay rate=4 --duration 2' 'run = decay rate=4 --duration 2\nerror <= 0.1'; do
    rm -f kept.csv
    section "$run"
    tuned 4 1
    has missing
    tuned 4 0 --update
    has 'is new'
    tuned 4 0
    tuned 4 0 --update
    lacks UPDATED
    tuned 4.002 1
    has 'x differs by 0.00018'
done

# Rates of 4 and 4.1 are up to (40/41)^40 / 41 = 0.009084 apart.
section 'tolerance = 0.0091'
tuned 4.1 0
section 'tolerance = 0.9%'
tuned 4.1 1
section 'tolerance = 1e-7'
tuned 4 2
has 'print more digits'
section ''
tuned 4.1 0 --accept
has 'kept.csv changed'
tuned 4.1 0

# A game that dies, or that differs from itself, does not replace the baseline.
cp kept.csv good.csv
tuned dies 2 --update
tuned lerp 2 --update
has 'rates = 60'
tuned lerp 2 --accept
exits 2 check feel --update
expect 'the baseline is kept' cmp -s good.csv kept.csv
section 'rates = 60'
tuned lerp 0 --update
tuned lerp 0

# A log from before the fix: 0.9 a frame at 60 fps is a rate of -60 ln 0.9.
awk -v fps=60 -f game.awk >kept.csv
section 'tolerance = 1e-4'
tuned 6.321631 0
tuned 6 1
tuned lerp 1

# A file that the run wrote stays the run's, so it does not follow the game.
printf '[a]\nrun = decay rate=4 --duration 2\nbaseline = kept.csv\n' >feel
exits 0 check feel --update
section 'run = decay rate=4 --duration 2\nerror <= 0.1'
tuned 4.1 0
section 'run = decay rate=4.1 --duration 2\nerror <= 0.1'
tuned 4.1 1
