/* The shapes of the patterns: which piece a point is on, and how near a joint. */
#ifndef RASTER_KERNEL_PATTERN_CELLS_H
#define RASTER_KERNEL_PATTERN_CELLS_H

#include "raster/kernel/noise.h"
#include "raster/material.h"

static const float BEVEL_METRES = 0.045f;

/* A point on a flat chart of the surface. */
typedef struct chart {
    floats u, v;             /* metres */
    floats sharp_u, sharp_v; /* pixels to the metre along each */
} chart;

typedef struct piece_point {
    words dice;            /* the same all over one piece */
    floats joint;          /* how much of the pixel is joint */
    floats tilt_u, tilt_v; /* which way the surface leans, from -1 to 1 */
} piece_point;

/* How much of a pixel a line covers, from the distance to its middle. */
INLINE floats line_cover(floats distance, float width, floats sharp) {
    return saturate(lesser((width / 2 - distance) * sharp + 0.5f, width * sharp));
}

/* 1 at the joint, and 0 where the bevel ends. It fades as it gets thinner than a pixel. */
INLINE floats rim(const pattern *design, floats distance, floats sharp) {
    return saturate(1 + (design->joint_width / 2 - distance) * (1 / BEVEL_METRES)) *
           lesser(sharp * BEVEL_METRES, splat(1));
}

/* A rectangle, from the point's fractions across it and its size. */
INLINE piece_point slab(const pattern *design, const chart *at, words dice, floats across,
                        floats down, floats width, floats height) {
    const floats to_side = (0.5f - magnitude(across - 0.5f)) * width;
    const floats to_end = (0.5f - magnitude(down - 0.5f)) * height;
    /* Corners are worn round. */
    const floats worn =
        greater(BEVEL_METRES + design->joint_width - to_side - to_end, splat(0)) * 0.6f;
    return (piece_point){dice,
                         greater(line_cover(to_side - worn, design->joint_width, at->sharp_u),
                                 line_cover(to_end - worn, design->joint_width, at->sharp_v)),
                         signed_by(rim(design, to_side, at->sharp_u), across - 0.5f),
                         signed_by(rim(design, to_end, at->sharp_v), down - 0.5f)};
}

INLINE piece_point blocks(const pattern *design, const chart *at) {
    const cells course = in_cells(at->v * (1 / design->height));
    const floats stagger = to_floats((ints)(course.whole & 1U)) * 0.5f +
                           roll(scramble(course.whole * STRIDE_V), 3) * 0.17f;
    const cells block = in_cells(at->u * (1 / design->width) + stagger);
    return slab(design, at, scramble(cell_seed(block.whole, course.whole)), block.part, course.part,
                splat(design->width), splat(design->height));
}

/* Splits a cell at `cut` in some lanes, and gives the size of the side that the point is on. */
INLINE floats split(mask which, floats cut, floats *part, words *seed, uint32_t stride) {
    const mask beyond = which & (*part > cut);
    const floats size = pick(which, pick(beyond, 1 - cut, cut), splat(1));
    *part = (*part - only(beyond, cut)) / size;
    *seed += (words)beyond & stride;
    return size;
}

INLINE piece_point flags(const pattern *design, const chart *at) {
    cells across = in_cells(at->u * (1 / design->width));
    cells down = in_cells(at->v * (1 / design->height));
    words seed = scramble(cell_seed(across.whole, down.whole));
    const floats width =
        split(roll(seed, 3) > 0.1f, 0.5f + roll(seed, 2) * 0.1f, &across.part, &seed, STRIDE_U);
    const floats height =
        split(roll(seed, 1) > 0.1f, 0.5f + roll(seed, 0) * 0.1f, &down.part, &seed, STRIDE_V);
    return slab(design, at, scramble(seed), across.part, down.part, width * design->width,
                height * design->height);
}

/* The site of a cell that is some steps from the point's own. */
typedef struct site {
    words dice;
    floats u, v, square; /* the way to it, in cells, and the square of its length */
} site;

INLINE site site_at(cells across, cells down, words seed, floats step_u, floats step_v) {
    const words dice = scramble(seed);
    const floats u = byte_of(dice, 3) * (0.8f / 255) + (step_u + 0.1f - across.part);
    const floats v = byte_of(dice, 2) * (0.8f / 255) + (step_v + 0.1f - down.part);
    return (site){dice, u, v, u * u + v * v};
}

/* A rank orders sites by distance, and has their steps, plus one, in its last four bits. */
INLINE site ranked_site(cells across, cells down, floats rank) {
    const words step_u = ((words)rank & 3U) - 1;
    const words step_v = ((words)rank >> 2 & 3U) - 1;
    return site_at(across, down, cell_seed(across.whole + step_u, down.whole + step_v),
                   to_floats((ints)step_u), to_floats((ints)step_v));
}

/* Each cell of a grid holds a site, and a piece is all that is nearest to one site. */
INLINE piece_point polygons(const pattern *design, const chart *at) {
    const cells across = in_cells(at->u * (1 / design->width));
    const cells down = in_cells(at->v * (1 / design->height));
    const words corner = cell_seed(across.whole - 1, down.whole - 1);
    floats best = splat(INFINITY);
    floats next = best;
    UNROLLED
    for (uint32_t j = 0; j < 3; j++) {
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            const site near = site_at(across, down, corner + (i * STRIDE_U + j * STRIDE_V),
                                      splat((float)i - 1), splat((float)j - 1));
            const floats rank = (floats)(((words)(near.square + 1) & ~0xfU) | (j << 2 | i));
            next = lesser(next, greater(best, rank));
            best = lesser(best, rank);
        }
    }
    const site first = ranked_site(across, down, best);
    const site second = ranked_site(across, down, next);
    const words dice = first.dice;
    const floats out_u = (second.u - first.u) * (1 / design->width);
    const floats out_v = (second.v - first.v) * (1 / design->height);
    const floats shrink = 1 / root(out_u * out_u + out_v * out_v + 1e-9f);
    const floats to_joint = (second.square - first.square) * 0.5f * shrink;
    const floats sharp = (at->sharp_u + at->sharp_v) * 0.5f;
    const floats lean = rim(design, to_joint, sharp) * shrink;
    return (piece_point){scramble(dice), line_cover(to_joint, design->joint_width, sharp),
                         out_u * lean + roll(dice, 0) * 0.4f, out_v * lean + roll(dice, 1) * 0.4f};
}

/* One layer of pointed ovals, each in a cell of its own. Its `joint` is what they leave bare. */
INLINE piece_point strew(const chart *at, int32_t layer, float length, float breadth,
                         float upright) {
    /* Layers on one grid would line up in stripes. */
    const float cell = length * (1.3f + 0.13f * (float)layer);
    const cells across = in_cells(at->u * (1 / cell) + (float)layer * 0.37f);
    const cells down = in_cells(at->v * (1 / cell) + (float)layer * 0.61f);
    const words place =
        scramble(cell_seed(across.whole, down.whole) + (uint32_t)layer * 0x632be5abU);
    const floats u = (across.part - 0.5f + roll(place, 3) * 0.11f) * cell;
    const floats v = (down.part - 0.5f + roll(place, 2) * 0.11f) * cell;
    const triples axis = unit((triples){roll(place, 1), roll(place, 0) + upright, splat(0)});
    const floats lengthwise = (u * axis.x + v * axis.y) * (2 / length);
    const floats sideways = v * axis.x - u * axis.y;
    const floats inside = (1 - lengthwise * lengthwise) * (breadth / 2) - magnitude(sideways);
    const floats sharp = (at->sharp_u + at->sharp_v) * 0.5f;
    const floats fold = clamp(sideways * sharp, -0.6f, 0.6f);
    return (piece_point){scramble(place),
                         1 - saturate(lesser(inside * sharp + 0.5f, breadth * sharp)),
                         -axis.y * fold, axis.x * fold};
}

INLINE piece_point leaves(const pattern *design, const chart *at) {
    piece_point heap = {splat_word(0), splat(1), splat(0), splat(0)};
    for (int32_t layer = 0; layer < 4; layer++) {
        const piece_point leaf = strew(at, layer, design->width, design->height * 0.55f, 0);
        const mask on_top = leaf.joint < greater(heap.joint, splat(0.5f));
        heap = (piece_point){pick_words(on_top, leaf.dice, heap.dice), heap.joint * leaf.joint,
                             pick(on_top, leaf.tilt_u, heap.tilt_u),
                             pick(on_top, leaf.tilt_v, heap.tilt_v)};
    }
    return heap;
}

/* Dice that change smoothly, for patterns that have patches instead of pieces. */
INLINE words smooth_dice(floats amount) {
    return to_byte(amount * 127 + 127) * 0x01010101U;
}

INLINE piece_point tufts(const pattern *design, const chart *at) {
    const floats lushness = noise(at->u * (0.25f / design->width), at->v * (0.25f / design->width));
    floats blades = splat(0);
    for (int32_t layer = 0; layer < 2; layer++) {
        const piece_point blade = strew(at, layer, design->height, design->joint_width, 1.8f);
        blades = greater(blades, (1 - blade.joint) * saturate(roll(blade.dice, 3) + 0.6f));
    }
    return (piece_point){smooth_dice(lushness), blades, splat(0), splat(0)};
}

INLINE piece_point ripples(const pattern *design, const chart *at) {
    const floats warp = noise(at->u * (1 / design->width), at->v * (0.6f / design->width));
    const floats wave = in_cells((at->v + at->u * 0.35f) * (1 / design->height) + warp).part - 0.5f;
    const floats trough =
        line_cover(magnitude(wave) * design->height, design->joint_width, at->sharp_v);
    return (piece_point){smooth_dice(warp), trough * saturate(warp + 0.8f), splat(0),
                         wave * (0.5f - magnitude(wave)) * -12};
}

INLINE piece_point find_piece(const pattern *design, const chart *at) {
    switch (design->kind) {
    case PATTERN_FLAGS:
        return flags(design, at);
    case PATTERN_CELLS:
        return polygons(design, at);
    case PATTERN_LEAVES:
        return leaves(design, at);
    case PATTERN_TUFTS:
        return tufts(design, at);
    case PATTERN_RIPPLES:
        return ripples(design, at);
    default:
        return blocks(design, at);
    }
}

#endif
