# shellcheck shell=sh source=tests/lib.sh
# A generated file must keep up with its tuning.
. "$ROOT/tests/lib.sh"

mkdir game
tune() { printf 'lag = %s\n' "$1" >game/tuning.ini; }
section() { printf '[camera]\nrun = %s\ncode = %s\n' "$1" "$2" >game/feel; }
camera='spring --params tuning.ini smooth-time=@lag to=10'

for file in spring.js Spring.cs spring.gd spring.lua spring.h; do
    tune 0.2
    settle code spring smooth-time=0.2 -o game/$file 2>err
    section "$camera" $file
    exits 0 check game/feel
    lacks WARNING
    tune 0.25
    exits 1 check game/feel
    has 'game/feel:3: FAIL'
done

cp game/spring.h kept
exits 1 check game/feel --accept
refuses 'would overwrite' check game/feel --format text -o game/spring.h
expect 'the code is never written' cmp -s kept game/spring.h
tune 0.2
echo '/* An edit of the game. */' >>game/spring.h
exits 0 check game/feel

section "$camera" absent.js
exits 2 check game/feel
section decay spring.js
exits 2 check game/feel
section '--rule "x += 1"' spring.js
exits 2 check game/feel
has 'not a rule'
