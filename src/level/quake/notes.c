/* A bare map's notes: what a player of Quake would know, or would have to find out. */
#include <string.h>

#include "base/translate.h"
#include "game/triggers.h"
#include "level/quake/entity.h"

enum {
    MAX_NAMES_LISTED = 6,
    MAX_PLACES_LISTED = 6
};

#define NOTE(parser, notes, ...)                                                                   \
    add_note(parser, notes, parser_printf(parser, (parser)->kept, __VA_ARGS__))

static void add_note(parser_t *parser, sc_array *notes, const char *note) {
    PARSER_ADD(parser, notes, &note);
}

static const char *place_of(const loader_t *loader, const sc_trigger_desc *trigger) {
    const sc_point at = sc_world_point(loader->out->desc.world, trigger->at);
    return parser_printf(loader->parser, &loader->parser->scratch, "[%.0f, %.0f, %.0f]",
                         round(at.x) + 0.0, round(at.y) + 0.0, round(at.z) + 0.0);
}

static bool is_exit(const sc_trigger_desc *trigger) {
    return trigger->shape == SC_TRIGGER_BOX && sc_find_effect(trigger, "goal");
}

/* The triggers that need this key, or with NULL the sword. Empty if there are none. */
static const char *list_needing(const loader_t *loader, const char *key) {
    parser_t *parser = loader->parser;
    const sc_level_desc *desc = &loader->out->desc;
    const char *flag = key ? parser_printf(parser, &parser->scratch, "flag.%s ", key) : NULL;
    const char *list = "";
    for (uint32_t i = 0, count = 0; i < desc->trigger_count && count <= MAX_NAMES_LISTED; i++) {
        const sc_trigger_desc *trigger = &desc->triggers[i];
        const bool needs =
            flag ? trigger->condition && strstr(trigger->condition, flag) : trigger->attack;
        if (needs && trigger->name) {
            list = parser_printf(parser, &parser->scratch, "%s%s%s", list, count > 0 ? ", " : "",
                                 count < MAX_NAMES_LISTED ? trigger->name : "...");
            count++;
        }
    }
    return list;
}

void quake_add_notes(const loader_t *loader, level_text_t *text) {
    parser_t *parser = loader->parser;
    const sc_level_desc *desc = &loader->out->desc;
    const pending_trigger_t *const *pending = loader->quake->triggers->items;
    sc_array *notes = parser_array(parser, parser->kept);
    for (uint32_t i = 0; i < desc->trigger_count && notes->count < MAX_PLACES_LISTED; i++) {
        const sc_trigger_desc *trigger = &desc->triggers[i];
        if (is_exit(trigger)) {
            NOTE(parser, notes, tr("An exit is at %s, %.0f m from the start."),
                 place_of(loader, trigger), (double)vec_distance(trigger->at, desc->start));
        } else if (pending[i]->key) {
            const char *doors = list_needing(loader, pending[i]->key);
            NOTE(parser, notes, tr("%s lies at %s. It unlocks: %s."), pending[i]->key,
                 place_of(loader, trigger), *doors ? doors : "-");
        }
    }
    const char *struck = list_needing(loader, NULL);
    if (*struck) {
        NOTE(parser, notes, tr("What Quake's player shoots needs the sword: %s."), struck);
    }
    add_note(parser, notes,
             tr("The hero has the size, speed and jump of Quake's player, and cannot fly. Monsters "
                "are guards."));
    if (loader->quake->left_out) {
        NOTE(parser, notes, tr("These classes are left out: %s."), loader->quake->left_out);
    }
    text->notes = notes->items;
    text->note_count = notes->count;
}
