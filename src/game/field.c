#include "game/field.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "game/field_table.h"

uint32_t sc_field_count(const sc_actor_names *actor_names) {
    return SC_SHARED_FIELDS + actor_names->count * SC_GUARD_FIELDS;
}

sc_field sc_field_at(uint32_t index) {
    if (index < SC_SHARED_FIELDS) {
        return (sc_field){(uint16_t)index, SC_NO_GUARD};
    }
    const uint32_t among_guards = index - SC_SHARED_FIELDS;
    return (sc_field){(uint16_t)(among_guards % SC_GUARD_FIELDS),
                      (int16_t)(among_guards / SC_GUARD_FIELDS)};
}

static const sc_field_row *row_of(sc_field field) {
    return &(field.guard == SC_NO_GUARD ? SC_SHARED_FIELD_ROWS : SC_GUARD_FIELD_ROWS)[field.row];
}

const sc_field_info *sc_field_describe(sc_field field) {
    return &row_of(field)->info;
}

sc_field_text sc_field_name(sc_field field, const sc_actor_names *actor_names) {
    sc_field_text name;
    const char *member = sc_field_describe(field)->name;
    if (field.guard == SC_NO_GUARD) {
        snprintf(name.text, sizeof name.text, "%s", member);
    } else {
        const char *owner = field.guard == SC_SELF ? "self" : actor_names->names[field.guard];
        snprintf(name.text, sizeof name.text, "%s.%s", owner, member);
    }
    return name;
}

/* Every field of the level, and then those of `self`. */
static sc_field candidate(uint32_t index, const sc_actor_names *actor_names) {
    sc_field field = sc_field_at(index);
    if (index >= sc_field_count(actor_names)) {
        field.guard = SC_SELF;
    }
    return field;
}

static bool is_named(sc_field field, const char *name, const sc_actor_names *actor_names) {
    if (field.guard != SC_NO_GUARD) {
        name = sc_after_prefix(name,
                               field.guard == SC_SELF ? "self" : actor_names->names[field.guard]);
        name = name ? sc_after_prefix(name, ".") : NULL;
    }
    return name && sc_same_name(name, sc_field_describe(field)->name);
}

sc_result sc_field_find(const char *name, const sc_actor_names *actor_names, sc_field *field,
                        sc_error *error) {
    const uint32_t count =
        sc_field_count(actor_names) + (actor_names->has_self ? SC_GUARD_FIELDS : 0);
    for (uint32_t i = 0; i < count; i++) {
        *field = candidate(i, actor_names);
        if (is_named(*field, name, actor_names)) {
            return SC_OK;
        }
    }
    if (!actor_names->has_self && sc_after_prefix(name, "self.")) {
        return SC_FAIL(error, SC_UNKNOWN_NAME,
                       "\"self\" means a guard only inside its tree; use the guard's name");
    }
    sc_suggestion suggestion = {.typed = name, .grouped = true};
    for (uint32_t i = 0; i < count; i++) {
        sc_suggest(&suggestion, sc_field_name(candidate(i, actor_names), actor_names).text);
    }
    return sc_unknown_name(&suggestion, "field", error);
}

sc_result sc_check_guard_name(const char *name, sc_error *error) {
    static const char *const TAKEN[] = {"hero", "camera", "anim", "self"};
    enum {
        MAX_NAME_LENGTH = 64
    };
    if (sc_find_name(name, TAKEN, COUNT_OF(TAKEN)) >= 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "\"%s\" already names a group of fields; give the guard another name", name);
    }
    bool plain = *name && *name != '-' && strlen(name) <= MAX_NAME_LENGTH;
    for (const unsigned char *c = (const unsigned char *)name; plain && *c; c++) {
        plain = *c >= 0x80 || strchr("abcdefghijklmnopqrstuvwxyz", *c | 0x20) ||
                strchr("0123456789_-", *c);
    }
    if (!plain) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "\"%.80s\" cannot name a guard in a field; use up to %d letters, digits, _ and -", name,
            MAX_NAME_LENGTH);
    }
    return SC_OK;
}

double sc_field_value(sc_field field, const sc_game_state *game) {
    const sc_field_row *row = row_of(field);
    if (row->compute) {
        return row->compute(game);
    }
    const char *owner = field.guard == SC_NO_GUARD
                            ? (const char *)game->state
                            : (const char *)&game->state->guards[field.guard];
    const void *member = owner + row->offset;
    const sc_point origin = sc_world_origin(game->def->spawns.world);
    switch (row->storage) {
    case SC_STORED_X:
        return (double)*(const float *)member + origin.x;
    case SC_STORED_Y:
        return (double)*(const float *)member + origin.y;
    case SC_STORED_Z:
        return (double)*(const float *)member + origin.z;
    case SC_STORED_FLOAT:
        return (double)*(const float *)member;
    case SC_STORED_DOUBLE:
        return *(const double *)member;
    case SC_STORED_BOOL:
        return *(const bool *)member;
    case SC_STORED_WHOLE:
        break;
    }
    return *(const uint32_t *)member;
}

static sc_field_text list_members(const sc_field_info *info, uint32_t set) {
    sc_field_text list = {{0}};
    for (uint32_t i = 0; i < info->name_count; i++) {
        const size_t used = strlen(list.text);
        if ((set >> i) & 1U) {
            snprintf(list.text + used, sizeof list.text - used, "%s%s", used ? " " : "",
                     info->names[i]);
        }
    }
    return list;
}

sc_field_text sc_field_format(sc_field field, const sc_game_state *game) {
    const sc_field_info *info = sc_field_describe(field);
    sc_field_text out;
    if (info->kind == SC_FIELD_HASH) {
        snprintf(out.text, sizeof out.text, "%016" PRIx64, sc_game_state_hash(game));
        return out;
    }
    const double value = sc_field_value(field, game);
    if (info->kind == SC_FIELD_SET) {
        return list_members(info, (uint32_t)value);
    }
    if (info->kind == SC_FIELD_NAME) {
        snprintf(out.text, sizeof out.text, "%s", info->names[(uint32_t)value]);
    } else if (info->kind == SC_FIELD_NUMBER) {
        /* Whole numbers keep the locale's decimal mark, and a minus on zero, out of it. */
        const int64_t units = (int64_t)floor(fabs(value) * 1e4 + 0.5);
        snprintf(out.text, sizeof out.text, "%s%" PRId64 ".%04" PRId64,
                 value < 0 && units > 0 ? "-" : "", units / 10000, units % 10000);
    } else {
        snprintf(out.text, sizeof out.text, "%" PRId64, (int64_t)value);
    }
    return out;
}
