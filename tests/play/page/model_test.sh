# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# The page's model is JavaScript, and the program is the independent answer to all that it says.
if needs node; then
    node "$ROOT/tests/play/page/model.mjs" "$ROOT/src/play/page" settle >out 2>err || cat err
    has 'the model agrees with settle'
fi
