# shellcheck shell=sh source=tests/lib.sh
# Metrics of small cases that can be worked out on paper.
. "$ROOT/tests/lib.sh"

cause_size() { sed -n "s/.*\"cause\": \"$1\", \"size\": \([^,]*\),.*/\1/p" out; }

# At 10 fps the input waits 0.09 s, which costs 5 (1 - exp(-0.36)). The linear step leaves 0.6 of
# the gap for exp(-0.4), which is worst after two frames: 5 (exp(-0.8) - 0.36).
for to in 5 -5; do
    try compare decay rate=4 to=0 --at "0.51:to=$to" --method linear --fps 10,100 --duration 2 --format json
    near "the wait for $to" "$(cause_size input-timing)" 1.511618370 1e-8
    near "the method for $to" "$(cause_size method)" 0.446644821 1e-8
done

# At 0.5 s, the error at 2 fps is exp(-1/2) - 1/2. That at 3 fps is half way between those of its
# frames on either side, exp(-1/3) - 2/3 and exp(-2/3) - 4/9.
reports max_divergence 0.047112 1e-7 compare decay rate=1 --method linear --fps 2,3 --duration 0.7

# judder_is SIZE TIME GAP: of 61 rows, whose columns are these awk expressions in the row's number k.
judder_is() {
    awk "BEGIN { print \"t,x,gap-x\"; for (k = 0; k <= 60; k++) print ($2) \",0,\" ($3) }" >gaps.csv
    reports judder "$1" 1e-9 measure gaps.csv --metric judder --columns x
}

# Steps of 7, 5, 3 and 2: the third largest counts, up or down.
steps='7 * (k >= 10) + 5 * (k >= 20) + 3 * (k >= 30) + 2 * (k >= 40)'
judder_is 3 'k / 10' "$steps"
judder_is 3 'k / 10' "-($steps)"
# A step of 1 in a frame of 0.5 s is a slope of 2, which counts for its neighbours' 0.1 s only.
judder_is 0.2 'k / 10 + 0.4 * int(k / 10)' 'int(k / 10)'
# Frames of no length hide nothing: 8 units a second, in 50 steps.
walking='spring to-velocity=8 --physics-fps 50 --duration 3'
# shellcheck disable=SC2086 # $walking is a list of words
{
    reports judder 0.16 0.01 measure $walking --fps 1000 --clock-tick 0.004

    # The advice is for follow, which is exact behind a blended steady target however uneven the
    # frames. Holding the target for each frame would shake by some hundredths.
    try compare $walking --fps 30,60 --jitter 0.5
    has 'leaves a judder of 0:'
}

# A tail that shakes evenly about 1 rests at its mean. It is the last twentieth: here ten rows.
awk 'BEGIN { print "t,x\n0,0"; for (k = 1; k <= 189; k++) print k "," 1 + (k % 2 ? 0.01 : -0.01) }' >noisy.csv
reports final 1 1e-9 measure noisy.csv --metric final

reports 'longest(scale=0)' 0.1 1e-9 measure hitstop hit=0.1 --at 2:hit=0.07 --metric 'longest(scale=0)'

# The default duration ends within 0.1% of rest.
reaches last x 1 1e-3 decay rate=1
