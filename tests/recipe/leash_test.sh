# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

holds_the_bound() {
    bound='--fps 7,30,59.94,144,1000 --tolerance 1e-9 --max-error 1e-9'
    # shellcheck disable=SC2086 # $bound is a list of words
    exits 0 compare leash "$@" $bound && exits 0 compare leash "$@" $bound --jitter 0.6
}
holds_the_bound
holds_the_bound look-ahead=1 max-gap=2
holds_the_bound max-gap=1 to-velocity=2 --at 0.5:to-velocity=-2 --at 1.5:to=4 --duration 3
holds_the_bound look-ahead=0.3 max-gap=2 to-velocity=6,-9 --method follow --duration 3

# One half-life covers half of the way to the zone's edge, and a jump drags it at once.
reaches 1 x 2 1e-12 leash half-life=1 to=5
reaches 0 x 7 0 leash max-gap=3 to=10
reaches 1 x 7 0 leash from=7 --duration 1
# The steady gap is dead-zone + speed (half-life / ln 2 - look-ahead), cut to max-gap.
steady='to-velocity=6 --dt 3600 --duration 3600 --columns t,gap-x'
# shellcheck disable=SC2086 # $steady is a list of words
{
    reaches last gap-x -3.7015744632 1e-9 leash look-ahead=1 $steady
    reaches last gap-x -2 1e-9 leash look-ahead=1 max-gap=2 $steady
}
reaches 1 gap-x 0.5 1e-12 leash to=1 --at 1:max-gap=0.5 --columns t,gap-x

# One number serves every axis, wherever it is given.
reaches 1 y 3 1e-12 leash half-life=1 dead-zone=2 to=4,8
reaches 1 y 2 1e-12 leash half-life=1 dead-zone=2,4 to=4,8
reaches 1 z 6 1e-12 leash dead-zone=9,9,9 to=4,8,8 --at 1:max-gap=2
reaches last y 3 1e-12 leash half-life=1 to=4,8 --sweep dead-zone=1,2 --duration 1
printf 't,dead-zone,to-x,to-y\n0,2,4,8\n' >track.csv
reaches 1 y 3 1e-12 leash half-life=1 --input track.csv
printf 't,dead-zone-x,dead-zone-y\n0,2,4\n' >track.csv
reaches 1 y 2 1e-12 leash half-life=1 to=4,8 --input track.csv
printf 't,dead-zone-x\n0,2\n' >track.csv
refuses 'dead-zone-y' leash to=4,8 --input track.csv
refuses 'differ in length' leash dead-zone=1,2 to=1,2,3
refuses 'differ in length' leash to=1,2 --at 1:max-gap=1,2,3

# Parameters alone can set the dimensions, and the demo then plays on every axis.
reaches 1.5 y 0 0 leash dead-zone=1,5
reaches 2 to-y 6 1e-12 leash dead-zone=1,5 --columns t,to-y

settle leash half-life=0.3 dead-zone=0.7 to=4,-8 --duration 2 --digits 12 >recorded.csv
try fit leash to=4,-8 --against recorded.csv --free half-life,dead-zone --digits 4
has 'half-life=0.3,0.3 dead-zone=0.7,0.7'

# Setting off from a standstill is no jump, whether it is pulled or dragged.
try measure leash
lacks 'it jumps'
try measure leash dead-zone=5 max-gap=0.7 --at 0.3:to-velocity=3 --at 2:to-velocity=0
lacks 'it jumps'

# Half of the way from 0 to the zone's edge at 4 takes one half-life.
try fit leash to=5,9 --goal 'x(1)=2' --digits 4
has 'half-life=1 '

# A drafted check spells the demo out, in as many dimensions as it was played.
settle check --init leash dead-zone=1,2 >drafted.check 2>err
exits 0 check drafted.check
