# shellcheck shell=sh source=tests/lib.sh
# The library compiles without a warning for the places that games go.
# shellcheck disable=SC2086 # $strict is a list of flags
. "$ROOT/tests/lib.sh"

strict='-O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
{
    printf '#define SETTLE_IMPLEMENTATION\n#include "settle.h"\n'
    manual_program
} >game.c
settle spring smooth-time=0.2 --at 0.5:to=4 --duration 1 --columns t,x --no-header >rows

# builds COMPILER FLAG...
builds() {
    needs "$1" || return
    rm -f game.out
    "$@" $strict -ffp-contract=off -I"$BUILD/amalgamation" -o game.out game.c -lm 2>err
    expect "$*" [ -s game.out ]
}

for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20'; do
    builds $compiler && ./game.out >out && expect "and gives the rows of run" cmp -s rows out
done
builds x86_64-w64-mingw32-gcc -std=c99
if builds clang --target=wasm32-wasi -std=c99 && needs node; then
    node --no-warnings -e 'const wasi = new (require("node:wasi").WASI)({ version: "preview1" });
        WebAssembly.instantiate(require("node:fs").readFileSync("game.out"), { wasi_snapshot_preview1: wasi.wasiImport })
            .then(({ instance }) => wasi.start(instance))' >out 2>err
    expect 'WebAssembly gives the rows of run' cmp -s rows out
fi

if needs x86_64-w64-mingw32-gcc; then
    unset MAKEFLAGS MAKELEVEL
    expect 'the archive builds for Windows' make -s -C "$ROOT" library BUILD="$PWD/windows" \
        CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar CFLAGS="$strict"
fi
