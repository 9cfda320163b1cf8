# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# covers FRAMES SECONDS LOG
covers() {
    printf '%b' "$3" >log
    try decay --columns t --frames log --duration 100
    near "frames of $3" "$(($(wc -l <out) - 2))" "$1" 0
    near 'their time' "$(cell last t)" "$2" 1e-9
}

# Samples stand for the time between them, whatever the clock is called.
covers 40 0.6 'fps,frametime,elapsed\n100,10,200000000\n50,20,400000000\n50,20,600000000\n'
has 'sampled' err
covers 100 1 't,dt\n0.5,0.01\n1,0.01\n'
covers 40 0.4 'fps,frametime,elapsed\n60,900000,1000\n100,10,200000000\n100,10,400000000\n'
has 'first frame' err
covers 125 3 '00, 01-02-2024 23:59:58, Hardware monitoring log v1.6\n01, 01-02-2024 23:59:58, Card
02, 01-02-2024 23:59:58, Framerate  ,Frametime  \n03, 01-02-2024 23:59:58, 0 ,\0260C ,0.000 ,200.000 ,10
80, 01-02-2024 23:59:58, N/A ,N/A\n80, 01-02-2024 23:59:59, 50.000 ,20.000
80, 02-02-2024 00:00:00, 25.000 ,40.000\n80, 02-02-2024 00:00:01, 50.000 ,20.000\n'
printf 't,dt\n0,0.01\n500,0.01\n1000,0.01\n' >log
refuses 'name the units' decay --frames log

# A real hitch, a clock in another unit and a pause are not sampling.
covers 3 2.02 'CPUStartTime,FrameTime\n0,2000\n2000,10\n2010,10\n'
covers 3 0.03 'CPUStartTime,FrameTime\n0,10\n0.01,10\n0.02,10\n'
lacks 'clock' err
covers 3 0.03 'time,dt\n10,0.01\n20,0.01\n30,0.01\n'
covers 4 0.04 't,dt\n0.01,0.01\n0.02,0.01\n9,0.01\n9.01,0.01\n'
has 'jumps' err

chains='SwapChainAddress,TimeInSeconds,MsBetweenPresents'
covers 3 0.03 "$chains\n0x1,0.01,10\n0x2,0.011,15\n0x1,0.02,10\n0x2,0.026,15\n0x1,0.03,10\n"
has '0x2' err
covers 4 0.06 "$chains\n0x1,0.01,10\n0x1,0.02,10\n0x2,0.04,20\n0x2,0.06,20\n"
lacks 'overlap' err

# OCAT describes the machine in its first row only, and Unreal's rows grow.
covers 2 0.03 'Application,MsBetweenPresents,OS,GPU\ng.exe,10,"A, B",C\ng.exe,20\n'
covers 3 0.06 'EVENTS,FrameTime,A\n,10,1\nLoad;Go,20,1,2\n,30,1,2,3\nEVENTS,FrameTime,A,B,C
[HasHeaderRowAtEnd],1,[platform],Linux,[commandline]," -x "y"\n'
printf 'Application,ProcessID,MsBetweenPresents\ng.exe,1,10\ng.exe,1\ng.exe,1,10\n' >log
refuses 'log:3: this row has 2' decay --frames log

# rejects TEXT LOG
rejects() {
    printf '%b' "$2" >log
    refuses "$1" decay --frames log
}

# The frame rate or the clock gives the unit where the name does not, and may contradict it.
covers 3 0.575 'Frame,FrameTime,CurrentFPS\n1,0.25,4\n2,0.125,8\n3,0.2,5\n'
covers 3 0.05 'dt,Frame Rate\n10,100\n20,50\n20,50\n'
covers 3 0.05 'delta,fps\n10000,100\n20000,50\n20000,50\n'
covers 4 0.08 'dt,avg_fps\n0.01,50\n0.03,50\n0.01,50\n0.03,50\n'
covers 3 0.05 'dt,TargetFPS\n0.01,240\n0.02,240\n0.02,240\n'
covers 3 0.7 'time,FrameTime\n0.25,0.25\n0.5,0.25\n0.7,0.2\n'
covers 3 0.05 'TimeInSeconds,FrameTime\n0.01,0.01\n0.03,0.02\n0.05,0.02\n'
covers 3 0.05 't,dt\n0.01,10\n0.03,20\n0.05,20\n'
covers 3 0.05 't,dt,fps\n0.01,0.01,1\n0.03,0.02,1\n0.05,0.02,1\n'
covers 20 0.2 'fps,frametime,elapsed\n100,10000,100000\n100,10000,200000\n'
rejects "column 'fps' says 4 fps" 'dt_ms,fps\n0.25,4\n0.25,4\n'
rejects '--map fps=other' 'dt,fps\n0.01,50\n0.01,50\n'
rejects 'add up to 0.06 s while its clock' 't,dt\n0.01,0.03\n0.02,0.03\n0.03,0.03\n'
rejects 'add up to' 'time_ms,dt_ms,fps\n1,30,33.3\n2,30,33.3\n3,30,33.3\n'
rejects 'if they are seconds' 'FrameTime\n0.25\n0.125\n'
rejects '--map FrameTime=dt_us' 'FrameTime\n16000\n17000\n'
rejects 'log:3:' 'time,dt\n0,0.01\nsoon,0.01\n0.02,0.01\n'

# Both sides of the factor within which the clock agrees, and samples of the worst frame.
covers 3 0.036 't,dt\n0.01,0.012\n0.02,0.012\n0.03,0.012\n'
rejects 'add up to' 't,dt\n0.01,0.013\n0.02,0.013\n0.03,0.013\n'
covers 3 0.03 't,dt\n0.012,0.01\n0.024,0.01\n0.036,0.01\n'
covers 4 0.04 't,dt\n0.013,0.01\n0.026,0.01\n0.039,0.01\n'
covers 200 2 'time,Framerate,Frametime\n1,100,25\n2,100,40\n'
has "its rate 'Framerate', which is used" err

# A clock of the day passes midnight, and noon, without a jump.
covers 4 1.2 'timestamp,dt\n23:59:59.5,0.2\n23:59:59.7,0.2\n00:00:00.3,0.6\n00:00:00.5,0.2\n'
lacks 'jumps' err
covers 3 0.06 'timestamp,x\n2026-01-01T23:59:59.98Z,1\n2026-01-01T23:59:59.99Z,1
2026-01-02T00:00:00.02Z,1\n2026-01-02T00:00:00.04Z,1\n'
for times in '11:59:59 PM,12:00:00 AM,12:00:01 AM' '11:59:59 AM,12:00:00 PM,12:00:01 PM' \
    '12:59:59 PM,1:00:00 PM,1:00:01 PM'; do
    covers 30 3 "time,dt\n$(echo "$times," | sed 's/,/,0.1\\n/g')"
    lacks 'jumps' err
done

# A running clock alone.
covers 3 0.048 'Frame, Time (ms)\n  1,   0.000\n  2,  15.000\n  3,  33.000\n  4,  48.000\n'
covers 2 0.03 'time\n100,5\n100,51\n100,53\n'
covers 6 0.09 '0\n0.01\n0.03\n0.04\n0.06\n0.07\n0.09\n'
covers 5 0.07 'FrameTime\n9000\n9010\n9030\n9040\n9060\n9070\n'
covers 6 0.21 '0.01\n0.02\n0.03\n0.04\n0.05\n0.06\n'
covers 6 0.06 't_ms\n0\n10\n20\n30\n0\n10\n20\n30\n'
covers 2 0.04 'time,fps\n0,50\n18,50\n40,50\n'
covers 150 2 'frame,time\n0,0\n50,1\n150,2\n'
has 'sampled' err
covers 200 3 'time,fps\n1,50\n2,100\n3,50\n'
rejects '--map time=time_ms' 'time\n0\n16\n33\n'
rejects 'too far for frames' 'Time (s),Heat\n0,50\n1,51\n2,52\n'
rejects "--map 'Time (ms)=dt_ms'" 'Frame,Time (ms)\n1,16\n2,17\n3,16\n4,16\n'
rejects 'no clock' 'a,b\n1,2\n'

# Afterburner's log after a spreadsheet, and with a second session that has other columns.
covers 150 2 'Date,FrameTime\n1 May 10:00:00,10\n1 May 10:00:01,20\n'
covers 150 2 'sep=;\n0; 1.2.2026 10:00:00; Hardware monitoring log v1.6;;\n2; 1.2.2026 10:00:00;Heat;Frametime
80; 1.2.2026 10:00:00;50,5;10,0\n80; 1.2.2026 10:00:01;50,5;20,0\n'
covers 300 4 '00, 01-02-2026 10:00:00, Hardware monitoring log v1.6\n02, 01-02-2026 10:00:00, Heat,Frametime
80, 01-02-2026 10:00:00, 70,10\n80, 01-02-2026 10:00:01, 70,10
00, 01-02-2026 10:00:05, Hardware monitoring log v1.6\n02, 01-02-2026 10:00:05, Frametime,Heat
80, 01-02-2026 10:00:05, 20,70\n80, 01-02-2026 10:00:06, 20,70\n'
has 'jumps in 1 place' err
covers 75 2 '00, 01-02-2026 10:00:00, Hardware monitoring log v1.6\n02, 01-02-2026 10:00:00, Framerate
80, 01-02-2026 10:00:00, 50.0\n80, 01-02-2026 10:00:01, 25.0\n'
rejects 'hh:mm:ss' '0,1/2/2026 10:00, Hardware monitoring log v1.6\n2,1/2/2026 10:00,Frametime
80,1/2/2026 10:00,10\n80,1/2/2026 10:00,10\n'

# Generated pictures are no steps of the game.
covers 4 0.06 'MsBetweenPresents,Frame Gen Multiplier\n0.5,3\n0.5,3\n17,3\n0.5,3\n0.5,3\n17,3\n13,2\n1,2\n10,NA\n'
has '9 presents are 4 frames' err
typed='FrameType,TimeInMs,MsBetweenPresents'
covers 2 0.04 "$typed\nIntel XeSS-FG,9,9\nApplication,20,11\nIntel XeSS-FG,29,9\nApplication,40,11\n"
covers 2 0.04 "$typed\nAMD AFMF,20,0\nApplication,20,20\nAMD AFMF,40,0\nApplication,40,20\n"
covers 2 0.04 "$typed\nAMD AFMF,20,20\nApplication,20,20\nAMD AFMF,40,20\nApplication,40,20\n"
rejects 'frame generation' 'MsBetweenSimulationStart,MsBetweenPresents\nNA,10\n20,10\nNA,10\n20,10\n'
reaches last t 0.04 1e-12 decay --frames log --map MsBetweenSimulationStart=dt_ms

# A game at 480 fps that logs milliseconds has no frames of two seconds.
awk 'BEGIN { print "dt"; for (k = 0; k < 48; k++) print 2 + k % 2 / 6 }' >uncapped.csv
refuses 'dt=dt_ms' spring --frames uncapped.csv
exits 0 spring --frames uncapped.csv --map dt=dt_ms
has 'ends after 0.1 s' err
exits 0 spring --frames uncapped.csv --map dt=dt_s --duration 999
has 'ends after 100 s' err
