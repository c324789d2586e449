# Sourced by the tests of the commands: a scratch folder to work in, and small levels.
# shellcheck shell=sh

root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/support/tap.sh"
cd "$scratch" || exit 1
export LC_ALL=C.UTF-8

sconce() {
    "$SCONCE" "$@"
}

# refuses TEXT ARGUMENT...: status 2, no results, and a message of one line that has the text.
refuses() {
    text=$1
    shift
    exits 2 sconce "$@" >refusal.out 2>refusal.err
    grep -v '^+' refusal.err >message
    test ! -s refusal.out
    test "$(wc -l <message)" -eq 1
    grep -F -- "$text" message
}

# plain [LINE...]: a flat floor, on which the hero goes east at 0.1 m a tick and jumps at tick 20.
plain() {
    cat <<END
sconce: 1
hero: {at: [0, 0, 0]}
solids: [{box: [[-50, -1, -50], [50, 0, 50]]}]
set: {move.instant: on, stat.speed: 6}
ticks: 100
input: [{tick: 1, move: [1, 0]}, {tick: 20, jump: true}, {tick: 21, jump: false}]
END
    printf '%s\n' "$@"
}

plain >plain.yaml
