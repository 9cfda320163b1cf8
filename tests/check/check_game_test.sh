# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

mkdir game
# The exact decay keeps 0.9 of its gap in each 1/30 s. With lerp=1 it does so in each frame.
cat >game/game.awk <<'END'
BEGIN {
    print "t,x"
    for (i = 0; i <= 2 * fps; i++) printf "%.17g,%.17g\n", i / fps, 1 - 0.9 ^ (lerp ? i : 30 * i / fps)
}
END
# plays STATUS AWK_OPTIONS LINES
plays() {
    printf '[a]\nexec = echo "{fps}" >>ran ; awk %s -f game.awk # a comment\n%b\n' "$2" "$3" >game/feel
    exits "$1" check game/feel --allow-exec
}
exact='-v fps={fps}'
lerp='-v fps={fps} -v lerp=1'
plays 0 "$exact" 'run = decay --duration 2\nerror <= 1e-9\nx.divergence <= 1e-9\nx(1) = 0.957608842'
lacks 'limit of inf'
expect 'the game runs once at each rate, in its folder' [ "$(tr '\n' ' ' <game/ran)" = '30 60 144 240 ' ]
rm game/ran
exits 2 check game/feel
has 'game/feel:2: ERROR'
has '--allow-exec'
expect 'without leave, nothing is run' [ ! -e game/ran ]
plays 1 "$lerp" 'run = decay --duration 2\nerror <= 1e-3'
plays 1 "$lerp" 'rates = 30,60\nx(1) = 0.957608842\ndivergence <= 0.1'
has 'at 60 fps'
has '0 passed, 2 failed'
cp game/feel kept
exits 1 check game/feel --allow-exec --accept
expect 'a pin that cannot hold at every rate stays' cmp -s kept game/feel
plays 0 "$lerp" 'rates = 30\nx(1) = 0.957608842'
plays 0 "$exact" 'rates = 30,60\ndivergence <= 0.01'
plays 2 "$exact" 'error <= 1'
has 'run = spring'
plays 2 "$exact" 'rates = 30,fast\nmax <= 1'
has 'rates: got'
plays 2 "$exact" 'run = decay --method per-frame\nerror <= 1'
refuses 'would overwrite' check game/feel -o game/game.awk
printf '[a]\nexec = sleep 5 # {fps}\ntimeout = 50ms\nmax <= 1\n' >feel
exits 2 check feel --allow-exec
has 'timeout of 0.05 s'

# A named column has its own divergence and error: x is exact, and y is 0.9^7 - 0.9^14 apart.
cat >two.awk <<'END'
BEGIN {
    print "t,x,y,z"
    for (i = 0; i <= 2 * fps; i++)
        printf "%.9f,%.*f,%.9f,0\n", i / fps, digits ? digits : 9, 1 - 0.9 ^ (30 * i / fps), 1 - 0.9 ^ i
}
END
two() {
    printf '[a]\nexec = awk -v fps={fps} %s -f two.awk\nrates = 30,60\n%b\n' "$2" "$3" >feel
    exits "$1" check feel --allow-exec
}
two 0 '' 'x.divergence <= 1e-8\ny.divergence = 0.249529 +- 1e-6\ny.divergence >= 0.2'
two 1 '' 'y.divergence <= 0.249'
has 'in y at'
# A miss stands, even if the game did not have its rates; a pass does not.
two 1 '-v fps=60' 'run = decay rate=9 --duration 2\nerror <= 0.1'
two 2 '-v fps=60' 'run = decay rate=9 --duration 2\nerror <= 0.9'
two 2 '' 'z.divergence <= 1'
two 0 '' 'run = decay to=1,1 --duration 2\nx.error <= 1e-8\ny.error >= 0.249'
two 1 '' 'run = decay --duration 2\ndivergence <= 0.249'
two 2 '' 'run = decay --duration 2\ny.error <= 1'
two 2 '-v digits=3' 'x.divergence <= 5e-4'
has 'rounded to 0.001'
two 0 '-v digits=3' 'x.divergence <= 1e-3'
printf '[a]\nrun = decay to=1,2 --method per-frame --duration 2\nrates = 30,60
x.divergence = 0.249529 +- 1e-6\ny.divergence = 0.499058 +- 1e-6\n' >feel
exits 0 check feel
awk -v fps=60 -v digits=3 -f two.awk | cut -d , -f 1,2 >rounded.csv
for case in 0:1e-3 2:6e-4 2:1e-4; do
    printf '[a]\nrun = decay\nmatches = rounded.csv\ntolerance = %s\n' "${case#*:}" >feel
    exits "${case%:*}" check feel
done

# played GAME LINE...: writes a section for a game whose x is this formula.
played() {
    printf 'BEGIN { print "t,x"; for (k = 0; k <= 2 * fps; k++) { t = k / fps; printf "%%.9f,%%.9f\\n", t, %s } }\n' \
        "$1" >played.awk
    shift
    printf '%s\n' '[a]' 'exec = awk -v fps={fps} -f played.awk' "$@" >played.check
}
# Between two frames a game is on its curve, 1 - exp(-0.44), and not on the chord, which has 0.3548.
played '1 - exp(-4 * t)' 'x(0.11) = 0.355964 +- 1e-5'
exits 0 check played.check --allow-exec
played '1 - exp(-4 * t)' 'x(0.11) <= 0.3555' 'rates = 30'
exits 1 check played.check --allow-exec
played 't + (t > 0.505)' 'x(0.51) <= 1.2' 'rates = 30'
exits 2 check played.check --allow-exec
has 'between two frames'
# A game that never moves has shown nothing.
for claim in 'divergence <= 0.01' 'settle-time <= 1'; do
    played 0 'run = decay rate=4' "$claim"
    exits 2 check played.check --allow-exec
done
played 0 'x.settle-time <= 1' 'rates = 60'
exits 2 check played.check --allow-exec

# A column that is no axis must not hide the axis after it. Each settles to 2% in 3.9 / rate seconds.
cat >three.sh <<'END'
awk -v fps="$1" 'BEGIN { print "t,x,glow,y"
    for (i = 0; i <= 8 * fps; i++) { t = i / fps; print t "," 1 - exp(-20 * t) "," 1 - exp(-3 * t) "," 1 - exp(-2 * t) } }'
END
printf '[three]\nexec = sh three.sh {fps}\nsettle-time <= 0.5\n' >three.check
exits 1 check three.check --allow-exec
has 'in y at'
lacks 'taken from'
