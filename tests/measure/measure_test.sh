# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# exp(-pi / sqrt 3) and pi / sqrt 75; the root of (1 + 10 t) exp(-10 t) = 0.02; ln 9 / 4.
for stepping in '--fps 60' '--fps 7 --jitter 0.5' '--duration 0.1'; do
    # shellcheck disable=SC2086 # $stepping is a list of words
    {
        reports overshoot 0.163033535 1e-8 measure spring stiffness=100 damping=10 $stepping
        near peak-time "$(json peak-time)" 0.362759873 1e-8
        reports settle-time 0.583392170 1e-8 measure spring smooth-time=0.2 $stepping
        reports rise-time 0.549306144 1e-8 measure decay rate=4 $stepping
    }
done
reports max-rate 3.678794412 1e-8 measure spring smooth-time=0.2
reports settle-time 1.151292546 1e-8 measure decay rate=4 --at 3:to=-8 --band 1%
near 'start is at the last input' "$(json start)" 0.999993856 1e-8
reports peak-time 0.1 1e-8 measure spring smooth-time=0.2 to=0 kick=5
has '"overshoot": null'
reports overshoot 0.1000041 1e-6 measure ease curve=back-out
reports final 6.283185307 1e-8 measure pendulum kick=11 --duration 0.1
reports 'total(scale=0)' 0.17 1e-9 measure hitstop hit=0.1 --at 2:hit=0.07 --metric 'total(scale=0)'
reports 'first(footfalls=3)' 1.4 1e-8 measure bob speed=3 --metric 'first(footfalls=3)'
reports max 100 0 measure healthbar --columns health
has '"max-rate": null'
reports min 0 0 measure ease curve=circ-in
has '"max-rate": null'

exits 0 measure spring damping-ratio=0
has 'never settles'
prints 'rate,column,rise-time\n2,x,1.099\n4,x,0.5493' measure decay --sweep rate=2,4 --metric rise-time --format csv --digits 4

settle spring stiffness=100 damping=10 --fps 1000 --duration 5 >recording
reports overshoot 0.163033535 1e-5 measure recording
settle ease curve=linear >recording
exits 0 measure recording
has 'still moving'
refuses 'did you mean overshoot?' measure spring --metric overshot
refuses 'did you mean spring?' measure sprnig
refuses 'does not apply' measure recording --at 1:to=2

# Where an inexact run rests does not depend on the duration. At this rate it is all but exact.
reports overshoot 0.163033535 1e-3 measure spring stiffness=100 damping=10 --method euler --fps 5000 --duration 0.2
near 'but its max is of the run' "$(json max)" 0.849426 1e-3
reports final 2 1e-9 measure spring --input-timing frame --at 0.51:to=2 --duration 0.8
for words in 'frequency=30 --fps 30 --duration 0.1' 'bounce=1'; do
    # shellcheck disable=SC2086 # $words is a list of them
    exits 0 measure spring --method euler $words --metric overshoot
    has 'never settles'
done

settle spring bounce=0.8 --duration 1 >recording
exits 0 measure recording --metric settle-time
has 'still moving'
settle spring stiffness=100 damping=4 --fps 1000 >recording
try measure spring stiffness=100 damping=4 --format json
reports settle-time "$(json settle-time)" 0.02 measure recording

exits 0 measure spring --method euler --fps 5 --metric overshoot
has 'never settles'
reports final 1 1e-6 measure decay --method per-frame --fps 1
awk 'BEGIN { for (i = 0; i < 1000; i++) print 0.016 }' >log
reports final 1 1e-6 measure spring bounce=0.5 --method euler --frames log --duration 0.3
reports start 70 0 measure healthbar --input-timing frame --at 0.505:damage=30 --metric health.start

# A movement within the last rows is no noise, whatever its shape, and is left out of final.
for bump in '500 700 700 500' '900' '500 100 500 100' '301 302 301'; do
    awk -v bump="$bump" 'BEGIN { print "t,y"; n = split(bump, at)
        for (k = 0; k <= 200; k++) print k / 10 "," (k < 100 ? 100 : k > 191 && k <= 191 + n ? at[k - 191] : 300) }' >moved
    reports final 300 0 measure moved
done
# Noise of +-2 averages out, with or without a movement shortly before the end.
for height in 0 400; do
    awk -v height=$height 'BEGIN { print "t,y"
        for (k = 0; k <= 400; k++) print k / 10 "," (k < 100 ? 100 : 300) + (k % 2 ? 2 : -2) + (k == 384 ? height : 0) }' >noisy
    reports final 300 0.1 measure noisy
done

# Among many columns, each is found by any spelling of its name, and a repeated name is noticed.
awk 'BEGIN { for (row = -1; row < 3; row++) { printf "%s", row < 0 ? "t" : row
    for (k = 0; k < 4000; k++) printf ",%s", row < 0 ? "col_" k : row * k; print "" } }' >wide
exits 0 measure wide --metric max --format csv
expect 'each column has its own max' awk -F, 'NR > 1 && $0 == "col_" NR - 2 "," 2 * (NR - 2) { n++ } END { exit n != 4000 }' out
reports max 6000 0 measure wide --metric Col-3000.max
sed '1s/col_7,/COL3999,/' wide >twice
refuses 'two columns are named' measure twice

# A game's own line stands for a recipe. A lerp of a half covers 3/4 of the way in two frames.
reports 'x(0.1)' 0.75 1e-9 measure --rule 'x = lerp(x, to, 0.5)' --fps 20 --metric 'x(0.1)'

# A recording that rests a twentieth of its swing from its start has not come back, and it has no
# value after its last row.
printf 't,x\n0,0\n1,20\n2,1\n3,1\n4,1\n' >nearly.csv
reports overshoot 19 1e-9 measure nearly.csv
exits 0 measure nearly.csv --metric 'x(4),x(4.001)'
expect 'only the later time is outside' [ "$(grep -c 'outside the run' out)" -eq 1 ]
