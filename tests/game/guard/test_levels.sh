#!/bin/sh
# Guards in level files: those beside this script, and the public dungeon.
here=$(dirname "$0")
# shellcheck source=tests/support/tap.sh
. "$here/../../support/tap.sh"

meets_its_expectations() {
    "$SCONCE" check "$here/$1"
}

# The hero stands where the patrol passes, and is beaten.
the_public_guard_patrols_spots_chases_and_returns() {
    "$SCONCE" trace "$FILES/dungeon.yaml" --ticks 0:1000 --fields grik.state >"$scratch/states"
    states=$(cut -d, -f2 "$scratch/states" | uniq | tr '\n' ' ')
    case $states in
    "grik.state patrol suspect chase attack "*"suspect return"*) ;;
    *) false ;;
    esac
}

# From the foot of its lowest stairs to the top of its highest, and back.
a_guard_climbs_the_whole_public_dungeon() {
    cat >"$scratch/climb.yaml" <<END
sconce: 1
solids: [{mesh: "$FILES/dungeon.obj"}]
hero: {at: [42, 9.998, 0]}
guards: [{name: grik, at: [-11.5, 0, -1.5], patrol: [[-11.5, 0, -1.5], [18.5, 19.76, -80]]}]
ticks: 16000
expect:
  - always: grik.state == patrol
  - {eventually: grik.y > 19.5, ticks: [1, 8000]}
  - {eventually: grik.y < 0.1, ticks: [8000, 16000]}
END
    "$SCONCE" check "$scratch/climb.yaml" 2>"$scratch/warnings"
    test ! -s "$scratch/warnings"
}

for file in "$here"/*.yaml; do
    check meets_its_expectations "$(basename "$file")"
done
for name in the_public_guard_patrols_spots_chases_and_returns a_guard_climbs_the_whole_public_dungeon; do
    if [ -n "$FILES" ]; then
        check "$name"
    else
        skip "$name" "FILES is not given"
    fi
done
echo "1..$count"
