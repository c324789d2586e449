#include "game/nav/doors.h"

#include "collision/capsule.h"
#include "collision/cast.h"

static bool is_on_top(sc_aabb box, sc_vec3 place, const sc_mover_params *body) {
    box.low.y = box.high.y - body->step_height;
    box.high.y += body->step_height;
    return aabb_overlaps(box, aabb_around(place, 0));
}

static bool bears_a_guard(const sc_level_desc *level, sc_aabb box, const sc_mover_params *body) {
    for (uint32_t i = 0; i < level->guard_count; i++) {
        if (is_on_top(box, level->guards[i].post, body)) {
            return true;
        }
    }
    return false;
}

/* Whether someone on a floor under its middle would neither step onto it nor pass below it. */
static bool blocks_a_floor(const sc_query_world *fixed, sc_aabb box, const sc_mover_params *body) {
    sc_vec3 from = vec_lerp(box.low, box.high, 0.5f);
    from.y = box.high.y - body->step_height;
    sc_hit floor;
    return sc_cast_ray(fixed, from, vec3(from.x, box.low.y - body->height, from.z), &floor) &&
           !(sc_query_surface(fixed, floor.triangle) & SC_DEADLY);
}

void sc_sort_movable_solids(const sc_level_desc *level, const sc_mover_params *body,
                            uint32_t *doors, uint32_t *decks) {
    for (uint32_t i = 0; i < level->solid_count; i++) {
        bit_set(decks, i, level->solids[i].movable);
    }
    const sc_query_world fixed = {level->world, .solids_off = decks};
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const sc_solid_desc *solid = &level->solids[i];
        bit_set(doors, i,
                solid->movable && solid->kind != SC_SOLID_RAMP && solid->kind != SC_SOLID_STAIRS &&
                    solid->box.high.y - solid->box.low.y > body->step_height &&
                    blocks_a_floor(&fixed, solid->box, body) &&
                    !bears_a_guard(level, solid->box, body));
    }
    for (uint32_t i = 0; i < level->solid_count; i++) {
        bit_set(decks, i, level->solids[i].movable && !bit_is_set(doors, i));
    }
}

bool sc_is_shut_off(sc_vec3 from, sc_vec3 to, const sc_mover_context *context) {
    const sc_mover_params *body = context->params;
    const sc_query_world *query_world = context->query_world;
    const float radius = body->radius - minf(SC_KEEP_LINE, body->radius / 2);
    const float waist = minf(body->step_height + body->radius, body->height - radius);
    const float length = body->height - radius - waist;
    const sc_aabb axis = {vec_add_y(vec_min(from, to), waist),
                          vec_add_y(vec_max(from, to), waist + length)};
    sc_box_search search;
    box_search_start(&search, query_world->body_tree, aabb_grow(axis, radius));
    for (uint32_t index = 0; next_body(query_world, &search, &index);) {
        const int32_t samples = 1 + (int32_t)(vec_distance(from, to) / radius);
        for (int32_t i = 1; i <= samples; i++) {
            const sc_vec3 foot = vec_lerp(from, to, (float)i / (float)samples);
            const sc_capsule trunk = {vec_add_y(foot, waist), length, radius};
            sc_sweep_hit hit;
            if (sc_overlap_body(query_world, index, &trunk, &hit)) {
                return true;
            }
        }
    }
    return false;
}

bool sc_has_lost_floor(const sc_nav_node *node, const sc_mover_context *context) {
    return node->on_deck &&
           !(fabsf(sc_level_at(node->at, context) - node->at.y) <= context->params->step_height);
}

bool sc_crosses_lost_floor(const sc_nav_graph *graph, sc_vec3 from, sc_vec3 to,
                           const sc_mover_context *context) {
    const int32_t samples = 1 + (int32_t)(vec_distance(from, to) / SC_COLUMN_WIDTH);
    for (int32_t i = 1; i <= samples; i++) {
        const sc_vec3 foot = vec_lerp(from, to, (float)i / (float)samples);
        const int32_t index = sc_nav_graph_find(graph, sc_column_of(foot), foot.y, SC_SAME_FLOOR);
        if (index != SC_NO_NODE && sc_has_lost_floor(nav_node(graph, index), context)) {
            return true;
        }
    }
    return false;
}
