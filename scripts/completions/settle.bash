# shellcheck shell=bash
# Completion of settle for bash.
_settle_offers() {
    awk '
# PROGRAM
' "$@"
}

_settle() {
    local line=${COMP_LINE:0:COMP_POINT} words word file
    # shellcheck disable=SC2162 # a backslash keeps a blank in a word, as on the line itself
    read -a words <<<"$line"
    [[ $line != *[[:blank:]] ]] || words+=('')
    local typed=${words[${#words[@]} - 1]}
    COMPREPLY=()
    while read -r word _; do
        if [[ $word == FILE ]]; then
            compopt -o filenames 2>/dev/null
            while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$typed")
        elif [[ $typed == *=* && $COMP_WORDBREAKS == *=* ]]; then
            COMPREPLY+=("${word#*=}") # bash replaces only what follows the =
        else
            COMPREPLY+=("$word")
        fi
    done < <(_settle_offers "${words[@]}")
    [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -F _settle settle
