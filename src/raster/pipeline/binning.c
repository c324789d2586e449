/* Triangle setup, and binning into tiles. */
#include <string.h>

#include "raster/pipeline/pass.h"

/* Finds the pixels that the triangle may touch, in the picture or its border. False if none. */
static bool bound(screen_triangle_t *triangle, const viewport_t *viewport) {
    const int32_t *x = triangle->x;
    const int32_t *y = triangle->y;
    const int32_t border = viewport->border;
    triangle->left = (int16_t)maxi(mini(x[0], mini(x[1], x[2])) >> SUBPIXEL_BITS, -border);
    triangle->top = (int16_t)maxi(mini(y[0], mini(y[1], y[2])) >> SUBPIXEL_BITS, -border);
    triangle->right =
        (int16_t)mini(maxi(x[0], maxi(x[1], x[2])) >> SUBPIXEL_BITS, viewport->width - 1 + border);
    triangle->bottom =
        (int16_t)mini(maxi(y[0], maxi(y[1], y[2])) >> SUBPIXEL_BITS, viewport->height - 1 + border);
    return triangle->left <= triangle->right && triangle->top <= triangle->bottom;
}

/* A face fades if it is in the window, above its floor, and has the window's centre behind it. */
static bool should_fade(const screen_triangle_t *triangle, const render_pass_t *pass,
                        const cluster_t *cluster, uint32_t slot) {
    const cutaway_window_t *opening = &pass->window;
    if (opening->radius <= 0 || triangle->right + 1 < opening->x - opening->radius ||
        triangle->left > opening->x + opening->radius ||
        triangle->bottom + 1 < opening->y - opening->radius ||
        triangle->top > opening->y + opening->radius) {
        return false;
    }
    const raster_cutaway_t *cutaway = &pass->scene->cutaway;
    const sc_vec3 a = cluster_corner(cluster, slot, 0);
    const sc_vec3 b = cluster_corner(cluster, slot, 1);
    const sc_vec3 c = cluster_corner(cluster, slot, 2);
    const float side =
        vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), vec_sub(cutaway->centre, a));
    const bool overhead =
        cutaway->headroom > 0 && minf(a.y, minf(b.y, c.y)) >= cutaway->centre.y + cutaway->headroom;
    return overhead ||
           (maxf(a.y, maxf(b.y, c.y)) >= cutaway->floor && (side < 0) != triangle->reversed);
}

static bool is_near_culled(const render_pass_t *pass, const draw_source_t *from, uint32_t slot) {
    const raster_scene_t *scene = pass->scene;
    return scene->cutaway.near_cull_radius > 0 && from->kind == SOURCE_MESH &&
           scene->mesh->materials[from->cluster->albedo[slot] >> 24].near_cull &&
           vec_distance(cluster_corner(from->cluster, slot, 0), scene->camera.eye) <
               scene->cutaway.near_cull_radius;
}

static void set_attributes(screen_triangle_t *triangle, const render_pass_t *pass,
                           const draw_source_t *from, uint32_t slot) {
    const uint32_t facing = from->cluster->packed_normal[slot];
    triangle->albedo = from->cluster->albedo[slot];
    triangle->packed_normal = triangle->reversed ? reverse_packed_normal(facing) : facing;
    const uint32_t index = from->first + slot;
    if (from->kind == SOURCE_TRANSLUCENT) {
        triangle->translucent = &pass->scene->translucent[index];
    } else if (from->kind == SOURCE_TRIANGLES) {
        const raster_triangle_t *whole = &pass->scene->triangles[index];
        triangle->whole = is_smooth(whole) || whole->texturing != NULL ? whole : NULL;
        triangle->packed_normal |= NORMAL_DYNAMIC;
    } else {
        const raster_triangle_t *const *wholes = from->mesh->triangle_of_slot;
        triangle->whole = wholes != NULL ? wholes[index] : NULL;
        triangle->fades = should_fade(triangle, pass, from->cluster, slot);
    }
    triangle->has_holes = from->kind != SOURCE_TRANSLUCENT && triangle->whole != NULL &&
                          triangle->whole->texturing != NULL &&
                          triangle->whole->texturing->alpha != RASTER_OPAQUE;
    if (pass->depths != NULL && !triangle->has_holes) {
        triangle->whole = NULL;
    }
}

void batch_add(batch_t *batch, const render_pass_t *pass, const draw_source_t *from, uint32_t slot,
               const screen_corner_t corners[3]) {
    const screen_corner_t *a = &corners[0];
    const int64_t area = (int64_t)(corners[1].x - a->x) * (corners[2].y - a->y) -
                         (int64_t)(corners[2].x - a->x) * (corners[1].y - a->y);
    const bool reversed = area > 0;
    if (area == 0 || (reversed && !(pass_two_sided(pass, from->cluster) >> slot & 1)) ||
        is_near_culled(pass, from, slot)) {
        return;
    }
    const uint32_t count = batch->screen_triangles.count;
    screen_triangle_t *screen_triangles =
        sc_array_resize(&batch->screen_triangles, count + 1, sizeof *screen_triangles);
    if (screen_triangles == NULL) {
        batch->out_of_memory = true;
        return;
    }
    const screen_corner_t *b = &corners[reversed ? 1 : 2];
    const screen_corner_t *c = &corners[reversed ? 2 : 1];
    screen_triangle_t *triangle = &screen_triangles[count];
    *triangle =
        (screen_triangle_t){.x = {a->x, b->x, c->x}, .y = {a->y, b->y, c->y}, .reversed = reversed};
    if (!bound(triangle, &pass->viewport)) {
        batch->screen_triangles.count = count;
        return;
    }
    const double scale = SUBPIXELS / fabs((double)area);
    const double to_b = (double)b->depth - (double)a->depth;
    const double to_c = (double)c->depth - (double)a->depth;
    triangle->depth = a->depth;
    triangle->depth_dx = (float)((to_b * (c->y - a->y) - to_c * (b->y - a->y)) * scale);
    triangle->depth_dy = (float)((to_c * (b->x - a->x) - to_b * (c->x - a->x)) * scale);
    set_attributes(triangle, pass, from, slot);
}

/* Advances the cursor of each tile that a triangle may touch, leaving an entry if there are any. */
static inline void visit_tiles(const batch_t *from, const viewport_t *viewport, uint32_t *cursors,
                               uint32_t *entries) {
    const int32_t border = viewport->border;
    const screen_triangle_t *screen_triangles = from->screen_triangles.items;
    for (uint32_t i = 0; i < from->screen_triangles.count; i++) {
        const screen_triangle_t *triangle = &screen_triangles[i];
        const int32_t left = maxi(triangle->left - border, 0) / TILE_SIDE;
        const int32_t right =
            mini((triangle->right + border) / TILE_SIDE, viewport->tiles_across - 1);
        const int32_t bottom =
            mini((triangle->bottom + border) / TILE_SIDE, viewport->tiles_down - 1);
        for (int32_t y = maxi(triangle->top - border, 0) / TILE_SIDE; y <= bottom; y++) {
            for (int32_t x = left; x <= right; x++) {
                const uint32_t at = cursors[y * viewport->tiles_across + x]++;
                if (entries != NULL) {
                    entries[at] = i;
                }
            }
        }
    }
}

/* A counting sort. Filling moves each tile's start to its end, which is the next tile's start. */
static bool bin_into_tiles(batch_t *batch, const viewport_t *viewport) {
    const size_t tile_count = (size_t)viewport->tiles_across * (size_t)viewport->tiles_down;
    uint32_t *starts = sc_array_resize(&batch->starts, tile_count + 2, sizeof *starts);
    if (starts == NULL) {
        return false;
    }
    memset(starts, 0, (tile_count + 2) * sizeof *starts);
    visit_tiles(batch, viewport, starts + 2, NULL);
    uint64_t total = 0;
    for (size_t i = 2; i < tile_count + 2; i++) {
        total += starts[i];
        starts[i] = (uint32_t)total;
    }
    if (total > UINT32_MAX || sc_array_resize(&batch->entries, total, sizeof(uint32_t)) == NULL) {
        return false;
    }
    visit_tiles(batch, viewport, starts + 1, batch->entries.items);
    return true;
}

void batch_fill(batch_t *batch, const render_pass_t *pass) {
    sc_array_clear(&batch->screen_triangles);
    batch->out_of_memory = false;
    for (uint32_t i = 0; i < batch->source_count; i++) {
        pass->kernel->project(pass, &batch->sources[i], batch);
    }
    if (!bin_into_tiles(batch, &pass->viewport)) {
        batch->out_of_memory = true;
    }
}

void batch_release(batch_t *old) {
    sc_array_release(&old->screen_triangles);
    sc_array_release(&old->starts);
    sc_array_release(&old->entries);
}
