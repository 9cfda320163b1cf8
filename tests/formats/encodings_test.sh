# shellcheck shell=sh source=tests/lib.sh
# However a file was saved, it opens, and an edit changes only the bytes that it must.
. "$ROOT/tests/lib.sh"

# wide ORDER TEXT: ASCII as UTF-16. E is an emoji, H is half of one, and A is U+00E9.
wide() {
    printf '%b' "$2" | od -An -v -to1 | awk -v order="$1" '
        function unit(high, low) { printf "\\0%s\\0%s", order == "LE" ? low : high, order == "LE" ? high : low }
        { for (i = 1; i <= NF; i++)
            if ($i == 105) { unit(330, "075"); unit(336, "000") }
            else if ($i == 110) unit(330, "075")
            else if ($i == 102) unit(376, 377)
            else unit("000", $i == 101 ? 351 : $i) }' >escapes
    printf '%b' "$(cat escapes)"
}

for order in LE BE; do
    for mark in '' B; do
        wide $order "$mark# E A H\r\nt,x\r\n0,0\r\n1,4\r\n" >log
        reports final 4 0 measure log
        printf x >>log # cut off in the middle of a character
        reports final 4 0 measure log

        checks() { wide $order "${mark}[a] # E\r\nrun = decay rate=1 # H A\r\nx(1) = $1 +- 1% # E"; }
        checks 0.100 >feel
        checks 0.632 >wanted
        exits 0 check feel --accept
        expect "--accept keeps the other bytes of UTF-16$order $mark" cmp feel wanted
    done
done

wide LE 'B[camAra]\nlag = 0.5\n' >tuning
prints 'unity.smooth-time=0.5' convert --params tuning "smooth-time=@$(printf 'cam\303\251ra').lag" --to unity

printf '[a] # 20\260\nrun = decay rate=1\nx(1) = 0.100 +- 1%% # \351' >feel
printf '[a] # 20\260\nrun = decay rate=1\nx(1) = 0.632 +- 1%% # \351' >wanted
exits 0 check feel --accept
expect '--accept keeps the bytes of a code page' cmp feel wanted

printf 't,x\n0,0\0\n' >log
refuses 'not text' measure log
