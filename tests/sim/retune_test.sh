# shellcheck shell=sh source=tests/lib.sh
# Parameters that change during a run.
. "$ROOT/tests/lib.sh"

# same WORDS WORDS: two ways to say one run.
same() {
    # shellcheck disable=SC2086 # each is a list of words
    settle $1 --duration 2 --digits 17 >first.csv && exits 0 compare $2 --against first.csv --tolerance 1e-9
}

# Half of the gap in the first second, and then half in each quarter.
reaches 2 x 0.96875 1e-12 decay half-life=1 --at 1:half-life=0.25 --duration 2
reaches 2 x 0.96875 1e-12 decay half-life=1 --at 1:factor=0.5 --at 1:ref-fps=4 --duration 2
printf 't,half_life\n0,1\n1,0.25\n' >tuning.csv
reaches 2 x 0.96875 1e-12 decay --input tuning.csv --duration 2

# What is not named stays as it was given. Here the ratio starts at 0.25, and omega at 10.
given='spring stiffness=200 mass=2 damping=10'
plain='spring smooth-time=0.2 damping-ratio=0.25'
same "$given --at 0.3:frequency=3" "$plain --at 0.3:frequency=3"
same "$given --at 0.3:stiffness=800" "$plain --at 0.3:smooth-time=0.1 --at 0.3:damping-ratio=0.125"
same "$given --at 0.3:bounce=0.5" "$plain --at 0.3:damping-ratio=0.5"
same 'spring android.stiffness=100 android.damping-ratio=0.25 --at 0.3:bounce=0.5' "$plain --at 0.3:bounce=0.5"
same "$plain --at 0.3:android.stiffness=400" "$plain --at 0.3:smooth-time=0.1 --at 0.3:bounce=0.5"
same "$plain --at 0..2/0.01:smooth-time=0.2" "$plain"

# In, hold and out, each way with a curve of its own; a tween under way ends as it began.
prints 'x\n0\n0.25\n1\n1\n0.75\n0.5\n0.25\n0' ease curve=quad-in --at 0.5:curve=linear --at 0.5:time=2 \
    --at 1.5:to=0 --fps 2 --duration 3.5 --columns x
printf 't,time,curve,to\n0,1,quad-in,1\n1.5,2,linear,0\n' >tweens.csv
prints 'x\n0\n0.25\n1\n1\n0.75\n0.5\n0.25\n0' ease --input tweens.csv --fps 2 --duration 3.5 --columns x

reaches 1 health 50 0 healthbar from=80 --at 1:max=50 --duration 1
reaches 1 speed 2 1e-12 chase to=100,0 --at 1:max-speed=2 --duration 1
reaches 9 x 130 1e-9 magnet from=110,100 --at 1:button=0,0 --at 1:button=130,100 --at 1:radius=90 --duration 9
exits 0 healthbar --at 1:delay=2 --at 1:max-delay=3

refuses 'the retune at 1 s: max-delay' healthbar --at 1:delay=2
refuses 'start value' spring --at 1:from=2
refuses 'only beside stiffness' spring --at 1:damping=2
refuses 'after a retune' spring --at 1:bounce=0.5 --method gems
refuses 'a million retunes' decay --at 0..2/1e-6:rate=2

# A game is handed the retunes too, in a form that --input reads back.
exits 0 compare spring --at 0.3:bounce=0.5 --at 0.5:to=3 --duration 2 --tolerance 1e-7 \
    --exec 'settle spring --input {inputs} --fps {fps} --duration {duration}'
