# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# The rows of 1 - exp(-4 t), which is decay rate=4.
cat >game.awk <<'END'
BEGIN {
    if (cap && fps > cap) fps = cap
    print "t,x" (y ? ",y" : "")
    for (k = 0; k <= 3 * fps; k++)
        if (k / fps < from || k / fps > to || !to)
            printf "%.9f,%.9f%s\n", k / fps, still ? 0 : 1 - exp(-4 * k / fps), y ? "," y : ""
}
END
rows() {
    file=$1 fps=$2
    shift 2
    awk -v fps="$fps" "$@" -f game.awk >"$file"
}
either_order() {
    refuses "$1" compare "$2" "$3" --tolerance 1e-4
    mv err first
    refuses "$1" compare "$3" "$2" --tolerance 1e-4
    expect 'the message is the same' cmp -s first err
}
rows slow 30
rows fast 60
rows ntsc 59.94
rows early 60 -v from=0.2 -v to=9
rows rested 60 -v from=1.5 -v to=9
rows late 60 -v to=0.5
rows holed 60 -v from=0.05 -v to=1
rows hitched 60 -v from=0.2 -v to=0.35
rows wide 60 -v y=2
rows blown 60 -v y=inf
rows blown-slow 30 -v y=-inf
rows still 60 -v still=1
rows still-slow 30 -v still=1

refuses '1/60 s apart' compare --exec 'cat fast # {fps}' --tolerance 1e-4
refuses vsync compare decay rate=4 --exec 'awk -v fps={fps} -v cap=60 -f game.awk' --fps 30,60,62 --tolerance 1e-4
exits 1 compare decay rate=5 --exec 'cat fast # {fps}' --tolerance 1e-4
lacks PASS
exits 0 compare --exec 'awk -v fps={fps} -v cap=59.94 -f game.awk' --fps 30,60 --tolerance 1e-4
lacks warning
either_order 'two frame rates' fast ntsc
either_order 'same rows' fast ./fast
either_order 'early ends' slow early
either_order 'late starts' slow late
either_order 'holed has no rows' slow holed
either_order 'slow has no y' slow wide
either_order blown blown-slow blown
either_order 'nothing moves' still still-slow
for file in slow fast; do
    awk -F, 'NR == 1; NR > 1 { printf "%s,%.2f\n", $1, $2 }' "$file" >"round-$file"
done
either_order 'rounded to 0.01' round-slow round-fast
exits 0 compare round-slow round-fast --tolerance 0.01
# At 1.5 s, exp(-6) of the motion is still to come.
either_order 'rested ends at' slow rested
exits 0 compare slow rested --tolerance 0.003
exits 0 compare slow rested --tolerance 1e-4 --duration 1.48
exits 0 compare wide slow --columns x --tolerance 1e-4

for file in early late holed; do
    refuses "$file" compare decay rate=4 --against "$file" --tolerance 1e-6
    exits 1 compare decay rate=5 --against "$file" --tolerance 1e-6
    exits 0 compare decay rate=4 --against "$file"
    has 'No verdict'
    printf '[a]\nrun = decay rate=4\nmatches = %s\n' "$file" >feel
    exits 2 check feel
done
refuses --lead-in compare decay rate=4 --against late --tolerance 1e-6
refuses 'to come' compare decay rate=4 --at 5:to=1.01 --against fast --tolerance 1e-6
refuses 'fast has no y' compare decay rate=4 to=1,1 --against fast --tolerance 1e-6
refuses 'nothing moves' compare spring to=0 --tolerance 1e-6
refuses 'to come' compare spring --hitch 0.1:2 --duration 1 --tolerance 1e-6
exits 0 compare decay rate=4 --against rested --tolerance 1e-6
lacks warning
exits 0 compare decay rate=4 --against hitched --tolerance 1e-6
has 'warning: hitched has no rows'
exits 0 compare fast ntsc --format json
has '"passed": null'
exits 2 compare fast ntsc --format json --tolerance 0.1
has '"passed": false'
printf '[a]\nrun = spring to=0\nbaseline = kept\n' >feel
exits 2 check --update feel

exits 0 compare decay rate=4 to=1,1 --against fast --columns x --tolerance 1e-6
has 'says nothing of y'
exits 0 compare decay rate=4 --against early --duration 0.18 --tolerance 1e-6 --format json
has '"warnings": ["--duration 0.18 cuts'
exits 0 compare spring --duration 0.2 --tolerance 1e-6 --format csv
has 'cuts the motion short' err

# The hint counts on the recording's own clock, whatever was given.
printf 't,x\n100,1\n100.016,1\n100.033,1\n' >later.csv
refuses 'add --lead-in 100' compare spring --against later.csv --lead-in 40 --tolerance 1e-6

# Both sides of each threshold. A rate may be 10% off, and over 2% gets a warning.
off_rate() { exits "$1" compare --exec "awk -v fps={fps} -v cap=$2 -f game.awk" --fps 30,120 --tolerance 1e-4; }
off_rate 2 108
has 'did not have that rate' err
off_rate 0 109.5
has 'really had 109.5 fps'
off_rate 0 117
has 'really had 117 fps'
off_rate 0 118
lacks warning
# gap STATUS FROM TO: between these rows the decay goes exp(-4 from) - exp(-4 to) of its way.
gap() {
    rows gapped 100 -v from="$2" -v to="$3"
    exits "$1" compare decay rate=4 --against gapped --tolerance 1e-6
}
gap 0 0.345 0.945 # 23%
gap 2 0.305 0.905 # 27%
gap 0 0.005 0.325 # 73%
gap 2 0.005 0.365 # 77%
gap 0 0.775 9     # 4.6% is to come
gap 2 0.735 9     # 5.4%

# Whoever gives a lead-in knows that the log starts late; but a quarter of the motion must be left.
refuses "settle fit" compare decay rate=4 --against late --lead-in 0 --tolerance 1e-6
rows tail 100 -v to=0.295
exits 0 compare decay rate=4 --against tail --lead-in 0 --tolerance 1e-6
has 'is compared from 0.3 s on'
