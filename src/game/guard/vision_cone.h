/* A guard's vision cone is the floor that it watches: every spot, on any storey, where it would see
 * the hero standing, at the hero's present size. Only views ask for it, so it costs a tick
 * nothing. */
#ifndef SC_GAME_GUARD_VISION_CONE_H
#define SC_GAME_GUARD_VISION_CONE_H

#include "game/game_state.h"

enum {
    SC_CONE_MAX_CORNERS = 8
};

typedef struct sc_vision_cone {
    const sc_game_state *game;
    sc_guard_params params;
    sc_query_world query_world;
    sc_vec3 foot, eye;
    float yaw, range; /* the longer of the next two */
    float range_in_light, range_in_shadow;
    float hero_radius, hero_height;
    float ground_cosine; /* of the steepest slope that the hero stands on */
    /* If set, floor is left out where this says that nothing within the radius is in view. */
    bool (*is_in_view)(const void *view, sc_vec3 place, float radius);
    const void *view;
} sc_vision_cone;

sc_vision_cone sc_vision_cone_of(const sc_game_state *game, uint32_t guard);

/* The spot is on this triangle, over or under `place`. False too where the hero could not stand. */
bool sc_vision_cone_covers(const sc_vision_cone *cone, sc_vec3 place, uint32_t triangle);

typedef struct sc_cone_corner {
    sc_vec3 at;
    float lift;  /* above `at`, which keeps a patch clear of the steps between its corners */
    bool on_rim; /* the side from here to the next corner is part of the vision cone's outline */
} sc_cone_corner;

/* A convex piece of watched floor. */
typedef struct sc_cone_patch {
    sc_cone_corner corners[SC_CONE_MAX_CORNERS];
    uint32_t count;
} sc_cone_patch;

typedef void sc_cone_patch_fn(void *context, const sc_cone_patch *patch);

/* The whole vision cone, sampled along 40 rays about every 0.3 m. A sliver between samples may be
 * lost. */
void sc_vision_cone_visit(const sc_vision_cone *cone, sc_cone_patch_fn *visit, void *context);

#endif
