# shellcheck shell=sh
# Runs the examples of a document.
#
# An example is a line that starts with "$ ", and the lines under it. Each of those must appear in
# the output, in order; "..." stands for what is left out. It must exit 0, unless its last line is
# "(exit N)". "$ cat FILE" makes the file from the lines under it, if there is none yet.

extract() {
    awk '/^(```|\.Ed)/ { wanted = ""; next }
        { gsub(/^\\&/, ""); gsub(/\\\(aq/, "\047"); if (FILENAME ~ /[0-9]$/) gsub(/\\e/, "\\") }
        continued { print >command; continued = /\\$/; next }
        /^\$ / { close(command); close(wanted); n++
            command = sprintf("%03d.command", n); wanted = sprintf("%03d.wanted", n)
            print substr($0, 3) >command; printf "" >wanted; continued = /\\$/; next }
        wanted { print >wanted }' "$1"
}

in_order() {
    awk 'BEGIN { seen = n = 0 }
        FILENAME == ARGV[1] { if ($0 !~ /^ *\.\.\.$/ && $0 !~ /^\(exit/) wanted[n++] = $0; next }
        seen < n && $0 == wanted[seen] { seen++ } END { exit seen < n }' "$1" out
}

run_example() {
    command=$(cat "$1.command")
    case $command in
    'cat '*) [ -e "${command#cat }" ] || cp "$1.wanted" "${command#cat }" ;;
    *node\ * | *git\ apply*) needs node git || return 0 ;;
    *--allow-exec*) ! grep -qs 'node ' ./*.check || needs node git || return 0 ;;
    *plot*) needs gnuplot || return 0 ;;
    esac
    status=0
    GNUTERM=unknown sh -c "$command" >out 2>&1 || status=$?
    wanted=$(sed -n 's/^(exit \(.\))$/\1/p' "$1.wanted")
    name=$(head -n 1 "$1.command")
    if [ "$status" -eq "${wanted:-0}" ] && in_order "$1.wanted"; then pass "$name"; else fail "$name"; fi
}

run_examples_of() (
    mkdir "${1##*/}" && cd "${1##*/}" || exit
    extract "$1"
    for example in *.command; do
        [ -e "$example" ] || continue # The document has none.
        run_example "${example%.command}"
    done
)
