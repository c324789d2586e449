#!/bin/sh
# Uses what `make wasm` leaves in $BUILT as a game would.
. tests/support/tap.sh

tests=$PWD/tests/wasm
awk '/^\.EE/ { copying = marked = 0 }
     copying { gsub(/\\-/, "-"); gsub(/\\\(aq/, "\047"); print }
     /^\.\\" page/ { marked = 1 }
     /^\.EX/ { copying = marked }' man/sconce.3 >"$scratch/index.html"
cp "$BUILT"/sconce.wasm "$BUILT"/sconce.mjs "$BUILT"/sconce.d.mts "$tests"/calls.mts \
    /usr/share/javascript/three/three.module.js "$scratch"
cd "$scratch" || exit
"$BUILT/sconce" export guard -o guard.level
cat >yard.yaml <<END
sconce: 1
hero: {at: [0, 0, 0], yaw: 90}
flags: {open: 0}
solids:
  - box: [[-30, -1, -30], [30, 0, 30]]
  - {name: wall, box: [[5, 0, -2], [7, 3, 2]]}
END
"$BUILT/sconce" export yard.yaml -o yard.level

every_call_is_typed_and_works_and_its_recording_checks() {
    tsc --strict --target es2020 --module es2022 --moduleResolution node16 calls.mts
    node --input-type=module -e '
        import { readFileSync, writeFileSync } from "node:fs";
        import { exercise } from "./calls.mjs";
        writeFileSync("bug.yaml", await exercise(readFileSync("yard.level")).text());'
    "$BUILT/sconce" check bug.yaml
    "$BUILT/sconce" trace bug.yaml --fields hero2.x | tail -n 1 | grep -q ,-4
}

the_manuals_page_walks_a_character() {
    node "$tests/page.mjs"
}

check every_call_is_typed_and_works_and_its_recording_checks
check the_manuals_page_walks_a_character
