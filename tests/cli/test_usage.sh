#!/bin/sh
# What all commands share: help, options, messages, and a manual that matches them.
. "$(dirname "$0")/fixtures.sh"

COMMANDS='play render trace why diff check params new'

help_names_every_command_and_built_in_level() {
    sconce --help >usage
    for word in $COMMANDS dungeon controller camera guard flight platforms castle sprite; do
        grep -qw "$word" usage
    done
    sconce -h | cmp - usage
    sconce help | cmp - usage
}

help_fits_eighty_columns() {
    for command in '' $COMMANDS; do
        test "$(sconce help $command | wc -L)" -lt 80
        test "$(sconce help $command --lang ko | LC_ALL=C.UTF-8 wc -L)" -lt 80
    done
}

# A text that is not marked for translation would be the same in both.
no_line_of_help_stays_in_english() {
    for command in '' $COMMANDS; do
        sconce help $command | grep '[a-z] [a-z]' | grep -v dungeon.flight >english
        sconce help $command --lang ko >korean
        exits 1 grep -xFf english korean
    done
}

the_language_holds_for_what_comes_before_it() {
    sconce trace --help --lang ko | grep 사용법
    refuses '알 수 없는 trace 옵션입니다. 혹시 "--fields"' trace --feilds hero.x --lang ko
    refuses '알 수 없는 명령 또는 레벨입니다' rendr --lang=ko
    plain 'torch: []' >slip.yaml
    refuses '알 수 없는 키입니다. 혹시 "torches"' trace slip.yaml --lang ko
    refuses '파일이 아니라 폴더입니다' trace . --lang ko
    refuses '폴더가 아닙니다' new slip.yaml/crypt.yaml --lang ko
    export LC_ALL=ko_KR.UTF-8
    refuses '알 수 없는 파라미터입니다' trace --set foo=1
    refuses 'unknown parameter' trace --set foo=1 --lang en
}

takes() {
    command=$1
    shift
    sconce "$command" --help >usage
    for option in "$@" lang help; do
        grep -q -- "--$option " usage
    done
}

each_command_takes_its_promised_options() {
    takes play paused fps ascii tick set versus level guard hero scale up
    takes render output view size every clean sheet jobs ticks set versus level guard hero scale up
    takes trace fields format ticks set level hero scale up
    takes why tick ticks set level guard hero scale up
    takes diff versus ticks set level hero scale up
    takes check junit set level
    takes params changed format set
    takes new mesh
}

the_version_is_the_headers() {
    version=$(sed -n 's/^.define SC_VERSION "\(.*\)"/\1/p' "$root/src/sconce.h")
    test "$(sconce --version)" = "sconce $version"
    test "$(sconce trace --version)" = "sconce $version"
}

options_go_before_or_after_the_file_in_either_form() {
    sconce trace plain.yaml --ticks 5 --set stat.speed=2 >one
    sconce trace --ticks=5 --set=STAT.SPEED=2 -- plain.yaml | cmp - one
}

mistakes_get_one_line_with_the_nearest_name() {
    refuses 'did you mean "render"' rendr
    refuses 'did you mean "--fields"' trace --feilds hero.x
    refuses 'unknown trace option "-q"; use one of --fields, --format, ' trace -q
    refuses '--ticks needs a value' trace --ticks
    refuses '--changed takes no value' params --changed=yes
    refuses 'takes one FILE' trace guard camera
    refuses 'the command goes first' --lang en trace guard
    refuses 'did you mean "jump.coyote"' trace --set coyote=0
    refuses 'NAME=VALUE' trace --set jump.coyote
    refuses '--versus: ' diff --versus guard.range=101
    refuses 'nan' trace --set stat.speed=nan
    refuses 'decimal point' trace --set stat.speed=0,5
    refuses 'did you mean "grik"' why guard --guard grk
    refuses 'no guards' why controller --guard grik
    refuses 'give X,Y,Z' trace --hero 1,2
    refuses 'above 0' trace --scale 0
    refuses 'give y or z' trace --up x
    refuses 'ko' trace --lang fr
    refuses 'dungeon' trace dungoen
}

# lists TEXT LINE: a level with that line is refused with a list, and no guess.
lists() {
    plain "$2" >unlike.yaml
    refuses "$1" trace unlike.yaml
}

a_name_like_no_other_gets_the_valid_ones() {
    lists '"goal"; use one of sconce, title, ' 'goal: [1, 0, 1]'
    lists '"meshes"; use one of sconce, ' 'meshes: []'
    lists '"ladder"; use one of name, at, ' 'guards: [{ladder: 1}]'
    lists '"dance"; use one of ' 'trees: {a: {do: dance}}'
    lists '"hungry"; use one of ' 'trees: {a: {if: hungry}}'
    lists '"win"; use one of jump, coyote, ' 'expect: [{never: event == win}]'
    refuses '"hero.mana"; after "hero." use one of x, y, z, ' trace --fields hero.mana
    refuses '"bob.state"; use one of tick, hash, event, hero.*, ' trace guard --fields bob.state
    grep -F 'grik.*' message
    refuses '"jump.double"; after "jump." use one of speed, ' trace --set jump.double=on
    refuses 'jump.*, ' trace --set friction=1
    refuses '"foo"; use one of ' trace --set foo=1
    refuses '"--verbose"; use one of --fields, ' trace --verbose
    refuses '"iso"; use one of quarter, follow, top, sprite' render --view iso
    refuses '"view"; use one of play, render, ' view plain.yaml
    grep -w dungeon message
    refuses '"palace"; use one of camera, castle, controller, ' trace palace
}

a_slip_still_gets_the_name_that_was_meant() {
    lists 'did you mean "torches"' 'torch: []'
    refuses 'did you mean "jump.coyote"' trace --set jump_coyote=0
    refuses 'did you mean "guard.range"' trace --set gaurd.rnage=1
    refuses 'did you mean one of jump.speed, dash.speed, crouch.speed' trace --set speed=3
    refuses 'did you mean "csv"' trace --format cvs
    refuses 'did you mean "dungeon"' dungoen
}

what_was_typed_stays_text_in_a_message() {
    bad=$(printf '던전\033]0;title\007\n\377')
    for option in --fields --set --ticks --format --hero --level --; do
        refuses 던전 trace "$option" "$bad"
        exits 1 grep "$(printf '[\033\007]')" message
    done
}

the_manual_has_every_option_field_and_event() {
    mandoc -Tlint "$root/man/sconce.1"
    mandoc -Tascii -Owidth=500 "$root/man/sconce.1" | sed 's/.\x08//g' >manual
    options=$(for command in $COMMANDS; do sconce help "$command"; done | grep -o -- '--[a-z]*')
    fields=$(sconce trace guard --ticks 0 | head -n 1 | tr , '\n' | sed 's/.*\.//')
    events=$(sed -n 's/^ *SC_EVENT_\([A-Z_]*\).*/\1/p' "$root/src/sconce.h" | tr A-Z a-z)
    for word in $(printf '%s\n' "$options" "$fields" "$events" | sort -u); do
        grep -qw -- "$word" manual
    done
}

check help_names_every_command_and_built_in_level
check help_fits_eighty_columns
check no_line_of_help_stays_in_english
check the_language_holds_for_what_comes_before_it
check each_command_takes_its_promised_options
check the_version_is_the_headers
check options_go_before_or_after_the_file_in_either_form
check mistakes_get_one_line_with_the_nearest_name
check a_name_like_no_other_gets_the_valid_ones
check a_slip_still_gets_the_name_that_was_meant
check what_was_typed_stays_text_in_a_message
check the_manual_has_every_option_field_and_event
