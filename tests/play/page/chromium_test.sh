# shellcheck shell=sh source=tests/lib.sh
# What a person does on the page that `settle play` writes, in Chromium.
. "$ROOT/tests/lib.sh"

needs node chromium || exit 0
node "$ROOT/tests/play/page/person.mjs" chromium
