#!/bin/sh
# The README's commands run as they are written, and print what it says that they print.
. "$(dirname "$0")/fixtures.sh"

mkdir out
ln -s "$SCONCE" out/sconce

# Leaves each "$ command" in shownN, and the lines under it in shownN.out.
awk '{ sub(/^ */, "") }
     /^```/ { file = "" }
     file && !/^\$ / { print >(file ".out") }
     /^\$ / { file = "shown" ++n; print substr($0, 3) >file }' "$root/README.md"

prints_what_is_shown() {
    sh -e "$1" >printed
    [ -s "$1.out" ]
    while read -r line; do
        grep -F "${line% …}" printed
    done <"$1.out"
}

# Those that play need a terminal, and tests/tui has them.
the_other_commands_run() {
    printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >castle.obj
    "$SCONCE" new run.yaml
    grep -o 'out/sconce new crypt.yaml' "$root/README.md" | sh -ex
    grep -E '^ *out/sconce (new|render|check) ' "$root/README.md" | sort -r -k 2,2 |
        sed 's/castle\.glb/castle.obj/' >commands
    [ "$(wc -l <commands)" -ge 3 ]
    sh -ex commands
}

every_link_leads_somewhere() { # PAGE
    grep -o '](\([^)#]*\)' "$root/$1" | cut -c 3- >links
    [ -s links ]
    while read -r link; do
        [ -e "$root/$(dirname "$1")/$link" ]
    done <links
}

for shown in shown?; do
    check prints_what_is_shown "$shown"
done
check the_other_commands_run
check every_link_leads_somewhere README.md
check every_link_leads_somewhere src/README.md
