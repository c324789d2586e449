#!/bin/sh
# sconce trace
. "$(dirname "$0")/fixtures.sh"

it_prints_a_header_and_a_row_for_every_tick() {
    sconce trace plain.yaml >all.csv
    test "$(wc -l <all.csv)" -eq 102
    head -n 1 all.csv | grep '^tick,hash,event,hero.x,hero.y,hero.z,'
    test "$(awk -F, '{ print NF }' all.csv | sort -u | wc -l)" -eq 1
}

it_has_every_promised_field() {
    header=,$(sconce trace guard --ticks 0:0 | head -n 1),
    for field in x y z vx vy vz speed yaw grounded contact slope mode zone sp hp battery light; do
        echo "$header" | grep -qF ",hero.$field,"
    done
    for field in camera.x camera.y camera.z camera.yaw camera.pitch camera.arm camera.free \
        anim.state anim.from anim.weight anim.phase anim.hip_l anim.lean anim.bob anim.squash \
        grik.x grik.yaw grik.state grik.sees grik.distance grik.angle grik.seen_time; do
        echo "$header" | grep -qF ",$field,"
    done
}

tick_comes_first_and_fields_come_once_in_the_order_asked() {
    sconce trace plain.yaml --fields 'Hero.Grounded, tick,hero.x,hero.grounded' --ticks 10:10 >rows
    grep -x 'tick,hero.grounded,hero.x' rows
    grep -x '10,1,1\.00000*' rows
}

a_star_selects_a_group() {
    sconce trace plain.yaml --fields 'camera.*' --ticks 0 | head -n 1 |
        grep -x 'tick,camera.x,camera.y,camera.z,camera.yaw,camera.pitch,camera.arm,camera.free'
}

ticks() {
    sconce trace plain.yaml --fields tick --ticks "$1" | tail -n +2 | xargs
}

ranges_are_inclusive_and_may_leave_an_end_open() {
    test "$(ticks 3:5)" = '3 4 5'
    test "$(ticks :2)" = '0 1 2'
    test "$(ticks 99:)" = '99 100'
    test "$(ticks 500:501)" = '500 501'
}

a_range_gives_the_rows_of_the_whole_run() {
    sconce trace dungeon --ticks 0:400 | tail -n 10 >whole
    sconce trace --ticks 391:400 | tail -n 10 | cmp - whole
}

json_lines_have_numbers_and_texts() {
    sconce trace plain.yaml --format JSONL >rows.jsonl
    jq -e -s 'length == 101 and (.[20] | .tick == 20 and .["hero.grounded"] == 0 and
        .["hero.mode"] == "air" and (.event | test("jump")) and (.hash | type) == "string" and
        (.["hero.x"] - 2 | fabs) < 0.001)' rows.jsonl
}

set_overrides_the_file_and_versus_adds_columns() {
    sconce trace plain.yaml --fields hero.x --ticks 10 --set stat.speed=1 --set stat.speed=12 \
        --versus stat.speed=3 >rows
    grep -x 'tick,hero.x,B:hero.x' rows
    grep -x '10,2\.00000*,0\.50000*' rows
}

a_korean_guard_name_is_a_column() {
    plain 'guards: [{name: 고블린, at: [0, 0, 30]}]' >던전.yaml
    sconce trace 던전.yaml --fields '고블린.*' --format jsonl --ticks 0 |
        jq -e '.["고블린.state"] == "patrol"'
}

a_bare_mesh_takes_a_hero_a_scale_and_an_up_axis() {
    printf 'v -900 -900 200\nv 900 -900 200\nv 0 900 200\nf 1 2 3\n' >floor.obj
    sconce trace floor.obj --scale 0.01 --up z --hero 1,2.5,0 --ticks 60 --format jsonl |
        jq -e '(.["hero.y"] - 2 | fabs) < 0.01 and (.["hero.x"] - 1 | fabs) < 0.01'
}

mistakes_are_refused() {
    refuses 'did you mean "hero.speed"' trace plain.yaml --fields hero.sped
    refuses 'unknown field' trace plain.yaml --fields 'grik.*'
    refuses 'did you mean "jsonl"' trace plain.yaml --format json
    refuses 'from 5 to' trace plain.yaml --ticks 5:4
    refuses 'whole number' trace plain.yaml --ticks a:b
    refuses '10000000' trace plain.yaml --ticks 0:10000001
    refuses 'ends at tick 100' trace plain.yaml --ticks 200:
}

a_closed_pipe_ends_it_quietly() {
    (set +x; exits 2 timeout 20 "$SCONCE" trace plain.yaml --ticks 0:10000000 2>errors && touch ended) |
        head -n 1
    test -f ended
    test ! -s errors
}

a_full_disk_is_an_error() {
    exits 2 sconce trace plain.yaml >/dev/full 2>errors
    grep 'cannot write to standard output: No space left' errors
}

check it_prints_a_header_and_a_row_for_every_tick
check it_has_every_promised_field
check tick_comes_first_and_fields_come_once_in_the_order_asked
check a_star_selects_a_group
check ranges_are_inclusive_and_may_leave_an_end_open
check a_range_gives_the_rows_of_the_whole_run
check json_lines_have_numbers_and_texts
check set_overrides_the_file_and_versus_adds_columns
check a_korean_guard_name_is_a_column
check a_bare_mesh_takes_a_hero_a_scale_and_an_up_axis
check mistakes_are_refused
check a_closed_pipe_ends_it_quietly
check a_full_disk_is_an_error
