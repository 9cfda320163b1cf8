# shellcheck shell=sh source=tests/lib.sh
# The page that `settle play` writes, in Chromium. browser.mjs has the checks.
. "$ROOT/tests/lib.sh"

needs node chromium || exit 0
node "$ROOT/tests/play/page/browser.mjs"
