# shellcheck shell=sh source=tests/lib.sh
# The headers that `settle code` writes, as a game takes them.
# shellcheck disable=SC2086 # CC, CFLAGS and the like are lists of words
. "$ROOT/tests/lib.sh"

strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
recipes=$(settle list | cut -d ' ' -f 1)

# Every recipe has a header of its own, and all go into one program, twice over.
for recipe in $recipes; do
    settle code "$recipe" -o "$recipe.h"
    printf '#include "%s.h"\n' "$recipe" "$recipe"
done >game.c
settle code spring smooth-time=0.125 ease curve=back-in from=1e12 counter from=-9007199254740992 \
    magnet button=1,2 button=3,0.1 glide --name lag,pop,score,cursor,fall -o named.h
{
    cat <<'PROGRAM'
#include "named.h"
#include <stdio.h>
static int clamp, length;
int main(void) {
    lag_def def = lag_defaults();
    lag spring;
    settle_camera_def lens = settle_camera_defaults();
    settle_camera camera;
    double to[3] = {1, 0, 0};
    bool ok = lag_init(&spring, &def) && lag_set_target(&spring, to) && lag_step(&spring, 0.125) &&
              settle_camera_init(&camera, &lens) && settle_camera_spring_follow(&camera.eye, to, 1);
    ok = ok && pop_defaults().family == POP_BACK && pop_defaults().mode == POP_IN &&
         pop_defaults().from == 1e12 && score_defaults().from == -9007199254740992 &&
         cursor_defaults().button_count == 2 && cursor_defaults().buttons[3] == 0.1;
PROGRAM
    for recipe in $recipes; do
        echo "{ settle_${recipe}_def d = settle_${recipe}_defaults(); settle_$recipe s;"
        echo "  ok = ok && settle_${recipe}_init(&s, &d) && settle_${recipe}_step(&s, 0.1); }"
    done
    printf '%s\n' 'printf("%.17g\n", ok ? spring.x[0] : -1); return clamp + length; }'
} >>game.c

# plays COMPILER FLAG...: after one smooth time a critical spring is at 1 - 3 / e^2.
plays() {
    rm -f game out
    "$@" $strict game.c -o game -lm 2>err && $EMULATOR ./game >out
    near "all the headers together, with $*" "$(cat out)" 0.59399415029016189 1e-14
}

plays $CC $CFLAGS -O0 -std=c99
plays $CC $CFLAGS -O0 -std=c11
if [ -z "$EMULATOR" ] && needs c++; then plays c++ -x c++ -std=c++11; fi

has 'yours to keep and change' spring.h
has 'The undamped frequency' spring.h
lacks 'settle_decay' spring.h
lacks 'double expm1' decay.h

printf '#include "settle.h"\n#include "named.h"\n' >beside.c
expect 'a renamed header can stand beside settle.h' $CC $CFLAGS -I"$ROOT/src" -c beside.c

settle code spring bounce=0.5 -o other.h
printf '#include "spring.h"\n#include "other.h"\n' >clash.c
$CC $CFLAGS -c clash.c 2>err
has settle_spring err
