# shellcheck shell=sh source=tests/lib.sh
# Releases wrote the files in tests/released. They must open in every later one, so never edit them.
# second.check, rotation.check, leash.csv and shake.json are from 1.1.0, and the rest from 1.0.0.
. "$ROOT/tests/lib.sh"

cp "$ROOT"/tests/released/* .
exits 0 check feel.check
reports max_error 0 1e-8 compare spring bounce=0.3 --duration 2 --against spring.json
reports max_error 0 1e-6 compare healthbar --against healthbar.csv
exits 0 check second.check
reports max_error 0 1e-8 compare shake --against shake.json

# A rotation's metrics are its angle's, so pins of one component take the upgrade step.
exits 1 check rotation.check
has '4 passed, 4 failed'
exits 0 check rotation.check --accept
has 'qx.overshoot = 4.599% +- 0.01%' rotation.check
exits 0 check rotation.check

# They still guard: each of the three sections fails for a changed tuning.
sed 's/0\.2/0.3/' "$ROOT/tests/released/tuning.ini" >tuning.ini
sed 's/^run = wobble/& frequency=5/; s/bounce=0\.3/bounce=0.4/' "$ROOT/tests/released/feel.check" >feel.check
exits 1 check feel.check
has 'FAIL [spring]'
has 'FAIL [pinned]'
has 'FAIL [recorded]'
