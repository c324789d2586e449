#!/bin/sh
# sconce new: its levels load without a warning, and meet their own expectations.
. "$(dirname "$0")/../cli/fixtures.sh"

printf 'v 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nf 1 2 3 4\n' >yard.obj

passes() {
    sconce check "$1" >results 2>warnings
    grep '^ok .*grik.state == chase' results
    grep -v 'nav_test.mtl, are missing' warnings | exits 1 grep warning # that file is not public
}

the_starter_passes() {
    sconce new crypt.yaml
    passes crypt.yaml
}

the_starters_demo_loops_without_a_fall() {
    sconce new loop.yaml
    sconce trace loop.yaml --ticks 0:6000 --fields event >events
    test "$(grep -c jump events)" -ge 10
    exits 1 grep -E 'respawn|death' events
}

a_mesh_in_doubt_is_settled_before_anything_is_written() {
    printf 'v 0 0 0\nv 30 0 0\nv 30 30 0\nv 0 30 0\nf 1 2 3 4\n' >wall.obj
    sed 's/30/3000/g' yard.obj >wide.obj
    sed 's/30/3000/g' wall.obj >both.obj
    refuses "again with --up z, or with --up y" new n.yaml --mesh wall.obj
    refuses "again with --scale 0.01, or with --scale 1" new n.yaml --mesh wide.obj
    refuses "again with --scale 0.01 --up z," new n.yaml --mesh both.obj
    sconce new n.yaml --mesh wall.obj --up z
    passes n.yaml
    sconce new kept.yaml --mesh wall.obj --up y
    sconce trace kept.yaml --ticks 0:0 >rows 2>warnings
    exits 1 grep warning warnings
}

a_meshs_names_are_listed_and_the_example_works() {
    printf 'newmtl Old "moss"\nKd 0 1 0\n' >named.mtl
    { printf 'mtllib named.mtl\no Lawn\nusemtl Old "moss"\n' && cat yard.obj; } >named.obj
    sconce new named.yaml --mesh named.obj
    grep -E '# +materials +"Old .+moss.+"$' named.yaml
    grep -E '# +objects +"Lawn"$' named.yaml
    sed 's/# surfaces:/surfaces:/' named.yaml >zoned.yaml
    sconce trace zoned.yaml --ticks 5:5 --fields hero.zone | grep meadow
}

a_file_is_never_replaced() {
    echo mine >mine.yaml
    refuses "already exists" new mine.yaml
    refuses "already exists" new mine.yaml --mesh yard.obj
    test "$(cat mine.yaml)" = mine
}

a_mistake_writes_nothing() {
    refuses "needs a name" new
    refuses "no.obj" new a.yaml --mesh no.obj
    refuses "is a level" new a.yaml --mesh plain.yaml
    refuses "add --mesh" new a.yaml --scale 2
    refuses "would be opened as a mesh" new a.glb
    test ! -e a.yaml && test ! -e a.glb
}

a_full_disk_leaves_no_file() {
    mkdir full
    (trap '' XFSZ && ulimit -f 1 && exits 2 "$SCONCE" new full/a.yaml) 2>&1 | grep "cannot write"
    test -z "$(ls -A full)"
}

a_level_moves_with_its_mesh() {
    mkdir -p game/levels 'game/art "1"'
    cp yard.obj 'game/art "1"/a: #b.obj'
    sconce new game/levels/a.yaml --mesh 'game/art "1"/a: #b.obj'
    mv game moved
    passes moved/levels/a.yaml
}

options_are_written_into_the_level() {
    printf 'v 0 0 0\nv 3000 0 0\nv 3000 3000 0\nv 0 3000 0\nf 1 2 3 4\n' >flat.obj
    sconce new flat.yaml --mesh flat.obj --scale 0.01 --up z --hero 2,0,-3
    passes flat.yaml
    sconce trace flat.yaml --ticks 0:0 --fields hero.x,hero.z | grep '^0,2.0*,-3.0*$'
}

a_guard_works_on() {
    sconce new "$1.yaml" --mesh "$FILES/$1"
    passes "$1.yaml"
}

check the_starter_passes
check the_starters_demo_loops_without_a_fall
check a_mesh_in_doubt_is_settled_before_anything_is_written
check a_meshs_names_are_listed_and_the_example_works
check a_file_is_never_replaced
check a_mistake_writes_nothing
check a_full_disk_leaves_no_file
check a_level_moves_with_its_mesh
check options_are_written_into_the_level
for file in playground.glb character.glb dungeon.obj nav_test.obj level_mesh.obj room-64-64-8.map; do
    if [ -n "$FILES" ]; then
        check a_guard_works_on $file
    else
        skip "a_guard_works_on $file" "no public files"
    fi
done
