# shellcheck shell=sh source=tests/lib.sh
# A jump's ties and its Euler step. By default it leaves at 10 units/s, under a gravity of 25.
. "$ROOT/tests/lib.sh"

# tie TIME COLUMN EXPECTED ARGUMENT...: the figure is right, and uneven frame rates agree.
tie() {
    at=$1 of=$2 is=$3
    shift 3
    reaches "$at" "$of" "$is" 1e-12 run jump "$@" --fps 20 --duration 2
    for jitter in 0 0.5; do
        exits 0 compare jump "$@" --fps 7,30,59.94,144,1000 --jitter "$jitter" --duration 2 \
            --columns y,velocity,grounded,jumps --tolerance 1e-9
    done
}

# It is level with 1.5 at 0.2 s, rising, and at 0.6 s, falling. At the apex it no longer rises.
tie 0.6 grounded 1 held=1 --at 0.6:ground=1.5
tie 0.4 y 2 held=1 --at 0.2:ground=1.5
tie 0.4 grounded 1 held=1 --at 0.4:ground=2

# A press exactly `coyote` after a ledge jumps from 0.125 below it.
tie 0.8 y 1.875 --at 0.3:ground=-9 --at 0.4:held=1
tie 2 jumps 0 --at 0.3:ground=-9 --at 0.400000002:held=1

# A landing exactly `buffer` after a press jumps, and only by a tap if the key is up again.
tie 1.2 y 2 held=1 --at 0.5:held=0 --at 0.7:held=1
tie 1 y 0.5 held=1 --at 0.5:held=0 --at 0.7:held=1 --at 0.75:held=0
tie 2 jumps 1 held=1 --at 0.5:held=0 --at 0.699999998:held=1

# In doubles, 0.4 - 0.1 is more than 0.3.
tie 0.5 grounded 1 step-down=0.3 ground=0.4 --at 0.5:ground=0.1
tie 0.5 grounded 0 step-down=0.3 ground=0.4 --at 0.5:ground=0.09

# Euler loses half a frame of the take-off speed, 10 / 60, which is a twelfth of the height.
reaches 0.4 y 1.833333333333 1e-9 run jump held=1 --method euler --fps 30
reaches last jumps 0 0 run jump --at 0.1:ground=-9 --at 0.3:held=1 --method euler --duration 2
reaches last jumps 1 0 run jump --at 0.1:ground=-9 --at 0.2:held=1 --method euler --duration 2

refuses tap run jump tap=0

# Frames at these rates fall either side of a landing. A flag still differs by 0 or 1, so its
# divergence is exactly a half from 0.5.
for rates in 27,33 24,50 24,60 45,50; do
    exits 0 compare jump --method euler --fps $rates --columns grounded --format json
    near "grounded at $rates" "$(json max_divergence | awk '{ print ($1 - 0.5) ^ 2 }')" 0.25 0
done
# The two games differ: at 0.5 s the slower is in the air, between two frames in which the faster
# stands. The jump starts at 0.45 s, so the faster is wrong only in the second of them.
printf 't,grounded\n0,1\n0.5,0\n1,0\n' >slow.csv
printf 't,grounded\n0,1\n0.2,1\n0.44,1\n0.7,1\n0.85,0\n1,0\n' >fast.csv
reports max_divergence 1 0 compare jump --at 0.45:held=1 --against slow.csv --against fast.csv
