/* All that is worked out once from a level's description: nav graphs, compiled trees and
 * conditions, the shapes of what can move. Any number of games can share one, as long as none adds
 * to it. */
#ifndef SC_GAME_BAKED_LEVEL_H
#define SC_GAME_BAKED_LEVEL_H

#include "base/arena.h"
#include "base/array.h"
#include "game/guard/guard.h"
#include "game/track.h"

typedef struct sc_trigger {
    sc_trigger_desc desc;
    const sc_condition *condition; /* NULL for none */
    int32_t index;                 /* among the description's triggers; -1 if it is not one */
} sc_trigger;

/* Where one guard's share of a game's memory starts. */
typedef struct sc_guard_slot {
    size_t memory;         /* bytes into the trees' memory */
    uint32_t first_report; /* among all the guards' node reports */
} sc_guard_slot;

typedef struct sc_baked_level {
    const sc_level_desc *desc;
    sc_params params; /* that it was baked under */
    sc_capacity capacity;
    sc_field_scope scope;

    sc_guard_defs *guard_defs;
    const sc_guard_slot *guard_slots; /* and one more, for the totals */
    uint32_t guard_capacity;

    sc_array shapes; /* of sc_world *: one for each movable solid, then those of added ones */
    const int32_t *body_of_solid; /* for each of the level's solids; -1 if it is not movable */
    const sc_track *tracks;       /* one for each movable solid */
    uint32_t movable_count;

    const sc_trigger *triggers; /* in the order in which they are tested */
    uint32_t trigger_count;
    uint32_t first_named_trigger; /* where the description's own start */
    sc_box_tree trigger_tree;     /* of the description's own */
    const uint32_t *relays;       /* those with no place */
    const uint32_t *timers;       /* and those that count time */
    uint32_t relay_count, timer_count;

    sc_box_tree torch_tree;

    bool reads_presentation; /* a condition names a camera's or an animator's field */
    sc_arena arena;
} sc_baked_level;

/* The description must outlive it. Only the fixed parameters shape it. */
sc_result sc_bake_level(const sc_level_desc *desc, const sc_capacity *capacity,
                        const sc_params *params, sc_baked_level **baked, sc_error *error);
void sc_baked_level_destroy(sc_baked_level *baked);

/* These add to it. The guard's description must outlive it; the shape's need not. */
sc_result sc_bake_guard_kind(sc_baked_level *baked, const sc_guard_desc *kind, sc_error *error);
sc_result sc_bake_shape(sc_baked_level *baked, const sc_shape_desc *shape, sc_error *error);

static inline const sc_world *sc_baked_shape(const sc_baked_level *baked, uint32_t shape) {
    return ((const sc_world *const *)baked->shapes.items)[shape];
}

#endif
