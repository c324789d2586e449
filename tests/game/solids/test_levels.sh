#!/bin/sh
# The level files beside this script, and what `why` and `trace` say of solids and triggers.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/tap.sh
. "$here/../../support/tap.sh"
cd "$scratch" || exit 1
export LC_ALL=C.UTF-8

meets_its_expectations() {
    "$SCONCE" check "$here/$1" 2>warnings
    exits 1 grep warning warnings
}

# says YAML SENTENCE [TICK]: the hero runs along +x from the origin. The YAML goes on from `solids`.
says() {
    cat >level.yaml <<END
sconce: 1
flags: {key: 0}
hero: {at: [0, 0, 0]}
input: [{tick: 1, move: [1, 0]}]
ticks: 90
solids:
  - {name: floor, box: [[-9, -1, -9], [9, 0, 9]]}
$1
END
    "$SCONCE" why level.yaml ${3:+--tick "$3"} | sed 's/ (line [0-9]*)//g' >said
    grep -F "$2" said || { cat said; false; }
}

the_ground_is_named_as_text() {
    cat >level.yaml <<'END'
sconce: 1
hero: {at: [0, 0.1, 0]}
solids: [{name: '=a, "b"', box: [[-9, -1, -9], [9, 0, 9]]}]
END
    "$SCONCE" trace level.yaml --ticks 0:30 --fields hero.ground >ground.csv
    grep -x '0,none' ground.csv
    grep -Fx "30,\"'=a, \"\"b\"\"\"" ground.csv
    "$SCONCE" trace level.yaml --ticks 30:30 --fields hero.ground --format jsonl >ground.json
    test "$(jq -r '."hero.ground"' ground.json)" = '=a, "b"'
}

for file in "$here"/*.yaml; do
    ! grep -q '^expect:' "$file" || check meets_its_expectations "$(basename "$file")"
done
gate='name: gate, box: [[2, 0, -3], [2.2, 2, 3]]'
check says "  - {$gate, move: {path: [[0, 2, 0]], while: flag.key == 1}}" \
    'stays shut: flag.key is 0 (it needs == 1)'
check says "  - {$gate, while: flag.key > 0}" 'which is not there: flag.key is 0 (it needs > 0)'
check says "  - {$gate, move: {path: [[-4, 0, 0]], speed: 2}}" 'Pushed by "gate", at 2.0 m/s' 60
check says '  - {name: lift, box: [[1, 0, -1], [3, 0.1, 1]], move: {path: [[0, 2, 0]], while: flag.key == 1}}' \
    'Standing on "lift", which stays put: flag.key is 0'
check says '  - {name: press, box: [[-9, 2, -9], [9, 3, 9]], move: {path: [[0, -2, 0]]}, blocked: crush}' \
    'crushed between "press" and "floor"'
check says 'triggers: [{name: exit, at: [2, 0, 0], if: hero.ground == none, goal: on}]' \
    'hero.ground is floor (it needs == none)'
check the_ground_is_named_as_text
echo "1..$count"
