# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

rests_at() {
    place=$1 within=$2
    shift 2
    reaches last x "$place" "$within" fling "$@" --fps 1 --duration 400
}
rests_at 1094.360 5e-4 factor=0.97 ref-fps=60 velocity=2000 # 2000 / (-60 ln 0.97)
rests_at 500 0 max=500 velocity=1000
rests_at 5 0 min=5 max=5 from=-40 velocity=3000 snap=2
rests_at 0.2 1e-12 snap=0.1 velocity=0.3 # 0.15 is halfway, and a tie goes up
rests_at -0.1 1e-12 snap=0.1 velocity=-0.3
rests_at 320 0 snap=320 max=400 velocity=800 # its bound is within, so it takes a page
# A geometric series: 2000 / 60 * 0.97 / 0.03.
reaches last x 1077.777778 1e-5 fling factor=0.97 ref-fps=60 velocity=2000 --method per-frame --fps 60 --duration 30
# With no room to scroll it is one spring: x = (-10 + 900 t) e^(-10 t).
reaches 0.1 x 29.43035529 1e-8 fling min=0 max=0 from=-10 velocity=1000 --fps 10
# 0.55 * 200 * 300 / (0.55 * 200 + 300)
reaches 1 x -80.48780488 1e-8 fling min=0 --at 0.5:drag=-200 --duration 1
# It comes back at 0.1 s, at 100 / e, and that row shows it aimed at the page at 20.
reaches 0.1 velocity 40 1e-9 fling min=0 snap=20 from=-10 velocity=200 --fps 10

holds_the_bound() {
    bound='--fps 7,30,59.94,144,1000 --tolerance 1e-9 --max-error 1e-9'
    # shellcheck disable=SC2086 # $bound is a list of words
    exits 0 compare fling "$@" $bound && exits 0 compare fling "$@" $bound --jitter 0.6
}
holds_the_bound
holds_the_bound max=500 velocity=1000 --duration 30
holds_the_bound min=0 max=0 from=-10 velocity=1000 --at 0.5:drag=30 --at 1:throw=-900
holds_the_bound min=0 snap=20 from=-10 velocity=200 --at 0.1:drag=0 --at 0.5:throw=20

refuses 'at most max' fling min=2 max=1
refuses 'needs the frame rate' fling factor=0.97
refuses 'never slow down' fling factor=1 ref-fps=60
refuses 'never move' fling lerp=1 ref-fps=60
