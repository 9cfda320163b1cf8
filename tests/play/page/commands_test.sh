# shellcheck shell=sh source=tests/lib.sh
# The commands that the page gives out, for seeded tunings of every recipe.
. "$ROOT/tests/lib.sh"

needs node chromium || exit 0
node "$ROOT/tests/play/page/commands.mjs"
