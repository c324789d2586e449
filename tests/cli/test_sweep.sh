#!/bin/sh
# sconce sweep and sconce metrics.
. "$(dirname "$0")/fixtures.sh"

# In 100 ticks the hero goes stat.speed * 100 / 60 metres, so this passes from 4.5 to 7.2 m/s.
plain 'expect: [{eventually: hero.x > 7.499}, {never: hero.x > 12.001}]' >window.yaml

a_step_gives_a_row_for_each_value() {
    sconce sweep window.yaml --vary stat.speed=3:9:3 --fields hero.x >out
    cat >expected <<END
stat.speed,pass,hero.x,hero.x.min,hero.x.max,failed_tick,failed
3,0,5.0000,0.0000,5.0000,100,eventually hero.x > 7.499
6,1,10.0000,0.0000,10.0000,,
9,0,15.0000,0.0000,15.0000,81,never hero.x > 12.001
END
    diff expected out
}

no_step_finds_the_edges_on_any_number_of_threads() {
    sconce sweep window.yaml --vary stat.speed=1:10 -j 1 >one 2>said
    grep -x 'passes for stat.speed from 4.5 to 7.2' said
    grep '^stat.speed=4.49: eventually' said
    grep '^stat.speed=7.21: never .* true at tick 100' said
    grep -F 'window.yaml' said | grep -F -- '--set stat.speed=7.21' | grep -F -- '--tick 100'
    sconce sweep window.yaml --vary stat.speed=1:10 -j 3 >three
    cmp one three
}

# The press comes 5 ticks after the first in the air.
a_time_is_swept_in_whole_ticks() {
    cat >late.yaml <<END
sconce: 1
hero: {at: [0, 0, 0]}
solids: [{box: [[-5, -1, -5], [1, 0, 5]]}]
set: {move.instant: on, stat.speed: 6}
ticks: 30
input: [{tick: 1, move: [1, 0]}, {tick: 19, jump: true}]
expect: [{always: hero.mode == ground, ticks: [13, 13]}, {always: hero.mode == air, ticks: [14, 14]},
         {eventually: event == coyote}]
END
    sconce sweep late.yaml --vary jump.coyote=0:0.25 >out 2>said
    grep -x 'passes for jump.coyote from 0.083 to 0.25' said
    test "$(wc -l <out)" -eq 17
}

two_parameters_give_a_grid_that_agrees_with_check() {
    sconce sweep window.yaml --vary stat.speed=4:8:2 --vary move.instant=off:on >out
    test "$(wc -l <out)" -eq 7
    tail -n +2 out | while IFS=, read -r speed instant pass _; do
        exits $((1 - pass)) sconce check window.yaml --set "stat.speed=$speed" --set "move.instant=$instant"
    done
}

a_plot_replaces_only_a_plot() {
    sconce sweep window.yaml --vary stat.speed=3:9:3 --fields hero.y -o plots/a.png
    cp plots/a.png line.png
    sconce sweep window.yaml --vary stat.speed=3:9:3 --vary jump.speed=5:5 -o plots/a.png
    exits 1 cmp -s plots/a.png line.png
    sconce metrics -o plots/a.png
    head -c 4 plots/a.png | grep -q PNG
    printf x | dd of=line.png bs=1 seek=100 conv=notrunc
    cp line.png edited
    refuses 'is in the way' metrics -o line.png
    cmp line.png edited
    ln -s plots/a.png link.png
    refuses 'is in the way' metrics -o link.png
    : >empty.png
    sconce metrics -o empty.png
    cmp empty.png plots/a.png
    refuses 'ends in .png' sweep window.yaml --vary stat.speed=3:9 -o window.yaml
}

mistakes_are_explained() {
    refuses 'needs a range' sweep window.yaml
    refuses 'NAME=A:B' sweep window.yaml --vary stat.speed=3
    refuses 'stat.speed' sweep window.yaml --vary stat.sped=3:4
    refuses 'runs backward' sweep window.yaml --vary stat.speed=4:3
    refuses 'from 0 to 300' sweep window.yaml --vary stat.speed=4:301
    refuses 'not a step' sweep window.yaml --vary stat.speed=3:4:0
    refuses 'larger step' sweep window.yaml --vary stat.speed=3:4:1e-9
    refuses 'larger step' sweep window.yaml --vary stat.speed=3:4:0.001 --vary jump.speed=3:4:0.001
    refuses 'is a switch' sweep window.yaml --vary move.snap=0:1:0.5
    refuses 'varied twice' sweep window.yaml --vary stat.speed=3:4 --vary stat.speed=5:6
    refuses 'one parameter or two' sweep window.yaml --vary stat.speed=3:4 --vary jump.speed=3:4 \
        --vary move.gravity=3:4
    refuses 'nothing to judge' sweep plain.yaml --vary stat.speed=3:4
}

metrics_take_the_tuning_of_the_file_and_of_set() {
    sconce metrics | grep -E '^run_speed +4.200 m/s'
    sconce metrics plain.yaml --format json --set battery.drain=0 >out
    grep -Fx '  "run_speed": 6.000,' out
    grep -Fx '  "stop_distance": 0.000,' out
    grep -Fx '  "flight_distance": null' out
}

check a_step_gives_a_row_for_each_value
check no_step_finds_the_edges_on_any_number_of_threads
check a_time_is_swept_in_whole_ticks
check two_parameters_give_a_grid_that_agrees_with_check
check a_plot_replaces_only_a_plot
check mistakes_are_explained
check metrics_take_the_tuning_of_the_file_and_of_set
