/* Finds the changed parameters, and writes them as YAML or C. */
#include "replay/param_export.h"

const char *const PARAM_FORMAT_NAMES[PARAM_FORMATS] = {"yaml", "c"};

size_t param_export_changes(const sc_params *params, const sc_params *base, sc_setting *changes) {
    size_t count = 0;
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        if (!base || sc_params_get(params, i) != sc_params_get(base, i)) {
            changes[count++] = (sc_setting){i, sc_params_get(params, i)};
        }
    }
    return count;
}

void param_export_write(FILE *out, const sc_setting *settings, size_t count,
                        param_format_t format) {
    if (format == PARAM_FORMAT_YAML) {
        fputs(count > 0 ? "set:\n" : "set: {}\n", out);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = SC_PARAMS[settings[i].param].name;
        if (format == PARAM_FORMAT_YAML) {
            fprintf(out, "  %s: %s\n", name, sc_setting_text(settings[i]).text);
        } else {
            fprintf(out, "sc_set(my_system, \"%s\", %s, NULL);\n", name,
                    sc_format_float(settings[i].value).text);
        }
    }
}
