# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# Each file sets the target to 1.5 at 0 s and to -2.25 at 0.5 s, and a half-life of 0 shows it.
reads() {
    printf '%b' "$1" >track
    shift
    prints 't,x\n0,0\n0.5,1.5\n1,-2.25' decay half-life=0 --input track --duration 1 --fps 2 "$@"
}
reads 't,to\n0,1.5\n0.5,-2.25\n'
reads '\0357\0273\0277T , To\r\n0 , 1.5\r\n\r\n0.5 , -2.25'
reads 't,to\r0,1.5\r0.5,-2.25\r'
reads 'sep=;\nTime (s);to;note\n0;1,5;"a;b"\n;;\n0,5;-2,25;"two\nlines"\n'
reads '"t","to"\n"0","1,5"\n"0,5","-2,25"\n'
reads 'Time series, run 3\nExported,2026\n\ntime_ms,to,\n0,1.5,\n# a remark\n500,-2.25,\n'
reads 't\tto\tkick\nms\tm\t\n0\t1.5\t\n500\t\0342\0210\02222.25\t\n'
reads '# t to\n  0    1,5\n  0,5  -2,25\n'
reads 'Time (ms)  to\n0  1.5\n250\t1.5\n500  -2.25\n'
reads 'colour,t,to\n#ff0000,0,1.5\n# red,0.2,9\nblue,0.5,-2.25\n'
reads 'time_ms,to\n0,\t1.5\n500,\t-2.25\n'
reads 't,\tto\n0,\t1.5\n0.5,\t-2.25\n'
reads 't,to,flags\n0,1.5,1|2\n0.5,-2.25,1|4\n'
reads 't,to,note\n0,1.5,"a;1"\n0.5,-2.25,"b;2;c"\n'
reads 't,to,pull\nms,m,m/s2\n0,1.5,0\n500,-2.25,0\n'
reads 'frame,to\n0,1.5\n1,-2.25\n'
reads '0,1.5\n0.5,-2.25\n' --map 2=to
reads 'Zeit;Ziel;to\n0;1,5;9\n0,5;-2,25;9\n' --map Zeit=t --map Ziel=to
reads '{"columns": ["t", "to"], "rows": [[0, 1.5], [0.25, null], [0.5, -2.25]]}'
reads '[{"t": 0, "to": 1.5}, {"t": 0.5, "to": -225e-2}]'
reads "\\0377\\0376$(printf 't,to/0,1.5/0.5,-2.25/' | sed 's/./&\\0000/g; s,/,\\n,g')"

rejects() {
    printf '%b' "$2" >track
    refuses "$1" decay --input track
}
rejects 'track:3: time goes back' 't,to\n1,1\n0.5,2\n'
rejects 'track:2:' 't,to\n0,abc\n1,2\n2,3\n'
rejects 'track:1:' 'O,1\n1,2\n2,3\n'
rejects 'track:3:' 't,to\n0,1\n1,nan\n'
rejects 'track:2:' 't,to\n#DIV/0!,1\n1,2\n'
rejects 'decimal marks' 't,to\n0,1\n0,5,2,5\n'
rejects 'track:3: this row has 1' 't,to\n0,1\n1'
rejects 'fraction or thousands' 't;to\n0,5;1.234\n'
rejects 'fraction or thousands' 't,to\n0.5,"1,234"\n'
rejects 'track:2: this row has 1' 'time_ms,to\n0;1\n100;2\n'
rejects 'never closed' 't,to\n0,1\n1,"2\n'
rejects 'could be the time' 't,time_ms,to\n0,0,1\n'
rejects '--fps' 'frame,to\n0,1\n'
rejects '--map' 't,x\n0,1\n'
rejects 'two columns' 't,to,To\n0,1,2\n'
rejects 'no column to-y' 't,to-x,to-z\n0,1,2\n'
rejects 'no rows' ''
rejects 'not text' 'PK\0003\0004\0000\0000'
rejects 'track:2: expected' '{"columns": ["t"],\n "rows": [[1] [2]]}'
refuses 'No such file' decay --input absent

for format in csv tsv dat json; do
    settle spring to=1,2 --format $format --digits 17 >own
    exits 0 compare spring to=1,2 --against own --tolerance 1e-15
done

# A target that ramps at 2 a second for 5 s is followed at a lag of 2 * smooth-time.
printf 't,x\n0,0\n5,10\n' >ramp
reaches 5 x 9.8 1e-9 spring smooth-time=0.1 --input ramp --map x=to --interpolate
near 'and rests after the last row' "$(cell last x)" 10 1e-3
printf 't,to\n0,350\n1,10\n' >turn
reaches 0.5 x 360 1e-9 decay half-life=0 wrap=360 from=350 --input turn --interpolate
expect 'one recipe drives another' sh -c 'settle ease | settle spring --input - --map x=to --interpolate >out'

replays() {
    printf '%b' "$1" >log
    shift
    prints 't\n0\n0.01\n0.04\n0.06' decay --columns t --frames log "$@"
}
replays '0.01\n0.03\n0.02\n'
replays '0,01\r\n0,03\r\n0,02\r\n'
replays 'frame;dt (ms)\n1;10\n2;30,0\n3;20\n'
lacks 'could both be' err
replays 'dt,dt\n0.01,1\n0.03,1\n0.02,1\n'
has 'columns 1 and 2 could both be the frame lengths, and the first is used; choose one, as with --map 2=dt' err
replays 'dt,dt\n1,0.01\n1,0.03\n1,0.02\n' --map 2=dt
lacks 'could both be' err
replays 'dt (ms),dt (ms)\n10,1\n30,1\n20,1\n'
has "--map '2=dt (ms)'" err
replays 'dt (ms),dt (ms)\n1,10\n1,30\n1,20\n' --map '2=dt (ms)'
replays 'dt,dt_ms\n0.01,1\n0.03,1\n0.02,1\n'
has '--map 1=other' err
replays 'dt,dt_ms\n1,10\n1,30\n1,20\n' --map 1=other
lacks 'could both be' err
replays 'os,cpu,ram\nLinux,Ryzen,32\nfps,frametime,elapsed\n100,10,1\n33.3,30,2\n50,20,3\n'
replays 'v1\n0.6.9\n--SYSTEM INFO--\nos,ram\nLinux,32\n--FRAME METRICS--\nfps,frametime\n100,10000\n33.3,30000\n50,20000\n'
replays 'Application,ProcessID,MsBetweenPresents\ng.exe,7,NA\ng.exe,7,10\ndwm.exe,2,99\ng.exe,7,30\ng.exe,7,20\n' --process g.exe
refuses 'g.exe (7) and dwm.exe (2)' decay --frames log
reports max_divergence 0 1e-9 compare spring --frames log --process 7
has 'frame log'
printf '16.7\n16.6\n' >log
refuses 'milliseconds' decay --frames log

printf 't,x\n0,1\n########,7\n1,2\n2,3\n' >track
refuses 'track:3:' measure track
printf 't,x,note\n0,1,"a\n1,9,b\n2,1,c"\n3,1,d\n4,1,e\n' >track
refuses 'track:2: a quote opens' measure track

# A short row may lack only what is not needed, and a number that is cut off is not whole.
reads 't,to,note\n0,1.5,start\n0.5,-2.25\n'
rejects 'track:3: this row has 2' 't,note,to\n0,a,1\n1,b\n2,c,3\n'
rejects 'track:3: this row has 1' 't,to,note\n0,1.5,a\n0.5,-2.'
rejects 'track:3: this row has 2' 't to note\n0 1 5\n1 5\n'

# Text after the rows is left out with a note, but text among them is an error.
reads "t,to\n0,1.5\n0.5,-2.25\n$(awk 'BEGIN { while (i++ < 50) print "ERROR: " i " objects leaked, at exit" }')"
has 'track:4: the text from here on' err
reads 't to\n0 1.5\n0.5 -2.25\nDone in 3.2 s\n'
reads 't,to\n0,1.5\n0.5,-2.25\nAverage,7\n'
rejects 'track:3:' 't,to\n0,1\nLoading level\n1,2\n'
rejects 'track:3:' 't,to\n0,1\n1,2Quitting\n'

reads 't,X,X\n0,9,1.5\n0.5,9,-2.25\n' --map 3=to

# Godot's Curve is the cubic through its points and their slopes, and holds its ends.
curve() { printf '[gd_resource type="Curve" format=3]\n\n[resource]\n%b\n' "$1" >curve.tres; }
is_at() {
    try measure curve.tres --metric "x($1)" --digits 12
    near "the curve at $1" "$(awk 'END { print $NF }' out)" "$2" 2e-6
}
curve '_data = [Vector2(0, 0), 0.0, 2.0, 0, 0, Vector2(1, 1), 0.0, 0.0, 0, 0]'
is_at 0.5 0.75
is_at 0.3 0.51
curve '_limits = [0.0, 1.5, 0.0, 3.0]\n_data = [ Vector2( 0.5, 1.25 ), 1.0, -0.25, 0, 0, Vector2( 2, 1 ), 0.25, 9.0, 0, 0 ]'
is_at 0.2 1.25
is_at 1 1.10185185
is_at 2.9 1
curve '_data = [Vector2(0, 0), 0.0]'
refuses 'curve.tres:4: expected 1 to 1000 points' measure curve.tres
printf '[gd_scene format=3]\n[node name="A"]\nlag = 1\n' >scene
refuses 'no Curve' measure scene
printf '[sub_resource type="Curve" id="%s"]\n_data = [Vector2(0, 1), 0.0, 0.0, 0, 0]\n' a b >>scene
refuses 'lines 5 and 7' measure scene
printf '%%YAML 1.1\n--- !u!74 &1\n' >clip
refuses 'as Unity saves' measure clip
