# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

exits 0 check "$ROOT/tests/defaults.check"

mkdir game
echo 'smooth-time = 0.2' >game/tuning.ini
printf '[lag <&">: 1,2]\nrun = spring --params tuning.ini\nbaseline = baselines/lag.csv\n' >game/feel
exits 1 check game/feel
has 'missing'
exits 0 check game/feel --update
has 'is new'
exits 0 check game/feel --update
lacks UPDATED
cp game/baselines/lag.csv kept

echo 'smooth-time = 0.201' >game/tuning.ini
exits 1 check game/feel
has 'game/feel:3: FAIL'
has 'at t='
exits 1 check game/feel --format github
has '::error title=lag <&">%3A 1%2C2,file=game/feel,line=3::'
exits 1 check game/feel --format json
has '"status": "fail"'
exits 1 check game/feel -o report.xml
! needs xmllint || expect 'JUnit is well formed' xmllint --noout report.xml

(ulimit -f 1 && settle check game/feel --update >/dev/null 2>&1)
expect 'an update that runs out of room fails' [ $? -eq 2 ]
echo 'smooth-tim = 0.2' >game/tuning.ini
exits 2 check game/feel --update -o report.xml
has '<error' report.xml
expect 'a failed update loses no baseline' cmp -s kept game/baselines/lag.csv
expect 'and leaves nothing beside it' [ "$(ls -A game/baselines)" = lag.csv ]

echo 'smooth-time = 0.2' >game/tuning.ini
sed '$d' kept >game/baselines/lag.csv
exits 1 check game/feel
cut -d , -f 1,2 kept >game/baselines/lag.csv
exits 1 check game/feel

gives() {
    printf '%b' "$2" >feel
    exits "$1" check feel
}
settle spring --fps 47 --digits 7 >theirs
gives 0 '\0357\0273\0277[A]\r\nRUN=Spring smoothTime=0.2 ; why\r\n\r\n  Settle_Time<=600 ms\r\nX(0)=0\r\n'
gives 0 '[a]\nrun = spring\nmatches = theirs\n'
gives 1 '[a]\nrun = spring smooth-time=0.31\nmatches = theirs\n'
gives 0 '[a]\nrun = spring smooth-time=0.31\nmatches = theirs\ntolerance = 5%\n'
gives 0 '[a]\nrun = theirs\nrise-time = 0.5 +- 2%\n'
gives 1 '[a]\nrun = spring damping-ratio=0\nsettle-time >= 0\n'
gives 1 '[a]\nrun = spring\novershoot < 0\n'
gives 1 '[a]\nrun = decay --method per-frame\nrates = 30,60\ndivergence <= 0.2\n[b]\nrun = decay\nfinal = 2\nmin = 0\n'
has '1 passed, 2 failed'
for broken in '' '# nothing\n' '[a]\nrun = spring\n' '[a]\nfinal = 1\n' 'final = 1\n' '[a]\nrun = spring\nfinal\n' \
    '[a]\nrun = spring\nfinal = 1\nbasline = x\n' '[a]\nrun = spring -o x\nfinal = 1\n' \
    '[a]\nrun = spring $(touch ran)\nfinal = 1\n' '[a]\nrun = spring\nrates = 60\ndivergence <= 1\n'; do
    gives 2 "$broken"
done
expect 'a run line is never run' [ ! -e ran ]
printf '[a]\nrun = spring\nbaseline = ./theirs\nmatches = theirs\n' >feel
refuses 'would overwrite' check feel --update

for recipe in $(settle list | cut -d ' ' -f 1); do
    settle check --init "$recipe"
done >pinned
exits 0 check pinned
mkdir ci
settle check --init spring --params game/tuning.ini -o ci/pinned
has '--params ../game/tuning.ini --duration' ci/pinned
exits 0 check ci/pinned
echo 'smooth-time = 0.201' >game/tuning.ini
exits 1 check ci/pinned

gives 2 '[a]\nrun = decay --method per-frame --duration 0\ndivergence <= 1e-9\n'
gives 2 '[a]\nrun = spring\n0.5 <= settle-time <= 0.6\n'
has 'two bounds' err
gives 1 '[a]\nrun = counter to=5000000\nshown.final = 4999999\n'
exits 1 check feel -o report.xml
has '1 of 1 failed; see report.xml' err
cp theirs game/theirs
gives 0 '[a]\nrun = spring\nmatches = game\\theirs\n'
refuses 'would replace' check feel -o ./feel
has 'run = spring' feel

# guards RECIPE PARAMETER VALUE OTHER_VALUE
guards() {
    rm pinned
    echo "V = $3" >value.ini
    settle check --init "$1" --params value.ini "$2=@V" -o pinned
    exits 0 check pinned
    echo "V = $4" >value.ini
    exits 1 check pinned
}
guards hitstop max-stop 0.08 0.081
guards healthbar delay 0.5 0.51
guards heartbeat second 0.6 0.61
guards spring to 1,0 1,0.1
guards spring from 0,0 0,0.1
exits 0 check --init glide open-terminal=5 velocity=0
has 'open-terminal would not show' err
