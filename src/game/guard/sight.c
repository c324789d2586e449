#include "game/guard/sight.h"

#include "base/trig.h"
#include "collision/cast.h"

/* The head and the chest, as fractions of a body's height. */
static const float AIM_HEIGHTS[] = {0.95f, 0.6f};

static const float UNDER_CEILING = 0.02f; /* metres */

sc_viewer sc_viewer_of(const sc_mover *guard, const sc_guard_params *params,
                       const sc_query_world *query_world) {
    sc_viewer viewer = {params, query_world, guard->foot,
                        vec_add_y(guard->foot, params->eye_height), guard->yaw};
    sc_hit ceiling;
    if (params->eye_height > guard->height - UNDER_CEILING &&
        sc_cast_ray(query_world, vec_add_y(guard->foot, guard->height / 2),
                    vec_add_y(viewer.eye, UNDER_CEILING), &ceiling)) {
        viewer.eye.y = ceiling.point.y - UNDER_CEILING;
    }
    return viewer;
}

static sc_line line_to(const sc_query_world *query_world, sc_vec3 from, sc_vec3 to) {
    sc_hit hit;
    return sc_cast_ray(query_world, from, to, &hit) ? (sc_line){hit.solid, hit.point}
                                                    : (sc_line){SC_NO_SOLID, to};
}

static sc_vec3 aim_at(const sc_character_capsule *body, size_t part) {
    return vec_add_y(body->foot, AIM_HEIGHTS[part] * body->height);
}

sc_line sc_line_to_body(const sc_query_world *query_world, sc_vec3 from,
                        const sc_character_capsule *body) {
    const sc_line head = line_to(query_world, from, aim_at(body, 0));
    if (head.solid == SC_NO_SOLID) {
        return head;
    }
    const sc_line chest = line_to(query_world, from, aim_at(body, 1));
    return chest.solid == SC_NO_SOLID ? chest : head;
}

float sc_sight_range(const sc_guard_params *params, bool hero_lit, bool in_shadow) {
    if (hero_lit) {
        return params->range * params->lit_range;
    }
    return in_shadow ? params->range * params->dark_range : params->range;
}

float sc_angle_off(sc_vec3 foot, float yaw, sc_vec3 place) {
    const sc_vec3 offset = vec_sub(place, foot);
    const bool overhead = offset.x == 0 && offset.z == 0;
    return overhead ? 0 : fabsf(sc_wrap_degrees(sc_direction_yaw(offset) - yaw));
}

static float pitch_of(sc_vec3 offset) {
    return to_degrees(sc_atan2(offset.y, vec_xz_length(offset)));
}

/* A line counts only if it is both level enough and clear. */
static void test_lines(const sc_viewer *viewer, const sc_character_capsule *body, sc_sight *sight) {
    sight->code = SC_SIGHT_TOO_STEEP;
    sight->pitch = INFINITY;
    for (size_t part = 0; part < COUNT_OF(AIM_HEIGHTS) && sight->code != SC_SIGHT_CLEAR; part++) {
        const sc_vec3 aim = aim_at(body, part);
        const float pitch = pitch_of(vec_sub(aim, viewer->eye));
        sight->pitch = fabsf(pitch) < fabsf(sight->pitch) ? pitch : sight->pitch;
        if (fabsf(pitch) > viewer->params->half_pitch) {
            continue;
        }
        const sc_line line = line_to(viewer->query_world, viewer->eye, aim);
        if (line.solid == SC_NO_SOLID) {
            sight->code = SC_SIGHT_CLEAR;
            sight->line = line;
        } else if (sight->code == SC_SIGHT_TOO_STEEP) {
            sight->code = viewer->params->occlusion ? SC_SIGHT_BLOCKED : SC_SIGHT_X_RAY;
            sight->line = line;
        }
    }
}

sc_sight sc_test_sight(const sc_viewer *viewer, const sc_character_capsule *body, float range) {
    sc_sight sight = {.distance = vec_distance(body->foot, viewer->foot),
                      .angle = sc_angle_off(viewer->foot, viewer->yaw, body->foot),
                      .line = {SC_NO_SOLID, body->foot}};
    if (sight.distance >= range) {
        sight.code = SC_SIGHT_TOO_FAR;
    } else if (sight.angle > viewer->params->half_angle) {
        sight.code = SC_SIGHT_WIDE;
    } else {
        test_lines(viewer, body, &sight);
    }
    return sight;
}

const sc_reason *sc_sight_reason(const sc_log *log, int32_t guard) {
    for (uint32_t i = 0; i < log->reason_count; i++) {
        const sc_reason *reason = &log->reasons[i];
        const bool is_sight = (reason->code >= SC_SIGHT_CLEAR && reason->code <= SC_SIGHT_X_RAY) ||
                              reason->code == SC_SIGHT_TOO_STEEP;
        if (is_sight && reason->actor == guard) {
            return reason;
        }
    }
    return NULL;
}
