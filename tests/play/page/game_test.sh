# shellcheck shell=sh source=tests/lib.sh
# How the page pairs a game's recording or rule with the recipe.
. "$ROOT/tests/lib.sh"

needs node chromium || exit 0
node "$ROOT/tests/play/page/game.mjs"
