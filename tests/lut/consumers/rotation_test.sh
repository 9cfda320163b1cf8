# shellcheck shell=sh source=tests/lib.sh
# A baked rotation is played at POINTS even shares of 2 s. Its greatest angle from what `run` gives
# there must be within the stated error, and close enough to it that no keys were wasted.
. "$ROOT/tests/lib.sh"
POINTS=2000

play_csv() {
    awk -F, -v points=$POINTS 'NR > 1 { for (c = 2; c <= 5; c++) q[NR - 2, c] = $c } END {
        for (i = 0; i <= points; i++) {
            x = i / points * (NR - 2); k = int(x); x -= k
            for (c = 2; c <= 5; c++) printf "%.12g%s", q[k, c] * (1 - x) + q[k + 1, c] * x, c < 5 ? "," : "\n"
        } }' export
}

play_c() {
    cat >main.c <<END
#include "export"
#include <stdio.h>
#define AT(c) demo_q##c##_at((float)i / $POINTS)
int main(void) {
    for (int i = 0; i <= $POINTS; i++) printf("%.9g,%.9g,%.9g,%.9g\n", AT(x), AT(y), AT(z), AT(w));
}
END
    cc -o main main.c && ./main
}

play_gltf() {
    ln -sf "$BUILD/npm/node_modules" .
    cp "$ROOT/tests/lut/consumers/gltf.mjs" .
    node gltf.mjs export $POINTS
}

# turns FORMAT ERROR ARGUMENT...: unit quaternions a chord c apart differ by an angle 4 asin(c / 2).
turns() {
    format=$1 error=$2
    shift 2
    exits 0 lut "$@" --format "$format" --max-error "$error" --name demo -o export
    stated=$(sed -n 's/.*max error \(.*\) rad$/\1/p' err)
    "play_$format" >played
    angle=$(paste -d, truth played | awk -F, '{
        size = sqrt($6 ^ 2 + $7 ^ 2 + $8 ^ 2 + $9 ^ 2); minus = plus = 0
        for (c = 2; c <= 5; c++) { minus += ($c - $(c + 4) / size) ^ 2; plus += ($c + $(c + 4) / size) ^ 2 }
        angle = 4 * atan2(sqrt(minus < plus ? minus : plus), sqrt(minus < plus ? plus : minus))
        if (NF != 9) angle = 9
        if (angle > worst) worst = angle } END { print worst }')
    at_most "$format, $*: the stated error" "$stated" "$error"
    at_most "$format, $*: the angle" "$angle" "$stated"
    at_most "$format, $*: half of the error is used" "$(awk "BEGIN { print $error / 2 }")" "$angle"
}

set -- rotate to=0,170deg,0 bounce=0.3 --at 0.3:kick=0,25,4 --at 1.1:to=40deg,60deg,0 --duration 2
settle run "$@" --fps 1000 --columns t,qx,qy,qz,qw --digits 12 | sed 1d >truth
awk -F, 'BEGIN { print "t,qx,qy,qz,qw" } { s = NR % 3 ? 1 : -2
    printf "%s,%.12g,%.12g,%.12g,%.12g\n", $1, s * $2, s * $3, s * $4, s * $5 }' truth >flipped.csv
turns csv 1e-3 "$@"
turns csv 1e-2 flipped.csv
turns c 1e-3 "$@" --type q15
turns c 3e-2 "$@" --type u8
for format in unity unreal json glsl lua; do
    exits 0 lut "$@" --format $format --max-error 1e-3
    has ' rad' err
done
exits 1 lut "$@" --format c --type u8 --max-error 1e-3
refuses 'components apart' lut "$@" --normalize
printf 't,qx,qy,qz,qw\n0,0,0,0,1\n1,0,0,0,0\n' >zero.csv
refuses 'no rotation' lut zero.csv

# A steady turn is one slerp. A whole turn ends on the other sign, and still closes its loop.
awk 'BEGIN { print "t,qx,qy,qz,qw"; pi = atan2(0, -1)
    for (i = 0; i <= 300; i++) printf "%.12g,0,%.12g,0,%.12g\n", i / 300, sin(pi * i / 300), cos(pi * i / 300) }' >spin.csv
exits 0 lut spin.csv --loop --format gltf --keys linear --size 4
at_most 'three slerps make a turn' "$(json max_error)" 1e-5

if [ -d "$BUILD/npm/node_modules/three" ]; then
    for keys in cubic linear; do
        turns gltf 1e-3 "$@" --keys $keys
        turns gltf 1e-2 flipped.csv --keys $keys
    done
else
    echo "SKIP needs npm's three and gltf-validator in $BUILD/npm"
fi
