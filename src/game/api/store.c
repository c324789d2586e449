/* Copies of what a game passes in. Going through bytes makes the copy, tells two definitions apart,
 * and leaves what a recording needs. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "game/api/api.h"
#include "game/format/export.h"

enum {
    MAX_PER_GUARD = 65536 /* patrol points, values, doors or leaves of one guard */
};

sc_game_store *sc_store_create(void) {
    return calloc(1, sizeof(sc_game_store));
}

void sc_store_destroy(sc_game_store *store) {
    if (store == NULL) {
        return;
    }
    for (size_t i = 0; i < store->definitions.count; i++) {
        sc_array_release(&((sc_definition *)store->definitions.items)[i].bytes);
    }
    sc_array_release(&store->definitions);
    sc_baked_level_destroy(store->level);
    sc_arena_release(&store->arena);
    free(store);
}

sc_result sc_store_open(sc_game_store *store, const sc_capacity *capacity, sc_state_part part,
                        sc_game **game, sc_error *error) {
    sc_params params = sc_params_default();
    sc_params_apply(&params, store->desc.settings, store->desc.setting_count);
    sc_game *made = NULL;
    sc_result result = sc_bake_level(&store->desc, capacity, &params, &store->level, error);
    if (result == SC_OK) {
        const bool needs_all = store->level->reads_presentation && capacity->heroes > 0;
        result = sc_game_open(store->level, needs_all ? SC_WHOLE_STATE : part, &made, error);
    }
    if (result == SC_OK) {
        const sc_log *log = &made->state.log;
        store->events = sc_arena_alloc(&store->arena, log->event_capacity, sizeof *store->events);
        store->reasons =
            sc_arena_alloc(&store->arena, log->reason_capacity, sizeof *store->reasons);
        result = store->events && store->reasons ? SC_OK : SC_NO_MEMORY(error);
    }
    if (result != SC_OK) {
        sc_game_close(made);
        sc_store_destroy(store);
        return result;
    }
    sc_log_clear(&made->state.log);
    made->store = store;
    *game = made;
    return SC_OK;
}

static sc_result read_values(sc_arena *arena, const sc_value *values, uint32_t count,
                             const sc_setting **read, sc_error *error) {
    if (count > 0 && !sc_check_not_null(values, "`values`", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_setting *settings = sc_arena_alloc(arena, count, sizeof *settings);
    sc_result result = settings != NULL ? SC_OK : SC_NO_MEMORY(error);
    for (uint32_t i = 0; i < count && result == SC_OK; i++) {
        result = sc_value_setting(values[i], &settings[i], error);
    }
    *read = settings;
    return result;
}

sc_result sc_store_values(sc_game_store *store, const sc_value *values, uint32_t count,
                          sc_error *error) {
    store->desc.setting_count = count;
    return read_values(&store->arena, values, count, &store->desc.settings, error);
}

/* ---- Guards ---------------------------------------------------------------------------------- */

static bool check_guard(const sc_guard_def *def, sc_error *error) {
    bool good =
        sc_check_position(def->post, def->yaw, "a guard's post or yaw", error) &&
        sc_check_reserved(def->reserved, COUNT_OF(def->reserved), "a guard's definition", error) &&
        (def->patrol_count == 0 || sc_check_not_null(def->patrol, "`patrol`", error)) &&
        (def->node_count == 0 || sc_check_not_null(def->nodes, "`nodes`", error)) &&
        (def->door_count == 0 || sc_check_not_null(def->doors, "`doors`", error)) &&
        sc_check_leaves(def->leaves, def->leaf_count, error);
    if (good && (def->patrol_count > MAX_PER_GUARD || def->value_count > MAX_PER_GUARD ||
                 def->door_count > MAX_PER_GUARD || def->leaf_count > MAX_PER_GUARD)) {
        sc_set_error(error, SC_BAD_ARGUMENT, "a guard's lists hold at most %d each", MAX_PER_GUARD);
        return false;
    }
    for (uint32_t i = 0; good && i < def->patrol_count; i++) {
        const sc_patrol_stop stop =
            def->stops != NULL ? def->stops[i] : (sc_patrol_stop){.wait = 0};
        good = sc_check_position(def->patrol[i], stop.yaw, "a patrol point", error);
        if (good && !(stop.wait >= 0 && stop.wait <= SC_MAX_WAIT)) {
            sc_set_error(error, SC_BAD_ARGUMENT, "a patrol point's wait is from 0 to %d seconds",
                         SC_MAX_WAIT);
            return false;
        }
    }
    return good;
}

/* Its tree is compiled here only so that a mistake in it is named before it is copied. */
static sc_result encode_guard(const sc_game_store *store, const sc_field_scope *scope,
                              const sc_guard_def *def, sc_array *bytes, sc_error *error) {
    if (!check_guard(def, error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_arena arena = {0};
    sc_vec3 *patrol = sc_arena_alloc(&arena, def->patrol_count, sizeof *patrol);
    for (uint32_t i = 0; patrol != NULL && i < def->patrol_count; i++) {
        patrol[i] = sc_world_local(store->desc.world, def->patrol[i]);
    }
    sc_guard_desc guard = {.nodes = def->nodes,
                           .node_count = def->node_count,
                           .leaves = def->leaves,
                           .leaf_count = def->leaf_count,
                           .patrol = patrol,
                           .patrol_count = def->patrol_count,
                           .stops = def->stops,
                           .stop_count = def->stops != NULL ? def->patrol_count : 0,
                           .doors = def->doors,
                           .door_count = def->door_count,
                           .setting_count = def->value_count};
    sc_result result = patrol != NULL ? SC_OK : SC_NO_MEMORY(error);
    result = result == SC_OK
                 ? read_values(&arena, def->values, def->value_count, &guard.settings, error)
                 : result;
    result =
        result == SC_OK ? sc_guard_desc_check(&guard, store->desc.world, scope, error) : result;
    if (result == SC_OK) {
        sc_export_guard(&guard, bytes);
        result = bytes->failed ? SC_NO_MEMORY(error) : SC_OK;
    }
    sc_arena_release(&arena);
    return result;
}

/* Bytes hold a leaf's name, but not its function. */
static sc_result decode_guard(sc_game_store *store, const sc_guard_def *def, const sc_array *bytes,
                              sc_guard_desc *guard, sc_error *error) {
    const sc_result result =
        sc_import_guard(bytes->items, bytes->count, &store->arena, guard, error);
    sc_leaf *leaves = sc_arena_alloc(&store->arena, def->leaf_count, sizeof *leaves);
    if (result != SC_OK || leaves == NULL) {
        return result != SC_OK ? result : SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < def->leaf_count; i++) {
        leaves[i] = def->leaves[i];
        leaves[i].name = guard->leaves[i].name;
    }
    guard->leaves = leaves;
    return SC_OK;
}

sc_result sc_store_guards(sc_game_store *store, const sc_guard_def *defs, uint32_t count,
                          sc_error *error) {
    if (count > SC_MAX_GUARDS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%u guards are too many; the limit is %d", count,
                       SC_MAX_GUARDS);
    }
    if (count > 0 && !sc_check_not_null(defs, "the guards", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_guard_desc *guards = sc_arena_alloc(&store->arena, count, sizeof *guards);
    sc_field_scope scope;
    if (guards == NULL ||
        !sc_field_scope_init(&scope, &store->desc, &(sc_capacity){1, .spawned_guards = count},
                             &store->arena)) {
        return SC_NO_MEMORY(error);
    }
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < count && result == SC_OK; i++) {
        sc_array bytes = {0};
        result = encode_guard(store, &scope, &defs[i], &bytes, error);
        result =
            result == SC_OK ? decode_guard(store, &defs[i], &bytes, &guards[i], error) : result;
        sc_array_release(&bytes);
        if (result != SC_OK && error != NULL) {
            sc_set_error(error, result, "%s: %s", scope.guards[i], error->message);
        }
        guards[i].name = scope.guards[i];
        guards[i].post = sc_world_local(store->desc.world, defs[i].post);
        guards[i].yaw = defs[i].yaw;
    }
    store->desc.guards = guards;
    store->desc.guard_count = count;
    return result;
}

/* ---- Definitions that come in play ----------------------------------------------------------- */

static bool has_same_leaves(const sc_guard_desc *guard, const sc_guard_def *def) {
    bool same = true;
    for (uint32_t i = 0; i < def->leaf_count && same; i++) {
        const sc_leaf *a = &guard->leaves[i];
        const sc_leaf *b = &def->leaves[i];
        same = a->run == b->run && a->user == b->user && a->memory_size == b->memory_size;
    }
    return same;
}

/* `def` is NULL for a shape. */
static const sc_definition *find_definition(const sc_game_store *store, const sc_array *bytes,
                                            const sc_guard_def *def) {
    const sc_definition *all = store->definitions.items;
    for (size_t i = store->definitions.count; i-- > 0;) {
        if (all[i].bytes.count == bytes->count &&
            memcmp(all[i].bytes.items, bytes->items, bytes->count) == 0 &&
            (def == NULL ||
             has_same_leaves(sc_guard_defs_desc(store->level->guard_defs, all[i].index), def))) {
            return &all[i];
        }
    }
    return NULL;
}

/* It takes the bytes. There must be room for it. */
static void add_definition(sc_game *game, sc_definition_kind kind, uint32_t index,
                           sc_array *bytes) {
    sc_array *all = &game->store->definitions;
    const uint64_t before =
        all->count > 0 ? ((sc_definition *)all->items)[all->count - 1].digest : 0;
    const sc_definition added = {kind, index, *bytes, sc_hash(before, bytes->items, bytes->count)};
    sc_array_append(all, &added, 1, sizeof added);
    *bytes = (sc_array){0};
    sc_game_refresh(game);
    sc_record_definition(game, &added);
}

static sc_result add_guard_kind(sc_game *game, const sc_guard_def *def, sc_array *bytes,
                                sc_error *error) {
    sc_game_store *store = game->store;
    sc_guard_desc *guard = sc_arena_alloc(&store->arena, 1, sizeof *guard);
    if (guard == NULL || !sc_array_reserve(&store->definitions, 1, sizeof(sc_definition))) {
        return SC_NO_MEMORY(error);
    }
    const uint32_t index = sc_guard_defs_count(store->level->guard_defs);
    sc_result result = decode_guard(store, def, bytes, guard, error);
    result = result == SC_OK ? sc_bake_guard_kind(store->level, guard, error) : result;
    if (result == SC_OK) {
        add_definition(game, SC_DEFINES_GUARD, index, bytes);
    }
    return result;
}

sc_result sc_store_guard_kind(sc_game *game, const sc_guard_def *def, uint32_t *kind,
                              sc_error *error) {
    sc_game_store *store = game->store;
    sc_field_scope scope = store->level->scope;
    scope.guard_count = store->desc.guard_count;
    sc_array bytes = {0};
    sc_result result = encode_guard(store, &scope, def, &bytes, error);
    const sc_definition *known = result == SC_OK ? find_definition(store, &bytes, def) : NULL;
    *kind = known != NULL ? known->index : sc_guard_defs_count(store->level->guard_defs);
    if (result == SC_OK && known == NULL) {
        result = add_guard_kind(game, def, &bytes, error);
    }
    sc_array_release(&bytes);
    if (result == SC_OK && !sc_guard_scratch_fit(game->guard_scratch, store->level->guard_defs)) {
        return SC_NO_MEMORY(error);
    }
    if (result == SC_OK && game->part == SC_GAMEPLAY &&
        sc_bt_reads_presentation(sc_guard_defs_tree(store->level->guard_defs, *kind))) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "the tree reads a camera or a pose, which `gameplay_only` leaves out");
    }
    return result;
}

/* A world made of it checks the triangles, and lays them out in threes. */
static sc_result encode_shape(const sc_solid *solid, sc_array *bytes, sc_error *error) {
    sc_solid centred = *solid;
    centred.at = (sc_point){0};
    sc_world *world = NULL;
    const sc_result result = sc_world_create_about(&centred, 1, &centred.at, &world, error);
    if (result != SC_OK) {
        return result;
    }
    const uint32_t count = solid->triangle_count;
    sc_vec3 *corners = sc_world_copy_corners(world);
    if (corners != NULL) {
        sc_export_shape(&(sc_shape_desc){corners, sc_world_surfaces(world), 3 * count, count},
                        bytes);
    }
    const bool failed = corners == NULL || bytes->failed;
    free(corners);
    sc_world_destroy(world);
    return failed ? SC_NO_MEMORY(error) : SC_OK;
}

static sc_result add_shape(sc_game *game, uint32_t index, sc_array *bytes, sc_error *error) {
    sc_game_store *store = game->store;
    if (!sc_array_reserve(&store->definitions, 1, sizeof(sc_definition))) {
        return SC_NO_MEMORY(error);
    }
    sc_arena arena = {0};
    sc_shape_desc shape;
    sc_result result = sc_import_shape(bytes->items, bytes->count, &arena, &shape, error);
    result = result == SC_OK ? sc_bake_shape(store->level, &shape, error) : result;
    sc_arena_release(&arena);
    if (result == SC_OK) {
        add_definition(game, SC_DEFINES_SHAPE, index, bytes);
    }
    return result;
}

sc_result sc_store_shape(sc_game *game, const sc_solid *solid, uint32_t *shape, sc_error *error) {
    const sc_baked_level *level = game->store->level;
    sc_array bytes = {0};
    sc_result result = encode_shape(solid, &bytes, error);
    const sc_definition *known =
        result == SC_OK ? find_definition(game->store, &bytes, NULL) : NULL;
    *shape = known != NULL ? known->index : (uint32_t)level->shapes.count - level->movable_count;
    if (result == SC_OK && known == NULL) {
        result = add_shape(game, *shape, &bytes, error);
    }
    sc_array_release(&bytes);
    return result;
}
