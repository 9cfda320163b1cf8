# shellcheck shell=sh source=tests/lib.sh
# What scan finds and leaves alone. In games/, each line that it must find says "found".
. "$ROOT/tests/lib.sh"

places() { sed -n 's/.*"file": "\([^"]*\)", "line": \([0-9]*\),.*/\1:\2/p' out | sort -u; }

# finds COUNT FILE TEXT [OPTION...]: in a folder with just that file.
finds() {
    count=$1 file=$2 text=$3
    shift 3
    rm -rf one && mkdir one && printf '%b\n' "$text" >"one/$file"
    try scan one --format json "$@"
    expect "finds $count: $text" [ "$status" -eq 0 -a "$(grep -c '"end_line"' out)" -eq "$count" ]
}

in_update() { finds "$1" a.js "function update(dt) {\n$2\n}" ${3:+"$3"}; }

mkdir games && cp "$ROOT"/tests/scan/games/*.* games
grep -n 'found' games/* | cut -d: -f1,2 | sort >wanted
try scan games --format json
places >got
expect "the marked lines, and no others" cmp wanted got
expect "a comment silences one" [ "$(json silenced)" -eq 1 ]
exits 0 scan games

# Twice as many frames of q^n are q^2n, and q - q^2 is at most 1/4.
in_update 1 'x += (to - x) * 0.1'
near "a constant lerp's divergence" "$(json divergence)" 0.25 0.001
has 'twice as fast at 120 fps as at 60'
exits 1 scan one --tolerance 24%
exits 0 scan one --tolerance 26%
try scan one ref-fps=30
has 'twice as fast at 60 fps as at 30'
has '30 * dt'
try scan one --format github --tolerance 1%
has '::error title=settle scan,file=one/a.js,line=2,endLine=2,col=1::'

# The worst come first. An unknown constant cannot pass a tolerance.
in_update 2 'a = lerp(a, to, 2 * dt)\nb *= 0.9'
expect "the decay is first" [ "$(json line)" -eq 3 ]
in_update 1 'a = lerp(a, to, settings.speed * dt)'
has 'if settings.speed is 10'
exits 1 scan one --tolerance 5%

in_update 0 'x += (to - x) * (1 - Math.exp(-4 * dt)); v *= Math.pow(0.5, dt); w *= 0.5 ** dt'
in_update 0 'const d = to - x, far = Math.abs(d); x += d / far * 5 * dt'
in_update 0 'x = lerp(x, x + turn, 5 * dt)'
in_update 0 'x = lerp(start, end, 5 * dt); y = lerp(a.y, b.y, 0.5)'
in_update 0 'x = lerp(before.x, after.x, saved / dt)'
in_update 0 'speed = input; speed *= 0.9'
in_update 0 'if (y > floor) { y = floor; v *= 0.9 }'
in_update 0 'if (near) v *= 0.5'
in_update 0 'if (collides(a, b)) v *= 0.9'
in_update 0 'timer += dt; if (timer > 1) { timer -= 1; v *= 0.9 }'
in_update 0 'saved += dt; while (saved >= 0.01) { v *= 0.9; saved -= 0.01 }'
in_update 0 '// settle: ignore\nv *= 0.9'
in_update 1 'w *= 0.9 // settle: ignore\nv *= 0.9'
in_update 0 'if (now - last < interval) return; v *= 0.9'
in_update 0 'x += 3; frames += 1'
in_update 1 'x += 3; frames += 1' --steps
in_update 0 'if (angle > turn) angle -= turn' --steps
in_update 1 'v -= 30 * dt; y += v * dt' --steps
in_update 0 'fps = fps * 0.9 + 0.1 / dt; frameTime = lerp(frameTime, dt, 0.1)'
in_update 0 'const far = distance(p, to); p = lerp(p, to, 5 * dt / far)'
in_update 0 'if (mouseWheel < 0) zoom *= 0.9; for (const e of events) zoom *= 0.9'
in_update 0 'a.setAlpha(b.alpha * 0.9); a.setVelocity(a.velocity.y * 0.9, 0); a.setWidth(a.height * 0.9)'
in_update 0 'm.setFloat("a", m.getFloat("b") * 0.9); x = lerp(to, x, Math.exp(-5 * dt))'
in_update 1 'x = lerp(x, to, Math.exp(-5 * dt))'
in_update 1 'v *= grounded ? 0.8 : 0.99'
finds 1 a.lua 'function love.update(dt) v = v * (grounded and 0.8 or 0.99) end'
in_update 0 'vec3.add(middle, a, b); vec3.scale(middle, middle, 0.9); vec3.scale(c, a, 0.9)'
in_update 1 'var p; for (var i = 0; i < n; i++) { p = all[i]; p.v *= 0.9 }'
in_update 1 's.translate((to - s.position) * 0.1)'
has 'This takes dt to be in seconds'
finds 2 a.lua 'function love.update(dt) local u, v = b:getVelocity(); b:setVelocity(u * 0.9, v * 0.9) end'
lacks 'in seconds'
bevy='fn main() { app.add_systems(Update, f); }\nfn f'
finds 1 a.rs "$bevy(q: Query<&Interaction>) { p.rate *= 0.9; }"
finds 0 a.rs "$bevy(q: Query<&Interaction, Changed<Interaction>>) { p.rate *= 0.9; }"
finds 0 a.rs "$bevy(mut boosts: EventReader<Boost>) { for b in boosts.read() { p.rate *= 0.9; } }"

# With dt in the move but not in the drag, it slides (1 / fps) * 0.9 / (1 - 0.9).
in_update 1 'v *= 0.9; x += v * dt'
has 'goes half as far at 120 fps as at 60'

unity='using UnityEngine;\nclass A : MonoBehaviour {'
finds 1 A.cs "$unity IEnumerator F() { var a = 1f; while (a > 0) { a *= 0.9f; yield return null; } } }"
finds 0 A.cs "$unity IEnumerator F() { while (a > 0) { a *= 0.9f; yield return new WaitForFixedUpdate(); } } }"
finds 1 A.cs "$unity void Update() { var v = body.velocity; v.x *= 0.9f; body.velocity = v; } }"
finds 0 A.cs "$unity void Update() { var v = body.velocity; v.x *= 0.9f; Show(v); } }"
finds 0 A.cs "$unity void Start() { Application.targetFrameRate = 60; } void Update() { v *= 0.9f; } }"
expect "it counts what a cap hides" [ "$(json capped)" -eq 1 ]
finds 1 A.cs "$unity void Start() { Application.targetFrameRate = -1; } void Update() { v *= 0.9f; } }"
finds 1 A.cs "$unity void Update() { b.velocity = new Vector2(b.velocity.x * 0.9f, b.velocity.y); } }"
has 'new Vector2(b.velocity.x * (float)System.Math.Pow(0.9f, 60.0 * Time.deltaTime), b.velocity.y)'
finds 1 a.rs 'fn f(dt: f32) { let Ok(mut t) = q.single_mut() else { return }; t.at = t.at.lerp(to, 0.1); }'
finds 1 a.script 'function update(self, dt) self.p = vmath.lerp(0.1, self.p, self.to) end'
finds 0 a.cpp 'void A::Tick(float DeltaTime) { const auto W{Exact(DeltaTime)}; X = FMath::Lerp(X, T, W); }'

# A call into another file carries its caller's pace.
mkdir calls
printf 'func _process(delta):\n\trig.follow()\nfunc _physics_process(delta):\n\trig.brake()\n' >calls/main.gd
printf 'func follow():\n\tx = lerp(x, to, 0.1)\nfunc brake():\n\tv *= 0.9\n' >calls/rig.gd
try scan calls --format json
expect "only what the frame calls" [ "$(places)" = calls/rig.gd:2 ]
printf '[application]\nrun/max_fps=60\n' >calls/project.godot
try scan calls
has 'calls/project.godot:2 holds the game to 60 fps'

# Two functions of one name, called from both paces: neither is sure to run each frame.
finds 0 a.gd 'func _process(d):\n\ta.go()\nfunc _physics_process(d):\n\tb.go()\nclass X:\n\tfunc go(): v *= 0.9\nclass Y:\n\tfunc go(): w *= 0.9'

# Which files it reads.
bad='function update(dt) { v *= 0.9 }'
mkdir -p tree/node_modules/x tree/src outside empty
for file in tree/node_modules/x/a.js tree/src/a.min.js outside/a.js; do echo "$bad" >"$file"; done
printf '// @generated\n%s\n' "$bad" >tree/src/made.js
printf '%s {\n' "$bad" >tree/src/cut.js
printf 'ab\000\000cd' >tree/src/binary.c
awk 'BEGIN { for (i = 0; i < 300; i++) { a = a "("; b = b ")" } print a b }' >tree/src/deep.lua
awk 'BEGIN { for (i = 0; i < 201; i++) printf "x = 1 " }' >tree/src/wide.lua
ln -s ../outside tree/link
echo 'function update(dt) { x += v * dt }' >tree/src/good.js
exits 0 scan tree
has 'Nothing found in 1 file, with 1 frame callback.'
has 'Skipped 4 files'
has 'tree/src/cut.js: the { on line 1 has no partner'
try scan tree/node_modules outside/a.js outside --format json
expect "what is named is read, once" [ "$(grep -c '"end_line"' out)" -eq 2 ]

refuses 'read no source files' scan empty
echo 'int twice(int x) { return 2 * x; }' >empty/a.c
refuses 'found no frame callback' scan empty
refuses 'cannot read' scan missing
refuses 'is not a folder' scan wanted
refuses 'ref-fps' scan games ref-fps=0
refuses 'never writes a source file' scan games --format json -o games/game.js
refuses 'one or the other' scan games --diff --format json

# A user's text stays text.
mkdir odd
printf 'function update(dt) { v *= 0.9 } // \033[2J "\\ %%0A\n' >'odd/a,b:"c.js'
try scan odd
lacks "$(printf '\033')"
try scan odd --format github
has 'file=odd/a%2Cb%3A"c.js,'
has '%250A'
try scan odd --format json
has '"odd/a,b:\"c.js"'
