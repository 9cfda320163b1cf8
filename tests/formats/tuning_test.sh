# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# Each comes to a half-life of 0.5 s and a target of 4.
tunes() {
    printf '%b' "$1" >tuning
    shift
    prints 't,x\n0,0\n0.5,2' decay --params tuning --fps 2 --duration 0.5 "$@"
}
tunes 'half-life = 0.5\nto = 4\n'
tunes '\0357\0273\0277; remark\r\n[Camera]\r\nHalfLife="500ms" # why\r\nto: 4.0f\r\n'
tunes '[a]\nrate = 1\n[b]\nhalf_life = 0.5\nto = 4\n' --section b
tunes '// remark\n{"halfLife": 0.5, "to": [4],}'
tunes 'rate = 9\nto = 1,2\n' half-life=0.5 to=4
tunes '[combat]\nLagMs = 500\nnonsense\nOther = x\n' half-life=@combat.LagMs:ms to=4
tunes '{"a": {"b": {"Lag": 0.5, "Far": 4}}}' --section a half-life=@b.Lag --at 0:to=@b.Far
tunes '{"Lag": "500ms", "Goal": {"x": 9, "y": 4}}' half-life=@Lag:ms to=@Goal.y
printf '{"halfLife": 1, "to": {"y": -2, "x": 4}}' >tuning
prints 't,x,y\n0,0,0\n1,2,-1' decay --params tuning --fps 1 --duration 1
printf 'swiftui.duration = 0.5\nswiftui.bounce = 0.3\n' >tuning
refuses 'replaces only one' spring --params tuning bounce=0.1
reaches 0.2 x 0.593994 1e-6 spring --params tuning smooth-time=0.2 bounce=0
refuses 'did you mean react-spring.tension?' spring tension=170
printf 'stiffness = 5\nmass = 2\n' >tuning
reaches 0.2 x 0.593994 1e-6 spring --params tuning smooth-time=0.2
printf '{"button": [[0, 0], [50, 0]], "from": [45, 0]}' >tuning
reaches last x 50 0.01 magnet --params tuning

rejects() {
    printf '%b' "$2" >tuning
    text=$1
    shift 2
    refuses "$text" decay --params tuning "$@"
}
rejects 'tuning:2: decay has no parameter' 'to = 1\nhalf-lief = 1\n'
rejects 'decimal comma' 'half-life = 0,5\n'
rejects 'tuning:2: rate sets what half-life' 'half-life = 1\nrate = 2\n'
rejects 'KEY = VALUE' 'half-life 1\n'
rejects '--section' '[a]\nrate = 1\n[b]\nrate = 2\n'
rejects 'no section' '[a]\nrate = 1\n' --section c
rejects 'did you mean combat.LagMs?' '[combat]\nLagMs = 500\n' half-life=@combat.LagMss:ms
rejects 'line 1 already' 'Lag = 1\nLag = 2\n' half-life=@Lag
rejects 'not a unit' 'Lag = 1\n' half-life=@Lag:parsec
rejects 'sub.typo' '{"Cam": {"rate": 1, "sub": {"typo": 1}}}' --section cam
rejects 'no keys' '# nothing\n'
refuses '--params' decay half-life=@Lag
printf 'frametime\n0.016\n0.017\n' >log
refuses 'if they are seconds' decay --frames log
