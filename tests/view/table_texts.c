/* Prints, for xgettext, the names and meanings in the game's tables, which views give to tr(). */
#include <stdio.h>
#include <string.h>

#include "game/game_state.h"
#include "game/guard/guard_nodes.h"
#include "view/explain.h"

static void put_text(const char *text) {
    fputs("tr(\"", stdout);
    for (; *text; text++) {
        printf("%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    }
    puts("\");");
}

static void put_names(const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_text(names[i]);
    }
}

static void put_leaves(const sc_builtin *leaves) {
    for (; leaves->name; leaves++) {
        put_text(node_label(&(sc_node){.kind = SC_NODE_IF, .text = leaves->name}).text);
    }
}

int main(void) {
    put_names(SC_ZONE_NAMES, SC_ZONES);
    put_names(SC_ZONE_SOUNDS, SC_ZONES);
    put_names(SC_HERO_MODE_NAMES, SC_HERO_MODES);
    put_names(SC_GUARD_MODE_NAMES, SC_GUARD_MODES);
    put_names(SC_MOTION_NAMES, SC_MOTIONS);
    put_leaves(SC_CONDITIONS);
    put_leaves(SC_ACTIONS);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        put_text(SC_PARAMS[i].meaning);
    }
    return 0;
}
