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

check a_late_jump_gives_both_counts
check a_short_jump_gives_the_take_off_the_apex_and_the_lip
check a_guard_tells_what_it_saw_and_which_branches_failed
