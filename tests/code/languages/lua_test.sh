# shellcheck shell=sh source=tests/code/languages/lib.sh
# Lua in its oldest and newest interpreters, and in LuaJIT.
. "$ROOT/tests/code/languages/lib.sh"

generate lua lua || exit 0
for lua in lua5.1 lua5.4 luajit; do
    needs $lua || continue
    for layout in together alone; do replays "$lua, $layout" $lua "$HERE/replay.lua" lua $layout; done
done
