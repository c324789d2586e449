#include "support/map_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

static char text[1 << 17];

SC_PRINTF(1, 2) static void put(const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    assert_true((size_t)length < sizeof text - used);
}

void map_begin(void) {
    text[0] = '\0';
    put("{\n\"classname\" \"worldspawn\"\n");
    map_box("-1024 -1024 -32 1024 1024 0", "floor");
}

void map_entity(const char *classname, const char *keys) {
    put("}\n{\n\"classname\" \"%s\"\n", classname);
    while (*keys) {
        const int name = (int)strcspn(keys, "=");
        const int whole = (int)strcspn(keys, ";");
        put("\"%.*s\" \"%.*s\"\n", name, keys, whole - name - 1, keys + name + 1);
        keys += whole + (keys[whole] == ';');
    }
}

void map_box(const char *corners, const char *texture) {
    put("{\n");
    for (int32_t face = 0; face < 6; face++) {
        const int32_t axis = face % 3;
        const bool is_high = face >= 3;
        char *rest = NULL;
        const double place = strtod(corners, &rest);
        corners = rest;
        for (int32_t corner = 0; corner < 3; corner++) {
            double point[3] = {0};
            point[(axis + (is_high ? 3 - corner : corner)) % 3] = corner > 0;
            point[axis] = place;
            put("( %.9g %.9g %.9g ) ", point[0], point[1], point[2]);
        }
        put("%s%s\n", texture, strchr(texture, ' ') ? "" : " 0 0 0 1 1");
    }
    put("}\n");
}

const char *map_end(void) {
    map_entity("info_player_start", "origin=0 0 24");
    put("}\n");
    return text;
}

level_t *map_level(void) {
    sc_error error;
    level_t *level = NULL;
    const char *whole = map_end();
    if (level_load_text("a.map", whole, strlen(whole), NULL, &level, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return level;
}
