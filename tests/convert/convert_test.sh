# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

reports motion.stiffness 157.9 0.05 convert swiftui.duration=0.5 swiftui.bounce=0.3
near 'its damping' "$(json motion.damping)" 17.6 0.05
reports motion.stiffness 157.91 0.005 convert flutter.duration=0.5 flutter.bounce=-0.3
near 'its damping' "$(json motion.damping)" 35.9 0.05
reports omega 25.976233 1e-6 convert motion.visual-duration=0.5 motion.bounce=-0.5
reports zeta 0.05 0 convert motion.visual-duration=0.5 motion.bounce=1
reports motion.stiffness 230.2 1e-9 convert origami.friction=7
near 'its damping' "$(json motion.damping)" 22 1e-9
reports omega 15 1e-12 convert preset=reanimated.wiggly
near 'its ratio' "$(json zeta)" 0.75 1e-12
reports zeta 0.85 1e-12 convert preset=swiftui.snappy
reports zeta 0.825 0 convert swiftui.response=1
reports factor 0.81 1e-12 convert factor=0.9 ref-fps=30
reports factor 0.948683 1e-6 convert factor=0.9 ref-fps=30 --fps 60
reports rate 6.321630939 1e-9 convert unreal.interp-speed=6 ref-fps=60
reaches 1 x 0.594 1e-3 spring unity.smooth-time=1
reaches last x 0.5 1e-4 spring holden.halflife=1 --dt 1.2107 --duration 1.2107
reaches 2 x 0.99 1e-12 decay cinemachine.damping=2
reaches 1 x 0.5 1e-12 decay holden.halflife=1

# shellcheck disable=SC2046 # the words of one command are the arguments of the next
{
    for zeta in 0.3 1 2.5; do
        for engine in settle holden harmonica swiftui swiftui.response flutter android motion \
            motion.visual-duration motion.duration react-spring reanimated origami; do
            reports omega 5 1e-9 convert $(settle convert stiffness=25 damping-ratio=$zeta --to $engine 2>err)
            near "zeta by $engine" "$(json zeta)" $zeta 1e-9
        done
    done
    for engine in unity unreal; do
        reports omega 5 1e-9 convert $(settle convert stiffness=25 --to $engine 2>err)
    done
    for engine in settle factor lerp holden cinemachine godot unreal; do
        reports rate 7 1e-9 convert decay $(settle convert rate=7 --to $engine 2>err)
    done
}

try convert frequency=2 damping-ratio=0.3 --dt 1/30 --format json
stepped=$(sed -n 's/.*"matrix"://p' out | tr -d '[]},' | awk '{ d = -1
    for (i = 0; i < 30; i++) { e = $1 * d + $2 * v; v = $3 * d + $4 * v; d = e }; printf "%.15g", 1 + d }')
reaches 1 x "$stepped" 1e-12 spring frequency=2 damping-ratio=0.3 --fps 30

exits 1 convert bounce=0.3 --to unity
has 'critically damped' err
exits 0 convert damping-ratio=2
has 'plays a damping ratio above 1'
exits 0 lut spring swiftui.duration=0.5 swiftui.bounce=0.3 --format css
refuses 'frame rate' convert --to svelte
refuses 'frame rate' spring svelte.stiffness=0.1
refuses 'same thing' spring swiftui.duration=1 damping-ratio=1
refuses 'same thing' spring swiftui.duration=1 swiftui.response=1
refuses 'holden.halflife has no default' spring holden.damping-ratio=1
refuses 'write to=5' spring --to 5

# Where an engine would not play what its names seem to say.
exits 0 spring motion.visual-duration=0.5
has 'unless bounce is given too' err
exits 0 spring motion.visual-duration=0.5 motion.bounce=0
expect 'no warning with a bounce' [ ! -s err ]
exits 0 spring motion.visual-duration=0.5 motion.bounce=-0.5
has 'negative bounce as 0' err
exits 0 spring to=0 velocity=-5 --method smoothdamp
has 'scalar Mathf.SmoothDamp' err
exits 0 hitstop max-stop=0.015 hit=1
has 'min-stop=0.02 is larger than max-stop=0.015' err
exits 0 hitstop budget=0.01 hit=1
has 'larger than budget' err
prints 'unreal.smoothing-time=0.3 unreal.damping-ratio=0.7' convert bounce=0.3 --to unreal
reports omega 12.56637061 1e-8 convert flutter.bounce=0.3

# Motion's own numbers for these, from motion-dom 15.0.3. Its default bounce depends on the spelling.
reaches 0.1 x 0.374048 1e-6 spring motion.duration=0.8 motion.bounce=0.25
reports zeta 0.7 1e-12 convert motion.duration=0.5
reports zeta 1 0 convert motion.visual-duration=0.5
reports motion.duration 0.8 1e-12 convert motion.bounce=0.25
near 'the frequency of a critical one' \
    "$(settle convert motion.duration=1 motion.bounce=0 --format json >out && json omega)" 9.2334135 1e-6
refuses 'same thing' spring motion.duration=1 motion.visual-duration=1
refuses 'same thing' spring motion.duration=1 motion.stiffness=1
refuses 'motion.duration: got' spring motion.duration=800
exits 0 spring motion.duration=0.5
expect 'no warning for a duration alone' [ ! -s err ]
exits 1 convert damping-ratio=0.04 --to motion.duration
exits 1 convert damping-ratio=21 --to motion.visual-duration
exits 1 convert damping-ratio=0 --to holden
has 'needs some damping' err
exits 0 convert damping-ratio=1
lacks 'plays a damping ratio above 1'

# FInterpTo's speed is the one that gives the same curve at the tuned frame rate.
prints 'unreal.interp-speed=7.5 ref-fps=30' convert lerp=0.25 ref-fps=30 --to unreal
prints 'unreal.interp-speed=3 ref-fps=30' convert factor=0.9 ref-fps=30 --to unreal
prints 'unreal.interp-speed=6 ref-fps=60' convert unreal.interp-speed=6 ref-fps=60 --to unreal
prints 'unreal.interp-speed=4' convert rate=4 --to unreal
reports unreal.interp-speed 6.5625 1e-12 convert lerp=0.25 ref-fps=30 --to unreal --fps 15
reports unreal.interp-speed 7.5 0 convert lerp=0.25 ref-fps=30
reports lerp 0.4375 1e-12 convert lerp=0.25 ref-fps=30 --fps 15
reports lerp 0.5 1e-12 convert lerp=0.75 ref-fps=30 --to lerp
prints 'cinemachine.damping=0' convert half-life=0 --to cinemachine
prints 'factor=1 ref-fps=60' convert lerp=0 ref-fps=30 --to settle
exits 0 convert half-life=0
has 'arrives at once'
lacks ' rate='
reports factor 0.25 1e-15 convert half-life=1 --dt 2 --to rate

prints 'speed=8 gravity=16 fall-gravity=64' convert jump height=2 apex-time=0.5 fall-time=0.25 --to speed
prints 'height=2 apex-time=0.5 fall-time=0.25' convert speed=8 gravity=16 fall-gravity=64 --to height
prints 'gravity=16 height=2' convert height=2 speed=8 --to gravity
prints 'speed=8 acceleration=16 deceleration=32 turn-acceleration=64' \
    convert speed=8 start-time=0.5 stop-time=0.25 turn-time=0.125 --to acceleration
prints 'speed=8 start-time=0.5 stop-time=0.25' convert move speed=8 acceleration=16 deceleration=32 --to settle
exits 0 convert jump speed=18 gravity=60
has 'A jump that is 2.7 high after 0.3 s'
prints 'half-life=1,0.5' convert leash factor=0.5,0.25 ref-fps=1 --to half-life
exits 0 convert leash rate=1,2 --format json
has '"rate": [1, 2]'
prints 'rate=2' convert fling --to rate
refuses 'convert takes decay, spring' convert shake
refuses 'convert takes decay, spring' convert ease
refuses 'any frame rate' convert jump --fps 30
refuses 'settle code jump' convert jump --dt 0.1
refuses 'did you mean gravity' convert jump --to gravty

# A damping ratio that is 1 but for rounding is a bounce of 0, where Motion's duration jumps.
reports motion.duration 9.2334135 1e-6 convert harmonica.angular-frequency=1 harmonica.damping-ratio=0.9999999999999999

# The text of a step has the same matrix as the JSON. Undamped, it is a rotation of a quarter turn.
exits 0 convert stiffness=4 damping=0 --dt 0.7853981633974483
near 'the effect of v on x' "$(awk '$1 == "x" { print $(NF - 2) }' out)" 0.5 1e-12
near 'the effect of the gap on v' "$(awk '$1 == "v" { print $3 }' out)" -2 1e-12
exits 0 convert damping-ratio=0 --to react-spring
has 'Euler steps' err
