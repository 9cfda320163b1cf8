# shellcheck shell=sh source=tests/lib.sh
# A retune of a list replaces all of the old items with all of the new ones.
. "$ROOT/tests/lib.sh"

# With no stick, the cursor comes to rest on the nearest button.
reaches 9 x 130 1e-9 magnet from=110,100 --at 0.001:button=130,100 --at 0.001:button=0,0 --duration 9
reaches 18 x 150 1e-9 magnet from=110,100 --at 1:button=130,100 --at 9:button=150,100 --duration 18
