# shellcheck shell=sh source=tests/code/languages/lib.sh
# What a class does beyond the C: a designer's terms, the engine's vectors, and loud mistakes.
. "$ROOT/tests/code/languages/lib.sh"

# Each program prints a line that starts with ok or FAIL for each thing that it tries.
generate_feel() { settle code spring decay leash rotate hold magnet --format "$1" -o "feel.$2"; }

if needs node && generate_feel js mjs; then
    cp "$HERE/manners.mjs" .
    node manners.mjs || fail 'js runs to the end'
fi

generate_feel lua lua
for lua in lua5.1 lua5.4 luajit; do
    needs $lua || continue
    $lua "$HERE/manners.lua" || fail "$lua runs to the end"
done

if needs godot3-server && generate_feel gd3 gd; then
    : >project.godot
    cp "$HERE/manners.gd" .
    HOME=$PWD godot3-server --path . -s manners.gd 2>err | grep '^ok\|^FAIL'
    lacks 'SCRIPT ERROR' err
    for message in 'no field smoth_time' 'no field bounce that takes much' 'not supported' 'follow: an argument is NaN'; do
        has "$message" err
    done
fi

if needs mcs mono; then
    settle code spring decay ease --namespace Game.Feel -o Feel.cs
    succeeds 'a namespace keeps Ease apart' mcs -warnaserror -out:manners.exe Feel.cs "$HERE/Manners.cs" "$HERE/UnityEngine.cs" &&
        { mono manners.exe || fail 'C# runs to the end'; }
fi
