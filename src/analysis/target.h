/* What a search, or a route, is meant to bring about. */
#ifndef ANALYSIS_TARGET_H
#define ANALYSIS_TARGET_H

#include "game/game_state.h"

typedef enum target_kind {
    TARGET_CONDITION,
    TARGET_TRIGGER, /* has fired */
    TARGET_CUSTOM
} target_kind_t;

typedef struct target {
    target_kind_t kind;
    const sc_condition *condition;
    uint32_t trigger; /* among the baked ones */
    bool (*is_met)(const void *user, const sc_game_state *game);
    const void *user;
} target_t;

static inline bool condition_holds(const sc_condition *condition, const sc_game_state *game) {
    return condition &&
           sc_condition_test(condition, (sc_eval_context){game, .self = SC_NO_GUARD}).holds;
}

static inline bool target_is_met(const target_t *target, const sc_game_state *game) {
    if (target->kind == TARGET_TRIGGER) {
        return game->triggers[target->trigger].fired > 0;
    }
    return target->kind == TARGET_CONDITION ? condition_holds(target->condition, game)
                                            : target->is_met(target->user, game);
}

#endif
