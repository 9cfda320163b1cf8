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
            motion.visual-duration react-spring reanimated origami; do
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
