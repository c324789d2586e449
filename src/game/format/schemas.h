/* The members of everything that is stored as bytes: exported levels, definitions and states. A
 * member's name is part of those formats, so renaming one in C needs its row written out. */
#ifndef SC_GAME_FORMAT_SCHEMAS_H
#define SC_GAME_FORMAT_SCHEMAS_H

#include "base/codec.h"
#include "game/game.h"

/* A level's description, with its world taken apart. */
typedef struct sc_exported_level {
    sc_level_desc level;
    sc_point origin;
    sc_shape_desc triangles;
    const sc_colour *colours;
    uint32_t colour_count;
} sc_exported_level;

typedef struct sc_tree_snapshot {
    const sc_bt_node_state *nodes;
    const sc_leaf_result *results;
    uint32_t node_count, result_count;
} sc_tree_snapshot;

/* The arrays of sc_game_state. */
typedef struct sc_snapshot {
    int32_t earlier_ticks;
    const sc_hero *heroes;
    const sc_guard *guards;
    const sc_tree_snapshot *trees;
    const sc_body *bodies;
    const sc_body_state *body_states;
    const uint32_t *solids_off, *solids_removed;
    const sc_trigger_state *triggers;
    const int32_t *flags;
    const sc_noise *noises;
    const sc_camera *cameras;
    const sc_anim *hero_anims, *guard_anims;
    uint32_t hero_count, guard_count, tree_count, body_count, body_state_count, off_words;
    uint32_t removed_words, trigger_count, flag_count, noise_count;
    uint32_t camera_count, hero_anim_count, guard_anim_count;
} sc_snapshot;

extern const sc_schema SC_EXPORTED_LEVEL_SCHEMA, SC_GUARD_DESC_SCHEMA, SC_SHAPE_DESC_SCHEMA;
extern const sc_schema SC_SNAPSHOT_SCHEMA;

#endif
