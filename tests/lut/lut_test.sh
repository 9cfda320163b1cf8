# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

baked() { sed -n 's/^settle: \([0-9]*\) [a-z]* over.*/\1/p' err; }
stated() { sed -n 's/.*max error //p' err; }

spring='spring response=0.6 damping-ratio=0.75 --duration 0.85'
# shellcheck disable=SC2086 # $spring is a list of words
{
    exits 0 lut $spring --format css --max-error 0.0105
    at_most stops "$(baked)" 10
    has ' 1);'
    exits 0 lut $spring --format unity --max-error 1e-3
    at_most keys "$(baked)" 8
    exits 0 lut $spring --max-error 1e-4
    at_most samples "$(baked)" 330
    exits 1 lut $spring --format css --max-error 1e-4
    has 'lengthen --duration' err
    exits 1 lut $spring --format c --type u8 --max-error 1e-4
}

# Straight lines between the rows of a table, against the curve at many times between.
worst_between() {
    awk -F, 'FNR == 1 { file++; next } file == 1 { t[n] = $1; x[n++] = $2; next }
        { while (i + 2 < n && t[i + 1] <= $1) i++
          e = x[i] + (x[i + 1] - x[i]) * ($1 - t[i]) / (t[i + 1] - t[i]) - $2
          if (e * e > worst) worst = e * e }
        END { print sqrt(worst) }' n=0 i=0 out truth
}
for words in spring 'ease curve=bounce-out' 'ease curve=circ-in-out' wobble heartbeat swap 'pendulum kick=11' \
    'counter --columns value' 'magnet --columns x' 'chase --columns speed'; do
    # shellcheck disable=SC2086 # $words is a list of them
    {
        column=$(settle lut $words --size 2 2>err | sed 's/^t,//; q')
        settle $words --columns "t,$column" --duration 2 --fps 4999 >truth 2>err
        exits 0 lut $words --duration 2 --max-error 0.01
    }
    found=$(worst_between)
    at_most "the error of $words" "$found" "$(stated)"
    at_most 'is what was asked' "$(stated)" 0.01
    at_most 'and not far less' 0.001 "$found"
done
for recipe in $(settle list | cut -d ' ' -f 1); do
    exits 0 lut "$recipe" --format gltf --max-error 0.1%
done

reaches 0.888888889 x 0.790123 1e-6 lut ease curve=quad-in --size 10
prints 't,x\n0,0\n1,1' lut ease curve=linear time=0.35 from=3 to=-8 --normalize
exits 0 lut ease curve=linear to=8 --format unity
has 'Keyframe(0.0f, 0.0f, 8.0f, 8.0f)'
has 'Keyframe(1.0f, 8.0f, 8.0f, 8.0f)'
exits 0 lut spring bounce=0.6 --format godot
at_most 'limits hold the overshoot' 1.2538 "$(sed -n 's/^_limits = [^,]*, \([^,]*\).*/\1/p' out)"
prints 'Name,0,1\nramp,0,8' lut ease curve=linear to=8 --format unreal --name ramp
printf 't,a,b\n0,0,0\n1,4,1\n2,2,2\n4,-2,0\n' >corners.csv
exits 0 lut corners.csv --columns a,b --format unreal --name two --size 2
has 'two_a,0,-2'
has 'two_b,0,0'
exits 0 lut spring --format godot
expect 'both spellings of the limits agree' grep -Fq \
    "_limits = [$(sed -n 's/^min_value = //p' out), $(sed -n 's/^max_value = //p' out)," out

exits 0 lut decay --format gltf
has CUBICSPLINE
has 'use --keys linear' err
exits 0 lut decay --format gltf --keys linear
has '"LINEAR"'
lacks Blender err
refuses 'cubic or linear' lut decay --format gltf --keys step
refuses 'does not apply' lut decay --format unity --keys linear
exits 0 lut decay --format glsl --size 1025
has 'needs GLSL 1.20'
has 'WebGL 1' err
exits 0 lut decay to=1e-3 --format c --type q15
has 'rounds to 1/65536' err
printf 't,x\n0,0\n1,1e14\n' >huge.csv
exits 0 lut huge.csv --format c --type q16
has 'left out' err
lacks _at_q16
for taken in glsl:radians glsl:GL glsl:Texel hlsl:rsqrt c:sinf c:strlen unreal:nOne; do
    refuses reserved lut spring --format "${taken%:*}" --name "${taken#*:}"
done
exits 0 lut spring --format c --name sinful
printf 't,x,cast\n0,0,0\n1,1,1\n' >cast.csv
refuses 'makes dynamic_cast' lut cast.csv --columns x,cast --format c --name dynamic

exits 1 lut healthbar --max-error 0.1
has 'cannot follow a jump' err
exits 0 lut healthbar
near 'samples across a jump' "$(baked)" 256 0
reaches last t 0.933333333 1e-9 lut bob speed=3 --loop
expect 'a loop closes exactly' [ "$(cell 0 x),$(cell 0 y)" = "$(cell last x),$(cell last y)" ]
settle spring --fps 500 >recording
exits 0 lut recording --format godot
at_most 'keys of a recording' "$(baked)" 12

refuses 1048576 lut spring --size 1048577
refuses 'only one' lut spring --size 9 --max-error 1
refuses '--columns x or y' lut bob --format css
refuses 'steady cycle' lut spring --loop
refuses reserved lut spring --format glsl --name smooth
refuses reserved lut spring --format c --name float
refuses 'letters, digits' lut spring --format lua --name 'a;b'
refuses 'does not apply' lut spring --format js --type q15

exits 0 lut spring from=1e7 to=10000001 -o far.frag
has 'rounding hides' err
has 'const float' far.frag
settle decay >open.csv
exits 0 lut open.csv --loop --size 5
has 'the loop jumps' err
printf 't,x\n0,1e-300\n1,2e-310\n2,0\n' >tiny.csv
exits 0 lut tiny.csv --format gltf
has '2 keys' err
exits 0 compare tiny.csv open.csv
lacks inf

# What comes back to its start holds at 1 on the way, be it exact, stepped or recorded.
there_and_back='spring response=0.4 bounce=0.5 --at 1.5:to=0 --duration 3'
# shellcheck disable=SC2086 # these are lists of words
{
    settle $there_and_back --fps 240 >back.csv
    for words in "$there_and_back" "$there_and_back to=-7" "$there_and_back --method euler" back.csv; do
        reaches 0.48 x 1 1e-3 lut $words --normalize --size 101
    done
    exits 0 lut $there_and_back --format css
    near 'the hold in CSS' "$(tr , '\n' <out | awk '$2 ~ /^(49|50)[.%]/ { print $1; exit }')" 1 2e-3
}

# With the default duration a table ends at rest, however fine its error.
reaches last x 1 0 lut spring bounce=0.4 --normalize
reaches last x 5 0 lut spring bounce=0.4 to=5 --size 9
reaches last x 5 0 lut spring bounce=0.4 to=5 --fps 7
reaches last vx 0 0 lut spring bounce=0.4 --columns vx
reaches last x 1 0 lut decay --max-error 1e-6
exits 0 lut spring stiffness=100 damping=10 --format css --max-error 1e-4
at_most 'a fine error' "$(stated)" 1e-4

exits 0 lut spring bounce=0.4 --duration 0.5 --fps 60
near 'a sample a frame' "$(baked)" 31 0
reaches last t 0.5 1e-9 lut spring --duration 0.51 --dt 0.02
exits 1 lut spring --fps 10 --max-error 1e-4
has 'raise --fps' err
refuses 'frames' lut spring --fps 10 --duration 0.05
refuses 'too much detail' lut spring damping-ratio=0 frequency=100 --duration 1e5
exits 1 lut pendulum kick=3 --duration 1e6
has 'limit of 1048576 samples' err

# A table ends as soon as the rest of the motion fits in the error. This spring overshoots by 4.6%,
# and is within 5% of 1 from 0.435 s on; for 4% it has to wait for the overshoot to fall back, by 0.75 s.
exits 0 lut spring bounce=0.3 --max-error 5% --format css
has 'duration: 0.44s'
lacks '100%'
reports duration 0.76 0.01 lut spring bounce=0.3 --max-error 4%
# exp(-4 t) is 0.01 at 1.151 s, and what is cut off counts in the stated error.
reports duration 1.2 0 lut decay rate=4 --max-error 0.01
at_most 'what is cut off' 0.00823 "$(json max_error)"
reports duration 1.2 0 lut decay rate=4 --max-error 0.01 --fps 60
reports duration 3.2 0 lut decay rate=4 --max-error 0.01 --at 2:to=0
# All columns have to rest: x is there at 1.2 s, and y, which goes 100 times as far, at 2.303 s.
reports duration 2.4 0 lut decay rate=4 to=1,100 --max-error 0.01
# What has an end of its own keeps it, as does a table with a duration or a size.
reports duration 1 0 lut ease --max-error 5%
reports duration 0.8 1e-9 lut jump held=1 --max-error 20%
reports duration 3 0 lut decay rate=4 --max-error 0.01 --duration 3
reports duration 2 0 lut spring --size 9
# A recording's columns are baked, and no others.
printf 't,qx,qy,qz,qw\n0,0,0,0,1\n1,0,0.6,0,0.8\n' >turn.csv
exits 0 lut turn.csv
lacks angle
# The last key is moved to rest by nearly all of the error, and floats must still reach it.
exits 0 lut spring --at 0.7:to=0.02 --format gltf --max-error 0.01
# An overshoot of 4.599% comes after this table's end, and is more than any error within it.
reports max_error 0.046 1e-4 lut spring smooth-time=0.72 bounce=0.3 --max-error 5% --fps 200
# A percentage is of the whole motion, though the table ends before its peak.
exits 0 lut spring bounce=0.5 --max-error 20%
refuses 'holds 1 to 1048575 frames' lut decay --fps 1024 --duration 1024
