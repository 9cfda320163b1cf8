# shellcheck shell=sh source=tests/lib.sh
# Puts every run of settle under a cap on its address space (MEMORY, in MiB) and on its processor
# time (TIME, in seconds). They are there to stop a runaway, and are far above what it needs.
. "$ROOT/tests/lib.sh"

MEMORY=256
TIME=30

settle() (
    # shellcheck disable=SC3045 # POSIX has had both since 2024
    ulimit -v $((MEMORY * 1024)) && ulimit -t "$TIME" && exec settle "$@"
)

# repeated COUNT FORMAT: printf's FORMAT, for each number from 1.
repeated() {
    awk -v count="$1" -v pattern="$2" 'BEGIN { for (i = 1; i <= count; i++) printf pattern, i, i }'
}
