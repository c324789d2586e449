/* The surfaces that one move has met, and what they leave of a velocity. */
#ifndef SC_GAME_MOVER_CLIP_VELOCITY_H
#define SC_GAME_MOVER_CLIP_VELOCITY_H

#include "base/vec.h"

enum {
    SC_MAX_PLANES = 8
};

typedef struct sc_planes {
    int32_t count;
    sc_vec3 normals[SC_MAX_PLANES];
} sc_planes;

static inline void planes_add(sc_planes *planes, sc_vec3 normal) {
    if (planes->count < SC_MAX_PLANES) {
        planes->normals[planes->count++] = normal;
    }
}

/* How far a slope rises under a horizontal move. */
static inline float rise_along(sc_vec3 normal, sc_vec3 move) {
    return -(normal.x * move.x + normal.z * move.z) / normal.y;
}

/* The nearest vector that goes into none of them: along one, along a crease, or zero. */
sc_vec3 sc_clip_velocity(const sc_planes *planes, sc_vec3 wish);

static inline sc_vec3 planes_slide(const sc_planes *planes, sc_vec3 wish) {
    return planes->count == 0 ? wish : sc_clip_velocity(planes, wish);
}

/* Raises a move until it clears them all. Unlike sliding, this keeps its horizontal speed. */
static inline sc_vec3 planes_climb(const sc_planes *planes, sc_vec3 wish) {
    for (int32_t i = 0; i < planes->count; i++) {
        wish.y = maxf(wish.y, rise_along(planes->normals[i], wish));
    }
    return wish;
}

#endif
