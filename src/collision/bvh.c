/* Builds the tree in linear time, by sorting triangles along a space-filling curve. */
#include "collision/bvh.h"

#include <stdlib.h>

enum {
    AXIS_BITS = 17,
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    KEY_BITS = 3 * AXIS_BITS + 2
};

static const sc_box NOWHERE = {{1e15f, 1e15f, 1e15f}, {-1e15f, -1e15f, -1e15f}};

typedef struct entry {
    uint64_t key;
    uint32_t triangle;
} entry;

typedef struct span {
    uint32_t first, count;
} span;

typedef struct builder {
    sc_world *world;
    const entry *entries;
    uint32_t branch_count;
} builder;

sc_branch sc_branch_empty(void) {
    return (sc_branch){.low = lanes3_of(NOWHERE.low), .high = lanes3_of(NOWHERE.high)};
}

static sc_box triangle_box(const sc_triangle *t) {
    return (sc_box){vec_min(t->a, vec_min(t->b, t->c)), vec_max(t->a, vec_max(t->b, t->c))};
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
static uint64_t sort_key(sc_box box, sc_box bounds) {
    const float size = box_longest_side(box);
    const uint64_t size_class = (uint64_t)(size > 1) + (size > 8) + (size > 64);
    const float cells_a_metre = (1 << AXIS_BITS) / maxf(box_longest_side(bounds), 1);
    const sc_vec3 centre = vec_lerp(box.low, box.high, 0.5f);
    const sc_vec3 cell = vec_scale(vec_sub(centre, bounds.low), cells_a_metre);
    return size_class << (3 * AXIS_BITS) | spread_bits(cell.x) << 2 | spread_bits(cell.z) << 1 |
           spread_bits(cell.y);
}

static uint32_t list_triangles(const sc_world *world, entry *entries) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->triangle_count; i++) {
        const sc_triangle *triangle = &world->triangles[i];
        if (vec_dot(triangle->normal, triangle->normal) > 0) {
            entries[count++] = (entry){sort_key(triangle_box(triangle), world->bounds), i};
        }
    }
    return count;
}

/* A radix sort. It gives whichever of the two arrays the result ended up in. */
static const entry *sort_entries(entry *from, entry *to, uint32_t count) {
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
        entry *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

/* How many come before the highest bit that differs among the keys flips; half, if none does. */
static uint32_t count_before_split(const entry *entries, uint32_t count) {
    const uint64_t differing = entries[0].key ^ entries[count - 1].key;
    if (differing == 0) {
        return count / 2;
    }
    const uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll(differing));
    uint32_t clear = 0;
    uint32_t set = count - 1;
    while (set - clear > 1) {
        const uint32_t middle = (clear + set) / 2;
        *(entries[middle].key & bit ? &set : &clear) = middle;
    }
    return set;
}

/* Splits the largest part, again and again, until there is one for each lane. */
static int32_t divide(const entry *entries, span whole, span parts[SC_LANES]) {
    int32_t count = 0;
    if (whole.count > 0) {
        parts[count++] = whole;
    }
    while (count < SC_LANES && (uint32_t)count < whole.count) {
        span *largest = parts;
        for (int32_t i = 1; i < count; i++) {
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        }
        const uint32_t before = count_before_split(entries + largest->first, largest->count);
        parts[count++] = (span){largest->first + before, largest->count - before};
        largest->count = before;
    }
    return count;
}

/* Appends a branch and all that is below it, and gives their bounds. */
static sc_box add_branch(builder *build, span whole) {
    sc_branch *branch = &build->world->branches[build->branch_count++];
    *branch = sc_branch_empty();
    span parts[SC_LANES];
    const int32_t count = divide(build->entries, whole, parts);
    sc_box bounds = NOWHERE;
    for (int32_t lane = 0; lane < count; lane++) {
        if (parts[lane].count == 1) {
            const uint32_t index = build->entries[parts[lane].first].triangle;
            const sc_box box = triangle_box(&build->world->triangles[index]);
            branch_set(branch, lane, box, SC_LEAF + index);
        } else {
            const uint32_t child = build->branch_count;
            branch_set(branch, lane, add_branch(build, parts[lane]), child);
        }
        bounds = box_join(bounds, branch_box(branch, lane));
    }
    return bounds;
}

bool sc_tree_build(sc_world *world) {
    const size_t room = (size_t)world->triangle_count + 1;
    entry *entries = calloc(2 * room, sizeof *entries);
    /* At worst the lowest branches hold two triangles each; every other branch is full. */
    world->branches = malloc((2 * room / 3 + 1) * sizeof *world->branches);
    if (!entries || !world->branches) {
        free(entries);
        return false;
    }
    const uint32_t count = list_triangles(world, entries);
    builder build = {.world = world, .entries = sort_entries(entries, entries + room, count)};
    add_branch(&build, (span){0, count});
    free(entries);

    sc_branch *trimmed = realloc(world->branches, build.branch_count * sizeof *trimmed);
    if (trimmed) {
        world->branches = trimmed;
    }
    return true;
}
