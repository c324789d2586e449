/* Builds stages, and counts who holds them. */
#include "replay/level_instance.h"

#include <stdlib.h>

#include "base/error.h"

static sc_result build(level_t *place, const sc_params *params, level_instance_t **made,
                       sc_error *error) {
    level_instance_t *site = malloc(sizeof *site);
    if (!site) {
        return SC_NO_MEMORY(error);
    }
    *site = (level_instance_t){.level = place, .built_for = *params, .holders = 1};
    const sc_result result = sc_game_def_create(&place->layout, params, &site->stage, error);
    if (result != SC_OK) {
        free(site);
        return result;
    }
    *made = site;
    return SC_OK;
}

static level_instance_t *hold(level_instance_t *site) {
    atomic_fetch_add(&site->holders, 1);
    return site;
}

sc_result level_instance_create(level_t *place, const sc_params *params, level_instance_t **made,
                                sc_error *error) {
    const sc_result result = build(place, params, made, error);
    if (result != SC_OK) {
        level_destroy(place);
    }
    return result;
}

bool level_instance_suits(const level_instance_t *site, const sc_params *params) {
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        if (SC_PARAMS[i].fixed && sc_params_get(params, i) != sc_params_get(&site->built_for, i)) {
            return false;
        }
    }
    return true;
}

sc_result level_instance_for(level_instance_t *like, const sc_params *params,
                             level_instance_t **held, sc_error *error) {
    if (level_instance_suits(like, params)) {
        *held = hold(like);
        return SC_OK;
    }
    const sc_result result = build(like->level, params, held, error);
    if (result == SC_OK) {
        (*held)->owner = hold(like->owner ? like->owner : like);
    }
    return result;
}

void level_instance_release(level_instance_t *site) {
    if (!site || atomic_fetch_sub(&site->holders, 1) > 1) {
        return;
    }
    sc_game_def_destroy(site->stage);
    if (site->owner) {
        level_instance_release(site->owner);
    } else {
        level_destroy(site->level);
    }
    free(site);
}
