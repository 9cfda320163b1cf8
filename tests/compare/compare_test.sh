# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

# The first is 0.9^7 - 0.9^14; the others come from an independent implementation of each method.
reports max_divergence 0.24952898 1e-8 compare decay --method per-frame --fps 30,60 --duration 2
near 'its time' "$(json t)" 0.233333333 1e-9
near 'its error' "$(json max_error)" 0.249982618 1e-9
has '"between": [0, 1]'
# At 30 fps linear is the lerp of 0.1 itself, so this is 0.9875^80 - 0.9^10.
reports max_divergence 0.01688970 1e-8 compare decay --method linear --duration 2
reports max_divergence 0.00066927 1e-8 compare spring --method gems --duration 2
reports max_divergence 0.06339748 1e-8 compare spring --method euler --duration 2

for recipe in $(settle list | cut -d ' ' -f 1); do
    exits 0 compare "$recipe" --fps 7,30,59.94,144,165,1000 --jitter 0.6 --hitch 0.3:0.4 \
        --tolerance 1e-9 --max-error 1e-9
done

exits 1 compare decay --method per-frame --tolerance 0.1
has 'depends on the frame rate'
has '--method exact'
exits 1 compare spring --at 0.51:to=5 --input-timing frame --max-error 1e-3
has 'Cause: inputs that wait for a frame'
exits 0 compare decay --method per-frame --fps 30,60 --duration 2 --format csv --digits 4
has 'x,0.2495,0.2333,30,60,0.25'

reports fps 30 0 compare spring frequency=10 --method euler --duration 2
has '"max_divergence": null'
exits 1 compare spring frequency=10 --method euler --duration 2 --tolerance 1e9
has Unstable
refuses 'two frame rates' compare spring --fps 60 --tolerance 1
refuses 'expected x, vx, to-x or gap-x' compare spring --columns y

# No limit is met by leaving out what could miss it.
exits 1 compare spring --method euler --hitch 0.5:2 --max-error 0.1
exits 0 compare spring --hitch 0.5:2 --duration 1
has 'a hitch runs past' err
refuses 'nothing to judge' compare spring --method euler --dt 5,10 --tolerance 1e-6
refuses 'two frame rates' compare decay --method per-frame --fps 60,60 --tolerance 1e-6
exits 0 compare spring --method euler --dt 5,10
has 'Nothing shows'

exits 0 compare jump held=1 --method euler
has 'It depends on the frame rate: y differs'
