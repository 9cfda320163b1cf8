# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

reaches 0.5 trauma 0.75 1e-12 shake hit=0.5 --at 0.25:hit=5 --fps 60 --duration 1
reaches 1 trauma 0 0 shake hit=1 --fps 60 --duration 1
exits 0 compare shake hit=0.5 --at 0.5:hit=1 --at 1:frequency=3 --at 1.5:hit=0.2 \
    --fps 7,30,59.94,144,1000 --jitter 0.5 --tolerance 1e-9
refuses 'a whole number' shake seed=0.5
refuses '1 to 8' shake power=9

warns() {
    exits 0 "$@"
    cat out err >both
    has 'too high for 30 fps' both
}

quiet() {
    exits 0 "$@"
    cat out err >both
    lacks 'too high' both
}

warns shake frequency=16 --fps 30
warns shake hit=1 --at 0.5:frequency=16 --fps 30
warns shake --sweep frequency=10,20 --fps 30
warns compare shake frequency=16 --fps 30,144
warns plot shake frequency=16 --fps 30 -o shake.gp
printf '[rough]\nrun = shake frequency=16\nrates = 30,60\ndivergence <= 1e-9\n' >rough.check
warns check rough.check
quiet shake --fps 30
# These read the exact curve, and step no frames.
quiet measure shake frequency=40
quiet lut shake frequency=40
quiet plot shake frequency=40 -o exact.gp
