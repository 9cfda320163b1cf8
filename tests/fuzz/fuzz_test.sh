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
    'os,cpu\na,b\nfps,frametime,elapsed\n60,16666,1\n' '\0377\0376t\0,\0x\0\n\0'
seed json '{"a": {"b": [1, -2.5e3, true, null], "c": "\\u00e9\\n"}, /* x */ "d": [[1, 2], {"e": 1},], // y\n}' \
    'hello\n{"t":0,"p":[1,2]}\nlog: {"p":{"x":1},"t":1}\nbye' '{"a":{"t":[0,1],"x":[1,2]},"b":[["t","x"],[0,1]]}' \
    '{"columns":["t","x"],"rows":[[0,1]]}' 'a { --b: linear(0 -5%, /* c */ 20% 30% .5, 1e0, 1 120%); }'
seed ini '[camera]\nLagMs = 200 ; why\n' '\0357\0273\0277smooth-time: "0.2f"\r\nto = (1, 2)\r\n' \
    '{"camera": {"LagMs": 200}}' '[a]\nstiffness = 170\ndamping = 26\n[a.swiftui]\nbounce = 1' \
    '%YAML 1.1\n--- !u!114 &1\ncamera:\n  m_GameObject: {fileID: 1}\n  <LagMs>k__BackingField: &a 2 # c\n  l:\n  - a: |\n      x\n  - [1, '"'b'"']\n' \
    'local camera = { ["LagMs"] = 2; f = function() if a then end end, s = [=[x]=] } --[[ c ]]\nreturn { v = vec2(1, 2) }' \
    ':root { /* c */ --LagMs: 2 !important; @media (a) { camera { b: cubic-bezier(0, 0, 1, 1) } } }' \
    '[node name="camera" parent="."]\nt = "a\nb"\nLagMs = Vector2(1, 2)\n[[x]]\ns = (A=1,B=(X=1,Y=2))\nq = """\n"""\n' \
    '{camera: {LagMs: [1, 2,], "\\u00e9": null}, // c\n}'
seed check '[a]\nrun = spring "to=1" --fps 30 # why\nsettle-time <= 600ms\nx(0.25) = 7 +- 1%\nbaseline = a.csv\n' \
    '[b]\r\nRUN = hold\r\nrates = 30,60\r\ntolerance = 1%\r\nband = 0.1\r\nfirst(fired=1) > 1\r\nmatches = "b"\r\n'

length='-seed=1 -runs=15000'
[ -z "${FUZZ_SECONDS:-}" ] || length=-max_total_time=$FUZZ_SECONDS
for target in words table json ini check; do
    # shellcheck disable=SC2086 # $length is a list of options
    if "$BUILD/tests/fuzz/${target}_fuzz" $length -max_len=2000 -timeout=10 -artifact_prefix="$BUILD/" "$target" 2>log; then
        pass "$target"
        [ -z "${FUZZ_SECONDS:-}" ] || echo "  $target: $(tail -n 1 log)"
    else
        tail -n 40 log
        fail "$target"
    fi
done
