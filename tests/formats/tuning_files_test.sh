# shellcheck shell=sh source=tests/formats/picks.sh
# Tuning files as games ship them.
. "$ROOT/tests/formats/picks.sh"

tuning=Rig.prefab
cat >$tuning <<'END'
%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &100
GameObject:
  m_Component:
  - component: {fileID: 101}
  m_Name: Chase Cam
--- !u!114 &101
MonoBehaviour:
  m_GameObject: {fileID: 100}
  m_Script: {fileID: 11500000, guid: 5e5e, type: 3}
  note: 'It''s long:
    lag: 91

'
  empty:
  wrapped: words that go on
    reach: 92
  lag: 0.5 # seconds
  shoulder: {x: 1, y: -2,
    z: 3}
  <Reach>k__BackingField: 7
  stages:
  - gain: 11
    cap: 12
  - gain: 13
  after: 14
--- !u!114 &102
MonoBehaviour:
  m_Name: Aim
  lag: 0.125
END
picks 0.5 lag --section 'Chase Cam'
picks 0.125 lag --section 102
picks 0.125 Aim.MonoBehaviour.lag
picks 1,-2,3 shoulder
picks 1 shoulder.x
picks -2 shoulder.y
picks 3 shoulder.z
rejects 'no key' shoulder.w
picks 7 reach
picks 13 stages.1.gain
picks 12 cap
picks 14 MonoBehaviour.after
rejects 'could be 101.Chase Cam.MonoBehaviour.lag or 102.Aim' lag
rejects 'did you mean' shouldre

tuning=feel.yml
cat >$tuning <<'END'
base: &base
  speed: !!float 3
help: |
  jump: 93
hero:
  <<: *base
  "jump":
    4
  home:
    - 5
    - 6
  aim:
    x: 7
    y: 8
  copy: *base
END
picks 3 speed
picks 4 jump
picks 5,6 home
picks 7,8 hero.aim
picks 3 hero.speed
picks 3 copy.speed

tuning=feel.toml
cat >$tuning <<'END'
[[wave]]
size = 1_000
[[wave]]
size = 2
about = """
lag = 94
[hero]
"""
[hero."left arm"]
points = [ # x, y
  [0, 1],
]
dir = 'C:\'
lag = 0.5
home = { x = 1, y = 2 }
aim.gain = 3
END
picks 1000 wave.0.size
picks 2 wave.1.size
picks 0.5 lag
picks 1,2 'hero.left arm.home'
picks 3 gain

tuning=level.tscn
cat >$tuning <<'END'
[gd_scene load_steps=2 format=3]

[sub_resource type="Curve" id="Curve_a1"]
bake = 5

[node name="Sign" type="Label" parent="."]
text = "Say \"hi\"
lag = 95
[F] to talk"
extra = {
"gain": 6
}
script = ExtResource(2)

[node name="Camera" type="Camera2D" parent="Hero"]
lag = 0.5
zoom = Vector2( 2, 4 )
END
picks 5 bake --section Curve_a1
picks 0.5 lag
picks 0.5 Hero.Camera.lag
picks 0.5 lag --section 'node name="Camera" type="Camera2D" parent="Hero"'
picks 2,4 zoom
picks 4 Camera.zoom.y
picks 6 extra.gain
rejects ExtResource script

tuning=DefaultGame.ini
cat >$tuning <<'END'
[/Script/Feel.Rig]
Title="never closed
Face=:(
Socket=(X=1.000000,Y=2.000000,Z=3.000000)
Arm=(Length=300.000000,Name="a,b",Tip=(X=4,Y=5))
+Levels=(Name="One")
END
picks 1,2,3 Socket
picks 300 Arm.Length
picks 5 Tip.Y
picks 300 Arm.Length --section /Script/Feel.Rig

tuning=tokens.json5
cat >$tuning <<'END'
// tokens
{ ease: { out: { $value: [.5, 2.], note: 'a "b", c: 96' } }, /* c: 97 */ c: +3, gone: null, }
END
# shellcheck disable=SC2016 # the key has a dollar sign
picks 0.5,2 'out.$value'
picks 3 c
rejects null gone

tuning=theme.css
cat >$tuning <<'END'
/* --lag: 98; */
@import url("a;b.css");
:root { --lag: 3 !important; --pop: cubic-bezier(.25, .25, .75, .75); --twice: calc(2); --slow: 250ms }
.fast { --gain: 1 } .slow { --gain: 2 }
END
picks 3 --lag
picks 3 :root.--lag
picks 2 slow.--gain
rejects 'could be' --gain
rejects calc --twice
reaches 0.5 x 0.5 1e-12 ease --params $tuning bezier=@--pop
reaches 0.25 x 1 0 ease --params $tuning time=@--slow
reaches 0.5 x 0.5 1e-12 ease 'bezier=cubic-bezier(.25, .25, .75, .75)'

tuning=feel.lua
cat >$tuning <<'END'
--[[ lag = 99 ]]
local M = {
    on_hit = function(a, b) local lag = 98; if a then return "end" end end,
    about = [[ lag = 97, ]],
    lag = 0.5; ["far away"] = 4, -- gain = 96
    home = Vector3.new(1, 2, 3), aim = { x = 5, y = 6 },
    turn = math.rad(90),
}
function M.reset() M.gone = 95 end
M.gain = 7
M.sum = 1
    + 2
return M
END
picks 0.5 lag
picks 4 far-away
picks 1,2,3 home
picks 5,6 M.aim
picks 7 gain
rejects math.rad turn
rejects "'1" sum

tuning=other
echo 'return { lag = 2 }' >$tuning
picks 2 lag
printf 'a:\n  lag: 2\nb:\n  lag: 3\n' >$tuning
picks 3 b.lag
echo '<?xml version="1.0"?><lag>1</lag>' >$tuning
rejects 'it is XML' lag
: >$tuning
rejects 'is empty' lag
echo null >$tuning
rejects 'JSON null' lag
printf '{"a": 1\n "lag": 2}' >$tuning
rejects "other:2: expected ',' or '}'" lag
printf '{"lag": [2' >$tuning
rejects 'never closed' lag
