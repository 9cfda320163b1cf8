# shellcheck shell=sh source=tests/code/languages/lib.sh
# JavaScript in Node.js, and TypeScript after a strict compiler.
. "$ROOT/tests/code/languages/lib.sh"

needs node || exit 0
echo '{"type": "module"}' >package.json

replay_both() {
    for layout in together alone; do replays "$1, $layout" node "$HERE/replay.mjs" "$1" $layout; done
}

generate js js && replay_both js
generate ts ts && needs_module typescript &&
    succeeds 'strict TypeScript' "$MODULES/.bin/tsc" --strict --noUnusedLocals --noUnusedParameters \
        --target es2020 --module es2020 ts/*.ts && replay_both ts
exit 0
