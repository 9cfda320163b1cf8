# shellcheck shell=sh source=tests/code/languages/lib.sh
# The trace's own program, built on the generated header and with no library, writes the same trace.
. "$ROOT/tests/code/languages/lib.sh"

compile() { ${CC:-cc} -std=c11 -ffp-contract=off -Wall -Wextra -Wpedantic -Werror "$@"; }

replay() {
    ./again | awk '
        function number(x) { return x ~ /^-?[0-9]/ }
        {
            getline line <"trace"
            count = split(line, wanted, /[][ ,=#]+/)
            wrong = split($0, found, /[][ ,=#]+/) != count
            for (i = 1; i <= count; i++) {
                size = wanted[i] < 0 ? -wanted[i] : wanted[i] + 0
                slack = 1e-9 * (size < 0.01 ? 0.01 : size)
                if (!number(found[i]) || !number(wanted[i])) wrong += found[i] "" != wanted[i] ""
                else wrong += found[i] - wanted[i] > slack || wanted[i] - found[i] > slack
                comparisons += number(wanted[i]) || wanted[i] ~ /^(true|false)$/
            }
            if (wrong && ++mismatches <= 4) print "line " NR ": " $0 "\n   not " line
        }
        END { printf "%d lines, %d comparisons, %d mismatches\n", NR, comparisons, mismatches }'
}

generate c h || exit 0
cp c/feel.h c/settle.h
succeeds 'c compiles' compile -DGENERATED -Ic -o again "$HERE/trace.c" -lm && replays c replay

for recipe in $RECIPES; do
    cat >"$recipe.c" <<END
#include "c/$recipe.h"
bool use_$recipe(settle_$recipe *state) {
    settle_${recipe}_def def = settle_${recipe}_defaults();
    return settle_${recipe}_init(state, &def) && settle_${recipe}_step(state, 0.1);
}
END
done
echo 'int main(void) { return 0; }' >main.c
succeeds 'each recipe compiles alone, and they link together' compile -o alone ./*.c -lm
