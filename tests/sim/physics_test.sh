# shellcheck shell=sh source=tests/lib.sh
# Where a physics step puts the target: here two steps a second, read four times a second.
. "$ROOT/tests/lib.sh"

# target_is COLUMN ROWS ARGUMENT...: the rows are parted by spaces.
target_is() {
    column=$1 rows=$2
    shift 2
    prints "$(echo "$column $rows" | tr ' ' '\n')" "$@" --physics-fps 2 --fps 4 --columns "$column"
}

# An input on a step belongs to that step, and one after a long rest to the very next.
target_is to-x '0 0 5 5' decay to=0 --at 0.5:to=5 --duration 0.75
target_is to-x '0 0 0 0 0 0 0 0 0 0 5 5' decay to=0 --at 2.3:to=5 --duration 2.75
target_is to-z '0 0 3 3 6 6 9' spring to=0,0,0 to-velocity=0,0,6 --duration 1.5

# A blend stops where the target did, and takes half a turn upward.
target_is to-x '0 0 0 3 6 6 6' spring to=0 --at 0.3:to=6 --physics-blend --duration 1.5
target_is to-x '0 0 0 90 180' spring wrap=360 to=0 --at 0.3:to=180 --physics-blend --duration 1

# A jump goes the short way from the follower, which is still near 0, and not from the target.
target_is to-x '170 170 -60' decay wrap=360 half-life=100 to=170 --at 0.3:to=300 --duration 0.5

# Other inputs keep their own times. With omega = 1, a kick of 1 adds t exp(-t).
reaches 1 x 1.072985578 1e-9 spring smooth-time=2 to=0 --at 0.1..0.3/0.1:kick=1 --physics-fps 2 --duration 1
