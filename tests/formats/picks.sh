# shellcheck shell=sh source=tests/lib.sh
# What the tests of picks share. A decay that arrives at once shows the value that was picked.
. "$ROOT/tests/lib.sh"

tuning=

# given NAME [TEXT]: writes the file that the next picks are from, by default from standard input.
given() {
    tuning=$1
    if [ $# -gt 1 ]; then printf '%b\n' "$2"; else cat; fi >"$tuning"
}

# gives VALUE FORMULA [OPTION...]
gives() {
    value=$1 formula=$2
    shift 2
    try decay half-life=0 --params "$tuning" "to=$formula" --dt 1 --duration 1 "$@"
    expect "$tuning: $formula is $value" [ "$status:$(tail -n 1 out)" = "0:1,$value" ]
}

# picks VALUE KEY [OPTION...]
picks() {
    value=$1 key=$2
    shift 2
    gives "$value" "@$key" "$@"
}

# rejects TEXT KEY [OPTION...]
rejects() {
    text=$1 key=$2
    shift 2
    refuses "$text" decay --params "$tuning" "to=@$key" "$@"
}

# lasts SECONDS FORMULA, and never_lasts TEXT FORMULA: for a parameter that is a time.
lasts() { prints "unity.smooth-time=$1" convert --params "$tuning" "smooth-time=$2" --to unity; }
never_lasts() { refuses "$1" convert --params "$tuning" "smooth-time=$2"; }
