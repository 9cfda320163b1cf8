#compdef settle
local line
local -a whole unfinished
for line in ${(f)"$(awk '
# PROGRAM
' "${(@)words[1,CURRENT-1]}" "$PREFIX")"}; do
    case $line in
    FILE) _files ;;
    *=$'\t'*) unfinished+=("${${line/$'\t'/:}%:}") ;;
    *) whole+=("${${line/$'\t'/:}%:}") ;;
    esac
done
_describe settle whole -- unfinished -S ''
