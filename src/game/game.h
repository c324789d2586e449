/* The inside of sc_game. The library's calls check their arguments and come here, and so does the
 * workbench: whatever changes a game is either an operation or a step. */
#ifndef SC_GAME_GAME_H
#define SC_GAME_GAME_H

#include "game/game_state.h"

typedef struct sc_recorder sc_recorder;
typedef struct sc_solids_scratch sc_solids_scratch;

struct sc_game {
    sc_game_state state;
    sc_state_part part; /* that is stepped and saved */
    bool is_untouched;  /* by anything but parameters, since it started */
    sc_recorder *recorder;

    /* Scratch memory, which never changes an answer. */
    sc_query_world query_world;
    sc_query_cache *caches[SC_MAX_HEROES];
    sc_guard_scratch *guard_scratch;
    sc_solids_scratch *solids_scratch;
    sc_character_capsule hero_capsules[SC_MAX_HEROES]; /* before the solids moved */
    sc_character_capsule *guard_capsules;              /* as the tick began */
    sc_neighbour *neighbours;
    sc_character_capsule *obstacles; /* to the hero in hand */

    struct sc_game_store *store; /* what the library's own games own; NULL in the workbench */
};

/* At tick 0, with the level's own parameters. The level must outlive it. */
sc_result sc_game_open(const sc_baked_level *level, sc_state_part part, sc_game **game,
                       sc_error *error);
void sc_game_close(sc_game *game);

/* Back to tick 0. */
void sc_game_restart(sc_game *game, const sc_params *params);

/* The tick: state + commands + parameters -> next state + events + reasons. */
void sc_game_tick(sc_game *game, const sc_command *commands, uint32_t count);

/* The same for guards alone, against a game's own hero. It fills one `damages` for each guard. */
void sc_game_tick_guards(sc_game *game, const sc_target *hero, const sc_noise *noise,
                         sc_damage *damages);

/* ---- For operations and triggers ------------------------------------------------------------- */

/* Call it whenever the state has been replaced, or a body or shape added. */
void sc_game_refresh(sc_game *game);

sc_mover_context sc_game_mover_context(sc_game *game, int32_t actor);

/* Each fills an empty slot. */
void sc_game_start_hero(sc_game *game, uint32_t slot, sc_vec3 at, float yaw);
void sc_game_start_guard(sc_game *game, uint32_t slot, uint32_t kind, sc_vec3 post, float yaw);
void sc_game_start_body(sc_game *game, uint32_t slot, uint32_t shape, int32_t solid, sc_vec3 home);

/* At rest, keeping what it carries, and outside every trigger until the next tick finds it in one.
 */
void sc_game_place_hero(sc_game *game, uint32_t slot, sc_vec3 foot, float yaw);
void sc_game_cut_camera(sc_game *game, uint32_t slot);
void sc_game_hurt_hero(sc_game *game, uint32_t slot, double damage);

/* False if there is no room for another in this tick. */
bool sc_game_add_noise(sc_game *game, sc_noise noise);

#endif
