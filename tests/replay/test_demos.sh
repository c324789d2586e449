#!/bin/sh
# The built-in levels: each demo shows what it claims, lap after lap, and its expectations fail
# without the rule that they are about.
. "$(dirname "$0")/../cli/fixtures.sh"

LEVELS='dungeon controller guard camera flight platforms sprite'

meets_its_expectations_without_a_warning() {
    "$SCONCE" check "$1" >tap 2>errors
    test ! -s errors
    exits 1 grep SKIP tap
    sconce why "$1" >why
    exits 1 grep "route.s step" why
}

has_notes_in_both_languages_and_a_comparison_that_matters() {
    for words in 'Look for:' 'Try:' '확인 방법:' '조절할 값:'; do
        grep -q "$words" "$root/levels/$1.yaml"
    done
    exits 1 sconce diff "$1"
    sed -n '/^notes:/,/^\(view\|set\|versus\):/p' "$root/levels/$1.yaml" |
        grep -o '[a-z]\+\.[a-z_]\+' | sort -u >named
    sconce params | cut -d ' ' -f 1 | sort | comm -13 - named | diff - /dev/null
}

# What is to happen in the first lap still happens between the fifth and the eighth.
keeps_showing_it() {
    lap=$(sed -n 's/^ticks: *\([0-9]*\).*/\1/p' "$root/levels/$1.yaml")
    sed -e "s/^ticks:.*/ticks: $((8 * lap))/" \
        -e "s/^  - \(eventually: .*\)/  - {\1, ticks: [$((5 * lap)), $((8 * lap))]}/" \
        "$root/levels/$1.yaml" >later.yaml
    sconce check later.yaml >tap || { grep -A 1 '^not ok' tap; false; }
}

# fails LEVEL SETTING TEXT: with that setting, an expectation that has the text fails.
fails() {
    exits 1 sconce check "$1" --set "$2" >tap
    grep '^not ok' tap | grep -F -- "$3"
}

the_sprite_goes_through_its_states_in_order() {
    sconce trace sprite --fields anim.state | cut -d , -f 2 | uniq | xargs |
        grep -x 'anim.state idle walk run jump run walk idle'
}

the_guard_shows_all_five_states_within_a_minute() {
    test "$(sconce trace guard --fields grik.state --ticks 0:3600 | tail -n +2 | cut -d , -f 2 |
        sort -u | xargs)" = 'attack chase patrol return suspect'
}

# another_way_to_the_key STEP...: a route that is never spotted, and never passes the vent.
another_way_to_the_key() {
    sed '/^ticks:/,$d' "$root/levels/castle.yaml" >way.yaml
    {
        echo 'ticks: 2000'
        echo 'route:'
        printf '  - %s\n' "$@" '{go: [-11.6, 0, -4.6], crouch: on, until: flag.key == 1}' \
            '{to: [-12.6, 0, -0.6], crouch: on, wait: 99}'
        echo 'expect: [{eventually: flag.key == 1}, {never: event == spotted},'
        echo '  {never: hero.x < -10 and hero.z > 0 and hero.y < 1}]'
    } >>way.yaml
    sconce check way.yaml
}

over_the_wall() {
    another_way_to_the_key '{to: [-6.15, 0, 2.4], wait: 0.1}' \
        '{jump: now, to: [-6.15, 0.9, 0.85], pace: 0.55, wait: 0.1}' \
        '{jump: now, to: [-6.15, 1.7, 0.2], pace: 0.4, wait: 0.1}' \
        '{to: [-11.5, 1.7, 0.2], crouch: on}' \
        '{to: [-11.5, 0, -1.5], crouch: on, until: snor.x > -7.2}'
}

through_the_door() {
    another_way_to_the_key '{go: [-3.4, 0, 5.5], pace: 0.55, until: grik.x > 2 and grik.z < 0}' \
        '{go: [-3.5, 0, 0.6], crouch: on, until: snor.x > -6.5}' \
        '{throw: on, yaw: 140, crouch: on, until: bram.x > -2 and snor.x < -7}' \
        '{go: [-5, 0, -2.2], crouch: on}' \
        '{to: [-10.4, 0, -1.4], crouch: on, until: snor.x > -7.2}'
}

for level in $LEVELS; do
    check meets_its_expectations_without_a_warning "$level"
    check has_notes_in_both_languages_and_a_comparison_that_matters "$level"
    check keeps_showing_it "$level"
done
# The castle's key is taken only once, so its demo has one lap.
check meets_its_expectations_without_a_warning castle
check has_notes_in_both_languages_and_a_comparison_that_matters castle
check over_the_wall
check through_the_door
check the_sprite_goes_through_its_states_in_order
check the_guard_shows_all_five_states_within_a_minute

check fails controller move.slope_limit=20 'hero.slope > 23'
check fails controller move.slope_limit=60 'hero.slope > 50'
check fails controller move.slope_limit=60 'hero.contact == steep'
check fails controller move.snap=off 'hero.grounded == 0'
check fails controller move.step_height=0 'event == step and'
check fails controller move.step_height=0.4 'event == step_refused'
check fails controller jump.coyote=0 'event == coyote'
check fails controller jump.coyote=0.25 'event == jump_missed'
check fails controller jump.buffer=0 'event == buffered'
check fails controller pit.time=60 'event == respawn'

check fails guard guard.occlusion=off 'grik.angle < 30'
check fails guard noise.sneak=on 'event == heard'
check fails guard guard.range=0 'event == spotted'
check fails guard guard.hit_range=0 'event == hit'
check fails guard guard.look_time=600 'grik.state == return'

check fails camera camera.collide=off 'camera.x > -6.86'
check fails camera camera.collide=off 'camera.arm < 2.5'
check fails camera camera.return=1000 'camera.free > 4.7'
check fails camera camera.min=0 'camera.arm > 0.54'

check fails flight zone.forest.speed=1 'hero.zone == forest'
check fails flight zone.desert.speed=1 'hero.zone == desert'
check fails flight zone.desert.health=0 'hero.hp < 99'
check fails flight battery.max=0 'hero.mode == fly'
check fails flight battery.drain=0 'hero.battery == 0'
check fails flight attack.reach=0 'event == stun'

check fails platforms jump.cut=1 'hero.y > 0.9'
check fails platforms jump.height=1.6 'hero.y < 1.505'
check fails platforms climb.speed=0 'hero.mode == climb'
check fails platforms crouch.height=1 'hero.crouched == 1'
check fails platforms jump.air_jumps=0 'event == goal'
check fails platforms dash.speed=0 'event == goal'

check fails castle guard.dark_range=1 'grik.sees == 1'
check fails castle crouch.height=1 'hero.crouched == 1'
check fails castle throw.noise=0 'vex.sees == 1'

check fails sprite anim.blend=off 'anim.state == jump'
check fails sprite move.instant=on 'hero.speed > 2.8'

check fails dungeon guard.occlusion=off 'grik.state == patrol'
check fails dungeon noise.sneak=on 'snor.state == suspect'
check fails dungeon lantern.reach=0 'hero.light == 1'
check fails dungeon battery.max=0 'hero.zone == forest'
check fails dungeon teleport.reach=0 'event == teleport'
