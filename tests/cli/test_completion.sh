#!/bin/sh
# Bash completion, called as bash calls it.
. "$(dirname "$0")/fixtures.sh"

touch 'my level.yaml'
mkdir frames

# offers EXPECTED WORD...: the last word is the one being typed.
offers() {
    expected=$1
    shift
    offered=$(bash -c '
        . "$0"
        COMP_WORDS=("$@")
        COMP_CWORD=$(($# - 1))
        _sconce "$1" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"' "$root/src/cli/sconce.bash" "$SCONCE" "$@")
    test "$offered" = "$expected"
}

commands_levels_and_files() {
    offers 'diff dungeon' d
    offers 'camera castle controller' check c
    offers 'my level.yaml' render my
    offers '' new dun
}

the_options_of_each_command() {
    offers '--fields --format' trace --f
    offers '--fps' guard --f
    offers 'guard' render --clean gu
}

the_values_of_options() {
    offers 'jump.coyote=' trace --set jump.co
    offers 'jump.coyote=' diff --versus = jump.co
    offers '' trace --set jump.coyote =
    offers 'csv jsonl' trace --format ''
    offers 'yaml c' params --format =
    offers 'ko' why --lang k
    offers 'follow' render --view f
    offers 'frames' render -o f
    offers '' render --size ''
}

fields_and_guards_are_the_levels_own() {
    offers 'event,hero.speed event,hero.sp' trace plain.yaml --fields event,hero.sp
    offers 'grik' why guard --guard ''
    offers '' why plain.yaml --guard ''
}

check commands_levels_and_files
check the_options_of_each_command
check the_values_of_options
check fields_and_guards_are_the_levels_own
