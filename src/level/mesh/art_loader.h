/* Gathers a level's art while the level is read. */
#ifndef LEVEL_MESH_ART_LOADER_H
#define LEVEL_MESH_ART_LOADER_H

#include "level/mesh/art.h"
#include "level/mesh/asset_builder.h"
#include "level/triangle_soup.h"

typedef struct art_loader {
    parser_t *parser;
    sc_array *images, *assets;
    size_t pixel_count, drawn_triangles;
} art_loader_t;

art_loader_t art_loader_create(parser_t *parser);

/* Copies and decodes an image file, unless the level has those bytes already. Returns its index,
 * for a material. */
int32_t art_add_image(art_loader_t *art, source_pos_t at, const void *bytes, size_t size);

/* The asset's arrays must be in the kept arena, and its materials count among the level's images.
 * So a reader with triangles of its own fills an asset_builder_t, and passes on asset_built. */
const asset_t *art_add_asset(art_loader_t *art, asset_t asset);

/* Copies an asset whose materials count among `images` instead. */
const asset_t *art_import_asset(art_loader_t *art, source_pos_t at, const asset_t *asset,
                                const image_file_t *images);

/* An asset of flat triangles in their own colours. */
const asset_t *art_add_triangles(art_loader_t *art, const dtriangle_t *triangles, size_t count,
                                 uint32_t paint);

/* For a solid's looks. It has no paints yet. */
art_instance_t *art_place(art_loader_t *art, source_pos_t at, const asset_t *asset,
                          const placement_t *placement);

/* Fills in all but the solids. */
void art_finish(const art_loader_t *art, level_art_t *out);

#endif
