#include "base/names.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"

enum {
    LONGEST_COMPARED = 64,
    MOST_LISTED = 12 /* names, in place of a nearest one that is nothing like what was typed */
};

static int fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t shared_letters(const char *a, const char *b) {
    size_t count = 0;
    while (a[count] && fold(a[count]) == fold(b[count])) {
        count++;
    }
    return count;
}

bool sc_same_name(const char *a, const char *b) {
    const size_t shared = shared_letters(a, b);
    return !a[shared] && !b[shared];
}

const char *sc_after_prefix(const char *name, const char *prefix) {
    const size_t shared = shared_letters(name, prefix);
    return prefix[shared] ? NULL : name + shared;
}

int32_t sc_find_name(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sc_same_name(name, names[i])) {
            return (int32_t)i;
        }
    }
    return -1;
}

/* Letters to add, drop or change; swapping two neighbours counts as one. */
static int32_t edit_distance(const char *a, const char *b) {
    const int32_t a_length = mini((int32_t)strlen(a), LONGEST_COMPARED);
    const int32_t b_length = mini((int32_t)strlen(b), LONGEST_COMPARED);
    int32_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int32_t i = 0; i <= LONGEST_COMPARED; i++) {
        cost[i][0] = cost[0][i] = i;
    }
    for (int32_t i = 1; i <= a_length; i++) {
        for (int32_t j = 1; j <= b_length; j++) {
            const int32_t changed = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            cost[i][j] = mini(changed, mini(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = mini(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void sc_suggest(sc_suggestion *suggestion, const char *name) {
    int32_t distance = edit_distance(suggestion->typed, name);
    const char *dot = strchr(name, '.');
    if (dot) { /* people leave out the group: "coyote" for "jump.coyote" */
        distance = mini(distance, edit_distance(suggestion->typed, dot + 1) + 1);
    }
    if (!suggestion->nearest[0] || distance < suggestion->distance) {
        snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", name);
        suggestion->distance = distance;
    }
}

sc_result sc_unknown_name(const sc_suggestion *suggestion, const char *kind, sc_error *error) {
    if (!suggestion->nearest[0]) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; there is none to choose from",
                       kind, suggestion->typed);
    }
    return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; did you mean \"%s\"?", kind,
                   suggestion->typed, suggestion->nearest);
}

sc_result sc_choose_name(const char *name, const char *const *names, size_t count, const char *kind,
                         int32_t *index, sc_error *error) {
    *index = sc_find_name(name, names, count);
    if (*index >= 0) {
        return SC_OK;
    }
    sc_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < count; i++) {
        sc_suggest(&suggestion, names[i]);
    }
    const bool is_far = 2 * (size_t)suggestion.distance > strlen(name) + 1;
    if (!is_far || count > MOST_LISTED) {
        return sc_unknown_name(&suggestion, kind, error);
    }
    char list[sizeof error->message] = "";
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", names[i]);
    }
    return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; use one of %s", kind, name, list);
}
