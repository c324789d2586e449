/* A loaded level: a place, who is in it, and perhaps a scenario. It never changes, so any number of
 * runs and threads can share one. Every sc_vec3 is relative to the world's origin. */
#ifndef LEVEL_LEVEL_H
#define LEVEL_LEVEL_H

#include "game/baked_level.h"
#include "level/mesh/art.h"
#include "level/mesh/model.h"
#include "level/scenario.h"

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
    bool is_quake_map, has_start;       /* of its own */
    bool seems_centimetres, seems_z_up; /* and the options did not say */
    level_names_t materials, objects;
} level_bare_mesh_t;

typedef struct level {
    const char *path;         /* as it was given: a file, or the name of a built-in level */
    const char *name;         /* the path without its folder and extension */
    const char *const *files; /* all that were read or looked for to make it, its own first */
    uint32_t file_count;
    bool built_in;
    bool bare;                   /* a mesh or a map, with no level file */
    level_bare_mesh_t bare_mesh; /* zero for anything else */

    level_text_t english; /* the title is `name` if the file gives none */
    level_text_t korean;  /* the same as `english` where the file gives none */
    level_view_t view;
    level_framing_t framing;
    const sc_setting *versus;
    uint32_t versus_count;

    sc_level_desc desc;
    sc_capacity capacity; /* that its input needs */
    sc_field_scope scope;
    level_art_t art;
    level_model_t hero_model;
    const level_guard_t *guards; /* as many as the description has */

    level_scenario_t scenario;
    const level_step_t *route;
    uint32_t route_count;
    const level_check_t *checks; /* `audit` */
    uint32_t check_count;

    const char *const *warnings; /* each a whole line: "file:line:column: warning: ..." */
    uint32_t warning_count;

    struct level_store *store; /* what it owns */
} level_t;

static inline const sc_solid_desc *level_solid_of(const level_t *level, uint32_t triangle) {
    return &level->desc.solids[sc_world_solid_of(level->desc.world, triangle)];
}

/* Zero is the default of each. They are rejected for a level file unless noted. */
typedef struct level_options {
    bool has_hero; /* this also moves a level file's hero */
    sc_point hero;
    double scale;
    const char *textures; /* a folder of images, for a Quake map */
    bool z_up;
    bool y_up; /* as by default, but with no hint that it may be z; any file */
    /* Any file: take `input`, `ticks` and `expect` from this recording, and drop the hashes. The
     * level keeps no pointer into it. */
    const level_t *replay;
} level_options_t;

/* `path` is a level file, a bare mesh or map, or the name of a built-in level; a file of
 * that name wins. `options` may be NULL. A mistake reads "file:line:column: what; what to do". */
sc_result level_load(const char *path, const level_options_t *options, level_t **level,
                     sc_error *error);

/* The same for the text of a level file or a map. `path` names it in messages, and meshes are found
 * beside it. */
sc_result level_load_text(const char *path, const char *text, size_t size,
                          const level_options_t *options, level_t **level, sc_error *error);

/* Whether a path's extension is that of a mesh or a map. */
bool level_is_bare(const char *path);
bool level_is_map(const char *path);

void level_destroy(level_t *level);

/* The built-in levels' names, then NULL. */
const char *level_built_in_name(size_t index);

/* The defaults with the file's `set` on top. */
sc_params level_params(const level_t *level);

/* Whether a guard cannot walk its whole patrol, which is known only once the level is baked. If so,
 * `warning` gets a line like those of `warnings`. */
bool level_patrol_warning(const level_t *level, const sc_baked_level *baked, uint32_t guard,
                          sc_error *warning);

#endif
