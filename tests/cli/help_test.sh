# shellcheck shell=sh source=tests/lib.sh
# Help comes from the tables, so holding the manual to the help holds it to the tables.
. "$ROOT/tests/lib.sh"

# rows HEADING: the first word of each row under a heading of the last output.
rows() {
    awk -v heading="$1" '/^[A-Z]/ { inside = index($0, heading) == 1; next }
        inside && /^   or / { print $2 } inside && /^  [^ ]/ { print $1 }' out
}

# same NAME: the files help and manual hold the same lines.
same() {
    sort -u help >help.sorted
    sort -u manual | diff help.sorted - >out
    expect "$1" [ ! -s out ]
}

exits 0
has 'Start here'
rows Commands >commands
exits 0 --version
has 'settle 1.'
refuses 'did you mean spring?' help sprung

# The usual slips are led to what was meant.
refuses 'see settle help decay' lerp
refuses 'see settle help spring' help SmoothDamp
refuses 'see settle help spring' fit smoothdamp --goal overshoot=10%
: >log.csv
refuses 'name it after --against' fit log.csv
refuses 'write damping-ratio' spring damping=0.5
refuses 'exec = COMMAND' check --init spring --exec game
exits 1 fit spring --goal overshoot=10
has 'if you mean 10%' err
exits 0 rotate to=0,90,0
has 'if you mean 90deg' err
exits 0 pendulum from=45
has 'if you mean 45deg' err
exits 0 rotate to=0,90deg,3 kick=0,20,0
expect 'but a likely angle, or a speed, is left alone' [ ! -s err ]

: >help
while read -r command; do
    exits 0 "$command" --help
    exits 0 help "$command"
    { rows Options && rows 'More options'; } >options
    cat options >>help
    sed -n '/^As in/,/^$/p' out | tr ' ' '\n' | grep -e '^--' >>options
    expect "$command starts with a few options" [ "$(rows Options | wc -l)" -le 8 ]
    expect "and shows none twice" [ -z "$(sort options | uniq -d)" ]
    expect "the manual has $command" grep -q "Cm $command" "$ROOT/man/settle.1"
done <commands
printf '%s\n' --help --version >>help
sed -n 's/^\.It .*Fl \(-[a-z-]*\).*/-\1/p' "$ROOT"/man/*.[157] >manual
same 'the manual has the options'

# Each reference leads to a page or to a heading of its own page, and each page is referred to.
sed -n 's/^\.Xr \(settle[a-z-]*\) \([0-9]\).*/\1.\2/p' "$ROOT"/man/*.[0-9] >manual
(cd "$ROOT/man" && printf '%s\n' *.[0-9]) >help
same 'the references are to the pages'
for page in "$ROOT"/man/*.[0-9]; do
    sed -n 's/ [.,;]$//; s/^\.Sx //p' "$page" | while read -r heading; do
        grep -qx "\.S[hs] $heading" "$page" || echo "$page: $heading"
    done
done >out
expect 'and to their headings' [ ! -s out ]

for recipe in $(settle list | cut -d ' ' -f 1); do
    exits 0 help "$recipe"
    cp out out.help
    { rows Parameters && rows Inputs && rows Methods | grep -v '^exact$'; } >help
    awk -v name="$recipe" '/^\.S[sh] / { inside = $2 == name }
        inside && /^\.It Cm / { for (i = 3; i <= NF; i++) if ($i != "," && $i != "|") print $i }' \
        "$ROOT/man/settle-recipes.7" >manual
    same "the manual has the fields, defaults and methods of $recipe"
    awk '/^[A-Z]/ { inside = /^Or in/; next } inside' out.help | tr -s ' ' '\n' | grep . | while read -r name; do
        has "$name" "$ROOT/man/settle-engines.7"
    done
done
