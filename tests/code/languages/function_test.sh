# shellcheck shell=sh source=tests/lib.sh
# `code --function` in each language's own runtime, against a numerical solution.
#
# A driver reads lines of "dt target". For each it prints a line with every function's x, and then
# the spring's and the decay's result for the last axis of a vector.
. "$ROOT/tests/lib.sh"
HERE=$ROOT/tests/code/languages/function

# Uneven frames, with pauses and hitches. The target wanders through several turns of 7.
awk 'BEGIN { srand(1); print 0, 0
    for (i = 1; i <= 200; i++) print (i % 20 ? i % 33 ? 0.002 + rand() * 0.04 : 0.5 : 0), to += rand() * 0.3 - 0.1 }' >frames

# Runge-Kutta, with the target going straight through each frame. A negative ratio means a decay.
awk 'function pull(x, v, to) { return omega * omega * (to - x) - 2 * zeta * omega * v }
    function advance(n, k, h, x, v, a, m, b, v2, v3, v4, a1, a2, a3, a4) {
        x = X[n]; v = V[n]; h = $1 / 400; omega = n == 4 ? log(2) / 0.2 : 8; zeta = n == 2 ? 0.3 : n == 3 ? 2.5 : 1
        for (k = 0; k < 400; k++) {
            a = was + ($2 - was) * k / 400; b = was + ($2 - was) * (k + 1) / 400; m = (a + b) / 2
            if (n == 4) {
                a1 = omega * (a - x); a2 = omega * (m - x - h / 2 * a1); a3 = omega * (m - x - h / 2 * a2)
                x += h / 6 * (a1 + 2 * a2 + 2 * a3 + omega * (b - x - h * a3))
                continue
            }
            a1 = pull(x, v, a); v2 = v + h / 2 * a1; a2 = pull(x + h / 2 * v, v2, m); v3 = v + h / 2 * a2
            a3 = pull(x + h / 2 * v2, v3, m); v4 = v + h * a3; a4 = pull(x + h * v3, v4, b)
            x += h / 6 * (v + 2 * v2 + 2 * v3 + v4); v += h / 6 * (a1 + 2 * a2 + 2 * a3 + a4)
        }
        X[n] = x; V[n] = v
    }
    { for (n = 1; n <= 4; n++) advance(n); was = $2
      printf "%.12g %.12g %.12g %.12g %.12g %.12g %.12g %.12g\n", X[1], X[2], X[3], X[4], X[1], X[4], X[1], X[4] }' frames >wanted

# generate FORMAT ENDING: the drivers call smooth_critical and so on, and give smooth_yaw and
# smooth_turn the target less whole turns.
generate() {
    mkdir "$1"
    cp frames "$1"
    while read -r name words; do
        # shellcheck disable=SC2086 # the words are several
        exits 0 code $words --function --name "$name" --format "$1" -o "$1/$name.$2"
    done <<END
critical spring smooth-time=0.25
ringing spring smooth-time=0.25 bounce=0.7
heavy spring smooth-time=0.25 damping-ratio=2.5
lerp decay half-life=0.2
yaw spring smooth-time=0.25 wrap=7
turn decay half-life=0.2 wrap=7
END
}

# agrees FORMAT TOLERANCE COMMAND...: the command runs in the format's folder.
agrees() {
    folder=$1 tolerance=$2
    shift 2
    (cd "$folder" && "$@" <frames) 2>err | grep '^-\{0,1\}[0-9]' >out
    near "$folder: the worst error of $*" "$(paste out wanted | awk '{
        if (NF != 16) worst = 99
        for (i = 1; i <= 8; i++) { d = $i - $(i + 8); d = d < 0 ? -d : d; if (!(d <= worst) || $i ~ /n/) worst = $i ~ /n/ ? 99 : d }
        } END { print NR == 201 ? worst : 99 }')" 0 "$tolerance"
}

if needs node; then
    generate js mjs
    cp "$HERE/drive.mjs" js
    agrees js 1e-8 node drive.mjs
    tsc=$BUILD/npm/node_modules/.bin/tsc
    if needs "$tsc"; then
        generate ts mts
        cp "$HERE/drive.mjs" ts
        expect 'strict TypeScript' "$tsc" --strict --target es2022 --module nodenext ts/*.mts
        agrees ts 1e-8 node drive.mjs
    fi
fi

generate lua lua
for lua in lua5.1 lua5.4 luajit; do
    if needs $lua; then agrees lua 1e-8 $lua "$HERE/drive.lua"; fi
done

generate c h
expect 'C compiles cleanly' cc -std=c99 -Wall -Wextra -Wconversion -Werror -Ic -o c/drive -x c "$HERE/drive.c.in" -lm
agrees c 1e-8 ./drive

if needs rustc; then
    generate rust rs
    cp "$HERE/drive.rs" rust
    expect 'Rust compiles cleanly' rustc --edition 2018 -D warnings -o rust/drive rust/drive.rs
    agrees rust 1e-4 ./drive
fi

if needs mcs mono; then
    generate cs cs
    expect 'C# compiles cleanly' mcs -warnaserror -out:cs/drive.exe cs/*.cs "$HERE/Drive.cs"
    agrees cs 1e-8 mono drive.exe
    generate unity cs
    expect 'C# for Unity compiles cleanly' mcs -warnaserror -define:UNITY -out:unity/drive.exe unity/*.cs "$HERE/Drive.cs"
    agrees unity 1e-4 mono drive.exe
fi

if needs godot3-server; then
    generate gd3 gd
    cp "$HERE/drive.gd" gd3
    : >gd3/project.godot
    agrees gd3 1e-4 env HOME="$PWD" timeout 60 godot3-server --path . -s drive.gd
    lacks 'SCRIPT ERROR' err
fi
