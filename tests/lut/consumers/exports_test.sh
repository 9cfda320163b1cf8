# shellcheck shell=sh source=tests/lib.sh
# Each consumer loads an export and prints its value at POINTS even shares of the duration, nearly
# all of them between keys. Those must be within the stated error of what `run` gives there.
. "$ROOT/tests/lib.sh"
POINTS=1999

# load_FORMAT: reads the file "export", and prints POINTS + 1 numbers.
load_c() {
    cat >main.c <<END
#include "export"
#include <stdio.h>
int main(void) {
    for (int i = 0; i <= $POINTS; i++) printf("%.17g\n", (double)demo_at($LAP + (float)i / $POINTS));
    return 0;
}
END
    strict='-Wall -Wextra -Wconversion -pedantic -Werror'
    # shellcheck disable=SC2086 # $strict is a list of flags
    c++ -x c++ $strict -fsyntax-only main.c && cc -std=c99 $strict -o main main.c && ./main
}

# The look-up is compiled apart, where any use of a float is an error. It is called at each 32nd u.
load_q16() {
    printf '#include "export"\nint64_t look(int32_t u) { return demo_at_q16(u); }\n' >look.c
    cat >main.c <<END
#include <stdint.h>
#include <stdio.h>
int64_t look(int32_t u);
int main(void) {
    for (int i = 0; i <= $POINTS; i++) printf("%.17g\n", (double)look(65536 / $POINTS * i - 65536 * $LAP) / 65536);
    return look(INT32_MIN) != look(0) || look(INT32_MAX) != look(65536 - $LAP) ? puts("0") : 0;
}
END
    strict='-Wall -Wextra -Wconversion -pedantic -Werror -mgeneral-regs-only -c look.c'
    # shellcheck disable=SC2086 # $strict is a list of flags
    aarch64-linux-gnu-gcc $strict && clang $strict && c++ -x c++ $strict && cc -std=c99 $strict &&
        cc -fsanitize=undefined -fno-sanitize-recover=all -o main main.c look.c && ./main
}

# The branches that GLSL ES 1.00 gets are also C, given its three built-in functions.
load_glsl() {
    cat >main.c <<END
#include <math.h>
#include <stdio.h>
#define mix(a, b, share) ((a) + ((b) - (a)) * (share))
#define clamp(u, low, high) fmin(fmax(u, low), high)
#define fract(u) ((u) - floor(u))
$(sed 's/__VERSION__/100/' export)
int main(void) {
    for (int i = 0; i <= $POINTS; i++) printf("%.9g\n", demo_at($LAP + (float)i / $POINTS));
    return 0;
}
END
    cc -o main main.c -lm && ./main
}

load_rust() {
    echo "include!(\"export\"); fn main() { for i in 0..=$POINTS { println!(\"{}\", demo_at($LAP.0 + i as f32 / $POINTS.0)); } }" >main.rs
    rustc -D warnings main.rs && ./main
}

load_js() {
    cp export export.mjs
    node -e "import('./export.mjs').then(m => { for (let i = 0; i <= $POINTS; i++) console.log(m.at($LAP + i / $POINTS)); })"
}

load_lua() {
    "$lua" -e "local m = dofile('export') for i = 0, $POINTS do print(m.at($LAP + i / $POINTS)) end"
}

load_css() {
    cp export export.css
    cat >page.html <<END
<link rel=stylesheet href=export.css><pre id=log></pre><script>
const easing = getComputedStyle(document.documentElement).getPropertyValue('--demo');
const animation = log.animate(null, {duration: $POINTS, easing, fill: 'both'});
animation.pause();
for (let i = 0; i <= $POINTS; i++) {
    animation.currentTime = i;
    log.textContent += '\nvalue ' + animation.effect.getComputedTiming().progress + '\n';
}
</script>
END
    sandbox=
    [ "$(id -u)" -ne 0 ] || sandbox=--no-sandbox
    chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync $sandbox --user-data-dir="$PWD/profile" \
        --dump-dom "file://$PWD/page.html" 2>chromium.log | sed -n 's/^value //p'
}

load_godot3() {
    : >project.godot
    cp export curve.tres
    printf 'extends SceneTree\nfunc _init():\n\tvar c = load("res://curve.tres")\n' >check.gd
    printf '\tfor i in range(%d):\n\t\tprint("value %%.9f" %% c.interpolate(i / %d.0))\n\tquit()\n' \
        $((POINTS + 1)) $POINTS >>check.gd
    HOME=$PWD godot3-server --path . -s check.gd 2>godot.log | sed -n 's/^value //p'
}

# Godot 4 is not at hand, but its points are laid out as Godot 3's are.
load_godot() {
    sed 's/format=3/format=2/' export >older
    mv older export
    load_godot3
}

load_gltf() {
    ln -sf "$BUILD/npm/node_modules" .
    cp "$ROOT/tests/lut/consumers/gltf.mjs" .
    node gltf.mjs export $POINTS
}

load_unity() {
    cp export Export.cs
    mcs -warnaserror -out:main.exe Export.cs "$ROOT/tests/lut/consumers/UnityStandIn.cs" && mono main.exe $POINTS
}

load_unreal() {
    awk -F, -v points=$POINTS -v row="${row:-demo}" 'NR == 1 { split($0, t) } $1 == row { k = 2
        for (i = 0; i <= points; i++) {
            time = t[NF] * i / points
            while (k + 1 < NF && t[k + 1] <= time) k++
            printf "%.9g\n", $k + ($(k + 1) - $k) * (time - t[k]) / (t[k + 1] - t[k]) } }' export
}

# holds FORMAT DURATION COLUMN 'RECIPE WORDS' OPTION...: LAP is added to u, to test wrapping.
# If set, loader replaces the format's own, and baked is the list of columns to export.
holds() {
    format=$1 duration=$2 column=$3 words=$4
    shift 4
    case " $* " in *' --loop '*) LAP=1 ;; *) LAP=0 ;; esac
    # shellcheck disable=SC2086 # $words is a list of them
    {
        settle $words --duration "$duration" --dt "$duration/$POINTS" --columns "$column" --no-header --digits 17 >truth
        try lut $words --duration "$duration" --columns "${baked:-$column}" --format "$format" --name demo "$@" -o export
    }
    stated=$(sed -n 's/.*max error //p' err)
    "load_${loader:-$format}" >values 2>>err
    worst=$(paste values truth | awk -v points=$POINTS 'NF == 2 && $1 ~ /^-?[0-9]/ { n++; e = ($1 - $2) ^ 2
        if (e > worst) worst = e } END { print n == points + 1 ? sqrt(worst) : "missing" }')
    at_most "${loader:-$format}, $words $*" "$worst" "$stated"
}

# Each starts on 0 and rests on 1, or peaks on 1, so that it is the same when CSS normalizes it.
curves() {
    target=$1
    shift
    holds "$target" 2 x 'spring response=0.6 damping-ratio=0.4' --max-error 1e-3 "$@"
    holds "$target" 0.4 pulse 'heartbeat from=0' --loop --max-error 2e-3 "$@"
    holds "$target" 3 progress 'hold held=1 --at 0.6:held=0 --at 0.7:held=1 --at 1.7:held=0 --at 1.8:held=1' "$@"
}

# A file name that would end or continue a comment, if it were not made safe.
hostile() {
    printf 't,x,a b,a-b\n0,0,1,2\n1,1,2,3\n' >'*\ ??'
    mkdir -p '*'
    cp '*\ ??' "$(printf '*/x\n#error')"
    settle lut "$(printf '*/x\n#error')" --format "$1" --name demo --map "z=\\" -o export 2>err
}

! needs cc c++ || {
    curves c
    for type in f64 q16 q15 u8; do
        holds c 2 x 'spring bounce=0.6 from=-3 to=40000' --type $type
    done
    hostile c
    expect 'a comment stays a comment' sh -c 'echo "#include \"export\"" | cc -Wall -Werror -fsyntax-only -x c -'
}
! needs cc c++ clang aarch64-linux-gnu-gcc || (
    loader=q16 POINTS=2048
    for type in q16 q15 u8; do
        holds c 0.4 pulse 'heartbeat from=0' --loop --type $type
        holds c 2 x 'spring bounce=0.6 from=-3 to=40000' --type $type
        holds c 2 x 'spring bounce=0.6 from=0.2 to=-0.4' --type $type --size 70000
    done
)
! needs cc || curves glsl
! needs rustc || curves rust
! needs node || curves js
for lua in lua5.4 lua5.1 luajit; do
    ! needs $lua || curves lua
done
# A ramp's samples all differ, and the module has three names. Its duration is one of the samples.
! needs lua5.1 luajit || {
    exits 0 lut ease curve=linear --size 262140 -o most.lua
    lacks 'Lua 5.1' err
    expect 'Lua 5.1 loads as much as it is said to' lua5.1 most.lua
    exits 0 lut ease curve=linear --size 262141 -o over.lua
    has 'Lua 5.1 cannot' err
    expect 'and no more' sh -c 'lua5.1 over.lua 2>&1 | grep -q "constant table overflow"'
    exits 0 lut ease curve=linear from=-1 --size 1048576 -o largest.lua
    expect 'LuaJIT loads the largest table' luajit -e 'assert(dofile("largest.lua").at(1) == 1)'
}
if [ -d "$BUILD/npm/node_modules/typescript" ]; then
    settle lut spring --format js -o one.js 2>err
    settle lut bob speed=3 --loop --format js -o two.js 2>err
    cp one.js typed_one.ts
    cp two.js typed_two.ts
    cat >use.ts <<END
import { at } from './one.js';
export const value: number = at(0.5);
// @ts-expect-error: u is a number
at('half');
END
    expect 'strict TypeScript' "$BUILD/npm/node_modules/.bin/tsc" --strict --noUncheckedIndexedAccess \
        --allowJs --checkJs --noEmit one.js two.js typed_one.ts typed_two.ts use.ts
else
    echo "SKIP needs npm's typescript in $BUILD/npm"
fi
! needs chromium || curves css
! needs godot3-server || { curves godot3 && curves godot; }
! needs mcs mono || curves unity
curves unreal
for column in x vx to-x; do
    baked=x,vx,to-x row=demo_$(echo $column | tr - _)
    holds unreal 2 $column 'spring bounce=0.5 --at 0.7:to=-1' --max-error 2e-3
done
baked='' row=''
if [ -d "$BUILD/npm/node_modules/three" ]; then
    curves gltf
    curves gltf --keys linear
else
    echo "SKIP needs npm's three and gltf-validator in $BUILD/npm"
fi

compiles() {
    printf '%b\n' "$1" >prologue
    printf '%b\n' "$2" | cat prologue export - >shader.frag
    shift 2
    glslangValidator "$@" shader.frag >out && ! grep -q WARNING out
}
needs glslangValidator || exit 0
for words in spring 'heartbeat from=0 --loop' 'hold held=1 --at 1.5:held=0'; do
    # shellcheck disable=SC2086 # $words is a list of them
    settle lut $words --name demo -o export --format glsl 2>err
    for version in 130 '300 es\nprecision highp float;' '330 core' 450; do
        expect "GLSL ${version%%\\*}, $words" compiles "#version $version" 'out vec4 c; void main() { c = vec4(demo_at(0.5)); }'
    done
    for version in '100\nprecision highp float;' 110 120; do
        expect "GLSL ${version%%\\*}, $words" compiles "#version $version" 'void main() { gl_FragColor = vec4(demo_at(gl_FragCoord.x)); }'
    done
    # shellcheck disable=SC2086
    settle lut $words --name demo -o export --format hlsl 2>err
    expect "HLSL, $words" compiles '' 'float4 main() : SV_Target { return demo_at(0.5); }' -D -V -e main -o shader.spv
done
settle lut spring --size 1025 --name demo -o export --format glsl 2>err
expect 'a long table in GLSL 120' compiles '#version 120' 'void main() { gl_FragColor = vec4(demo_at(gl_FragCoord.x)); }'
