#include "base/name_lookup.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"

enum {
    MAX_COMPARED_LENGTH = 64,
    MIN_GUESSED_LENGTH = 3, /* letters; any two shorter words are a slip apart */
    LETTERS_PER_SLIP = 4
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

/* A name, or the part of one before or after its dot. */
typedef struct name_part {
    const char *text;
    int32_t length;
} name_part_t;

static name_part_t part_until(const char *text, const char *ends) {
    return (name_part_t){text, mini((int32_t)strcspn(text, ends), MAX_COMPARED_LENGTH)};
}

/* Letters to add, drop or change; swapping two neighbours counts as one. */
static int32_t edit_distance(name_part_t first, name_part_t second) {
    const char *a = first.text;
    const char *b = second.text;
    int32_t cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1] = {{0}};
    for (int32_t i = 0; i <= MAX_COMPARED_LENGTH; i++) {
        cost[i][0] = cost[0][i] = i;
    }
    for (int32_t i = 1; i <= first.length; i++) {
        for (int32_t j = 1; j <= second.length; j++) {
            const int32_t changed = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            cost[i][j] = mini(changed, mini(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1])) {
                cost[i][j] = mini(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[first.length][second.length];
}

/* For two names of one length, and one slip apart. */
static bool is_swap(const char *a, const char *b) {
    const size_t at = shared_letters(a, b);
    return a[at + 1] && fold(a[at + 1]) == fold(b[at]) && fold(a[at]) == fold(b[at + 1]);
}

/* A slip in every few letters, or an ending left off or added: "torch" for "torches". */
static bool is_slip(name_part_t typed, name_part_t name) {
    const int32_t shorter = mini(typed.length, name.length);
    const int32_t longer = maxi(typed.length, name.length);
    const int32_t distance = edit_distance(typed, name);
    if (longer < MIN_GUESSED_LENGTH) {
        return distance == 0;
    }
    if (shorter == MIN_GUESSED_LENGTH && longer == shorter) { /* "foo" is not "fov" */
        return distance == 0 || (distance == 1 && is_swap(typed.text, name.text));
    }
    const bool same_stem = shorter >= MIN_GUESSED_LENGTH && 2 * shorter > longer &&
                           shared_letters(typed.text, name.text) >= (size_t)shorter;
    return same_stem || distance <= maxi(longer / LETTERS_PER_SLIP, 1);
}

/* What all the names share, such as an option's dashes or a field's group, is no likeness. */
static bool is_close(const char *typed, const char *name) {
    typed += strspn(typed, "-");
    name += strspn(name, "-");
    const char *typed_dot = strchr(typed, '.');
    const char *dot = strchr(name, '.');
    if (dot && typed_dot) {
        return is_slip(part_until(typed, "."), part_until(name, ".")) &&
               is_slip(part_until(typed_dot + 1, ""), part_until(dot + 1, ""));
    }
    if (dot) { /* people leave out the group or its dot: "coyote" or "jump_coyote" */
        return is_slip(part_until(typed, ""), part_until(dot + 1, "")) ||
               edit_distance(part_until(typed, ""), part_until(name, "")) <= 1;
    }
    return is_slip(part_until(typed, ""), part_until(name, ""));
}

static bool is_listed(const sc_name_list *list, const char *wanted) {
    for (const char *item = list->text; *item; item += strspn(item, ", ")) {
        const char *rest = sc_after_prefix(item, wanted);
        if (rest && (!*rest || *rest == ',')) {
            return true;
        }
        item += strcspn(item, ",");
    }
    return false;
}

static void list_name(sc_name_list *list, const char *name) {
    if (*name && !is_listed(list, name) && !is_listed(list, "...")) {
        const size_t used = strlen(list->text);
        const bool fits = used + strlen(name) + sizeof ", , ..." <= sizeof list->text;
        snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "",
                 fits ? name : "...");
    }
}

static void list_choice(sc_suggestion *suggestion, const char *name) {
    if (!suggestion->grouped || !strchr(name, '.')) {
        list_name(&suggestion->choices, name);
        return;
    }
    const name_part_t group = part_until(name, ".");
    char pattern[MAX_COMPARED_LENGTH + sizeof ".*"];
    snprintf(pattern, sizeof pattern, "%.*s.*", group.length, group.text);
    list_name(&suggestion->choices, pattern);
    if (edit_distance(part_until(suggestion->typed, "."), group) == 0) {
        list_name(&suggestion->members, strchr(name, '.') + 1);
    }
}

void sc_suggest(sc_suggestion *suggestion, const char *name) {
    const name_part_t typed = part_until(suggestion->typed, "");
    const char *dot = strchr(name, '.');
    int32_t distance = edit_distance(typed, part_until(name, ""));
    if (dot) {
        distance = mini(distance, edit_distance(typed, part_until(dot + 1, "")) + 1);
    }
    const bool close = is_close(suggestion->typed, name);
    if (!suggestion->nearest[0] ||
        (close == suggestion->is_close ? distance < suggestion->distance : close)) {
        snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", name);
        suggestion->distance = distance;
        suggestion->is_close = close;
        suggestion->is_tied = false;
        suggestion->ties.text[0] = '\0';
        list_name(&suggestion->ties, name);
    } else if (close && distance == suggestion->distance && !is_listed(&suggestion->ties, name)) {
        suggestion->is_tied = true;
        list_name(&suggestion->ties, name);
    }
    list_choice(suggestion, name);
}

sc_result sc_unknown_name(const sc_suggestion *suggestion, const char *kind, sc_error *error) {
    const char *typed = suggestion->typed;
    kind = tr(kind);
    if (suggestion->is_tied) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; did you mean one of %s?",
                       kind, typed, suggestion->ties.text);
    }
    if (suggestion->is_close) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; did you mean \"%s\"?", kind,
                       typed, suggestion->nearest);
    }
    if (suggestion->members.text[0]) {
        return SC_FAIL(error, SC_UNKNOWN_NAME,
                       "unknown %s \"%.80s\"; after \"%.*s.\" use one of %s", kind, typed,
                       part_until(typed, ".").length, typed, suggestion->members.text);
    }
    if (suggestion->choices.text[0]) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; use one of %s", kind, typed,
                       suggestion->choices.text);
    }
    return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown %s \"%.80s\"; there is none to choose from",
                   kind, typed);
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
    return sc_unknown_name(&suggestion, kind, error);
}
