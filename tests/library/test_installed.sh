#!/bin/sh
# Installs as a user would, then uses only what was installed: the manual's examples above all.
. tests/support/tap.sh

checkout=$PWD
prefix=$scratch/prefix
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib"
unset MAKEFLAGS MAKELEVEL

in_checkout() {
    make -s -C "$checkout" OUT="$(realpath --relative-to="$checkout" "$(dirname "$SCONCE")")" "$@"
}

compile() { # PROGRAM SOURCE
    # shellcheck disable=SC2046 # a list of flags
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -o "$1" "$2" $(pkg-config --cflags --libs sconce)
}

# Leaves each example in NAME.c, and what the manual says it prints in NAME.expected.
extract_examples() {
    awk -v folder="$scratch" '
        /^\.\\" example: / { name = $3; file = folder "/" name ".c" }
        /^\.\\" prints/ { file = folder "/" name ".expected" }
        /^\.EE/ { copying = 0; file = "" }
        copying { gsub(/\\-/, "-"); gsub(/\\e/, "\\"); print > file }
        /^\.EX/ { copying = file != "" }' man/sconce.3
}

installs_under_a_prefix() {
    in_checkout install PREFIX="$prefix"
    [ "sconce $(pkg-config --modversion sconce)" = "$("$prefix/bin/sconce" --version | head -n 1)" ]
}

uninstall_removes_all_that_destdir_was_given() {
    stage="$scratch/a stage"
    in_checkout install PREFIX=/opt/sconce DESTDIR="$stage"
    grep -qx prefix=/opt/sconce "$stage/opt/sconce/lib/pkgconfig/sconce.pc"
    [ -f "$stage/opt/sconce/share/bash-completion/completions/sconce" ]
    in_checkout uninstall PREFIX=/opt/sconce DESTDIR="$stage"
    [ -z "$(find "$stage" ! -type d)" ]
}

exports_what_the_header_declares_and_no_more() { # LIBRARY NM_OPTION
    sed -n 's/^SC_API .*[ *]\(sc_[a-z_]*\)(.*/\1/p' "$prefix/include/sconce.h" | sort >"$scratch/declared"
    [ -s "$scratch/declared" ]
    nm "$2" --defined-only "$prefix/lib/$1" | awk 'NF == 3 { print $3 }' | sort | diff "$scratch/declared" -
}

has_no_writable_globals_and_does_no_io() {
    nm "$prefix/lib/libsconce.a" >"$scratch/symbols"
    grep -q ' U calloc' "$scratch/symbols"
    exits 1 grep -E ' U (_*(f|v|vf)?printf(_chk)?|f?puts|f?open|f?write|_?exit|abort|__assert_fail)$' \
        "$scratch/symbols"
    size -A "$prefix/lib/libsconce.a" | awk '$1 ~ /^\.(data|bss|tbss|tdata)/ && $1 !~ /rel\.ro/ && $2 { exit 1 }'
}

the_manual_names_every_function() {
    while read -r function; do
        grep -qw "$function" man/sconce.3
    done <"$scratch/declared"
}

the_header_works_in_cpp() {
    echo '#include <sconce.h>
          int main() { sc_system *a{}; return sc_animator_create(&a, nullptr); }' >"$scratch/game.cpp"
    # shellcheck disable=SC2046 # a list of flags
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -o "$scratch/game" "$scratch/game.cpp" \
        $(pkg-config --cflags --libs sconce)
    "$scratch/game"
}

example_prints_what_the_manual_says() { # NAME
    cd "$scratch"
    compile "$1" "$1.c"
    readelf -d "$1" | grep -q libsconce.so.0
    "./$1" | diff "$1.expected" -
    cc -o "$1-static" "$1.c" -I"$prefix/include" "$prefix/lib/libsconce.a" -lm
    "./$1-static" | diff "$1.expected" -
}

a_program_on_the_released_header_runs() { # NAME
    cd "$scratch"
    cc -o released "$1.c" -I"$checkout/tests/library/released" -L"$prefix/lib" -lsconce
    ./released | diff "$1.expected" -
}

the_first_example_is_short_and_its_run_comes_back() {
    [ "$(wc -l <"$scratch/game.c")" -le 30 ]
    "$prefix/bin/sconce" check "$scratch/bug.yaml"
    "$prefix/bin/sconce" why "$scratch/bug.yaml" | grep 'sees the hero'
}

the_recorded_example_explains_its_jump() {
    "$prefix/bin/sconce" why "$scratch/run.yaml" | grep 'coyote time allows 3'
}

trace_matches_a_games_mover_on_every_tick() { # SEED OFFSET
    compile "$scratch/game" tests/library/game.c
    "$scratch/game" "$scratch/game.yaml" "$1" "$2" >"$scratch/played"
    "$prefix/bin/sconce" trace "$scratch/game.yaml" --fields hero.x,hero.y,hero.z |
        tail -n +3 | tr -d '\r' | paste -d, "$scratch/played" - | awk -F, '
            function apart(a, b) { return a - b > 0.00006 || b - a > 0.00006 }
            $1 != $5 || apart($2, $6) || apart($3, $7) || apart($4, $8) { print; exit 1 }
            END { if (NR != 3000) exit 1 }'
}

the_manual_is_well_formed() {
    mandoc -Tlint man/*.[1-9] man/ko/*.[1-9]
}

check installs_under_a_prefix
check uninstall_removes_all_that_destdir_was_given
check exports_what_the_header_declares_and_no_more libsconce.a -g
check exports_what_the_header_declares_and_no_more libsconce.so -D
check has_no_writable_globals_and_does_no_io
check the_manual_names_every_function
check the_header_works_in_cpp
extract_examples
"$SCONCE" export guard -o "$scratch/guard.level"
for example in $(sed -n 's/^\.\\" example: //p' man/sconce.3); do
    check example_prints_what_the_manual_says "$example"
done
for example in mover camera guard animator leaves door interpolate record; do
    check a_program_on_the_released_header_runs "$example"
done
check the_first_example_is_short_and_its_run_comes_back
check the_recorded_example_explains_its_jump
check trace_matches_a_games_mover_on_every_tick 1 0
check trace_matches_a_games_mover_on_every_tick 2 5000.37
check the_manual_is_well_formed
