# shellcheck shell=sh source=tests/lib.sh
# What a person does on the page that `settle play` writes, in Firefox.
. "$ROOT/tests/lib.sh"

needs node firefox-esr || exit 0
node --experimental-websocket --no-warnings "$ROOT/tests/play/page/person.mjs" firefox
