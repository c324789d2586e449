/* Builds the BVH in linear time, by sorting triangles along a Morton curve. */
#include "collision/bvh.h"

#include <stdlib.h>

enum {
    AXIS_BITS = 17,
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    KEY_BITS = 3 * AXIS_BITS + 2
};

typedef struct morton_entry {
    uint64_t key;
    uint32_t triangle;
} morton_entry_t;

typedef struct bvh_range {
    uint32_t first, count;
} bvh_range_t;

typedef struct bvh_builder {
    sc_world *world;
    const morton_entry_t *entries;
    uint32_t node_count;
} bvh_builder_t;

sc_bvh_node sc_bvh_node_empty(void) {
    sc_bvh_node node;
    for (int32_t slot = 0; slot < SC_BVH_WIDTH; slot++) {
        bvh_node_set(&node, slot, EMPTY_AABB, 0);
    }
    return node;
}

static sc_aabb triangle_box(const sc_triangle *t) {
    return (sc_aabb){vec_min(t->a, vec_min(t->b, t->c)), vec_max(t->a, vec_max(t->b, t->c))};
}

/* Puts two zeros between each bit and the next. */
static uint64_t spread_bits(float cell) {
    uint64_t bits = (uint64_t)clampf(cell, 0, (1 << AXIS_BITS) - 1);
    bits = (bits | bits << 32) & 0x001f00000000ffffU;
    bits = (bits | bits << 16) & 0x001f0000ff0000ffU;
    bits = (bits | bits << 8) & 0x100f00f00f00f00fU;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3U;
    return (bits | bits << 2) & 0x1249249249249249U;
}

/* Size comes first, so that a huge triangle does not swell the boxes of its small neighbours. */
static uint64_t morton_key(sc_aabb box, sc_aabb bounds) {
    const float size = aabb_longest_side(box);
    const uint64_t size_class = (uint64_t)(size > 1) + (size > 8) + (size > 64);
    const float cells_a_metre = (1 << AXIS_BITS) / maxf(aabb_longest_side(bounds), 1);
    const sc_vec3 centre = vec_lerp(box.low, box.high, 0.5f);
    const sc_vec3 cell = vec_scale(vec_sub(centre, bounds.low), cells_a_metre);
    return size_class << (3 * AXIS_BITS) | spread_bits(cell.x) << 2 | spread_bits(cell.z) << 1 |
           spread_bits(cell.y);
}

static uint32_t list_triangles(const sc_world *world, morton_entry_t *entries) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->triangle_count; i++) {
        const sc_triangle *triangle = &world->triangles[i];
        if (vec_dot(triangle->normal, triangle->normal) > 0) {
            entries[count++] =
                (morton_entry_t){morton_key(triangle_box(triangle), world->bounds), i};
        }
    }
    return count;
}

/* A radix sort. It gives whichever of the two arrays the result ended up in. */
static const morton_entry_t *sort_entries(morton_entry_t *from, morton_entry_t *to,
                                          uint32_t count) {
    for (uint32_t shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        uint32_t next[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++) {
            next[(from[i].key >> shift) % DIGITS + 1]++;
        }
        for (uint32_t digit = 1; digit < DIGITS; digit++) {
            next[digit] += next[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            to[next[(from[i].key >> shift) % DIGITS]++] = from[i];
        }
        morton_entry_t *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

/* How many come before the highest bit that differs among the keys flips; half, if none does. */
static uint32_t count_before_split(const morton_entry_t *entries, uint32_t count) {
    const uint64_t differing = entries[0].key ^ entries[count - 1].key;
    if (differing == 0) {
        return count / 2;
    }
    const uint64_t bit = (uint64_t)1 << highest_bit(differing);
    uint32_t clear = 0;
    uint32_t set = count - 1;
    while (set - clear > 1) {
        const uint32_t middle = (clear + set) / 2;
        *(entries[middle].key & bit ? &set : &clear) = middle;
    }
    return set;
}

/* Splits the largest part, again and again, until there is one for each slot. */
static int32_t divide(const morton_entry_t *entries, bvh_range_t whole,
                      bvh_range_t parts[SC_BVH_WIDTH]) {
    int32_t count = 0;
    if (whole.count > 0) {
        parts[count++] = whole;
    }
    while (count < SC_BVH_WIDTH && (uint32_t)count < whole.count) {
        bvh_range_t *largest = parts;
        for (int32_t i = 1; i < count; i++) {
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        }
        const uint32_t before = count_before_split(entries + largest->first, largest->count);
        parts[count++] = (bvh_range_t){largest->first + before, largest->count - before};
        largest->count = before;
    }
    return count;
}

/* Appends a node and all that is below it, and gives their bounds. */
static sc_aabb add_node(bvh_builder_t *builder, bvh_range_t whole) {
    sc_bvh_node *node = &builder->world->nodes[builder->node_count++];
    *node = sc_bvh_node_empty();
    bvh_range_t parts[SC_BVH_WIDTH];
    const int32_t count = divide(builder->entries, whole, parts);
    sc_aabb bounds = EMPTY_AABB;
    for (int32_t slot = 0; slot < count; slot++) {
        if (parts[slot].count == 1) {
            const uint32_t index = builder->entries[parts[slot].first].triangle;
            const sc_aabb box = triangle_box(&builder->world->triangles[index]);
            bvh_node_set(node, slot, box, SC_BVH_LEAF + index);
        } else {
            const uint32_t child = builder->node_count;
            bvh_node_set(node, slot, add_node(builder, parts[slot]), child);
        }
        bounds = aabb_union(bounds, bvh_node_box(node, slot));
    }
    return bounds;
}

bool sc_bvh_build(sc_world *world) {
    world->half_size = vec_scale(vec_sub(world->bounds.high, world->bounds.low), 0.5f);
    world->middle = vec_add(world->bounds.low, world->half_size);
    const size_t room = (size_t)world->triangle_count + 1;
    morton_entry_t *entries = calloc(2 * room, sizeof *entries);
    /* At worst the lowest nodes hold two triangles each; every other node is full. */
    world->nodes = malloc((2 * room / 3 + 1) * sizeof *world->nodes);
    if (!entries || !world->nodes) {
        free(entries);
        return false;
    }
    const uint32_t count = list_triangles(world, entries);
    bvh_builder_t builder = {.world = world,
                             .entries = sort_entries(entries, entries + room, count)};
    add_node(&builder, (bvh_range_t){0, count});
    free(entries);

    sc_bvh_node *trimmed = realloc(world->nodes, builder.node_count * sizeof *trimmed);
    if (trimmed) {
        world->nodes = trimmed;
    }
    return true;
}
