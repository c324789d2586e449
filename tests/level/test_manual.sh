#!/bin/sh
# Each example in sconce(5) is a whole level, which loads without a warning and passes its checks.
. "$(dirname "$0")/../cli/fixtures.sh"

manual=$root/man/sconce.5
cp "$root/tests/formats/1/porch.obj" .
sed 's/\\-/-/g' "$manual" |
    awk '/^\.EE/ { inside = 0 } inside { print > "example" n ".yaml" } /^\.EX/ { inside = 1; n++ }'

passes() {
    if grep -q '^expect:' "$1"; then
        sconce check "$1" 2>warnings
    else
        sconce trace "$1" >/dev/null 2>warnings
    fi
    exits 1 grep warning warnings
}

every_key_is_described() {
    grep -ohE '(^|[ {])[a-z]+:' "$root"/tests/formats/1/*.yaml | tr -d ' {:' | sort -u |
        grep -v boards >keys
    test "$(wc -l <keys)" -gt 50
    while read -r key; do
        grep -qE "^(\.(BR?|SS|TH) (.* )?$key( |$)|$key:)" "$manual"
    done <keys
}

for example in example*.yaml; do
    check passes "$example"
done
check every_key_is_described
