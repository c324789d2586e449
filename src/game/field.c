#include "game/field.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "game/field_table.h"

enum {
    MAX_NAME_LENGTH = 64
};

const char *const SC_HERO_NAMES[SC_MAX_HEROES] = {"hero",  "hero2", "hero3", "hero4",
                                                  "hero5", "hero6", "hero7", "hero8"};
static const char *const CAMERA_NAMES[SC_MAX_HEROES] = {"camera",  "camera2", "camera3", "camera4",
                                                        "camera5", "camera6", "camera7", "camera8"};
static const char *const ANIM_NAMES[SC_MAX_HEROES] = {"anim",  "anim2", "anim3", "anim4",
                                                      "anim5", "anim6", "anim7", "anim8"};
static const char *const TAKEN_NAMES[] = {"hero", "camera", "anim", "self"};

/* ---- Who can be named ------------------------------------------------------------------------ */

bool sc_is_field_word(const char *name) {
    bool plain = name != NULL && *name && *name != '-' && strlen(name) <= MAX_NAME_LENGTH;
    for (const unsigned char *c = (const unsigned char *)name; plain && *c; c++) {
        plain = *c >= 0x80 || strchr("abcdefghijklmnopqrstuvwxyz", *c | 0x20) ||
                strchr("0123456789_-", *c);
    }
    return plain;
}

sc_result sc_check_guard_name(const char *name, sc_error *error) {
    if (sc_find_name(name, TAKEN_NAMES, COUNT_OF(TAKEN_NAMES)) >= 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "\"%s\" already names a group of fields; give the guard another name", name);
    }
    if (!sc_is_field_word(name)) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "\"%.80s\" cannot name a guard in a field; use up to %d letters, digits, _ and -", name,
            MAX_NAME_LENGTH);
    }
    return SC_OK;
}

static bool names_a_guard(const sc_level_desc *desc, const char *name) {
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        if (sc_same_name(desc->guards[i].name, name)) {
            return true;
        }
    }
    return false;
}

const char *sc_spare_guard_name(const sc_level_desc *desc, uint32_t slot, sc_arena *arena) {
    char *name = sc_arena_alloc(arena, MAX_NAME_LENGTH, 1);
    if (name != NULL) {
        snprintf(name, MAX_NAME_LENGTH, "guard%u", slot + 1);
    }
    for (uint32_t again = 2; name != NULL && names_a_guard(desc, name); again++) {
        snprintf(name, MAX_NAME_LENGTH, "guard%u_%u", slot + 1, again);
    }
    return name;
}

static bool is_free(const sc_level_desc *desc, const sc_field_owner *owners, uint32_t count,
                    const char *name) {
    uint32_t uses = 0;
    for (uint32_t i = 0; i < count; i++) {
        uses += sc_same_name(owners[i].name, name);
    }
    return uses == 1 && !names_a_guard(desc, name) && !sc_same_name(name, "flag") &&
           sc_find_name(name, TAKEN_NAMES, COUNT_OF(TAKEN_NAMES)) < 0;
}

static bool list_owners(sc_field_scope *scope, const sc_level_desc *desc, sc_arena *arena) {
    const size_t room = (size_t)desc->trigger_count + desc->solid_count;
    sc_field_owner *all = sc_arena_alloc(arena, 2 * room, sizeof *all);
    uint32_t count = 0;
    if (all == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        all[count] = (sc_field_owner){desc->triggers[i].name, (int16_t)i};
        count += sc_is_field_word(desc->triggers[i].name);
    }
    const uint32_t triggers = count;
    for (uint32_t i = 0, body = 0; i < desc->solid_count && body < SC_MAX_MOVABLE_SOLIDS; i++) {
        all[count] = (sc_field_owner){desc->solids[i].name, (int16_t)body};
        count += desc->solids[i].movable && sc_is_field_word(desc->solids[i].name);
        body += desc->solids[i].movable;
    }
    sc_field_owner *kept = all + room;
    for (uint32_t i = 0; i < count; i++) {
        if (is_free(desc, all, count, all[i].name)) {
            kept[scope->trigger_count + scope->solid_count] = all[i];
            ++*(i < triggers ? &scope->trigger_count : &scope->solid_count);
        }
    }
    scope->triggers = kept;
    scope->solids = kept + scope->trigger_count;
    return true;
}

bool sc_field_scope_init(sc_field_scope *scope, const sc_level_desc *desc,
                         const sc_capacity *capacity, sc_arena *arena) {
    const uint32_t count = desc->guard_count + capacity->spawned_guards;
    const char **guards = sc_arena_alloc(arena, count, sizeof *guards);
    bool made = guards != NULL;
    for (uint32_t i = 0; i < count && made; i++) {
        guards[i] =
            i < desc->guard_count ? desc->guards[i].name : sc_spare_guard_name(desc, i, arena);
        made = guards[i] != NULL;
    }
    *scope = (sc_field_scope){.guards = guards,
                              .guard_count = count,
                              .hero_count = capacity->heroes,
                              .flags = desc->flags,
                              .flag_count = desc->flag_count,
                              .desc = desc};
    return made && list_owners(scope, desc, arena);
}

/* ---- Listing and finding --------------------------------------------------------------------- */

/* The fields of some owners of one group. */
typedef struct field_span {
    sc_field_group group;
    uint32_t first, count;
} field_span_t;

enum {
    SPANS = 11
};

/* The first hero and the guards lead, so that a guard keeps a name that a later group has too. */
static void list_spans(const sc_field_scope *scope, uint32_t heroes, field_span_t spans[SPANS]) {
    const uint32_t others = heroes > 1 ? heroes - 1 : 0;
    const field_span_t all[SPANS] = {{SC_GROUP_GAME, 0, 1},
                                     {SC_GROUP_HERO, 0, 1},
                                     {SC_GROUP_CAMERA, 0, 1},
                                     {SC_GROUP_ANIM, 0, 1},
                                     {SC_GROUP_GUARD, 0, scope->guard_count},
                                     {SC_GROUP_HERO, 1, others},
                                     {SC_GROUP_CAMERA, 1, others},
                                     {SC_GROUP_ANIM, 1, others},
                                     {SC_GROUP_FLAG, 0, scope->flag_count},
                                     {SC_GROUP_TRIGGER, 0, scope->trigger_count},
                                     {SC_GROUP_SOLID, 0, scope->solid_count}};
    memcpy(spans, all, sizeof all);
}

static sc_field field_of(const sc_field_scope *scope, sc_field_group group, uint32_t nth,
                         uint32_t row) {
    const sc_field_owner *owners = group == SC_GROUP_TRIGGER ? scope->triggers : scope->solids;
    return (sc_field){(uint8_t)group, (uint8_t)row,
                      (int16_t)(group >= SC_GROUP_TRIGGER ? owners[nth].index : (int32_t)nth)};
}

uint32_t sc_field_count(const sc_field_scope *scope) {
    field_span_t spans[SPANS];
    uint32_t count = 0;
    list_spans(scope, scope->hero_count, spans);
    for (size_t i = 0; i < SPANS; i++) {
        count += spans[i].count * SC_FIELD_TABLES[spans[i].group].count;
    }
    return count;
}

sc_field sc_field_at(const sc_field_scope *scope, uint32_t index) {
    field_span_t spans[SPANS];
    list_spans(scope, scope->hero_count, spans);
    for (const field_span_t *span = spans; span < spans + SPANS; span++) {
        const uint32_t rows = SC_FIELD_TABLES[span->group].count;
        if (index < span->count * rows) {
            return field_of(scope, span->group, span->first + index / rows, index % rows);
        }
        index -= span->count * rows;
    }
    return (sc_field){0};
}

bool sc_field_is_in(sc_field field, const sc_field_scope *scope) {
    for (uint32_t i = 0, count = sc_field_count(scope); i < count; i++) {
        if (sc_field_same(sc_field_at(scope, i), field)) {
            return true;
        }
    }
    return false;
}

static const sc_field_row *row_of(sc_field field) {
    return &SC_FIELD_TABLES[field.group].rows[field.row];
}

const sc_field_info *sc_field_describe(sc_field field) {
    return &row_of(field)->info;
}

bool sc_field_is_presentation(sc_field field) {
    return (field.group == SC_GROUP_CAMERA || field.group == SC_GROUP_ANIM) &&
           row_of(field)->storage != SC_STORED_NOWHERE;
}

static const char *name_among(const sc_field_owner *owners, int16_t index) {
    while (owners->index != index) {
        owners++;
    }
    return owners->name;
}

/* The part before the dot, or NULL. */
static const char *owner_name(sc_field field, const sc_field_scope *scope) {
    switch (field.group) {
    case SC_GROUP_HERO:
        return SC_HERO_NAMES[field.index];
    case SC_GROUP_CAMERA:
        return CAMERA_NAMES[field.index];
    case SC_GROUP_ANIM:
        return ANIM_NAMES[field.index];
    case SC_GROUP_GUARD:
        return field.index == SC_SELF ? "self" : scope->guards[field.index];
    case SC_GROUP_FLAG:
        return "flag";
    case SC_GROUP_TRIGGER:
        return name_among(scope->triggers, field.index);
    case SC_GROUP_SOLID:
        return name_among(scope->solids, field.index);
    default:
        return NULL;
    }
}

static const char *member_name(sc_field field, const sc_field_scope *scope) {
    return field.group == SC_GROUP_FLAG ? scope->flags[field.index].name : row_of(field)->info.name;
}

sc_field_text sc_field_name(sc_field field, const sc_field_scope *scope) {
    const char *owner = owner_name(field, scope);
    sc_field_text name;
    snprintf(name.text, sizeof name.text, "%s%s%s", owner ? owner : "", owner ? "." : "",
             member_name(field, scope));
    return name;
}

/* Tries every row of one owner, leaving the field at the one that matches. */
static bool owner_has(sc_field *field, const char *owner, const char *name,
                      const sc_field_scope *scope) {
    if (owner != NULL) {
        name = sc_after_prefix(name, owner);
        name = name != NULL ? sc_after_prefix(name, ".") : NULL;
    }
    for (field->row = 0; name != NULL && field->row < SC_FIELD_TABLES[field->group].count;
         field->row++) {
        if (sc_same_name(name, member_name(*field, scope))) {
            return true;
        }
    }
    return false;
}

static sc_result fail_to_find(const char *name, const sc_field_scope *scope, sc_error *error) {
    if (!scope->has_self && sc_after_prefix(name, "self.")) {
        return SC_FAIL(error, SC_UNKNOWN_NAME,
                       "\"self\" means a guard only inside its tree; use the guard's name");
    }
    int32_t flag = 0;
    if (sc_after_prefix(name, "flag.") &&
        sc_flag_find(sc_after_prefix(name, "flag."), scope, &flag, error) != SC_OK) {
        return SC_UNKNOWN_NAME;
    }
    sc_suggestion suggestion = {.typed = name, .grouped = true};
    for (uint32_t i = 0; i < sc_field_count(scope); i++) {
        sc_suggest(&suggestion, sc_field_name(sc_field_at(scope, i), scope).text);
    }
    for (uint8_t row = 0; scope->has_self && row < SC_FIELD_TABLES[SC_GROUP_GUARD].count; row++) {
        sc_suggest(&suggestion,
                   sc_field_name((sc_field){SC_GROUP_GUARD, row, SC_SELF}, scope).text);
    }
    return sc_unknown_name(&suggestion, "field", error);
}

/* Every hero can be named, whether or not the level has room for it. */
sc_result sc_field_find(const char *name, const sc_field_scope *scope, sc_field *field,
                        sc_error *error) {
    field_span_t spans[SPANS];
    list_spans(scope, SC_MAX_HEROES, spans);
    for (const field_span_t *span = spans; span < spans + SPANS; span++) {
        const sc_field_owner *owners =
            span->group == SC_GROUP_TRIGGER ? scope->triggers : scope->solids;
        for (uint32_t nth = span->first; nth < span->first + span->count; nth++) {
            *field = field_of(scope, span->group, nth, 0);
            const char *owner =
                span->group >= SC_GROUP_TRIGGER ? owners[nth].name : owner_name(*field, scope);
            if (owner_has(field, owner, name, scope)) {
                return SC_OK;
            }
        }
    }
    *field = (sc_field){SC_GROUP_GUARD, .index = SC_SELF};
    return scope->has_self && owner_has(field, "self", name, scope)
               ? SC_OK
               : fail_to_find(name, scope, error);
}

sc_result sc_flag_find(const char *name, const sc_field_scope *scope, int32_t *flag,
                       sc_error *error) {
    sc_suggestion suggestion = {.typed = name};
    for (*flag = 0; (uint32_t)*flag < scope->flag_count; ++*flag) {
        if (sc_same_name(scope->flags[*flag].name, name)) {
            return SC_OK;
        }
    }
    if (scope->flag_count == 0) {
        return SC_FAIL(error, SC_UNKNOWN_NAME,
                       "\"%.80s\" is not a flag, as the level has none; list it under `flags`",
                       name);
    }
    for (uint32_t i = 0; i < scope->flag_count; i++) {
        sc_suggest(&suggestion, scope->flags[i].name);
    }
    return sc_unknown_name(&suggestion, "flag", error);
}

const char *sc_solid_name(const sc_level_desc *desc, int32_t solid) {
    if (solid == SC_NO_SOLID) {
        return "none";
    }
    const bool is_named = (uint32_t)solid < desc->solid_count && desc->solids[solid].name != NULL;
    return is_named ? desc->solids[solid].name : "";
}

sc_result sc_solid_find(const char *name, const sc_field_scope *scope, int32_t *solid,
                        sc_error *error) {
    const int32_t count = scope->desc != NULL ? (int32_t)scope->desc->solid_count : 0;
    for (*solid = SC_NO_SOLID; *solid < count; ++*solid) {
        if (sc_same_name(sc_solid_name(scope->desc, *solid), name)) {
            return SC_OK;
        }
    }
    sc_suggestion suggestion = {.typed = name};
    for (int32_t i = SC_NO_SOLID; i < count; i++) {
        if (*sc_solid_name(scope->desc, i)) {
            sc_suggest(&suggestion, sc_solid_name(scope->desc, i));
        }
    }
    return sc_unknown_name(&suggestion, "solid", error);
}

/* ---- Values ---------------------------------------------------------------------------------- */

double sc_field_value(sc_field field, const sc_game_state *game) {
    const sc_field_row *row = row_of(field);
    if (game->figure != NULL && field.group == SC_GROUP_HERO && field.index == 0) {
        return sc_field_of_figure(row->info.name, game);
    }
    const char *owner = sc_field_owner_of(field, game);
    if (owner == NULL) {
        return row->info.kind == SC_FIELD_SOLID ? SC_NO_SOLID : 0;
    }
    const void *member = owner + row->offset;
    const sc_point origin = sc_world_origin(game->level->desc->world);
    switch (row->storage) {
    case SC_STORED_NOWHERE:
        return row->compute(game, field.index);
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

static sc_field_text list_members(const sc_field_info *info, uint64_t set) {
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
        return list_members(info, (uint64_t)value);
    }
    if (info->kind == SC_FIELD_NAME) {
        snprintf(out.text, sizeof out.text, "%s", info->names[(uint32_t)value]);
    } else if (info->kind == SC_FIELD_SOLID) {
        snprintf(out.text, sizeof out.text, "%s", sc_solid_name(game->level->desc, (int32_t)value));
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
