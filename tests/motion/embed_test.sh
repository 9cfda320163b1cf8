# shellcheck shell=sh source=tests/lib.sh
# The library as a game takes it: the archive, and the one generated file.
# shellcheck disable=SC2086 # CC, CFLAGS and the like are lists of words
. "$ROOT/tests/lib.sh"

single=$BUILD/amalgamation
strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'

manual_program >game.c
settle spring smooth-time=0.2 --at 0.5:to=4 --duration 1 --columns t,x --no-header >rows

# plays NAME COMPILER_ARGUMENT...: builds the manual's game, which must print run's rows.
plays() {
    name=$1
    shift
    rm -f game
    "$@" -ffp-contract=off -o game -lm 2>err && $EMULATOR ./game >out
    expect "$name" cmp -s rows out
}

cat - game.c >clashing.c <<'END'
#define SETTLE_IMPLEMENTATION
#include "settle.h"
int clamp, dot, length, fade, rise, approach, spring_restart, chase_rates, TWEEN_BACK;
END
plays 'the archive gives the rows of run' $CC $CFLAGS -I"$ROOT/src" game.c "$BUILD/libsettle.a"
plays 'and so does the one file, as C99' $CC $CFLAGS -std=c99 $strict -I"$single" clashing.c

manual_file game.c >following.c
awk 'BEGIN { print "t,to"; for (i = 0; i <= 180; i++) printf "%.17g,%.17g\n", i / 60, 5 * sin(i / 30) }' >player.csv
settle spring smooth-time=0.15 --input player.csv --interpolate --duration 3 --columns t,x >rows
plays 'follow gives the rows of an interpolated track' $CC $CFLAGS -std=c99 $strict -I"$single" following.c "$BUILD/libsettle.a"

sed -n 's/^[a-z_]* \(settle_[a-z_]*\)(.*/\1/p' "$ROOT/src/settle.h" | grep -Ev '_(defaults|init|tune|step)$' | while read -r name; do
    grep -Eq "Fn $name( |\$)" "$ROOT"/man/*.3 || echo "$name"
done >out
expect 'the manual has every function' [ ! -s out ]

# Built plainly, since a sanitizer or a stack guard adds names of its own.
if needs nm; then
    $CC -std=c99 -O0 -fno-stack-protector -DSETTLE_IMPLEMENTATION -x c -c -o plain.o "$single/settle.h"
    nm -P plain.o | sed 's/^_//' >symbols
    has 'settle_spring_step T' symbols
    awk '$2 ~ /^[A-TV-Z]$/ && $1 !~ /^settle_/' symbols >out
    expect 'it exports only settle_ names' [ ! -s out ]
    awk '$2 ~ /^[bBCdD]$/ && $1 !~ /^\$/' symbols >out
    expect 'it has no writable data' [ ! -s out ]
    awk '$2 == "U" { print $1 }' symbols |
        grep -Ev '^(mem(set|cpy)|bzero|sqrt|floor|fmod|fabs|exp|exp2|expm1|log|log1p|pow|sin|cos|atan|atan2|_cpu_model|GLOBAL_OFFSET_TABLE_)$' >out
    expect 'it calls nothing but mathematics and the test for AVX2' [ ! -s out ]
fi
