# shellcheck shell=sh source=tests/lib.sh
# The project's own guards, on small made-up trees and tests. A guard that cannot fail is worth nothing.
. "$ROOT/tests/lib.sh"

# includes FILE HEADER...
includes() {
    file=src/$1
    shift
    mkdir -p "${file%/*}"
    printf '#include "%s"\n' "$@" >>"$file"
}

sound_tree() {
    rm -rf src
    mkdir src
    : >src/settle.h
    includes motion/spring.c settle.h maths.h
    includes formats/table/cells.c formats/table/cells.h base/file.h base/text.h
    includes sim/a.c sim/a.h sim/b.h motion/maths.h
    includes sim/b.h sim/c.h
    includes request/request.c request/options.h
    includes cli/run.c request/options.h check/file.h
}

# layers STATUS [TEXT]: checks the tree, and then makes it sound again.
layers() {
    status=0
    "$ROOT/scripts/check-layers" src >out 2>err || status=$?
    expect "check-layers exits $1 ${2:-}" [ "$status" -eq "$1" ]
    [ $# -eq 1 ] || has "$2"
    sound_tree
}

sound_tree
layers 0
includes sim/a.c lut/placement/shape.h && layers 1 'sim/a.c:4: sim must not include lut/placement/shape.h'
includes sim/a.c ../cli/run.h && layers 1 'must not include ../cli/run.h'
includes motion/spring.c base/text.h && layers 1 'motion must not include'
includes base/text.c motion/maths.h && layers 1 'base must not include'
includes formats/table/cells.c sim/a.h && layers 1 'formats must not include'
includes check/file.c request/options.h && layers 1 'only commands see a command line'
includes request/request.h options.h && layers 1 'only commands see a command line'
includes sim/c.c a.h && layers 1 'sim/a -> sim/b -> sim/c -> sim/a'
includes attic/old.h settle.h && layers 1 'attic/ is not a layer'

# The first test can end only after the second has begun, yet it is reported first.
mkfifo meeting
echo "cat '$PWD/meeting'" >first.sh
echo "echo 'ok met' >'$PWD/meeting'; echo 'FAIL second'" >second.sh
echo 'echo ok so far; exit 3' >crashes.sh
: >empty.sh
status=0
JOBS=2 "$ROOT/tests/run" "$BUILD" "$PWD/first.sh" "$PWD/second.sh" "$PWD/crashes.sh" "$PWD/empty.sh" >out || status=$?
expect 'a failed test fails the run' [ "$status" -eq 1 ]
expect 'results keep their order' [ "$(sed 's,/.*/,,' out | tr -s ' \n' ' ')" = \
    ' 1 ok first.sh 0 ok second.sh FAIL second 1 ok crashes.sh FAIL exit status 3 0 ok empty.sh FAIL it tested nothing 2 passed, 3 failed ' ]
