/* The signs on a map, and the props of a level that some of them stand for. */
#ifndef VIEW_SIGNS_H
#define VIEW_SIGNS_H

#include "replay/tick_view.h"

typedef enum sign {
    SIGN_TORCH,
    SIGN_LANTERN,
    SIGN_TELEPORT,
    SIGN_ARRIVAL,
    SIGN_LEVER,
    SIGN_LEVER_PULLED,
    SIGN_KEY,
    SIGN_LOCK,
    SIGN_CHECKPOINT,
    SIGN_LAUNCH_PAD,
    SIGN_HAZARD,
    SIGN_GOAL,
    SIGN_BELL,
    SIGN_PLATE,
    SIGN_DOOR,
    SIGN_LIFT,
    SIGN_PLATFORM,
    SIGN_TURNTABLE,
    SIGN_CRUSHER,
    SIGN_LADDER,
    SIGN_STONE,
    SIGN_CRUMB,
    SIGN_REMEMBERED,
    SIGN_AIM,
    SIGN_CAMERA,
    SIGN_CAMERA_WANTED,
    SIGN_GHOST_CAMERA,
    SIGN_KINDS
} sign_t;

typedef struct sign_row {
    uint32_t glyph;
    uint32_t colour;
    const char *meaning; /* for the help */
} sign_row_t;

extern const sign_row_t SIGNS[SIGN_KINDS];

typedef struct prop {
    sign_t sign;
    sc_vec3 at;
    sc_aabb box;                    /* of a trigger or a solid */
    const sc_trigger_desc *trigger; /* or NULL */
    bool has_fired;
    sc_vec3 launch; /* of a launch pad */
} prop_t;

typedef void prop_fn(void *context, const prop_t *prop);

/* Those that are there in this tick: a key that has been taken is not. */
void props_visit(const tick_view_t *tick_view, prop_fn *visit, void *context);

/* What a trigger of the level's is, judged by what it does; SIGN_KINDS if it is nothing to see. */
sign_t sign_of_trigger(const sc_game_state *game, uint32_t index);

/* What a solid that moves is for, judged by its shape and its drive; SIGN_KINDS if it is none of
 * these. */
sign_t sign_of_solid(const sc_solid_desc *solid);

#endif
