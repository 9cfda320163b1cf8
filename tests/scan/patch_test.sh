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
stays 'mended together' a.js 'function update(dt) { const d = (to - x) * 0.1; x += d; y -= d }'
stays 'shares a value' a.js 'function update(dt) { const d = (to - x) * 6 * dt; x += d; y -= d }'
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

# An assignment within another, and gl-matrix, whose first argument takes the result.
mends 'x += v *= 0.9' "const kept = $kept\nx += v * 0.9 * (1 - kept) / (1 - 0.9)\nv *= kept"
mends 'y = 3 + (v *= 0.9)' "y = 3 + (v *= $kept)"
mends 'vec3.scale(v, v, 0.9)' "vec3.scale(v, v, $kept)"

# held REASON BODY [REST]: as stays, for the body of a frame in JavaScript.
held() { stays "$1" a.js "function update(dt) {\n$2\n}\n${3:-}"; }

# A step with no dt is tied to its speed, by whatever path it reaches that.
held 'mended together' 'ship.v *= 0.9; move(ship)' 'function move(s) { s.x += s.v }'
held 'mended together' 'v *= 0.9; push(ship, v)' 'function push(s, by) { s.x += by }'
held 'mended together' 'v *= 0.9; const step = v * 2; x += step'
held 'mended together' 'v.multiplyScalar(0.9); tmp.copy(v).multiplyScalar(2); p.add(tmp)'
held 'mended together' 'v *= 0.9; if (free) x = (x + v) % 360'
held 'mended together' 'velocity *= 0.9; body.translate(velocity)'
stays 'mended together' a.c 'void drag(float *a, float dt) { *a *= 0.9f; }\nvoid update(float dt) { drag(&v, dt); x += v; }'
mends 'a.v *= 0.9\nif (free) b.x += b.v' "a.v *= $kept\nif (free) b.x += b.v"
mends 'pan *= 0.9\ncanvas.translate(pan, 0)' "pan *= $kept\ncanvas.translate(pan, 0)"
mends 'if (grounded) v *= 0.9\nw = 0\nv *= 0.9\nx += v' \
    "if (grounded) v *= $kept\nw = 0\nconst kept = $kept\nx += v * 0.9 * (1 - kept) / (1 - 0.9)\nv *= kept"
mkdir two
echo 'class Body { update(dt) { this.x += this.v } }' >two/body.js
echo 'class Ship extends Body { update(dt) { this.v *= 0.9; super.update(dt) } }' >two/ship.js
echo 'class Puff { update(dt) { this.v *= 0.9 } }' >two/puff.js
try scan two --diff
has 'ship.js:1: not in the patch: line 1 of two/body.js' err
has '+class Puff'

# Statements are joined only where nothing notices.
held 'may read its state' 'v -= Math.sin(x) * 0.1; v *= 0.9; x += v'
held 'mended together' 'v += 1; if (v > 3) { if (on) y = 0 } v *= 0.9'
held 'mended together' 'v += 1; y = peek(); v *= 0.9' 'function peek() { return v }'
held 'mended together' 'v.x += 1; y = v.length(); v.x *= 0.9'
held 'mended together' 'switch (mode) { case 0: v *= 0.9; case 1: x += v }'
held 'shares a value' 'const d = to - v; v += d * 0.1; to = 0; v -= 9 * dt'
held 'something else too' 'y += w *= keep; if (w > 2) z = 1; y *= 1 - 3 * dt'

# A copy or a second name is followed back to what it was given.
for step in 'const {vx} = this; this.x += vx' 'let by; ({vx: by} = this); this.x += by' \
    'const [by] = [this.vx]; this.x += by' 'this.x += speed(this)' 'this.x += this["vx"]'; do
    held 'mended together' "this.vx *= 0.9; $step" 'function speed(of) { return of.vx }'
done
held 'mended together' 'this.vel.x *= 0.9; const {vel: {x}} = this; this.x += x'
held 'mended together' 'const own = this.vel; own.x *= 0.9; this.x += this.vel.x'
held 'mended together' 'ship.v *= 0.9; if (free) hero.x += hero.v' 'const hero = ship'
stays 'mended together' a.rs 'fn update(&mut self, dt: f32) { self.vx *= 0.9; let (a, b) = (self.vx, self.vy); self.x += a; }'
stays 'mended together' a.cpp 'void update(float dt) { vel.x *= 0.9f; auto [across, up] = vel; left += across; }'
for reader in 'y = me.v' 'const {v} = ship' 'y = hero.v' 'y = all[0].v'; do
    held 'mended together' "const me = ship; ship.v += 1; $reader; ship.v *= 0.9" 'const hero = ship'
done
for reader in 'y = this.v' 'var me = this; y = me.v' 'y = Speed' 'y = Pace'; do
    stays 'mended together' A.cs "class A { float Speed => v; float Pace { get { return v; } }
void Update(float dt) { v += 1; $reader; v *= 0.9f; } }"
done
stays 'mended together' a.gd 'func _process(delta):\n\tv += 1\n\ty = self.v\n\tv *= 0.9'
stays 'mended together' a.js 'class A { get speed() { return this.v }
update(dt) { this.v *= 0.9; this.x += this.speed } }'
held 'may read its state' 'const me = this; this.v += (to - me.x) * 0.1; this.v *= 0.8; this.x += this.v'
mends 'this.vx *= 0.9\nconst {vy} = this\nthis.y += vy' "this.vx *= $kept\nconst {vy} = this\nthis.y += vy"
mends 'a.v *= 0.9\ny = b.v\na.x += a.v' \
    "y = b.v\nconst kept = $kept\na.x += a.v * 0.9 * (1 - kept) / (1 - 0.9)\na.v *= kept"

# States that drive each other stay as they are. One that only follows another is mended.
held 'drive each other' 'v += (y - x) * 0.1; v *= 0.9; x += v; w += (x - y) * 0.1; w *= 0.9; y += w'
held 'drive each other' 'x = lerp(x, y, 0.1); const gap = z - y; y += gap * 0.1; z = lerp(z, x, 0.1)'
held 'drive each other' 'x = lerp(x, y, 6 * dt); y += x * 0.01'
held 'drive each other' 'v += (to - x) * 40 * dt; v *= 0.9; x += v * dt; x += 0.5'
held 'mended together' 'v *= 0.9; x += v; y += x * 0.01'
mends 'ship.x = lerp(ship.x, to, 0.1)\nview.x = lerp(view.x, ship.x, 0.1)' \
    'ship.x = lerp(ship.x, to, 1 - Math.pow(1 - 0.1, 60 * dt))\nview.x = lerp(view.x, ship.x, 1 - Math.pow(1 - 0.1, 60 * dt))'
mends 'v = lerp(v, to - x, 0.1)\nx += v * dt' 'v = lerp(v, to - x, 1 - Math.pow(1 - 0.1, 60 * dt))\nx += v * dt'

# To mend the spring would move a line from between the drag's, and a second scan would differ.
held 'goes with line' 'x += u\nv += (x - y) * 0.05\nv *= 0.8\nu *= 0.9\ny += v'

# A macro is pasted as text: with the first K, 2 * K is 1.35.
for macro in 'K 0.45f + 0.45f' 'K HALVES\n#define HALVES 0.45f + 0.45f' 'K 9.0f / 10'; do
    stays 'macro K lacks brackets' a.c "#define $macro\nvoid update(float dt) { v *= 0.9f; v += K; }"
done
stays 'macro LERP lacks brackets' a.c '#define LERP(a, b, t) (a + (b - a) * t)\nvoid update(float dt) { x = LERP(x, to, 0.1f); }'
echo '#define K (0.45f + 0.45f)' >bracketed.c
echo 'void update(float dt) { x = lerp(x, to, 0.1f * K); }' >>bracketed.c
try scan bracketed.c --diff
has '1.0 - 0.1f * K'
stays 'uses a decimal' A.cs 'class A { decimal v; void Update(float dt) { v -= v / 10; } }'
stays 'uses a decimal' A.cs 'class A { void Update(float dt) { bank.v *= 0.9m; } }'

# What would not compile.
held 'block of its own' 'if (on)\nv = v * 0.9\n+ 2'
stays 'block of its own' a.cpp 'void update(float dt) { switch (mode) {\ncase 0:\nv *= 0.9f;\nx += v;\ncase 1: break; } }'
stays 'block of its own' a.lua 'function love.update(dt)\nv = v * 0.9\nx = x + v\n::done::\ndraw()\nend'
stays 'pow hides' a.c 'void update(float dt) { float pow = 3; v *= 0.9f; }'

# A smaller weight would stop a whole number further from its target.
held 'whole number' 'x = Math.round(lerp(x, to, 0.1))'
held 'whole number' 'x = lerp(x, to, 0.1) | 0'
for declaration in 'uint8_t a[2]' 'unsigned char *a' 'typedef int fixed; fixed a[2]'; do
    stays 'whole number' a.c "$declaration;\nvoid update(float dt) { a[0] *= 0.9f; }"
done
stays 'whole number' a.gd 'var n := 9\nfunc _process(delta):\n\tn *= 0.9'
stays 'whole number' a.gd 'var n = 9\nfunc _process(delta):\n\tn += (100 - n) / 8'

# A dt that is not the frame's own length at ref-fps.
held 'capped at 16 ms' 'dt = Math.min(dt, 0.016); x = lerp(x, to, 5 * dt)'
held 'capped at 16 ms' 'if (dt > 0.016) dt = 0.016; x = lerp(x, to, 5 * dt)'
held 'unscaled' 'dt *= slowMotion; v *= 0.9; age += dt'
mends 'dt = Math.min(dt, 1 / 60)\nv *= 0.9\nage += dt' "dt = Math.min(dt, 1 / 60)\nv *= $kept\nage += dt"
unity='using UnityEngine;\nclass A { void Update() { float dt = Time.deltaTime * 2;'
becomes A.cs "$unity v *= 0.9f; } }" "$unity v *= (float)System.Math.Pow(0.9f, 60.0 * Time.deltaTime); } }"

# A variable named dt need not be a number of seconds, nor have a value.
held 'no dt of a known unit' 'ease()' 'function ease(dt) { v *= 0.9 }'
stays 'no dt of a known unit' a.js 'function loop(t) { var dt; v *= 0.9; dt = (t - last) / 1000; x += dt; requestAnimationFrame(loop) }'
stays 'no dt of a known unit' a.rs 'fn update(&mut self) { let dt = Instant::now() - self.last; self.v *= 0.9; }'

# timed DECLARATION: the patch of a decay in a loop of C++.
timed() {
    printf 'int main() { while (on) { %s; v *= 0.9f; window.display(); } }\n' "$1" >timed.cpp
    try scan timed.cpp --diff
}
timed 'float dt = clock.restart().asMilliseconds()'
has '60.0 * dt / 1000.0)'
timed 'float dt = duration_cast<microseconds>(now - last).count() / 1e6f'
has '60.0 * dt)'
for declaration in 'sf::Time dt = clock.restart()' 'auto dt = now - last' 'float dt = clock.restart().asMicroseconds()'; do
    timed "$declaration"
    has 'no dt of a known unit' err
done
timed 'float dt = duration<float, std::milli>(now - last).count()'
has '60.0 * dt / 1000.0)'
stays 'no dt of a known unit' a.cpp 'void update(sf::Time dt) { v *= 0.9f; ship.advance(dt); }'
stays 'no dt of a known unit' a.c 'void update(Uint32 dt) { v *= 0.9f; x += speed * dt; }'
held 'no dt of a known unit' 'v *= 0.9; x += 0.005 * dt'
mends 'v *= 0.9\nx += speed * dt / 1000' 'v *= Math.pow(0.9, 60 * dt / 1000)\nx += speed * dt / 1000'
