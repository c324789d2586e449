#include "game/camera.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"

/* The camera keeps 0.15 m clear, which holds the near plane's corners. The rest is for rounding. */
static const float CAMERA_CLEARANCE = 0.152f;
static const float PIVOT_CLEARANCE = 0.16f;
static const float MIN_DUCK_DEGREES = -45; /* degrees */
static const float RISE_STEP = 10;         /* degrees between the directions tried */
static const float RISE_RATE = 30;         /* how fast it swings away from its usual direction */
static const float SETTLE_RATE = 8;        /* how fast the swing, the pivot and the layout settle */
static const float MAX_ARM_STEP = 0.1f; /* metres a tick: a swing, or regaining the shortest arm */
static const float MAX_SETTLE_STEP = 0.05f;     /* metres a tick */
static const float MAX_SETTLE_FRACTION = 0.01f; /* of a length in a tick, where that is more */
static const float MIN_LOOK_TRAVEL = 0.5f; /* metres of arm over which the look-at point slides */
static const float SQUEEZED_FRACTION = 0.99f; /* of the shortest arm, under which the hero fades */
static const float CHEST_FRACTION = 0.68f;    /* of the capsule's height */
static const float FRAME_FRACTION = 0.7f;     /* of the half view, within which the chest is kept */
static const float NOTICEABLE = 0.005f;       /* metres */
enum {
    HALVINGS = 7
};

/* The arm's plane: it swings up and down behind the pivot. */
typedef struct spring_arm {
    const sc_query_world *query_world;
    sc_vec3 pivot, forward;
    float elevation; /* degrees above level, before any rise */
    float full, shortest;
    float girth; /* how far from the hero's axis the camera is clear of it */
} spring_arm_t;

static float elevation_of(const spring_arm_t *arm, float rise) {
    return clampf(arm->elevation + rise, -SC_MAX_AIM_PITCH, SC_MAX_AIM_PITCH);
}

/* Pointing steeply down, the shortest arm would end inside the hero. */
static float min_length(const spring_arm_t *arm, float rise) {
    const float dip = -elevation_of(arm, rise);
    return clampf(arm->girth * sc_sin_degrees(dip) / sc_cos_degrees(dip), arm->shortest, arm->full);
}

static sc_vec3 arm_point(const spring_arm_t *arm, float rise, float length) {
    const float elevation = elevation_of(arm, rise);
    const sc_vec3 behind =
        vec_mul_add(arm->pivot, arm->forward, -length * sc_cos_degrees(elevation));
    return vec_add_y(behind, length * sc_sin_degrees(elevation));
}

/* How much of this length a sphere gets along. */
static float sweep_arm(const spring_arm_t *arm, float rise, float length, float radius,
                       sc_hit *hit) {
    sc_cast_sphere(arm->query_world, arm->pivot, arm_point(arm, rise, length), radius, hit);
    return length * hit->fraction;
}

static bool has_room(const spring_arm_t *arm, float rise, float radius) {
    sc_hit hit;
    const float min = min_length(arm, rise);
    return sweep_arm(arm, rise, min, radius, &hit) >= min;
}

/* Moves `rise`, which has no room for the shortest arm, toward `farthest` until it has. Returns
 * false, and leaves it, if there is none on the way. */
static bool swing_for_room(const spring_arm_t *arm, float farthest, float radius, float *rise) {
    const int32_t steps = (int32_t)ceilf(fabsf(farthest - *rise) / RISE_STEP);
    float blocked = *rise;
    for (int32_t step = 1; step <= steps; step++) {
        float open = step == steps ? farthest : lerpf(*rise, farthest, (float)step / (float)steps);
        if (!has_room(arm, open, radius)) {
            blocked = open;
            continue;
        }
        for (int32_t i = 0; i < HALVINGS; i++) {
            const float middle = (blocked + open) / 2;
            *(has_room(arm, middle, radius) ? &open : &blocked) = middle;
        }
        *rise = open;
        return true;
    }
    return false;
}

/* Up over the hero's head or, under a roof, down behind its back. Once down it stays down while
 * that has room, since the way up leads through what it ducked under. With no room either way, it
 * at least keeps from pointing into the hero. */
static float rise_needed(const spring_arm_t *arm, float present, float radius) {
    const float highest = SC_MAX_AIM_PITCH - arm->elevation;
    const float lowest = MIN_DUCK_DEGREES - arm->elevation;
    const float down = minf(lowest, 0);
    const float sides[] = {present < 0 ? down : highest, present < 0 ? highest : down};
    const float radii[] = {radius, CAMERA_CLEARANCE};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        float rise = 0;
        if (has_room(arm, 0, radii[i]) || swing_for_room(arm, sides[0], radii[i], &rise) ||
            swing_for_room(arm, sides[1], radii[i], &rise)) {
            return rise;
        }
    }
    return maxf(lowest, 0);
}

static float step_toward(float value, float target, float max_step) {
    return clampf(target, value - max_step, value + max_step);
}

/* The swing, in degrees, that moves the end of an arm by this many metres. */
static float swing_for_travel(float travel, float length) {
    return to_degrees(travel / maxf(length, CAMERA_CLEARANCE));
}

static float settle(float length, float target) {
    return step_toward(length, sc_ease(length, target, SETTLE_RATE),
                       maxf(MAX_SETTLE_STEP, length * MAX_SETTLE_FRACTION));
}

static sc_camera_layout wanted_layout(const sc_camera_target *target,
                                      const sc_camera_params *params) {
    return (sc_camera_layout){.distance = params->distance,
                              .height = params->height,
                              .pivot = params->pivot,
                              .min = params->min,
                              .look_ahead = params->look_ahead,
                              .look_height = params->look_height,
                              .shoulder = params->shoulder,
                              .chest = target->height * CHEST_FRACTION};
}

static sc_camera_layout settle_layout(sc_camera_layout from, sc_camera_layout to) {
    return (sc_camera_layout){.distance = settle(from.distance, to.distance),
                              .height = settle(from.height, to.height),
                              .pivot = settle(from.pivot, to.pivot),
                              .min = settle(from.min, to.min),
                              .look_ahead = settle(from.look_ahead, to.look_ahead),
                              .look_height = settle(from.look_height, to.look_height),
                              .shoulder = settle(from.shoulder, to.shoulder),
                              .chest = settle(from.chest, to.chest)};
}

/* It trails no farther than would take the pivot down to the capsule's lower end, so that a ledge
 * never comes between the two. */
static void trail_height(sc_camera *camera, const sc_camera_target *target, bool cut,
                         const sc_camera_params *params) {
    if (cut || params->height_lag == 0) {
        camera->trailing_y = target->body_y;
        return;
    }
    const float farthest = maxf(camera->layout.pivot - target->radius, 0);
    const float eased =
        lerpf(camera->trailing_y, target->body_y, SC_DT / (params->height_lag + SC_DT));
    camera->trailing_y = step_toward(target->body_y, eased, farthest);
}

static float pivot_radius(const sc_camera_target *target, const sc_camera_params *params) {
    return maxf(minf(params->radius, target->radius), PIVOT_CLEARANCE);
}

/* The pivot is above the capsule, so it is swept up to from inside, where there is surely room. */
static float sweep_to_pivot(const sc_camera_target *target, float y,
                            const sc_camera_context *context, sc_hit *hit) {
    const sc_vec3 inside = vec_add_y(target->foot, maxf(target->height / 2, target->radius));
    const float radius = pivot_radius(target, context->params);
    return sc_cast_sphere(context->query_world, inside, vec3(inside.x, y, inside.z), radius, hit)
               ? lerpf(inside.y, y, hit->fraction)
               : y;
}

/* A ceiling lowers the pivot at once, and it eases back up. Returns how far it was forced down. */
static float place_pivot(sc_camera *camera, const sc_camera_target *target, bool cut,
                         const sc_camera_context *context) {
    const float usual = camera->trailing_y + camera->layout.pivot;
    camera->pivot = vec3(target->foot.x, usual, target->foot.z);
    if (!context->params->collide) {
        camera->duck = 0;
        return 0;
    }
    sc_hit ceiling;
    camera->pivot.y = sweep_to_pivot(target, usual, context, &ceiling);
    const float needed = usual - camera->pivot.y;
    const float before = cut ? needed : camera->duck;
    if (before > needed) {
        sc_hit hit;
        camera->pivot.y = sweep_to_pivot(target, usual - settle(before, needed), context, &hit);
    }
    camera->duck = usual - camera->pivot.y;
    if (needed > 0) {
        sc_log_reason_about(context->log, ceiling.solid,
                            (sc_reason){SC_CAMERA_DUCKED, .value = camera->pivot.y - target->body_y,
                                        .limit = camera->layout.pivot, .at = ceiling.point});
    }
    return maxf(needed - before, 0);
}

/* A wall takes the pivot toward the hero at once, and it eases back out. */
static void move_pivot_aside(sc_camera *camera, const sc_camera_target *target, bool cut,
                             const sc_camera_context *context) {
    const float shoulder = camera->layout.shoulder;
    const float side = cut ? shoulder : settle(camera->side, shoulder);
    camera->side = side;
    if (side == 0) {
        return;
    }
    const sc_vec3 aside = vec_mul_add(camera->pivot, sc_yaw_direction(camera->aim.yaw - 90), side);
    /* A little under the radius of the sweep up, so as to slide along a ceiling that stopped that.
     */
    const float radius = pivot_radius(target, context->params) - NOTICEABLE;
    sc_hit wall = {.fraction = 1};
    if (context->params->collide &&
        sc_cast_sphere(context->query_world, camera->pivot, aside, radius, &wall)) {
        camera->side *= wall.fraction;
        sc_log_reason_about(context->log, wall.solid,
                            (sc_reason){SC_CAMERA_CENTRED, .value = fabsf(camera->side),
                                        .limit = fabsf(shoulder), .at = wall.point});
    }
    camera->pivot = vec_lerp(camera->pivot, aside, wall.fraction);
}

static spring_arm_t make_arm(const sc_camera *camera, const sc_camera_target *target,
                             const sc_camera_context *context) {
    const sc_camera_layout *layout = &camera->layout;
    const float above = layout->height - layout->pivot;
    const float full = sqrtf(layout->distance * layout->distance + above * above);
    const float elevation = to_degrees(sc_atan2(above, layout->distance)) - camera->aim.pitch;
    return (spring_arm_t){context->query_world,
                          camera->pivot,
                          sc_yaw_direction(camera->aim.yaw),
                          clampf(elevation, -SC_MAX_AIM_PITCH, SC_MAX_AIM_PITCH),
                          full,
                          minf(layout->min, full),
                          target->radius + CAMERA_CLEARANCE};
}

/* Points the arm at where the camera was before the pivot dropped, so the camera does not drop
 * too. */
static void absorb_drop(sc_camera *camera, const spring_arm_t *arm, float drop) {
    const float elevation = elevation_of(arm, camera->rise);
    const float above = camera->arm * sc_sin_degrees(elevation) + drop;
    const float behind = camera->arm * sc_cos_degrees(elevation);
    camera->rise = minf(to_degrees(sc_atan2(above, behind)), SC_MAX_AIM_PITCH) - arm->elevation;
}

/* One tick toward a length and a rise. `aimed` is how far the aim has just moved the camera.
 *
 * Easing alone trails through walls, so the eased arm is cut to what a small sphere can reach. That
 * comes last: the wall wins over the shortest arm until the swing has found room. A camera that the
 * aim or a wall moves at once may go as far again to find it, which shows as one move. */
static void ease_arm(sc_camera *camera, const spring_arm_t *arm, float length, float rise,
                     float aimed, const sc_camera_params *params, sc_hit *hit) {
    const float arm_before = camera->arm;
    const float rise_before = camera->rise;
    const float max_step = MAX_ARM_STEP + aimed;
    const float swing_rate = fabsf(rise) > fabsf(rise_before) ? RISE_RATE : SETTLE_RATE;
    camera->rise = step_toward(rise_before, sc_ease(rise_before, rise, swing_rate),
                               swing_for_travel(MAX_ARM_STEP, maxf(arm_before, arm->shortest)));

    const float rate = length < arm_before ? params->pull_rate : params->return_rate;
    const float min = minf(min_length(arm, camera->rise), arm_before + max_step);
    const float eased = clampf(sc_ease(arm_before, length, rate), min, arm->full);
    camera->arm = sweep_arm(arm, camera->rise, eased, CAMERA_CLEARANCE, hit);
    if (camera->arm >= min) {
        return;
    }
    const float travel = max_step + maxf(arm_before - min, 0);
    const float farthest = step_toward(rise_before, rise, swing_for_travel(travel, min));
    if (!swing_for_room(arm, farthest, CAMERA_CLEARANCE, &camera->rise)) {
        camera->rise = farthest;
    }
    const float swung = minf(min_length(arm, camera->rise), arm_before + max_step);
    camera->arm = sweep_arm(arm, camera->rise, swung, CAMERA_CLEARANCE, hit);
}

static bool is_squeezed(const sc_camera *camera, const spring_arm_t *arm) {
    return camera->arm < SQUEEZED_FRACTION * arm->shortest;
}

/* `wall` limits the free length, and `blocker` the arm itself. */
static void log_arm(const sc_camera *camera, const spring_arm_t *arm, const sc_hit *wall,
                    const sc_hit *blocker, const sc_camera_context *context) {
    sc_log *log = context->log;
    const bool blocked = blocker->solid != SC_NO_SOLID;
    if (wall->solid != SC_NO_SOLID) {
        sc_log_reason_about(log, wall->solid,
                            (sc_reason){SC_CAMERA_PULLED_IN, .value = camera->free,
                                        .limit = arm->full, .more = {camera->arm},
                                        .at = wall->point});
    }
    if (blocked && is_squeezed(camera, arm)) {
        sc_log_reason_about(log, blocker->solid,
                            (sc_reason){SC_CAMERA_SQUEEZED, .value = camera->arm,
                                        .limit = arm->shortest, .at = blocker->point});
    } else if (camera->free < arm->shortest && camera->rise != 0) {
        sc_log_reason(log,
                      (sc_reason){SC_CAMERA_RAISED, .value = camera->free, .limit = arm->shortest,
                                  .more = {camera->rise}, .at = camera->position});
    } else if (!blocked && camera->arm < camera->free - 10 * NOTICEABLE) {
        sc_log_reason(log,
                      (sc_reason){SC_CAMERA_RETURNING, .value = camera->arm, .limit = camera->free,
                                  .more = {context->params->return_rate}, .at = camera->position});
    }
}

static void ignore_walls(sc_camera *camera, const spring_arm_t *arm, sc_log *log) {
    camera->arm = arm->full;
    camera->rise = 0;
    camera->position = camera->wanted;
    sc_hit wall;
    if (sc_cast_ray(arm->query_world, arm->pivot, camera->wanted, &wall)) {
        sc_log_reason_about(log, wall.solid,
                            (sc_reason){SC_CAMERA_BEHIND, .value = arm->full * wall.fraction,
                                        .limit = arm->full, .at = wall.point});
    }
}

static void extend_arm(sc_camera *camera, const spring_arm_t *arm, bool cut, float aimed,
                       const sc_camera_context *context) {
    const sc_camera_params *params = context->params;
    sc_hit wall;
    camera->free = sweep_arm(arm, 0, arm->full, params->radius, &wall);
    camera->wanted = arm_point(arm, 0, arm->full);
    camera->stop = arm_point(arm, 0, camera->free);
    if (!params->collide) {
        ignore_walls(camera, arm, context->log);
        return;
    }

    const float length = maxf(camera->free, arm->shortest);
    const float rise = camera->free < min_length(arm, 0)
                           ? rise_needed(arm, cut ? 0 : camera->rise, params->radius)
                           : 0;
    sc_hit blocker;
    if (cut) {
        camera->rise = rise;
        const float min = min_length(arm, rise);
        camera->arm = sweep_arm(arm, rise, maxf(length, min), CAMERA_CLEARANCE, &blocker);
    } else {
        ease_arm(camera, arm, length, rise, aimed, params, &blocker);
    }
    camera->position = arm_point(arm, camera->rise, camera->arm);
    log_arm(camera, arm, &wall, &blocker, context);
}

static bool frames(sc_vec3 camera, sc_vec3 target, sc_vec3 chest, float fov) {
    const float alignment =
        vec_dot(vec_normalize(vec_sub(target, camera)), vec_normalize(vec_sub(chest, camera)));
    return alignment >= sc_cos_degrees(fov / 2 * FRAME_FRACTION);
}

/* This fraction of the way from one point to another, or as much as keeps `subject` in frame. */
static sc_vec3 look_toward(const sc_camera *camera, sc_vec3 from, sc_vec3 to, float fraction,
                           sc_vec3 subject, float fov) {
    if (!frames(camera->position, vec_lerp(from, to, fraction), subject, fov)) {
        float lost = fraction;
        fraction = 0;
        for (int32_t i = 0; i < 2 * HALVINGS; i++) {
            const float middle = (fraction + lost) / 2;
            const sc_vec3 tried = vec_lerp(from, to, middle);
            *(frames(camera->position, tried, subject, fov) ? &fraction : &lost) = middle;
        }
    }
    return vec_lerp(from, to, fraction);
}

/* From over a shoulder the view leaves the arm's plane, whose `up` would then roll the picture.
 * That is kept only for looking steeply down, where there is no horizon to go by. */
static sc_vec3 level_horizon(sc_vec3 view, sc_vec3 up) {
    const float steepness = smoothstep(clampf(2 * view.y * view.y - 1, 0, 1));
    const sc_vec3 wanted = vec_lerp(vec3(0, 1, 0), up, steepness);
    return vec_normalize(vec_mul_add(wanted, view, -vec_dot(wanted, view)));
}

/* Ahead of the hero on a long arm, at its chest on a short one, and never so far that it is lost.
 */
static void aim_lens(sc_camera *camera, const spring_arm_t *arm, const sc_camera_target *target,
                     const sc_camera_params *params) {
    const sc_camera_layout *layout = &camera->layout;
    const float behind = maxf(target->body_y - camera->trailing_y, 0);
    sc_vec3 chest = target->foot;
    chest.y = minf(target->body_y + layout->chest, camera->pivot.y + behind - CAMERA_CLEARANCE);
    sc_vec3 ahead = vec_mul_add(camera->pivot, sc_aim_direction(camera->aim), layout->look_ahead);
    ahead.y += camera->trailing_y + layout->look_height - camera->pivot.y;

    const float at_chest = minf(arm->shortest, arm->full - MIN_LOOK_TRAVEL);
    const float fraction = clampf((camera->arm - at_chest) / (arm->full - at_chest), 0, 1);

    /* The layout's chest is still on its way down after a crouch. */
    sc_vec3 subject = chest;
    subject.y = minf(chest.y, target->body_y + target->height * CHEST_FRACTION);
    if (subject.y < chest.y) {
        chest = look_toward(camera, subject, chest, 1, subject, params->fov);
    }
    camera->target = look_toward(camera, chest, ahead, fraction, subject, params->fov);

    const sc_vec3 view = vec_normalize(vec_sub(camera->target, camera->position));
    camera->up = vec_add_y(vec_scale(arm->forward, -view.y), vec_dot(view, arm->forward));
    if (camera->side != 0) {
        camera->up = level_horizon(view, camera->up);
    }
    camera->hero_opacity =
        is_squeezed(camera, arm) ? lerpf(0.15f, 0.6f, camera->arm / arm->shortest) : 1;
}

static void place_camera(sc_camera *camera, const sc_camera_target *target, bool cut,
                         const sc_camera_context *context) {
    const sc_vec3 offset = vec_sub(camera->position, camera->pivot);
    const sc_camera_layout layout = wanted_layout(target, context->params);
    camera->layout = cut ? layout : settle_layout(camera->layout, layout);
    trail_height(camera, target, cut, context->params);
    const float drop = place_pivot(camera, target, cut, context);
    move_pivot_aside(camera, target, cut, context);

    const spring_arm_t arm = make_arm(camera, target, context);
    camera->rise =
        clampf(camera->rise, -SC_MAX_AIM_PITCH - arm.elevation, SC_MAX_AIM_PITCH - arm.elevation);
    /* Measured at the shortest arm, which is where a search for room takes place. */
    const sc_vec3 direction = vec_sub(arm_point(&arm, camera->rise, 1), arm.pivot);
    const float aimed = minf(camera->arm, min_length(&arm, camera->rise)) *
                        vec_distance(direction, vec_normalize(offset));
    if (drop > 0) {
        absorb_drop(camera, &arm, drop);
    }
    extend_arm(camera, &arm, cut, aimed, context);
    aim_lens(camera, &arm, target, context->params);
}

void sc_camera_follow(sc_camera *camera, const sc_camera_target *target,
                      const sc_camera_context *context) {
    place_camera(camera, target, false, context);
}

void sc_camera_cut(sc_camera *camera, const sc_camera_target *target,
                   const sc_camera_context *context) {
    place_camera(camera, target, true, context);
}

void sc_aim_update(sc_aim *aim, const sc_command *command, float target_yaw,
                   const sc_camera_params *params) {
    aim->yaw = command->steer_yaw ? sc_wrap_degrees(command->yaw)
                                  : sc_ease_degrees(aim->yaw, target_yaw, params->yaw_rate);
    aim->pitch = clampf(command->pitch, -SC_MAX_AIM_PITCH, SC_MAX_AIM_PITCH);
}

sc_vec3 sc_aim_direction(sc_aim aim) {
    const sc_vec3 level = vec_scale(sc_yaw_direction(aim.yaw), sc_cos_degrees(aim.pitch));
    return vec_add_y(level, sc_sin_degrees(aim.pitch));
}
