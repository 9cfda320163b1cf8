# shellcheck shell=sh source=tests/lib.sh
# The command line of code, and the advice that leads to it.
. "$ROOT/tests/lib.sh"

refuses 'unity (.cs), gd, gd3, js, ts, lua, c (.h)' code spring
refuses 'choose a language' code spring -o spring
refuses 'does not write .txt' code spring -o spring.txt
refuses 'name a recipe' code --format c
refuses 'did you mean shake?' code jump shak --format c
refuses 'such as height=0.5' code jump height --format c
refuses 'shake: ' code jump shake height=2 --format c
refuses 'to is an input of spring' code spring to=2 --format c
refuses 'named twice' code spring spring --format c
refuses 'given twice' code spring decay --name lag,Lag --format c
refuses 'expected 2 names' code jump shake --name feel --format c
refuses 'expected one name' code jump --name a,b --format c
refuses 'with a letter first' code jump --name '*/' --format js
refuses 'reserved in c' code jump --name double --format c
refuses 'already uses dt' code jump --name dt --format c
for option in '--method euler' '--dt 0.1' '--at 1:to=2'; do
    # shellcheck disable=SC2086 # an option and its value
    refuses 'your game gives the inputs and the frames' code spring $option --format c
done

for pair in cs:unity gd:gd js:js mjs:js ts:ts lua:lua h:c; do
    exits 0 code hold -o "hold.${pair%:*}"
    exits 0 code hold --format "${pair#*:}"
    expect ".${pair%:*} is ${pair#*:}" \
        [ "$(grep -v 'settle code\|Checksum\|SETTLE_CODE\|hold\.m*js' out)" = "$(grep -v 'settle code\|Checksum\|SETTLE_CODE\|hold\.m*js' "hold.${pair%:*}")" ]
done

# remakes FILE: the command in its first line writes it again.
remakes() {
    mv "$1" first
    sh -c "$(sed -n '1s/.*settle code/settle code/p' first)"
    expect "its command remakes $1" cmp -s first "$1"
}

printf '[jump]\nheight = 2.5\n[shake]\ntime = 750ms\n[game]\nLagMs = 125\n' >feel.ini
exits 0 code jump shake --params feel.ini -o feel.h
has 'settle code jump height=2.5 shake time=0.75 -o feel.h' feel.h
exits 0 code hold spring smooth-time=@game.LagMs:ms --params feel.ini -o picked.h
has '16, /* omega */' picked.h
refuses 'the section of its own name' code jump shake --params feel.ini --section jump --format c
rm feel.ini
remakes feel.h
remakes picked.h
exits 0 code rotate 'from=(0, 90deg, 0)' spring spring bounce=0.3 --name aim_turn,slow,pop -o 'my feel.h'
remakes 'my feel.h'

mkdir 'a*'
exits 0 code hold -o "a*/it's \"??\\
.h"
has "/* settle code hold -o 'a_/it_s \"____.h'" a*/*.h
has '#include "it_s______.h"' a*/*.h

exits 0 code leash half-life=0.5 dead-zone=4,2 --format c
has '{0.5, 0.5, 0.5}, /* half_life */'
has '{4, 2, 1}, /* dead_zone */'

ends_with() { expect "ends with: $1" [ "$(tail -n 1 out)" = "  $1" ]; }

exits 0 compare spring smooth-time=150ms to=3 --method euler
ends_with 'settle code spring smooth-time=0.15 --format unity'
exits 0 compare spring
lacks 'settle code'
exits 0 compare spring --at 0.11:to=3 --input-timing frame
has 'inputs that wait for a frame'
lacks 'settle code'
lerp='settle decay --method per-frame --duration 2 --fps {fps}'
exits 1 compare decay half-life=0.2 --duration 2 --exec "$lerp # camera.lua" --tolerance 0.01
ends_with 'settle code decay half-life=0.2 --format lua'
exits 0 compare --exec "$lerp"
ends_with 'settle code spring --format LANGUAGE'
exits 0 compare --exec "$lerp" --tolerance 0.9
lacks 'settle code'
exits 0 compare decay --duration 2 --exec 'settle decay --duration 2 --fps {fps}'
lacks 'settle code'
