#!/bin/sh
# sconce params
. "$(dirname "$0")/fixtures.sh"

it_lists_default_range_unit_and_meaning() {
    sconce params >list
    grep -E '^guard.range +6.2 +0 to 100 +3 to 10 +m +how far a guard sees' list
    grep -E '^jump.coyote +0.12 .*7 ticks' list
    grep -E '^move.snap +on ' list
    sconce params plain.yaml | grep '^stat.speed .*set to 6'
}

changed_values_are_those_that_the_run_ends_with() {
    plain | sed 's/tick: 21,/& set: {stat.speed: 7.5},/' >tuned.yaml
    sconce params tuned.yaml --changed --set jump.coyote=0 >changed
    printf 'set:\n  move.instant: on\n  jump.coyote: 0\n  stat.speed: 7.5\n' | diff - changed
    test "$(sconce params --changed)" = 'set: {}'
}

pasted_yaml_gives_the_same_run() {
    sconce trace plain.yaml --set move.gravity=17.123457 >before
    for choice in --changed --format=yaml; do
        plain | grep -v '^set:' >pasted.yaml
        sconce params plain.yaml "$choice" --set move.gravity=17.123457 >>pasted.yaml
        sconce trace pasted.yaml | cmp - before
    done
}

pasted_c_compiles_and_sets_the_values() {
    cat >game.c <<END
#include <sconce.h>
int main(void) {
    sc_system *my_system = NULL;
    double blend = 1, time = 0;
    sc_animator_create(&my_system, NULL);
    $(sconce params plain.yaml --changed --format c --set anim.blend=off --set anim.blend_time=0.1)
    sc_get(my_system, "anim.blend", &blend, NULL);
    sc_get(my_system, "anim.blend_time", &time, NULL);
    sc_destroy(my_system);
    return !(blend == 0 && time == 0.1f);
}
END
    # shellcheck disable=SC2086 # lists of words
    ${CC:-cc} ${CFLAGS:-} -std=c11 -Wall -Werror -I"$root/src" -o game game.c \
        "$(dirname "$SCONCE")/obj/core.a" ${LDFLAGS:-} -lm
    ./game
}

mistakes_are_refused() {
    refuses 'did you mean "yaml"' params --format yml
    refuses 'missing.yaml' params missing.yaml
}

check it_lists_default_range_unit_and_meaning
check changed_values_are_those_that_the_run_ends_with
check pasted_yaml_gives_the_same_run
check pasted_c_compiles_and_sets_the_values
check mistakes_are_refused
