#include "game/params.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"

sc_params sc_params_default(void) {
    sc_params params;
    memset(&params, 0, sizeof params);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        sc_params_apply(&params, &(sc_setting){i, SC_PARAMS[i].initial}, 1);
    }
    return params;
}

float sc_params_get(const sc_params *params, uint32_t param) {
    const void *member = (const char *)params + SC_PARAMS[param].offset;
    if (SC_PARAMS[param].kind == SC_PARAM_SWITCH) {
        return *(const bool *)member ? 1 : 0;
    }
    return *(const float *)member;
}

void sc_params_apply(sc_params *params, const sc_setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sc_param *row = &SC_PARAMS[settings[i].param];
        void *member = (char *)params + row->offset;
        if (row->kind == SC_PARAM_SWITCH) {
            *(bool *)member = settings[i].value != 0;
        } else {
            *(float *)member = settings[i].value;
        }
    }
}

sc_result sc_param_find(const char *name, uint32_t *param, sc_error *error) {
    for (*param = 0; *param < SC_PARAM_COUNT; ++*param) {
        if (sc_same_name(name, SC_PARAMS[*param].name)) {
            return SC_OK;
        }
    }
    sc_suggestion suggestion = {.typed = name, .grouped = true};
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        sc_suggest(&suggestion, SC_PARAMS[i].name);
    }
    return sc_unknown_name(&suggestion, "parameter", error);
}

sc_result sc_setting_check(uint32_t param, double value, sc_setting *setting, sc_error *error) {
    const sc_param *row = &SC_PARAMS[param];
    const float rounded = (float)value; /* the limits are floats, so 0.15 must equal 0.15f */
    if (!(rounded >= row->limits.low && rounded <= row->limits.high)) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%s cannot be %s; give a value from %s to %s",
                       row->name, sc_format_double(value).text,
                       sc_format_float(row->limits.low).text,
                       sc_format_float(row->limits.high).text);
    }
    if (row->kind == SC_PARAM_SWITCH && rounded != 0 && rounded != 1) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%s is a switch; give 0 or 1", row->name);
    }
    if (row->kind == SC_PARAM_WHOLE && rounded != floorf(rounded)) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%s is a count; give a whole number", row->name);
    }
    *setting = (sc_setting){param, rounded + 0.0f}; /* adding zero turns -0 into 0 */
    return SC_OK;
}

sc_result sc_setting_read(uint32_t param, const char *value, sc_setting *setting, sc_error *error) {
    const bool is_switch = SC_PARAMS[param].kind == SC_PARAM_SWITCH;
    sc_error cause;
    double number = 0;
    bool on = false;
    if ((is_switch ? sc_parse_switch(value, &on, &cause)
                   : sc_parse_number(value, &number, &cause)) != SC_OK) {
        return SC_FAIL(error, cause.code, "%s: %s", SC_PARAMS[param].name, cause.message);
    }
    return sc_setting_check(param, on ? 1 : number, setting, error);
}

sc_result sc_setting_parse(const char *text, sc_setting *setting, sc_error *error) {
    char name[96];
    char value[96];
    char extra = 0;
    if (sscanf(text, " %95[^= ] = %95s %c", name, value, &extra) != 2) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "\"%.80s\" is not NAME=VALUE; write one like jump.speed=7", text);
    }
    uint32_t param = 0;
    const sc_result found = sc_param_find(name, &param, error);
    return found == SC_OK ? sc_setting_read(param, value, setting, error) : found;
}

sc_number_text sc_setting_text(sc_setting setting) {
    if (SC_PARAMS[setting.param].kind == SC_PARAM_SWITCH) {
        return setting.value != 0 ? (sc_number_text){"on"} : (sc_number_text){"off"};
    }
    return sc_format_float(setting.value);
}
