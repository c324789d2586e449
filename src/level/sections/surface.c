#include "level/sections/surface.h"

#include "game/vitals.h"

surface_override_t read_surface_override(parser_t *in, const doc_node_t *map) {
    const doc_node_t *zone = doc_get(map, "zone");
    const doc_node_t *deadly = doc_get(map, "deadly");
    const doc_node_t *colour = doc_get(map, "colour");
    surface_override_t coat = {.paint = DEFAULT_SURFACE};
    if (zone) {
        coat.paint.surface = (uint8_t)doc_choice(in, zone, SC_ZONE_NAMES, SC_ZONES, "zone");
        coat.given |= SC_ZONE_MASK;
    }
    if (deadly) {
        coat.paint.surface |= doc_switch(in, deadly) ? SC_DEADLY : 0;
        coat.given |= SC_DEADLY;
    }
    if (colour) {
        coat.paint.colour = doc_colour(in, colour);
    }
    return coat;
}

void apply_surface_override(surface_override_t coat, triangle_soup_t *onto, size_t first,
                            size_t count) {
    for (size_t i = first; i < first + count; i++) {
        onto->surfaces[i] = (uint8_t)((onto->surfaces[i] & ~coat.given) | coat.paint.surface);
        if (coat.paint.colour != LEVEL_STONE) {
            onto->colours[i] = coat.paint.colour;
        }
    }
}
