/* Making a game, from a caller's own triangles or from an exported level. */
#include "base/name_lookup.h"
#include "game/api/api.h"
#include "game/format/export.h"

enum {
    MAX_TREE_BYTES = 1 << 20,
    MAX_PROPS = 65536
};

sc_game_options sc_default_game_options(void) {
    return (sc_game_options){
        .heroes = SC_MAX_HEROES, .spawned_guards = 32, .added_solids = 256, .tree_bytes = 1024};
}

static sc_result check_options(const sc_game_options *options, sc_error *error) {
    if (!sc_check_reserved(options->reserved, COUNT_OF(options->reserved), "the options", error) ||
        !sc_check_leaves(options->leaves, options->leaf_count, error)) {
        return SC_BAD_ARGUMENT;
    }
    if (options->heroes < 1 || options->heroes > SC_MAX_HEROES ||
        options->added_solids > SC_MAX_ADDED_SOLIDS || options->tree_bytes > MAX_TREE_BYTES) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "the options take 1 to %d `heroes`, and up to %d `added_solids` and %d "
                       "`tree_bytes`; start from sc_default_game_options",
                       SC_MAX_HEROES, SC_MAX_ADDED_SOLIDS, MAX_TREE_BYTES);
    }
    return SC_OK;
}

/* Fills in the store's description, from an exported level or from a definition. */
typedef sc_result describe_fn(sc_game_store *store, const void *source,
                              const sc_game_options *options, sc_error *error);

/* Room for guards beyond the limit is no mistake: the level may not leave that much. */
static sc_result open_game(describe_fn *describe, const void *source, const sc_game_options *given,
                           sc_game **game, sc_error *error) {
    const sc_game_options options = given != NULL ? *given : sc_default_game_options();
    if (!sc_check_not_null(game, "the place for the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_game_store *store = sc_store_create();
    if (store == NULL) {
        return SC_NO_MEMORY(error);
    }
    sc_result result = check_options(&options, error);
    result = result == SC_OK ? describe(store, source, &options, error) : result;
    if (result != SC_OK) {
        sc_store_destroy(store);
        return result;
    }
    const uint32_t left = SC_MAX_GUARDS - store->desc.guard_count;
    const sc_capacity capacity = {options.heroes,
                                  options.spawned_guards < left ? options.spawned_guards : left,
                                  options.added_solids, SC_MAX_NOISES, options.tree_bytes};
    return sc_store_open(store, &capacity, options.gameplay_only ? SC_GAMEPLAY : SC_WHOLE_STATE,
                         game, error);
}

static sc_result make_tags(sc_game_store *store, sc_error *error) {
    store->tags = sc_arena_alloc(&store->arena, store->desc.solid_count, sizeof *store->tags);
    return store->tags != NULL ? SC_OK : SC_NO_MEMORY(error);
}

/* ---- From an exported level ------------------------------------------------------------------ */

static sc_result bind_leaves(sc_game_store *store, sc_guard_desc *guard,
                             const sc_game_options *options, sc_error *error) {
    sc_leaf *leaves = sc_arena_alloc(&store->arena, guard->leaf_count, sizeof *leaves);
    if (leaves == NULL) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < guard->leaf_count; i++) {
        const char *name = guard->leaves[i].name != NULL ? guard->leaves[i].name : "";
        uint32_t given = 0;
        while (given < options->leaf_count && !sc_same_name(options->leaves[given].name, name)) {
            given++;
        }
        if (given == options->leaf_count) {
            return SC_FAIL(
                error, SC_UNKNOWN_NAME,
                "%s's tree has the game's own \"%.80s\"; give it in the options' `leaves`",
                guard->name, name);
        }
        leaves[i] = options->leaves[given];
        leaves[i].name = name;
    }
    guard->leaves = leaves;
    return SC_OK;
}

typedef struct export_bytes {
    const void *bytes;
    size_t size;
} export_bytes;

static sc_result describe_export(sc_game_store *store, const void *source,
                                 const sc_game_options *options, sc_error *error) {
    const export_bytes *exported = source;
    sc_level_desc *desc = &store->desc;
    sc_result result = sc_import_level(exported->bytes, exported->size, &store->arena, desc, error);
    if (result != SC_OK) {
        return result;
    }
    sc_guard_desc *guards = sc_arena_alloc(&store->arena, desc->guard_count, sizeof *guards);
    result = guards != NULL ? make_tags(store, error) : SC_NO_MEMORY(error);
    for (uint32_t i = 0; i < desc->guard_count && result == SC_OK; i++) {
        guards[i] = desc->guards[i];
        result = bind_leaves(store, &guards[i], options, error);
    }
    desc->guards = guards;
    return result;
}

sc_result sc_game_load_with(const void *bytes, size_t size, const sc_game_options *options,
                            sc_game **game, sc_error *error) {
    return sc_check_not_null(bytes, "`bytes`", error)
               ? open_game(describe_export, &(export_bytes){bytes, size}, options, game, error)
               : SC_BAD_ARGUMENT;
}

sc_result sc_game_load(const void *bytes, size_t size, sc_game **game, sc_error *error) {
    return sc_game_load_with(bytes, size, NULL, game, error);
}

/* ---- From a caller's own triangles ----------------------------------------------------------- */

static sc_result describe_solids(sc_game_store *store, const sc_game_def *def, sc_error *error) {
    if (def->solid_count == 0 || def->solid_count > SC_MAX_SOLIDS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a game takes from 1 to %d solids, not %u",
                       SC_MAX_SOLIDS, def->solid_count);
    }
    sc_world *world = NULL;
    const sc_result result = sc_world_create(def->solids, def->solid_count, &world, error);
    if (result != SC_OK) {
        return result;
    }
    store->desc.solid_count = def->solid_count;
    sc_solid_desc *solids = sc_arena_alloc(&store->arena, def->solid_count, sizeof *solids);
    if (!sc_arena_defer(&store->arena, world, sc_world_release) || solids == NULL ||
        make_tags(store, error) != SC_OK) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0, first = 0; i < def->solid_count;
         first += def->solids[i++].triangle_count) {
        const sc_solid *solid = &def->solids[i];
        if (solid->movable && !sc_check_position(solid->at, 0, "a movable solid's `at`", error)) {
            return SC_BAD_ARGUMENT;
        }
        solids[i] = (sc_solid_desc){SC_SOLID_TRIANGLES,
                                    .first_triangle = first,
                                    .triangle_count = solid->triangle_count,
                                    .colour = SC_STONE,
                                    .movable = solid->movable,
                                    .pivot = sc_world_local(world, solid->at)};
        store->tags[i] = solid->tag;
    }
    store->desc.world = world;
    store->desc.solids = solids;
    return SC_OK;
}

static sc_result describe_props(sc_game_store *store, const sc_game_def *def, sc_error *error) {
    sc_level_desc *desc = &store->desc;
    if (def->lantern_count > MAX_PROPS || def->teleport_count > MAX_PROPS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a game takes up to %d lanterns and teleports",
                       MAX_PROPS);
    }
    sc_vec3 *lanterns = sc_arena_alloc(&store->arena, def->lantern_count, sizeof *lanterns);
    sc_teleport_desc *teleports =
        sc_arena_alloc(&store->arena, def->teleport_count, sizeof *teleports);
    if (lanterns == NULL || teleports == NULL) {
        return SC_NO_MEMORY(error);
    }
    bool good =
        (def->lantern_count == 0 || sc_check_not_null(def->lanterns, "`lanterns`", error)) &&
        (def->teleport_count == 0 || sc_check_not_null(def->teleports, "`teleports`", error));
    for (uint32_t i = 0; good && i < def->lantern_count; i++) {
        good = sc_check_position(def->lanterns[i], 0, "a lantern", error);
        lanterns[i] = sc_world_local(desc->world, def->lanterns[i]);
    }
    for (uint32_t i = 0; good && i < def->teleport_count; i++) {
        const sc_teleport *pad = &def->teleports[i];
        good = sc_check_position(pad->from, 0, "a teleport", error) &&
               sc_check_position(pad->to, 0, "a teleport's target", error);
        teleports[i] = (sc_teleport_desc){sc_world_local(desc->world, pad->from),
                                          sc_world_local(desc->world, pad->to)};
    }
    desc->lanterns = lanterns;
    desc->lantern_count = def->lantern_count;
    desc->teleports = teleports;
    desc->teleport_count = def->teleport_count;
    return good ? SC_OK : SC_BAD_ARGUMENT;
}

static sc_result describe_def(sc_game_store *store, const void *source,
                              const sc_game_options *options, sc_error *error) {
    (void)options;
    const sc_game_def *def = source;
    if (!sc_check_position(def->start, def->yaw, "the start or its yaw", error) ||
        !sc_check_position((sc_point){.y = (double)def->pit_depth}, 0, "`pit_depth`", error) ||
        !sc_check_reserved(def->reserved, COUNT_OF(def->reserved), "the definition", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_level_desc *desc = &store->desc;
    sc_result result = describe_solids(store, def, error);
    if (result != SC_OK) {
        return result;
    }
    desc->title = "A recorded game";
    desc->start = sc_world_local(desc->world, def->start);
    desc->start_yaw = def->yaw;
    desc->pit = sc_world_bounds(desc->world).low.y - SC_PIT_DEPTH - def->pit_depth;
    result = describe_props(store, def, error);
    result =
        result == SC_OK ? sc_store_values(store, def->values, def->value_count, error) : result;
    return result == SC_OK ? sc_store_guards(store, def->guards, def->guard_count, error) : result;
}

sc_result sc_game_create(const sc_game_def *def, const sc_game_options *options, sc_game **game,
                         sc_error *error) {
    return sc_check_not_null(def, "the definition", error)
               ? open_game(describe_def, def, options, game, error)
               : SC_BAD_ARGUMENT;
}

void sc_game_destroy(sc_game *game) {
    if (game != NULL) {
        sc_game_store *store = game->store;
        sc_record_abandon(game);
        sc_game_close(game);
        sc_store_destroy(store);
    }
}
