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
