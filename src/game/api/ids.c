#include "game/api/api.h"

enum {
    SOLID_SLOTS = 1 << 17,      /* more than a level's solids and the added ones */
    SOLID_GENERATIONS = 1 << 14 /* all that fit above them */
};

int32_t sc_actor_id(const sc_game *game, int32_t actor) {
    if (actor == SC_NO_ACTOR) {
        return actor;
    }
    return actor >= 0
               ? actor + SC_MAX_GUARDS * game->state.guards[actor].slot.generation
               : actor - SC_MAX_HEROES * game->state.heroes[sc_hero_slot(actor)].slot.generation;
}

sc_result sc_actor_of_id(const sc_game *game, int32_t id, int32_t *actor, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    *actor = id >= 0 ? id % SC_MAX_GUARDS : sc_hero_actor(sc_hero_slot(id) % SC_MAX_HEROES);
    if (sc_game_state_mover(&game->state, *actor) == NULL || sc_actor_id(game, *actor) != id) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no actor %d, or it has been removed", id);
    }
    return SC_OK;
}

int32_t sc_solid_id(const sc_game *game, int32_t solid) {
    const int32_t body = sc_game_state_body(&game->state, solid);
    const int32_t generation = body >= 0 ? game->state.body_states[body].slot.generation : 0;
    return solid + SOLID_SLOTS * (generation % SOLID_GENERATIONS);
}

sc_result sc_solid_of_id(const sc_game *game, int32_t id, int32_t *solid, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    *solid = id % SOLID_SLOTS;
    if (!sc_game_state_has_solid(&game->state, *solid) || sc_solid_id(game, *solid) != id) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no solid %d, or it has been removed", id);
    }
    return SC_OK;
}

/* An added solid's is state, since a restore may bring back another solid in its slot. */
uint64_t *sc_solid_tag(const sc_game *game, int32_t solid) {
    return (uint32_t)solid < game->store->desc.solid_count
               ? &game->store->tags[solid]
               : &game->state.body_states[sc_game_state_body(&game->state, solid)].tag;
}
