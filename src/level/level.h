/* A loaded level: a place, who is in it, and perhaps a scenario. It never changes, so any number of
 * runs and threads can share one. Every sc_vec3 is relative to the world's origin. */
#ifndef LEVEL_LEVEL_H
#define LEVEL_LEVEL_H

#include "game/game_def.h"
#include "level/scenario.h"

enum {
    LEVEL_FORMAT = 1
};

/* sRGB as 0xRRGGBB, or LEVEL_STONE where none was given: draw that as dungeon stone. */
typedef uint32_t level_colour_t;
#define LEVEL_STONE UINT32_MAX

typedef enum level_view {
    LEVEL_VIEW_QUARTER,
    LEVEL_VIEW_FOLLOW,
    LEVEL_VIEW_TOP,
    LEVEL_VIEW_SPRITE
} level_view_t;

enum {
    LEVEL_VIEWS = LEVEL_VIEW_SPRITE + 1
};

extern const char *const LEVEL_VIEW_NAMES[LEVEL_VIEWS];

/* The quarter view's camera stands at its target + offset. Defaults are already filled in. */
typedef struct level_framing {
    bool fixed;     /* false: the target eases after the hero */
    sc_vec3 target; /* if fixed */
    sc_vec3 offset;
    float fov; /* vertical, in degrees */
} level_framing_t;

typedef struct level_text {
    const char *title;
    const char *const *notes; /* a paragraph each */
    uint32_t note_count;
} level_text_t;

typedef enum level_solid_kind {
    LEVEL_BOX,
    LEVEL_RAMP,
    LEVEL_STAIRS,
    LEVEL_TRIANGLES,
    LEVEL_MESH,
    LEVEL_GRID
} level_solid_kind_t;

enum {
    LEVEL_SOLID_KINDS = LEVEL_GRID + 1
};

extern const char *const LEVEL_SOLID_NAMES[LEVEL_SOLID_KINDS];

/* Triangles are wound anticlockwise, seen from outside. A grid is one solid, the last. */
typedef struct level_solid {
    level_solid_kind_t kind;
    const char *name; /* NULL if it has none */
    uint32_t line;    /* 0 in a bare mesh or map */
    sc_aabb box;
    sc_vec3 up;      /* the way that a ramp or stairs rise: a unit vector along x or z */
    uint32_t steps;  /* of stairs */
    uint8_t surface; /* zone and SC_DEADLY; in a mesh or grid, ask sc_world_surface */
    level_colour_t colour;
    uint32_t first_triangle, triangle_count;
} level_solid_t;

/* Whether it has only level tops and sheer sides. */
static inline bool level_is_block(const level_solid_t *solid) {
    return solid->kind == LEVEL_BOX || solid->kind == LEVEL_GRID;
}

/* A character's mesh. It stands on y = 0, centred, is 1 high and faces +z. */
typedef struct level_model {
    const sc_vec3 *corners;        /* three a triangle */
    const level_colour_t *colours; /* one a triangle */
    uint32_t triangle_count;       /* 0: draw the built-in character */
} level_model_t;

typedef struct level_guard {
    level_model_t model;
    uint32_t line, column;
} level_guard_t;

typedef struct level_names {
    const char *const *names; /* each once, in the file's order */
    uint32_t count;
    bool has_more; /* than are listed */
} level_names_t;

/* What was learnt of a mesh that was opened bare. */
typedef struct level_bare_mesh {
    bool seems_centimetres, seems_z_up; /* and the options did not say */
    level_names_t materials, objects;
} level_bare_mesh_t;

typedef struct level {
    const char *path;         /* as it was given: a file, or the name of a built-in level */
    const char *name;         /* the path without its folder and extension */
    const char *const *files; /* all that were read or looked for to make it, its own first */
    uint32_t file_count;
    bool built_in;
    level_bare_mesh_t bare_mesh; /* zero for anything else */

    level_text_t english; /* the title is `name` if the file gives none */
    level_text_t korean;  /* the same as `english` where the file gives none */
    level_view_t view;
    level_framing_t framing;
    const sc_setting *versus;
    uint32_t versus_count;

    const sc_world *world;
    sc_spawns spawns;
    sc_actor_names actor_names;
    const level_colour_t *colours; /* by the world's triangle index */
    const level_solid_t *solids;   /* by the world's solid index */
    const sc_vec3 *torches;
    uint32_t solid_count, torch_count;
    level_model_t hero_model;
    const level_guard_t *guards; /* as many as layout.guards */

    level_scenario_t scenario;
    const level_step_t *route;
    uint32_t route_count;

    const char *const *warnings; /* each a whole line: "file:line:column: warning: ..." */
    uint32_t warning_count;

    struct level_store *store; /* what it owns */
} level_t;

static inline const level_solid_t *level_solid_of(const level_t *level, uint32_t triangle) {
    return &level->solids[sc_world_solid_of(level->world, triangle)];
}

/* Zero is the default of each. They are rejected for a level file unless noted. */
typedef struct level_options {
    bool has_hero; /* this also moves a level file's hero */
    sc_point hero;
    double scale;
    bool z_up;
    bool y_up; /* as by default, but with no hint that it may be z; any file */
    /* Any file: take `input`, `ticks` and `expect` from this recording, and drop the hashes. The
     * level keeps no pointer into it. */
    const level_t *replay;
} level_options_t;

/* `path` is a level file, a bare mesh or Moving AI map, or the name of a built-in level; a file of
 * that name wins. `options` may be NULL. A mistake reads "file:line:column: what; what to do". */
sc_result level_load(const char *path, const level_options_t *options, level_t **level,
                     sc_error *error);

/* The same for a level file's text. `path` names it in messages, and meshes are found beside it. */
sc_result level_load_text(const char *path, const char *text, size_t size,
                          const level_options_t *options, level_t **level, sc_error *error);

/* Whether a path's extension is that of a mesh or a map. */
bool level_is_bare(const char *path);

void level_destroy(level_t *level);

/* The built-in levels' names, then NULL. */
const char *level_built_in_name(size_t index);

/* The defaults with the file's `set` on top. */
sc_params level_params(const level_t *level);

/* Whether a guard cannot walk its whole patrol, which is known only once there is a game
 * definition. If so, `warning` gets a line like those of `warnings`. */
bool level_patrol_warning(const level_t *level, const sc_game_def *game_def, uint32_t guard,
                          sc_error *warning);

#endif
