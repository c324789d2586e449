/* Quake maps, as TrenchBroom saves them. Brushes become solids; entities become the level's own
 * moving solids, triggers, flags, guards and torches. */
#ifndef LEVEL_QUAKE_QUAKE_H
#define LEVEL_QUAKE_QUAKE_H

#include "level/mesh/mesh.h"
#include "level/quake/map_file.h"

#define QUAKE_SCALE (1.0 / 32) /* metres to a unit, unless another is given */

typedef struct quake_source {
    const char *path;
    const char *name; /* for its first solid, or NULL */
    text_cursor_t text;
    const char *textures; /* a folder of images, or NULL to look beside the map */
    mesh_site_t site;     /* z is up in its placement */
} quake_source_t;

/* Adds a map's solids, the first of which is all that is drawn and stands still. A level may have
 * several maps. */
void quake_add_map(loader_t *loader, world_builder_t *builder, const quake_source_t *source);

/* Once the world is made, puts every map's start, torches, flags and triggers into the description.
 * The level file's own come after them, but its guards come before the maps'. */
void quake_add_entities(loader_t *loader);
void quake_add_guards(loader_t *loader);

/* Gives a bare map its notes, in the language in use. Its entities must have been added. */
void quake_add_notes(const loader_t *loader, level_text_t *text);

/* The parameters for a hero and guards of Quake's size, speed and jump, in the kept arena. */
const sc_setting *quake_settings(parser_t *parser, double scale, uint32_t *count);

#endif
