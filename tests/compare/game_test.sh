# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

cat >game.awk <<'END'
BEGIN {
    print "t,x"
    for (k = 0; k <= 2 * fps; k++) {
        printf "%.7f,%.7f\n", k / fps, x
        x += (1 - x) * (way == "exp" ? 1 - exp(-4 / fps) : way == "euler" ? 4 / fps : 0.1)
    }
}
END
exits 0 compare --exec 'awk -v fps={fps} -v way=exp -f game.awk' --tolerance 1e-5
exits 1 compare --exec 'awk -v fps={fps} -v way=lerp -f game.awk' --tolerance 1e-5
exits 0 compare decay rate=4 --exec 'awk -v fps={fps} -v way=exp -f game.awk' --tolerance 1e-5
exits 1 compare decay rate=5 --exec 'awk -v fps={fps} -v way=exp -f game.awk' --tolerance 1e-5

awk -v fps=31.7 -v way=exp -f game.awk >slow
awk -v fps=143.9 -v way=exp -f game.awk >fast
awk -v fps=31.7 -v way=euler -f game.awk >euler
exits 0 compare slow fast --tolerance 1e-5
exits 1 compare euler fast --tolerance 0.01
reports max_error 0 3e-7 compare decay rate=4 --against slow
settle healthbar --fps 31.7 >slow 2>err
settle healthbar --fps 47.3 >fast 2>err
refuses 'too coarse to tell' compare slow fast --tolerance 1e-5
printf 't,health,chip\n50,1,1\n51,1,1\n' >late
refuses 'same times' compare slow late
refuses 'give two' compare slow

cat >hold.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    float dt = (float)atof(argv[1]), progress = 0;
    int fired = 0, most = argc > 3 ? 2 : 1;
    puts("t,progress,fired");
    for (int k = 0; k * atof(argv[1]) <= atof(argv[2]); k++) {
        printf("%.9f,%.9f,%d\n", k * atof(argv[1]), progress, fired);
        progress += dt;
        if (progress >= 1) { progress = 1; fired += fired < most; }
    }
    return 0;
}
END
${HOST_CC:-cc} -o hold hold.c
exits 1 compare hold held=1 --duration 2 --exec './hold {dt} {duration}' --tolerance 1e-4
exits 0 compare hold held=1 --duration 2 --exec './hold {dt} {duration}' --tolerance 1e-4 --time-tolerance 1/30
exits 1 compare hold held=1 --duration 2 --exec './hold {dt} {duration} twice' --tolerance 1e-4 --time-tolerance 1/30

mkdir "it's scratch"
TMPDIR="$PWD/it's scratch"
export TMPDIR
exits 0 compare chase --tolerance 1e-6 --exec 'settle chase --input {inputs} --fps {fps} --duration {duration}'
refuses 'out of coins' compare spring --exec 'echo out of coins >&2; exit 3 # {fps} {inputs}'
has 'status 3' err
refuses 'printed nothing' compare --exec 'true {fps}'
refuses 'signal 9' compare --exec 'kill -9 $$ # {fps}'
refuses '256 MiB' compare --exec 'yes {fps}'
refuses 'no {fps} or {dt}' compare --exec 'cat slow'
refuses 'timeout' compare spring --timeout 0.2 --exec '(sleep 0.6; touch survived) & sleep 9 # {fps} {inputs}'
exits 0 compare --exec '(sleep 0.4; touch survived) & settle spring --fps {fps}' --fps 30,60
sleep 1
expect 'no process is left' [ ! -e survived ]
expect 'no temporary file is left' rmdir "$TMPDIR"

settle decay rate=4 --duration 2 >whole
head -n 4 whole >short
exits 0 compare decay rate=4 to=1,1 --against whole
has 'whole has no y'
refuses '--against' compare decay ./whole
awk 'BEGIN { print "t,x"; for (t = 0; t < 2; t += 0.03) printf "%.9f,%.9f\n", 50 + t, (370 - 20 * exp(-4 * t)) % 360 }' >angles
reports max_error 0 1e-6 compare decay rate=4 wrap=360 from=350 to=10 --against angles --lead-in 50

# A game that is the same at every rate, but tuned otherwise, is wrong and has no divergence.
cat >steady.awk <<'END'
BEGIN {
    print turns ? "t,qx,qy,qz,qw" : "t,x"
    for (k = 0; k <= 2 * fps; k++) {
        x = 1 - exp(-(rate + slope * fps) * k / fps)
        if (turns) printf "%.17g,0,%.17g,0,%.17g\n", k / fps, sin(x), cos(x)
        else printf "%.17g,%.17g\n", k / fps, x
    }
}
END
steady='awk -v fps={fps} -v rate=20 -f steady.awk'
for recipe in 'decay rate=3' 'spring bounce=0.5' 'decay rate=3 --at 0.51:to=2'; do
    # shellcheck disable=SC2086 # a list of words
    reports max_divergence 0 1e-5 compare $recipe --duration 2 --exec "$steady"
done
reports max_divergence 0 1e-5 compare rotate to=0,-2,0 --duration 2 --exec "${steady%% *} -v turns=1 ${steady#* }"
# This error passes half a turn, and is still smooth: a cubic is good to a few times (omega dt)^4.
reports resolution 0 1e-4 compare rotate to=0,-2,0 --duration 2 --fps 120,144 \
    --exec 'awk -v turns=1 -v fps={fps} -v rate=3 -f steady.awk'
exits 0 compare decay rate=3 --duration 2 --exec "$steady"
has 'The runs agree, but are wrong'
has 'settle fit finds its parameters'
has 'call set_target at the start'
# Rates of 3.5 and 3.6 differ by up to (35/36)^35 / 36, which shows between rows too.
reports max_divergence 0.010363 5e-5 compare decay rate=1 --duration 2 --fps 50,60 \
    --exec 'awk -v fps={fps} -v rate=3 -v slope=0.01 -f steady.awk'
# Wide bounds are shown, and are no evidence of agreement.
exits 0 compare decay rate=3 --duration 2 --fps 11,13 --exec "$steady"
has 'at most'
has 'It is wrong: x'
printf '[a]\nrun = decay rate=3 --duration 2\nexec = %s\nrates = 50,60\ndivergence <= 1e-6\n' "$steady" >steady.check
exits 2 check steady.check --allow-exec
has 'too coarse' err
