/* `flags` and `triggers`. */
#include "game/triggers.h"

#include "base/name_lookup.h"
#include "level/sections/drive.h"
#include "level/sections/sections.h"

static const double DEFAULT_RADIUS = 0.5, MAX_RADIUS = 1e4; /* metres */
static const double MAX_AMOUNT = 1e4;

static void read_flags(loader_t *loader) {
    parser_t *parser = loader->parser;
    sc_level_desc *desc = &loader->out->desc;
    const doc_node_t *map = doc_get(loader->root, "flags");
    sc_flag_desc *flags =
        loader_extend(loader, desc->flags, desc->flag_count, doc_count(map), sizeof *flags);
    const sc_field_scope of_maps = {.flags = flags, .flag_count = desc->flag_count};
    desc->flags = flags;
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        int32_t known = 0;
        if (of_maps.flag_count > 0 && sc_flag_find(entry->key, &of_maps, &known, NULL) == SC_OK) {
            flags[known].start = read_flag_value(parser, entry);
            continue;
        }
        if (desc->flag_count == SC_MAX_FLAGS) {
            parse_fail(parser, entry->key_at, "there are over %d flags; use fewer", SC_MAX_FLAGS);
        }
        if (!sc_is_field_word(entry->key)) {
            parse_fail(parser, entry->key_at,
                       "\"%.80s\" cannot name a flag; use letters, digits, _ and -", entry->key);
        }
        flags[desc->flag_count++] = (sc_flag_desc){entry->key, read_flag_value(parser, entry)};
    }
}

int32_t read_flag_value(parser_t *parser, const doc_node_t *node) {
    bool on = false;
    const bool is_switch =
        node->kind == DOC_TEXT && sc_parse_switch(node->text, &on, NULL) == SC_OK;
    return is_switch ? on : doc_whole(parser, node, -INT32_MAX, INT32_MAX);
}

sc_vec3 read_vector(parser_t *parser, const doc_node_t *node, double low, double high) {
    const doc_node_t *first = doc_tuple(parser, node, 3, "[x, y, z]");
    const float x = (float)doc_number(parser, first, low, high);
    const float y = (float)doc_number(parser, first->next, low, high);
    return vec3(x, y, (float)doc_number(parser, first->next->next, low, high));
}

static bool is_on(parser_t *parser, const doc_node_t *map, const char *key) {
    return doc_get(map, key) && doc_switch(parser, doc_get(map, key));
}

static void read_flag_effects(const loader_t *loader, const doc_node_t *map, sc_effect effect,
                              sc_array *effects) {
    parser_t *parser = loader->parser;
    const sc_field_scope scope = {.flags = loader->out->desc.flags,
                                  .flag_count = loader->out->desc.flag_count};
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        int32_t flag = 0;
        parse_check(parser, entry->key_at, sc_flag_find(entry->key, &scope, &flag, &parser->error));
        effect.flag = (uint32_t)flag;
        effect.value = read_flag_value(parser, entry);
        PARSER_ADD(parser, effects, &effect);
    }
}

static void read_effect(const loader_t *loader, const doc_node_t *node, uint32_t kind,
                        sc_array *effects) {
    parser_t *parser = loader->parser;
    sc_effect effect = {.kind = kind};
    switch (SC_EFFECTS[kind].argument) {
    case SC_TAKES_SWITCH:
        if (!doc_switch(parser, node)) {
            return;
        }
        break;
    case SC_TAKES_AMOUNT:
        effect.amount = (float)doc_number(parser, node, -MAX_AMOUNT, MAX_AMOUNT);
        break;
    case SC_TAKES_RADIUS:
        effect.amount = (float)doc_number(parser, node, 0, MAX_RADIUS);
        break;
    case SC_TAKES_VECTOR:
        effect.vector = read_vector(parser, node, -(double)SC_MAX_SPEED, (double)SC_MAX_SPEED);
        break;
    case SC_TAKES_PLACE:
        effect.vector = loader_position(loader, node);
        break;
    case SC_TAKES_FLAGS:
        read_flag_effects(loader, node, effect, effects);
        return;
    }
    PARSER_ADD(parser, effects, &effect);
}

static void read_shape(const loader_t *loader, const doc_node_t *item, sc_trigger_desc *trigger) {
    parser_t *parser = loader->parser;
    static const char *const SHAPES[] = {[SC_TRIGGER_SPHERE] = "at", [SC_TRIGGER_BOX] = "box"};
    if (doc_get(item, "if") && !doc_get(item, "at") && !doc_get(item, "box")) {
        static const char *const NEED_A_PLACE[] = {"radius", "use", "attack"};
        for (size_t i = 0; i < COUNT_OF(NEED_A_PLACE); i++) {
            if (doc_get(item, NEED_A_PLACE[i])) {
                parse_fail(parser, doc_get(item, NEED_A_PLACE[i])->key_at,
                           "`%s` needs a place; give the trigger `at` or `box`", NEED_A_PLACE[i]);
            }
        }
        trigger->shape = SC_TRIGGER_ANYWHERE;
        return;
    }
    trigger->shape =
        (sc_trigger_shape)doc_one_of(parser, item, SHAPES, COUNT_OF(SHAPES), tr("a trigger"));
    if (trigger->shape == SC_TRIGGER_SPHERE) {
        trigger->at = loader_position(loader, doc_get(item, "at"));
        trigger->radius =
            (float)doc_number_or(parser, item, "radius", 0, MAX_RADIUS, DEFAULT_RADIUS);
        return;
    }
    if (doc_get(item, "radius")) {
        parse_fail(parser, doc_get(item, "radius")->key_at, "`%s` does not go with `%s`; remove it",
                   "radius", "box");
    }
    const doc_node_t *first =
        doc_tuple(parser, doc_get(item, "box"), 2, tr("two opposite corners, each [x, y, z]"));
    const sc_vec3 a = loader_position(loader, first);
    const sc_vec3 b = loader_position(loader, first->next);
    trigger->box = (sc_aabb){vec_min(a, b), vec_max(a, b)};
    trigger->at = vec_scale(vec_add(a, b), 0.5f);
}

static bool is_taken(const sc_level_desc *desc, const char *name) {
    bool taken = sc_same_name(name, "flag") ||
                 sc_find_name(name, SC_HERO_NAMES, SC_MAX_HEROES) >= 0 ||
                 sc_check_guard_name(name, NULL) != SC_OK;
    for (uint32_t i = 0; i < desc->guard_count && !taken; i++) {
        taken = sc_same_name(desc->guards[i].name, name);
    }
    for (uint32_t i = 0; i < desc->trigger_count && !taken; i++) {
        taken = desc->triggers[i].name && sc_same_name(desc->triggers[i].name, name);
    }
    for (uint32_t i = 0; i < desc->solid_count && !taken; i++) {
        taken = desc->solids[i].movable && desc->solids[i].name &&
                sc_same_name(desc->solids[i].name, name);
    }
    return taken;
}

static sc_trigger_desc read_trigger(const loader_t *loader, const doc_node_t *item) {
    parser_t *parser = loader->parser;
    const doc_node_t *name = doc_get(item, "name");
    const doc_node_t *condition = doc_get(item, "if");
    sc_trigger_desc trigger = {.name = doc_text_or(parser, name, NULL), .line = item->at.line};
    if (sc_is_field_word(trigger.name) && is_taken(&loader->out->desc, trigger.name)) {
        parse_fail(parser, name->at,
                   "\"%s\" already names something that has fields; give the trigger another name",
                   trigger.name);
    }
    read_shape(loader, item, &trigger);
    trigger.use = is_on(parser, item, "use");
    trigger.attack = is_on(parser, item, "attack");
    trigger.once = is_on(parser, item, "once");
    trigger.delay = (float)doc_number_or(parser, item, "delay", 0, SC_MAX_WAIT, 0);
    trigger.every = (float)doc_number_or(parser, item, "every", 0, SC_MAX_WAIT, 0);
    trigger.condition = condition ? doc_text(parser, condition) : NULL;
    sc_array *effects = parser_array(parser, parser->kept);
    for (uint32_t kind = SC_FIRST_PUBLIC_EFFECT; kind < SC_EFFECT_COUNT; kind++) {
        const doc_node_t *node = doc_get(item, SC_EFFECTS[kind].name);
        if (node) {
            read_effect(loader, node, kind, effects);
        }
    }
    trigger.effects = effects->items;
    trigger.effect_count = (uint32_t)effects->count;
    return trigger;
}

static const char *const *list_keys(parser_t *parser) {
    static const char *const OWN[] = {"name",   "at",   "radius", "box",   "use",
                                      "attack", "once", "if",     "delay", "every"};
    const char **keys =
        PARSER_NEW(parser, &parser->scratch, const char *, COUNT_OF(OWN) + SC_EFFECT_COUNT);
    size_t count = 0;
    for (; count < COUNT_OF(OWN); count++) {
        keys[count] = OWN[count];
    }
    for (uint32_t kind = SC_FIRST_PUBLIC_EFFECT; kind < SC_EFFECT_COUNT; kind++) {
        keys[count++] = SC_EFFECTS[kind].name;
    }
    return keys;
}

void read_triggers(loader_t *loader) {
    parser_t *parser = loader->parser;
    sc_level_desc *desc = &loader->out->desc;
    const doc_node_t *list = doc_get(loader->root, "triggers");
    const char *const *keys = list_keys(parser);
    read_flags(loader);
    sc_trigger_desc *triggers = loader_extend(loader, desc->triggers, desc->trigger_count,
                                              doc_count(list), sizeof *triggers);
    desc->triggers = triggers;
    for (const doc_node_t *item = doc_items(parser, list, SC_MAX_TRIGGERS - desc->trigger_count);
         item; item = item->next) {
        doc_check_keys(parser, item, keys);
        triggers[desc->trigger_count] = read_trigger(loader, item);
        desc->trigger_count++;
    }
}

void check_trigger_conditions(const loader_t *loader) {
    const doc_node_t *list = doc_get(loader->root, "triggers");
    const sc_field_scope scope = game_scope(loader);
    check_drive_conditions(loader, &scope);
    for (const doc_node_t *item = doc_items(loader->parser, list, SC_MAX_TRIGGERS); item;
         item = item->next) {
        if (doc_get(item, "if")) {
            check_game_condition(loader, doc_get(item, "if"));
        }
    }
}
