#!/bin/sh
# Builds and installs from the tarball, deletes the source, and uses the program.
. tests/support/tap.sh

unset MAKEFLAGS MAKELEVEL

unpack_tarball() {
    make -s dist OUT="$scratch"
    mkdir "$1"
    tar -xzf "$scratch"/sconce-*.tar.gz -C "$1" --strip-components 1
}

# So what holds for the one holds for the other, with no second build.
a_clone_has_the_tarballs_files() {
    unpack_tarball "$scratch/unpacked"
    git ls-files -z | tr '\0' '\n' | sort >"$scratch/tracked"
    (cd "$scratch/unpacked" && find . -type f | cut -c 3- | sort) | diff "$scratch/tracked" -
}

# The caller's flags reach every step, and change no hash.
installs_and_runs_elsewhere() {
    source=$scratch/source
    sconce=$scratch/prefix/bin/sconce
    unpack_tarball "$source"
    make -s -C "$source" -j "$(nproc)" install PREFIX="$scratch/prefix" CFLAGS='-O0 -ffast-math' \
        LDFLAGS=-Wl,--build-id=0x5c0ce5aa
    rm -rf "$source"
    readelf -n "$sconce" | grep -q 5c0ce5aa

    mkdir "$scratch/prefix/elsewhere"
    cd "$scratch/prefix/elsewhere"
    "$sconce" trace --fields hash >installed.csv
    "$SCONCE" trace --fields hash | cmp - installed.csv
    "$sconce" render guard --ticks 30:30 --size 320x180 -o frames
    [ -s frames/000030.png ]

    export LANG=C.UTF-8 XDG_STATE_HOME="$PWD"
    tmux -S tmux -f /dev/null new-session -d -x 80 -y 24 "$sconce"
    trap 'tmux -S tmux kill-server' EXIT
    timeout 120 sh -c 'until tmux -S tmux capture-pane -p | grep -q "tick [1-9]"; do sleep 0.1; done'
}

check installs_and_runs_elsewhere
if [ -e .git ]; then
    check a_clone_has_the_tarballs_files
else
    skip a_clone_has_the_tarballs_files "this is not a git checkout"
fi
