/* Clips a velocity: projects a vector onto the space that a few planes leave open. */
#include "game/mover/clip_velocity.h"

static const float CLIP_SLACK = 1e-5f; /* as a fraction of the vector's length */

static bool is_clear(const sc_planes *planes, sc_vec3 move, float allowance) {
    for (int32_t i = 0; i < planes->count; i++) {
        if (vec_dot(move, planes->normals[i]) < -allowance) {
            return false;
        }
    }
    return true;
}

sc_vec3 sc_clip_velocity(const sc_planes *planes, sc_vec3 wish) {
    if (is_clear(planes, wish, 0)) {
        return wish;
    }
    const float allowance = CLIP_SLACK * vec_length(wish);
    for (int32_t i = 0; i < planes->count; i++) {
        const float into = -vec_dot(wish, planes->normals[i]);
        const sc_vec3 along_plane = vec_mul_add(wish, planes->normals[i], into);
        if (into > 0 && is_clear(planes, along_plane, allowance)) {
            return along_plane;
        }
    }
    sc_vec3 best = {0, 0, 0};
    for (int32_t i = 0; i < planes->count; i++) {
        for (int32_t j = 0; j < i; j++) {
            const sc_vec3 crease = vec_normalize(vec_cross(planes->normals[i], planes->normals[j]));
            const sc_vec3 along_crease = vec_scale(crease, vec_dot(wish, crease));
            if (vec_dot(along_crease, along_crease) > vec_dot(best, best) &&
                is_clear(planes, along_crease, allowance)) {
                best = along_crease;
            }
        }
    }
    return best;
}
