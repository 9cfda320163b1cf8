# shellcheck shell=sh source=tests/formats/picks.sh disable=SC2016 # keys have dollar signs
# A pick gives the value that the game would load, with its unit, or says why it cannot.
. "$ROOT/tests/formats/picks.sh"

given levels.toml <<'END'
[[level]]
[[level.cam]]
lag = 1
[level.sky]
haze = 2
[[level]]
[[level.cam]]
lag = 3
[[level.cam]]
lag = 4
[level.sky]
haze = 5
[hero]
rest = { time = 1_500 }
mixed = [[1, 2], { gain = 6 }, { gain = 7 }]
steps = [8, 9, 10, 11, 12]
[hero.aim]
speed = 13
END
picks 1 level.0.cam.0.lag
picks 3 level.1.cam.0.lag
picks 4 cam.1.lag
picks 5 level.1.sky.haze
rejects 'could be' sky.haze
picks 1500 rest.time
picks 6 mixed.1.gain
picks 9 steps.1
rejects 'no key' steps.5
rejects 'no key' steps.y
rejects 'did you mean hero.aim.speed' speed --section hero
picks 13 aim.speed --section hero

given merges.yaml <<'END'
slow: &slow
  lag: 1
  reach: &far 2
fast: &fast {lag: 3, gain: 4}
upper: &Slow {lag: 90}
camera:
  <<: *slow
  aim:
    lag: 91
boss:
  reach: 5
  <<: [*fast, *slow]
pet: {<<: *fast, reach: *far}
rigs:
- &first {lag: 6}
- *first
lost:
  <<: *elsewhere
  lag: 7
path: 'C:\'
'a\"b': 8
'it''s': 9
"say \"hi\"": 10
blank:
other:
  blank: 92
  slow: 93
wait: !ms 250
END
picks 1 lag --section camera
picks 2 camera.reach
picks 5 boss.reach
picks 3 boss.lag
picks 2 pet.reach
picks 4 gain
picks 6 rigs.1.lag
rejects "merges '*elsewhere'" lost.lag
picks 8 'a\"b'
picks 9 "it's"
picks 10 'say "hi"'
rejects 'could be blank or other.blank' blank
rejects 'could be slow or other.slow' slow
rejects 'is a table; pick one of its keys, which are fast.lag and fast.gain' fast
lasts 0.25 @wait
given paths.yaml "a: ['C:\\\\', 'x']\nlag: 1\nb: 'y'"
picks 1 lag

given scene.tscn <<'END'
[gd_scene format=2]
[node name="Root" type="Node3D"]
lag = 1
[node name="Cam" type="Camera3D" parent="." groups=[
"rigs",
]]
[node name="Aim" type="Node3D" parent="Cam"]
lag = 2
shader_parameter/speed = 3
[node name="Cam" type="Camera3D" parent="Enemy"]
lag = 4
turn = Quaternion(5, 6, 7, 8)
END
rejects "script's default" lag --section Cam
rejects 'no key' Cam.lag
picks 2 lag --section Aim
picks 4 Enemy.Cam.lag
picks 3 shader_parameter/speed
picks 7 turn.z
picks 8 turn.w

given Game.ini '[Rig]\n-Lag=1\nGain=2\nGain*=2\nSpeed=1\nspeed=2'
rejects 'set elsewhere' Lag
rejects 'line 3 already' Gain
rejects 'line 5 already' speed

given theme.scss '// $gone: 90;\n$lag: 1;\na { b: url(http://c/d) }\n$gain: 2;\n@if $fast { $gain: 3; }'
picks 1 '$lag'
rejects 'no key' '$gone'
rejects 'set again at theme.scss:5' '$gain'

given level.unity <<'END'
%YAML 1.1
--- !u!114 &1
MonoBehaviour:
  m_Name: Drone
  lag: 0.9
  home: {x: 1, y: 1, z: 1}
--- !u!1001 &2
PrefabInstance:
  m_Modification:
    m_Modifications:
    - target: {fileID: 7, guid: aa,
        type: 3}
      propertyPath: lag
      value: 0.15
      objectReference: {fileID: 0}
    - target: {fileID: 7, guid: aa, type: 3}
      propertyPath: home.x
      value: 2
    - target: {fileID: 7, guid: aa, type: 3}
      propertyPath: home.y
      value: 3
    - target: {fileID: 7, guid: aa, type: 3}
      propertyPath: 'stages.Array.data[1].<Gain>k__BackingField'
      value: 4
    - target: {fileID: 8, guid: aa, type: 3}
      propertyPath: m_Name
      value: Hero
    - target: {fileID: 9, guid: aa, type: 3}
      propertyPath: aim.x
      value: 5
    - target: {fileID: 9, guid: aa, type: 3}
      propertyPath: aim.y
      value: 6
    - target: {fileID: 9, guid: aa, type: 3}
      propertyPath: aim.z
      value: 7
END
rejects "level.unity:5 has '0.9'" lag
has "level.unity:14 overrides a prefab's with '0.15'" err
picks 0.15 lag --section Hero
picks 0.15 Hero.lag
picks 0.9 Drone.lag
picks 4 stages.1.Gain
picks 5,6,7 aim
picks 3 Hero.home.y
rejects 'is a table' Hero.home
rejects 'could be' home
rejects 'is in its prefab' Hero.home.z
# The prefab may have a Gain of its own, and `value` is only how an override is written.
rejects 'is in its prefab' Hero.Gain
rejects 'is in its prefab' value

given beside.yaml 'lag: [250, ms]\nlags: [100, 400, Milliseconds]\nfirst: [ms, 250]\nbounds: [min, 2]
hold: {value: 250, type: ms}\nlagms: 250\nGRACETICKS: 6\nlagMsMax: 250\nframes_to_stop: 6\nparams: [0.5, 2]'
lasts 0.25 @lag
lasts 0.25 @lag.0
lasts 0.5 '2*@lag'
lasts 0.4 @lags.1
lasts 2 @bounds.1
lasts 0.5 @params.0
for key in first.1 hold.value lagms lagMsMax; do never_lasts 'seems to be in ms' @$key; done
for key in GRACETICKS frames_to_stop; do never_lasts 'seems to be in frames' @$key; done
lasts 0.25 @lagms:ms

given motion.tokens.json <<'END'
{
  "pop": { "$type": "duration", "$value": { "value": 250, "unit": "ms" } },
  "menu": { "$value": "{sheet}" },
  "sheet": { "$value": "{pop}" },
  "old": { "value": "100ms" }, "older": { "value": "{old.value}" },
  "loop": { "$value": "{loop}" }, "lost": { "$value": "{nowhere}" },
  "nest": { "$value": { "inner": "{nest}" } },
  "fade": { "unit": "Milliseconds", "in": { "time": 400 }, "bounce": 0.5 },
  "hit": { "stop": 50, "stopUnit": "ms", "rest": 2 },
  "grace": { "amount": 6, "units": "frames" },
  "gap": { "value": 16, "unit": "px" },
  "orc": { "unit": "archer", "reload": 3 }
}
END
for pick in 'pop.$value.value' 'pop.$value' pop 'menu.$value' menu 'menu.$value.value:s'; do
    lasts 0.25 "@$pick"
done
lasts 0.1 @older.value
never_lasts "alias of '{loop}'" @loop
never_lasts "alias of '{nowhere}'" '@lost.$value'
never_lasts 'a table that holds it' '@nest.$value.inner'
lasts 0.4 @fade.in.time
picks 0.5 fade.bounce
lasts 0.05 @hit.stop
lasts 2 @hit.rest
never_lasts 6frames @grace
picks 16 gap
never_lasts '16 px' @gap.value
lasts 3 @orc.reload
refuses 250ms decay --params "$tuning" rate=@pop

given hints.ini <<'END'
LagMs = 200
wait = 300 # in ms
GRACE_TICKS = 6
lagMin = 2
items = 3 ; seconds
swing_degrees = 45
END
never_lasts 'write @LagMs:ms' @LagMs
lasts 0.2 @LagMs:ms
lasts 200 @LagMs:s
never_lasts 'write @wait:ms' @wait
never_lasts '@GRACE_TICKS/60' @GRACE_TICKS
lasts 2 @lagMin
lasts 3 @items
refuses '@swing_degrees:deg' pendulum --params "$tuning" max-angle=@swing_degrees
picks 45 swing_degrees

given tuning.ron <<'END'
#![enable(implicit_some)]
Tuning( // speed: 90.0,
    view: View(speed: 4.0, /* a /* nested */ speed: 91.0, */ home: (1.0, -2.0), note: r#"a "speed": 92"#),
    cart: (speed: Some(3_0.0), wait: Millis(250), rest: (secs: 1, nanos: 500000000), gone: None),
    rigs: [(lag: 5), (lag: 6),],
    by_name: { "far away": Vec3(x: 7.0, y: 8.0, z: 9.0) },
)
END
picks 4 view.speed
picks 30 cart.speed
picks 1,-2 home
picks 6 rigs.1.lag
picks 9 far-away.z
lasts 0.25 @wait
lasts 1.5 @rest
rejects None gone
given bad.ron '(a: 1\n lag: 2)'
rejects 'bad.ron:2: expected a comma' lag
given cut.ron '(lag: 2'
rejects 'never closed' lag

# A unit may be named above the key, in a tooltip, in the name of its table, or in a table of units.
for text in '// The lag, in milliseconds.\nconst lag = 250;' '/**\n * Lag (ms)\n */\nconst lag = 250;' \
    'const timingsMs = {lag: 250};'; do
    given above.js "$text"
    never_lasts 'seems to be in ms' @lag
    lasts 0.25 @lag:ms
done
given above.cs 'class A {\n[Tooltip("Lag in ms")]\n[SerializeField]\nfloat lag = 250;\nfloat next = 2;\n}'
never_lasts 'seems to be in ms' @lag
lasts 2 @next
given above.ini 'other = 1 ; ms\nlag = 0.25 ; was 300 ms\n; takes each in turn, in second gear\nwait = 2\nmsDelay = 9'
lasts 0.25 @lag
lasts 2 @wait
never_lasts 'seems to be in ms' @msDelay
given units.json '{"units": {"time": "ms", "length": "m"}, "lag": 250}'
lasts 0.25 @lag
# Arithmetic that does not convert such a key leaves it in that unit.
given sums.json '{"inMs": 250, "outMs": 100, "base": 2}'
for formula in @inMs+@outMs '@inMs*2' @inMs/2; do never_lasts 'seems to be in ms' "$formula"; done
lasts 2.25 @base+@inMs/1000
lasts 0.35 @inMs:ms+@outMs:ms
