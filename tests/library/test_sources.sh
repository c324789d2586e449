#!/bin/sh
# Builds and installs from the tarball and from a clone, deletes the source, and uses the program.
. tests/support/tap.sh

unset MAKEFLAGS MAKELEVEL

unpack_tarball() {
    make -s dist OUT="$scratch"
    mkdir "$1"
    tar -xzf "$scratch"/sconce-*.tar.gz -C "$1" --strip-components 1
}

clone() {
    git clone -q . "$1"
}

# The caller's flags reach every step, and change no hash.
installs_and_runs_elsewhere() { # WAY_TO_GET_THE_SOURCE
    source=$scratch/$1-source
    sconce=$scratch/$1/bin/sconce
    "$1" "$source"
    make -s -C "$source" -j "$(nproc)" install PREFIX="$scratch/$1" CFLAGS='-O0 -ffast-math' \
        LDFLAGS=-Wl,--build-id=0x5c0ce5aa
    rm -rf "$source"
    readelf -n "$sconce" | grep -q 5c0ce5aa

    mkdir "$scratch/$1/elsewhere"
    cd "$scratch/$1/elsewhere"
    "$sconce" trace --fields hash >installed.csv
    "$SCONCE" trace --fields hash | cmp - installed.csv
    "$sconce" render guard --ticks 30:30 --size 320x180 -o frames
    [ -s frames/000030.png ]

    export LANG=C.UTF-8 XDG_STATE_HOME="$PWD"
    tmux -S tmux -f /dev/null new-session -d -x 80 -y 24 "$sconce"
    trap 'tmux -S tmux kill-server' EXIT
    timeout 120 sh -c 'until tmux -S tmux capture-pane -p | grep -q "tick [1-9]"; do sleep 0.1; done'
}

check installs_and_runs_elsewhere unpack_tarball
if [ -e .git ]; then
    check installs_and_runs_elsewhere clone
else
    skip "installs_and_runs_elsewhere clone" "this is not a git checkout"
fi
