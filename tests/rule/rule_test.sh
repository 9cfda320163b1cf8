# shellcheck shell=sh source=tests/lib.sh
# --rule: how a game's own statements are read and run. The values are worked out by hand.
. "$ROOT/tests/lib.sh"

# after COLUMN EXPECTED RULE [WORD...]: its value after two frames of 0.1 s.
after() {
    column=$1 value=$2
    shift 2
    reaches last "$column" "$value" 1e-12 run --fps 10 --duration 0.2 --rule "$@"
}

# One lerp by a half, as each language has it.
after x 0.75 'x = lerp(x, to, 5 * dt)'
after transform.position 0.75 'transform.position = Vector3.Lerp(transform.position, goal.position, 5f * Time.deltaTime); // camera'
after position 0.75 'position = position.linear_interpolate(get_global_mouse_position(), 5 * delta) # camera'
after self.x 0.75 'local gap = self.to - self.x; self.x = self.x + gap * 5 * dt -- camera'
after self.p 0.75 'self.p = vmath.lerp(5 * dt, self.p, to)'
after t.translation 0.75 'let w: f32 = 5.0_f32 * time.delta_secs(); t.translation = t.translation.lerp(to, w);'
after camera.position 0.75 'camera.position.lerp(to, 5 * clock.getDelta())'
after 'p->x' 0.75 '/* camera */ const float w = 5.f * GetFrameTime(); p->x += (to - p->x) * w;'
after x 0.75 '*x = Vector3Add(*x, Vector3Scale(Vector3Subtract(to, *x), .5f));'
after X 0.75 'X = FMath::FInterpTo(X, To, GetWorld()->GetDeltaSeconds(), 5.f);'
after X 0.75 'X = std::lerp(X, To, static_cast<float>(DeltaSeconds) * 5);'
after 'p[i]' 0.75 'const w: number = 1 / 2; p[i] += (to - p[i]) * w'
after x 0.75 'step.copy(to).sub(x).multiplyScalar(0.5); x.add(step)'
after x 0.75 "$(printf '\357\273\277\tvar w := 0.5\r\n\tx += (to - x) \\\r\n\t\t* w\r\n')"

# Unity clamps a weight, and the others do not.
after x 1 'x = Mathf.Lerp(x, to, 1.5f);'
after x 0.75 'x = lerp(x, to, 1.5)'
after x 0.75 'x = Mathf.LerpUnclamped(x, to, 1.5f);'
after x 1 'X = FMath::FInterpTo(x, To, dt, 0); x = X;'
after x -7.5 'x = Mathf.LerpAngle(x, to, 0.5f);' to=350
after x 0.75 'x = Mathf.SmoothStep(x, to, 0.5f);'
after x 0.3125 'x += smoothstep(0, 4, 1)'
after x 1 'x = move_toward(x, to, 7 * dt)'
after x 0.8 'x = move_toward(x, to, 4 * dt)'

# SmoothDamp is written a second time, as a method of spring.
try spring smooth-time=0.3 --method smoothdamp --fps 10 --duration 0.2 --digits 17
after x "$(cell last x)" 'x = Mathf.SmoothDamp(x, to, ref v, 0.3f);'

# Operators, and their order.
after x -8 'x += -2 ^ 2'
after x 1024 'x += 2 ** 3 ** 2'
after x 3 'x += x > 0 ? 2 : 1'
after x 3 'x += 2 if x > 0 else 1'
after x 3 'x += if x > 0.0 { 2.0 } else { 1.0 };'
after x 1 'x = x + (x > 0 and 0 or 1)'
after x 2 'x += (int)1.9f;'
after x 6 'x += on && 3' on=1
after x 2 'int n = 1.9; x += n;'
after x 2 'x += step! * 1' step=1
after x 0 'x++; --x; ++x; x--'
after b 1 'a, b = b, a' a=2 b=1

# Branches and loops.
after x 11 'if (x > 0) x += 10; else { x += 1; }'
after x 11 'if x > 5 then x = 0 elseif x > 0 then x = x + 10 else x = 1 end'
after x 211 "$(printf 'if x > 500:\n\tx = 0\nelif x > 0:\n\tif x < 0:\n\t\tx = 7\n\tx += 10\nelse:\n\tx = 1\nx += 100')"
after steps 8 'owed += dt; while (owed > 0.024) { owed -= 0.025; steps += 1; }'

# dt by other names, and in other units.
after x 0.2 'x += elapsed' dt=elapsed
after x 200 'x += elapsed' dt=elapsed:ms
after x 200 'x += ticker.deltaMS'
after x 6 'x += delta' dt=delta:frames ref-fps=30
after x 12 'x += ticker.deltaTime' ref-fps=30
after x 0.6 'x += delta * dt' delta=3
after x 0.2 'x += delta * Time.deltaTime'
after x 1 'float delta = 0.5f; x += delta;'
after x 0.1 'dt = min(dt, 0.05); x += dt'

# Names.
prints 't,v,pos.x\n0,8,1\n1,4,5' run --rule 'v *= 0.5; d = v; pos.x += d' v=8f pos.x=1 --fps 1 --duration 1
prints 'd\n0\n4' run --rule 'v *= 0.5; d = v' v=8 --fps 1 --duration 1 --columns d
prints 't,rule.t\n0,0\n1,1' run --rule 't += dt' --fps 1 --duration 1
after x 12 'x += v * V' v=2 V=3
after x 6 'x += dir * speed' speed=3
after x 6 'x += speed * dir' speed=3
after x 2 'if (is_on_floor()) x += 1' 'is_on_floor()=true'
after position -0.3 'velocity.y -= 10 * dt; position += velocity * dt'

# Inputs. One that comes at a frame's end is read by the next frame.
after x 2.75 'x += (to - x) / 2' --at 0.1:to=5
after x 0.55 'x += (to - x) * k' k=0.5 --at 0.1:k=0.1
after x 5 'x += to' to=1 to-velocity=10
printf 't,to.x\n0,0\n0.2,4\n' >track.csv
after x 0 'x += to.x' --input track.csv
after x 6 'x += to.x' --input track.csv --interpolate
printf '[camera]\nLag = 0.25\n' >game.ini
after x 0.75 'x += (to - x) * k' 'k=@camera.Lag*2' --params game.ini

# The exact method is the curve at ref-fps: 1 - 0.9^n at whole frames, and a line between them.
reaches 0.5 x 0.9576088417247838 1e-12 run --rule 'x += (to - x) * 0.1' --method exact --fps 4
reaches 0.05 x 0.145 1e-12 run --rule 'x += (to - x) * 0.1' ref-fps=30 --method exact --fps 20
reaches 0.025 x 0.11750309741540454 1e-12 run --rule 'x = lerp(x, to, 1 - exp(-5 * dt))' --method exact --fps 40

# The other commands. At 1 s a step of 3 a frame has gone 90 at 30 fps, and 720 at 240.
reports max_divergence 630 1e-6 compare --rule 'x += 3' --duration 1
exits 1 compare --rule 'x = lerp(x, to, k * dt)' k=5 --tolerance 0.001
expect 'the last line is the fix' [ "$(tail -n 1 out | sed 's/^ *//')" = "settle fix 'x = lerp(x, to, k * dt)' k=5" ]
sh -c "$(tail -n 1 out)" >fixed
has 'Math.pow' fixed
exits 0 compare --rule 'x = lerp(x, to, 1 - exp(-5 * dt))' --tolerance 1e-9
lacks 'settle fix'
reports final 9 1e-6 measure --rule 'v *= 0.9; x += v' v=1 --columns x
printf '[drag]\nrun = --rule "v *= 0.9; x += v" v=1\nx.final = 9 +- 1e-6\n' >rule.check
exits 0 check rule.check

# Mistakes are pointed at.
refuses 'speed has no value; add speed=VALUE' run --rule 'x = lerp(x, to, speed * dt)'
has '                  ^' err
refuses "'wobble' is not a function" run --rule "$(printf 'x += 1\nx = wobble(x)')"
has 'line 2' err
refuses 'accel has no value' run --rule 'v += dir * accel * dt'
refuses 'cap has no value' run --rule 'v = min(v + 1, cap)'
refuses 'dt=elapsed' run --rule 'x = lerp(x, to, elapsed)'
refuses 'with 4 arguments' run --rule 'x = lerp(x, to, 0,1)'
refuses 'random number' run --rule 'x += Math.random()'
refuses 'the text ends' run --rule 'x += (to - x'
refuses 'changes nothing' run --rule 'x += 1; lerp(x, to, 0.1)'
refuses 'carries over' run --rule 'x = to'
refuses 'no statement' run --rule '// nothing'
refuses 'never ends' run --rule 'x += 1 /* more'
refuses 'one axis' run --rule 'v.x *= 0.9; v.y -= 1; p += v'
refuses 'several axes' run --rule 'v += (Vector2(0, v.y) - v) * 0.1'
refuses 'two clocks' run --rule 'x += Time.deltaTime; y += Time.unscaledDeltaTime;'
refuses 'which a run supplies' run --rule 'dt = (now - last) / 1000; last = now; x += dt'
refuses 'in quotes' run --rule x += 1 y
refuses 'leave out spring' run spring --rule 'x += 1'
refuses 'given twice' run --rule 'x += 1' --rule 'y += 1'
refuses 'name of the frame' run --rule 'x += 1' dt=0.016
refuses 'is not a function' run --rule 'x += 1; system("touch ran")'
expect 'nothing was run' [ ! -e ran ]
exits 2 run --rule 'x *= 1e10' x=1 --duration 10
has 'blew up' err
exits 2 run --rule 'while (x < 1) y += 1' x=0
has 'a loop does not end' err

# Limits, from both sides.
repeated() { awk -v n="$1" -v text="$2" 'BEGIN { for (i = 1; i <= n; i++) printf text, i }'; }
after x 2 "x += $(repeated 90 '(')1$(repeated 90 ')')"
refuses '100 levels' run --rule "x += $(repeated 5000 '(')1$(repeated 5000 ')')"
refuses '100 levels' run --rule "x += 1$(repeated 5000 '+1')"
refuses '100 levels' run --rule "$(repeated 2000 'if (x) ')x += 1"
refuses '100 levels' run --rule "x += $(repeated 2000 'x ? 1 : ')1"
after x 4096 "$(repeated 2048 'x += 1; ')"
refuses '16384 bytes' run --rule "$(repeated 2048 'x += 1; ') "
after x32 2 "$(repeated 32 'x%d += 1;')"
refuses 'limit of 32' run --rule "$(repeated 33 'x%d += 1;')"
after x 124 "$(repeated 62 'x += a%d;')"
refuses '63 names' run --rule "$(repeated 63 'x += a%d;')"
refuses 'operations' run --rule "x = $(repeated 30 'square(')x$(repeated 30 ')')"
