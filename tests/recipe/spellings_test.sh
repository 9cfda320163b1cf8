# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/recipe/calc.sh
. "$ROOT/tests/recipe/calc.sh"

# At the rate that it was tuned for, each method is the game's own line: 1 - 0.75^3 in three frames.
for speed in lerp=0.25 factor=0.75 unreal.interp-speed=7.5 "rate=$(calc '-30 * log(0.75)')"; do
    for recipe in decay 'leash dead-zone=0 to=1'; do
        for method in exact linear per-frame; do
            # shellcheck disable=SC2086 # a leash is several words
            reaches 0.1 x 0.578125 1e-12 $recipe "$speed" ref-fps=30 --method $method --fps 30
        done
    done
done
reaches 0.1 x 0.271 1e-12 decay --method linear --fps 30
reaches 0.05 x "$(calc '1 - 0.875 ^ 3')" 1e-12 decay lerp=0.25 ref-fps=30 --method linear --fps 60
reaches 0.05 x 0.421875 1e-12 decay from=1 to=0 lerp=0.25 ref-fps=30 --method per-frame --fps 60
reaches 0.1 x 0.4 1e-12 decay rate=4 --method linear --fps 10
reaches 0.5 x 1 0 decay rate=4 --method linear --fps 2
reaches 0.005 x 0.5 1e-12 decay unreal.interp-speed=100 ref-fps=60 --method linear --fps 200
reaches 0.1 x 0.75 1e-12 decay lerp=0.1 ref-fps=10 --at 0:lerp=0.75 --method linear --fps 10

# Any two of the four give the jump with speed 18 and gravity 60: 2.7 high after 0.3 s.
for two in 'speed=18 gravity=60' 'height=2.7 gravity=60' 'height=2.7 speed=18' \
    'apex-time=0.3 speed=18' 'apex-time=0.3 gravity=60'; do
    # shellcheck disable=SC2086 # two words
    {
        reaches 0.3 y 2.7 1e-12 jump $two held=1
        reaches 0.4 y 2.4 1e-12 jump $two held=1
    }
done
reaches 0.4 y 2.25 1e-12 jump speed=18 gravity=60 fall-gravity=90 held=1
reports max 2 1e-9 measure jump speed=18 held=1
reports max 2 1e-9 measure jump gravity=60 held=1
reaches 1.1 y 1.1 1e-12 jump speed=18 gravity=60 --at 1:speed=14 --at 1:held=1
exits 0 jump speed=18 speed=18 gravity=60
refuses 'height, speed and gravity are given' jump height=1 speed=2 gravity=3
refuses 'same thing' jump fall-time=1 fall-gravity=3
printf 'height = 2.7\nspeed = 18\n' >jump.ini
reaches 0.3 y 2.7 1e-12 jump --params jump.ini held=1

reaches 0.1 vx 3 1e-12 move acceleration=30 stick=1
reaches 0.1 vx 4 1e-12 move deceleration=20 velocity=6
reaches 0.1 vx -4 1e-12 move turn-acceleration=100 velocity=6 stick=-1
reaches 0.1 vx 3 1e-12 move turn-time=0.2 velocity=6 stick=-1
reaches 0.1 vx 4 1e-12 move deceleration=20 velocity=6 stick=-1
reaches 0.1 vx 4 1e-12 move deceleration=20 turn-acceleration=100 velocity=6
reaches 0.1 vx -4 1e-12 move turn-acceleration=100 velocity=6 stick=-1 --method euler
reaches 0.2 vx 6 1e-12 move speed=1 acceleration=30 --at 0:speed=10 --at 0:stick=1
refuses 'same thing' move start-time=1 acceleration=3

# A leash takes a decay's names, for each axis.
each_axis() {
    expected_x=$1 expected_y=$2
    shift 2
    reaches 1 x "$expected_x" 1e-12 leash dead-zone=0 to=1,1 --duration 1 "$@"
    near "its y" "$(cell 1 y)" "$expected_y" 1e-12
}
each_axis 0.99 0.9 cinemachine.damping=1,2
each_axis 1 0.99 cinemachine.damping=0,1
each_axis 0.5 0.75 holden.halflife=1,0.5
each_axis "$(calc '1 - exp(-1)')" "$(calc '1 - exp(-2)')" godot.speed=1,2
each_axis 0.19 0 lerp=0.1,0 ref-fps=2
each_axis 0.75 0.96 factor=0.5,0.2 ref-fps=2 --method per-frame --fps 2
each_axis 0.75 1 rate=1,2 --method linear --fps 2
reaches 1 x 2 1e-12 leash lerp=0.5 ref-fps=1 to=5 --method per-frame --fps 1
reaches 1 x -2 1e-12 leash lerp=0.5 ref-fps=1 to=-5 --method per-frame --fps 1
reaches 1 x 2.5 1e-12 leash lerp=0.5 ref-fps=1 look-ahead=0.5 to-velocity=4 --method per-frame --fps 1
reaches 1 x 1.5 1e-12 leash lerp=0.1 ref-fps=1 max-gap=2.5 to-velocity=4 --method per-frame --fps 1
reaches 1 gap-x 1 1e-12 leash half-life=0 to-velocity=4 --columns t,gap-x
exits 0 measure leash half-life=0 to=5 --metric max-rate
has 'it jumps'
refuses 'needs the frame rate' leash lerp=0.1
refuses 'same thing' leash half-life=1 rate=2

reaches 0.1 x 1 0 decay cinemachine.damping=0
reaches 2 y 0.99 1e-12 decay cinemachine.damping=2,2 to=1,1
refuses 'use leash dead-zone=0' decay cinemachine.damping=2,2,1

# Each preset is the spring that its library documents.
while read -r preset stiffness damping; do
    reports motion.stiffness "$stiffness" 0.01 convert "preset=$preset"
    near "the damping of $preset" "$(json motion.damping)" "$damping" 0.01
done <<END
swiftui.smooth 157.914 25.133
swiftui.bouncy 157.914 17.593
react-spring.default 170 26
react-spring.gentle 120 14
react-spring.wobbly 180 12
react-spring.stiff 210 20
react-spring.slow 280 60
react-spring.molasses 280 120
reanimated.gentle 225 30
reanimated.snappy 225 27.5
END

# A half-life too short for its slope to be a number is no time at all.
exits 0 measure decay half-life=1e-300 --metric max-rate
has 'it jumps'

# Code has three axes. One that a list leaves out gets the default speed.
exits 0 code leash rate=4,5 --format c
has ', 0.15}'
exits 0 code decay cinemachine.damping=0.2,0.2 --format c
