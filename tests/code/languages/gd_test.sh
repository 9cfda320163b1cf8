# shellcheck shell=sh source=tests/code/languages/lib.sh
# GDScript runs in Godot 3. The form for Godot 4 is only read.
. "$ROOT/tests/code/languages/lib.sh"

# Godot carries on after an error in a script, so its messages count too.
replay() {
    LAYOUT=$1 HOME=$PWD godot3-server --path . -s replay.gd 2>"$1.log"
    grep -A 1 'SCRIPT ERROR' "$1.log" | head -n 12 >&2
}

if generate gd3 gd && needs godot3-server; then
    : >project.godot
    cp "$HERE/replay.gd" .
    for layout in together alone; do
        replays "gd3, $layout" replay $layout
        lacks 'SCRIPT ERROR' $layout.log
        near 'each refused definition and follow is reported' "$(grep -c 'ERROR: call: ' $layout.log)" \
            "$(grep -c -e '^[a-z]* new .*-> false' -e '-> throws' trace)" 0
    done
fi

if generate gd gd && needs node && needs_module tree-sitter-gdscript; then
    settle code spring --function -o gd/function.gd
    settle code decay wrap=360 --function -o gd/angle.gd
    succeeds 'gd parses, is typed, and has no name to warn of' env NODE_PATH="$MODULES" node "$HERE/parse_gd.cjs" gd/*.gd || true
fi
