# shellcheck shell=sh source=tests/lib.sh
# The patch of scan --diff applies, changes only what it must, and leaves nothing to find.
. "$ROOT/tests/lib.sh"

needs git || exit 0
export GIT_CEILING_DIRECTORIES="$PWD"

# mend FOLDER: applies its patch.
mend() { (cd "$1" && settle scan --diff 2>../err | git -c core.autocrlf=false apply --whitespace=nowarn); }

# becomes FILE BEFORE AFTER: both are formats for printf, and AFTER is exact to the byte.
becomes() {
    rm -rf one && mkdir one
    printf '%b' "$2" >"one/$1"
    printf '%b' "$3" >wanted
    mend one
    expect "patched: $1" cmp wanted "one/$1"
}

# stays REASON FILE TEXT: it is reported, and left out of the patch.
stays() {
    rm -rf one && mkdir one && printf '%b\n' "$3" >"one/$2"
    try scan one --diff
    expect "no patch: $1" [ "$status" -eq 0 -a ! -s out ]
    has "$1" err
}

cp -R "$ROOT/tests/scan/games" games
settle scan games --format json | sed -n 's/.*"file": "\([^"]*\)".*"not_in_patch": "\([^"]*\)".*/\1 \2/p' >out
expect "only the spring of vectors is left out" [ "$(cut -d ' ' -f 1 out)" = games/Player.cs ]
expect "the games' patch applies" mend games
try scan games
has '1 finding in 8 files'

before='v *= 0.9' after='v *= Math.pow(0.9, 60 * dt)'
becomes crlf.js "\0357\0273\0277function update(dt) {\r\n\t$before // caf\0351\r\n}" \
    "\0357\0273\0277function update(dt) {\r\n\t$after // caf\0351\r\n}"
becomes cr.js "function update(dt) {\r  $before\r}\r" "function update(dt) {\r  $after\r}\r"
becomes 'a "b" c.js' "function update(dt) { $before }" "function update(dt) { $after }"
becomes 'a b.js' "function update(dt) { $before }\n" "function update(dt) { $after }\n"

becomes level.js "class A extends Phaser.Scene { update(time, delta) { $before } }" \
    "class A extends Phaser.Scene { update(time, delta) { v *= Math.pow(0.9, 60 * delta / 1000) } }"

# git apply forgives a wrong line number. A drag's two lines become three, which moves the next hunk.
printf 'function update(dt) {\nv *= 0.9\nx += v\n\n\n\n\n\n\n\n\nw *= 0.9\n}\n' >hunks.js
try scan hunks.js --diff
has '@@ -9,5 +10,5 @@'

if needs iconv; then
    rm -rf one && mkdir one
    printf 'function update(dt) {\r\n%s\r\n}\r\n' "$before" | iconv -t UTF-16LE >one/a.js
    printf 'function update(dt) {\r\n%s\r\n}\r\n' "$after" | iconv -t UTF-16LE >wanted
    mend one
    expect "UTF-16 stays UTF-16" cmp wanted one/a.js
fi

stays 'no dt of a known unit' a.js 'function loop() { v *= 0.9; requestAnimationFrame(loop) }'
stays 'seconds, milliseconds or frames' a.js 'function update(delta) { x += (to - x) * 0.01 * delta }'
stays 'mended together' a.js 'function update(dt) { v *= 0.9; if (free) x += v }'
stays 'whole number' a.c 'int x;\nvoid update(float dt) { x += (100 - x) / 8; }'
stays 'block of its own' a.js 'function update(dt) { if (on) x += (to - x) * 5 * dt + 2 * dt }'
