# shellcheck shell=sh source=tests/lib.sh
# Following a target that is seen once a frame, a physics step, and what compare says of them.
. "$ROOT/tests/lib.sh"

awk 'BEGIN { print "t,to"; for (k = 0; k <= 3000; k++) printf "%.3f,%.12f\n", k / 1000, 5 * sin(k / 500) }' >player.csv
behind='compare spring smooth-time=0.15 --input player.csv --fps 30,240 --duration 3'

# A game that also passes the present velocity, from the critically damped spring's equation.
cat >with_velocity.awk <<'END'
BEGIN { print "t,x"; w = 2 / 0.15; dt = 1 / fps
    for (k = 0; k <= 3 * fps; k++) {
        if (k) {
            to = 5 * sin(2 * k * dt); u = 10 * cos(2 * k * dt)
            d = x - to + 2 * u / w; j = (v - u + w * d) * dt; e = exp(-w * dt)
            x = to + u * dt - 2 * u / w + (d + j) * e; v = u + (v - u - w * j) * e
        }
        printf "%.12f,%.12f\n", k * dt, x } }
END

# shellcheck disable=SC2086 # $behind is a list of words
{
    reports max_divergence 0.145 0.005 $behind --interpolate --method smoothdamp
    has '"cause": "method"'
    has '"cause": "sampling"'
    lacks '"cause": "input-timing"'
    reports max_divergence 0.145 0.005 $behind --interpolate --method sampled
    lacks '"cause": "method"'
    reports max_divergence 0.285 0.005 $behind --interpolate --exec 'awk -v fps={fps} -f with_velocity.awk'
    has '"follow": {"max_divergence": 0.001'
    reports max_divergence 0.002 0.0005 $behind --interpolate --method follow
    has '"causes": []'
    reports max_divergence 0 1e-9 $behind --interpolate
    has '"own_reference": true'
    has '"follow": {"max_divergence": 0.001'
    has '"sampled": {"max_divergence": 0.14'

    # A target that is only ever set lags under frame timing, and follow is the cure for that.
    exits 0 $behind --input-timing frame
    has 'Cause: a target seen once a frame'
    lacks 'No stepper can'
    exits 0 $behind --interpolate --method follow --at 1.01:kick=5
    has 'Cause: inputs that wait for a frame'
    lacks 'Cause: a target'
}

# Gems is within 0.005 of the exact step; the rest of the difference is the input's wait.
try compare spring --at 0.51:to=5 --method gems --format json
at_most 'the method alone' "$(json size)" 0.005
has '"cause": "input-timing", "size": 0.2'
exits 0 compare pendulum from=179.9deg damping-ratio=0
has 'the same code'
lacks 'off the exact curve'

uneven='--fps 7,30,59.94,144 --jitter 0.5 --hitch 0.3:0.4 --duration 3 --method follow'
# shellcheck disable=SC2086 # each is a list of words
for steady in 'decay to=1,2 to-velocity=3,-1' 'spring bounce=0.6 to-velocity=8' 'camera eye-velocity=1,2,3 look=4,0,0' \
    'chase velocity=5,0 to-velocity=5,1' 'chase to=9,0 to-velocity=0,12' 'spring wrap=360 smooth-time=2 to-velocity=400'; do
    exits 0 compare $steady $uneven --tolerance 1e-8 --max-error 1e-8
done

# Behind a steady target the gap is speed times smooth-time, or speed over the rate.
reaches 9 gap-x 2.4 1e-9 spring to-velocity=8 --duration 9 --columns t,gap-x,to-x
near 'the target' "$(cell 9 to-x)" 73 1e-9
reaches 9 gap-y -0.5 1e-9 decay rate=4 to-velocity=0,-2 --duration 9 --method follow --columns t,gap-y
reaches 9 gap-look-z 0.6 1e-9 camera look-velocity=0,0,3 --duration 9 --columns t,gap-look-z
reports final 1.2 1e-9 measure chase to-velocity=4 --columns gap-x
prints 't,x,vx\n0,0,0' spring --duration 0

# A turn of 720 degrees a second, logged within one turn: it ends 216 behind 2160.
awk 'BEGIN { print "t,to"; for (k = 0; k <= 30; k++) print k / 10 "," k * 72 % 360 }' >yaw.csv
for stepping in '--method exact' '--method follow' '--method follow --physics-fps 60'; do
    # shellcheck disable=SC2086 # a list of words
    reaches 3 x 1944 1e-4 spring wrap=360 --input yaw.csv --interpolate --duration 3 $stepping
done
reaches 3 x 1944 1e-4 chase wrap=360 max-speed=1000 --input yaw.csv --interpolate --duration 3
reaches 3 x 1936.8 0.2 spring wrap=360 to=0 to-velocity=720 --physics-fps 50 --duration 3
reaches 9 x 370 1e-9 chase wrap=360 from=350 to=10 --duration 9

# The target stands at its last step, or runs one step late.
prints 'to-x\n0\n0\n0\n3\n3\n6' spring to=0 to-velocity=6 --physics-fps 2 --fps 5 --duration 1 --columns to-x
prints 'to-x\n0\n0\n0\n0.6\n1.8\n3' spring to=0 to-velocity=6 --physics-fps 2 --physics-blend --fps 5 \
    --duration 1 --columns to-x
prints 'to-x\n1\n1\n1\n5\n5' decay --at 0.3:to=5 --physics-fps 2 --fps 5 --duration 0.8 --columns to-x
reports final 5 1e-9 measure spring --at 0.3:to=5 --physics-fps 0.1 --duration 1
settle spring to-velocity=8 --method smoothdamp --duration 1 >unstepped.csv
prints "$(cat unstepped.csv)" spring to-velocity=8 --method smoothdamp --duration 1 --physics-fps 60

walking='spring smooth-time=0.15 to-velocity=8 --physics-fps 50 --duration 3'
# shellcheck disable=SC2086 # $walking is a list of words
{
    for fps in 30 60 144 1000; do
        for method in exact follow smoothdamp; do
            reports judder 0.16 0.01 measure $walking --fps $fps --method $method
        done
        reports judder 0 1e-9 measure $walking --fps $fps --method follow --physics-blend --jitter 0
    done
    reports judder 0.16 0.01 measure $walking --fps 144 --jitter 0.3 --method follow
    reports judder 0 1e-3 measure $walking --fps 144 --jitter 0.3 --method follow --physics-blend
    reports judder 0.16 0.01 compare $walking
    has '"cause": "physics"'
    exits 0 compare $walking --format csv
    has 'max_error,judder'
    try measure $walking --metric 'final,x(9)'
    has 'never settles'
    has 'outside the run'
    settle $walking --columns t,x,to-x --fps 144 >recorded.csv
}
reports judder 0.16 0.01 measure recorded.csv --metric judder --columns x
reports judder 0 1e-4 measure spring --at 1:to=5 --at 1.5:to-velocity=8 --at 2:to-velocity=-8 --metric judder
exits 0 measure wobble --metric judder
has 'it follows no target'
exits 0 measure spring --duration 0.1 --metric judder
has 'too few frames'

cat >shake.check <<'END'
[any axis]
run = spring to-velocity=0,8 --physics-fps 50
judder <= 0.01
[any rate]
run = spring to-velocity=8 --physics-fps 60
rates = 60,144
judder <= 0.01
[blended]
run = spring to-velocity=8 --physics-fps 50 --physics-blend --method follow
judder <= 0.01
END
exits 1 check shake.check
has '1 passed, 2 failed'

refuses 'add --physics-fps' spring --physics-blend
refuses 'has no target that moves' wobble --physics-fps 50
refuses 'a million physics steps' spring to-velocity=1 --physics-fps 1000 --duration 2000
