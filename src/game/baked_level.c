#include "game/baked_level.h"

#include <stdlib.h>

#include "base/error.h"
#include "collision/body.h"
#include "game/triggers.h"

const char *const SC_SOLID_NAMES[SC_SOLID_KINDS] = {"box",       "ramp", "stairs",
                                                    "triangles", "mesh", "grid"};

/* Leaves `baked_condition` alone if there is no text. */
static sc_result bake_condition(sc_baked_level *baked, const char *text,
                                const sc_condition **baked_condition, sc_error *error) {
    if (text == NULL) {
        return SC_OK;
    }
    sc_condition *condition = sc_arena_alloc(&baked->arena, 1, sizeof *condition);
    if (condition == NULL) {
        return SC_NO_MEMORY(error);
    }
    *baked_condition = condition;
    const sc_result result = sc_condition_parse(text, &baked->scope, condition, error);
    baked->reads_presentation |= result == SC_OK && sc_condition_reads_presentation(condition);
    return result;
}

/* ---- Solids ---------------------------------------------------------------------------------- */

sc_result sc_bake_shape(sc_baked_level *baked, const sc_shape_desc *shape, sc_error *error) {
    if (shape->triangle_count == 0 || shape->triangle_count > SC_MAX_SHAPE_TRIANGLES ||
        shape->corner_count != 3 * shape->triangle_count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a solid that can move has from 1 to %d triangles",
                       SC_MAX_SHAPE_TRIANGLES);
    }
    const sc_solid solid = {.vertices = &shape->corners->x,
                            .surfaces = shape->surfaces,
                            .triangle_count = shape->triangle_count};
    sc_world *world = NULL;
    const sc_result result = sc_world_create_about(&solid, 1, &(sc_point){0}, &world, error);
    if (result != SC_OK) {
        return result;
    }
    if (!sc_array_append(&baked->shapes, &world, 1, sizeof(sc_world *))) {
        sc_world_destroy(world);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

static sc_result bake_movable(sc_baked_level *baked, const sc_solid_desc *solid, sc_error *error) {
    const sc_world *world = baked->desc->world;
    sc_vec3 *corners = calloc(3 * (size_t)solid->triangle_count + 1, sizeof *corners);
    if (corners == NULL) {
        return SC_NO_MEMORY(error);
    }
    for (size_t i = 0; i < solid->triangle_count; i++) {
        const sc_triangle *triangle = &sc_world_triangles(world)[solid->first_triangle + i];
        corners[3 * i] = vec_sub(triangle->a, solid->pivot);
        corners[3 * i + 1] = vec_sub(triangle->b, solid->pivot);
        corners[3 * i + 2] = vec_sub(triangle->c, solid->pivot);
    }
    const sc_shape_desc shape = {corners, sc_world_surfaces(world) + solid->first_triangle,
                                 3 * solid->triangle_count, solid->triangle_count};
    const sc_result result = sc_bake_shape(baked, &shape, error);
    free(corners);
    return result;
}

static sc_result bake_solids(sc_baked_level *baked, sc_error *error) {
    const sc_level_desc *desc = baked->desc;
    int32_t *body_of_solid = sc_arena_alloc(&baked->arena, desc->solid_count, sizeof(int32_t));
    sc_result result = body_of_solid != NULL ? SC_OK : SC_NO_MEMORY(error);
    baked->body_of_solid = body_of_solid;
    for (uint32_t i = 0; i < desc->solid_count && result == SC_OK; i++) {
        body_of_solid[i] = desc->solids[i].movable ? (int32_t)baked->movable_count++ : -1;
        if (baked->movable_count > SC_MAX_MOVABLE_SOLIDS) {
            return SC_FAIL(error, SC_OUT_OF_RANGE, "over %d solids can move; use fewer",
                           SC_MAX_MOVABLE_SOLIDS);
        }
        result = desc->solids[i].movable ? bake_movable(baked, &desc->solids[i], error) : SC_OK;
    }
    for (uint32_t i = 0; i < desc->shape_count && result == SC_OK; i++) {
        result = sc_bake_shape(baked, &desc->shapes[i], error);
    }
    return result;
}

static sc_result bake_tracks(sc_baked_level *baked, sc_error *error) {
    sc_track *track = sc_arena_alloc(&baked->arena, baked->movable_count, sizeof *track);
    sc_result result = track != NULL ? SC_OK : SC_NO_MEMORY(error);
    baked->tracks = track;
    for (uint32_t i = 0; i < baked->desc->solid_count && result == SC_OK; i++) {
        const sc_drive_desc *drive = &baked->desc->solids[i].drive;
        if (!baked->desc->solids[i].movable) {
            continue;
        }
        if (!sc_track_init(track, &baked->desc->solids[i],
                           sc_baked_shape(baked, (uint32_t)baked->body_of_solid[i]),
                           &baked->arena)) {
            return SC_NO_MEMORY(error);
        }
        result = bake_condition(baked, drive->moves_while, &track->moves_while, error);
        if (result == SC_OK) {
            result = bake_condition(baked, drive->present_while, &track->present_while, error);
        }
        track++;
    }
    return result;
}

/* ---- Triggers -------------------------------------------------------------------------------- */

/* A trigger that stands for another key of the level, with its one effect. */
static sc_trigger built_in(sc_trigger_shape shape, sc_vec3 at, const sc_effect *effect) {
    return (sc_trigger){{.shape = shape, .at = at, .effects = effect, .effect_count = 1},
                        .index = -1};
}

static sc_aabb trigger_bounds(const sc_trigger_desc *trigger) {
    if (trigger->shape == SC_TRIGGER_ANYWHERE) {
        return EMPTY_AABB;
    }
    return trigger->shape == SC_TRIGGER_BOX ? trigger->box
                                            : aabb_around(trigger->at, trigger->radius);
}

/* So that a tick looks only at those that may fire. */
static sc_result index_triggers(sc_baked_level *baked, sc_error *error) {
    const uint32_t count = baked->desc->trigger_count;
    sc_aabb *boxes = sc_arena_alloc(&baked->arena, count, sizeof *boxes);
    uint32_t *relays = sc_arena_alloc(&baked->arena, count, sizeof *relays);
    uint32_t *timers = sc_arena_alloc(&baked->arena, count, sizeof *timers);
    if (boxes == NULL || relays == NULL || timers == NULL) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const sc_trigger_desc *trigger = &baked->desc->triggers[i];
        boxes[i] = trigger_bounds(trigger);
        if (trigger->shape == SC_TRIGGER_ANYWHERE) {
            relays[baked->relay_count++] = baked->first_named_trigger + i;
        }
        if (trigger->delay > 0 || trigger->every > 0) {
            timers[baked->timer_count++] = baked->first_named_trigger + i;
        }
    }
    baked->relays = relays;
    baked->timers = timers;
    return sc_box_tree_init(&baked->trigger_tree, count, boxes, count) ? SC_OK
                                                                       : SC_NO_MEMORY(error);
}

static sc_result bake_triggers(sc_baked_level *baked, sc_error *error) {
    static const sc_effect KILL = {.kind = SC_EFFECT_KILL};
    static const sc_effect LANTERN = {.kind = SC_EFFECT_LANTERN};
    static const sc_effect FALL = {.kind = SC_EFFECT_FALL};
    const sc_level_desc *desc = baked->desc;
    baked->first_named_trigger = 1 + desc->lantern_count + desc->teleport_count;
    baked->trigger_count = baked->first_named_trigger + desc->trigger_count + 1;
    sc_trigger *next = sc_arena_alloc(&baked->arena, baked->trigger_count, sizeof *next);
    sc_effect *teleports = sc_arena_alloc(&baked->arena, desc->teleport_count, sizeof *teleports);
    if (next == NULL || teleports == NULL) {
        return SC_NO_MEMORY(error);
    }
    baked->triggers = next;
    *next++ = built_in(SC_TRIGGER_DEADLY, vec3(0, 0, 0), &KILL);
    for (uint32_t i = 0; i < desc->lantern_count; i++) {
        *next++ = built_in(SC_TRIGGER_LANTERN, desc->lanterns[i], &LANTERN);
    }
    for (uint32_t i = 0; i < desc->teleport_count; i++) {
        teleports[i] = (sc_effect){SC_EFFECT_TELEPORT, .vector = desc->teleports[i].to};
        *next++ = built_in(SC_TRIGGER_PAD, desc->teleports[i].from, &teleports[i]);
    }
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < desc->trigger_count && result == SC_OK; i++, next++) {
        *next = (sc_trigger){desc->triggers[i], .index = (int32_t)i};
        result = bake_condition(baked, next->desc.condition, &next->condition, error);
    }
    *next = built_in(SC_TRIGGER_BELOW, vec3(0, desc->pit, 0), &FALL);
    return result == SC_OK ? index_triggers(baked, error) : result;
}

/* ---- Guards ---------------------------------------------------------------------------------- */

static sc_result index_torches(sc_baked_level *baked, sc_error *error) {
    const uint32_t count = baked->desc->torch_count;
    sc_aabb *boxes = sc_arena_alloc(&baked->arena, count, sizeof *boxes);
    for (uint32_t i = 0; boxes != NULL && i < count; i++) {
        boxes[i] = aabb_around(baked->desc->torches[i], 0);
    }
    return boxes != NULL && sc_box_tree_init(&baked->torch_tree, count, boxes, count)
               ? SC_OK
               : SC_NO_MEMORY(error);
}

sc_result sc_bake_guard_kind(sc_baked_level *baked, const sc_guard_desc *kind, sc_error *error) {
    const sc_result result = sc_guard_defs_add(baked->guard_defs, kind, error);
    if (result == SC_OK) {
        const uint32_t last = sc_guard_defs_count(baked->guard_defs) - 1;
        baked->reads_presentation |=
            sc_bt_reads_presentation(sc_guard_defs_tree(baked->guard_defs, last));
    }
    return result;
}

/* The level's guards get just what their trees need. A spare slot has room for any kind. */
static sc_result lay_out_guards(sc_baked_level *baked, sc_error *error) {
    sc_guard_slot *slots = sc_arena_alloc(&baked->arena, baked->guard_capacity + 1, sizeof *slots);
    if (slots == NULL) {
        return SC_NO_MEMORY(error);
    }
    size_t spare = ((size_t)baked->capacity.tree_bytes + 7) / 8 * 8;
    for (uint32_t i = 0; i < sc_guard_defs_count(baked->guard_defs); i++) {
        const sc_bt *tree = sc_guard_defs_tree(baked->guard_defs, i);
        spare = sc_bt_memory_size(tree) > spare ? sc_bt_memory_size(tree) : spare;
        baked->reads_presentation |= sc_bt_reads_presentation(tree);
    }
    for (uint32_t i = 0; i < baked->guard_capacity; i++) {
        const sc_bt *tree =
            i < baked->desc->guard_count ? sc_guard_defs_tree(baked->guard_defs, i) : NULL;
        const size_t nodes = tree != NULL ? sc_bt_size(tree) : spare / sizeof(sc_bt_node_state);
        slots[i + 1].memory = slots[i].memory + (tree != NULL ? sc_bt_memory_size(tree) : spare);
        slots[i + 1].first_report = slots[i].first_report + (uint32_t)nodes;
    }
    baked->guard_slots = slots;
    return SC_OK;
}

static sc_result bake_guards(sc_baked_level *baked, sc_error *error) {
    const sc_level_desc *desc = baked->desc;
    baked->guard_capacity = desc->guard_count + baked->capacity.spawned_guards;
    sc_result result =
        sc_guard_defs_create(desc, &baked->scope, &baked->params, &baked->guard_defs, error);
    for (uint32_t i = 0; i < desc->guard_kind_count && result == SC_OK; i++) {
        result = sc_bake_guard_kind(baked, &desc->guard_kinds[i], error);
    }
    return result == SC_OK ? lay_out_guards(baked, error) : result;
}

/* ---- The whole ------------------------------------------------------------------------------- */

sc_result sc_bake_level(const sc_level_desc *desc, const sc_capacity *capacity,
                        const sc_params *params, sc_baked_level **baked, sc_error *error) {
    if (desc->guard_count > SC_MAX_GUARDS ||
        capacity->spawned_guards > SC_MAX_GUARDS - desc->guard_count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%u guards are too many; the limit is %d",
                       desc->guard_count + capacity->spawned_guards, SC_MAX_GUARDS);
    }
    sc_baked_level *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    *made = (sc_baked_level){.desc = desc, .params = *params, .capacity = *capacity};
    sc_result result = sc_field_scope_init(&made->scope, desc, capacity, &made->arena)
                           ? SC_OK
                           : SC_NO_MEMORY(error);
    result = result == SC_OK ? bake_solids(made, error) : result;
    result = result == SC_OK ? bake_tracks(made, error) : result;
    result = result == SC_OK ? bake_triggers(made, error) : result;
    result = result == SC_OK ? index_torches(made, error) : result;
    result = result == SC_OK ? bake_guards(made, error) : result;
    if (result != SC_OK) {
        sc_baked_level_destroy(made);
        return result;
    }
    *baked = made;
    return SC_OK;
}

void sc_baked_level_destroy(sc_baked_level *baked) {
    if (baked == NULL) {
        return;
    }
    for (size_t i = 0; i < baked->shapes.count; i++) {
        sc_world_destroy(((sc_world **)baked->shapes.items)[i]);
    }
    sc_array_release(&baked->shapes);
    sc_box_tree_release(&baked->trigger_tree);
    sc_box_tree_release(&baked->torch_tree);
    sc_guard_defs_destroy(baked->guard_defs);
    sc_arena_release(&baked->arena);
    free(baked);
}
