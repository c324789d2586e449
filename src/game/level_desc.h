/* The neutral description of a level: all that is played, whichever file or call it came from. The
 * readers fill one in; the game, the export and the writer take it from there. Every sc_vec3 place
 * is relative to the world's origin. A member that is added here needs a row in format/schemas.c.
 */
#ifndef SC_GAME_LEVEL_DESC_H
#define SC_GAME_LEVEL_DESC_H

#include "collision/body.h"
#include "collision/world.h"
#include "game/params.h"

enum {
    SC_LEVEL_FORMAT = 1,
    SC_MAX_TICKS = 10000000,
    SC_MAX_SOLIDS = 65536,
    SC_MAX_MOVABLE_SOLIDS = 4096,
    SC_MAX_ADDED_SOLIDS = SC_MAX_BODIES - SC_MAX_MOVABLE_SOLIDS,
    SC_MAX_GUARDS = 256,
    SC_MAX_TRIGGERS = 4096,
    SC_MAX_FLAGS = 4096,
    SC_MAX_PATH_POINTS = 1024,
    SC_MAX_SOLID_SPEED = 1000, /* metres a second */
    SC_MAX_SPIN = 3600,        /* degrees a second */
    SC_MAX_TURN = 36000,       /* degrees */
    SC_MAX_WAIT = 86400        /* seconds */
};

#define SC_PIT_DEPTH 2.0f /* metres below the lowest solid, unless the level says otherwise */

/* sRGB as 0xRRGGBB, or SC_STONE where none was given: draw that as dungeon stone. */
typedef uint32_t sc_colour;
#define SC_STONE UINT32_MAX

typedef enum sc_solid_kind {
    SC_SOLID_BOX,
    SC_SOLID_RAMP,
    SC_SOLID_STAIRS,
    SC_SOLID_TRIANGLES,
    SC_SOLID_MESH,
    SC_SOLID_GRID
} sc_solid_kind;

enum {
    SC_SOLID_KINDS = SC_SOLID_GRID + 1
};

extern const char *const SC_SOLID_NAMES[SC_SOLID_KINDS];

/* How the level drives a movable solid, in the terms of sconce(5). All zero if it does not. */
typedef struct sc_drive_desc {
    const sc_vec3 *path; /* offsets from where it is drawn */
    const float *rests;  /* seconds at each of those, in passing; there may be fewer, or none */
    uint32_t path_count, rest_count;
    float turn, speed, wait, hold, spin;
    bool loop, crushes;
    const char *moves_while, *present_while; /* conditions; NULL for none */
} sc_drive_desc;

/* Its triangles are the world's, wound anticlockwise seen from outside. A grid is the last solid.
 */
typedef struct sc_solid_desc {
    sc_solid_kind kind;
    const char *name; /* NULL if it has none */
    uint32_t line;    /* in the file; 0 if there is none */
    uint32_t first_triangle, triangle_count;
    sc_aabb box;
    sc_point low, high, at; /* of a box, ramp or stairs, as they were given */
    sc_vec3 up;             /* the way that a ramp or stairs rise: a unit vector along x or z */
    uint32_t steps;
    uint8_t surface; /* zone and SC_DEADLY; in a mesh or grid, ask sc_world_surface */
    sc_colour colour;
    bool movable;
    sc_vec3 pivot; /* of a movable one */
    sc_drive_desc drive;
} sc_solid_desc;

/* Whether it has only level tops and sheer sides. */
static inline bool sc_solid_is_block(const sc_solid_desc *solid) {
    return solid->kind == SC_SOLID_BOX || solid->kind == SC_SOLID_GRID;
}

typedef struct sc_grid_desc {
    const char *letters; /* row after row, with no hero, guard or torch; NULL with no grid */
    int32_t columns, rows;
    sc_point at;
    double cell, height;
} sc_grid_desc;

typedef struct sc_guard_desc {
    const char *name;
    sc_vec3 post;
    float yaw;
    const sc_node *nodes;  /* its tree; with none it has the usual one */
    const sc_leaf *leaves; /* a game's own. One with no `run` plays back what was recorded */
    const sc_vec3 *patrol;
    const sc_patrol_stop *stops; /* none, or one for each patrol point */
    const sc_setting *settings;
    const uint32_t *doors; /* solids that its paths lead through whenever they are off */
    uint32_t node_count, leaf_count, patrol_count, stop_count, setting_count, door_count;
} sc_guard_desc;

/* NULL if the guard walks straight on from that patrol point. */
static inline const sc_patrol_stop *sc_stop_at(const sc_guard_desc *guard, uint32_t point) {
    const sc_patrol_stop *stop = point < guard->stop_count ? &guard->stops[point] : NULL;
    return stop != NULL && (stop->wait > 0 || stop->faces) ? stop : NULL;
}

typedef struct sc_teleport_desc {
    sc_vec3 from, to;
} sc_teleport_desc;

typedef struct sc_flag_desc {
    const char *name;
    int32_t start;
} sc_flag_desc;

/* Something that a trigger does. Its row in SC_EFFECTS says which members it uses. */
typedef struct sc_effect {
    uint32_t kind;
    sc_vec3 vector;
    float amount;
    uint32_t flag;
    int32_t value;
} sc_effect;

typedef enum sc_trigger_shape {
    SC_TRIGGER_SPHERE,
    SC_TRIGGER_BOX,
    SC_TRIGGER_ANYWHERE, /* it has no place, only a condition */
    /* The rest stand for other keys of the level. */
    SC_TRIGGER_LANTERN, /* within lantern.reach of the capsule's axis */
    SC_TRIGGER_PAD,     /* within teleport.reach of the foot */
    SC_TRIGGER_BELOW,   /* the foot is lower than `at` */
    SC_TRIGGER_DEADLY   /* touching a deadly surface */
} sc_trigger_shape;

typedef struct sc_trigger_desc {
    const char *name; /* NULL if it has none */
    uint32_t line;
    sc_trigger_shape shape;
    sc_vec3 at; /* for a box, its middle */
    float radius;
    sc_aabb box;
    bool use, attack, once;
    float delay, every;    /* seconds; 0 for none */
    const char *condition; /* NULL for none */
    const sc_effect *effects;
    uint32_t effect_count;
} sc_trigger_desc;

/* Triangles about their own origin, for a solid that is added in play. */
typedef struct sc_shape_desc {
    const sc_vec3 *corners;
    const uint8_t *surfaces;
    uint32_t corner_count, triangle_count;
} sc_shape_desc;

typedef struct sc_level_desc {
    const char *title;
    const sc_world *world;
    const sc_colour *colours; /* by the world's triangle index; may be NULL */
    const sc_solid_desc *solids;
    sc_grid_desc grid;
    sc_vec3 start;
    float start_yaw;
    float pit;
    const sc_setting *settings;
    const sc_guard_desc *guards;
    const sc_vec3 *torches, *lanterns;
    const sc_teleport_desc *teleports;
    const sc_flag_desc *flags;
    const sc_trigger_desc *triggers;
    uint32_t solid_count, setting_count, guard_count, torch_count, lantern_count, teleport_count;
    uint32_t flag_count, trigger_count;

    /* What a recording's operations spawn and add. */
    const sc_guard_desc *guard_kinds;
    const sc_shape_desc *shapes;
    uint32_t guard_kind_count, shape_count;
} sc_level_desc;

/* The room that a game's state has for what comes in play. */
typedef struct sc_capacity {
    uint32_t heroes; /* in all */
    uint32_t spawned_guards, added_solids, noises;
    uint32_t tree_bytes; /* for each spawned guard, if no kind needs more */
} sc_capacity;

#endif
