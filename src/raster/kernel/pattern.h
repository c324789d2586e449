/* Gives each fragment its material, and lays that material's pattern on it. */
#ifndef RASTER_KERNEL_PATTERN_H
#define RASTER_KERNEL_PATTERN_H

#include "raster/kernel/pattern_cells.h"
#include "raster/kernel/surface.h"

static const float MIN_TOP_NORMAL_Y = 0.64f;
static const float BUMP_PER_BEVEL = 2;

/* The lanes of one vector that have the pattern in hand. */
typedef struct pattern_patch {
    surface_sample_t *at;
    vmask_t which;
    /* tops are charted by x and z; sides by y, and by z in these lanes or else by x */
    vmask_t by_z;
    pattern_uv_t place;
    pattern_sample_t piece;
    vfloat_t tone; /* how much lighter than the triangle's colour, as a fraction */
} pattern_patch_t;

INLINE void map_patch(const viewport_t *port, bool top, float drift, pattern_patch_t *part) {
    const surface_sample_t *at = part->at;
    const vmask_t by_z = top ? (vmask_t){0} : v_abs(at->normal.x) > v_abs(at->normal.z);
    const vfloat_t metres = port->view.orthographic ? v_splat(1) : at->distance;
    const vfloat_t sight_u = v_select(by_z, at->sight.z, at->sight.x);
    const vfloat_t sight_v = top ? at->sight.z : at->sight.y;
    /* A surface seen at a slant is squeezed along the line of sight. */
    const vfloat_t square_on = v_abs(v_dot3(at->normal, at->sight)) + 1e-3f;
    const vfloat_t pixels = square_on * port->zoom;
    part->by_z = by_z;
    part->place = (pattern_uv_t){v_select(by_z, at->point.z, at->point.x) + drift,
                                 top ? at->point.z : at->point.y,
                                 pixels / (metres * (square_on + 0.6f * v_abs(sight_u))),
                                 pixels / (metres * (square_on + 0.6f * v_abs(sight_v)))};
}

/* Two sizes of mottling, stretched as the pieces are and broken at their joints. */
INLINE vfloat_t grain(const pattern_t *design, const pattern_uv_t *at, vuint_t dice) {
    const bool whole = design->kind >= PATTERN_TUFTS;
    const vfloat_t u = at->u * (3 / design->width) + (whole ? v_splat(0) : byte_of(dice, 0));
    const vfloat_t v = at->v * (3 / design->height);
    const vfloat_t fine = v_saturate(at->sharp_v * (design->height / 20) - 0.5f);
    return noise(u + v * 0.3f, v) * 0.65f + noise(u * 3.1f, v * 3.1f + u) * 0.45f * fine;
}

INLINE void colour_patch(const pattern_t *design, bool top, const pattern_patch_t *part) {
    const pattern_sample_t *piece = &part->piece;
    surface_sample_t *at = part->at;
    /* Far off, a pattern fades before it can shimmer. */
    const vfloat_t piece_pixels =
        v_min(part->place.sharp_u * design->width, part->place.sharp_v * design->height);
    const vfloat_t detail = v_and(part->which, v_saturate(piece_pixels * 0.4f - 0.5f));
    const vfloat_t bevel = detail * design->bevel;
    const vfloat_t tone = 1 + part->tone * detail +
                          (piece->tilt_v * (top ? -0.6f : 0.6f) - piece->tilt_u * 0.4f) * bevel;
    const vfloat_t accent =
        v_saturate(random_signed(piece->dice, 2) * 1.5f) * detail * ((float)design->accent.a / 255);
    const vfloat_t joint = piece->joint * detail * ((float)design->joint.a / 255);
    const vvec3_t body =
        v_scale3(v_lerp3(at->colour, v_splat_colour(design->accent), accent), tone);
    at->colour =
        v_select3(part->which, v_lerp3(body, v_splat_colour(design->joint), joint), at->colour);
    at->light.x += v_and(part->which, joint * design->joint_glow);

    const vfloat_t bump = bevel * (1 - piece->joint) * BUMP_PER_BEVEL;
    const vfloat_t bump_u = v_and(part->which, piece->tilt_u * bump);
    const vfloat_t bump_v = v_and(part->which, piece->tilt_v * bump);
    at->bumped.x += v_and(~part->by_z, bump_u);
    at->bumped.z += top ? bump_v : v_and(part->by_z, bump_u);
    at->bumped.y += top ? v_splat(0) : bump_v;
}

static void lay_pattern(const render_pass_t *job, pattern_t design, bool top,
                        pattern_patch_t *parts, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        map_patch(&job->port, top, design.drift * job->frame->seconds, &parts[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        parts[i].piece = find_piece(&design, &parts[i].place);
        parts[i].tone = random_signed(parts[i].piece.dice, 3) * design.variation;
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
static void apply_material(const render_pass_t *job, fragment_strip_t *span, vint_t *keys,
                           int32_t key) {
    const material_t *stuff = &job->frame->mesh->materials[key >> 1];
    const pattern_t *design = key & 1 ? &stuff->top : &stuff->side;
    pattern_patch_t parts[STRIP_VECTORS];
    int32_t count = 0;
    for (int32_t i = 0; i < span->count; i++) {
        surface_sample_t *at = &span->surfaces[i];
        const vmask_t which = keys[i] == key;
        keys[i] |= which;
        at->light.x += v_and(which, v_splat(stuff->emission));
        at->gloss += v_and(which, v_splat(stuff->gloss));
        at->lit &= stuff->unlit ? ~which : at->lit;
        parts[count].at = at;
        parts[count].which = which;
        count += v_any(which);
    }
    if (design->kind != PATTERN_NONE && design->width > 0 && design->height > 0 &&
        !job->frame->flat) {
        lay_pattern(job, *design, key & 1, parts, count);
    }
}

/* Takes each material in the strip in turn.  */
static void apply_materials(const render_pass_t *job, fragment_strip_t *span) {
    vint_t keys[STRIP_VECTORS];
    for (int32_t i = 0; i < span->count; i++) {
        const surface_sample_t *at = &span->surfaces[i];
        const vmask_t tops = v_abs(at->normal.y) > MIN_TOP_NORMAL_Y;
        keys[i] = (vint_t)(span->sources[i].paint >> 24 << 1) | (tops & 1) | ~at->lit;
    }
    for (int32_t i = 0; i < span->count; i++) {
        while (v_any(keys[i] != NO_KEY)) {
            apply_material(job, span, keys, keys[i][__builtin_ctz(v_movemask(keys[i] != NO_KEY))]);
        }
    }
}

#endif
