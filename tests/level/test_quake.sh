#!/bin/sh
# A Quake map through the commands.
. "$(dirname "$0")/../cli/fixtures.sh"

mkdir -p game/maps art
cp "$root/tests/level/maps/hall.map" game/maps/
sconce render plain.yaml --ticks 0 --size 64x64 --clean -o - >art/brick.png

# East through the key's door, a wait on the lift, and east again over the button.
RUN='ticks: 700
input: [{tick: 1, move: [1, 0]}, {tick: 150, move: [0, 0]}, {tick: 330, move: [1, 0]}]
expect:
  - eventually: flag.gold_key == 1
  - eventually: hero.ground == lift1 and lift1.y == 3.75
  - eventually: event == goal'

new_gives_the_same_game_as_the_bare_map() {
    sconce new game/hall.yaml --mesh game/maps/hall.map --textures art/ 2>notes
    grep 'left out: item_health$' notes
    grep 'textures: "../art' game/hall.yaml
    sconce trace game/maps/hall.map --fields hash >bare.csv
    sconce trace game/hall.yaml --fields hash | cmp - bare.csv
}

a_run_reaches_the_exit() {
    sconce new run.yaml --mesh game/maps/hall.map
    echo "$RUN" >>run.yaml
    sconce check run.yaml
}

windows_line_ends_change_nothing() {
    { printf '\357\273\277' && sed 's/$/\r/' game/maps/hall.map; } >game/hall.map
    sconce export game/maps/hall.map -o unix.bin
    sconce export game/hall.map -o windows.bin
    cmp unix.bin windows.bin
}

textures_are_drawn_where_a_folder_is_given_or_lies_near() {
    draw() { sconce render game/maps/hall.map --ticks 0 --size 160x90 --clean -o - "$@"; }
    draw >plain.png
    draw --textures art >given.png
    exits 1 cmp plain.png given.png
    cp -r art game/textures
    draw | cmp - given.png
}

mistakes_name_their_own_file() {
    sed '9s/( /( x/' game/maps/hall.map >broken.map
    refuses 'broken.map:9:3: ' trace broken.map
    echo '{sconce: 1, solids: [{mesh: broken.map}]}' >uses.yaml
    refuses 'broken.map:9:3: ' trace uses.yaml
    refuses 'nowhere is not a folder' trace game/maps/hall.map --textures nowhere
    refuses "is for a bare Quake map" trace plain.yaml --textures art
    refuses 'leave out --up' trace game/maps/hall.map --up y
}

# The guards are blind and deaf, since the route does not fight.
a_public_map_can_be_played_to_its_exit() {
    sconce new e0m7.yaml --mesh "$FILES/maps/lq_e0m7.map"
    cat "$root/tests/level/maps/lq_e0m7_route.yaml" >>e0m7.yaml
    sconce check e0m7.yaml --set guard.range=0 --set noise.radius=0
}

check new_gives_the_same_game_as_the_bare_map
check a_run_reaches_the_exit
check windows_line_ends_change_nothing
check textures_are_drawn_where_a_folder_is_given_or_lies_near
check mistakes_name_their_own_file
if [ -n "$FILES" ]; then
    check a_public_map_can_be_played_to_its_exit
else
    skip a_public_map_can_be_played_to_its_exit "no public files"
fi
