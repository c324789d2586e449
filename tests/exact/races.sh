#!/bin/sh
# Renders on several threads. Run on a ThreadSanitizer build, where a race is exit status 66.
. tests/support/tap.sh

renders_without_a_race() {
    "$SCONCE" render "$@" --size 320x180 -j 4 -o "$scratch/frames"
    ls "$scratch"/frames/*.png
    rm -r "$scratch/frames"
}

check renders_without_a_race dungeon --ticks 0:300 --every 25
check renders_without_a_race dungeon --ticks 100:100
check renders_without_a_race camera --view follow --ticks 0:300 --every 50 --lang ko
check renders_without_a_race guard --versus guard.occlusion=off --sheet
check renders_without_a_race sprite --view sprite --ticks 0:200 --every 25
