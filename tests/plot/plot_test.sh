# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# The spike lasts for two frames of a million, and must survive thinning.
try plot hitstop min-stop=0 --at 500:hit=0.002 --fps 1000 --duration 1000 --columns scale --format gnuplot
has '500 0'
at_most 'lines of a thinned run' "$(($(wc -l <out)))" 5000
# A spike that points up survives too: it is one row among twenty in its slice.
awk 'BEGIN { print "t,x"; for (k = 0; k <= 20000; k++) print k "," (k == 10007 ? 9 : 0) }' >spike.csv
try plot spike.csv --format gnuplot
has '10007 9'

echo old >kept.png
mkdir bin
ln -s "$(command -v settle)" bin/settle
status=0
PATH=$PWD/bin bin/settle plot spring -o kept.png 2>err || status=$?
expect 'exit 2 with no gnuplot' [ "$status" -eq 2 ]
has 'install it' err
has old kept.png
printf '#!/bin/sh\necho half a picture; echo no fonts >&2; exit 1\n' >bin/gnuplot
chmod +x bin/gnuplot
(PATH=$PWD/bin:$PATH refuses 'no fonts' plot spring -o kept.png)
has old kept.png
refuses 'png, svg' plot spring --format jpg
refuses 'two columns' plot spring --xy

# A wrapped angle is drawn the short way, and a rotation with its angle.
printf 't,x\n0,350\n0.1,356\n0.2,2\n0.3,8\n' >yaw.csv
for words in 'yaw.csv' 'yaw.csv wrap=360'; do
    # shellcheck disable=SC2086 # $words is a list of them
    exits 0 plot $words --format gnuplot
    has '0.3 368'
done
exits 0 plot yaw.csv wrap=0 --format gnuplot
has '0.3 8'
printf 't,qx,qy,qz,qw\n0,0,0,0,1\n0.5,0,-0.6,0,-0.8\n1,0,1,0,0\n' >turn.csv
for words in 'turn.csv' 'rotate to=0,1,0,0 --against turn.csv'; do
    # shellcheck disable=SC2086
    exits 0 plot $words --format gnuplot
    has '0.5 1.854590436' # pi - 2 atan(3 / 4)
done
# Equal angles lie on one line, whatever their turn, their sign and the row where each log ends.
printf 't,x\n0.2,2\n0.3,9\n' >late.csv
exits 0 plot yaw.csv late.csv --format gnuplot
has '0.3 369'
printf 't,x,to-x\n0,350,9\n0.1,356,9\n0.2,2,9\n0.3,8,9\n' >aimed.csv
exits 0 plot aimed.csv --format gnuplot
has '0.3 369'
exits 0 plot --exec 'cat yaw.csv' --fps 10 wrap=0 --format gnuplot
has '0.3 8'
printf 't,qx,qy,qz,qw\n0,0,0,0,1\n0.25,0,0.6,0,0.8\n' >cut.csv
exits 0 plot cut.csv turn.csv --format gnuplot
has '0.25 1.854590436'
printf 't,qx,qy,qz,qw\n1,0,-0.96,0,0.28\n1.5,0,-0.8,0,0.6\n' >beyond.csv
exits 0 plot turn.csv beyond.csv --format gnuplot
has '1.5 0.8'
sed '1s/q/rot./g' turn.csv >rot.csv
exits 0 plot rot.csv --format gnuplot
has '0.5 1.854590436'
printf 't,x\n0,1\n0.5,7\n' >before.csv
exits 0 plot yaw.csv --against before.csv --format gnuplot
has '"x, before.csv"'
has '"x, yaw.csv"'
# The axis of time covers every file, a path has its first column across, and 64 lines fit.
exits 0 plot spike.csv before.csv --format gnuplot
has 'set xrange [0.000000000000e+00:2.000000000000e+04]'
exits 0 plot decay half-life=0 from=3,7 to=3,7 --xy --format gnuplot
has '3 7'
exits 0 plot decay --sweep rate=1..64/1 --format gnuplot
refuses 'limit of 64' plot decay --sweep rate=1..65/1 --format gnuplot
needs gnuplot || exit 0

for recipe in $(settle list | cut -d ' ' -f 1); do
    exits 0 plot "$recipe" --format svg
    has 'time (s)'
done
exits 0 plot spring -o picture.png
expect 'a PNG' sh -c 'dd if=picture.png bs=4 count=1 2>err | grep -q PNG'
exits 0 plot spring -o picture.pdf
expect 'a PDF' sh -c 'dd if=picture.pdf bs=4 count=1 2>err | grep -q PDF'
exits 0 plot spring to=0 --duration 0
exits 0 plot magnet --xy --format svg
has button
exits 0 plot spring --method exact,euler --fps 30,60 --format svg
has 'euler, 30 fps'
(COLUMNS=60 exits 0 plot camera)
at_most 'its width' "$(awk '{ if (length($0) > most) most = length($0) } END { print most }' out)" 60

hostile='`touch ran` @x "; system("touch ran") # \ '\''_'
printf 't,"%s"\n0,1\n1,2\n' "$(printf '%s' "$hostile" | sed 's/"/""/g')" >'|touch ran'
exits 0 plot '|touch ran' --title "$hostile
system 'touch ran'" -o '|touch ran.svg'
has '`touch ran` @x' '|touch ran.svg'
expect 'text stays text' [ ! -e ran ]
refuses 'swings too often' plot spring frequency=1e6 damping-ratio=1e-7 --duration 1e5 --format gnuplot
refuses 'swings too often' plot bob speed=1e6 --format gnuplot

# A game over the exact curve. Its point at 0.5 s is its own.
printf 't,x\n0,0\n0.5,0.123456\n1,1\n' >game.csv
exits 0 plot spring --against game.csv --format gnuplot
has 0.123456
has '"exact"'
has '"game.csv"'
exits 0 plot spring --exec 'settle decay --fps {fps} --duration {duration}' --fps 30,60 --format gnuplot
has '"60 fps"'
exits 0 plot --exec 'settle decay --fps {fps}' --fps 30,60 --format gnuplot
has '30 fps"'
refuses 'does not apply to --against' plot spring --against game.csv --method euler

awk 'BEGIN { print "t,to"; for (k = 0; k < 40; k++) print k / 10 "," k }' >long.csv
exits 0 plot spring --input long.csv --format gnuplot
lacks 'to=7'
exits 0 plot spring --at 1:to=7 --format gnuplot
has 'to=7'
