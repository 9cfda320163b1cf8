# shellcheck shell=sh source=tests/lib.sh
# Recordings and tracks in JSON and CSS, and clocks that start late.
. "$ROOT/tests/lib.sh"

save() { printf '%b\n' "$1" >rows.txt; }

# peaks TEXT OPTION...: the file's greatest value is 4, at 0.5 s.
peaks() {
    save "$1"
    shift
    reports max 4 0 measure rows.txt "$@"
    near 'its time' "$(json peak-time)" 0.5 1e-12
}

rejects() {
    save "$2"
    refuses "$1" measure rows.txt
}

a='{"t":0,"x":0}' b='{"x":4,"t":0.5}' c='{"t":1,"x":3}'
peaks "$a\n$b\n$c"
peaks "Engine v4.2, debug\n[INFO] ready\n$a\n$b\nslow frame\n$c\n2 leaks at exit"
peaks "{\"build\":7}\nLog: $a\nLog: $b\nLog: $c"
has 'skipped JSON' err
peaks "ready\n{\n\"time\":9,\"tags\":[{\"a\":1}],\"run\":{\"samples\":[$a,$b,$c]}}\nbye"
peaks '{"t":[0,0.5,1],"x":[0,4,3]}'
peaks '["t","x"]\n[0,0]\n[0.5,4]\n[1,3]'
peaks '[{"t":0,"p":[9,0]},{"t":0.5,"p":{"y":4,"x":9}},{"t":1,"p":[9,3]}]' --columns p.y
peaks 'Setup: {"time":3}\nt,x\n0,0\n0.5,4\n1,3'
rejects "'.left' and '.right'" "{\"left\":[$a,$b],\"right\":[$a,$c]}"
rejects 'rows.txt:2: column' "$a\n{\"t\":0.5}\n$c"
rejects 'rows.txt:3: column' "$a\n$b\n{\"x\":1}"
rejects 'rows.txt:3' "$a\n$b\n{\"t\":1,\"x\":}"
rejects 'a whole row' "$a\n0.5,\"x\":4}\n$c"
rejects 'no list of rows' '{"a":1}'

# At a rate of 1, x is 1 - e^-t until the target moves.
save '[{"t":0,"to":[1,2]},{"rate":1,"t":0},{"t":1,"to":{"y":0,"x":0}}]'
reaches 1 y 1.264241118 1e-8 decay --input rows.txt --duration 1

peaks 'linear(0, 4, 3)'
peaks '@supports (a: linear(0, 1)) {\n/* linear(1, 2) */ a { b: 1s LINEAR(\n0,\n50% 4,\n3 75% 100%); } }'
peaks 'linear(0, 1, 4 50%, 3 20%, 3)'
peaks 'linear(1 12.5%, 4 50%, 2 150%)'
near 'the first segment is extended' "$(json start)" 0 1e-12
for stops in '0, 1,' '0, 1.' '0, nan' '0, 1 50' '0, 1 50 %' '0, 1% 1 2%' '0, calc(1)'; do
    rejects 'expected a stop' "linear($stops)"
done
rejects 'two stops' 'linear(0 0% 100%)'
rejects 'lines 1 and 2' '--a: linear(0, 1);\n--b: linear(0, 2, 1);'
settle lut spring frequency=3 damping-ratio=0.5 --duration 1 --format css --max-error 1e-4 >pop.css 2>err
reports frequency 3 0.03 fit spring --against pop.css

save 'time,to\n10,-2\n10.2,-2'
exits 0 spring from=-2 --input rows.txt
has '--lead-in 10 moves' err
reaches 1 x -2 0 spring from=-2 --input rows.txt --lead-in 10 --duration 1
lacks 'starts late' err
for command in measure lut compare 'plot --format gnuplot'; do
    # shellcheck disable=SC2086 # the command may have options
    exits 0 $command spring --input rows.txt --lead-in 10
done
refuses 'before the start' spring --input rows.txt --lead-in 11
refuses 'add --input' spring --lead-in 1

# Beside --against, the track stays on the motion's clock.
awk 'BEGIN { print "t,x"; for (i = 0; i <= 600; i++) printf "%.2f,%.12g\n", 5 + i / 100, 2 - 2 * exp(-i / 25) }' >game.csv
save 't,to\n0,2'
reports max_error 0 1e-9 compare decay rate=4 --input rows.txt --against game.csv --lead-in 5

peaks 'time_ms,x\n1700000000100,0\n1700000000600,4\n1700000001100,3' --lead-in 1700000000.1
refuses '--lead-in 1700000000.1 ' measure rows.txt
rejects 'name its unit' 'time,x\n1700000000100,0\n1700000000600,4'
