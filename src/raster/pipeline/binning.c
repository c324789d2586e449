/* Turns projected triangles into shards, and sorts those into tiles. */
#include <string.h>

#include "raster/pipeline/pass.h"

/* Finds the pixels that the shard may touch, in the picture or its border. False if none. */
static bool bound(screen_triangle_t *piece, const viewport_t *port) {
    const int32_t *x = piece->x;
    const int32_t *y = piece->y;
    piece->left = (int16_t)maxi(mini(x[0], mini(x[1], x[2])) >> SUBPIXEL_BITS, -1);
    piece->top = (int16_t)maxi(mini(y[0], mini(y[1], y[2])) >> SUBPIXEL_BITS, -1);
    piece->right = (int16_t)mini(maxi(x[0], maxi(x[1], x[2])) >> SUBPIXEL_BITS, port->width);
    piece->bottom = (int16_t)mini(maxi(y[0], maxi(y[1], y[2])) >> SUBPIXEL_BITS, port->height);
    return piece->left <= piece->right && piece->top <= piece->bottom;
}

/* A face fades if it is in the window, above its floor, and has the window's centre behind it. */
static bool should_fade(const screen_triangle_t *piece, const render_pass_t *job,
                        const cluster_t *group, uint32_t slot) {
    const cutaway_window_t *opening = &job->opening;
    if (opening->radius <= 0 || piece->right + 1 < opening->x - opening->radius ||
        piece->left > opening->x + opening->radius ||
        piece->bottom + 1 < opening->y - opening->radius ||
        piece->top > opening->y + opening->radius) {
        return false;
    }
    const raster_cutaway_t *cutaway = &job->frame->cutaway;
    const sc_vec3 a = cluster_corner(group, slot, 0);
    const sc_vec3 b = cluster_corner(group, slot, 1);
    const sc_vec3 c = cluster_corner(group, slot, 2);
    const float side =
        vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), vec_sub(cutaway->centre, a));
    const bool overhead =
        cutaway->headroom > 0 && minf(a.y, minf(b.y, c.y)) >= cutaway->centre.y + cutaway->headroom;
    return overhead ||
           (maxf(a.y, maxf(b.y, c.y)) >= cutaway->floor && (side < 0) != piece->reversed);
}

static bool is_near_culled(const render_pass_t *job, const draw_source_t *from, uint32_t slot) {
    const raster_scene_t *frame = job->frame;
    return frame->cutaway.elbow_room > 0 && from->kind == SOURCE_MESH &&
           frame->mesh->materials[from->group->paint[slot] >> 24].shy &&
           vec_distance(cluster_corner(from->group, slot, 0), frame->view.eye) <
               frame->cutaway.elbow_room;
}

static void set_attributes(screen_triangle_t *piece, const render_pass_t *job,
                           const draw_source_t *from, uint32_t slot) {
    const uint32_t facing = from->group->facing[slot];
    piece->paint = from->group->paint[slot];
    piece->facing = piece->reversed ? reverse_packed_normal(facing) : facing;
    piece->index = from->first + slot;
    piece->fades = from->kind == SOURCE_MESH && should_fade(piece, job, from->group, slot);
    piece->smooth = false;
    if (from->kind == SOURCE_TRIANGLES) {
        const sc_vec3 normal = job->frame->triangles[piece->index].normals[0];
        piece->smooth = vec_dot(normal, normal) > 0;
        piece->facing |= NORMAL_DYNAMIC;
    }
}

void batch_add(batch_t *into, const render_pass_t *job, const draw_source_t *from, uint32_t slot,
               const screen_corner_t corners[3]) {
    const screen_corner_t *a = &corners[0];
    const int64_t area = (int64_t)(corners[1].x - a->x) * (corners[2].y - a->y) -
                         (int64_t)(corners[2].x - a->x) * (corners[1].y - a->y);
    const bool reversed = area > 0;
    if (area == 0 || (reversed && !(pass_two_sided(job, from->group) >> slot & 1)) ||
        is_near_culled(job, from, slot)) {
        return;
    }
    screen_triangle_t *shards =
        scratch_reserve(&into->shards, into->shard_count + 1, sizeof *shards);
    if (shards == NULL) {
        into->out_of_memory = true;
        return;
    }
    const screen_corner_t *b = &corners[reversed ? 1 : 2];
    const screen_corner_t *c = &corners[reversed ? 2 : 1];
    screen_triangle_t *piece = &shards[into->shard_count];
    *piece =
        (screen_triangle_t){.x = {a->x, b->x, c->x}, .y = {a->y, b->y, c->y}, .reversed = reversed};
    if (!bound(piece, &job->port)) {
        return;
    }
    const double scale = SUBPIXELS / fabs((double)area);
    const double to_b = (double)b->nearness - (double)a->nearness;
    const double to_c = (double)c->nearness - (double)a->nearness;
    piece->nearness = a->nearness;
    piece->nearness_dx = (float)((to_b * (c->y - a->y) - to_c * (b->y - a->y)) * scale);
    piece->nearness_dy = (float)((to_c * (b->x - a->x) - to_b * (c->x - a->x)) * scale);
    set_attributes(piece, job, from, slot);
    into->shard_count++;
}

/* Advances the cursor of each tile that a shard may touch, leaving an entry if there are any. */
static inline void visit_tiles(const batch_t *from, const viewport_t *port, uint32_t *cursors,
                               uint32_t *entries) {
    const screen_triangle_t *shards = from->shards.bytes;
    for (uint32_t i = 0; i < from->shard_count; i++) {
        const screen_triangle_t *piece = &shards[i];
        const int32_t left = (piece->left - 1) / TILE_WIDTH;
        const int32_t right = mini((piece->right + 1) / TILE_WIDTH, port->tiles_across - 1);
        const int32_t bottom = mini((piece->bottom + 1) / TILE_HEIGHT, port->tiles_down - 1);
        for (int32_t y = (piece->top - 1) / TILE_HEIGHT; y <= bottom; y++) {
            for (int32_t x = left; x <= right; x++) {
                const uint32_t at = cursors[y * port->tiles_across + x]++;
                if (entries != NULL) {
                    entries[at] = i;
                }
            }
        }
    }
}

/* A counting sort. Filling moves each tile's start to its end, which is the next tile's start. */
static bool bin_into_tiles(batch_t *into, const viewport_t *port) {
    const size_t tile_count = (size_t)port->tiles_across * (size_t)port->tiles_down;
    uint32_t *starts = scratch_reserve(&into->starts, tile_count + 2, sizeof *starts);
    if (starts == NULL) {
        return false;
    }
    memset(starts, 0, (tile_count + 2) * sizeof *starts);
    visit_tiles(into, port, starts + 2, NULL);
    uint64_t total = 0;
    for (size_t i = 2; i < tile_count + 2; i++) {
        total += starts[i];
        starts[i] = (uint32_t)total;
    }
    if (total > UINT32_MAX || scratch_reserve(&into->entries, total, sizeof(uint32_t)) == NULL) {
        return false;
    }
    visit_tiles(into, port, starts + 1, into->entries.bytes);
    return true;
}

void batch_fill(batch_t *into, const render_pass_t *job) {
    into->shard_count = 0;
    into->out_of_memory = false;
    for (uint32_t i = 0; i < into->source_count; i++) {
        job->kernel->project(job, &into->sources[i], into);
    }
    if (!bin_into_tiles(into, &job->port)) {
        into->out_of_memory = true;
    }
}

void batch_release(batch_t *old) {
    free(old->shards.bytes);
    free(old->starts.bytes);
    free(old->entries.bytes);
}
