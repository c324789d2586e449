#include "game/separation.h"

#include "base/trig.h"

enum {
    WAYS_OUT = 16,
    WAY_OUT_PASSES = 4 /* over those that it has to get past */
};

static const float TOUCH_SLACK = 0.002f; /* metres of overlap that count as touching */

/* Metres of moving that are as bad as a metre of overlap, and as leaving the ground. */
static const float OVERLAP_COST = 1000;
static const float LEDGE_COST = 10;

typedef struct intrusion {
    float depth; /* the deepest */
    sc_vec3 away;
} intrusion_t;

static intrusion_t find_intrusion(const sc_mover *mover, const sc_character_capsule *others,
                                  uint32_t count) {
    const sc_character_capsule own = sc_mover_capsule(mover);
    intrusion_t deepest = {.depth = 0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_vec3 away = vec_xz(vec_sub(own.foot, others[i].foot));
        const float depth = sc_character_spacing(&own, &others[i]) - vec_length(away) - TOUCH_SLACK;
        deepest = depth > deepest.depth ? (intrusion_t){depth, away} : deepest;
    }
    return deepest;
}

/* How far it would have to go along a heading to be clear of them all. */
static float way_out(const sc_mover *mover, sc_vec3 heading, const sc_character_capsule *others,
                     uint32_t count) {
    sc_character_capsule own = sc_mover_capsule(mover);
    for (int32_t pass = 0; pass < WAY_OUT_PASSES; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const sc_vec3 offset = vec_xz(vec_sub(own.foot, others[i].foot));
            const float spacing = sc_character_spacing(&own, &others[i]);
            if (vec_length(offset) < spacing - TOUCH_SLACK) {
                const float along = vec_dot(offset, heading);
                const float inside = spacing * spacing - vec_dot(offset, offset);
                own.foot = vec_mul_add(own.foot, heading, sqrtf(along * along + inside) - along);
            }
        }
    }
    return vec_distance(own.foot, mover->foot);
}

void sc_separate(sc_mover *mover, const sc_character_capsule *others, uint32_t count,
                 const sc_mover_context *context) {
    const intrusion_t overlap = find_intrusion(mover, others, count);
    if (overlap.depth == 0) {
        return;
    }
    const sc_mover before = *mover;
    const float away =
        vec_length(overlap.away) > TOUCH_SLACK ? sc_direction_yaw(overlap.away) : mover->yaw + 180;
    float least = OVERLAP_COST * overlap.depth;
    for (int32_t i = 0; i < WAYS_OUT; i++) {
        const sc_vec3 heading = sc_yaw_direction(away + 360.0f * (float)i / WAYS_OUT);
        const float distance = way_out(&before, heading, others, count);
        if (distance >= least) {
            continue;
        }
        sc_mover moved = before;
        sc_mover_shove(&moved, vec_scale(heading, distance), context);
        const bool is_unsafe = (before.grounded && !moved.grounded) || moved.touched_deadly;
        const float cost = distance + OVERLAP_COST * find_intrusion(&moved, others, count).depth +
                           (is_unsafe ? LEDGE_COST : 0);
        if (cost < least - TOUCH_SLACK) {
            least = cost;
            *mover = moved;
        }
    }
}
