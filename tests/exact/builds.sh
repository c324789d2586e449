#!/bin/sh
# Compares the builds that `make exact` leaves under $BUILDS, tick by tick and pixel by pixel.
. tests/support/tap.sh

REFERENCE=gcc-O3
OTHERS="gcc-O0 clang-O0 clang-O3 gcc-fast-math aarch64"

sconce() { # BUILD ARGUMENT...
    program=$BUILDS/$1/sconce
    emulator=
    [ "$1" != aarch64 ] || emulator=qemu-aarch64
    shift
    $emulator "$program" "$@"
}

# Every tick's hash, and frames from all through the run in the level's own view and two others.
play() { # BUILD LEVEL
    folder=$scratch/$1/$2
    mkdir -p "$folder"
    sconce "$1" trace "$2" --fields hash >"$folder/hashes"
    sconce "$1" render "$2" --clean --size 320x180 --every 400 -o - >"$folder/own"
    for view in follow top; do
        sconce "$1" render "$2" --clean --size 161x91 --ticks 200:200 --view $view -o - >"$folder/$view"
    done
}

hashes_and_pixels_match() { # LEVEL BUILD
    [ -d "$scratch/$REFERENCE/$1" ] || play $REFERENCE "$1"
    [ "$(sort -u -t, -k2 "$scratch/$REFERENCE/$1/hashes" | wc -l)" -gt 300 ]
    [ "$(grep -ac IHDR "$scratch/$REFERENCE/$1/own")" -gt 1 ]
    play "$2" "$1"
    diff -rq "$scratch/$REFERENCE/$1" "$scratch/$2/$1"
}

textures_match() { # BUILD, other than AArch64's, which has no Assimp
    for mesh in f.obj alpha_mask_green.gltf; do
        for build in $REFERENCE "$1"; do
            sconce "$build" render "tests/level/meshes/$mesh" --clean --size 320x180 --ticks 1:1 \
                --view follow -o - >"$scratch/$build.png"
        done
        grep -aq IHDR "$scratch/$1.png"
        cmp "$scratch/$REFERENCE.png" "$scratch/$1.png"
    done
}

no_object_fuses_a_multiply_and_an_add() { # BUILD
    objdump=objdump
    [ "$1" != aarch64 ] || objdump=aarch64-linux-gnu-objdump
    $objdump -d --no-show-raw-insn "$BUILDS/$1"/obj/core.a "$BUILDS/$1"/obj/workbench.a >"$scratch/code"
    grep -qE '[[:space:]](v?mulss|fmul)[[:space:]]' "$scratch/code"
    exits 1 grep -m 5 -E '[[:space:]](v?fn?m(add|sub)[a-z0-9]*|fml[as])[[:space:]]' "$scratch/code"
}

for level in dungeon controller camera guard flight platforms castle sprite \
    tests/game/solids/machinery.yaml; do
    for build in $OTHERS; do
        check hashes_and_pixels_match $level "$build"
    done
done
for build in ${OTHERS% aarch64}; do
    check textures_match "$build"
done
for build in $REFERENCE $OTHERS; do
    check no_object_fuses_a_multiply_and_an_add "$build"
done
