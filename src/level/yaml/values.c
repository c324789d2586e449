#include "level/yaml/values.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "base/number.h"
#include "collision/world.h"

/* Halfway from the largest float to infinity: all below it rounds to a finite float. */
static const double FLOAT_EDGE = 0x1.ffffffp127;

_Noreturn static void fail_kind(parser_t *parser, const doc_node_t *node, const char *wanted) {
    if (node->kind == DOC_NOTHING) {
        parse_fail(parser, node->at, "`%.80s` has no value; give %s", node->key, wanted);
    }
    if (node->kind == DOC_TEXT) {
        parse_fail(parser, node->at, "`%.80s` cannot take \"%.80s\" here; give %s", node->key,
                   node->text, wanted);
    }
    parse_fail(parser, node->at, "`%.80s` cannot take %s here; give %s", node->key,
               node->kind == DOC_MAP ? tr("keys with values") : tr("this list"), wanted);
}

static bool is_absent(const doc_node_t *node) {
    return !node || node->kind == DOC_NOTHING;
}

const doc_node_t *doc_get(const doc_node_t *map, const char *key) {
    const doc_node_t *value = doc_find(map, key);
    return value && value->kind == DOC_NOTHING && value->text[0] ? NULL : value;
}

const doc_node_t *doc_need(parser_t *parser, const doc_node_t *map, const char *key,
                           const char *example) {
    const doc_node_t *value = doc_get(map, key);
    if (!value) {
        parse_fail(parser, map->at, "`%s` is missing here; add one like `%s`", key, example);
    }
    return value;
}

const doc_node_t *doc_items(parser_t *parser, const doc_node_t *list, uint32_t max) {
    if (is_absent(list)) {
        return NULL;
    }
    if (list->kind != DOC_LIST) {
        fail_kind(parser, list, tr("a list, in [ ] or with a dash before each item"));
    }
    if (list->count > max) {
        parse_fail(parser, list->at, "`%.80s` has %u items, over the limit of %u; remove some",
                   list->key, list->count, max);
    }
    return list->first;
}

const doc_node_t *doc_entries(parser_t *parser, const doc_node_t *map) {
    if (is_absent(map)) {
        return NULL;
    }
    if (map->kind != DOC_MAP) {
        fail_kind(parser, map, tr("keys with values, as {key: value}"));
    }
    return map->first;
}

uint32_t doc_count(const doc_node_t *node) {
    return node && (node->kind == DOC_LIST || node->kind == DOC_MAP) ? node->count : 0;
}

const sc_array *doc_packed(parser_t *parser, const doc_node_t *list, const doc_packer_t *packer) {
    if (list && list->kind == DOC_PACKED && list->packer == packer) {
        return list->packed;
    }
    sc_array *packed = parser_array(parser, parser->kept);
    for (const doc_node_t *item = doc_items(parser, list, UINT32_MAX); item; item = item->next) {
        packer->pack(parser, item, packed);
    }
    return packed;
}

static size_t count_names(const char *const *names) {
    size_t count = 0;
    while (names[count]) {
        count++;
    }
    return count;
}

void doc_allow_keys(parser_t *parser, const doc_node_t *map, const char *const *keys,
                    const char *chosen) {
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        if (sc_find_name(entry->key, keys, count_names(keys)) < 0 && doc_get(map, entry->key)) {
            parse_fail(parser, entry->key_at, "`%s` does not go with `%s`; remove it", entry->key,
                       chosen);
        }
    }
}

void doc_check_keys(parser_t *parser, const doc_node_t *map, const char *const *keys) {
    const size_t count = count_names(keys);
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        int32_t index = 0;
        parse_check(parser, entry->key_at,
                    sc_choose_name(entry->key, keys, count, "key", &index, &parser->error));
    }
}

uint32_t doc_one_of(parser_t *parser, const doc_node_t *map, const char *const *keys, size_t count,
                    const char *what) {
    int32_t chosen = -1;
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        const int32_t index = doc_get(map, entry->key) ? sc_find_name(entry->key, keys, count) : -1;
        if (index >= 0 && chosen >= 0) {
            parse_fail(parser, entry->key_at, "%s cannot have both `%s` and `%s`; keep one here",
                       what, keys[chosen], keys[index]);
        }
        chosen = maxi(chosen, index);
    }
    if (chosen < 0) {
        const char *choices = keys[0];
        for (size_t i = 1; i < count; i++) {
            choices = parser_printf(parser, &parser->scratch, "%s%s%s", choices,
                                    i + 1 < count ? ", " : tr(" or "), keys[i]);
        }
        parse_fail(parser, map->at, "%s is incomplete; give it %s", what, choices);
    }
    return (uint32_t)chosen;
}

static const char *scalar(parser_t *parser, const doc_node_t *node, const char *wanted) {
    if (node->kind != DOC_TEXT) {
        fail_kind(parser, node, wanted);
    }
    return node->text;
}

const char *doc_text(parser_t *parser, const doc_node_t *node) {
    return scalar(parser, node, tr("text, in quotes if it holds a colon, a # or brackets"));
}

const char *doc_text_or(parser_t *parser, const doc_node_t *node, const char *usual) {
    return is_absent(node) || !*doc_text(parser, node) ? usual : node->text;
}

bool doc_is(const doc_node_t *node, const char *word) {
    return node->kind == DOC_TEXT && sc_same_name(node->text, word);
}

bool doc_switch(parser_t *parser, const doc_node_t *node) {
    bool on = false;
    parse_check(parser, node->at,
                sc_parse_switch(scalar(parser, node, tr("on or off")), &on, &parser->error));
    return on;
}

uint32_t doc_choice(parser_t *parser, const doc_node_t *node, const char *const *names,
                    size_t count, const char *kind) {
    int32_t index = 0;
    parse_check(parser, node->at,
                sc_choose_name(scalar(parser, node, tr("a name")), names, count, kind, &index,
                               &parser->error));
    return (uint32_t)index;
}

static double any_number(parser_t *parser, const doc_node_t *node) {
    double value = 0;
    parse_check(parser, node->at,
                sc_parse_number(scalar(parser, node, tr("a number")), &value, &parser->error));
    return value;
}

double doc_number(parser_t *parser, const doc_node_t *node, double low, double high) {
    const double value = any_number(parser, node);
    if (value < low || value > high) {
        parse_fail(parser, node->at, "`%.80s` cannot be %s; give a value from %s to %s", node->key,
                   node->text, sc_format_double(low).text, sc_format_double(high).text);
    }
    return value;
}

int32_t doc_whole(parser_t *parser, const doc_node_t *node, int32_t low, int32_t high) {
    const double value = doc_number(parser, node, low, high);
    if (value != floor(value)) {
        parse_fail(parser, node->at, "`%.80s` cannot be %s; give a whole number", node->key,
                   node->text);
    }
    return (int32_t)value;
}

float doc_float(parser_t *parser, const doc_node_t *node) {
    const double value = any_number(parser, node);
    if (fabs(value) >= FLOAT_EDGE) {
        parse_fail(parser, node->at, "`%.80s` cannot be %s; give a smaller number", node->key,
                   node->text);
    }
    return (float)value;
}

double doc_number_or(parser_t *parser, const doc_node_t *map, const char *key, double low,
                     double high, double usual) {
    const doc_node_t *node = doc_get(map, key);
    return node ? doc_number(parser, node, low, high) : usual;
}

const doc_node_t *doc_tuple(parser_t *parser, const doc_node_t *list, uint32_t count,
                            const char *form) {
    if (list->kind != DOC_LIST) {
        fail_kind(parser, list, form);
    }
    if (list->count != count) {
        const bool may_be_split = list->count > count && list->first->kind == DOC_TEXT;
        parse_fail(parser, list->at, "`%.80s` needs %u values here, not %u; give %s%s", list->key,
                   count, list->count, form,
                   may_be_split ? tr(", and use a decimal point, not a comma") : "");
    }
    return list->first;
}

static double coordinate(parser_t *parser, const doc_node_t *node) {
    const double value = any_number(parser, node);
    if (fabs(value) > SC_MAX_WORLD_DISTANCE) {
        parse_fail(parser, node->at,
                   "%s is past the limit of %d km from the origin; move it nearer", node->text,
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
    return value;
}

sc_point doc_point(parser_t *parser, const doc_node_t *node) {
    const doc_node_t *first = doc_tuple(parser, node, 3, "[x, y, z]");
    const double x = coordinate(parser, first);
    const double y = coordinate(parser, first->next);
    return (sc_point){x, y, coordinate(parser, first->next->next)};
}

uint32_t doc_colour(parser_t *parser, const doc_node_t *node) {
    const char *text = scalar(parser, node, tr("a colour like \"#c03020\""));
    const char *digits = text + (text[0] == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 6)) {
        parse_fail(parser, node->at, "\"%.80s\" is not a colour; write one like \"#c03020\"", text);
    }
    const uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    return length == 6 ? value
                       : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
}
