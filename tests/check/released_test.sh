# shellcheck shell=sh source=tests/lib.sh
# Release 1.0.0 wrote the files in tests/released. They must open in every later one, so never edit them.
. "$ROOT/tests/lib.sh"

cp "$ROOT"/tests/released/* .
exits 0 check feel.check
reports max_error 0 1e-8 compare spring bounce=0.3 --duration 2 --against spring.json
reports max_error 0 1e-6 compare healthbar --against healthbar.csv

# They still guard: each of the three sections fails for a changed tuning.
sed 's/0\.2/0.3/' "$ROOT/tests/released/tuning.ini" >tuning.ini
sed 's/^run = wobble/& frequency=5/; s/bounce=0\.3/bounce=0.4/' "$ROOT/tests/released/feel.check" >feel.check
exits 1 check feel.check
has 'FAIL [spring]'
has 'FAIL [pinned]'
has 'FAIL [recorded]'
