# shellcheck shell=sh source=tests/formats/picks.sh disable=SC2016 # source has dollar signs
# Constants picked from a game's source.
. "$ROOT/tests/formats/picks.sh"

given list.lua 'return { cams = { {lag = 2}, nil, {lag = 5} }, steps = {6, 7}, [2] = 8 }'
picks 2 cams.1.lag
picks 5 cams.3.lag
rejects 'no key' cams.0.lag
picks 6 steps.1
picks 7 steps.y
picks 8 2

# Each sets lag again on line 2.
while read -r line; do
    given again.lua "local cfg = {lag = 2, gain = 3}\n$line\nreturn cfg"
    rejects 'again.lua:1: cfg.lag is set again at again.lua:2' cfg.lag
done <<'END'
cfg["lag"] = 5
cfg['lag'] = 5
if MOBILE then cfg.lag = 5 end
cfg.lag = cfg.lag * 2
cfg.lag *= 2
x, cfg.lag = 1, 5
cfg = load_saved()
cfg = {gain = 1}
for k, v in pairs(saved) do cfg[k] = v end
local c = cfg; c.lag = 5
local function tune(t) t.lag = 5 end tune(cfg)
function cfg:hurry() self.lag = 5 end
merge(cfg, {lag = 5})
_G.cfg.lag = 5
END
while read -r name line; do
    given "$name" "$line"
    rejects "set again at $name:2" lag
done <<'END'
a.js var lag = 2\nif (mobile) { var lag = 5 }
b.js let lag = 2\nbutton.on('click', () => lag = 5)
c.js let lag = 2\nslider.on(v => (lag = v))
d.js class Cam { static lag = 2 }\nCam.lag = 5
e.js const cams = [{ lag: 2 }]\ncams.unshift(other)
f.lua local cams = { {lag = 2} }\ntable.insert(cams, 1, other)
g.cs class A { public static float lag = 2; }\nclass B { void F() { A.lag = 5; } }
h.cs partial class A { float lag = 2; }\npartial class A { void F<T>() where T : class { lag = 5; } }
i.c static float lag = 2;\nvoid f(int a) { switch (a) { case 1: lag = 5; } }
j.gd var lag = 2\nfunc f(): call(func(): self.lag = 5)
l.gd var lag = 2; var far = 1:\n\tset(v): lag = v + 1
m.lua cfg.lag = 2\ncfg = load_saved()
n.lua local all = { cam = {lag = 2} }\nfor _, c in pairs(all) do c.lag = 5 end
k.gd var cam = {"lag": 2}\nfunc f(): cam.merge(saved, true)
END
# None of these does.
while read -r line; do
    given same.lua "local cfg = {lag = 2, gain = 3}\n$line\nreturn cfg"
    picks 2 cfg.lag
done <<'END'
cfg.gain = 5
local other = {}; other.lag = 5
local function f() local cfg = {}; cfg.lag = 5 end
if cfg.lag == 5 or cfg.lag >= 5 then print("cfg.lag = 5") end
use(cfg); body.lag = cfg.lag
enemy.lag = 5
END

given player.lua <<'END'
Player = Object:extend()
local a <const> = 1; local b = 2
local c, d = 3, -4
local step = 1 / 50
local base = 5 local twice = base * 2
if MOBILE then Player.slow = 90 end
Player.list = saved or { size = 91 }
function Player:new()
    self.speed = 6
end
function Player:hit()
    local base = 92
    self.stun = 93
end
return { base = base }
END
picks 3 c
picks -4 d
picks 1 a
picks 2 b
picks 0.02 step
picks 5 base
picks 6 speed
rejects "player.lua:5: twice is computed, as 'base * 2', from base at player.lua:5" twice
rejects 'only in a branch' slow
rejects 'only in a branch' size
rejects 'only in a branch' stun

given hero.gd <<'END'
class_name Hero extends CharacterBody2D
const SPEED = 300.0
const GRAVITY: float = -9.8 # const GRAVITY = 90
@export var turn_rate := 9.0
@export_range(0.0, 20.0) var slide_rate: float = 3.0
export(float, 0, 1) var lag = 0.25 setget set_lag
@export var reach := 4.0:
	set(value):
		reach = value
@export_range(0, 900, 1, "suffix:ms") var wait := 250
var speed = 1_000
var home := Vector2(1, -2)
var aim = Vector3(1, 2, 3)
var rigs = { State.FAR: [6, 7], "near": { lag = 5 } }
var jump = SPEED \
	* 2
var pick = 1 if hard else 2
var boost := 1.0
var late: float
var never: float
var note = """
var gone = 91
"""

class Arm:
	var length = 8
	func grow(): length += 1

func _ready():
	late = 9
	aim.y = 5
	$Camera.turn_rate = 92

func _process(delta, slide_rate = 93):
	var turn_rate = 94
	turn_rate = 95
	if hurt: boost = 0.5
var last = 10
END
picks 300 SPEED
picks 1000 speed
picks -9.8 GRAVITY
picks 9 turn_rate
picks 3 slide_rate
picks 0.25 lag
picks 4 reach
picks 1,-2 home
picks 5 near.lag
picks 6,7 rigs.State.FAR
picks 9 late
picks 10 last
never_lasts '@wait:ms' @wait
rejects 'set again at hero.gd:31' aim
rejects 'from SPEED at hero.gd:2' jump
rejects 'is computed' pick
rejects 'hero.gd:18: boost is set again at hero.gd:37' boost
rejects 'set again at hero.gd:27' Arm.length
rejects 'no value' never
rejects 'no key' gone

given Follow.cs <<'END'
namespace Game.Cameras {
    public class Follow : MonoBehaviour {
        void Dash() { if (fast) boost = 2f; this.count++; }
        [SerializeField, Range(min = 0, max = 90)] private float smoothTime = .3f;
        public const double Gravity = -(9.5), Drag = 2e-1;
        public float Reach { get; set; } = (float)4;
        public float Width => 5f;
        static readonly Vector3 Home = new Vector3(1f, 2f, -3f), Aim = new(4, 5);
        public float[] stages = { 6f, 7f };
        Rig rig = new Rig(1) { Length = 8f };
        float boost = 1f, velocity = 0f, half = 1 / 2;
        int count = 0x10;
        float late;
        float unused;
        public bool eager = true;
#if UNITY_EDITOR
        float zoom = 1f;
#else
        float zoom = 2f;
#endif
        string note = @"float gone = ""91"";";
        void Awake() { late = 9f; agent.smoothTime = 92f; }
        void Update(float Width = 93f) {
            float Reach = 94f;
            Reach = Mathf.SmoothDamp(Reach, 1f, ref velocity, smoothTime);
        }
    }
    class Other { float Drag = 10f; }
}
END
picks 0.3 smoothTime
picks -9.5 Gravity
picks 0.2 Follow.Drag
picks 10 Drag --section Other
picks 4 Reach
picks 5 Width
picks 1,2,-3 Home
picks 4,5 Aim
picks 7 stages.1
picks 8 rig.Length
picks 9 late
reaches 0.1 y 0 1e9 jump --params "$tuning" held=@eager
rejects 'could be' Drag
rejects 'Follow.cs:11: Game.Follow.boost is set again at Follow.cs:3' boost
rejects 'set again at Follow.cs:3' count
rejects 'set again at Follow.cs:25' velocity
rejects 'set again at Follow.cs:19' zoom
rejects 'is computed' half
rejects 'no value' unused
rejects 'no key' gone

given tuning.ts <<'END'
import { x } from './x'
export const LAG: number = 0.25
const re = /lag = 90/, text = `lag = ${91}`
export const RIG = Object.freeze({ reach: 2, 'far away': 3, cams: [{ gain: 4 }, { gain: 5 }] })
const MIXED = { before: 92, ...saved, after: 6 } as const
let drift = 7
;[drift] = load()
const { picked = 93 } = options
const SAVED = { size: 94 }
Object.assign(SAVED, stored)
class Cam {
  static MAX = 8
  private zoom?: number = 9
  constructor(tilt = 95) { this.pan = 10; this.roll = tilt }
  reset() { this.zoom = 1 }
}
gsap.to(box, { duration: 11 })
export default { home: new THREE.Vector3(1, 2, 3), LAG }
END
picks 0.25 LAG
picks 2 RIG.reach
picks 3 far-away
picks 5 cams.1.gain
picks 6 after
picks 8 Cam.MAX
picks 10 pan
picks 11 duration
picks 1,2,3 home
rejects 'set again at tuning.ts:5' before
rejects 'set again at tuning.ts:7' drift
rejects 'set again at tuning.ts:10' size
rejects 'set again at tuning.ts:15' zoom
rejects 'is computed' roll
rejects 'no key' picked

given feel.h <<'END'
#define LAG 0.25f /* s */
#define GRAVITY (-30.0)
#define TWICE (LAG * 2)
#define SCALE(x) 90
#if 0
#define LAG 91
#endif
#ifdef MOBILE
#define ZOOM 1
#else
#define ZOOM 2
#endif
typedef struct { float reach; } Rig;
static const float speed = 3.f, steps[2] = {4, 5};
static const Rig rig = {.reach = 6, .aim = {.x = 7, .y = 8}};
enum { GRACE = 9 };
static int mode = 010;
static float gain = 1;
static void tune(void) { gain *= 2; }
END
picks 0.25 LAG
picks -30 GRAVITY
picks 3 speed
picks 4,5 steps
picks 6 reach
picks 7,8 rig.aim
picks 9 GRACE
rejects 'from LAG at feel.h:1' TWICE
rejects 'feel.h:9: ZOOM is set again at feel.h:11' ZOOM
rejects 'set again at feel.h:19' gain
rejects "'010'" mode
rejects 'no key' SCALE

given main.rs 'const LAG: f32 = 0.5_f32;\nimpl Default for Rig { fn default() -> Self { Self { reach: 2.0 } } }'
picks 0.5 LAG
picks 2 reach

given whole.lua 'local function f() local a = 1 end\nreturn { half_life = 0.5, to = 4 }'
prints 't,x\n0,0\n0.5,2' decay --params whole.lua --fps 2 --duration 0.5
given whole.gd 'var rate = 1\nfunc f(): rate = 2'
refuses 'set again at whole.gd:2' decay --params whole.gd

# Other ways to set a name again.
given again.cpp 'struct A {\nfloat lag = 0.2f;\nA() : size(1), lag(0.5f) {}\n};'
rejects 'set again at again.cpp:3' lag
given again.c 'float lag = 0.2f;\nstruct view view = {.zoom = 2};\nvoid f(void) { scanf("%f", &lag); draw(&view); }'
rejects 'set again at again.c:3' lag
picks 2 zoom
given again.gd 'var lag = 0.2\nfunc _ready():\n\tset("lag", 0.5)'
rejects 'set again at again.gd:3' lag
given again.lua 'local t = {lag = 0.2}\nrawset(t, "lag", 0.5)'
rejects 'set again at again.lua:2' lag
given again.js 'const c = {lag: 0.2};\ndelete c.lag;\nconst d = Object.assign({zoom: 2}, saved);'
rejects 'set again at again.js:2' lag
rejects 'only in a branch' zoom
given maybe.c 'float lags[] = {0.1,\n#ifdef FAST\n0.2,\n#endif\n0.5};'
rejects 'only in a branch' lags.1
# A whole type drops the fraction.
given whole.c 'int lag = 2.7;'
picks 2 lag
given whole.gd 'var lag: int = 2.7'
picks 2 lag
given braces.cpp 'struct A { float lag{0.2f}; };'
picks 0.2 lag
given typed.ts 'export const lag = 0.2 as const;'
picks 0.2 lag
given whole.c 'typedef short ticks;\nint lags[] = {2.7, -3.9}, reach = 4.5;\nticks const grace = 1.5;
float zoom = 0.5;\nvoid f(int zoom, float aim);\nuint8_t alpha = 300;
struct Rig { int hold; float gain; } rig = {.hold = 2.7, .gain = 2.7};'
picks 2,-3 lags
picks 4 reach
picks 1 grace
picks 0.5 zoom
picks 2.7 gain
rejects 'may not fit the whole-number type at whole.c:6' alpha
rejects 'may not fit the whole-number type at whole.c:7' hold
given whole.gd 'var lags: Array[int] = [2.7]\nvar cell = Vector2i(2.7, 1)\nvar late: int\nfunc _ready():\n\tlate = 3.5'
picks 2 lags.0
picks 2,1 cell
picks 3 late

# A getter may give another value, unless it only returns the one that is stored.
given getters.gd <<'END'
var lag = 1: get: return 2
var reach = {"far": 1}:
    set(value):
        reach = value
    get:
        return other
var zoom = 1: set = set_zoom, get = get_zoom
var gain = 1 setget , get_gain
var plain = 3:
    get:
        return plain
var named = 4 setget set_named, get_named
var late: float:
    get: return late * 2
class Inner:
    var stored = 5:
        set(value):
            stored = value
    var next = 1:
        get: return 2
func get_gain():
    return gain * 2
func get_named() -> float:
    return named
func _ready():
    late = 1
END
rejects 'lag is read through a getter at getters.gd:1' lag
rejects 'getter at getters.gd:5' reach.far
rejects 'getter at getters.gd:7' zoom
rejects 'getter at getters.gd:21' gain
rejects 'getter at getters.gd:14' late
picks 3 plain
picks 4 named
picks 5 stored
given Getter.cs 'class A { float Lag { get => field * 2; set; } = 1; }'
rejects 'getter at Getter.cs:1' Lag

# A computed key may be any key before it.
given computed.js <<'END'
const a = {lag: 1,
    [key]: 2, zoom: 3};
const b = {[Mode.Walk]: {gain: 4}, [Mode.Run]: {gain: 5}, [side + "reach"]: 6};
const c = {hold: 1};
c[`ho${rest}`] = 2;
const d = {aim: 1};
Object.defineProperty(d, "aim", {value: 2});
END
rejects 'set again at computed.js:2' lag
picks 3 zoom
picks 4 Walk.gain
rejects 'no key' reach
rejects 'set again at computed.js:5' hold
rejects 'set again at computed.js:7' d.aim
given computed.lua 'return {lag = 1, [key] = 2}'
rejects 'set again' lag
given computed.gd 'var a = {"lag": 1, key: 2}'
rejects 'set again' lag
given computed.c 'float lags[] = {[2] = 5, 7};'
picks 5 lags.2
rejects 'no key' lags.0
