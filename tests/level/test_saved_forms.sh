#!/bin/sh
# A file as people really save it gives the same hashes as a clean one.
. "$(dirname "$0")/../cli/fixtures.sh"

hashes() {
    sconce trace "$1" --fields hash --ticks 0:120
}

mkdir clean && cp "$root"/tests/formats/1/*.* clean
printf 'mtllib porch.mtl\nusemtl deadly\n' | cat - clean/porch.obj >clean/painted.obj
printf 'newmtl deadly\nKd 1 0 0\n' >clean/porch.mtl
cat >clean/painted.yaml <<'END'
{sconce: 1, hero: {at: [0.5, 0, 0.2]}, solids: [{mesh: painted.obj, scale: 4}]}
END

bom() { printf '\357\273\277' && cat; }
crlf() { sed 's/$/\r/'; }
utf16le() { bom | crlf | iconv -f UTF-8 -t UTF-16LE; }
utf16be() { bom | iconv -f UTF-8 -t UTF-16BE; }
no_last_newline() { head -c -1; }
trailing_spaces() { sed 's/$/  /'; }

assert_same() { # FOLDER
    for file in level.yaml map.yaml painted.yaml rooms.map; do
        hashes clean/$file >wanted
        hashes "$1/$file" | cmp - wanted
    done
}

saved_with() {
    mkdir "$1"
    for file in clean/*; do
        "$1" <"$file" >"$1/${file#clean/}"
    done
    assert_same "$1"
}

in_capitals() {
    cp -r clean capitals
    tr '[:lower:]' '[:upper:]' <clean/level.yaml | sed 's/PORCH.OBJ/porch.obj/' >capitals/level.yaml
    tr '[:lower:]' '[:upper:]' <clean/rooms.map >capitals/rooms.map
    assert_same capitals
}

with_an_indented_mesh() {
    cp -r clean indented
    sed -i 's/^/  /' indented/*.obj indented/*.mtl
    assert_same indented
}

in_a_korean_folder() {
    cp -r clean '지하 감옥'
    mv '지하 감옥/porch.obj' '지하 감옥/현관 1.OBJ'
    sed -i 's/porch.obj/현관 1.OBJ/; s/^title: .*/title: 지하 감옥/' '지하 감옥/level.yaml'
    assert_same '지하 감옥'
    hashes clean/level.yaml >wanted
    LC_ALL=C hashes '지하 감옥/level.yaml' | cmp - wanted
}

in_a_locale_with_a_decimal_comma() {
    mkdir locales
    localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
    sconce trace clean/level.yaml >wanted
    export LOCPATH="$PWD/locales" LC_ALL=de_DE.UTF-8
    test "$(locale decimal_point)" = ,
    sconce trace clean/level.yaml | cmp - wanted
}

as_json_indented_with_tabs() {
    printf '{\n\t"sconce":1.0,\n\t"pit":null,\n\t"grid":{"map":"##\\n@."},\n\t"input":[\n' >a.json
    printf '\t\t{"tick":1,"move":[1E0,0],"jump":true}]\n}\n' >>a.json
    printf 'sconce: 1\ngrid:\n  map: |\n    ##\n    @.\ninput: [{tick: 1, move: [1, 0], jump: on}]' >a.yaml
    hashes a.yaml >wanted
    hashes a.json | cmp - wanted
}

title_of() {
    sconce render "$1" --ticks 0 --size 16x9 -o "page-$1" >/dev/null
    sed -n 's|^<title>\(.*\)</title>$|\1|p' "page-$1/index.html"
}

# Python's json.dump writes a pair of escapes for an emoji. Outside double quotes they are text.
with_surrogate_pairs() {
    pair='\ud83d\udc09'
    floor='"solids": [{"box": [[-8, -1, -8], [8, 0, 8]]}], "hero": {"at": [1e-07, 0, 0]}'
    printf '{"sconce": 1, "title": "%s", %s}' "$pair \\\"\\ud55c$pair" "$floor" >emoji.json
    test "$(title_of emoji.json)" = '🐉 &#34;한🐉'
    for encoding in utf16le utf16be; do
        $encoding <emoji.json >$encoding.json
        test "$(title_of $encoding.json)" = '🐉 &#34;한🐉'
    done
    plain "notes: \"$pair\" # \"" "title: a \"$pair\"" >unquoted.yaml
    test "$(title_of unquoted.yaml)" = "a &#34;$pair&#34;"

    printf '{"sconce": 1, "title": "%s", "goal": 1}' "$pair" >later.json
    refuses 'later.json:1:40: unknown key' trace later.json
    plain 'title: "\ud83d"' >half.yaml
    refuses 'half of a pair' trace half.yaml
}

with_a_slashed_comment() {
    printf '// the crypt\n{"sconce": 1}' >commented.json
    refuses 'commented.json:1:1: a comment cannot start with a slash' trace commented.json
}

with_text_left_empty() {
    plain title: 'ko: {title: }' notes: '  -' '  - one' 'guards: [{name: , at: [9, 0, 9]}]' >empty.yaml
    sed -i 's/{box:/{name: , box:/' empty.yaml
    test "$(title_of empty.yaml)" = empty
    sconce trace empty.yaml --fields guard1.x --ticks 0 | grep -x 0,9.0000
}

for form in bom crlf utf16le utf16be no_last_newline trailing_spaces; do
    check saved_with $form
done
check in_capitals
check with_an_indented_mesh
check in_a_korean_folder
check in_a_locale_with_a_decimal_comma
check as_json_indented_with_tabs
check with_surrogate_pairs
check with_text_left_empty
check with_a_slashed_comment
