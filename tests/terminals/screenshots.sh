#!/bin/sh
# Plays in xterm and in kitty, on an X server of its own, and compares what they show with `render`.
. "$(dirname "$0")/../support/tap.sh"
cd "$scratch" || exit 1
unset TMUX STY SSH_CONNECTION NO_COLOR WAYLAND_DISPLAY
export LC_ALL=C.UTF-8 XDG_CACHE_HOME="$scratch" LIBGL_ALWAYS_SOFTWARE=1
export PS1='$ '

TICK=1150
PICTURE_TOP=2 PICTURE_ROWS=19 # of 80 x 24

mkfifo display
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1400x900x24 3>display 2>/dev/null &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
DISPLAY=:$(head -n 1 display)
export DISPLAY

run_xterm() {
    exec xterm -T sconce -ti vt340 -xrm 'XTerm*numColorRegisters:256' -fa 'DejaVu Sans Mono' \
        -fs 11 -b 0 -bw 0 -geometry 80x24 -e bash --norc
}

run_kitty() {
    exec kitty -T sconce --config NONE -o remember_window_size=no -o initial_window_width=80c \
        -o initial_window_height=24c -o placement_strategy=top-left bash --norc
}

enter() {
    xdotool type "$1"
    xdotool key Return
}

# shows NAME TEST...: the test comes to hold of shot.png, which is kept under that name.
shows() {
    kept="$SHOTS/$terminal-$1.png"
    shift
    for _ in $(seq 60); do
        import -silent -window "$window" shot.png
        cp shot.png "$kept"
        if "$@"; then
            return
        fi
        sleep 0.2
    done
    false
}

# xterm lets a glyph spill a few pixels into the next cell.
same_as() {
    compare -metric AE shot.png "$SHOTS/$terminal-$1.png" null: 2>&1 |
        awk '{ exit !($1 ~ /^[0-9]+$/ && $1 <= 16) }'
}

# It has not changed for a second, and is not the screen of that name.
settled_after() {
    sleep 1
    import -silent -window "$window" later.png
    compare -metric AE shot.png later.png null: && ! same_as "$1"
}

is_only_text() {
    test "$(identify -format %k shot.png)" -le 256 &&
        convert shot.png -colorspace HCL -channel G -separate -format '%[fx:maxima]' info: |
        awk '{ exit !($1 < 0.02) }'
}

is_rendered() { # TICK
    area="$((80 * cell_width))x$((PICTURE_ROWS * cell_height))"
    "$SCONCE" render controller --view quarter --ticks "$1" --size "$area" -o - >rendered.png
    convert shot.png -crop "$area+0+$((PICTURE_TOP * cell_height))" +repage seen.png
    compare -metric RMSE seen.png rendered.png null: 2>&1 | tr -d '()' |
        awk '{ print; exit !($2 != "" && $2 < 0.018) }'
}

it_starts() {
    sleep 1
    shows shell is_only_text
    enter "'$SCONCE' controller --tick $TICK"
    shows map settled_after shell
    xdotool key ctrl+l # drawn in one go, as it will be once a picture has left it
    sleep 1
    shows map settled_after shell
}

the_picture_is_what_render_draws() {
    xdotool type vv
    shows picture is_rendered "$TICK"
    exits 1 is_rendered $((TICK + 1))
    shows picture settled_after map
}

it_follows_a_step() {
    xdotool type .
    shows step is_rendered $((TICK + 1))
    xdotool type ,
    shows back same_as picture
}

panels_and_messages_leave_no_scraps() {
    for cover in panel=1 'help=?' prompt=:g; do
        xdotool type "${cover#*=}"
        shows "${cover%=*}" settled_after picture
        xdotool key Escape
        shows uncovered same_as picture
    done
    xdotool type VV
    shows map-again same_as map
    xdotool type vv
}

resizing_leaves_no_scraps() {
    xdotool windowsize "$window" 1380 880
    shows large settled_after picture
    xdotool windowsize "$window" "$WIDTH" "$HEIGHT"
    shows small-again same_as picture
}

the_shell_gets_a_clean_screen() {
    xdotool key ctrl+z
    shows suspended is_only_text
    enter fg
    shows resumed same_as picture
    xdotool type p
    sleep 1
    shows playing true
    xdotool type q
    shows quit is_only_text
}

for terminal in xterm kitty; do
    export XDG_STATE_HOME="$scratch/$terminal"
    "run_$terminal" 2>/dev/null &
    process=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^sconce$')
    xdotool windowfocus --sync "$window" mousemove 1399 899
    eval "$(xdotool getwindowgeometry --shell "$window")"
    cell_width=$((WIDTH / 80)) cell_height=$((HEIGHT / 24))
    check it_starts "$terminal"
    check the_picture_is_what_render_draws "$terminal"
    check it_follows_a_step "$terminal"
    check panels_and_messages_leave_no_scraps "$terminal"
    check resizing_leaves_no_scraps "$terminal"
    check the_shell_gets_a_clean_screen "$terminal"
    kill "$process"
    wait "$process"
done
