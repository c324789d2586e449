#!/bin/sh
# What `why` says about the thing that stops a walk.
. tests/support/tap.sh

# The hero runs along +x on a floor.
run_at() { # SOLID...
    cat >"$scratch/level.yaml" <<END
sconce: 1
hero: {at: [0, 0, 0]}
ticks: 120
input: [{tick: 1, move: [1, 0]}]
solids:
  - box: [[-8, -1, -3], [12, 0, 3]]
END
    printf '  - %s\n' "$@" >>"$scratch/level.yaml"
}

why() {
    "$SCONCE" why "$scratch/level.yaml" "$@"
}

thin_treads_are_a_steep_flight() {
    run_at '{stairs: [[2, 0, -2], [2.35, 1, 2]], up: +x, steps: 5}'
    why | grep 'the ledges of the stairs at line 7 climb at 70.7°; the stair limit is 60°'
    why --set move.stair_limit=71 | grep 'Nothing was refused'
}

a_stack_is_named_by_its_top() {
    run_at '{box: [[2, 0, -2], [3, 0.5, 2]], name: crate}' '{box: [[2, 0.5, -2], [3, 5, 2]], name: pillar}'
    why | grep '"pillar" (line 8) is 5.00 m high'
}

a_grids_wall_is_named_by_its_row_and_column() {
    cat >"$scratch/level.yaml" <<END
sconce: 1
ticks: 120
input: [{tick: 1, move: [1, 0]}]
grid:
  at: [1000, 5, -300]
  cell: 2
  map: |
    #####
    #...#
    #@..#
    #####
END
    why | grep 'the ledge of the wall at row 3, column 5 is'
    why --lang ko | grep '3행 5열'
}

a_guard_obeys_the_stair_limit() { # THE FLIGHT'S END, WARNINGS
    run_at "{stairs: [[1, 0, -3], [$1, 2, 3]], up: +x, steps: 20}" "box: [[$1, 0, -3], [12, 2, 3]]"
    echo 'guards: [{at: [-4, 0, 0], patrol: [[-4, 0, 0], [8, 2, 0]]}]' >>"$scratch/level.yaml"
    [ "$(why --set guard.step_height=0.5 2>&1 | grep -c 'cannot reach patrol point 2')" -eq "$2" ]
}

check thin_treads_are_a_steep_flight
check a_stack_is_named_by_its_top
check a_grids_wall_is_named_by_its_row_and_column
check a_guard_obeys_the_stair_limit 2.14 1
check a_guard_obeys_the_stair_limit 2.2 0
