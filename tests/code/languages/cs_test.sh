# shellcheck shell=sh source=tests/code/languages/lib.sh
# C# in Mono, whose compiler takes less than Unity's C# 9: with System.Numerics, and with UnityEngine's stand-in.
. "$ROOT/tests/code/languages/lib.sh"

needs mcs mono || exit 0

# proves FORMAT OPTION...: the options give the compiler the engine's types.
proves() {
    format=$1
    shift
    generate "$format" cs || return 0
    mv "$format/feel.cs" together.cs
    # In namespaces of their own, the recipes cannot lend each other what they lack.
    for recipe in $RECIPES; do
        echo "namespace alone_$recipe {" && cat "$format/$recipe.cs" && echo '}'
    done >alone.cs
    for layout in together alone; do
        succeeds "$format compiles, $layout" mcs -warnaserror -out:replay.exe "$@" $layout.cs "$HERE/Replay.cs" &&
            replays "$format, $layout" mono replay.exe
    done
    succeeds "$format: files that were generated apart live in one project" \
        mcs -warnaserror -target:library -out:project.dll "$@" "$format"/*.cs
}

proves cs -r:System.Numerics
proves unity -define:UNITY "$HERE/UnityEngine.cs"
exit 0
