/* Bakes levels, and counts references. */
#include "replay/level_instance.h"

#include <stdlib.h>

#include "base/error.h"

static sc_result build(level_t *level, const sc_params *params, level_instance_t **made,
                       sc_error *error) {
    level_instance_t *instance = malloc(sizeof *instance);
    if (!instance) {
        return SC_NO_MEMORY(error);
    }
    *instance = (level_instance_t){.level = level, .references = 1};
    const sc_result result =
        sc_bake_level(&level->desc, &level->capacity, params, &instance->baked, error);
    if (result != SC_OK) {
        free(instance);
        return result;
    }
    *made = instance;
    return SC_OK;
}

static level_instance_t *hold(level_instance_t *instance) {
    atomic_fetch_add(&instance->references, 1);
    return instance;
}

sc_result level_instance_create(level_t *level, const sc_params *params, level_instance_t **made,
                                sc_error *error) {
    const sc_result result = build(level, params, made, error);
    if (result != SC_OK) {
        level_destroy(level);
    }
    return result;
}

bool level_instance_suits(const level_instance_t *instance, const sc_params *params) {
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        if (SC_PARAMS[i].fixed &&
            sc_params_get(params, i) != sc_params_get(&instance->baked->params, i)) {
            return false;
        }
    }
    return true;
}

sc_result level_instance_for(level_instance_t *instance, const sc_params *params,
                             level_instance_t **held, sc_error *error) {
    if (level_instance_suits(instance, params)) {
        *held = hold(instance);
        return SC_OK;
    }
    const sc_result result = build(instance->level, params, held, error);
    if (result == SC_OK) {
        (*held)->owner = hold(instance->owner ? instance->owner : instance);
    }
    return result;
}

void level_instance_release(level_instance_t *instance) {
    if (!instance || atomic_fetch_sub(&instance->references, 1) > 1) {
        return;
    }
    sc_baked_level_destroy(instance->baked);
    if (instance->owner) {
        level_instance_release(instance->owner);
    } else {
        level_destroy(instance->level);
    }
    free(instance);
}
