/* What a game may pass in. */
#include "game/api/api.h"

static const double MAX_DISTANCE = 1e6; /* metres; a figure may fall well out of the world */

bool sc_check_not_null(const void *pointer, const char *name, sc_error *error) {
    if (!pointer) {
        sc_set_error(error, SC_BAD_ARGUMENT, "%s is NULL", name);
    }
    return pointer != NULL;
}

bool sc_check_reserved(const uint32_t *reserved, size_t count, const char *name, sc_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (reserved[i] != 0) {
            sc_set_error(error, SC_BAD_ARGUMENT, "%s has `reserved` set; start it from zero", name);
            return false;
        }
    }
    return true;
}

bool sc_check_position(sc_point place, float yaw, const char *name, sc_error *error) {
    const bool good = fabs(place.x) <= MAX_DISTANCE && fabs(place.y) <= MAX_DISTANCE &&
                      fabs(place.z) <= MAX_DISTANCE && isfinite(yaw);
    if (!good) {
        sc_set_error(error, SC_BAD_ARGUMENT, "%s is not finite, or is over 1000 km out", name);
    }
    return good;
}

bool sc_check_velocity(sc_vec3 velocity, sc_error *error) {
    const bool good = vec_length(velocity) <= SC_MAX_SPEED;
    if (!good) {
        sc_set_error(error, SC_BAD_ARGUMENT, "a velocity is not finite, or is over 1000 m/s");
    }
    return good;
}

bool sc_check_command(const sc_command *command, sc_error *error) {
    if (!sc_check_not_null(command, "the command", error)) {
        return false;
    }
    if (!isfinite(command->move_x) || !isfinite(command->move_z) || !isfinite(command->yaw) ||
        !isfinite(command->pitch)) {
        sc_set_error(error, SC_BAD_ARGUMENT, "the command's move or aim is not finite");
        return false;
    }
    return sc_check_reserved(command->reserved, COUNT_OF(command->reserved), "the command", error);
}

bool sc_check_figure(const sc_figure *figure, sc_error *error) {
    if (!sc_check_not_null(figure, "the figure", error)) {
        return false;
    }
    if ((uint32_t)figure->zone >= SC_ZONES || (uint32_t)figure->action >= SC_MOTIONS ||
        !(fabsf(figure->body_offset) <= 100) || !(figure->noise >= 0 && isfinite(figure->noise)) ||
        !(figure->height >= 0 && figure->height <= 100)) {
        sc_set_error(error, SC_BAD_ARGUMENT,
                     "the figure's zone, action, body_offset, noise or height is out of range");
        return false;
    }
    return sc_check_position(figure->foot, figure->yaw, "the figure's foot or yaw", error) &&
           sc_check_velocity(figure->velocity, error) &&
           sc_check_reserved(figure->reserved, COUNT_OF(figure->reserved), "the figure", error);
}

bool sc_check_leaves(const sc_leaf *leaves, uint32_t count, sc_error *error) {
    bool good = count == 0 || sc_check_not_null(leaves, "`leaves`", error);
    for (uint32_t i = 0; i < count && good; i++) {
        good = leaves[i].name != NULL && leaves[i].run != NULL;
        if (!good) {
            sc_set_error(error, SC_BAD_ARGUMENT, "leaf %u needs a name and a function", i);
        }
    }
    return good;
}

sc_result sc_get_param(const sc_params *params, const char *name, double *value, sc_error *error) {
    uint32_t param = 0;
    if (!sc_check_not_null(name, "the name", error) ||
        !sc_check_not_null(value, "the place for the value", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result found = sc_param_find(name, &param, error);
    if (found == SC_OK) {
        *value = (double)sc_params_get(params, param);
    }
    return found;
}

sc_result sc_value_setting(sc_value value, sc_setting *setting, sc_error *error) {
    uint32_t param = 0;
    if (!sc_check_not_null(value.name, "a parameter's name", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result found = sc_param_find(value.name, &param, error);
    return found == SC_OK ? sc_setting_check(param, value.value, setting, error) : found;
}
