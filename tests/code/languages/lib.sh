# shellcheck shell=sh source=tests/lib.sh
# What the tests of `settle code` share. They start with the C's results in the file `trace`.
. "$ROOT/tests/lib.sh"

export HERE="$ROOT/tests/code/languages"
MODULES=$BUILD/npm/node_modules
RECIPES=$(sed -n 's/^settle_.*_def settle_\(.*\)_defaults(void);.*/\1/p' "$ROOT/src/settle.h")

"$BUILD/tests/code/languages/trace" >trace || {
    echo 'FAIL no trace was written; make test-languages builds its program'
    exit 0
}

needs_module() {
    [ -d "$MODULES/$1" ] || {
        echo "SKIP needs npm's $1 in $BUILD/npm"
        return 1
    }
}

# succeeds NAME COMMAND...: as expect, but what the command prints is shown only if it fails.
succeeds() {
    name=$1
    shift
    rm -f err
    if "$@" >out 2>&1; then pass "$name"; else fail "$name" && return 1; fi
}

# generate FORMAT ENDING: writes FORMAT/feel.ENDING with every recipe, and FORMAT/RECIPE.ENDING for each.
generate() {
    mkdir "$1"
    # shellcheck disable=SC2086 # the recipes are words
    succeeds "$1: every recipe in one file" settle code $RECIPES --format "$1" -o "$1/feel.$2" || return
    for recipe in $RECIPES; do
        succeeds "$1: $recipe alone" settle code "$recipe" --format "$1" -o "$1/$recipe.$2" || return
    done
    rm -f out
}

# replays NAME COMMAND...: the replayer says that it read the whole trace, and that all of it matched.
replays() {
    name=$1
    shift
    "$@" >out 2>err
    if grep -q "^$(grep -c '' trace) lines, [1-9][0-9]* comparisons, 0 mismatches\$" out; then
        pass "$name: $(grep ' comparisons, ' out)"
    else
        fail "$name"
    fi
}
