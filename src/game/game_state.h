/* One tick of a game: its state, the parameters in force, and what happened on the way to it. The
 * state is arrays of plain old data. A member that is added needs a row in format/schemas.c. */
#ifndef SC_GAME_GAME_STATE_H
#define SC_GAME_GAME_STATE_H

#include "collision/body.h"
#include "game/anim.h"
#include "game/baked_level.h"
#include "game/camera.h"
#include "game/hero.h"

/* Raised whenever the same input would give another hash. */
enum {
    SC_SIMULATION_VERSION = 2
};

SC_POD_BEGIN
/* The counts are of the slots that have ever been used. Some of those may be empty now. */
typedef struct sc_state_header {
    int32_t tick;
    int32_t earlier_ticks; /* that a game had played before this recording of it began */
    uint32_t hero_count, guard_count, body_count;
    uint32_t noise_count;
} sc_state_header;

/* What a game knows of a body, beyond what collision does. */
typedef struct sc_body_state {
    uint64_t tag;
    sc_track_state track;
    sc_vec3 home;        /* where its pivot was made */
    sc_vec3 goal_offset; /* from there, to go to in the next tick */
    float goal_yaw;
    sc_slot slot;
} sc_body_state;

typedef struct sc_trigger_state {
    int32_t fired;         /* how often */
    uint16_t inside;       /* a bit for each hero */
    uint16_t spent;        /* and for each that has set it off since coming in */
    int32_t rest_ticks;    /* until it may be set off again */
    int32_t delay_ticks;   /* until it fires, */
    uint32_t delayed_slot; /* and for which hero */
} sc_trigger_state;
SC_POD_END

struct sc_game_state {
    const sc_baked_level *level;
    sc_params params;

    /* Gameplay. */
    sc_state_header *header;
    sc_hero *heroes;
    sc_guard *guards;
    char *tree_memory;
    sc_body *bodies;
    sc_body_state *body_states;
    uint32_t *solids_off; /* a bit for each of the level's solids; always set for a movable one */
    uint32_t *solids_removed;
    sc_trigger_state *triggers;
    int32_t *flags;
    sc_noise *noises; /* that the guards have yet to hear */

    sc_box_tree body_tree; /* follows from `bodies`, and is not packed */

    /* Presentation, which gameplay reads only if a condition names it. */
    sc_camera *cameras;
    sc_anim *hero_anims, *guard_anims;

    /* What the last tick did. */
    sc_log log;
    sc_node_report *reports;

    const sc_figure *figure; /* for guards that run alone: the game's own hero, in conditions */
};

/* Allocates an empty one, with no actors in it. */
sc_result sc_game_state_init(sc_game_state *game, const sc_baked_level *level, sc_error *error);
void sc_game_state_release(sc_game_state *game);
void sc_game_state_clear(sc_game_state *game);

/* Both must be of the same baked level. */
void sc_game_state_copy(sc_game_state *to, const sc_game_state *from);

typedef enum sc_state_part {
    SC_GAMEPLAY,
    SC_WHOLE_STATE
} sc_state_part;

/* The slots in use as one run of bytes, without the parameters. Packing gives the size. */
size_t sc_game_state_max_size(const sc_baked_level *level, sc_state_part part);
size_t sc_game_state_pack(const sc_game_state *game, sc_state_part part, void *bytes);
void sc_game_state_unpack(sc_game_state *game, sc_state_part part, const void *bytes);

/* Of the bytes, for telling two states of one release apart. */
uint64_t sc_game_state_checksum(const sc_game_state *game);

/* Of the gameplay fields that sconce(5) lists, so that it outlives any change of layout. */
uint64_t sc_game_state_hash(const sc_game_state *game);

sc_query_world sc_game_state_query_world(const sc_game_state *game);

/* Call these once one body has been posed, or all have been replaced. */
static inline void sc_game_state_note_body(sc_game_state *game, uint32_t body) {
    const sc_baked_level *level = game->level;
    const bool stays_near = body < level->movable_count && level->tracks[body].stays_near;
    sc_box_tree_move(&game->body_tree, body,
                     stays_near ? level->tracks[body].range : game->bodies[body].bounds);
}
void sc_game_state_note_bodies(sc_game_state *game);

/* A hero's slot from its actor number, and back. A guard's is its number. */
static inline uint32_t sc_hero_slot(int32_t actor) {
    return (uint32_t)(SC_HERO - actor);
}

static inline int32_t sc_hero_actor(uint32_t slot) {
    return SC_HERO - (int32_t)slot;
}

/* NULL if there is no such actor now. */
sc_mover *sc_game_state_mover(const sc_game_state *game, int32_t actor);
const char *sc_actor_name(const sc_baked_level *level, int32_t actor);

/* The index of a solid's body; -1 if it cannot move, or there is no such solid. */
int32_t sc_game_state_body(const sc_game_state *game, int32_t solid);
bool sc_game_state_has_solid(const sc_game_state *game, int32_t solid);
bool sc_game_state_solid_is_on(const sc_game_state *game, int32_t solid);

/* These are of a guard that is present. There is one report for each node of its tree. */
const sc_node_report *sc_game_state_reports(const sc_game_state *game, uint32_t guard);
const sc_bt *sc_game_state_tree(const sc_game_state *game, uint32_t guard);
sc_patrol_path sc_game_state_patrol(const sc_game_state *game, uint32_t guard);
sc_params sc_game_state_guard_params(const sc_game_state *game, uint32_t guard);

/* The guard in the most alert mode, and of those the nearest; SC_NO_GUARD if there is none. */
int32_t sc_game_state_most_alert(const sc_game_state *game);

#endif
