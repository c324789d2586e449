/* The outline pass. Depth is linear across a plane, however many triangles make it up, so it bends
 * from one pixel to the next only at a crease or a silhouette. It bends toward the camera in a
 * hollow and just outside a silhouette. Most of an outline goes there, so small shapes keep their
 * colour. */
#ifndef RASTER_KERNEL_OUTLINE_H
#define RASTER_KERNEL_OUTLINE_H

#include "raster/kernel/tile.h"

/* Changes of slope at which an outline starts and is full: about 30 and 45 degrees, seen square
 * on. */
static const float MIN_BEND = 0.55f;
static const float FULL_BEND = 1;

/* the mesh's share on a ridge; other triangles take none */
static const float RIDGE_OUTLINE = 0.4f;

/* A change of slope at a sample, as a fraction. */
typedef struct depth_bend {
    vfloat_t change, scale;
} depth_bend_t;

/* The words of the pixels on either side of a block's, as far off as the outline is wide. */
typedef struct neighbours {
    vuint_t before, after;
} neighbours_t;

INLINE vuint_t words_at(const void *words, size_t at, ptrdiff_t offset) {
    return v_load_uint((const uint32_t *)words + at + offset);
}

INLINE neighbours_t neighbours_down(const void *words, size_t at, ptrdiff_t reach) {
    return (neighbours_t){words_at(words, at, -reach * BLOCK_COLUMNS),
                          words_at(words, at, reach * BLOCK_COLUMNS)};
}

INLINE neighbours_t neighbours_across(const void *words, size_t at, ptrdiff_t reach) {
    const vint_t columns = columns_of((block_t){0});
    const int32_t next_band = BAND_SAMPLES - BLOCK_COLUMNS;
    return (neighbours_t){v_select_uint(columns >= (int32_t)reach, words_at(words, at, -reach),
                                        words_at(words, at, -reach - next_band)),
                          v_select_uint(columns < BLOCK_COLUMNS - (int32_t)reach,
                                        words_at(words, at, reach),
                                        words_at(words, at, reach + next_band))};
}

/* `diagonal` is the step in depth from a pixel to its neighbour on a slope of 45 degrees. */
INLINE depth_bend_t bend_at(vfloat_t depth, neighbours_t depths, vfloat_t diagonal) {
    const vfloat_t before = depth - (vfloat_t)depths.before;
    const vfloat_t after = (vfloat_t)depths.after - depth;
    return (depth_bend_t){after - before, diagonal + v_min(v_abs(before), v_abs(after))};
}

INLINE vmask_t is_sharp(depth_bend_t here) {
    return v_abs(here.change) > here.scale * MIN_BEND;
}

INLINE vfloat_t outline_for(depth_bend_t here, vuint_t packed_normal, neighbours_t normals) {
    const vuint_t neighbours = normals.before | normals.after;
    const vfloat_t on_ridge = v_and((packed_normal & NORMAL_DYNAMIC) == 0, v_splat(RIDGE_OUTLINE));
    const vfloat_t sharpness = v_abs(here.change) / here.scale - MIN_BEND;
    return v_and(is_sharp(here) & ((neighbours & NORMAL_NO_OUTLINE) == 0),
                 v_saturate(sharpness * (1 / (FULL_BEND - MIN_BEND))) *
                     v_select(here.change > 0, v_splat(1), on_ridge));
}

typedef struct outline_style {
    int32_t reach;
    float diagonal; /* at 1 m, unless orthographic */
    bool orthographic;
    float strength;
    uint32_t colour;
} outline_style_t;

INLINE block_t block_beside(block_t block, int32_t columns, int32_t rows) {
    return (block_t){block.column + columns, block.row + rows};
}

/* Whether one triangle has it and all its neighbours, so that nothing bends. */
INLINE bool is_plane(const tile_t *tile, block_t block, int32_t reach) {
    const uint32_t owner = OF_BLOCK(tile->owners, block);
    uint32_t others = (OF_BLOCK(tile->owners, block_beside(block, -BLOCK_COLUMNS, 0)) ^ owner) |
                      (OF_BLOCK(tile->owners, block_beside(block, BLOCK_COLUMNS, 0)) ^ owner);
    for (int32_t rows = BLOCK_ROWS; rows < reach + BLOCK_ROWS; rows += BLOCK_ROWS) {
        others |= (OF_BLOCK(tile->owners, block_beside(block, 0, -rows)) ^ owner) |
                  (OF_BLOCK(tile->owners, block_beside(block, 0, rows)) ^ owner);
    }
    return (others | (owner == NO_OWNER)) == 0;
}

INLINE void expand_round(tile_t *tile, block_t block, int32_t reach) {
    expand_block(tile, block);
    expand_block(tile, block_beside(block, -BLOCK_COLUMNS, 0));
    expand_block(tile, block_beside(block, BLOCK_COLUMNS, 0));
    for (int32_t rows = BLOCK_ROWS; rows < reach + BLOCK_ROWS; rows += BLOCK_ROWS) {
        expand_block(tile, block_beside(block, 0, -rows));
        expand_block(tile, block_beside(block, 0, rows));
    }
}

INLINE void outline_block(tile_t *tile, block_t block, const outline_style_t *style) {
    const int32_t reach = style->reach;
    depth_bend_t across[SAMPLES];
    depth_bend_t down[SAMPLES];
    vmask_t sharp = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const size_t at = sample_at(block, s);
        const vfloat_t depth = v_load(&tile->depth[at]);
        const vfloat_t diagonal = (style->orthographic ? v_splat(1) : depth) * style->diagonal;
        across[s] = bend_at(depth, neighbours_across(tile->depth, at, reach), diagonal);
        down[s] = bend_at(depth, neighbours_down(tile->depth, at, reach), diagonal);
        sharp |= is_sharp(across[s]) | is_sharp(down[s]);
    }
    if (!v_any(sharp & in_picture(tile, block))) {
        return;
    }
    expand_round(tile, block, reach);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const size_t at = sample_at(block, s);
        const uint32_t *normals = tile->packed_normal;
        const vuint_t own = v_load_uint(&normals[at]);
        const vuint_t albedo = v_load_uint(&tile->albedo[at]);
        const vfloat_t amount =
            v_max(outline_for(across[s], own, neighbours_across(normals, at, reach)),
                  outline_for(down[s], own, neighbours_down(normals, at, reach))) *
            byte_of(albedo, 3) * style->strength;
        v_store_uint(&tile->albedo[at], blend_packed(albedo, v_splat_uint(style->colour), amount));
    }
}

static void outline_pass(tile_t *tile) {
    const viewport_t *viewport = &tile->pass->viewport;
    const rgba_t colour = tile->pass->scene->outline;
    /* It is drawn a whole number of pixels wide, and fainter if it should be less. */
    const float width = tile->pass->scene->outline_width;
    const float weight =
        width > 0 && width < (float)viewport->border ? width / (float)viewport->border : 1;
    const outline_style_t style = {viewport->border, (float)viewport->border / viewport->zoom,
                                   viewport->camera.orthographic,
                                   weight * (float)colour.a / (255 * 255), pack_albedo(colour, 0)};
    if (colour.a > 0) {
        FOR_EACH_BLOCK(block, tile) {
            if (!is_plane(tile, block, style.reach)) {
                outline_block(tile, block, &style);
            }
        }
    }
}

#endif
