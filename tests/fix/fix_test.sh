# shellcheck shell=sh source=tests/lib.sh
# What settle fix writes and says. repair_test.c checks the values, and languages/ the real runtimes.
. "$ROOT/tests/lib.sh"

# writes LINES RULE [WORD...]: the replacement is exactly these lines, with nothing to add once.
writes() {
    lines=$1
    shift
    try fix "$@" --format json
    expect "writes for $1" grep -Fqx -e " \"each_frame\": \"$lines\"," out
}

is() {
    kind=$1
    shift
    try fix "$@" --format json
    expect "$kind: $*" [ "$(json kind)" = "\"$kind\"" ]
}

# says TEXT RULE [WORD...]: wherever its lines break.
says() {
    text=$1
    shift
    try fix "$@"
    tr '\n' ' ' <out >joined
    expect "says '$text' of $1" grep -Fq -e "$text" joined
}

# The short forms.
writes 'x = lerp(x, to, 1 - Math.pow(1 - 0.1, 60 * dt))' 'x = lerp(x, to, 0.1)'
has '"once": "",'
writes 'x = lerp(x, to, 1.0 - pow(max(1.0 - speed / 60.0, 0.0), 60.0 * dt))' 'x = lerp(x, to, speed * dt)' speed=5 --language gd
writes 'const kept = Math.pow(0.9, 60 * dt);\nx += v * 0.9 * (1 - kept) / (1 - 0.9);\nv *= kept;' 'v *= 0.9; x += v'
writes 'y += v * dt - g * dt * (dt + 1 / 60) / 2;\nv -= g * dt;' 'v -= g * dt; y += v * dt' g=31
writes 'y += v * dt - g * dt * (dt - 1 / 60) / 2;\nv -= g * dt;' 'y += v * dt; v -= g * dt' g=31
writes 'x += 3 * 30 * dt' 'x += 3' ref-fps=30
writes 'x += (to - x) * (1 - Math.pow(0.92, 60 * dt))' 'x = x * 0.92 + to * 0.08'
writes 'x = lerp(x, to, 1 - Math.pow(1 - min(1, k / 60), 60 * dt))' 'x = lerp(x, to, min(1, k * dt))' k=5
writes 'v *= Math.pow(0.9, 60 * e / 1000)' 'v *= 0.9' dt=e:ms
writes 'v *= Math.pow(0.9, e)' 'v *= 0.9' dt=e:frames

# Each language's own way, guessed from the rule. Comments and the game's own calls stay.
writes 'p = Vector3.Lerp(p, to, (float)(1.0 - System.Math.Pow(1.0 - 0.1f, 60.0 * Time.deltaTime))); // lag' \
    'p = Vector3.Lerp(p, to, 0.1f); // lag'
writes 'v = v * 0.9 ^ (60 * dt) -- drag' 'v = v * 0.9 -- drag'
writes 'self.v *= f64::powf(0.9, 60.0 * dt as f64) as f32;' 'self.v *= 0.9;'
writes 'p->v *= pow(0.9f, 60.0 * dt);' 'p->v *= 0.9f;'
writes 'v = v.lerp(Vector2.ZERO, 1.0 - pow(1.0 - 0.2, 60.0 * delta))' 'v = v.lerp(Vector2.ZERO, 0.2)'
writes 'X = FMath::FInterpTo(X, T, (float)(1.0 - FMath::Pow(FMath::Max(1.0 - S / 60.0, 0.0), 60.0 * DeltaTime)), S > 0.0f ? 1.0f : 0.0f);' \
    'X = FMath::FInterpTo(X, T, DeltaTime, S);' S=5
writes 'p.addScaledVector(v, 60 * dt);' 'p.add(v);'
writes 'p = Vector2Add(p, Vector2Scale(v, 60.0f * dt));' 'p = Vector2Add(p, v);'
writes 'v = v * 0.9 ^ (60 * dt)' 'v *= 0.9f' --language lua
writes 'y += v * (float)delta - 3 * (float)delta * ((float)delta + 1f / 60f) / 2f;\nv -= 3 * (float)delta;' \
    'v -= 3 * (float)delta; y += v * (float)delta;'

# What stands around a weight stays: a setter, a constructor, the order of a product, a copy of dt.
writes 'b.setVelocityX(b.velocity.x * Math.pow(0.9, 60 * dt))' 'b.setVelocityX(b.velocity.x * 0.9)'
writes 'v = Vector2(v.x * pow(0.9, 60.0 * delta), v.y)' 'v = Vector2(v.x * 0.9, v.y)' --language gd
writes 'v = Vector2(0, v.y * pow(0.9, 60.0 * delta))' 'v = Vector2(0, v.y * 0.9)' --language gd
writes 'v = Math.pow(0.9, 60 * dt) * v' 'v = 0.9 * v'
writes 'a = lerpAngle(to, a, Math.pow(0.9, 60 * dt))' 'a = lerpAngle(to, a, 0.9)'
writes 'const d = clock.getDelta();\nv *= Math.pow(0.9, 60 * d);' 'const d = clock.getDelta(); v *= 0.9'
writes 'v *= Math.pow(1 - (0.1 as number), 60 * dt)' 'v *= 1 - (0.1 as number)' --language ts
writes 'v *= Math.pow(0.9, 120 * e / 60)' 'v *= 0.9' dt=e:ticks ref-fps=120
is in-place 'q = Quaternion.Slerp(q, Quaternion.LookRotation(way), 0.1f);'
is in-place 'a = lerp_angle(a, atan2(way.x, way.z), 0.1)'
is in-place 'p = p.truncate().lerp(to, 0.1).extend(0.0);'
is fixed-step 'v += Vector2(0, 9 * dt); v *= 0.9'
is fixed-step 'int step = (to - x) / 8; x += step;'
is fixed-step 'v.add(push); v.mult(0.9); v.limit(5); p.add(v)'

# Whole numbers must not come to divide each other.
writes 'x += (to - x) * (1.0 - pow(max(1.0 - a / float(b), 0.0), 60.0 * delta))' 'x += (to - x) * a / b' a=1 b=8 --language gd
writes 'x += (to - x) * (1.0 - pow(9 / 10.0, 60.0 * dt));' 'x = (x * 9 + to) / 10' --language c

# States that do not touch are mended apart, temporaries stay, and new names avoid the rule's.
writes 'if (a) v *= Math.pow(0.8, 60 * dt); else v *= pow(0.5, dt);\nt += dt;' 'if (a) v *= 0.8; else v *= pow(0.5, dt); t += dt' a=1
writes 'let d = to - x;\nlet s = d * (1 - Math.pow(1 - 0.1, 60 * dt));\nx += s;' 'let d = to - x; let s = d * 0.1; x += s;'
writes 'const kept2 = Math.pow(0.9, 60 * dt);\nkept += v * 0.9 * (1 - kept2) / (1 - 0.9);\nv *= kept2;' 'v *= 0.9; kept += v'
writes 'v.y -= g * (dt + 1 / 60) / 2;\np += v * dt;\nv.y -= g * (dt - 1 / 60) / 2;' 'v.y -= g * dt; p += v * dt' g=9
writes 'v.y -= g * (dt - 1 / 60) / 2;\np += v * dt;\nv.y -= g * (dt + 1 / 60) / 2;' 'p += v * dt; v.y -= g * dt' g=9
writes '[this.x, this.v] = springStep(this.x, this.v, to, 60 * dt);' 'this.v += (to - this.x) * 0.2; this.v *= 0.8; this.x += this.v'
has 'function springStep(x, v, to, n)'
lacks 'slow'
writes '[x, u] = springStep(x, u, a, 60 * dt);\n[y, v] = springStep(y, v, b, 60 * dt);\n[z, w] = springStep2(z, w, b, 60 * dt);' \
    'u += (a - x) * 0.1; v += (b - y) * 0.1; x += u; y += v; w += (b - z) * 0.2; z += w'
try fix 'v += (to - x) * k; v *= 0.8; x += v' k=0.2
has 'slow'

# "Already" is said of what needs nothing, and only of that.
for rule in 'x = lerp(x, to, 1 - exp(-5 * dt))' 'v *= pow(0.1, dt)' 'x = move_toward(x, to, 3 * dt)' 'x += v * dt' \
    'x += v * dt + 4.5 * dt * dt; v += 9 * dt' 'x = clamp(x + v * dt, 0, 10)' 'a = (a + 30 * dt) % 360' \
    'x = lerp(x, to, 1 - exp(-5 * min(dt, 0.05)))' 'x = Mathf.Lerp(x, to, 2f);' 'x = lerp(a, b, 0.5)' \
    'v *= 0.9 ^ (60 * dt)' 'x = THREE.MathUtils.damp(x, to, 4, dt)'; do
    says already "$rule"
    lacks 'Each frame'
done
for rule in 'x = lerp(x, to, 0.001 * dt)' 'x = lerp(x, to, 1 - exp(-5 * dt) * 0.9999)' 'v *= pow(0.1, dt); x += v * dt' \
    'x += v * dt; if (x > 5000) x *= 0.9' 't -= dt; if (t <= 0) t = 1' 'x = lerp(x, to, exp(-5 * dt))' \
    'a = lerp(a, to, 1 - exp(-dt)); b = lerp(b, a, 1 - exp(-dt))' 'x += sign(to - x) * dt' \
    'v = v.lerp(Vector3(0, v.y, 0), 0.1)'; do
    says 'depends on the frame rate' "$rule"
    lacks already
done
is in-place 'x = lerp(x, to, k)' k=0
is in-place 'if (mode == 3 && speed > 500 && way < 0) v *= 0.9' mode=1 speed=1 way=1
is fixed-step 'x = x + (to - x) // 8' --language lua
is in-place 'x = lerp(x, to, k)' k=1
is following 'x = lerp(x, to, 1 - exp(-5 * dt))' --follow
lacks already
is already 'v *= pow(0.1, dt)' --follow
is fixed-step 'v -= v * v * 0.01'
is fixed-step 'x = Mathf.SmoothDamp(x, to, ref v, 0.3f);'
has 'ref v, 0.3f, Mathf.Infinity, tunedDt'
is fixed-step 'x = Mathf.SmoothDamp(x, to, ref v, 10f * Time.deltaTime);'
has 'ref v, 10f * tunedDt, Mathf.Infinity, tunedDt'

# An assignment as a value, and a result in the first argument.
writes 'const kept = Math.pow(0.9, 60 * dt);\nx += v * 0.9 * (1 - kept) / (1 - 0.9);\nv *= kept;' 'x += v *= 0.9;'
writes 'vec3.lerp(x, x, to, 1 - Math.pow(1 - 0.1, 60 * dt))' 'vec3.lerp(x, x, to, 0.1)'
refuses 'statement of its own' fix 'x += v + (v *= 0.9)'
refuses 'statement of its own' fix 'x += on ? (v *= 0.9) : 0'

# An `if` that wraps a state around stays. One that counts it down, or falls behind at 30 fps, is no wrap.
is already 'timer += dt; if (timer > 0.1) timer -= 0.1'
writes 'a += 3 * 60 * dt;\nif (a > 180) a -= 360;\nelse if (a < -180) a += 360;' \
    "$(printf 'a += 3;\nif (a > 180) a -= 360;\nelse if (a < -180) a += 360;')"
is fixed-step 'timer += dt; if (timer > 0.02) timer -= 0.02'
is fixed-step 'if (timer > 0.1) timer -= 0.1' timer=0.15

# The report. Halfway takes ln 0.5 / ln 0.9 = 6.58 frames. A smooth step of 1/5 is 0.104, and of 1/12 0.0197.
says 'at 144 fps x gets halfway in 46 ms, not 110' 'x += (to - x) * 0.1'
has 'ref-fps=60'
has 'settle decay lerp=0.1 ref-fps=60'
says 'at 144 fps v gets halfway in 242 ms, not 105' 'v = Mathf.SmoothStep(v, to, 12f * Time.deltaTime);'
says 'at 30 fps y goes 2.13 before it turns back, not 2.22' 'v -= g * dt; y += v * dt' g=31 v=12
has 'settle jump gravity=31 speed=11.7417'
says 'at 144 fps x goes 432 in the first second, not 180' 'x += 3'
says 'at 30 fps x blows up' 'v += (to - x) * 4000 * dt - v * 10 * dt; x += v * dt'
says 'at 144 fps v gets halfway in 46 ms, not 110' 'v *= 0.9; t += dt'
says 'at 144 fps x gets halfway in 46 ms, not 110' 'x += (to - x) * (k || 0.5)' k=0.1
says 'at 144 fps y turns back after 139 ms, not 333' 'v -= 1; y += v' v=20.5
says 'at 144 fps x gets halfway in 69 ms, not 167' 'x = move_toward(x, to, 5)'
says 'takes delta to be in seconds' 'x += (to - x) * 0.01 * delta' --language js
says 'only nearly' 'd = d.lerp(to, 0.1).normalized()'
says 'must change steppedV' 'v -= v * v * 0.01'
says 'also run: lastTo = to' 'x += (to - x) * 0.1' --follow
says 'nothing to follow' 'x += (to - x) * 0.1' to=5 --follow
says 'no rest point' 'v = lerp(v, to, 0.1); x += v' --follow

# Behind 5 sin 2t, as an independent prototype measured it.
try fix 'x += (to - x) * 0.1' --follow --format json
has '"today": {"off_tuned": 0, "divergence": 0.649, "moving_divergence": 2.22}'
has '"moving_divergence": 0.00165}'

# Each recipe that it names runs.
for rule in 'v *= 0.9' 'v *= 0.9; x += v' 'v -= 0.5; y += v' 'v += 1; v *= 0.9; x += v' 'v += (to - x) * 0.2; v *= 0.8; x += v'; do
    try fix "$rule"
    expect "the recipe for $rule runs" sh -c "$(tail -n 1 out | grep '^  settle ' || echo false) >rows 2>&1"
done

refuses 'flips sign' fix 'x = lerp(x, to, 1.5)'
refuses 'flips sign' fix 'x = lerp(x, to, k * dt)' k=90
refuses 'flips sign' fix 'v += (to - x) * 5; v *= 0.9; x += v'
refuses '1 / 10 is 0 in C#' fix 'x = Mathf.Lerp(x, to, 1 / 10);'
refuses 'setter' fix 'b.setX(b.getX() * 0.9 + to * 0.1)'
refuses 'restarts its clock' fix 'v *= 0.9; x += (to - x) * 5 * clock.getDelta()'
refuses 'one axis' fix 'p = lerp(p, Vector2(to.x, p.y), 0.1)' --follow
refuses 'slerp' fix 'q = Quaternion.Slerp(q, to, 0.1f);' --follow
refuses 'speed has no value' fix 'x = lerp(x, to, speed * dt)'
refuses 'did you mean speed' fix 'x = lerp(x, to, speed * dt)' sped=5
refuses 'given twice' fix 'x *= k' k=0.5 k=0.6
refuses 'takes no value' fix 'd = 1; x += d' d=2
refuses 'carries over' fix 'v = speed * dt' speed=3
refuses 'in quotes' fix x += 1
refuses 'in quotes' fix
# With no first frame there is no curve, and a gap of 0 would prove nothing.
refuses 'first frame' fix 'x += (to - x) * 0.1; while (t < 1) t--'
refuses 'first frame' fix 'x += (to - x) / n' n=0
refuses '--language' fix 'x += 1' --language cobol
