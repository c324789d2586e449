#!/bin/sh
# Builds libsconce in each way that a game might, and compares every tick with the Makefile's build.
. tests/support/tap.sh

checkout=$PWD
unset MAKEFLAGS MAKELEVEL
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
cp tests/exact/play.c "$BUILT"/sconce.c "$BUILT"/sconce.h "$BUILT"/sconce.dll "$scratch"
cd "$scratch" || exit

cc -o reference play.c -I. "$BUILT/libsconce.a" -lm
for level in "$checkout"/levels/*.yaml; do
    name=$(basename "$level" .yaml)
    "$BUILT/sconce" export "$name" -o "$name.level"
    ./reference "$name.level" >"$name.hashes"
done

plays_the_same() { # COMMAND...
    for level in *.level; do
        [ "$(sort -u "${level%.level}.hashes" | wc -l)" -gt 1000 ]
        "$@" "$level" | tr -d '\r' | cmp - "${level%.level}.hashes"
    done
}

the_amalgamation_matches() { # COMPILER FLAG...
    "$@" -o one play.c sconce.c -I. -lm
    plays_the_same ./one
}

flushing_denormals_changes_nothing() {
    cc -DFLUSH_TO_ZERO -o flushing play.c -I. "$BUILT/libsconce.a" -lm
    plays_the_same ./flushing
}

does_not_compile() { # COMPILER FLAG...
    exits 1 "$@" -fsyntax-only sconce.c 2>said
    grep -q "would change libsconce's results" said
}

matches_or_says_why_not() { # COMPILER FLAG...
    "$@" -o one play.c sconce.c -I. -lm
    ./one guard.level 2>&1 | grep -q 'flags that change its results' || plays_the_same ./one
}

# Its own game/game.h must not be taken for the library's, and its bug must come back.
a_cmake_game_matches() { # WAY PLACE OPTION...
    way=$1 place=$2 && shift 2
    rm -rf project && mkdir -p project/game
    cp play.c "$checkout/tests/exact/cmake/CMakeLists.txt" project
    echo '#error the wrong game.h' >project/game/game.h
    cmake -S project -B project/build -DWAY="$way" -DSCONCE="$place" "$@"
    cmake --build project/build
    plays_the_same project/build/play
    project/build/play guard.level project/bug.yaml >/dev/null
    "$BUILT/sconce" check project/bug.yaml
}

cmake_installs_a_package() {
    cmake -S "$checkout/src" -B package -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug
    cmake --build package
    cmake --install package --prefix "$scratch/by-cmake"
    a_cmake_game_matches find_package "$scratch/by-cmake"
}

make_installs_a_package() {
    make -s -C "$checkout" install-lib OUT="$BUILT" PREFIX="$scratch/by-make"
    a_cmake_game_matches find_package "$scratch/by-make"
}

the_dll_exports_the_api_alone() {
    sed -n 's/^SC_API .*[ *]\(sc_[a-z_]*\)(.*/\1/p' sconce.h | sort >declared
    [ -s declared ]
    x86_64-w64-mingw32-objdump -p sconce.dll | sed -n '/Name Pointer\] Table/,/^$/s/.*[0-9]\] //p' |
        sort | diff declared -
}

the_dll_matches_under_wine() {
    x86_64-w64-mingw32-gcc -std=c11 -o play.exe play.c -I. sconce.dll
    trap 'wineserver -k' EXIT
    plays_the_same wine play.exe
}

webassembly_matches_in_node() {
    plays_the_same node "$checkout/tests/exact/play.mjs" "$BUILT/sconce.mjs"
}

check the_amalgamation_matches gcc -O3 -march=native
check the_amalgamation_matches clang -O2 -march=native
check flushing_denormals_changes_nothing
check does_not_compile gcc -ffast-math
check does_not_compile gcc -funsafe-math-optimizations
check does_not_compile gcc -mfpmath=387
check does_not_compile clang -Ofast
check matches_or_says_why_not clang -O1 -march=native -ffp-contract=fast
check matches_or_says_why_not clang -O1 -funsafe-math-optimizations
check a_cmake_game_matches add_subdirectory "$checkout" -DCMAKE_C_FLAGS='-Ofast -march=native'
check a_cmake_game_matches FetchContent "$checkout"
check cmake_installs_a_package
check make_installs_a_package
check the_dll_exports_the_api_alone
check the_dll_matches_under_wine
check webassembly_matches_in_node
