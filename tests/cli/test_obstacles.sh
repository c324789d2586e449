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
    why | grep '"pillar" (line 8) is 5.00 m above the feet'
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
    why | grep 'the top of the wall at row 3, column 5 is'
    why --lang ko | grep '3행 5열'
}

a_beam_gives_its_headroom() { # ITS UNDERSIDE
    run_at "{box: [[2, $1, -2], [4, 2, 2]], name: beam}"
    why >"$scratch/said"
    grep "No headroom: \"beam\" (line 7) leaves $1 m; the capsule needs 1.25 m" "$scratch/said"
    exits 1 grep 'No step' "$scratch/said"
    [ "$("$SCONCE" trace "$scratch/level.yaml" --fields event | grep -c step_refused)" -eq 1 ]
}

a_gap_gives_its_width() { # ONE SIDE, THE OTHER, THE WIDTH
    run_at "box: $1" "box: $2"
    why | tail -n 1 | grep "Too narrow: .* is $3 m wide; the capsule needs 0.64 m"
}

what_has_no_way_through_is_a_ledge() { # SOLID...
    run_at "$@"
    why >"$scratch/said"
    grep 'No step' "$scratch/said"
    exits 1 grep 'narrow\|headroom' "$scratch/said"
}

# The hero stands in a shaft 0.8 m wide and 1.4 m high.
growing_waits_for_room() { # SETTING, SENTENCE
    run_at '{box: [[-1, 1.4, -1], [1, 2, 1]], name: roof}' \
        'box: [[-1, 0, -1], [1, 1.4, -0.4]]' 'box: [[-1, 0, 0.4], [1, 1.4, 1]]'
    sed -i "s/^input:.*/input: [{tick: 5, set: {$1}}]/" "$scratch/level.yaml"
    [ "$(why | grep -c "^tick  *5  $2")" -eq 1 ]
}

a_step_of_the_route_that_is_given_up_says_so() { # ITS END, SENTENCE
    run_at 'box: [[2, 0, -3], [4, 3, 3]]'
    sed -i "s/^input:.*/route: [{to: [6, 0, 0]$1}, {to: [0, 0, 0], timeout: 5, wait: 9}]/" \
        "$scratch/level.yaml"
    why --ticks 0:600 | grep "route's step" >"$scratch/said"
    [ "$(wc -l <"$scratch/said")" -eq 1 ]
    grep "at line 4 $2" "$scratch/said"
}

a_falling_guard_does_not_wait_where_it_is() {
    run_at 'box: [[2, 0, -2], [3, 1, 2]]'
    echo 'guards: [{name: g, at: [15, 0, 0], yaw: -90}]' >>"$scratch/level.yaml"
    why --tick 19 | grep 'no path' >"$scratch/said"
    [ "$(wc -l <"$scratch/said")" -eq 1 ]
    grep 'and is falling' "$scratch/said"
}

# The hero and a guard are either side of a wall 0.4 m thick, at column 6.
a_grids_wall_is_named_in() { # SENTENCE, LINE...
    sentence=$1
    shift
    cat >"$scratch/level.yaml" <<END
sconce: 1
ticks: 200
grid:
  at: [0, 0, 0]
  cell: 0.4
  height: 9
  map: [".....#.....", ".....#.....", ".....#.....", ".....#.....", ".....#....."]
END
    printf '%s\n' "$@" >>"$scratch/level.yaml"
    why | grep "$sentence.*the wall at row 3, column 6"
}

a_guard_obeys_the_stair_limit() { # THE FLIGHT'S END, WARNINGS
    run_at "{stairs: [[1, 0, -3], [$1, 2, 3]], up: +x, steps: 20}" "box: [[$1, 0, -3], [12, 2, 3]]"
    echo 'guards: [{at: [-4, 0, 0], patrol: [[-4, 0, 0], [8, 2, 0]]}]' >>"$scratch/level.yaml"
    [ "$(why --set guard.step_height=0.5 2>&1 | grep -c 'cannot reach patrol point 2')" -eq "$2" ]
}

check thin_treads_are_a_steep_flight
check a_stack_is_named_by_its_top
check a_grids_wall_is_named_by_its_row_and_column
for underside in 0.70 0.90 1.00 1.20; do
    check a_beam_gives_its_headroom $underside
done
check a_gap_gives_its_width '[[2, 0, -2], [4, 3, -0.2]]' '[[2, 0, 0.2], [4, 3, 2]]' 0.40
check a_gap_gives_its_width '[[2, 0, -2], [2.1, 3, -0.1]]' '[[2, 0, 0.45], [2.1, 3, 2]]' 0.55
check a_gap_gives_its_width '[[-2, 0, -2], [9, 3, -0.33]]' '[[2, 0, 0.17], [3, 3, 2]]' 0.50
check what_has_no_way_through_is_a_ledge 'box: [[-2, 0, -2], [9, 3, -0.33]]' \
    'box: [[2, 0, -0.33], [3, 3, -0.13]]' 'box: [[2, 0, 0.2], [3, 3, 2]]' \
    'box: [[2.2, 0, -2], [3, 3, 2]]'
check what_has_no_way_through_is_a_ledge 'box: [[2, 0, -2], [3, 0.8, 2]]' \
    'box: [[2, 0.8, -2], [3, 3, 2]]'
check growing_waits_for_room 'capsule.height: 1.8' \
    'Cannot stand: 1.40 m of room, 1.80 needed, under "roof"'
check growing_waits_for_room 'capsule.radius: 0.5' 'Cannot widen: .* 0.50 m, so it stays 0.32 m'
check a_step_of_the_route_that_is_given_up_says_so ', timeout: 2' \
    'timed out after 2.00 s, with 4.32 m to go'
check a_step_of_the_route_that_is_given_up_says_so '' 'was given up after 4.00 s without progress'
check a_falling_guard_does_not_wait_where_it_is
check a_grids_wall_is_named_in 'The swing missed' 'hero: {at: [1.6, 0, 1], yaw: 90}' \
    'guards: [{at: [2.8, 0, 1]}]' 'input: [{tick: 1, attack: on}]'
check a_grids_wall_is_named_in 'swung and missed' 'hero: {at: [1.65, 0, 1]}' \
    'guards: [{at: [2.78, 0, 1], yaw: -90}]' 'set: {guard.occlusion: off}'
check a_grids_wall_is_named_in 'Flight ended' 'hero: {at: [0.4, 0, 1], yaw: 90}' \
    'input: [{tick: 1, jump: on, yaw: 90, pitch: 10}]'
check a_grids_wall_is_named_in 'did not hear' 'hero: {at: [0.4, 0, 1]}' 'set: {noise.muffle: 0.1}' \
    'guards: [{at: [3.5, 0, 1], yaw: 90}]' 'input: [{tick: 1, move: [1, 0]}]'
check a_guard_obeys_the_stair_limit 2.14 1
check a_guard_obeys_the_stair_limit 2.2 0
