/* The looks that go with a level. Each image and each asset is here once, however often it is used.
 */
#ifndef LEVEL_MESH_ART_H
#define LEVEL_MESH_ART_H

#include "level/mesh/asset.h"
#include "level/mesh/image_file.h"

enum {
    ART_MAX_IMAGES = 4096
};

/* One place where an asset is drawn. */
typedef struct art_instance {
    const asset_t *asset;
    sc_point at;     /* of the asset's origin */
    sc_vec3 x, y, z; /* its axes, scaled */
    const uint32_t
        *paints; /* by part: a colour in place of its own look, or SC_STONE; may be NULL */
} art_instance_t;

/* Zero is a solid whose own triangles are drawn. */
typedef struct solid_looks {
    bool is_invisible;
    const art_instance_t
        *instance; /* is drawn in their place, and moves with the solid, which may be empty */
} solid_looks_t;

typedef struct level_art {
    const image_file_t *images;
    const asset_t *const *assets;
    const solid_looks_t *solids; /* by the world's solid index */
    uint32_t image_count, asset_count;
} level_art_t;

#endif
