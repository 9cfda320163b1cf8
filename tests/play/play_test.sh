# shellcheck shell=sh source=tests/lib.sh
# The command line of play, the data that it gives the page, and how it opens a browser.
. "$ROOT/tests/lib.sh"

# tuned NAME: its value in the tuning of the last page.
tuned() { sed -n "s/.*, \"tuning\": {[^}]*\"$1\": \([^,}]*\).*/\1/p" out; }

exits 0 play
mv out all.html
for recipe in $(settle list | cut -d ' ' -f 1); do
    has "{\"name\": \"$recipe\", \"use\"" all.html
    exits 0 play "$recipe"
    expect "$recipe is quiet" [ ! -s err ]
    at_most "the bytes of $recipe" $(($(wc -c <out))) 299999
    expect "$recipe is alone" [ "$(grep -c '"use": ' out)" -eq 1 ]
    expect "$recipe has its class" grep -iq "^return {.* ${recipe}[,}]" out
    expect "$recipe imports nothing" [ "$(grep -c '^import ' out)" -eq 0 ]
    settle code "$recipe" --format js | sed '1,/^$/d; s/^export //' >class.js
    expect "$recipe runs what settle code writes" \
        awk 'NR == FNR { held[$0]; next } { lines++ } !($0 in held) { lines = -1e9 } END { exit lines < 20 }' out class.js
    # shellcheck disable=SC2016 # these are awk's fields
    expect "the sliders of $recipe have room, and stay legal" awk -F '"min": ' '/^  {"name".*"range"/ {
            split($2, n, /[^-+.0-9]*[ [][[]?/); seen++
            bad += !(n[1] + 0 <= n[3] + 0 && n[3] + 0 < n[4] + 0 && n[4] + 0 <= n[2] + 0) }
        END { exit bad || !seen }' out
done

exits 0 play spring bounce=0.3
mv out piped.html
exits 0 play spring bounce=0.3 -o tune.html
expect 'a file holds what a pipe gets' cmp -s piped.html tune.html
lacks '/* SCRIPT */' tune.html
lacks '/* STYLE */' tune.html
has '"tuning": {"smooth-time": 0.3, "bounce": 0.3, ' tune.html

# A stiffness of 400 and a mass of 4 give omega 10, and a damping of 20 gives the ratio 1/4.
exits 0 play spring motion.stiffness=400 motion.damping=20 motion.mass=4
near 'another engine, as a damping ratio' "$(tuned damping-ratio)" 0.25 1e-15
has '"tuning": {"frequency": 1.59154943091895'
exits 0 play decay godot.speed=2
has '"tuning": {"half-life": 0.34657359027997'
exits 0 play spring smooth-time=50
has '"plain": {"tuning": {"smooth-time": 0.3, '
exits 0 play leash dead-zone=1,2 half-life=0.5
has '"half-life": [0.5], "dead-zone": [1, 2]'
exits 0 play magnet button=1,2 button=3,4
has '"button": [1, 2, 3, 4]'

exits 0 play spring --at 1/3:kick=1,2 --duration 2
has '{"time": 0, "name": "to", "value": [1, 1]}'
has '{"time": 0.3333333333333333, "name": "kick", "value": [1, 2]}], "duration": 2, "durationGiven": true, "columns": ["x", "y"]'
exits 0 play shake --at 0..1/0.5:hit=1
expect 'a repeat is written out' [ "$(sed '/^ "plain": /q' out | grep -c '^  {"time": .*"hit"')" -eq 3 ]
exits 0 play spring smooth-time=1000
has '"duration": 120,'

refuses 'did you mean spring' play sprung
refuses 'one recipe or all' play spring jump
refuses 'name it, as in' play --at 1:to=2
refuses 'does not write .png' play spring -o tune.png
for option in '--fps 30' '--method euler' '--hitch 1:0.2' '--physics-fps 50'; do
    # shellcheck disable=SC2086 # an option and its value
    refuses 'its own frame rates' play spring $option
done
refuses '--sweep does not apply' play spring --sweep bounce=0,0.5
refuses 'give it once, as bounce=0.5' play spring --at 1:bounce=0.5
refuses 'give --duration 120 or less' play spring --duration 121
refuses 'give --duration 120 or less' play spring --at 121:to=2
refuses 'nothing to play' play spring --duration 0
refuses 'limit of 1000' play shake --at 0..100/0.0001:hit=1

# track ROWS: a target whose every number needs all of its digits.
track() {
    awk -v rows="$1" 'BEGIN { print "time,to"; for (i = 0; i < rows; i++) printf "%.17g,%.17g\n", i / 61, sin(i) }'
}
track 1000 >long.csv
exits 0 play spring --input long.csv
at_most 'the bytes of the longest script' $(($(wc -c <out))) 299999
track 1001 >long.csv
refuses '1001 inputs are over' play spring --input long.csv -o tune.html
expect 'a refusal keeps the old page' cmp -s piped.html tune.html
track 3 >short.csv
exits 0 play spring --input short.csv --interpolate
refuses 'a target that wraps' play spring wrap=360 --input short.csv --interpolate

# Only numbers reach the page, so odd names of files, columns and sections leave no trace in it.
settle play spring bounce=0.3 --input short.csv >plain.html
for text in '</script>' '<!--' "$(printf 'a\342\200\250b')"; do
    mkdir -p "./$text"
    sed "1s|to|$text|" short.csv >"./$text/track.csv"
    printf '{"%s": {"bounce": 0.3}}\n' "$text" >"./$text/tuning.json"
    exits 0 play spring --input "$text/track.csv" --map "$text=to" --params "$text/tuning.json" --section "$text"
    expect "$text changes nothing" cmp -s plain.html out
    refuses 'bounce' play spring "bounce=$text"
done
expect 'one script ends' [ "$(grep -io '</script' all.html | wc -l)" -eq 1 ]

# A recording is cropped to the motion's clock, and its columns get the recipe's names.
printf 'frame,pos\n0,9\n30,0\n60,0.5\n90,1\n' >game.csv
exits 0 play decay --against game.csv --fps 30 --lead-in 1
has '"times": [0, 1, 2]'
has '"x": [0, 0.5, 1]'
exits 0 play jump --against game.csv --fps 30
has 'plays its demo' err
printf 't,a,b\n0,0,0\n121,1,2\n' >two.csv
refuses 'limits of 30000 rows and 120 s' play decay --against two.csv
printf 't,a,b\n0,0,0\n120,1,2\n' >two.csv
refuses 'pair them with --map' play decay --against two.csv
exits 0 play decay --against two.csv --map b=x
has '"x": [0, 2]'
refuses 'needs all four' play rotate --against two.csv --map a=qx
refuses 'one game' play decay --against two.csv --against game.csv
refuses 'one game' play decay --against two.csv --rule 'x += to - x'
refuses 'name it, as in' play --against two.csv

# Each NAME=VALUE goes to whichever of the rule and the recipe has that name.
exits 0 play spring bounce=0.2 to=3 k=0.25 ref-fps=30 --rule 'x += (to - x) * k // </script>'
has '"fps": 30'
has '"bounce": 0.2'
has '"name": "to", "value": 3}'
expect 'a rule cannot end the script' [ "$(grep -io '</script' out | wc -l)" -eq 1 ]
exits 0 play jump --rule 'if (held) v = 10; v -= 25 * dt; y += v * dt'
has '"input": "held"'
exits 0 play decay --rule "$(printf 'x += (to - x) * 0.1\r\n  x = min(x, 5)')"
has '* 0.1\n  x = min'
refuses 'k' play decay --rule 'x += (to - x) * k'
refuses 'no motion to draw' play decay --rule 'x = 2'
refuses 'on rotations' play rotate --rule 'x += (to - x) * 0.1'
refuses 'limit of 1000' play decay ref-fps=1001 --rule 'x += (to - x) * 0.1'

# Every opener that play may try is a mock. Each notes its call, and fails unless it is in WORKS.
# shellcheck disable=SC2086 # lists of words
${CC:-cc} ${CFLAGS:-} -D_XOPEN_SOURCE=700 -o terminal "$ROOT/tests/play/terminal.c"
folder="$PWD/a \$(b); c"
mkdir mocks "$folder"
cat >mocks/open <<'END'
#!/bin/sh
printf '%s\n' "${0##*/}" "$@" >>calls
[ "${0##*/}" = "$WORKS" ]
END
chmod +x mocks/open
for name in xdg-open first second 'my browser'; do cp mocks/open "mocks/$name"; done

# on_terminal BROWSER WORKS STATUS CALLS ARGUMENT...: in CALLS, PAGE stands for the page's path.
on_terminal() {
    browser=$1 works=$2 wanted=$3 calls=$4 status=0
    shift 4
    rm -rf "${folder:?}"/*
    : >calls
    # shellcheck disable=SC2086 # a list of words
    PATH="$PWD/mocks:$PATH" TMPDIR=$folder BROWSER=$browser WORKS=$works \
        ${EMULATOR:-} ./terminal settle play "$@" 2>err || status=$?
    page=$(find "$folder" -name '*.html')
    expect "exit $wanted with BROWSER=$browser" [ "$status" -eq "$wanted" ]
    expect "calls: $calls" [ "$(PAGE=$page awk '{ printf "%s%s", (NR > 1 ? " " : ""), ($0 == ENVIRON["PAGE"] ? "PAGE" : $0) }' calls)" = "$calls" ]
}

on_terminal first first 0 'first PAGE' spring bounce=0.3
expect 'the page is left for the browser' cmp -s piped.html "$page"
has "opened $page" err
on_terminal 'first::./absent:second --new %s --tab' second 0 'first PAGE second --new PAGE --tab' hold
on_terminal "./mocks/my browser" 'my browser' 0 'my browser PAGE' hold
on_terminal 'first ; second' first 0 'first ; second PAGE' hold
on_terminal '' xdg-open 0 'xdg-open PAGE'
on_terminal '' open 0 'xdg-open PAGE open PAGE' hold
on_terminal first none 2 'first PAGE xdg-open PAGE open PAGE' hold
has "open $page yourself, or set BROWSER" err
on_terminal first first 0 '' hold -o hold.html
on_terminal first first 2 '' hold --duration 0
expect 'a refusal leaves no folder' [ -z "$(ls "$folder")" ]
