# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# gives STATUS RUN LINES
gives() {
    printf '[a]\nrun = %s\n%b\n' "$2" "$3" >feel
    exits "$1" check feel
}
# warns TEXT RUN LINES
warns() {
    gives 0 "$2" "$3"
    has 'WARNING [a]'
    has "$1"
}
warns 'is never 0.5' 'hold held=1' 'total(fired=0.5) <= 0.1'
warns 'cannot fail' 'hold held=1 --duration 2' 'total(fired=1) <= 3'
warns 'left out' 'spring to=1 --at 9:to=2 --duration 1' 'max <= 1'
warns 'write the ms' spring 'settle-time <= 600'
warns 'a margin of 2 is 200%' 'spring bounce=0.5' 'overshoot = 10% +- 2'
warns 'never moves' 'spring to=0' 'settle-time <= 1'
warns 'tolerance applies to no line' spring 'final = 1\ntolerance = 1%'
warns 'in y' 'spring to=1,5' 'max <= 2'
warns 'a bound of 2 is 200%' 'spring bounce=0.5' 'overshoot <= 2'
exits 0 check feel --format github
has '::warning title=a,file=feel,line=3::overshoot: a bound'
exits 0 check feel --format json
has '"warnings": ["overshoot: a bound'
exits 0 check feel --format junit
has '<system-out>feel:3: warning: overshoot: a bound'
! needs xmllint || expect 'JUnit is well formed' xmllint --noout out
exits 0 check "$ROOT/tests/defaults.check"
lacks WARNING

# A critically damped spring settles after 2.916961 smooth times.
gives 1 'camera eye=0,0,4 eye-smooth-time=2' 'settle-time <= 1'
has 'found 5.83392'
gives 1 'camera eye=1,0,0 look=1,0,0 eye-smooth-time=0.1 look-smooth-time=2' 'settle-time <= 1'
has 'in look-x'
gives 0 'camera eye=1,0,0 look=1,0,0 eye-smooth-time=0.1 look-smooth-time=2' 'eye-x.settle-time <= 1'
gives 0 'spring to=1,5' 'final = 1\nsettle-time <= 1'
lacks WARNING

# With a damping ratio of 0.5, the overshoot is exp(-pi / sqrt(3)) = 0.163034.
gives 1 'spring damping-ratio=0.5' 'overshoot <= 0.1\novershoot <= 10%'
has 'found 0.163033'
has 'found 16.3033'
gives 2 spring 'rates = 30,0\nerror <= 1'
has 'rates: got 0'
