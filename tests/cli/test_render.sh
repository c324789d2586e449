#!/bin/sh
# sconce render
. "$(dirname "$0")/fixtures.sh"
unset SSH_CONNECTION

render() {
    sconce render --size 160x90 "$@"
}

# The width, height and colour type from a PNG's header: 2 is RGB and 6 is RGBA.
header_of() {
    od -An -tu1 -j16 -N10 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8, $10 }'
}

listing() {
    (cd "$1" && find . -type f ! -name .sconce-frames ! -name .sconce-sheet | sed 's|^\./||' | sort | xargs)
}

ends_as_a_png() {
    test "$(tail -c 8 "$1" | head -c 4)" = IEND
}

# Makes fontconfig offer only the fonts whose paths match.
keep_fonts() {
    cat >fonts.conf <<END
<fontconfig><dir>/usr/share/fonts</dir><cachedir>$scratch/font-cache</cachedir><selectfont>
<acceptfont><glob>$1</glob></acceptfont><rejectfont><glob>*.*</glob></rejectfont>
</selectfont></fontconfig>
END
    export FONTCONFIG_FILE="$scratch/fonts.conf"
}

frames_are_named_by_tick_in_a_folder_under_out() {
    sconce render plain.yaml --ticks 98:100 >said
    test "$(listing out/frames/plain)" = '000098.png 000099.png 000100.png index.html'
    test "$(header_of out/frames/plain/000099.png)" = '1280x720 2'
    grep -Ex '3 frames, [0-9.]+ [KM]iB: out/frames/plain/index.html' said
}

every_counts_from_the_first_tick() {
    render plain.yaml --ticks 3:14 --every 4 -o every
    test "$(listing every)" = '000003.png 000007.png 000011.png index.html'
}

ranges_join_into_the_same_sequence() {
    render "$1" --ticks 100:300 --every 50 --size 480x270 -j 1 -o "whole-$1"
    render "$1" --ticks 250:300 --every 50 --size 480x270 -j 7 -o "parts-$1"
    render "$1" --ticks 100:200 --every 50 --size 480x270 -j 2 -o "parts-$1" >said
    diff -r "whole-$1" "parts-$1"
    grep 'earlier renders: 2' said
    exits 1 cmp "whole-$1/000100.png" "whole-$1/000300.png"
}

a_stream_is_the_same_frames_in_order() {
    render plain.yaml --ticks 0:30 -o files
    render plain.yaml --ticks 0:30 -j 4 -o - >stream
    cat files/*.png | cmp - stream
    test ! -e ./-
}

any_size_can_be_drawn() {
    for size in 1x1 2x300 8192x3 333x517; do
        sconce render guard --ticks 0:0 --view "$1" --size $size --versus jump.speed=5 -o sized
        test "$(header_of sized/000000.png)" = "$size 2"
    done
}

a_contact_sheet_has_twelve_frames_unless_told() {
    render plain.yaml --sheet -o contact | grep -E '^12 frames, .*: contact/sheet.png$'
    test "$(listing contact)" = sheet.png
    render plain.yaml --sheet --every 25 -o contact | grep '^5 frames'
    render plain.yaml --sheet --ticks 4:6 -o contact | grep '^3 frames'
    render plain.yaml --sheet --ticks 4:6 -o - | cmp - contact/sheet.png
}

a_png_holds_a_sheet_or_one_frame() { # OPTION...
    render plain.yaml "$@" -o single/one.png | grep -E '^[0-9]+ frames?, .*: single/one.png$'
    test "$(listing single)" = one.png
    ends_as_a_png single/one.png
    render plain.yaml "$@" -o - >streamed
    cmp -n $(($(wc -c <streamed) - 12)) streamed single/one.png # all but the end, which is stamped
}

a_png_refuses_many_frames() {
    refuses 'not 3; add --sheet, or one tick such as --ticks 6' \
        render plain.yaml --ticks 4:6 -o many.png
    test ! -e many.png
    render plain.yaml --ticks 4:5 -o many.png/
    test "$(listing many.png)" = '000004.png 000005.png index.html'
}

only_an_untouched_png_is_replaced() {
    render plain.yaml --ticks 0 -o untouched.png
    cp untouched.png edited.png
    printf edit | dd of=edited.png bs=1 seek=100 conv=notrunc
    render plain.yaml --ticks 0 -o - >unstamped.png
    ln -s untouched.png link.png
    for name in edited unstamped link; do
        cp $name.png kept
        refuses "$name.png is in the way" render plain.yaml --ticks 50 -o $name.png
        cmp $name.png kept
    done
}

a_sprite_sheet_comes_with_its_atlas() {
    sconce render plain.yaml --sheet --view sprite --clean --every 30 --size 64x80 -o atlas
    test "$(header_of atlas/sheet.png)" = "$(jq -r '.meta.size | "\(.w)x\(.h) 6"' atlas/sheet.json)"
    jq -e '.meta.image == "sheet.png" and
        (.frames | keys) == ["000000.png", "000030.png", "000060.png", "000090.png"] and
        ([.frames[].frame] | unique | length) == 4 and
        all(.frames[]; .frame.w == 64 and .frame.h == 80 and .sourceSize == {w: 64, h: 80} and
            .rotated == false and .trimmed == false and .duration == 500)' atlas/sheet.json
}

# A walk is 1.25 cycles a second.
a_sprite_sheet_left_to_choose_holds_a_cycle_of_each_motion() {
    sconce render sprite --sheet --clean --size 32x32 -o cycles
    jq -e '(.animations | map_values(length)) == {idle: 1, walk: 4, run: 4, jump: 3} and
        ([.frames[.animations.walk[]].duration] | add - 800 | fabs) < 20' cycles/sheet.json
}

over_ssh_the_last_line_fetches_the_folder() {
    SSH_CONNECTION='192.0.2.1 50000 192.0.2.7 22' render plain.yaml --ticks 0:0 -o near >said
    test "$(tail -n 1 said)" = "scp -r $(id -un)@192.0.2.7:$(pwd -P)/near ."
    SSH_CONNECTION='2001:db8::1 50000 2001:db8::7 2222' render plain.yaml --ticks 0:0 -o 'a b' >said
    test "$(tail -n 1 said)" = "scp -r -P 2222 '$(id -un)@[2001:db8::7]:$(pwd -P)/a b' ."
}

a_mistake_is_refused_before_anything_is_written() {
    for size in 0x10 8193x10 10 10x 1.5x2 -4x4; do
        refuses '--size takes WxH' render plain.yaml --size $size -o never
    done
    refuses --every render plain.yaml --every 0 -o never
    refuses --jobs render plain.yaml -j many -o never
    refuses quarter render plain.yaml --view quater -o never
    refuses grik render guard --guard grk -o never
    refuses 'do not fit on a sheet' render plain.yaml --sheet --size 4000x4000 -o never
    test ! -e never
    refuses 'cannot make the folder' render plain.yaml -o plain.yaml/under
}

# leaves_alone FILE OPTION...
leaves_alone() {
    name=$1
    shift
    rm -rf own untouched
    mkdir own
    echo mine >"own/$name"
    cp -r own untouched
    (cd own && exits 2 render ../plain.yaml --ticks 0:3 -o . "$@" 2>../said)
    grep "$name is in the way" said
    diff -r untouched own
}

files_that_it_did_not_write_are_refused_before_it_writes_anything() {
    leaves_alone index.html
    leaves_alone 000002.png
    leaves_alone 000900.png
    leaves_alone .sconce-frames
    leaves_alone sheet.png --sheet
    leaves_alone sheet.json --sheet --view sprite --clean
    render plain.yaml --ticks 0:3 --sheet -o own
    render plain.yaml --ticks 0:3 -o own
    grep -x mine own/sheet.json
}

its_own_file_is_not_replaced_once_it_is_edited_or_linked() {
    render plain.yaml --ticks 0:1 -o edited
    cp edited/index.html page
    sed -i 's/<title>plain/<title>PLAIN/' edited/index.html
    refuses 'index.html is in the way' render plain.yaml --size 160x90 --ticks 0:1 -o edited
    grep PLAIN edited/index.html
    ln -sf ../page edited/index.html
    refuses 'index.html is in the way' render plain.yaml --size 160x90 --ticks 0:1 -o edited
}

another_run_goes_to_previous() {
    rm -rf first both
    plain 'torches: [[1, 1, 1]]' 'title: plain' >lit.yaml
    sed 's/move: .1, 0./move: [0, 1]/' plain.yaml >turned.yaml
    echo 'title: plain' >>turned.yaml
    render plain.yaml --ticks 1:3 -o first
    cp -r first both
    render "$@" --ticks 3:4 -o both >said
    grep -x 'Moved 3 pictures of another run: both/previous/' said
    diff -r first both/previous
    rm -r both/previous
    test "$(listing both)" = '000003.png 000004.png index.html'
    grep -F 'frames: [[3, 4, 1],]' both/index.html
}

previous_holds_one_run_and_loses_nothing_else() {
    render plain.yaml --ticks 0:1 -o third
    echo mine >third/previous
    refuses 'previous is in the way' render plain.yaml --ticks 2:3 -o third
    rm third/previous
    render plain.yaml --ticks 2:3 --set jump.speed=5 -o third
    echo mine | tee third/previous/notes.txt >third/previous/000002.png
    refuses 'previous/000002.png is in the way' render plain.yaml --ticks 4:4 -o third
    rm third/previous/000002.png
    render plain.yaml --ticks 4:4 -o third | grep -x 'Pictures deleted there, of the run before it: 2.'
    test "$(listing third/previous)" = '000002.png 000003.png index.html notes.txt'
}

a_sheet_keeps_the_one_before_and_leaves_the_frames() {
    render plain.yaml --ticks 0:0 -o sheets
    render plain.yaml --ticks 0:3 --sheet --view sprite --clean -o sheets
    render plain.yaml --ticks 0:3 --sheet -o sheets | grep '^Moved 1 picture '
    test "$(listing sheets)" = \
        '000000.png index.html previous/sheet.json previous/sheet.png sheet.png'
}

a_run_that_only_grew_still_joins() {
    plain 'title: grown' >short.yaml
    plain 'title: grown' '# later' | sed 's/^ticks: .*/ticks: 200/; s/false}/&, {tick: 150, jump: on}/' >long.yaml
    render short.yaml --ticks 99:100 -o grown
    render long.yaml --ticks 160:160 -o grown | grep 'earlier renders: 2'
}

ranges_rendered_at_once_join() {
    render plain.yaml --ticks 0:59 -o apart
    render plain.yaml --ticks 0:3 --set jump.speed=5 -o together
    jobs=
    for first in 0 10 20 30 40 50; do
        render plain.yaml --ticks $first:$((first + 9)) -j 1 -o together &
        jobs="$jobs $!"
    done
    for job in $jobs; do wait "$job"; done
    diff -r -x previous apart together
    test "$(listing together/previous | wc -w)" -eq 5
}

two_runs_at_once_do_not_share_a_folder_and_a_killed_one_frees_it() {
    "$SCONCE" render plain.yaml --size 160x90 --ticks 0:20000 -j 1 -o busy &
    until [ -e busy/000003.png ]; do kill -0 $! && sleep 0.02; done
    render plain.yaml --ticks 0:1 --set jump.speed=5 -o busy 2>said || true
    kill -s KILL $!
    exits 137 wait $!
    grep 'another run is being rendered' said
    render plain.yaml --ticks 0:1 --set jump.speed=5 -o busy | grep '^Moved '
}

the_size_is_estimated_first() {
    render guard --ticks 0:399 --size 64x36 -o weighed >said 2>&1
    estimate=$(grep -v '^+' said | sed -n '1s/^400 frames will take about \(.*\) MiB\.$/\1/p')
    cat weighed/*.png | wc -c | awk -v e="$estimate" '{ r = e * 1048576 / $1; exit r < 0.8 || r > 1.25 }'
}

# Ten million frames of several megabytes each.
what_will_not_fit_is_refused() {
    exits 2 timeout 60 "$SCONCE" render dungeon --size 3840x2160 --ticks 0:9999999 -o vast 2>said
    grep '10000000 frames need about .* GiB, and vast has room for ' said
    test ! -e vast
}

a_full_disk_leaves_no_half_written_file() {
    render plain.yaml --ticks 0:0 -o full
    cp -r full before
    (ulimit -f 8 && exits 2 render plain.yaml --ticks 0:5 -o full 2>&1) | grep 'full/00000.\.png'
    diff -r before full
    (ulimit -f 8 && exits 2 "$SCONCE" render plain.yaml --ticks 0:5 -o full 2>&1) | grep '^Moved 1 '
    diff -r before full/previous
    exits 2 render plain.yaml -o - >/dev/full 2>said
    grep 'No space left' said
}

a_closed_pipe_ends_it() {
    { exits 2 render plain.yaml --ticks 0:1000000 -o - && touch ended; } | head -c 100 >/dev/null
    test -e ended
}

a_signal_leaves_only_whole_frames() {
    # A script's background jobs ignore SIGINT unless they are told not to.
    env --default-signal "$SCONCE" render plain.yaml --size 160x90 --ticks 0:20000 -o "$1" &
    until [ -e "$1/000003.png" ]; do kill -0 $! && sleep 0.02; done
    kill -s "$1" $!
    exits "$2" wait $!
    for name in $(listing "$1"); do
        ends_as_a_png "$1/$name"
        expr "$name" : '[0-9]*\.png$'
    done
}

a_recording_that_departs_from_its_hashes_is_drawn_with_a_warning() {
    plain "hashes: [{tick: 30, hash: '0123456789abcdef'}]" >departing.yaml
    render departing.yaml --ticks 40:40 -o departed 2>said
    grep 'departs from its recorded hashes at tick 30' said
    ends_as_a_png departed/000040.png
}

korean_is_drawn_in_hangul() {
    sconce render guard --ticks 0:0 --lang en -o - >english.png
    sconce render guard --ticks 0:0 --lang ko -o - >korean.png 2>said
    exits 1 grep fonts-nanum said
    exits 1 cmp english.png korean.png
}

without_hangul_it_draws_english_and_names_the_package() {
    keep_fonts '*DejaVu*'
    sconce render guard --ticks 0:0 --lang en -o - >english.png
    sconce render guard --ticks 0:0 --lang ko -o - 2>said | cmp - english.png
    grep -F 'fonts-nanum을 설치하세요' said
}

a_clean_picture_needs_no_font() {
    render guard --ticks 9:9 --size 640x360 --clean -o - >with.png
    keep_fonts none
    render guard --ticks 9:9 --size 640x360 --clean -o - 2>said | cmp - with.png
    exits 1 grep install said
    render guard --ticks 9:9 --size 640x360 -o fontless 2>said
    grep 'install fonts-dejavu-core' said
}

check frames_are_named_by_tick_in_a_folder_under_out
check every_counts_from_the_first_tick
for name in guard camera sprite; do
    check ranges_join_into_the_same_sequence $name
done
check a_stream_is_the_same_frames_in_order
for view in quarter follow top sprite; do
    check any_size_can_be_drawn $view
done
check a_contact_sheet_has_twelve_frames_unless_told
check a_png_holds_a_sheet_or_one_frame --ticks 50
check a_png_holds_a_sheet_or_one_frame --sheet
check a_png_holds_a_sheet_or_one_frame --sheet --view sprite --clean
check a_png_refuses_many_frames
check only_an_untouched_png_is_replaced
check a_sprite_sheet_comes_with_its_atlas
check a_sprite_sheet_left_to_choose_holds_a_cycle_of_each_motion
check over_ssh_the_last_line_fetches_the_folder
check a_mistake_is_refused_before_anything_is_written
check files_that_it_did_not_write_are_refused_before_it_writes_anything
check its_own_file_is_not_replaced_once_it_is_edited_or_linked
check another_run_goes_to_previous plain.yaml --set jump.speed=5
check another_run_goes_to_previous plain.yaml --versus jump.speed=5
check another_run_goes_to_previous plain.yaml --size 80x45
check another_run_goes_to_previous plain.yaml --view top
check another_run_goes_to_previous lit.yaml
check another_run_goes_to_previous turned.yaml
check previous_holds_one_run_and_loses_nothing_else
check a_sheet_keeps_the_one_before_and_leaves_the_frames
check a_run_that_only_grew_still_joins
check ranges_rendered_at_once_join
check two_runs_at_once_do_not_share_a_folder_and_a_killed_one_frees_it
check the_size_is_estimated_first
check what_will_not_fit_is_refused
check a_full_disk_leaves_no_half_written_file
check a_closed_pipe_ends_it
check a_signal_leaves_only_whole_frames INT 130
check a_signal_leaves_only_whole_frames TERM 143
check a_recording_that_departs_from_its_hashes_is_drawn_with_a_warning
check korean_is_drawn_in_hangul
check without_hangul_it_draws_english_and_names_the_package
check a_clean_picture_needs_no_font
