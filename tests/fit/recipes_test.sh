# shellcheck shell=sh source=tests/lib.sh disable=SC2046,SC2086 # tunings are lists of words
. "$ROOT/tests/lib.sh"

# same_rows A B: the greatest difference between two trajectories, as a share of its column's range.
# Only the rows' smooth columns count, since a switch that falls on a frame may go either way.
same_rows() {
    paste -d, "$1" "$2" | awk -F, 'NR > 1 { n = NF / 2; for (i = 2; i <= n; i++) {
            gap = $i - $(i + n); gap = gap < 0 ? -gap : gap; if (gap > worst[i]) worst[i] = gap
            if (NR == 2 || $i < low[i]) low[i] = $i; if (NR == 2 || $i > high[i]) high[i] = $i
            if ($i != int($i)) smooth[i] = 1 } }
        END { for (i in smooth) if (high[i] > low[i] && worst[i] > most * (high[i] - low[i])) most = worst[i] / (high[i] - low[i])
            print most + 0 }'
}

# fits_itself RECIPE WORD...: with nothing but the rows, fit finds words that play them again.
fits_itself() {
    settle "$@" >own.csv 2>err || return 0 # a tuning that the recipe refuses
    exits 0 fit "$1" --against own.csv
    lacks poor err
    settle "$1" $(cat out) --duration "$(tail -n 1 own.csv | cut -d, -f1)" >again.csv 2>err
    at_most "the answer for $*" "$(same_rows own.csv again.csv)" 1e-4
}

# tuning RECIPE SEED: two of its numbers, each up to twice or half its default.
tuning() {
    settle help "$1" | awk -v s="$2" 'function roll() { s = s * 48271 % 2147483647; return s / 2147483647 }
        /^Parameters/ { inside = 1 } /^$/ { inside = 0 }
        inside && match($0, /^ +(or )?[a-z-]+=[0-9.]+ /) {
            word = substr($0, RSTART, RLENGTH); sub(/^ +(or )?/, "", word); split(word, part, "=")
            if (part[2] > 0 && part[1] !~ /from|mass|ref-fps|factor/) { names[++n] = part[1]; values[n] = part[2] } }
        END { roll(); roll(); first = int(n * roll()); second = (first + 1 + int((n - 1) * roll())) % (n ? n : 1)
            for (i = 1; i <= n; i++) if (i == first + 1 || i == second + 1) printf "%s=%.3g ", names[i], values[i] * 2 ^ (2 * roll() - 1) }'
}

# A retuned magnet takes a second to find, so it waits for the long form.
seeds=1
! long_form || seeds=12
for recipe in $(settle list | cut -d ' ' -f 1); do
    fits_itself "$recipe"
    seed=0
    while [ $((seed += 1)) -le $seeds ] && { long_form || [ "$recipe" != magnet ]; }; do
        fits_itself "$recipe" $(tuning "$recipe" $((seed * 7919)))
    done
done

# Starts and targets in place of the demo, choices, values for each axis, and numbers with no default.
fits_itself decay half-life=0.03 from=5,5 to=-2,9
fits_itself ease curve=back-out time=0.4 from=3 to=9
has curve=back-out
fits_itself fling rate=3 velocity=-900 from=20
fits_itself fling rate=3 velocity=900 max=200
fits_itself glide velocity=-10 gravity=20 drag=linear --duration 3
fits_itself leash half-life=0.1,0.3
fits_itself jump fall-time=0.25
! long_form || fits_itself orbit yaw=2 distance=8
fits_itself zoom to=8 bounce=0.3
fits_itself rotate to=0,100deg,20deg bounce=0.4
fits_itself counter to=5000 half-life=0.3
# Neither of these two changes anything until the other has.
fits_itself healthbar delay=0.723 max-delay=2.55
# The pulse alone leads away from this one; the tempo leads to it.
! long_form || fits_itself heartbeat threshold=0.667 fast=227
