# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# A critically damped spring is at 1 - (1 + u) exp(-u), with u = 2 t / smooth-time. So x(0.2) is
# 0.593994 for 200 ms and 0.264241 for 400 ms, and it settles at u = 5.833922.
tune() { printf '[camera]\nLagMs = %s\n' "$1" >tuning.ini; }
# file LAG X SETTLE_TIME
file() {
    printf '\357\273\277# top\r\n[a]\r\nrun = spring --params tuning.ini smooth-time=@camera.LagMs:ms\r\n'
    [ -z "$1" ] || printf '# tuned with camera.LagMs = %s\r\n' "$1"
    printf '  x(0.2)=\302\240%s+-0.001 ; why = 1\r\nsettle-time = %s ms +- 1%%\r\nfinal = 1.0000\r\n' "$2" "$3"
    printf 'settle-time <= 1.5\r\nbaseline = a.csv\r\n\r\n[b]\r\nrun = decay\r\nmin = 0'
}
accepted() { expect "$1" cmp -s wanted feel; }

tune 200
file '' 0.594 583 >feel
cp feel wanted
exits 0 check feel --update
accepted '--update adds no comment'
exits 0 check feel --accept
file 200 0.594 583 >wanted
accepted '--accept leaves pins that hold, and remembers the tuning'
tune 400
exits 1 check feel
has '[a] LagMs: 200, now 400; settle-time: expected = 583 ms +- 1%, found 1166.78'
cp a.csv kept.txt
printf '[c]\nrun = sprng\nmin = 0\n' >broken
exits 2 check feel broken --accept
has 'nothing was accepted' err
accepted 'an error anywhere stops --accept'
(ulimit -f 1 && settle check feel --accept >/dev/null 2>&1)
accepted 'so does a baseline that cannot be written'
expect 'and the old baseline stays' cmp -s a.csv kept.txt
exits 0 check feel --accept
has 'x(0.2): 0.594, now 0.2642'
has 'a.csv changed'
file 400 0.2642 1166 | sed 's/1166/1167/' >wanted
accepted 'only the numbers change'
exits 0 check feel
tune 600
exits 1 check feel --accept
has 'LagMs: 400, now 600; settle-time: expected <= 1.5'
refuses 'name the file' check - --accept <feel

if needs iconv; then
    tune 400
    for encoding in UTF-16LE UTF-16BE; do
        file '' 0.594 583 | iconv -f UTF-8 -t $encoding >feel
        file 400 0.2642 1167 | iconv -f UTF-8 -t $encoding >wanted
        exits 0 check feel --accept
        accepted "$encoding stays so"
    done
fi

printf '# mine\n[mine]\nrun = decay\nmin = 0\n' >feel
exits 0 check --init spring --params tuning.ini smooth-time=@camera.LagMs:ms -o feel
has '# tuned with camera.LagMs = 400' feel
lacks divergence feel
lacks final feel
printf '# about the last\n[last]\nrun = decay\nmin = 0\n' >>feel
cp feel wanted
exits 0 check --init spring bounce=0.5 -o feel
lacks LagMs feel
exits 0 check --init spring --params tuning.ini smooth-time=@camera.LagMs:ms -o feel
accepted '--init replaces its own section only'
exits 0 check --init spring --name 'another one' -o feel
has '[spring]' feel
has '[another one]' feel
exits 0 check feel
refuses 'which this command reads' check --init spring --params tuning.ini to=@camera.LagMs -o tuning.ini
exits 0 check --init spring -o kept.txt
exits 0 check kept.txt
refuses 'nothing moves' check --init spring to=0

# A remembered value is a number, however it is spelled, and only a changed one is blamed.
printf 'lag = 0.20\nreach = 1\n' >spelled.ini
printf '[a]\nrun = spring --params spelled.ini smooth-time=@lag to=@reach\nfinal = 1\n' >spelled.check
exits 0 check spelled.check --accept
cp spelled.check remembered
printf 'lag = 0.2\nreach = 1.0\n' >spelled.ini
exits 0 check spelled.check --accept
expect 'another spelling changes nothing' cmp -s remembered spelled.check
printf 'lag = 2e-1\nreach = 1.01\n' >spelled.ini
exits 1 check spelled.check
has 'reach: 1, now 1.01'
lacks 'lag:'

# A rule stands where a recipe does.
exits 0 check --init --rule 'v *= 0.9; x += v # drag' v=1 -o rule.check
exits 0 check rule.check
sed 's/0\.9;/0.8;/' rule.check >other.check
exits 1 check other.check
