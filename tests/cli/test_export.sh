#!/bin/sh
# sconce export: what it writes, and what it leaves alone.
. tests/support/tap.sh

cd "$scratch" || exit

sconce() {
    "$SCONCE" "$@"
}

replaces_its_own_output_with_the_tuning_given() {
    sconce export guard -o a.level
    sconce export guard -o b.level
    cmp a.level b.level
    exits 1 grep -q jump.speed a.level
    sconce export guard --set jump.speed=9 -o a.level
    grep -q jump.speed a.level
}

replaces_nothing_else() {
    sconce new own.yaml
    cp own.yaml before
    exits 2 sconce export own.yaml -o own.yaml 2>said
    grep -q 'not an exported level' said
    cmp own.yaml before
}

asks_for_a_path() {
    exits 2 sconce export guard 2>said
    grep -q 'add -o PATH' said
}

opening_one_says_what_it_is() {
    sconce export guard -o c.level
    exits 2 sconce check c.level >said 2>&1
    grep -q 'this is an export' said
}

check opening_one_says_what_it_is
check replaces_its_own_output_with_the_tuning_given
check replaces_nothing_else
check asks_for_a_path
