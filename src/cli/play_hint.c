/* The command that opens a run in the terminal, at the tick that another command has found. */
#include "cli/cli.h"

static void put_option(FILE *out, const char *name, const char *value) {
    if (value) {
        fprintf(out, " --%s ", name);
        text_put_shell(out, value);
    }
}

static void put_settings(FILE *out, const char *name, setting_list_t list) {
    for (size_t i = 0; i < list.count; i++) {
        put_option(out, name, cli_setting(list.items[i]).text);
    }
}

short_string_t cli_setting(sc_setting setting) {
    return short_string_of("%s=%s", SC_PARAMS[setting.param].name, sc_setting_text(setting).text);
}

void cli_put_play_hint(FILE *out, const cli_request_t *request, const char *file, int32_t tick) {
    fputs(file[0] == '-' ? "sconce play ./" : "sconce play ", out);
    text_put_shell(out, file);
    put_option(out, "level", request->level);
    put_option(out, "hero", request->hero);
    put_option(out, "scale", request->scale);
    put_option(out, "up", request->up);
    put_option(out, "textures", request->textures);
    put_settings(out, "set", request->settings);
    put_settings(out, "versus", request->versus);
    fprintf(out, " --tick %d --paused\n", tick);
}
