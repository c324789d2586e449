#include "game/format/snapshot.h"

#include <string.h>

#include "base/error.h"

static const char KIND[] = "sconce state";

static char *tree_memory_of(const sc_game_state *state, uint32_t guard) {
    return state->tree_memory + state->level->guard_slots[guard].memory;
}

static uint32_t solid_words(const sc_game_state *state) {
    return (sc_world_solid_count(state->level->desc->world) + 31) / 32;
}

/* ---- Saving ---------------------------------------------------------------------------------- */

static bool list_trees(const sc_game_state *state, sc_snapshot *snapshot, sc_arena *arena) {
    sc_tree_snapshot *trees = sc_arena_alloc(arena, snapshot->guard_count, sizeof *trees);
    for (uint32_t i = 0; trees != NULL && i < snapshot->guard_count; i++) {
        if (state->guards[i].slot.present) {
            const sc_bt *tree = sc_game_state_tree(state, i);
            const sc_bt_node_state *nodes = (const void *)tree_memory_of(state, i);
            trees[i] = (sc_tree_snapshot){nodes, (const void *)(nodes + sc_bt_size(tree)),
                                          sc_bt_size(tree), sc_bt_own_leaf_count(tree)};
        }
    }
    snapshot->trees = trees;
    snapshot->tree_count = snapshot->guard_count;
    return trees != NULL;
}

/* A tag may be a pointer, which is no business of a file's. */
static bool list_bodies(const sc_game_state *state, sc_snapshot *snapshot, sc_arena *arena) {
    sc_body_state *bodies = sc_arena_alloc(arena, snapshot->body_count, sizeof *bodies);
    for (uint32_t i = 0; bodies != NULL && i < snapshot->body_count; i++) {
        bodies[i] = state->body_states[i];
        bodies[i].tag = 0;
    }
    snapshot->body_states = bodies;
    snapshot->body_state_count = snapshot->body_count;
    return bodies != NULL;
}

sc_capacity sc_snapshot_save(const sc_game *game, sc_array *bytes) {
    const sc_game_state *state = &game->state;
    const sc_baked_level *level = state->level;
    const sc_state_header *header = state->header;
    const bool is_whole = game->part == SC_WHOLE_STATE;
    sc_snapshot snapshot = {
        .earlier_ticks = header->tick,
        .heroes = state->heroes,
        .hero_count = header->hero_count,
        .guards = state->guards,
        .guard_count = header->guard_count,
        .bodies = state->bodies,
        .body_count = header->body_count,
        .solids_off = state->solids_off,
        .off_words = solid_words(state),
        .solids_removed = state->solids_removed,
        .removed_words = solid_words(state),
        .triggers = state->triggers,
        .trigger_count = level->trigger_count,
        .flags = state->flags,
        .flag_count = level->desc->flag_count,
        .noises = state->noises,
        .noise_count = header->noise_count,
        .cameras = state->cameras,
        .camera_count = is_whole ? header->hero_count : 0,
        .hero_anims = state->hero_anims,
        .hero_anim_count = is_whole ? header->hero_count : 0,
        .guard_anims = state->guard_anims,
        .guard_anim_count = is_whole ? header->guard_count : 0,
    };
    sc_arena arena = {0};
    if (list_trees(state, &snapshot, &arena) && list_bodies(state, &snapshot, &arena)) {
        sc_encode(bytes, KIND, &SC_SNAPSHOT_SCHEMA, &snapshot);
    } else {
        bytes->failed = true;
    }
    sc_arena_release(&arena);
    return (sc_capacity){.heroes = header->hero_count,
                         .spawned_guards = header->guard_count - level->desc->guard_count,
                         .added_solids = header->body_count - level->movable_count};
}

/* ---- Loading --------------------------------------------------------------------------------- */

static bool guard_fits(const sc_snapshot *snapshot, const sc_baked_level *level, uint32_t slot) {
    const sc_guard *guard = &snapshot->guards[slot];
    if (!guard->slot.present) {
        return true;
    }
    if (!sc_guard_defs_fit(level->guard_defs, guard) ||
        (slot < level->desc->guard_count && guard->kind != slot)) {
        return false;
    }
    const sc_bt *tree = sc_guard_defs_tree(level->guard_defs, guard->kind);
    return snapshot->trees[slot].node_count == sc_bt_size(tree) &&
           snapshot->trees[slot].result_count == sc_bt_own_leaf_count(tree) &&
           sc_bt_memory_size(tree) <=
               level->guard_slots[slot + 1].memory - level->guard_slots[slot].memory &&
           guard->perception.target < snapshot->hero_count;
}

static bool body_fits(const sc_snapshot *snapshot, const sc_game_state *state, uint32_t slot) {
    const sc_baked_level *level = state->level;
    const sc_body *body = &snapshot->bodies[slot];
    const uint32_t added = sc_world_solid_count(level->desc->world) + slot - level->movable_count;
    const int32_t solid = slot < level->movable_count ? state->bodies[slot].solid : (int32_t)added;
    return body->shape < level->shapes.count &&
           (body->solid == solid ||
            (body->solid == 0 && !snapshot->body_states[slot].slot.present));
}

static bool fits(const sc_snapshot *snapshot, const sc_game_state *state) {
    const sc_baked_level *level = state->level;
    bool good = snapshot->hero_count >= 1 && snapshot->hero_count <= level->capacity.heroes &&
                snapshot->heroes[0].slot.present &&
                snapshot->guard_count >= level->desc->guard_count &&
                snapshot->guard_count <= level->guard_capacity &&
                snapshot->tree_count == snapshot->guard_count &&
                snapshot->body_count >= level->movable_count &&
                snapshot->body_count <= level->movable_count + level->capacity.added_solids &&
                snapshot->body_state_count == snapshot->body_count &&
                snapshot->off_words == solid_words(state) &&
                snapshot->removed_words == solid_words(state) &&
                snapshot->trigger_count == level->trigger_count &&
                snapshot->flag_count == level->desc->flag_count &&
                snapshot->noise_count <= level->capacity.noises;
    for (uint32_t i = 0; good && i < snapshot->guard_count; i++) {
        good = guard_fits(snapshot, level, i);
    }
    for (uint32_t i = 0; good && i < snapshot->noise_count; i++) {
        good = snapshot->noises[i].maker == SC_NO_ACTOR;
    }
    for (uint32_t i = 0; good && i < snapshot->body_count; i++) {
        good = body_fits(snapshot, state, i);
    }
    return good;
}

static void copy_items(void *to, const void *from, size_t count, size_t size) {
    if (count > 0) {
        memcpy(to, from, count * size);
    }
}

#define COPY(member, count)                                                                        \
    copy_items(state->member, snapshot->member, count, sizeof *state->member)

static void load_gameplay(sc_game_state *state, const sc_snapshot *snapshot) {
    sc_game_state_clear(state);
    *state->header = (sc_state_header){0,
                                       snapshot->earlier_ticks,
                                       snapshot->hero_count,
                                       snapshot->guard_count,
                                       snapshot->body_count,
                                       snapshot->noise_count};
    COPY(heroes, snapshot->hero_count);
    COPY(guards, snapshot->guard_count);
    COPY(bodies, snapshot->body_count);
    COPY(body_states, snapshot->body_count);
    sc_game_state_note_bodies(state);
    COPY(solids_off, snapshot->off_words);
    COPY(solids_removed, snapshot->removed_words);
    COPY(triggers, snapshot->trigger_count);
    COPY(flags, snapshot->flag_count);
    COPY(noises, snapshot->noise_count);
    for (uint32_t i = 0; i < snapshot->guard_count; i++) {
        const sc_tree_snapshot *tree = &snapshot->trees[i];
        sc_bt_node_state *nodes = (void *)tree_memory_of(state, i);
        if (state->guards[i].slot.present) {
            copy_items(nodes, tree->nodes, tree->node_count, sizeof *tree->nodes);
            copy_items(nodes + tree->node_count, tree->results, tree->result_count,
                       sizeof *tree->results);
        }
    }
}

/* A game that stepped gameplay alone has none, so its cameras and poses start afresh. */
static void load_presentation(sc_game *game, const sc_snapshot *snapshot) {
    sc_game_state *state = &game->state;
    if (snapshot->camera_count == snapshot->hero_count &&
        snapshot->hero_anim_count == snapshot->hero_count &&
        snapshot->guard_anim_count == snapshot->guard_count) {
        COPY(cameras, snapshot->hero_count);
        COPY(hero_anims, snapshot->hero_count);
        COPY(guard_anims, snapshot->guard_count);
        return;
    }
    for (uint32_t i = 0; i < snapshot->hero_count; i++) {
        sc_anim_start(&state->hero_anims[i], &state->params.anim);
        if (state->heroes[i].slot.present) {
            sc_game_cut_camera(game, i);
        }
    }
    for (uint32_t i = 0; i < snapshot->guard_count; i++) {
        sc_anim_start(&state->guard_anims[i], &state->params.anim);
    }
}

sc_result sc_snapshot_load(sc_game *game, const void *bytes, size_t size, sc_error *error) {
    sc_snapshot snapshot = {0};
    sc_arena arena = {0};
    sc_result result = sc_decode(bytes, size, KIND, &SC_SNAPSHOT_SCHEMA, &snapshot, &arena, error);
    if (result == SC_OK && !fits(&snapshot, &game->state)) {
        result =
            SC_FAIL(error, SC_BAD_ARGUMENT,
                    "the recording starts from a state whose guards, solids, flags or triggers "
                    "are not this level's");
    }
    if (result == SC_OK) {
        load_gameplay(&game->state, &snapshot);
        sc_game_refresh(game);
        load_presentation(game, &snapshot);
    }
    sc_arena_release(&arena);
    return result;
}
