# shellcheck shell=sh source=tests/code/languages/lib.sh
# The lines of use that head each file run as they stand, and set their recipe moving.
. "$ROOT/tests/code/languages/lib.sh"

# A value for each name that the lines pass. V marks a vector.
VALUES='dt=0.125 unscaled_dt=0.05 yaw=0.5 pitch=0.25 ground_speed=3.0 key_is_down=true on_floor=true
    on_ceiling=false target=V3,4,5 start=V1,0,0 start_velocity=V0,1,0 eye_target=V1,2,3 look_target=V3,2,1
    pivot=V1,2,3 wall_normal=V0,0,0 stick=V0.5,0.25,0 target_rotation=V0.5,0.5,0.5,0.5'

# declare_values DECLARATION VECTOR [camel]: NAME and VALUE, or the numbers \1, are filled in.
declare_values() {
    echo "$VALUES" | tr -s ' ' '\n' | sed "s/=V\(.*\)/=$2/" | awk -F = -v form="$1" -v camel="${3:-}" '{
        while (camel && (at = index($1, "_"))) $1 = substr($1, 1, at - 1) toupper(substr($1, at + 1, 1)) substr($1, at + 2)
        line = form; sub(/NAME/, $1, line); sub(/VALUE/, $2, line); print line }'
}

# lines_of FILE: the indented lines of its first comment, without their remarks.
lines_of() { sed -n '/yours to keep/q; s/^ \{0,1\}[-#*/]*     \([^ ]\)/\1/p' "$1" | sed 's,  *\(//\|--\|#\) .*,,'; }

# result_of FILE: the last variable that they read from the recipe.
result_of() { lines_of "$1" | sed -n 's/^\([a-z]* \)\{0,1\}\([a-zA-Z_]*\) = [a-z_]*[.:_].*/\2/p' | tail -n 1; }

# agrees NAME: each line of `out` is a recipe and a number, which must be JavaScript's.
agrees() {
    expect "$1: the lines of use give what JavaScript's do" awk '
        NR == FNR { wanted[$1] = $2; count++; next }
        $1 in wanted && ($2 - wanted[$1]) ^ 2 < 1e-10 * (1 + $2 ^ 2) { count-- } END { exit count }' wanted out
}

needs node && generate js js || exit 0
echo '{"type": "module"}' >js/package.json
values=$(declare_values 'const NAME = VALUE;' '[\1]' camel)
for recipe in $RECIPES; do
    result=$(result_of "js/$recipe.js")
    lines_of "js/$recipe.js" | grep '^import'
    echo "{ $values"
    lines_of "js/$recipe.js" | grep -v '^import'
    echo "console.log('$recipe', [$result].flat()[0]); }"
done >js/use.js
node js/use.js >wanted 2>err
near 'js: every recipe runs' "$(grep -c ' -\{0,1\}[0-9]' wanted)" "$(echo "$RECIPES" | wc -w)" 0

# With its inputs left out, and its targets and keys at rest, each gives something else.
sed -E '/^(const|import|console|\{)/!{ /\.step\(/!d; }; s/^(const [a-zA-Z]* = )(true|\[0\.5,0\.25,0\])/\1false/' js/use.js |
    sed -E 's/^const (target|eyeTarget|lookTarget|pivot) = .*/const \1 = 0;/; s/\[0\.5,0\.5,0\.5,0\.5\]/[0,0,0,1]/' >js/idle.js
node js/idle.js >idle 2>err
near 'js: every recipe runs idle' "$(wc -l <idle)" "$(wc -l <wanted)" 0
grep -Fx -f idle wanted >out
expect 'the lines of use set every recipe moving' [ ! -s out ]
has 'unscaledDt' js/hitstop.js

if needs lua5.4 && generate lua lua; then
    values=$(declare_values 'local NAME = VALUE' '{\1}')
    for recipe in $RECIPES; do
        result=$(result_of "lua/$recipe.lua")
        echo "do $values"
        lines_of "lua/$recipe.lua"
        echo "print('$recipe', type($result) == 'table' and ${result}[1] or $result) end"
    done >lua/use.lua
    (cd lua && lua5.4 use.lua) >out 2>err
    agrees lua
fi

if needs mcs mono && generate unity cs; then
    values=$(declare_values 'var NAME = VALUE;' 'new double[] {\1}' camel)
    {
        echo 'using UnityEngine; static class Use { static void Main() {'
        for recipe in $RECIPES; do
            echo "{ $values"
            lines_of "unity/$recipe.cs" | sed 's/^public //'
            echo "Show(\"$recipe\", $(result_of "unity/$recipe.cs")); }"
        done
        echo '} static void Show(string name, object value) => System.Console.WriteLine(System.FormattableString.Invariant('
        echo '$"{name} {(value is double[] list ? list[0] : value)}")); }'
    } >unity/feel.cs
    succeeds 'unity: the lines of use compile' mcs -nowarn:219 -out:use.exe unity/*.cs "$HERE/UnityEngine.cs" &&
        mono use.exe >out 2>err
    agrees unity
fi

if needs godot3-server && generate gd3 gd; then
    values=$(declare_values 'var NAME = VALUE' '[\1]')
    : >project.godot
    {
        printf 'extends SceneTree\nfunc _init():\n\tquit()\n'
        for recipe in $RECIPES; do printf '\tuse_%s()\n' "$recipe"; done
        for recipe in $RECIPES; do
            result=$(result_of "gd3/$recipe.gd")
            # Only the editor would register the class's name.
            sed -n "s,^class_name \(.*\),const \1 = preload(\"res://gd3/$recipe.gd\"),p" "gd3/$recipe.gd"
            echo "func use_$recipe():"
            {
                echo "$values"
                lines_of "gd3/$recipe.gd"
                echo "print('$recipe ', ${result}[0] if $result is Array else $result)"
            } | sed 's/^/	/'
        done
    } >use.gd
    HOME=$PWD timeout 60 godot3-server --path . -s use.gd >out 2>err
    agrees gd3
fi

if generate c h; then
    values=$(declare_values 'double NAME = VALUE;' '{\1}' | sed 's/ = {/[] = {/')
    {
        for recipe in $RECIPES; do lines_of "c/$recipe.h" | grep '^#include'; done
        echo '#include <stdio.h>
            static double number(double x) { return x; }
            static double first(const double *x) { return x[0]; }
            #define FIRST(x) _Generic(x, double *: first, default: number)(x)
            int main(void) { double result;'
        for recipe in $RECIPES; do
            echo "{ $values"
            lines_of "c/$recipe.h" | sed '/^#include/d; s/^[a-z_]* = \(.*\);/result = FIRST(\1);/' |
                sed "s/_defaults();/& $(grep -q '/\* dimensions \*/' "c/$recipe.h" && echo 'def.dimensions = 3;')/"
            printf 'printf("%s %%.17g\\n", result); }\n' "$recipe"
        done
        echo '}'
    } >c/use.c
    succeeds 'c: the lines of use compile' "${CC:-cc}" -std=c11 -o use c/use.c -lm && ./use >out
    agrees c
fi
