# shellcheck shell=sh source=tests/lib.sh
# Games that must not pass, and right ones that must.
. "$ROOT/tests/lib.sh"

# game NAME HEADER FORMAT VALUES [EACH_FRAME]: an awk program that prints those for 3 s. In it t is
# the time, k the frame and e an exact decay.
game() {
    printf 'BEGIN { print "%s"; dt = 1 / fps
        for (k = 0; k <= 3 * fps; k++) { t = k / fps; e = 1 - exp(-4 * t); printf "%s\\n", %s; %s } }\n' \
        "$2" "$3" "$4" "${5:-}" >"$1.awk"
}
# plays STATUS NAME OPTION...
plays() {
    expected=$1 played=$2
    shift 2
    exits "$expected" compare --exec "awk -v fps={fps} -f $played.awk" "$@"
}
nine=%.9f,%.9f

# Each column counts, against its own range. The lerp is 0.9^3 - 0.9^24 apart.
game two t,x,y $nine,%.9f 't, e, y' 'y += (1 - y) * 0.1'
plays 1 two decay rate=4 --tolerance 1e-4
has 'y differs by 0.649'
lacks PASS
plays 0 two decay rate=4 --tolerance 1e-4 --columns x
plays 1 two decay rate=4 --tolerance 1e-4 --columns y,x
plays 2 two decay rate=4 --columns y
game masked t,x,roll $nine,%.9f 't, 6e4 * t + dt, r' 'r += (0.05 - r) * 10 * dt'
plays 0 masked
has 'It depends on the frame rate: roll differs by 0.00319 (6.38% of its range)'
plays 1 masked --tolerance 6%
plays 0 masked --tolerance 7%
has 'Within the limit: roll'
game dust t,x,z $nine,%.9g 't, e, 1e-8 * sin(k)'
plays 0 dust
has 'The same curve'

# A frame's length, rate and number are no motion, but what only looks like one is.
game clocks t,dt,ms,fps,rate,tick,x $nine,%.2f,%g,%d,%d,%.9f 't, k ? dt : 0, 1000 * dt, fps - k % 2, fps, k, e'
plays 0 clocks --tolerance 1e-6
has "dt is the frame's length"
plays 0 clocks decay rate=4 --tolerance 1e-6
plays 1 clocks --tolerance 1e-6 --columns dt
game walks t,x,y $nine,%d 't, e, k'
plays 1 walks --tolerance 1
game gap t,x,delta $nine,%.9f 't, e, 0.9 ^ k'
plays 1 gap --tolerance 0.1
game stops t,x,fps_cam $nine,%d 't, e, (t < 1 ? k : fps)'
plays 1 stops --tolerance 1
game rests t,x,width $nine,%.9f 't, 60 - 60 * exp(-rate * t), 1 - exp(-rate * t)'
for rate in 20 21; do awk -v fps=60 -v rate=$rate -f rests.awk >$rate.csv; done
exits 1 compare 21.csv --against 20.csv --tolerance 1e-3
lacks 'Left out'
game slope t,x,vx $nine,%.9f 't, e, (e - last) / dt' 'last = e'
plays 0 slope --tolerance 1e-6
game coarse t,x,vx %.3f,%.3f,%.3f 't, e / 5, (e - last) / 5 / dt' 'last = e'
plays 0 coarse --tolerance 0.01
# A velocity counts too, though it is nearly the slope of a right position: at 30 fps it is 2% high.
game hasty t,x,vx $nine,%.9f 't, e, 4 * (1 - e) * (1 + (fps == 30) / 50)'
reports max_divergence 0.08 1e-6 compare --exec 'awk -v fps={fps} -f hasty.awk'
plays 1 hasty decay rate=4 --tolerance 0.07
# Euler's first frame gives a spring the velocity 100 dt, which is 3.33 at 30 fps; at 240 fps it has
# under 2.5 by then. Its positions are within 0.1.
game euler t,x,vx $nine,%.9f 't, x, v' 'v += (100 * (1 - x) - 20 * v) * dt; x += v * dt'
plays 0 euler --tolerance 0.2 --columns x
plays 1 euler --tolerance 0.2
has 'vx differs'
# A landing that is exactly on a frame may be logged on either side of it.
game tie t,y,vel_y $nine,%.9f 't, (t < 1 ? 5 * t * (1 - t) : 0), (k < fps + (fps == 60) ? 5 - 10 * t : 0)'
plays 0 tie --tolerance 1e-6
plays 0 tie --tolerance 1e-6 --fps 50,144
game sprite t,x,frame $nine,%d 't, e, k % 8'
plays 1 sprite --tolerance 0.5
has 'frame differs'
game labels t,x,state,realtime $nine,%s,%.4f 't, e, "run", 7 + k / 900'
plays 0 labels --tolerance 1e-6
has 'realtime is the real clock; state has no numbers'
# q and -q are one rotation, under an engine's names too. Three such columns are angles.
game flips t,rot.x,rot.y,rot.z,rot.w %.9f,0,%.9f,0,%.9f 't, (fps == 60 ? -1 : 1) * sin(e), (fps == 60 ? -1 : 1) * cos(e)'
plays 0 flips --tolerance 1e-6
game turns t,rot.x,rot.y,rot.z,rot.w %.9f,0,%.9f,0,%.9f 't, sin(e + t * dt), cos(e + t * dt)'
reports max_divergence 0.175 1e-6 compare --exec 'awk -v fps={fps} -f turns.awk'
# A time tolerance forgives a pulse that is late, but not one that is lost.
game pulse t,x,hit $nine,%d 't, e, (t > 0.49 + (fps == 30) * late && t < 0.52 + (fps == 30) * late)'
exits 0 compare --exec 'awk -v fps={fps} -v late=0.033 -f pulse.awk' --fps 30,240 --tolerance 0.01 --time-tolerance 0.05
exits 1 compare --exec 'awk -v fps={fps} -v late=9 -f pulse.awk' --fps 30,240 --tolerance 0.01 --time-tolerance 0.05
# At 30 fps this has a row on its sharp peak, which at 60 fps comes between two. Digits cannot help.
game peak t,x $nine 't, exp(-9 * sqrt((t - 0.5 - (fps == 60) / 120) ^ 2))'
plays 2 peak --fps 30,60 --tolerance 0.01 --time-tolerance 0.02
has 'too coarse' err
game drag t,x,vx $nine,%.9f 't, e, 0.9 ^ k'
plays 1 drag --tolerance 0.1

# A press at 0.527 s waits for a frame: at 16/30 s the runs are 1 - exp(-25 (16/30 - 76/144)) apart.
game late t,x $nine 't, x' 'if (t >= 0.527) x = 1 + (x - 1) * exp(-25 * dt)'
reports max_divergence 0.129675 1e-5 compare --exec 'awk -v fps={fps} -f late.awk' --fps 30,144
plays 1 late --fps 30,144 --tolerance 0.129
plays 0 late --fps 30,144 --tolerance 0.131
printf '[a]\nrun = decay rate=25 to=0 --at 0.527:to=1 --duration 3\nexec = awk -v fps={fps} -f late.awk
rates = 30,144\ndivergence <= 0.129\n' >late.check
exits 1 check late.check --allow-exec
# Our own runs of that are interpolated too.
try compare decay rate=25 to=0 --at 0.527:to=1 --input-timing frame --fps 50,60 --format json
truth=$(awk 'BEGIN { print 1 - exp(-25 * (27 / 50 - 32 / 60)) }')
at_most 'the lower bound' "$(json lower_bound)" "$truth"
at_most 'the upper bound' "$truth" "$(json upper_bound)"

# Corners and jumps inside a frame, at the default rates.
game lands t,y,grounded %.12g,%.12g,%d 't, (t < 0.7613 ? 20 * t * (0.7613 - t) : 0), (t >= 0.7571)'
plays 0 lands --tolerance 1e-9
plays 2 lands --tolerance 1e-9 --fps 144,240
has 'jumps near 0.7569 s' err
plays 0 lands --tolerance 1e-9 --fps 144,240 --time-tolerance 1/144
game edges t,x $nine 't, (t < 0.02 ? 0 : t < 2.99 ? 10 * (t - 0.02) : 29.7)'
plays 0 edges --tolerance 1e-6
game target t,x,to $nine,%g 't, e, (t < 0.7571 ? 1 : 7.5)'
plays 0 target --tolerance 1e-6
game eases t,x $nine 't, (t < 0.4321 ? (t / 0.4321) ^ 2 * (3 - 2 * t / 0.4321) : 1)'
plays 0 eases --tolerance 1e-6

# Printed digits are part of the bounds, so they neither accuse a game nor hide a fault.
game four t,x %.4f,%.4f 't, e'
plays 0 four
has 'The same curve at every frame rate, to the 0.0001 that is printed.'
plays 0 four --tolerance 5e-4
plays 0 four decay rate=4 --fps 30,60,240 --tolerance 1e-4
plays 2 four --tolerance 1e-5
has 'print more digits' err
plays 2 four decay rate=4 --max-error 1e-5
game coarse t,x %.9f,%.2f 't, e * (1 + dt)'
plays 0 coarse --tolerance 0.1
has 'Within the limit'
game pixels t,x %.9f,%.0f 't, 500 * e'
plays 0 pixels
has 'The same curve at every frame rate, to the 1 that is printed.'
plays 2 pixels --fps 30,60 --tolerance 0.5
exits 0 compare counter to=5000 --exec 'settle counter to=5000 --fps {fps} --duration {duration}' --tolerance 1e-4
game cut time_ms,x %d,%.9f '1000 * k / fps, e'
plays 0 cut --tolerance 1e-6
game hidden t,x %.9f,%.2f 't, 60 * t + 0.1 * dt'
plays 2 hidden --fps 30,60 --tolerance 0.001
game offset t,x %.9f,%.2f 't, 0.003 + 60 * (t < 1 ? t : 1)'
plays 2 offset ease curve=linear time=1 to=60 --duration 3 --fps 30 --max-error 0.002
has 'print more digits' err
game ticks t,x %.3f,%.9f 't, 1 - exp(-4 * sprintf("%.3f", t))'
plays 0 ticks decay rate=4 --tolerance 1e-6

# A run that dies is no pass, however little of the motion was left.
game dies t,x $nine 't, e' 'if (fps < 40 && t > 2.8) exit'
plays 2 dies --tolerance 0.1
has 'at 30 fps ends early' err
plays 0 dies --tolerance 1e-6 --duration 2.8
plays 2 four --tolerance 0.1 --duration 3.2
awk -v fps=30 -f dies.awk >30.csv
awk -v fps=60 -f dies.awk >60.csv
exits 0 compare 30.csv 60.csv --tolerance 1e-4
echo 'SCRIPT ERROR: Division by zero' >>30.csv
exits 2 compare 30.csv 60.csv --tolerance 1e-4

# The words, the exit status and JSON agree. The runs are 0.4 * 3 * (1/30 - 1/240) apart.
game tiny t,x $nine 't, 40 * t + 0.4 * dt * t'
for case in '0 true --tolerance 0.0351' '1 false --tolerance 0.0349' '2 false --tolerance 0.035' '0 true'; do
    # shellcheck disable=SC2086 # a list of words
    set -- $case
    status_wanted=$1 passed=$2
    shift 2
    plays "$status_wanted" tiny "$@" --format json
    has "\"passed\": $passed"
    plays "$status_wanted" tiny "$@"
    if [ "$status_wanted" = 1 ]; then has 'It depends'; else lacks 'It depends'; fi
done
has 'Nearly the same curve at every frame rate: x differs by at most 0.035'
game slight t,x $nine 't, t * (1 + 0.05 * dt)'
plays 0 slight
has 'It depends on the frame rate: x differs by 0.0043'
plays 0 two --format json
has '"passed": null'
awk 'BEGIN { print "t,to"; for (k = 0; k <= 3000; k++) print k / 1000 "," 5 * sin(k / 500) }' >player.csv
exits 0 compare spring smooth-time=0.15 --input player.csv --interpolate --duration 3 --fps 30,240 --method follow
has 'Nearly the same curve'
lacks warning

# Angles go the short way. These are 0.2 degrees apart.
game yaw t,x $nine 't, (350 + 20 * e + (fps > 100) * 0.2) % 360'
plays 0 yaw --tolerance 0.21
has 'wraps round at 360'
plays 1 yaw --tolerance 0.19
plays 0 yaw decay rate=4 wrap=360 from=350 to=10 --tolerance 0.21
game hours t,x $nine 't, (23 + 2 * e + (fps > 100) * 0.2) % 24'
plays 1 hours --tolerance 1
plays 0 hours wrap=24 --tolerance 0.21
awk -v fps=60 -f yaw.awk >yaw.csv
printf '[a]\nrun = decay rate=4 wrap=360 from=350 to=10 --duration 3\nmatches = yaw.csv\n' >yaw.check
exits 0 check yaw.check

game turns t,qx,qy,qz,qw %.9f,0,%.3f,0,%.3f 't, sin(e), cos(e)'
plays 2 turns --fps 30,60 --tolerance 1e-3
plays 0 turns --fps 30,60 --tolerance 3e-3

# A time tolerance never adds an error, as it would if it missed a peak.
settle spring bounce=0.5 --fps 500 --duration 3 >rings.csv
exits 0 compare spring bounce=0.5 --against rings.csv --time-tolerance 0.05 --tolerance 1e-7

# Before and after a change. Rates of 4 and 4.1 are up to (40/41)^40 / 41 = 0.009084 apart.
for fps in 60 144; do settle decay rate=4 --fps $fps --duration 3 >old$fps.csv; done
for fps in 60 50; do settle decay rate=4.1 --fps $fps --duration 3 >new$fps.csv; done
for after in new60.csv new50.csv; do
    for before in old60.csv old144.csv; do
        exits 0 compare $after --against $before --tolerance 0.0091
        exits 1 compare $after --against $before --tolerance 0.009
    done
done
has 'The feel has changed: x'
lacks 'settle code'
exits 0 compare old60.csv old144.csv --against old60.csv --tolerance 1e-6
has 'The same curve as before.'
exits 1 compare old144.csv new50.csv --against old60.csv --tolerance 0.009
exits 0 compare --exec 'settle decay rate=4 --fps {fps} --duration 3' --against old60.csv --tolerance 1e-6
# At about one rate, the rows of both count. This log has one row that is 0.1 off.
awk 'BEGIN { print "t,x"
    for (k = 0; k <= 186; k++) printf "%.9f,%.9f\n", k / 62, 1 - exp(-4 * k / 62) + 0.1 * (k == 46) }' >glitch.csv
exits 1 compare glitch.csv --against old60.csv --tolerance 0.099
head -n 60 old60.csv >cut.csv
refuses 'cut.csv ends at' compare cut.csv --against old60.csv --tolerance 1e-3

# The advice is in the game's own language, or in none.
for case in 'love .:lua' '/opt/Godot_v4.2-stable --headless:gd' 'godot3-server:gd3' 'dotnet run:cs' './Game -batchmode:unity' \
    'deno run game.ts:ts' 'gcc game.c:c' './glove --unity-build:LANGUAGE'; do
    try compare --exec "awk -v fps={fps} -f two.awk # ${case%:*}"
    expect "$case" [ "$(tail -n 1 out)" = "  settle code spring --format ${case##*:}" ]
done

# A rule is compared with its own curve at 60 fps, and ends in its fix.
exits 1 compare --rule 'x += (to - x) * k' k=0.1 --tolerance 0.649
has "today's curve at 60 fps"
expect 'the last line' [ "$(tail -n 1 out)" = "  settle fix 'x += (to - x) * k' k=0.1" ]
exits 0 compare --rule 'x = lerp(x, to, 1 - exp(-5 * dt))' --tolerance 1e-9
lacks 'settle fix'

# A right game whose clock is `float t; t += dt`. Its motion follows that clock, or else its frames.
# With `gain`, it is wrong by gain * (1/30 - 1/240) = 0.000583 of a swing.
cat >single.awk <<'END'
function single(x, unit) {
    for (unit = 2 ^ -40; x >= unit * 2 ^ 24;) unit *= 2
    x /= unit
    return unit * (x % 1 == 0.5 ? 2 * int((x + 1) / 2) : int(x + 0.5))
}
BEGIN { print "t,x"
    for (k = 0; k <= 5 * fps; k++) {
        printf "%." decimals "f,%.9f\n", t, (1 + gain / fps) * sin(6 * (by_frames ? k / fps : t))
        t = single(t + single(1 / fps))
    }
}
END
for game in '-v decimals=3' '-v decimals=4' '-v decimals=9 -v by_frames=1'; do
    refuses 'may be anything from 0 to' compare --exec "awk -v fps={fps} $game -f single.awk" --tolerance 1e-7
done
has 'keep the time in a double' err
exits 1 compare --exec 'awk -v fps={fps} -v decimals=9 -v gain=0.02 -f single.awk' --tolerance 0.0005

# At 50 fps every time loses the same 0.4 ms in print. That is no lead, and it cannot hide a lag.
late() {
    awk -v lag="$1" 'BEGIN { print "t,x"
        for (k = 0; k < 150; k++) printf "%.3f,%.9f\n", k / 50 + 0.0054, 1 - exp(-4 * (k / 50 + 0.0054 - lag)) }'
}
late 0 >late.csv
refuses 'print more digits' compare late.csv --against old144.csv --tolerance 1e-4
late 0.0004 >late.csv
refuses 'print more digits' compare late.csv --against old144.csv --tolerance 1e-3
