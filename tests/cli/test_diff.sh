#!/bin/sh
# sconce diff
. "$(dirname "$0")/fixtures.sh"

it_gives_the_first_tick_that_differs_and_how() {
    exits 1 sconce diff plain.yaml --versus jump.speed=5 >report
    grep 'first differ at tick 20 ' report
    grep -x 'A: jump.speed=6.8' report
    grep -x 'B: jump.speed=5' report
    grep -E '^ +hero.vy +6\.50* +4\.70* +-1.8 m/s$' report
    exits 1 grep hero.x report
    grep -x 'See it: sconce play plain.yaml --versus jump.speed=5 --tick 20 --paused' report
}

a_value_that_never_matters_is_no_difference() {
    sconce diff plain.yaml --versus jump.coyote=0 | grep 'the same from tick 0 to 100'
    sconce diff plain.yaml --versus jump.speed=5 --ticks 0:19 | grep 'the same from tick 0 to 19'
}

set_changes_both_runs() {
    sconce diff plain.yaml --set jump.speed=5 --versus jump.speed=5
}

it_falls_back_on_the_files_own_comparison() {
    plain 'versus: {stat.speed: 3}' >own.yaml
    exits 1 sconce diff own.yaml >report
    grep -x 'B: stat.speed=3' report
    refuses 'add --versus' diff plain.yaml
}

b_may_have_guards_of_another_size() {
    exits 1 sconce diff guard --versus guard.radius=0.6
}

columns_line_up_under_a_korean_name() {
    plain 'guards: [{name: 고블린, at: [0, 0, 3], yaw: 180}]' >korean.yaml
    exits 1 sconce diff korean.yaml --versus guard.range=1 >report
    test "$(grep 고블린.sees report | wc -L)" -eq "$(grep '^  field' report | sed 's/ *B - A//' | wc -L)"
}

check it_gives_the_first_tick_that_differs_and_how
check a_value_that_never_matters_is_no_difference
check set_changes_both_runs
check it_falls_back_on_the_files_own_comparison
check b_may_have_guards_of_another_size
check columns_line_up_under_a_korean_name
