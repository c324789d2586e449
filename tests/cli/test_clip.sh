#!/bin/sh
# sconce render -o CLIP.gif and CLIP.mp4, as ffmpeg's decoders read them.
. "$(dirname "$0")/fixtures.sh"
unset SSH_CONNECTION

render() {
    sconce render plain.yaml --size 160x90 "$@"
}

# "WIDTH,HEIGHT,FRAMES SECONDS"
facts_of() {
    ffprobe -v error -count_frames -of csv=p=0 \
        -show_entries stream=width,height,nb_read_frames:format=duration "$1" | xargs
}

# looks_like CLIP FRAME PNG DECIBELS
looks_like() {
    ffmpeg -v error -y -i "$1" -vf "select=eq(n\,$2)" -frames:v 1 -pix_fmt rgb24 decoded.png
    ffmpeg -v error -i decoded.png -i "$3" -lavfi psnr=stats_file=psnr -f null -
    sed 's/.*psnr_avg:\([0-9]*\).*/\1/' psnr | xargs test "$4" -le
}

no_scraps() {
    test -z "$(find . -name '.sconce-*.tmp')"
}

a_gif_loops_at_real_speed() { # EVERY FRAMES
    render --ticks 0:59 --every "$1" -o "new/every-$1.GIF" >said
    test "$(facts_of "new/every-$1.GIF")" = "160,90,$2 1.000000"
    grep -a NETSCAPE2.0 "new/every-$1.GIF" >/dev/null
    grep -Ex "160x90, $2 frames, [0-9]+ KiB: new/every-$1.GIF" said
}

a_clip_shows_the_ticks_in_order() { # CLIP
    render --ticks 0:40 --every 4 -j 3 -o "$1"
    render --ticks 0:40 --every 8 -o frames
    looks_like "$1" 8 frames/000032.png 29
    exits 123 looks_like "$1" 8 frames/000024.png 29
}

a_gif_is_the_same_with_any_threads() {
    render --ticks 0:40 -j 1 -o one.gif
    render --ticks 0:40 -j 5 -o five.gif
    cmp one.gif five.gif
}

ten_seconds_of_the_dungeon_fit_github() {
    sconce render dungeon --ticks 300:899 -o dungeon.gif
    test "$(wc -c <dungeon.gif)" -lt 10000000
    facts_of dungeon.gif | awk -F '[, ]' '{ exit !($1 >= 480 && $3 >= 150) }'
    # The last frame is held for its subtitle, so the pace is that of those before it.
    ffprobe -v error -of csv=p=0 -show_entries packet=pts_time dungeon.gif |
        awk '{ seconds = NR > 1 ? $1 * NR / (NR - 1) : 0 } END { exit ((seconds - 10)^2 > 1e-4) }'
}

an_mp4_has_even_sides_and_every_tick() {
    render --ticks 0:29 --size 161x91 -o 'odd:name.mp4'
    test "$(facts_of ./odd:name.mp4)" = '162,92,30 0.500000'
}

only_an_untouched_clip_is_replaced() { # EXTENSION
    : >"own.$1"
    render --ticks 0:8 -o "own.$1"
    cp "own.$1" "first.$1"
    render --ticks 20:28 -o "own.$1"
    exits 1 cmp "own.$1" "first.$1"

    printf edit | dd of="own.$1" bs=1 seek=900 conv=notrunc
    echo mine >"short.$1"
    ffmpeg -v error -i "first.$1" "foreign.$1"
    ln -s "first.$1" "link.$1"
    for name in own short foreign link; do
        cp "$name.$1" before
        refuses "$name.$1 is in the way" render plain.yaml --ticks 0:3 -o "$name.$1"
        cmp "$name.$1" before
    done
    mkdir "folder.$1"
    refuses 'is in the way' render plain.yaml --ticks 0:3 -o "folder.$1"
    no_scraps
}

a_failure_keeps_the_old_clip() { # EXTENSION
    render --ticks 0:8 -o "kept.$1"
    cp "kept.$1" before
    (ulimit -f 4; exits 2 render -o "kept.$1" 2>message)
    grep -E 'File too large|ffmpeg' message
    cmp "kept.$1" before
    no_scraps
}

an_mp4_says_that_it_needs_ffmpeg() {
    exits 2 env PATH=/nowhere "$SCONCE" render plain.yaml -o none.mp4 2>message
    grep 'needs ffmpeg' message
    test ! -e none.mp4
    no_scraps
}

# bright_pixels CLIP FRAME: in the bottom eighth
bright_pixels() {
    ffmpeg -v error -i "$1" -vf "select=eq(n\,$2),crop=iw:ih/8:0:ih*7/8" -frames:v 1 \
        -f rawvideo -pix_fmt gray - | od -An -v -tu1 -w1 | awk '$1 > 60 { n++ } END { print n + 0 }'
}

# The demo's last jump is pressed at tick 1168, and forgotten at 1177.
a_refusal_is_subtitled_from_its_press() {
    sconce render controller --ticks 1162:1182 --every 5 --size 512x288 -o why.gif
    test "$(bright_pixels why.gif 1)" -eq 0
    test "$(bright_pixels why.gif 2)" -gt 500
    test "$(bright_pixels why.gif 4)" -eq "$(bright_pixels why.gif 2)"
    facts_of why.gif | awk '{ exit !($2 > 4 && $2 < 5.5) }' # held, to be read

    sconce render controller --ticks 1180:1190 --every 5 --size 512x288 --clean -o clean.gif
    sconce render controller --ticks 1190 --size 512x288 --clean -o clean
    looks_like clean.gif 2 clean/001190.png 29
}

a_sheet_is_no_clip() {
    refuses 'leave out --sheet' render plain.yaml --sheet -o sheet.gif
}

check a_gif_loops_at_real_speed 1 50
check a_gif_loops_at_real_speed 4 15
check a_gif_is_the_same_with_any_threads
check ten_seconds_of_the_dungeon_fit_github
check an_mp4_has_even_sides_and_every_tick
check an_mp4_says_that_it_needs_ffmpeg
check a_refusal_is_subtitled_from_its_press
check a_sheet_is_no_clip
for extension in gif mp4; do
    check a_clip_shows_the_ticks_in_order "order.$extension"
    check only_an_untouched_clip_is_replaced "$extension"
    check a_failure_keeps_the_old_clip "$extension"
done
