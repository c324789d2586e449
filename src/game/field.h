/* The named values of a tick, which feed traces, conditions, plots and comparisons. */
#ifndef SC_GAME_FIELD_H
#define SC_GAME_FIELD_H

#include "base/arena.h"
#include "game/level_desc.h"

typedef struct sc_game_state sc_game_state;

/* From SC_FIELD_NAME on they are not numbers to a user. */
typedef enum sc_field_kind {
    SC_FIELD_NUMBER,
    SC_FIELD_COUNT,
    SC_FIELD_FLAG,  /* 0 or 1 */
    SC_FIELD_NAME,  /* an index into `names` */
    SC_FIELD_SET,   /* a bit for each of `names` */
    SC_FIELD_SOLID, /* its number, or SC_NO_SOLID; its text is its name */
    SC_FIELD_HASH   /* its number is only the top 53 bits; its text is whole */
} sc_field_kind;

typedef struct sc_field_info {
    const char *name; /* the part after the dot */
    sc_field_kind kind;
    const char *unit;
    const char *const *names;
    uint32_t name_count;
} sc_field_info;

/* What the part before the dot names. */
typedef enum sc_field_group {
    SC_GROUP_GAME, /* there is no such part */
    SC_GROUP_HERO,
    SC_GROUP_CAMERA,
    SC_GROUP_ANIM,
    SC_GROUP_GUARD,
    SC_GROUP_FLAG,
    SC_GROUP_TRIGGER,
    SC_GROUP_SOLID,
    SC_FIELD_GROUPS
} sc_field_group;

enum {
    SC_NO_GUARD = -1,
    SC_SELF = -2 /* as a guard's index: the one whose tree this is */
};

typedef struct sc_field {
    uint8_t group, row;
    int16_t index; /* of the hero, guard, flag, trigger or body */
} sc_field;

/* A trigger or a movable solid whose name is a word that nothing else has. */
typedef struct sc_field_owner {
    const char *name;
    int16_t index;
} sc_field_owner;

/* All that can be named in one level. */
typedef struct sc_field_scope {
    const char *const *guards;
    const sc_flag_desc *flags;
    const sc_field_owner *triggers, *solids;
    uint32_t hero_count, guard_count, flag_count, trigger_count, solid_count;
    const sc_level_desc *desc; /* for the names of all its solids; may be NULL */
    bool has_self;             /* inside a tree */
} sc_field_scope;

extern const char *const SC_HERO_NAMES[SC_MAX_HEROES];

/* It points into the description and the arena. False if memory ran out. */
bool sc_field_scope_init(sc_field_scope *scope, const sc_level_desc *desc,
                         const sc_capacity *capacity, sc_arena *arena);

/* The name of the guard that is spawned into a slot beyond the level's own. NULL with no memory. */
const char *sc_spare_guard_name(const sc_level_desc *desc, uint32_t slot, sc_arena *arena);

typedef struct sc_field_text {
    char text[384];
} sc_field_text;

/* Every field of a level in order, `tick` first. */
uint32_t sc_field_count(const sc_field_scope *scope);
sc_field sc_field_at(const sc_field_scope *scope, uint32_t index);

sc_result sc_field_find(const char *name, const sc_field_scope *scope, sc_field *field,
                        sc_error *error);

sc_result sc_flag_find(const char *name, const sc_field_scope *scope, int32_t *flag,
                       sc_error *error);

/* The first solid with this name; or for "none", SC_NO_SOLID. */
sc_result sc_solid_find(const char *name, const sc_field_scope *scope, int32_t *solid,
                        sc_error *error);

/* "none" for SC_NO_SOLID, and empty for a solid that has no name. */
const char *sc_solid_name(const sc_level_desc *desc, int32_t solid);

static inline bool sc_field_same(sc_field a, sc_field b) {
    return a.group == b.group && a.row == b.row && a.index == b.index;
}

/* Whether one that was found in another scope names something in this one. */
bool sc_field_is_in(sc_field field, const sc_field_scope *scope);

/* A camera's or an animator's, other than the aim. */
bool sc_field_is_presentation(sc_field field);

/* Whether a name can be part of a field's; and can be a guard's, which no group has taken. */
bool sc_is_field_word(const char *name);
sc_result sc_check_guard_name(const char *name, sc_error *error);

const sc_field_info *sc_field_describe(sc_field field);
sc_field_text sc_field_name(sc_field field, const sc_field_scope *scope);

/* Positions are in the file's own coordinates. The fields of an actor that is not there are 0. */
double sc_field_value(sc_field field, const sc_game_state *game);

/* The value as a trace prints it: "1.2500", "chase", "jump coyote". */
sc_field_text sc_field_format(sc_field field, const sc_game_state *game);

#endif
