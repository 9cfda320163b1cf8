# shellcheck shell=sh source=tests/lib.sh
# A short seeded run of each fuzzer; or, with FUZZ_SECONDS set, a long one from a fresh seed.
. "$ROOT/tests/lib.sh"

# seed TARGET TEXT...
seed() {
    mkdir "$1"
    folder=$1
    shift
    for text in "$@"; do
        printf '%b' "$text" >"$folder/$#"
        shift
    done
}

seed words 'spring smoothTime=250ms to=1,2 --at 0.1..1.5/0.05:kick=1/3,0 --fps 30,60 --jitter 10%' \
    'decay --sweep half-life=0.1..1/0.1 --method per-frame --dt 1/60 --hitch 1:2 --columns x' \
    'pendulum max-angle=90deg kick=3 --goal angle(0.25)=1+-2% --input-timing frame' \
    'magnet button=1,2 button=3,4 stick=1,0' 'ease bezier=0,0,1,1 --goal first(done=true)<=1s' \
    'spring swiftui.duration=0.5 swiftui.bounce=0.3' 'spring preset=reanimated.wiggly' 'counter add=9007199254740992'
seed table 't,x\n0,0\n0.5,1e-3\n' 'Title\r\nTime (ms);"x";note\r\n0;1.234,5;"a""b"\r\n16,7;2%;\r\n' \
    '# t x\n0 1\n1\t2\n' 'frame|x\n-|m\n1|true\n2|NA\n' '{"columns": ["t", "x"], "rows": [[0, 1], [1, 2]]}' \
    '[{"t": 0, "x": 1}, {"t": 1, "x": null}]' 'Application,ProcessID,msBetweenPresents\na.exe,1,16.6\n' \
    '0, 1 10:00:00, Hardware monitoring log\n2,a,Framerate,Frametime\n80,11:59:59 PM,50,20\n2,a,Frametime\n80,0:0:1,10\n' \
    'EVENTS,FrameTime\n,1\n,2,3\nEVENTS\n[HasHeaderRowAtEnd],1' 'Frame,Time (ms),fps\n1,0,60\n2,16,60\n4,50,60\n' \
    'SwapChainAddress,FrameType,TimeInMs,MsBetweenPresents,MsBetweenSimulationStart,Frame Gen Multiplier\n1,a,1,1,2,2\n1,Application,2,1,2,2\n' \
    '[gd_resource type="Curve"]\n[resource]\n_limits = [0, 1, 0, 2]\n_data = [Vector2(0, 0), 0, 2, 0, 0, Vector2(1, 1), 0, 0, 0, 0]\n' \
    'os,cpu\na,b\nfps,frametime,elapsed\n60,16666,1\n' '\0377\0376t\0,\0x\0\n\0'
seed json '{"a": {"b": [1, -2.5e3, true, null], "c": "\\u00e9\\n"}, /* x */ "d": [[1, 2], {"e": 1},], // y\n}' \
    'hello\n{"t":0,"p":[1,2]}\nlog: {"p":{"x":1},"t":1}\nbye' '{"a":{"t":[0,1],"x":[1,2]},"b":[["t","x"],[0,1]]}' \
    '{"columns":["t","x"],"rows":[[0,1]]}' 'a { --b: linear(0 -5%, /* c */ 20% 30% .5, 1e0, 1 120%); }'
# shellcheck disable=SC2016 # the seeds have dollar signs
seed ini '[camera]\nLagMs = 200 ; why\n' '\0357\0273\0277smooth-time: "0.2f"\r\nto = (1, 2)\r\n' \
    '{"camera": {"LagMs": 200}}' '[a]\nstiffness = 170\ndamping = 26\n[a.swiftui]\nbounce = 1' \
    '%YAML 1.1\n--- !u!114 &1\ncamera:\n  m_GameObject: {fileID: 1}\n  <LagMs>k__BackingField: &a 2 # c\n  l:\n  - a: |\n      x\n  - [1, '"'b'"']\n' \
    'local camera = { ["LagMs"] = 2; f = function() if a then end end, s = [=[x]=] } --[[ c ]]\nreturn { v = vec2(1, 2) }' \
    ':root { /* c */ --LagMs: 2 !important; @media (a) { camera { b: cubic-bezier(0, 0, 1, 1) } } }' \
    '[node name="camera" parent="."]\nt = "a\nb"\nLagMs = Vector2(1, 2)\n[[x]]\ns = (A=1,B=(X=1,Y=2))\nq = """\n"""\n' \
    '0local a, c = 1, {LagMs = 2, {3}}\nfunction c:f(t) if a then self.LagMs = 1 t[a] = 2 end end\nreturn {c = c}\n-@a/(@c.1.1+2)' \
    '1@export var LagMs: float = 1.0:\n\tset(v):\n\t\tLagMs = v\nclass A:\n\tvar d = {"a": Vector2(1, 2)}\n\tfunc f(): d.a.x += 1\n@d.a,@LagMs:s' \
    '2class A { float a, LagMs = (float)1; int B { get; } = 2; int C => 3; R r = new R(1) { x = 2 }; A() { f(ref a); (a, B) = g(); } }' \
    '3class A { LagMs?: number = 1; f({b = 1}) { this.c++ } }\nexport default Object.freeze({a: [1, ...b], ...c} as const); Object.assign(a, {b: 1})' \
    '4#define LagMs (1)\n#if A\nR r = (R){.a.b = 1, [2] = 3}, s[2] = {1, 2};\n#endif\nvoid f() { if (a) r->b = 1; }' \
    '5const A: f32 = 1.0; impl B { fn new() -> Self { Self { a: 1.0 } } }' \
    '6#![enable(a)]\nA(camera: (LagMs: Some(Ms(1)), b: [(secs: 1, nanos: 2)], c: {"d": (1, 2)}))' '7// c\n$a: 1; b { $a: url(a://b) }' \
    '---\na: &a {LagMs: &b 1}\ncamera:\n  <<: [*a]\n  c: !ms *b\n--- !u!1001 &2\nP:\n  m_Modification:\n    m_Modifications:\n    - target: {fileID: 7}\n      propertyPath: a.Array.data[0].x\n      value: 1' \
    '{"LagMs": {"$value": "{a}"}, "a": {"$value": {"value": 1, "unit": "ms"}}, "b": {"timeUnit": "ms", "c": 1}}\n' \
    '{camera: {LagMs: [1, 2,], "\\u00e9": null}, // c\n}'
seed check '[a]\nrun = spring "to=1" --fps 30 # why\nsettle-time <= 600ms\nx(0.25) = 7 +- 1%\nbaseline = a.csv\n' \
    '[b]\r\nRUN = hold\r\nrates = 30,60\r\ntolerance = 1%\r\nband = 0.1\r\nfirst(fired=1) > 1\r\nmatches = "b"\r\n'
seed rule 'x = lerp(x, to, 5 * dt)' 'v += (to - x) * k; v *= 0.8f; x += v; // spring' 'v -= g * dt\ny += v * dt' \
    'float t = k * Time.deltaTime; a.b = Mathf.Lerp(a.b, c[i], t);' 'if a:\n\tv.y -= g * delta\nelse:\n\tv.y = 0\np += v * delta' \
    'local d = to - x if d > 1 then x = x + d / 8 else x, y = y, x end -- c' 'v.multiplyScalar(0.9); p.add(v); p.lerp(q, .1)' \
    'let w = (k * dt as f32).min(1.0); *x += (to - *x) * w;' 'x = Mathf.SmoothDamp(x, to, ref v, 0.3f);' \
    'X = FMath::FInterpTo(X, T, DeltaSeconds, S); while (t > 1) t--;' 'p = Vector3Add(p, Vector3Scale(v, a ? 1 : b))'

# The first byte chooses the language.
mkdir scan
n=0
for game in Player.cs player.gd game.js scene.ts main.lua ship.c Boom.cpp camera.rs; do
    { printf '%s' $n; cat "$ROOT/tests/scan/games/$game"; } >"scan/$n"
    n=$((n + 1))
done

for target in words table json ini check rule scan; do
    case $target in
    rule | scan) length='-seed=1 -runs=1500' ;; # these step each rule for thousands of frames
    *) length='-seed=1 -runs=30000' ;;
    esac
    [ -z "${FUZZ_SECONDS:-}" ] || length=-max_total_time=$FUZZ_SECONDS
    # shellcheck disable=SC2086 # $length is a list of options
    if "$BUILD/tests/fuzz/${target}_fuzz" $length -max_len=2000 -timeout=10 -artifact_prefix="$BUILD/" "$target" 2>log; then
        pass "$target"
        [ -z "${FUZZ_SECONDS:-}" ] || echo "  $target: $(tail -n 1 log)"
    else
        tail -n 40 log
        fail "$target"
    fi
done
