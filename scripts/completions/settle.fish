# Completion of settle for fish.
function __settle_complete
    set -l typed (commandline -ct)
    for line in (awk '
# PROGRAM
' (commandline -opc) "$typed")
        if test "$line" = FILE
            __fish_complete_path "$typed"
        else
            echo $line
        end
    end
end

complete -c settle -f -a '(__settle_complete)'
