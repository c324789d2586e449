#!/bin/sh
# sconce check
. "$(dirname "$0")/fixtures.sh"

plain 'expect:' '  - always: hero.hp > 0' '  - never: event == death' \
    '  - {eventually: hero.x > 1 and event == jump, ticks: [1, 20]}' >good.yaml
plain 'expect:' '  - always: hero.x < 2.55' '  - never: event == jump' \
    '  - {eventually: hero.y > 2, ticks: [1, 90]}' '  - always: hero.hp > 0' >bad.yaml

xpath() {
    xmllint --xpath "$1" junit.xml
}

passes_are_tap_with_a_plan() {
    sconce check good.yaml good.yaml >tap
    test "$(head -n 1 tap)" = 1..6
    test "$(grep -c '^ok [1-6] - good.yaml:' tap)" -eq 6
}

a_failure_gives_the_tick_the_values_and_the_command_that_opens_it() {
    exits 1 sconce check bad.yaml --set move.snap=off >tap
    grep -x 'not ok 1 - bad.yaml:8: always hero.x < 2.55' tap
    grep '^# false at tick 26: hero.x = 2\.60' tap
    grep -x '# see it: sconce play bad.yaml --set move.snap=off --tick 26 --paused' tap
    grep '^# true at tick 20: event = jump' tap
    grep '^# never true; it came nearest at tick 41: hero.y = 1\.2[23]' tap
    grep '^ok 4' tap
}

# misses TICK CONDITION [LINE...]
misses() {
    tick=$1 condition=$2
    shift 2
    plain "expect: [{eventually: $condition}]" "$@" >missed.yaml
    exits 1 sconce check missed.yaml >tap
    grep "^# never true; it came nearest at tick $tick: " tap
    grep -- "--tick $tick --paused" tap
}

# The hero passes x = 7 at tick 70, and is at the top of its jump at tick 41.
a_failed_eventually_points_at_the_nearest_miss() {
    misses 41 'hero.y > 2 or event == fly'
    misses 41 'hero.zone == cave and hero.y > 2'
    misses 20 'hero.x > 50 and event == jump'
    misses 70 'event == pickup' 'lanterns: [[7, 0, 5]]'
    guard='guards: [{name: grik, at: [7, 0, 30], tree: still}]'
    for condition in 'event == spotted' 'grik.state == chase' 'grik.sees == 1'; do
        misses 70 "$condition" "$guard" 'trees: {still: {do: stand}}'
    done
}

with_no_nearest_miss_it_points_at_the_end_of_the_range() {
    plain 'expect: [{eventually: event == fly, ticks: [5, 90]}]' >grounded.yaml
    exits 1 sconce check grounded.yaml >tap
    grep '^# never true, and no tick came nearer than another; the last is tick 90: ' tap
}

a_range_limits_an_expectation_and_may_pass_the_end() {
    plain 'expect:' '  - {never: event == jump, ticks: [21, 100]}' \
        '  - {eventually: hero.x > 14, ticks: [0, 150]}' '  - never: hero.x > 14' >ranged.yaml
    sconce check ranged.yaml
}

checking_nothing_at_all_is_trouble() {
    sconce check good.yaml plain.yaml >tap
    grep '^ok 4 - plain.yaml # SKIP' tap
    exits 2 sconce check plain.yaml plain.yaml --junit junit.xml >tap 2>errors
    grep 'nothing was checked' errors
    test "$(grep -c '# SKIP it has no expectations' tap)" -eq 2
    test "$(xpath 'count(//skipped[starts-with(@message, "it has no expectations")])')" -eq 2
    exits 2 sconce check plain.yaml --level good.yaml >tap
    grep "SKIP .*the level's own .expect." tap
}

junit_replaces_only_its_own_report() {
    cp good.yaml kept.yaml
    ln -s kept.yaml link.xml
    echo '<?xml version="1.0" encoding="UTF-8"?><testsuites name="pytest"/>' >other.xml
    for path in kept.yaml link.xml other.xml; do
        refuses "would replace $path" check --junit $path kept.yaml
    done
    cmp good.yaml kept.yaml
    grep pytest other.xml
    ln -s nowhere broken.xml
    exits 2 sconce check good.yaml --junit broken.xml
    test -L broken.xml

    : >junit.xml
    sconce check good.yaml --junit junit.xml
    sconce check good.yaml good.yaml --junit junit.xml
    test "$(xpath 'string(/testsuites/@tests)')" -eq 6
}

junit_has_a_suite_for_each_file() {
    exits 1 sconce check good.yaml bad.yaml plain.yaml --junit junit.xml
    test "$(xpath 'count(//testsuite)')" -eq 3
    test "$(xpath 'string(/testsuites/@tests)')" -eq 8
    test "$(xpath 'string(//testsuite[@name="bad.yaml"]/@failures)')" -eq 3
    test "$(xpath 'count(//skipped)')" -eq 1
    xpath 'string(//failure)' | grep -F -- '--tick 26 --paused'
}

pit_to() {
    echo "{sconce: 1, hero: {at: [0, 0, 0]}, solids: [{box: [[-2, -1, -2], [3, 0, 2]]},"
    echo " {box: [[$1, -1, -2], [40, 0, 2]]}]${2:-}}"
}

widening_the_pit_fails_under_level() {
    pit_to 5 ', ticks: 150, expect: [{always: hero.y > -0.1}],
        input: [{tick: 1, move: [1, 0]}, {tick: 46, jump: true}, {tick: 47, jump: false}]' >run.yaml
    pit_to 5 >pit.yaml
    sconce check run.yaml --level pit.yaml | grep '^ok 1'
    pit_to 7 >pit.yaml
    exits 1 sconce check run.yaml --level pit.yaml >tap
    grep 'see it: sconce play run.yaml --level pit.yaml --tick' tap
    sconce trace run.yaml --level pit.yaml --fields event | grep -c . | grep -x 152
}

hash_at() {
    sconce trace plain.yaml --fields hash --ticks "$1" | sed -n 's/^[0-9]*,//p'
}

recorded() {
    plain "simulation: $1" hashes:
    for tick in 10 30 60; do
        echo "  - {tick: $tick, hash: '$(hash_at "$tick")'}"
    done
}

hashes_are_compared_unless_something_is_changed() {
    recorded 0 >same.yaml
    sconce check same.yaml | grep '^ok 1 - same.yaml: matches its recorded hashes'
    sed 's/tick: 20,/tick: 19,/' same.yaml >edited.yaml
    exits 1 sconce check edited.yaml >tap
    grep 'departs from its recorded hashes at tick 30' tap
    exits 2 sconce check edited.yaml --set stat.speed=2 >tap
    grep 'SKIP its hashes are not compared under --set' tap
    exits 2 sconce check edited.yaml --level plain.yaml >tap
    grep SKIP tap
}

every_hash_is_compared() {
    wrong=0123456789abcdef
    plain "hashes: [{tick: 500, hash: '$wrong'}]" >past.yaml
    exits 1 sconce check past.yaml >tap
    grep 'departs from its recorded hashes at tick 500' tap
    sed -i "s/$wrong/$(hash_at 500)/" past.yaml
    sconce check past.yaml
    right="{tick: 9, hash: '$(hash_at 9)'}"
    for hashes in "$right, $right, {tick: 9, hash: '$wrong'}" "{tick: 9, hash: '$wrong'}, $right"; do
        plain "hashes: [$hashes]" >twice.yaml
        exits 1 sconce check twice.yaml
    done
}

a_recording_from_another_simulation_is_judged_by_its_expectations() {
    recorded 9999 | sed 's/tick: 20,/tick: 19,/' >old.yaml
    echo 'expect: [{eventually: event == jump}]' >>old.yaml
    sconce check old.yaml --junit junit.xml >tap
    grep '^ok 1 - old.yaml:[0-9]*: eventually' tap
    grep '^ok 2 - old.yaml # SKIP its hashes are from simulation 9999' tap
    xpath 'string(//skipped/@message)' | grep '^its hashes are from simulation 9999'
    sed -i s/eventually/never/ old.yaml
    exits 1 sconce check old.yaml
}

old_hashes_alone_check_nothing_until_they_are_renewed_as_it_says() {
    recorded 9999 | sed 's/tick: 20,/tick: 19,/' >'old run.yaml'
    exits 2 sconce check 'old run.yaml' >tap
    arguments=$(sed -n 's/^# to renew them, open it: sconce //p' tap)
    typed=$(sed -n 's/^# .* type //p' tap)
    { until [ -s screen ]; do sleep 0.1; done && printf '%s\r:quit\r' "$typed"; } |
        TERM=xterm XDG_STATE_HOME=$scratch timeout 60 script -qfec "'$SCONCE' $arguments" /dev/null >screen
    sconce check 'old run.yaml' | grep '^ok 1 - old run.yaml: matches its recorded hashes'
}

a_recording_from_another_simulation_opens_whole_and_says_where_it_departs() {
    recorded 9999 | sed 's/tick: 20,/tick: 19,/' >old.yaml
    sconce trace old.yaml >rows 2>errors
    test "$(wc -l <rows)" -eq 102
    grep 'warning: .* at tick 30; it was recorded with simulation 9999' errors
}

a_file_name_stays_text() {
    name=$(printf '던전 <b>&"\033[31m # TODO\n.yaml')
    cp bad.yaml "$name"
    exits 1 sconce check "$name" --junit junit.xml >tap
    exits 1 grep "$(printf '\033')" tap junit.xml
    exits 1 grep -vE '^(1\.\.4|ok |not ok |# )' tap
    exits 1 grep '^not ok.*[^\]# TODO' tap
    test "$(xpath 'count(//b)')" -eq 0
    xpath 'string(//testsuite/@name)' | grep -F '던전 <b>&"'
}

the_command_in_a_failure_can_be_pasted() {
    name="it's \$(a) 던전.yaml"
    cp bad.yaml "$name"
    exits 1 sconce check "$name" >tap
    eval "set -- $(sed -n 's/^# see it: //p' tap | head -n 1)"
    test "$3" = "$name"
}

a_file_that_cannot_be_read_is_an_error_in_the_report() {
    sconce check good.yaml --junit junit.xml
    plain 'expect: [{always: hero.hpp > 0}]' >typo.yaml
    exits 2 sconce check good.yaml typo.yaml missing.yaml bad.yaml --junit junit.xml >tap 2>errors
    grep '^typo.yaml:7:[0-9]*: .*did you mean "hero.hp"' errors
    grep '^sconce: missing.yaml' errors
    grep -x 1..9 tap
    grep -x 'not ok 4 - typo.yaml: cannot be checked' tap
    test "$(xpath 'concat(/*/@tests, " ", /*/@errors, " ", /*/@failures)')" = '9 2 3'
    xpath 'string(//testsuite[@name="typo.yaml"]//error/@message)' | grep -F 'mean "hero.hp"'
}

without_a_file_nothing_is_written() {
    refuses 'needs a FILE' check --junit none.xml
    test ! -e none.xml
}

input_that_is_never_played_is_reported() {
    sed 's/^ticks: 100/ticks: 20/' good.yaml >short.yaml
    sconce check short.yaml --junit junit.xml >tap
    grep '^ok 4 - short.yaml # SKIP its input after tick 20 was never played: .* to tick 21;' tap
    test "$(xpath 'count(//skipped)')" -eq 1
    sed -i 's/^ticks: 20/ticks: 21/' short.yaml
    sconce check short.yaml >tap
    exits 1 grep SKIP tap
}

a_kept_run_stays_the_same_when_its_level_is_reloaded() {
    mkdir -p state/sconce
    cp plain.yaml state/sconce/last.yaml
    rm -f screen
    {
        until [ -s screen ]; do sleep 0.1; done
        sed -i 's/move: .1, 0./move: [-1, 0]/; s/^ticks: 100/ticks: 50/' state/sconce/last.yaml
        printf ':reload\r:save reloaded.yaml\r:quit\r'
    } | TERM=xterm XDG_STATE_HOME=$scratch/state timeout 60 script -qfec \
        "'$SCONCE' state/sconce/last.yaml --level plain.yaml --paused" /dev/null >screen
    sconce trace reloaded.yaml --fields hero.x >rows
    sconce trace plain.yaml --fields hero.x | cmp - rows
}

a_report_that_cannot_be_written_is_trouble() {
    exits 2 sconce check good.yaml --junit /dev/full 2>errors
    grep 'No space left' errors
}

check passes_are_tap_with_a_plan
check a_failure_gives_the_tick_the_values_and_the_command_that_opens_it
check a_failed_eventually_points_at_the_nearest_miss
check with_no_nearest_miss_it_points_at_the_end_of_the_range
check a_range_limits_an_expectation_and_may_pass_the_end
check checking_nothing_at_all_is_trouble
check junit_replaces_only_its_own_report
check junit_has_a_suite_for_each_file
check widening_the_pit_fails_under_level
check hashes_are_compared_unless_something_is_changed
check a_recording_from_another_simulation_opens_whole_and_says_where_it_departs
check every_hash_is_compared
check a_recording_from_another_simulation_is_judged_by_its_expectations
check old_hashes_alone_check_nothing_until_they_are_renewed_as_it_says
check a_file_name_stays_text
check the_command_in_a_failure_can_be_pasted
check a_file_that_cannot_be_read_is_an_error_in_the_report
check without_a_file_nothing_is_written
check input_that_is_never_played_is_reported
check a_kept_run_stays_the_same_when_its_level_is_reloaded
check a_report_that_cannot_be_written_is_trouble
