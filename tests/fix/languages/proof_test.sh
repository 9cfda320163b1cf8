# shellcheck shell=sh source=tests/lib.sh
# Seeded rules and their replacements, run side by side in each language's own runtime.
. "$ROOT/tests/lib.sh"

prove() {
    language=$1
    shift
    if needs node "$@"; then
        node "$ROOT/tests/fix/languages/prove.mjs" "$language" || fail "$language: the proof ran to its end"
    fi
}

prove js
for LUA in lua5.1 lua5.4; do
    export LUA
    prove lua $LUA
done
prove gd godot3-server
prove cs mcs mono
prove cs-vectors mcs mono
prove c gcc
prove rust rustc
