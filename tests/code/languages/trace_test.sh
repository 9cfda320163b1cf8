# shellcheck shell=sh source=tests/code/languages/lib.sh
# The trace leaves out nothing that settle.h has.
. "$ROOT/tests/code/languages/lib.sh"

# What the trace does, as lines such as "spring step true", "spring_def omega" and "spring x".
awk '{
    owner = $1 "_def"
    for (i = 3; i <= NF; i++) {
        if ($i == "->") { owner = $1; if ($(i + 1) ~ /^(true|false|none)$/) seen[$1 " " $2 " " $(i + 1)]; else seen[$1 " " $2 " number"] }
        else if ($i ~ /=/) { name = $i; sub(/[.=].*/, "", name); seen[owner " " name] }
    } } END { for (line in seen) print line }' trace >seen

# The same from each recipe's section of settle.h. A function that can refuse must both refuse and accept.
awk '/^\/\* ---- / { recipe = "" }
    { private = /\/\* private/; sub(/ *\/\*.*/, "") }
    private || /^}/ { owner = "" }
    owner { gsub(/const |\[[0-9]\]|[*,;]/, ""); for (i = 2; i <= NF; i++) if ($i != "dimensions") print owner, $i }
    /^typedef struct settle_.*_def / { recipe = $3; gsub(/^settle_|_def$/, "", recipe) }
    /^typedef struct / && ($3 == "settle_" recipe || $3 == "settle_" recipe "_def") { owner = substr($3, 8) }
    recipe && /^[a-z].*\(/ && !/_defaults\(/ {
        call = $2; sub(/\(.*/, "", call); sub("^settle_" recipe "_", "", call)
        call = recipe " " (call == "init" ? "new" : call ~ /^(follow|slide)$/ ? "try_" call : call)
        if ($1 == "void") print call, "none"; else if ($1 == "double") print call, "number"; else print call, "true\n" call, "false"
    }' "$ROOT/src/settle.h" >wanted

for recipe in $RECIPES; do
    expect "$recipe is read from settle.h" grep -q "^$recipe step true" wanted
    expect "$recipe is tuned by some fields" grep -q "^$recipe tune_some [a-z].* -> true" trace
    expect "$recipe starts from its defaults" grep -q "^$recipe new -> true" trace
done
grep -Fxv -f seen wanted >out
expect 'recipes.def has every function and public field of settle.h' [ ! -s out ]

for short in 'spring set_target \[\] -> true' 'rotate new .* from=\[[^,]*\(,[^,]*\)\{0,2\}\] vel' \
    'camera tune .*_from=\[\]' 'leash tune .* dead_zone=\[[^,]*\]' \
    'ease .*family=#13 .*bezier=\[[^,]*\(,[^,]*\)\{0,2\}\] -> false' \
    'magnet .* button_count=#1 buttons=\[[^,]*\] .*-> false'; do
    expect "a list is cut short: $short" grep -q "^$short" trace
done

pairs=$(sed -n 's/^ease new .*\(family=[^ ]* mode=[^ ]*\) .*-> true.*/\1/p' trace | sort -u | wc -l)
families=$(sed -n '/^typedef enum settle_ease_family/,/^}/p' "$ROOT/src/settle.h" | grep -c SETTLE_EASE_)
near 'every ease family in each mode' $((pairs)) $((families * 3)) 0
