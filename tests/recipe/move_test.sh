# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

reaches 1 x 0.3 1e-12 move velocity=6 --fps 7 --duration 1
reaches 1 x 5.55 1e-12 move stick=1 --fps 7 --duration 1
# Euler's three frames move at 4, 2 and 0 units/s.
reaches 1 x 0.2 1e-12 move velocity=6 --fps 30 --duration 1 --method euler
reaches 0.2 vx -6 1e-12 move velocity=6 stick=-1 --fps 30 --duration 1 --method euler
# A lower speed is reached at the new acceleration, 3 / 0.15, and is not a cut.
reaches 1.1 vx 4 1e-12 move stick=1 --at 1:speed=3 --fps 10 --duration 2
exits 0 compare move stick=1,0 --at 0.15:stick=0,1 --at 0.5:stick=0,-1 --at 0.7:stick=0,0 \
    --fps 7,30,59.94,144,1000 --jitter 0.5 --tolerance 1e-9
exits 0 measure move
exits 0 lut move
reports stop-time 0.25 1e-6 fit move velocity=6 --free stop-time --goal x.final=0.75
refuses 'stop-time' move stop-time=0
