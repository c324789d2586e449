/* What the library's calls share. Everything that a game passes in is checked here, at the door, so
 * the core can trust its arguments. */
#ifndef SC_GAME_API_API_H
#define SC_GAME_API_API_H

#include "base/error.h"
#include "game/format/recorder.h"

/* ---- validate.c: each returns whether the argument is good, and sets SC_BAD_ARGUMENT if not ----
 */

bool sc_check_not_null(const void *pointer, const char *name, sc_error *error);
bool sc_check_reserved(const uint32_t *reserved, size_t count, const char *name, sc_error *error);
bool sc_check_position(sc_point place, float yaw, const char *name, sc_error *error);
bool sc_check_velocity(sc_vec3 velocity, sc_error *error);
bool sc_check_command(const sc_command *command, sc_error *error);
bool sc_check_figure(const sc_figure *figure, sc_error *error);
bool sc_check_leaves(const sc_leaf *leaves, uint32_t count, sc_error *error);

sc_result sc_value_setting(sc_value value, sc_setting *setting, sc_error *error);
sc_result sc_get_param(const sc_params *params, const char *name, double *value, sc_error *error);

/* ---- store.c ---- */

/* All that a game made by the library owns, beside its state. */
typedef struct sc_game_store {
    sc_arena arena;
    sc_level_desc desc;
    sc_baked_level *level;
    sc_array definitions; /* of sc_definition */
    uint64_t *tags;       /* of the level's solids */
    sc_event *events;     /* the last step's, in the game's own terms */
    sc_reason *reasons;
} sc_game_store;

/* Fill in its description, then open it. It is destroyed with the game, or if opening fails. */
sc_game_store *sc_store_create(void);
void sc_store_destroy(sc_game_store *store);
sc_result sc_store_open(sc_game_store *store, const sc_capacity *capacity, sc_state_part part,
                        sc_game **game, sc_error *error);

/* Each checks a caller's array, and copies it into the description. */
sc_result sc_store_values(sc_game_store *store, const sc_value *values, uint32_t count,
                          sc_error *error);
sc_result sc_store_guards(sc_game_store *store, const sc_guard_def *defs, uint32_t count,
                          sc_error *error);

/* Each gives the index of a definition like this one, adding it if there is none. */
sc_result sc_store_guard_kind(sc_game *game, const sc_guard_def *def, uint32_t *kind,
                              sc_error *error);
sc_result sc_store_shape(sc_game *game, const sc_solid *solid, uint32_t *shape, sc_error *error);

/* ---- ids.c: an id is a slot, and above that how often the slot has been emptied ---- */

int32_t sc_actor_id(const sc_game *game, int32_t actor);
int32_t sc_solid_id(const sc_game *game, int32_t solid);
sc_result sc_actor_of_id(const sc_game *game, int32_t id, int32_t *actor, sc_error *error);
sc_result sc_solid_of_id(const sc_game *game, int32_t id, int32_t *solid, sc_error *error);
uint64_t *sc_solid_tag(const sc_game *game, int32_t solid);

/* ---- reports.c ---- */

sc_figure sc_figure_of(const sc_game *game, int32_t actor);
sc_shot sc_shot_of(const sc_camera *camera, const sc_world *world, const sc_camera_params *params);
sc_stance sc_stance_of(const sc_anim *anim);
sc_game_hit sc_hit_of(const sc_game *game, sc_vec3 point, sc_vec3 normal, uint32_t triangle);

/* ---- save.c ---- */

/* Restores the state, and keeps the parameters as they are now. */
sc_result sc_game_restore_state(sc_game *game, const void *state, size_t size, sc_error *error);

#endif
