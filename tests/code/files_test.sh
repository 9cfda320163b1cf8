# shellcheck shell=sh source=tests/lib.sh
# The files that code writes: nothing of the user's is lost, and no name clashes.
. "$ROOT/tests/lib.sh"

# kept FILE TEXT ARGUMENT...: code refuses to replace the file, which stays as it is.
kept() {
    file=$1 text=$2
    shift 2
    cp "$file" before
    refuses "$text" code "$@" -o "$file"
    expect "$file is kept" cmp -s before "$file"
}

for file in a.cs a.gd a.js a.ts a.lua a.h; do
    exits 0 code spring -o $file
    exits 0 code spring bounce=0.5 -o $file
    has 'bounce=0.5' $file
    sed 's/0\.5/0.6/' $file >edited && mv edited $file
    kept $file 'has been changed since settle wrote it' spring
done
exits 0 code decay --function -o f.rs
exits 0 code spring --function -o f.rs
echo '// mine' >>f.rs
kept f.rs 'Write to another name and merge' spring --function

# Git and editors change line ends, add a byte-order mark, and drop the last line end.
settle code hold --format js >fresh
awk '{ printf "%s\r\n", $0 }' fresh >crlf.js
printf '\357\273\277%s' "$(cat fresh)" >bom.js
: >empty.js
for file in crlf.js bom.js empty.js; do exits 0 code hold -o $file; done
{ echo '// Copyright' && cat fresh; } >licensed.js
kept licensed.js 'has been changed' hold
sed 2d fresh >old.js
kept old.js 'has no checksum' hold
echo 'let mine;' >mine.js
kept mine.js 'was not written by settle' hold
printf 'a\0b' >binary.js
kept binary.js 'is kept' hold
ln -s mine.js link.js
kept link.js 'was not written by settle' hold
exits 0 code hold --format js -o /dev/null

for name in Follow Step Position X Tune Rise Refusal; do refuses "already uses $name" code spring --name $name --format cs; done
exits 0 code spring --name Rotation --format cs
refuses 'is taken in unity' code spring --name SpringJoint --format unity
for name in SpringArm3D PathFollow2D VisualShaderNode Vector3i; do refuses 'is taken in gd' code spring --name $name --format gd; done
exits 0 code spring --name Spring2D --format gd
refuses 'is for C#' code spring --namespace Game --format js
for name in class Game..Feel 'A; B' Game.Math Game.Spring; do refuses --namespace code spring --namespace "$name" --format cs; done
refuses 'add --function' code spring -o spring.rs
refuses 'one function' code spring decay --function --format js

# A game may have a global class of any plain name, and windows.h defines near and far away.
for recipe in $(settle list | cut -d ' ' -f 1); do
    settle code "$recipe" --format gd >>all.gd
    settle code "$recipe" -o "$recipe.h"
    echo "#include \"$recipe.h\"" >>windows.c
done
grep '^\(class\|enum\) [^_]' all.gd | grep -v 'Def:\|[a-z]Spring:\|enum Ease' >out
expect 'inner names in GDScript are private' [ ! -s out ]
# shellcheck disable=SC2086 # CC is a list of words
expect 'the headers survive windows.h' $CC -fsyntax-only -Dnear= -Dfar= -Dsmall=char '-Dmin(a,b)=@' '-Dmax(a,b)=@' windows.c

grep -n '[a-z]\.[ch]\b\|SETTLE_\|settle_\|[Ll]ibrary\|descriptor' all.gd >out
expect 'no comment leans on the library' [ ! -s out ]
