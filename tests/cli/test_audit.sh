#!/bin/sh
# sconce audit.
. "$(dirname "$0")/fixtures.sh"

# A passage whose gate can be jumped, with a lever before it and a drop beyond the goal.
cat >gate.yaml <<END
sconce: 1
set: {battery.max: 0}
flags: {lever: 0}
hero: {at: [0.5, 0, 0]}
guards: [{name: grik, at: [3, 0, 0], yaw: -90}]
solids:
  - box: [[0, -1, -0.5], [4, 0, 0.5]]
  - box: [[-1, 0, -1], [0, 4, 1]]
  - box: [[0, 0, -1], [4, 4, -0.5]]
  - box: [[0, 0, 0.5], [4, 4, 1]]
  - {box: [[2, 0, -0.5], [2.2, 1, 0.5]], while: flag.lever == 0}
triggers:
  - {name: lever, at: [0.5, 1, 0], use: on, flags: {lever: 1}}
  - {at: [3.7, 0, 0], goal: on}
END
{
    cat gate.yaml
    echo 'audit:'
    echo '  - possible: event == goal'
    echo '  - {impossible: hero.x > 3, without: flag.lever == 1}'
} >listed.yaml

the_usual_checks_pass_and_so_do_their_recordings() {
    sconce audit gate.yaml --set stat.speed=5 -o usual >out
    test "$(grep -c '^ok' out)" -eq 3
    grep -x 'ok 2 - gate.yaml:13: the trigger lever can be set off' out
    grep 'walk off toward +x' out
    grep 'guards were left out' out
    grep 'guards were left out' usual/goal.yaml
    grep 'guards were left out' usual/index.html
    grep '^title: .*gate: the goal can be reached' usual/goal.yaml
    sconce check usual/goal.yaml usual/trigger-lever.yaml usual/fall-1.yaml
    test "$(head -n 1 usual/reach.csv)" = x,y,z,tick,seen,trap,edge
    grep '^0.500,0.00.,0.000,0,' usual/reach.csv
}

a_list_is_checked_and_a_recording_keeps_it() {
    exits 1 sconce audit listed.yaml -o listed --junit report.xml >out
    grep -x 'ok 1 - listed.yaml:16: possible: event == goal' out
    grep -x 'not ok 2 - listed.yaml:17: impossible: hero.x > 3, without: flag.lever == 1' out
    grep -x '# see it: sconce play listed/check-2.yaml' out
    grep 'name="sconce audit" tests="2" failures="1"' report.xml
    grep 'never: flag.lever == 1' listed/check-2.yaml
    exits 1 sconce audit listed/check-2.yaml -o listed >out
    grep 'not ok 2' out
    sconce check listed/check-2.yaml listed/check-2.2.yaml
}

conditions_replace_the_list() {
    sconce audit listed.yaml --set jump.speed=3 --impossible 'hero.x > 3' \
        --without 'flag.lever == 1' --possible 'hero.x > 3' >out
    grep -x '1\.\.2' out
    grep 'no cell was left to try' out
    exits 1 sconce audit gate.yaml --set jump.speed=3 --without 'flag.lever == 1' >out
    grep 'The nearest approach was at \[1.7' out
    exits 1 sconce audit gate.yaml --impossible 'hero.y > 9' --budget 1e3 >out
    grep 'Undecided: the budget ran out' out
}

any_number_of_threads_gives_the_same_files() {
    for jobs in 1 3; do
        mkdir "j$jobs"
        (cd "j$jobs" && exits 1 sconce audit ../listed.yaml -o found -j "$jobs" --seed 7 >out)
    done
    diff -r j1 j3
}

only_its_own_unedited_files_are_replaced() {
    mkdir mine
    echo precious >mine/goal.yaml
    sconce audit gate.yaml -o mine >out
    grep 'sconce play mine/goal.2.yaml' out
    echo '# mine now' >>mine/trigger-lever.yaml
    sconce audit gate.yaml -o mine --possible 'hero.x > 1'
    test "$(cat mine/goal.yaml)" = precious
    grep 'mine now' mine/trigger-lever.yaml
    test ! -e mine/goal.2.yaml
    echo 1,2,3 >>mine/reach.csv
    refuses 'mine/reach.csv is in the way' audit gate.yaml -o mine
    refuses 'would replace' audit gate.yaml --junit gate.yaml
}

# The folder is made just before the search, which on this plain would take minutes.
an_interruption_reports_what_it_has() {
    "$SCONCE" audit plain.yaml --cell 0.1 -o stopped --impossible 'hero.y > 99' \
        --without 'hero.x > 1' >out &
    until [ -d stopped ]; do sleep 0.05; done
    kill -TERM $!
    exits 143 wait $!
    grep '^not ok 1' out
    grep 'Undecided: it was interrupted' out
    test -s stopped/reach.csv
}

an_audit_that_is_cut_short_keeps_a_whole_one() {
    exits 1 sconce audit gate.yaml -o kept --budget 10 >out
    exits 1 sconce audit gate.yaml -o kept --budget 10 >out
    test ! -e kept/partial
    sconce audit gate.yaml -o kept >out
    cp -r kept whole
    exits 1 sconce audit gate.yaml -o kept --budget 10 >out
    grep 'Its files are in kept/partial' out
    test -s kept/partial/reach.csv
    diff -r -x partial whole kept
    sconce audit gate.yaml -o kept >out
    diff -r whole kept
}

# With cells of 1 m, to be quick. `make audit` uses the usual ones.
passes_its_own_list() {
    sconce audit "$1" --cell 1 >out
    grep "^ok 2 - $1:[0-9]" out
}

a_missing_goal_is_pointed_out() {
    grep -v 'goal: on' gate.yaml >aimless.yaml
    sconce audit aimless.yaml --impossible 'event == goal' | grep 'The level has no goal'
    sconce audit gate.yaml >out
    exits 1 grep 'The level has no goal' out
}

mistakes_are_explained() {
    refuses 'needs a FILE' audit
    refuses '--possible: ' audit gate.yaml --possible 'hero.q > 1'
    refuses 'from 0.05 to 50' audit gate.yaml --cell 0
    refuses 'whole number' audit gate.yaml --budget 1.5
    refuses 'given twice' audit gate.yaml --without 'tick > 1' --without 'tick > 2'
    refuses 'takes no' audit gate.yaml --impossible trapped --without 'tick > 2'
    plain 'audit: [hero.x > 1]' >bad.yaml
    refuses 'bad.yaml:7:9: this does not say what should hold' audit bad.yaml --junit bad.xml
    grep 'errors="1"' bad.xml
}

check the_usual_checks_pass_and_so_do_their_recordings
check a_list_is_checked_and_a_recording_keeps_it
check conditions_replace_the_list
check any_number_of_threads_gives_the_same_files
check only_its_own_unedited_files_are_replaced
check an_interruption_reports_what_it_has
check an_audit_that_is_cut_short_keeps_a_whole_one
check a_missing_goal_is_pointed_out
check mistakes_are_explained
for level in castle dungeon platforms; do
    check passes_its_own_list "$level"
done
