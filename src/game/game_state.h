/* One tick of a run: its state, the parameters in force, and what happened on the way to it. */
#ifndef SC_GAME_GAME_STATE_H
#define SC_GAME_GAME_STATE_H

#include "game/anim.h"
#include "game/camera.h"
#include "game/game_def.h"
#include "game/hero.h"

/* Raised whenever the same input would give another hash. */
enum {
    SC_SIMULATION_VERSION = 2
};

SC_POD_BEGIN
typedef struct sc_guard_actor {
    sc_guard guard;
    sc_anim anim;
} sc_guard_actor;
SC_POD_END

/* The start of a block of `state_size` bytes with no pointers in it. After the guards come their
 * trees' memory and a bit for each solid. */
typedef struct sc_state {
    sc_vitals vitals;
    int32_t tick;
    sc_hero hero;
    sc_camera camera;
    sc_anim anim;
    sc_guard_actor guards[];
} sc_state;

struct sc_game_state {
    const sc_game_def *def;
    sc_state *state;
    sc_params params; /* change them freely between ticks */
    sc_log log;
    sc_node_report *reports;
};

/* Allocates a zeroed game state. */
sc_result sc_game_state_init(sc_game_state *game, const sc_game_def *game_def, sc_error *error);
void sc_game_state_release(sc_game_state *game);

/* Both must be of the same game definition. */
void sc_game_state_copy(sc_game_state *to, const sc_game_state *from);

uint64_t sc_game_state_hash(const sc_game_state *game);
sc_query_world sc_game_state_query_world(const sc_game_state *game);
void sc_game_state_switch_solid(sc_game_state *game, uint32_t solid, bool on);

/* One for each node of the guard's tree. */
const sc_node_report *sc_game_state_reports(const sc_game_state *game, uint32_t guard);

/* The guard in the most alert mode, and of those the nearest; SC_NO_GUARD if there is none. */
int32_t sc_game_state_most_alert(const sc_game_state *game);

#endif
