# shellcheck shell=sh
# calc EXPRESSION: its value, by awk, which is what the expected values of a closed form come from.
calc() { awk "BEGIN { printf \"%.17g\", $1 }"; }
