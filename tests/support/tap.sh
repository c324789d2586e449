# Sourced by the test scripts: a scratch folder, and one TAP line per check.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
count=0

# check FUNCTION [ARGUMENT...]: the test is named after the function, and fails at its first
# failing command.
check() {
    count=$((count + 1))
    (set -ex; "$@") >"$scratch/.output" 2>&1
    # shellcheck disable=SC2181 # as the condition of an `if`, the subshell would ignore -e
    if [ $? -eq 0 ]; then
        echo "ok $count - $*"
    else
        echo "not ok $count - $*"
        tail -n 30 "$scratch/.output" | sed 's/^/# /'
    fi
}

# skip NAME REASON
skip() {
    count=$((count + 1))
    echo "ok $count - $1 # SKIP $2"
}

# exits STATUS COMMAND...: `! command` never stops a script, so use this to expect a failure.
exits() {
    expected=$1
    shift
    status=0
    "$@" || status=$?
    [ "$status" -eq "$expected" ]
}
