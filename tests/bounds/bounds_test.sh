# shellcheck shell=sh source=tests/limits/caps.sh
# Every parameter and input, at both ends of its range, through every command. Whatever the verdict,
# it must be one of ours, come with a reason if it is a refusal, and hold no NaN or infinity.
. "$ROOT/tests/limits/caps.sh"

survives() {
    try "$@"
    if [ "$status" -gt 2 ] || { [ "$status" -eq 2 ] && [ ! -s err ]; } ||
        grep -Eiqw 'nan|inf|out of memory' out err; then
        fail "exit $status: $*"
        survived=false
    fi
}

# run_cases FOLDER: reads a case from each line.
run_cases() (
    mkdir "$1" && cd "$1" || exit
    while read -r recipe words; do
        survived=true
        # shellcheck disable=SC2086 # $words is a list of them
        set -- "$recipe" $words
        survives run "$@" --fps 2 --format json
        survives compare "$@" --duration 1 --jitter 0.5
        survives measure "$@"
        survives plot "$@" --format gnuplot
        survives lut "$@" --duration 1
        survives lut "$@" --format gltf
        survives fit "$@" --goal settle-time=0.5
        survives convert "$@" --dt 1/60
        survives check --init "$@"
        mv out pinned
        if [ "$status" -eq 0 ]; then
            survives check pinned
            [ "$status" -eq 0 ] || { survived=false && fail "its own check: $*"; }
        fi
        ! $survived || pass "$*"
    done
)

# The two ends of the ranges run side by side.
"$BUILD/tests/bounds/bounds" >cases
half() { sed -n "$2" cases | run_cases "$1" >"$1.out"; }
half low 'p;n' | half high 'n;p'
cat low.out high.out
expect 'every case survives' [ "$(cat low.out high.out | grep -c '^ok ')" -eq "$(grep -c . cases)" ]
