#!/bin/sh
. tests/support/tap.sh

# The hero runs along +x off a ledge that ends at x = 2.
ledge() { # FILE INPUT [SOLID]
    cat >"$scratch/$1" <<END
sconce: 1
hero: {at: [0, 0, 0], yaw: 90}
ticks: 100
pit: -50
input: [{tick: 1, move: [1, 0]}, $2]
solids:
  - box: [[-3, -4, -3], [2, 0, 3]]
  - ${3:-box: [[-9, -4, -3], [-8, 0, 3]]}
END
}

a_late_jump_gives_both_counts() {
    ledge off.yaml '{tick: 2}'
    left=$("$SCONCE" trace "$scratch/off.yaml" --fields event | awk -F, '/leave/ { print $1 }')
    ledge late.yaml "{tick: $((left + 9)), jump: true}, {tick: $((left + 10)), jump: false}"
    sentence='pressed 9 ticks after leaving the ledge; coyote time allows 7'
    "$SCONCE" why "$scratch/late.yaml" --tick $((left + 9)) | grep "$sentence"
    [ "$("$SCONCE" why "$scratch/late.yaml" | grep -c "$sentence")" -eq 1 ]
    "$SCONCE" why "$scratch/late.yaml" --lang ko | grep '9틱 뒤에 눌렀습니다. 코요테 타임은 7틱'
    "$SCONCE" why "$scratch/late.yaml" --set jump.coyote=0.2 | grep 'Nothing was refused'
}

a_short_jump_gives_the_take_off_the_apex_and_the_lip() {
    ledge short.yaml '{tick: 25, jump: true}, {tick: 26, jump: false}' 'box: [[5.5, -4, -3], [9, 0, 3]]'
    "$SCONCE" why "$scratch/short.yaml" |
        grep -E 'fell short: it hit the box at line 8, [0-9.]+ m below the lip.* before the edge, rose 1.23 m'
}

a_guard_tells_what_it_saw_and_which_branches_failed() {
    cat >"$scratch/guards.yaml" <<END
sconce: 1
hero: {at: [0, 0, 0]}
solids:
  - box: [[-9, -1, -9], [9, 0, 9]]
  - {box: [[2, 0, -1], [3, 3, 1]], name: screen}
guards:
  - {name: near, at: [0, 0, 4], yaw: 180}
  - {name: blind, at: [5, 0, 0], yaw: -90}
END
    "$SCONCE" why "$scratch/guards.yaml" --tick 1 >"$scratch/near"
    grep 'near sees the hero: 4.00 m away, within 6.20 m; 0° off, within 36°; line clear' "$scratch/near"
    grep 'No "chase", since "spotted" fails: the hero has been seen for 0.02 s' "$scratch/near"
    grep 'near runs "suspect"' "$scratch/near"
    "$SCONCE" why "$scratch/guards.yaml" --tick 1 --guard blind | grep '"screen" (line 5) blocks the line'
    "$SCONCE" why "$scratch/guards.yaml" | grep -E '^tick +19 +near changed from suspect to chase'
}

# tells SENTENCE: the level on standard input gives it once, in the list for the whole run.
tells() {
    cat >"$scratch/told.yaml"
    "$SCONCE" why "$scratch/told.yaml" >"$scratch/told"
    [ "$(grep -cE "$1" "$scratch/told")" -eq 1 ]
}

a_fall_out_of_the_level_is_listed_and_can_be_checked() {
    tells 'Fell into the pit, 3\.[0-9]+ m below where it last stood' <<END
sconce: 1
solids: [{box: [[-2, -1, -2], [2, 0, 2]]}]
hero: {at: [0, 0, 0]}
ticks: 200
input: [{tick: 1, move: [1, 0]}]
expect: [{never: event == fell}]
END
    exits 1 "$SCONCE" check "$scratch/told.yaml"
}

being_blocked_by_a_guard_is_listed() {
    tells 'is in the way: 4\.2 m/s' <<END
sconce: 1
grid: {map: ["#########", "#@..g...#", "#########"]}
set: {guard.range: 0, noise.sneak: on}
ticks: 150
input: [{tick: 1, move: [1, 0]}]
END
}

a_missed_swing_is_listed() {
    tells 'a swung and missed: "pillar" \(line 4\) is in the way' <<END
sconce: 1
solids:
  - box: [[-20, -1, -8], [20, 0, 8]]
  - {box: [[1, 0, 0.6], [1.5, 3, 8]], name: pillar}
hero: {at: [0, 0, 0]}
ticks: 200
set: {guard.range: 12, guard.attack_range: 10, guard.hit_range: 12, guard.swing_time: 2, guard.hit_time: 1.5}
guards: [{name: a, at: [8, 0, 0], yaw: -90}]
input: [{tick: 30, move: [0, 1]}, {tick: 80, move: [0, 0]}]
END
}

a_guard_below_a_perch_has_no_path_and_stands_still() {
    tells 'a has no path to its goal, 1\.[0-9]+ m away, and waits' <<END
sconce: 1
solids: [{box: [[-8, -1, -6], [8, 0, 6]]}, {box: [[-1, 0, -1], [1, 1.2, 1]]}]
hero: {at: [0, 1.2, 0]}
ticks: 900
guards: [{name: a, at: [-5, 0, 0], yaw: 90}]
END
    "$SCONCE" why "$scratch/told.yaml" --tick 800 | grep 'a runs "chase": .* at 0\.0 m/s'
}

a_landing_is_not_called_a_footstep() {
    tells 'g heard a landing 1\.00 m away' <tests/game/guard/loud_landing.yaml
}

a_hero_overhead_is_too_steep_to_see() {
    "$SCONCE" why tests/game/guard/rafter.yaml --tick 1 | grep -E '77\.6° above level; it sees 60°'
}

death_by_a_zone_is_listed() {
    tells 'Died in the zone desert, which takes 2 health a second' <<END
sconce: 1
solids: [{box: [[-2, -1, -2], [2, 0, 2]], zone: desert}]
hero: {at: [0, 0, 0]}
set: {health.max: 2}
ticks: 100
END
}

check a_fall_out_of_the_level_is_listed_and_can_be_checked
check being_blocked_by_a_guard_is_listed
check a_missed_swing_is_listed
check a_guard_below_a_perch_has_no_path_and_stands_still
check a_landing_is_not_called_a_footstep
check a_hero_overhead_is_too_steep_to_see
check death_by_a_zone_is_listed
check a_late_jump_gives_both_counts
check a_short_jump_gives_the_take_off_the_apex_and_the_lip
check a_guard_tells_what_it_saw_and_which_branches_failed
