# shellcheck shell=sh source=tests/lib.sh disable=SC2086 # $spring is a list of words
. "$ROOT/tests/lib.sh"

# About one axis a rotation is a spring. At a damping ratio of 0.5 and omega = 10, that overshoots by
# exp(-pi / sqrt 3), at pi / (5 sqrt 3) s, and last enters the 2% band at 0.807635 s.
spring='stiffness=100 damping=10'
for to in 170deg,0,0 0,170deg,0 0,0,-20deg 20deg,50deg,-70deg; do
    for column in qx qw angle; do
        reports overshoot 0.16303353 1e-7 measure rotate $spring from=0,0,10deg to=$to --columns $column
        near peak-time "$(json peak-time)" 0.36275987 1e-6
        near settle-time "$(json settle-time)" 0.807635 1e-6
    done
    # The same from a game's log, whose signs flip, and which has no angle.
    settle rotate $spring to=$to --fps 500 --duration 4 --columns t,qx,qy,qz,qw |
        awk -F, -v OFS=, -v CONVFMT=%.9g 'NR % 7 == 0 { for (i = 2; i <= 5; i++) $i = -$i } 1' >turn.csv
    reports overshoot 0.16303353 1e-4 measure turn.csv --columns angle
    near settle-time "$(json settle-time)" 0.807635 1e-4
    printf '[recipe]\nrun = rotate %s to=%s\n' "$spring" $to >turn.check
    printf '[log]\nrun = turn.csv\n' >log.check
    for file in turn.check log.check; do
        printf 'overshoot <= 16%%\nsettle-time <= 800ms\nangle.overshoot <= 1%%\nrise-time = 164ms +- 1ms\n' >>$file
        exits 1 check $file
        has '1 passed, 3 failed'
        lacks 'never moves'
    done
    reports damping-ratio 0.591155 1e-6 fit rotate to=$to --goal overshoot=10% --goal settle-time=0.5
done
reports overshoot 0.163 0.01 measure rotate $spring to=0,1,0 --input-timing frame --fps 240

# A kick of v at critical damping peaks at v / (e omega), after 1 / omega: here over a whole turn.
reports max 7.357589 1e-6 measure rotate stiffness=100 damping=20 kick=0,120,160 --columns angle
near peak-time "$(json peak-time)" 0.1 1e-6
reports max-rate 200 1e-6 measure rotate stiffness=100 damping=20 kick=0,120,160 --columns qx
settle rotate stiffness=100 damping=20 kick=0,120,160 --fps 1000 --duration 2 --columns t,qx,qy,qz,qw >spin.csv
reports max 7.357589 1e-4 measure spin.csv --columns angle
near peak-time "$(json peak-time)" 0.1 1e-3
expect 'a kick has no overshoot' [ "$(json overshoot)" = null ]
reports max-rate 198 1 measure spin.csv --columns qx
reports smooth-time 0.2 1e-6 fit rotate kick=0,0,5 --free smooth-time --goal max=0.18393972

# A swing about another axis is no overshoot, but it has to die away before the rotation settles.
# The gap is 0.1 (1 + 10 t) exp(-10 t) about y, and 20 t exp(-10 t) about x.
awk 'BEGIN { print "t,qx,qy,qz,qw"; for (k = 0; k <= 3000; k++) { t = k / 1000
    y = 0.1 * (1 + 10 * t) * exp(-10 * t); x = 20 * t * exp(-10 * t); a = sqrt(x * x + y * y)
    printf "%g,%.12g,%.12g,0,%.12g\n", t, x / a * sin(a / 2), y / a * sin(a / 2), cos(a / 2) } }' >sideways.csv
reports settle-time 0.6830 1e-3 measure sideways.csv
near overshoot "$(json overshoot)" 0 1e-6
near rise-time "$(json rise-time)" 0.33579 1e-3

# yaw PERIOD LOW FPS: a decay at a rate of 4 over 1/18 of a turn, across the end of a turn from LOW.
cat >yaw <<'END'
awk -v p="$1" -v low="$2" -v fps="$3" 'BEGIN { print "t,x"; for (k = 0; k <= 4 * fps; k++) {
    x = low + p * (37 - 2 * exp(-4 * k / fps)) / 36; printf "%.9f,%.9f\n", k / fps, x < low + p ? x : x - p } }'
END
for turn in '360 0' '360 -180' '6.283185307 0' '6.283185307 -3.141592654'; do
    sh yaw $turn 60 >yaw.csv
    reports settle-time 0.978006 1e-3 measure yaw.csv # ln 50 / 4
    has 'read as an angle' err
done
sh yaw 1 0 60 >turns.csv
reports settle-time 0.978006 1e-3 measure turns.csv wrap=1
lacks 'read as an angle' err
sh yaw 360 0 60 >yaw.csv
reports final 10 1e-3 measure yaw.csv wrap=0
reports 'first(x=0)' 0.173287 1e-6 measure decay rate=4 wrap=360 from=350 to=10 --metric 'first(x=0)'
refuses 'wrap' measure yaw.csv wrap=-1
# A value that is put back to 0 is no angle, though it stays within 360.
printf 't,x\n0,300\n1,301\n2,302\n3,0\n4,1\n' >reset.csv
reports final 1 0 measure reset.csv

for run in 'decay rate=4 wrap=360 from=350 to=10' 'decay rate=4 wrap=360 from=-10 to=10'; do
    printf '[yaw]\nrun = %s --duration 4\nexec = sh yaw 360 0 {fps}\n' "$run" >yaw.check
    printf 'settle-time <= 300ms\nsettle-time = 978ms +- 2ms\nfinal = 10 +- 0.01\nx(1) = 369.6337 +- 0.01\n' >>yaw.check
    exits 1 check yaw.check --allow-exec
    has '3 passed, 1 failed'
    has 'found 978'
done

# A new check pins a rotation's response once, as its angle's.
exits 0 check --init rotate $spring to=0,90deg,0
has 'angle.overshoot = 16.303%'
lacks qy.overshoot
cp out pinned.check
exits 0 check pinned.check

# Nor is a leap of over half a turn that is not nearly a whole one, or a value that leaves the turn.
printf 't,x\n0,0\n1,100\n2,300\n3,100\n4,0\n' >leaps.csv
reports max 300 0 measure leaps.csv
printf 't,x\n0,345\n1,355\n2,5\n3,15\n4,185\n5,365\n' >beyond.csv
reports min 5 0 measure beyond.csv
# A spin that was logged without wrapping keeps its steps, however long they are.
printf 't,x\n0,0\n1,300\n2,600\n' >spins.csv
reports final 600 0 measure spins.csv wrap=360
# A bound is not met by the same angle in another turn.
printf '[yaw]\nrun = decay rate=4 wrap=360 from=350 to=10\nmax <= 100\n' >bound.check
exits 1 check bound.check

# A rotation that is stepped frame by frame counts from its last input, and ends with the run. From
# rest, (1 + 10 t) exp(-10 t) falls by 0.012844 in the second hundredth of a second.
reports settle-time 0.8076 2e-3 measure rotate $spring --at 0.5:to=0,1,0 --input-timing frame --fps 1000
reports max-rate 1.2844 1e-3 measure rotate smooth-time=0.2 to=0,1,0 --input-timing frame --fps 100 --duration 0.02
