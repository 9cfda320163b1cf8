# shellcheck shell=sh source=tests/formats/picks.sh
# Picks with arithmetic, and vectors made of several picks.
. "$ROOT/tests/formats/picks.sh"

given tuning.yaml <<'END'
gravity: -30
ticks: 6
zero: 0
jump: 2
jump-height: 5
lag: 1
lag2: 90
step-2: 7
step: 91
a/b: 8
wait: 250ms
home: {x: 1, y: 2, z: 3}
flat: [1, 2]
name: hero
END
gives 30 -@gravity
gives 0.5 3/@ticks
gives 1.5 @ticks/4
gives 0.5 '1/2*@lag'
gives -10 '(@gravity + 10) / @jump'
gives 14 '@jump+@ticks*2'
gives 4 @ticks-@jump
gives 5.5 @ticks-0.5
gives 5 @jump-height
gives 3 @jump-height-2
gives -1 '@lag - 2'
gives 7 @step-2
gives 4 @a/b/2
gives 6,-30,4 @ticks,@gravity,4
gives 2,0.5 '@home.y, 1/@jump'
gives -2,-4,-6 '-2*@home'
gives 1,2,6 @flat,@ticks
lasts 0.12 @ticks/50
lasts 0.5 '2*@wait'
lasts 0.003 @ticks:ms/2
reaches 1 x 30 0 decay half-life=0 --params "$tuning" --at 0.5:to=-@gravity --duration 1
rejects 'could be the key lag2, or a subtraction' lag-2
rejects 'did you mean ticks' tocks/50
rejects 'no key' jump-hieght
rejects 'divides by zero' lag/@zero
rejects 'needs a number' 'name*2'
rejects '3 and 2 axes' home+@flat
rejects 'expected numbers' lag/
rejects 'expected numbers' lag//2
rejects "not 'fps'" lag/fps
never_lasts 'pick one, as in @home.x' @home
refuses 'add --params' decay to=-@gravity

given parts.css ':root { --in-x1: 0.25; --in-y1: 0.25; --in-x2: 0.75; --in-y2: 0.75; }'
reaches 0.2 x 0.2 1e-9 ease --params "$tuning" bezier=@--in-x1,@--in-y1,@--in-x2,@--in-y2

given steps.json '{"grace": {"value": 6, "unit": "ticks"}}'
lasts 0.12 @grace/50

given shared.json '{"unit": "ms", "lag": 100}'
never_lasts 'has the unit ms' '2*@lag'
lasts 0.2 '2*@lag:ms'

# A check file remembers each key that went into a value.
given hero.gd 'const TICKS = 6\nconst RATE = 50'
exits 0 check --init spring --params hero.gd 'smooth-time=2 * @TICKS/@RATE' -o feel.check
has '# tuned with TICKS = 6' feel.check
has '# tuned with RATE = 50' feel.check
exits 0 check feel.check
given hero.gd 'const TICKS = 9\nconst RATE = 50'
exits 1 check feel.check
has 'TICKS: 6, now 9'
