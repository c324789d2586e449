#!/bin/sh
# The amalgamation, built with no compiler extensions, plays as the usual build does.
. tests/support/tap.sh

unset MAKEFLAGS MAKELEVEL
built=$(realpath --relative-to=. "$(dirname "$SCONCE")")
make -s amalgamation lib OUT="$built"

no_extension_is_left() {
    cc -E -DSC_PLAIN_C11 -DSC_STATIC -DSC_HAS_EXACT_FLAGS "$built/sconce.c" |
        awk '/^# [0-9]+ "/ { own = $3 ~ /sconce\.[ch]"/ && $4 != 3; next } own' >"$scratch/own.c"
    grep -q sc_game_tick "$scratch/own.c"
    exits 1 grep -E '__attribute__|__builtin_|__typeof__|__asm|#pragma' "$scratch/own.c"
}

it_gives_the_same_hashes() {
    cc -std=c11 -pedantic-errors -DSC_PLAIN_C11 -o "$scratch/plain" tests/exact/play.c \
        "$built/sconce.c" -I"$built" -lm
    cc -o "$scratch/usual" tests/exact/play.c -Isrc "$built/libsconce.a" -lm
    "$SCONCE" export dungeon -o "$scratch/level"
    "$scratch/usual" "$scratch/level" >"$scratch/hashes"
    [ "$(sort -u "$scratch/hashes" | wc -l)" -gt 1000 ]
    "$scratch/plain" "$scratch/level" | cmp - "$scratch/hashes"
}

check no_extension_is_left
check it_gives_the_same_hashes
