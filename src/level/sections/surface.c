#include "level/sections/surface.h"

#include "game/vitals.h"

static void read_bit(parser_t *parser, const doc_node_t *node, uint8_t bit,
                     surface_override_t *override) {
    if (node) {
        override->surface.surface |= doc_switch(parser, node) ? bit : 0;
        override->given |= bit;
    }
}

surface_override_t read_surface_override(parser_t *parser, const doc_node_t *map) {
    const doc_node_t *zone = doc_get(map, "zone");
    const doc_node_t *colour = doc_get(map, "colour");
    surface_override_t override = {.surface = DEFAULT_SURFACE};
    if (zone) {
        override.surface.surface =
            (uint8_t)doc_choice(parser, zone, SC_ZONE_NAMES, SC_ZONES, "zone");
        override.given |= SC_ZONE_MASK;
    }
    read_bit(parser, doc_get(map, "deadly"), SC_DEADLY, &override);
    read_bit(parser, doc_get(map, "ladder"), SC_LADDER, &override);
    if (colour) {
        override.surface.colour = doc_colour(parser, colour);
    }
    return override;
}

void apply_surface_override(surface_override_t override, triangle_soup_t *onto, size_t first,
                            size_t count) {
    for (size_t i = first; i < first + count; i++) {
        onto->surfaces[i] =
            (uint8_t)((onto->surfaces[i] & ~override.given) | override.surface.surface);
        if (override.surface.colour != SC_STONE) {
            onto->colours[i] = override.surface.colour;
        }
    }
}
