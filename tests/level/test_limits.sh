#!/bin/sh
# Each stated limit is refused quickly once it is passed, and not before.
. "$(dirname "$0")/../cli/fixtures.sh"

# A sanitizer maps terabytes, and is slow.
if ldd "$SCONCE" | grep -q libasan; then
    memory=unlimited seconds=300
else
    memory=1000000 seconds=20
fi

sconce() {
    (
        set +x
        # shellcheck disable=SC3045 # dash and bash both have these
        ulimit -v "$memory" && ulimit -t "$seconds"
        exec "$SCONCE" "$@"
    )
}

opens() {
    sconce params --changed "$1"
}

repeat() { # COUNT TEXT
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

a_file_of_256_mib() {
    truncate -s 257M big.yaml big.obj big.map
    for file in big.yaml big.obj big.map; do
        refuses "sconce: $file: the file is over the limit of 256 MiB" trace $file
    done
}

a_stream_of_256_mib() {
    head -c 300M /dev/zero | refuses "over the limit of 256 MiB" trace /dev/stdin
}

aliases_that_expand_past_256_mib() {
    plain 'a0: &a0 [x, x, x, x, x, x, x, x, x, x]' >bomb.yaml
    for i in 1 2 3 4 5 6 7 8 9; do
        echo "a$i: &a$i [$(repeat 10 "*a$((i - 1)), ")]" >>bomb.yaml
    done
    refuses "aliases expand the file past the limit of 256 MiB" trace bomb.yaml
}

nesting_of_64() {
    nots() {
        plain "trees: {a: $(repeat "$1" '{not: '){if: spotted}$(repeat "$1" '}')}" >deep.yaml
    }
    nots 61
    opens deep.yaml
    nots 62
    refuses "deeper than the limit of 64" trace deep.yaml
    repeat 200000 '[' >deep.yaml
    refuses "deep.yaml:1:65: " trace deep.yaml
    plain "a: &a $(repeat 40 '[')$(repeat 40 ']')" "b: $(repeat 40 '[')*a$(repeat 40 ']')" >deep.yaml
    refuses "deeper than the limit of 64" trace deep.yaml
}

millions_of_values() {
    { plain && printf 'torches: [' && repeat 2600000 '0,'; } >wide.yaml
    refuses "over 2500000 values" trace wide.yaml
}

two_million_triangles_in_a_file() {
    { echo 'sconce: 1' && echo 'solids:' &&
        printf '  - &t {triangles: [' && repeat 1000 '[[0,0,0],[1,0,0],[0,0,1]],' && echo ']}' &&
        repeat 2000 '  - *t\n'; } >many.yaml
    refuses "past the limit of 2000000 triangles" trace many.yaml
}

two_million_triangles_in_a_mesh() {
    awk 'BEGIN { n = 1002; print "OFF\n" n * n, (n - 1) * (n - 1), 0
                 for (i = 0; i < n * n; i++) print i % n, 0, int(i / n)
                 for (i = 0; i < n * n - n; i++) if ((i + 1) % n) print 4, i, i + n, i + n + 1, i + 1
               }' >many.off
    refuses "over the limit of 2000000 triangles" trace many.off
}

a_grid_of_1024_a_side() {
    grid() {
        printf 'sconce: 1\nhero: {at: [1, 0, 1]}\ngrid:\n  map: |\n' >grid.yaml
        repeat "$2" "    $(repeat "$1" .)\\n" >>grid.yaml
    }
    grid 1024 1024
    opens grid.yaml
    grid 1025 2
    refuses "grid.yaml:5:5: the grid is over the limit of 1024 x 1024" trace grid.yaml
    grid 2 1025
    refuses "grid.yaml:1029:5: " trace grid.yaml
}

an_extent_of_4_km_within_100_km() {
    span() {
        echo "{sconce: 1, hero: {at: [$1, 0, 0]}, solids: [{box: [[$1, -1, 0], [$2, 0, 9]]}]}" >far.yaml
    }
    span 96000 100000
    opens far.yaml
    span 0 4001
    refuses "4001 m across, over the limit of 4000 m" trace far.yaml
    span 99999 100001
    refuses "past the limit of 100 km" trace far.yaml
}

guards_256() {
    plain "guards: [$(repeat 256 '{at: [5, 0, 5]},')]" >crowd.yaml
    opens crowd.yaml
    plain "guards: [$(repeat 257 '{at: [5, 0, 5]},')]" >crowd.yaml
    refuses "over the limit of 256" trace crowd.yaml
    plain "guards: [{at: [5, 0, 5]}]" "grid: {map: $(repeat 256 g)}" >crowd.yaml
    refuses "over the limit of 256" trace crowd.yaml
}

ticks_ten_million() {
    plain | sed 's/^ticks: .*/ticks: 10000000/' >long.yaml
    opens long.yaml
    plain | sed 's/^ticks: .*/ticks: 10000001/' >long.yaml
    refuses "from 0 to 10000000" trace long.yaml
}

list_of_65536() { # BEFORE ITEM AFTER
    list() {
        echo "{sconce: 1, hero: {at: [1, 0, 1]}, grid: {map: ..}, $2[$(repeat "$1" "$3,")]$4}" >list.yaml
    }
    list 65536 "$@"
    opens list.yaml
    list 65537 "$@"
    refuses "has 65537 items, over the limit of 65536" trace list.yaml
}

a_tree_of_1024_nodes() {
    plain "trees: {a: {selector: [$(repeat 1023 '{do: stand},')]}}" >tree.yaml
    opens tree.yaml
    plain "trees: {a: {selector: [$(repeat 1024 '{do: stand},')]}}" >tree.yaml
    refuses 1024 trace tree.yaml
}

keys_512_side_by_side() {
    plain "trees: {$(seq -f 'a%g: {do: stand},' 512 | tr '\n' ' ')}" >keys.yaml
    opens keys.yaml
    plain "trees: {$(seq -f 'a%g: {do: stand},' 513 | tr '\n' ' ')}" >keys.yaml
    refuses "over 512 keys" trace keys.yaml
}

a_picture_of_8192_a_side() {
    refuses 8192 render plain.yaml --size 8193x8192 -o frames
    test ! -e frames
}

check a_file_of_256_mib
check a_stream_of_256_mib
check aliases_that_expand_past_256_mib
check nesting_of_64
check millions_of_values
check two_million_triangles_in_a_file
check two_million_triangles_in_a_mesh
check a_grid_of_1024_a_side
check an_extent_of_4_km_within_100_km
check guards_256
check ticks_ten_million
check list_of_65536 'solids: ' '{triangles: [[[0,0,0],[0,0,1],[1,0,0]]]}'
check list_of_65536 'notes: ' a
check list_of_65536 'torches: ' '[1,2,1]'
check list_of_65536 'lanterns: ' '[1,0,1]'
check list_of_65536 'teleports: ' '{from: [0,0,0], to: [1,0,1]}'
check list_of_65536 'route: ' '{wait: 1}'
check list_of_65536 'expect: ' '{always: hero.hp > 0}'
check list_of_65536 'guards: [{at: [1,0,1], patrol: ' '[1,0,1]' '}]'
check a_tree_of_1024_nodes
check keys_512_side_by_side
check a_picture_of_8192_a_side
