/* Gives each fragment its material, and lays that material's pattern on it. */
#ifndef RASTER_KERNEL_PATTERN_H
#define RASTER_KERNEL_PATTERN_H

#include "raster/kernel/pattern_cells.h"
#include "raster/kernel/surface.h"

static const float LEAST_TOP_NORMAL_Y = 0.64f;
static const float BUMP_PER_BEVEL = 2;

/* The lanes of one vector that have the pattern in hand. */
typedef struct patch {
    surface *at;
    mask which;
    mask by_z; /* tops are charted by x and z; sides by y, and by z in these lanes or else by x */
    chart place;
    piece_point piece;
    floats tone; /* how much lighter than the triangle's colour, as a fraction */
} patch;

INLINE void chart_patch(const viewport *port, bool top, float drift, patch *part) {
    const surface *at = part->at;
    const mask by_z = top ? (mask){0} : magnitude(at->normal.x) > magnitude(at->normal.z);
    const floats metres = port->view.orthographic ? splat(1) : at->distance;
    const floats sight_u = pick(by_z, at->sight.z, at->sight.x);
    const floats sight_v = top ? at->sight.z : at->sight.y;
    /* A surface seen at a slant is squeezed along the line of sight. */
    const floats square_on = magnitude(dot(at->normal, at->sight)) + 1e-3f;
    const floats pixels = square_on * port->zoom;
    part->by_z = by_z;
    part->place =
        (chart){pick(by_z, at->point.z, at->point.x) + drift, top ? at->point.z : at->point.y,
                pixels / (metres * (square_on + 0.6f * magnitude(sight_u))),
                pixels / (metres * (square_on + 0.6f * magnitude(sight_v)))};
}

/* Two sizes of mottling, stretched as the pieces are and broken at their joints. */
INLINE floats grain(const pattern *design, const chart *at, words dice) {
    const bool whole = design->kind >= PATTERN_TUFTS;
    const floats u = at->u * (3 / design->width) + (whole ? splat(0) : byte_of(dice, 0));
    const floats v = at->v * (3 / design->height);
    const floats fine = saturate(at->sharp_v * (design->height / 20) - 0.5f);
    return noise(u + v * 0.3f, v) * 0.65f + noise(u * 3.1f, v * 3.1f + u) * 0.45f * fine;
}

INLINE void colour_patch(const pattern *design, bool top, const patch *part) {
    const piece_point *piece = &part->piece;
    surface *at = part->at;
    /* Far off, a pattern fades before it can shimmer. */
    const floats piece_pixels =
        lesser(part->place.sharp_u * design->width, part->place.sharp_v * design->height);
    const floats detail = only(part->which, saturate(piece_pixels * 0.4f - 0.5f));
    const floats bevel = detail * design->bevel;
    const floats tone = 1 + part->tone * detail +
                        (piece->tilt_v * (top ? -0.6f : 0.6f) - piece->tilt_u * 0.4f) * bevel;
    const floats accent =
        saturate(roll(piece->dice, 2) * 1.5f) * detail * ((float)design->accent.a / 255);
    const floats joint = piece->joint * detail * ((float)design->joint.a / 255);
    const triples body = scaled(blend(at->colour, spread_colour(design->accent), accent), tone);
    at->colour =
        pick_triples(part->which, blend(body, spread_colour(design->joint), joint), at->colour);
    at->light.x += only(part->which, joint * design->joint_glow);

    const floats bump = bevel * (1 - piece->joint) * BUMP_PER_BEVEL;
    const floats bump_u = only(part->which, piece->tilt_u * bump);
    const floats bump_v = only(part->which, piece->tilt_v * bump);
    at->bumped.x += only(~part->by_z, bump_u);
    at->bumped.z += top ? bump_v : only(part->by_z, bump_u);
    at->bumped.y += top ? splat(0) : bump_v;
}

static void lay_pattern(const pass *job, pattern design, bool top, patch *parts, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        chart_patch(&job->port, top, design.drift * job->frame->seconds, &parts[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        parts[i].piece = find_piece(&design, &parts[i].place);
        parts[i].tone = roll(parts[i].piece.dice, 3) * design.variation;
    }
    for (int32_t i = 0; i < count && design.grain != 0; i++) {
        parts[i].tone += grain(&design, &parts[i].place, parts[i].piece.dice) * design.grain;
    }
    for (int32_t i = 0; i < count; i++) {
        colour_patch(&design, top, &parts[i]);
    }
}

enum {
    NO_KEY = -1
};

/* A key is twice a material's index, and one more on a top. Those that are dealt with are struck.
 */
static void apply_material(const pass *job, strip *span, ints *keys, int32_t key) {
    const material *stuff = &job->frame->mesh->materials[key >> 1];
    const pattern *design = key & 1 ? &stuff->top : &stuff->side;
    patch parts[STRIP_VECTORS];
    int32_t count = 0;
    for (int32_t i = 0; i < span->count; i++) {
        surface *at = &span->surfaces[i];
        const mask which = keys[i] == key;
        keys[i] |= which;
        at->light.x += only(which, splat(stuff->emission));
        at->gloss += only(which, splat(stuff->gloss));
        at->lit &= stuff->unlit ? ~which : at->lit;
        parts[count].at = at;
        parts[count].which = which;
        count += any(which);
    }
    if (design->kind != PATTERN_NONE && design->width > 0 && design->height > 0 &&
        !job->frame->flat) {
        lay_pattern(job, *design, key & 1, parts, count);
    }
}

/* Takes each material in the strip in turn.  */
static void apply_materials(const pass *job, strip *span) {
    ints keys[STRIP_VECTORS];
    for (int32_t i = 0; i < span->count; i++) {
        const surface *at = &span->surfaces[i];
        const mask tops = magnitude(at->normal.y) > LEAST_TOP_NORMAL_Y;
        keys[i] = (ints)(span->sources[i].paint >> 24 << 1) | (tops & 1) | ~at->lit;
    }
    for (int32_t i = 0; i < span->count; i++) {
        while (any(keys[i] != NO_KEY)) {
            apply_material(job, span, keys, keys[i][__builtin_ctz(lane_bits(keys[i] != NO_KEY))]);
        }
    }
}

#endif
