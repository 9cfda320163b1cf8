# shellcheck shell=sh source=tests/lib.sh
. "$ROOT/tests/lib.sh"

tells_premises() {
    printf 'hour\r\n\r\nunicorn\r\nowl\r\n' >nouns
    awk 'BEGIN { for (i = 0; i < 40; i++) print i }' | while read -r seed; do
        "$ROOT/scripts/premise" --seed "$seed" --nouns nouns
    done >out
    part='[Aa]n? [a-z-]+ [a-z]+ who wants to [a-z]+ an? [a-z-]+ [a-z]+ but is blocked in this desire by '
    ! grep -Evq "^($part)+(an hour|a unicorn|an owl)\\.\$" out &&
        ! grep -Eiq '(^| )(a [aei]|an one|an [^aeiouh])' out && grep -q 'desire by.*desire by' out &&
        [ "$("$ROOT/scripts/premise" --seed 0 --nouns nouns)" = "$(head -n 1 out)" ]
}
expect 'premises are well formed, and repeat with their seed' tells_premises
