#include "sim/camera.h"

#include "base/tick.h"
#include "base/trig.h"
#include "collide/cast.h"

/* The lens keeps 0.15 m clear, which holds the near plane's corners. The rest is for rounding. */
static const float LENS_CLEARANCE = 0.152f;
static const float PIVOT_CLEARANCE = 0.16f;
static const float LOWEST_DUCK = -45;   /* degrees */
static const float RISE_STEP = 10;      /* degrees between the directions tried */
static const float RISE_RATE = 8;       /* how fast it sinks back, and starts to rise */
static const float CHEST_SHARE = 0.68f; /* of the capsule's height */
static const float FRAME_SHARE = 0.7f;  /* of the half view, within which the chest is kept */
static const float NOTICEABLE = 0.005f; /* metres */
enum {
    HALVINGS = 7
};

/* The arm's plane: it swings up and down behind the pivot. */
typedef struct boom {
    const sc_space *space;
    sc_vec3 pivot, forward;
    float elevation; /* degrees above level, before any rise */
    float full, shortest;
    float girth; /* how far from the hero's axis the lens is clear of it */
} boom;

static float elevation_of(const boom *arm, float rise) {
    return clampf(arm->elevation + rise, -SC_STEEPEST_AIM, SC_STEEPEST_AIM);
}

/* Pointing steeply down, the shortest arm would end inside the hero. */
static float least_length(const boom *arm, float rise) {
    const float dip = -elevation_of(arm, rise);
    return clampf(arm->girth * sc_sin_degrees(dip) / sc_cos_degrees(dip), arm->shortest, arm->full);
}

static sc_vec3 boom_point(const boom *arm, float rise, float length) {
    const float elevation = elevation_of(arm, rise);
    const sc_vec3 behind = vec_along(arm->pivot, arm->forward, -length * sc_cos_degrees(elevation));
    return vec_raise(behind, length * sc_sin_degrees(elevation));
}

/* How much of this length a sphere gets along. */
static float sweep(const boom *arm, float rise, float length, float radius, sc_hit *hit) {
    sc_cast_sphere(arm->space, arm->pivot, boom_point(arm, rise, length), radius, hit);
    return length * hit->fraction;
}

static bool has_room(const boom *arm, float rise, float radius) {
    sc_hit hit;
    const float least = least_length(arm, rise);
    return sweep(arm, rise, least, radius, &hit) >= least;
}

/* The least swing toward `farthest` that leaves room for the shortest arm; 0 if none does. */
static float swing_for_room(const boom *arm, float farthest, float radius) {
    const int32_t steps = (int32_t)ceilf(fabsf(farthest) / RISE_STEP);
    float blocked = 0;
    for (int32_t step = 1; step <= steps; step++) {
        float open = farthest * (float)step / (float)steps;
        if (!has_room(arm, open, radius)) {
            blocked = open;
            continue;
        }
        for (int32_t i = 0; i < HALVINGS; i++) {
            const float middle = (blocked + open) / 2;
            *(has_room(arm, middle, radius) ? &open : &blocked) = middle;
        }
        return open;
    }
    return 0;
}

/* Up over the hero's head or, under a roof, down behind its back. With no room either way, it
 * at least keeps from pointing into the hero. */
static float rise_needed(const boom *arm, float radius) {
    if (has_room(arm, 0, radius)) {
        return 0;
    }
    const float up = swing_for_room(arm, SC_STEEPEST_AIM - arm->elevation, radius);
    const float lowest = LOWEST_DUCK - arm->elevation;
    if (up > 0 || lowest > 0) {
        return up > 0 ? up : lowest;
    }
    return swing_for_room(arm, lowest, radius);
}

/* The pivot is above the capsule, so it is swept up to from inside, where there is surely room. */
static sc_vec3 find_pivot(const sc_subject *subject, const sc_camera_context *context) {
    const sc_camera_params *params = context->params;
    const sc_vec3 usual = vec3(subject->foot.x, subject->body_y + params->pivot, subject->foot.z);
    const sc_vec3 inside = vec_raise(subject->foot, maxf(subject->height / 2, subject->radius));
    const float radius = maxf(minf(params->radius, subject->radius), PIVOT_CLEARANCE);
    sc_hit hit;
    if (!params->collide || !sc_cast_sphere(context->space, inside, usual, radius, &hit)) {
        return usual;
    }
    const sc_vec3 pivot = vec_lerp(inside, usual, hit.fraction);
    sc_log_reason_about(context->log, hit.solid,
                        (sc_reason){SC_CAMERA_DUCKED, .value = pivot.y - subject->body_y,
                                    .limit = params->pivot, .at = hit.point});
    return pivot;
}

static boom make_boom(const sc_camera *camera, const sc_subject *subject,
                      const sc_camera_context *context) {
    const sc_camera_params *params = context->params;
    const float above = params->height - params->pivot;
    const float full = sqrtf(params->distance * params->distance + above * above);
    const float elevation = to_degrees(sc_atan2(above, params->distance)) - camera->pitch;
    return (boom){context->space,
                  camera->pivot,
                  sc_yaw_direction(camera->yaw),
                  clampf(elevation, -SC_STEEPEST_AIM, SC_STEEPEST_AIM),
                  full,
                  minf(params->min, full),
                  subject->radius + LENS_CLEARANCE};
}

/* Easing alone trails through walls, so the eased arm is cut to what a small sphere can reach.
 * That comes last: the wall wins over the shortest arm. */
static void clamp_arm(sc_camera *camera, const boom *arm, sc_hit *hit) {
    const float least = least_length(arm, camera->rise);
    const float eased = clampf(camera->arm, least, arm->full);
    camera->arm = sweep(arm, camera->rise, eased, LENS_CLEARANCE, hit);
    if (camera->arm < least) {
        camera->rise = rise_needed(arm, LENS_CLEARANCE);
        const float length = least_length(arm, camera->rise);
        camera->arm = sweep(arm, camera->rise, length, LENS_CLEARANCE, hit);
    }
}

static void log_arm(const sc_camera *camera, const boom *arm, const sc_hit *wall,
                    const sc_hit *squeeze, const sc_camera_context *context) {
    sc_log *log = context->log;
    if (wall->solid != SC_NO_SOLID) {
        sc_log_reason_about(log, wall->solid,
                            (sc_reason){SC_CAMERA_PULLED_IN, .value = camera->free,
                                        .limit = arm->full, .more = {camera->arm},
                                        .at = wall->point});
    }
    if (camera->arm < arm->shortest - NOTICEABLE) {
        sc_log_reason_about(log, squeeze->solid,
                            (sc_reason){SC_CAMERA_SQUEEZED, .value = camera->arm,
                                        .limit = arm->shortest, .at = squeeze->point});
    } else if (camera->free < arm->shortest && camera->rise != 0) {
        sc_log_reason(log,
                      (sc_reason){SC_CAMERA_RAISED, .value = camera->free, .limit = arm->shortest,
                                  .more = {camera->rise}, .at = camera->lens});
    } else if (camera->arm < camera->free - 10 * NOTICEABLE) {
        sc_log_reason(log,
                      (sc_reason){SC_CAMERA_RETURNING, .value = camera->arm, .limit = camera->free,
                                  .more = {context->params->return_rate}, .at = camera->lens});
    }
}

static void extend_arm(sc_camera *camera, const boom *arm, bool cut,
                       const sc_camera_context *context) {
    const sc_camera_params *params = context->params;
    sc_hit wall;
    camera->free = sweep(arm, 0, arm->full, params->radius, &wall);
    camera->wanted = boom_point(arm, 0, arm->full);
    camera->stop = boom_point(arm, 0, camera->free);
    if (!params->collide) {
        camera->arm = arm->full;
        camera->rise = 0;
        camera->lens = camera->wanted;
        if (wall.solid != SC_NO_SOLID) {
            sc_log_reason_about(context->log, wall.solid,
                                (sc_reason){SC_CAMERA_BEHIND, .value = camera->free,
                                            .limit = arm->full, .at = wall.point});
        }
        return;
    }

    const float length = maxf(camera->free, arm->shortest);
    const float rise = camera->free < least_length(arm, 0) ? rise_needed(arm, params->radius) : 0;
    const float rate = length < camera->arm ? params->pull_rate : params->return_rate;
    camera->arm = cut ? length : sc_ease(camera->arm, length, rate);
    camera->rise = cut ? rise : sc_ease(camera->rise, rise, RISE_RATE);
    sc_hit squeeze;
    clamp_arm(camera, arm, &squeeze);
    camera->lens = boom_point(arm, camera->rise, camera->arm);
    log_arm(camera, arm, &wall, &squeeze, context);
}

static bool frames(sc_vec3 lens, sc_vec3 target, sc_vec3 chest, float fov) {
    const float alignment =
        vec_dot(vec_unit(vec_sub(target, lens)), vec_unit(vec_sub(chest, lens)));
    return alignment >= sc_cos_degrees(fov / 2 * FRAME_SHARE);
}

/* Ahead of the hero on a long arm, at its chest on a short one, and never so far that it is lost.
 */
static void look(sc_camera *camera, const boom *arm, const sc_subject *subject,
                 const sc_camera_params *params) {
    sc_vec3 chest = camera->pivot;
    chest.y = minf(subject->body_y + subject->height * CHEST_SHARE, chest.y - LENS_CLEARANCE);
    sc_vec3 ahead = vec_along(camera->pivot, sc_camera_aim_direction(camera), params->look_ahead);
    ahead.y += subject->body_y + params->look_height - camera->pivot.y;

    const float travel = maxf(arm->full - arm->shortest, NOTICEABLE);
    float share = clampf((camera->arm - arm->shortest) / travel, 0, 1);
    if (!frames(camera->lens, vec_lerp(chest, ahead, share), chest, params->fov)) {
        float lost = share;
        share = 0;
        for (int32_t i = 0; i < 2 * HALVINGS; i++) {
            const float middle = (share + lost) / 2;
            const sc_vec3 tried = vec_lerp(chest, ahead, middle);
            *(frames(camera->lens, tried, chest, params->fov) ? &share : &lost) = middle;
        }
    }
    camera->target = vec_lerp(chest, ahead, share);

    const sc_vec3 view = vec_unit(vec_sub(camera->target, camera->lens));
    camera->up = vec_raise(vec_scale(arm->forward, -view.y), vec_dot(view, arm->forward));
    const float roominess = arm->shortest > 0 ? camera->arm / arm->shortest : 1;
    camera->hero_opacity = roominess < 0.99f ? lerpf(0.15f, 0.6f, roominess) : 1;
}

static void place(sc_camera *camera, const sc_subject *subject, bool cut,
                  const sc_camera_context *context) {
    camera->pivot = find_pivot(subject, context);
    const boom arm = make_boom(camera, subject, context);
    extend_arm(camera, &arm, cut, context);
    look(camera, &arm, subject, context->params);
}

void sc_camera_follow(sc_camera *camera, const sc_subject *subject,
                      const sc_camera_context *context) {
    place(camera, subject, false, context);
}

void sc_camera_cut(sc_camera *camera, const sc_subject *subject, const sc_camera_context *context) {
    place(camera, subject, true, context);
}

void sc_camera_aim(sc_camera *camera, const sc_command *command, float subject_yaw,
                   const sc_camera_params *params) {
    camera->yaw = command->steer_yaw ? sc_wrap_degrees(command->yaw)
                                     : sc_ease_degrees(camera->yaw, subject_yaw, params->yaw_rate);
    camera->pitch = clampf(command->pitch, -SC_STEEPEST_AIM, SC_STEEPEST_AIM);
}

sc_vec3 sc_camera_aim_direction(const sc_camera *camera) {
    const sc_vec3 level = vec_scale(sc_yaw_direction(camera->yaw), sc_cos_degrees(camera->pitch));
    return vec_raise(level, sc_sin_degrees(camera->pitch));
}
