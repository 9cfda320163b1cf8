# shellcheck shell=sh source=tests/lib.sh
# The patch of scan --diff applies, changes only what it must, and leaves nothing to find.
. "$ROOT/tests/lib.sh"

needs git || exit 0
export GIT_CEILING_DIRECTORIES="$PWD"

# mend FOLDER: applies its patch.
mend() { (cd "$1" && settle scan --diff 2>../err | git -c core.autocrlf=false apply --whitespace=nowarn); }

# becomes FILE BEFORE AFTER: both are formats for printf, and AFTER is exact to the byte.
becomes() {
    rm -rf one && mkdir one
    printf '%b' "$2" >"one/$1"
    printf '%b' "$3" >wanted
    mend one
    expect "patched: $1" cmp wanted "one/$1"
}

# stays REASON FILE TEXT: it is reported, and left out of the patch.
stays() {
    rm -rf one && mkdir one && printf '%b\n' "$3" >"one/$2"
    try scan one --diff
    expect "no patch: $1" [ "$status" -eq 0 -a ! -s out ]
    has "$1" err
}

mkdir games && cp "$ROOT"/tests/scan/games/*.* games
expect "the games' patch applies" mend games
try scan games
has 'Nothing found in 8 files'

before='v *= 0.9' after='v *= Math.pow(0.9, 60 * dt)'
becomes crlf.js "\0357\0273\0277function update(dt) {\r\n\t$before // caf\0351\r\n}" \
    "\0357\0273\0277function update(dt) {\r\n\t$after // caf\0351\r\n}"
becomes cr.js "function update(dt) {\r  $before\r}\r" "function update(dt) {\r  $after\r}\r"
becomes 'a "b" c.js' "function update(dt) { $before }" "function update(dt) { $after }"
becomes 'a b.js' "function update(dt) { $before }\n" "function update(dt) { $after }\n"

becomes level.js "class A extends Phaser.Scene { update(time, delta) { $before } }" \
    "class A extends Phaser.Scene { update(time, delta) { v *= Math.pow(0.9, 60 * delta / 1000) } }"

# git apply forgives a wrong line number. A drag's two lines become three, which moves the next hunk.
printf 'function update(dt) {\nv *= 0.9\nx += v\n\n\n\n\n\n\n\n\nw *= 0.9\n}\n' >hunks.js
try scan hunks.js --diff
has '@@ -9,5 +10,5 @@'

if needs iconv; then
    rm -rf one && mkdir one
    printf 'function update(dt) {\r\n%s\r\n}\r\n' "$before" | iconv -t UTF-16LE >one/a.js
    printf 'function update(dt) {\r\n%s\r\n}\r\n' "$after" | iconv -t UTF-16LE >wanted
    mend one
    expect "UTF-16 stays UTF-16" cmp wanted one/a.js
fi

stays 'no dt of a known unit' a.js 'function loop() { v *= 0.9; requestAnimationFrame(loop) }'
stays 'seconds, milliseconds or frames' a.js 'function update(delta) { x += (to - x) * 0.01 * delta }'
stays 'mended together' a.js 'function update(dt) { v *= 0.9; if (free) x += v }'
stays 'whole number' a.c 'int x;\nvoid update(float dt) { x += (100 - x) / 8; }'
stays 'block of its own' a.js 'function update(dt) { if (on) x += (to - x) * 5 * dt + 2 * dt }'
stays 'has been scaled' a.js 'function update(dt) { dt /= 3; x += (to - x) * 5 * dt }'
stays 'shares a value' a.js 'function update(dt) { const d = (to - x) * 0.1; to = 0; x += d }'
stays 'shares a value' a.js 'function update(dt) { const d = (to - x) * 0.1; x += d; y -= d }'
stays 'rest of its line' a.js 'function update(dt) { x = lerp(x, to, 0.1) + 3 }'
stays 'no dt of a known unit' a.js 'function update() { mixer.update(clock.getDelta()); v *= 0.9 }'
stays 'forces are vectors' a.rs 'struct B { p: Vec2, v: Vec2 }
fn update(b: &mut B, dt: f32) { b.v += (k * push - b.p * 9.0 + wind) * dt; b.v *= 0.9; b.v += g * dt; b.p += b.v * dt; }'

# mends BEFORE AFTER: as the body of a frame in JavaScript.
mends() { becomes a.js "function update(dt) {\n$1\n}\n" "function update(dt) {\n$2\n}\n"; }

kept='Math.pow(0.9, 60 * dt)'
mends 'x = lerp(to, x, 0.9)' "x = lerp(to, x, $kept)"
mends 'b.setVelocity(b.velocity.x * 0.9, b.velocity.y * 0.9)' "b.setVelocity(b.velocity.x * $kept, b.velocity.y * $kept)"
mends 's.setAlpha(s.getAlpha() * 0.9 + to * 0.1)' "s.setAlpha(s.getAlpha() + (to - s.getAlpha()) * (1 - $kept))"
mends 'v = v < 0.01 ? 0 : v * 0.9' "v = v < 0.01 ? 0 : v * $kept"
mends 'v = v * 0.9 + moved / dt * 0.1' "v += (moved / dt - v) * (1 - $kept)"
mends 'a += wrapAngle(to - a) * 0.1' 'a += wrapAngle(to - a) * (1 - Math.pow(1 - 0.1, 60 * dt))'
mends 'x += v * dt\ncollide()\nv *= 0.9' "x += v * dt\ncollide()\nv *= $kept"
mends 'const step = 6 * dt\nx = lerp(x, to, step)' 'const step = 1 - Math.pow(1 - 6 / 60, 60 * dt)\nx = lerp(x, to, step)'
mends 'v += 2 * (turn * way)\nv *= 0.9' "const kept = $kept\nv = v * kept + 2 * (turn * way) * 0.9 * (1 - kept) / (1 - 0.9)"
mends 'dt *= 1000\nv *= 0.9\nage += dt' 'dt *= 1000\nv *= Math.pow(0.9, 60 * dt / 1000)\nage += dt'
becomes a.cpp 'void A::Tick(float Dt) { Super::Tick(Dt); B->SetSpeed(0.9f * B->GetSpeed()); }' \
    'void A::Tick(float Dt) { Super::Tick(Dt); B->SetSpeed((float)FMath::Pow((double)0.9f, 60.0 * Dt) * B->GetSpeed()); }'

# Pixi's dt is in sixtieths of a second, whatever the game was tuned at.
echo 'app.ticker.add((delta) => { v *= 0.9 })' >pixi.js
try scan pixi.js --diff ref-fps=120
has 'Math.pow(0.9, 120 * delta / 60)'
