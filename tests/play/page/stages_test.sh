# shellcheck shell=sh source=tests/lib.sh
# Every recipe's stage, and the parts of the page that need Chromium's emulation.
. "$ROOT/tests/lib.sh"

needs node chromium || exit 0
node "$ROOT/tests/play/page/stages.mjs"
