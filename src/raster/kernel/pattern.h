/* Gives each fragment its material, and lays that material's pattern on it. */
#ifndef RASTER_KERNEL_PATTERN_H
#define RASTER_KERNEL_PATTERN_H

#include "raster/kernel/pattern_cells.h"
#include "raster/kernel/surface.h"

static const float MIN_TOP_NORMAL_Y = 0.64f;
static const float MAX_PATTERN_METRES = 1e5f; /* so that its cells can be counted in an integer */
static const float MIN_PIECE_METRES = 0.002f;
static const float BUMP_PER_BEVEL = 2;

/* The lanes of one vector that have the pattern in hand. */
typedef struct pattern_patch {
    surface_sample_t *sample;
    vmask_t which;
    vmask_t by_z; /* tops are mapped by x and z; sides by y, and by z in these lanes or else by x */
    pattern_uv_t uv;
    pattern_sample_t piece;
    vfloat_t tone; /* how much lighter than the triangle's colour, as a fraction */
} pattern_patch_t;

INLINE vfloat_t within_reach(vfloat_t metres) {
    return v_clamp(metres, -MAX_PATTERN_METRES, MAX_PATTERN_METRES);
}

INLINE void map_patch(const viewport_t *viewport, bool top, float drift, pattern_patch_t *patch) {
    const surface_sample_t *sample = patch->sample;
    const vmask_t by_z = top ? (vmask_t){0} : v_abs(sample->normal.x) > v_abs(sample->normal.z);
    const vfloat_t metres = viewport->camera.orthographic ? v_splat(1) : sample->distance;
    const vfloat_t sight_u = v_select(by_z, sample->sight.z, sample->sight.x);
    const vfloat_t sight_v = top ? sample->sight.z : sample->sight.y;
    /* A surface seen at a slant is squeezed along the line of sight. */
    const vfloat_t square_on = v_abs(v_dot3(sample->normal, sample->sight)) + 1e-3f;
    const vfloat_t squeeze_u = square_on + 0.6f * v_abs(sight_u);
    const vfloat_t squeeze_v = square_on + 0.6f * v_abs(sight_v);
    const vfloat_t pixels = square_on * viewport->zoom / (metres * squeeze_u * squeeze_v);
    patch->by_z = by_z;
    patch->uv =
        (pattern_uv_t){within_reach(v_select(by_z, sample->point.z, sample->point.x) + drift),
                       within_reach(top ? sample->point.z : sample->point.y), pixels * squeeze_v,
                       pixels * squeeze_u};
}

/* Two sizes of mottling, stretched as the pieces are and broken at their joints. */
INLINE vfloat_t grain(const pattern_t *pattern, const pattern_uv_t *uv, vuint_t random) {
    const bool whole = pattern->kind >= PATTERN_TUFTS;
    const vfloat_t u = uv->u * (3 / pattern->width) + (whole ? v_splat(0) : byte_of(random, 0));
    const vfloat_t v = uv->v * (3 / pattern->height);
    const vfloat_t fine = v_saturate(uv->sharp_v * (pattern->height / 20) - 0.5f);
    return noise(u + v * 0.3f, v) * 0.65f + noise(u * 3.1f, v * 3.1f + u) * 0.45f * fine;
}

INLINE void colour_patch(const pattern_t *pattern, bool top, const pattern_patch_t *patch) {
    const pattern_sample_t *piece = &patch->piece;
    surface_sample_t *sample = patch->sample;
    /* Far off, a pattern fades before it can shimmer. */
    const vfloat_t piece_pixels =
        v_min(patch->uv.sharp_u * pattern->width, patch->uv.sharp_v * pattern->height);
    const vfloat_t detail = v_and(patch->which, v_saturate(piece_pixels * 0.4f - 0.5f));
    const vfloat_t bevel = detail * pattern->bevel;
    const vfloat_t tone = 1 + patch->tone * detail +
                          (piece->tilt_v * (top ? -0.6f : 0.6f) - piece->tilt_u * 0.4f) * bevel;
    const vfloat_t accent = v_saturate(random_signed(piece->random, 2) * 1.5f) * detail *
                            ((float)pattern->accent.a / 255);
    const vfloat_t joint = piece->joint * detail * ((float)pattern->joint.a / 255);
    const vvec3_t body =
        v_scale3(v_lerp3(sample->colour, v_splat_colour(pattern->accent), accent), tone);
    sample->colour = v_select3(patch->which, v_lerp3(body, v_splat_colour(pattern->joint), joint),
                               sample->colour);
    sample->emission += v_and(patch->which, joint * pattern->joint_glow);

    const vfloat_t bump = bevel * (1 - piece->joint) * BUMP_PER_BEVEL;
    const vfloat_t bump_u = v_and(patch->which, piece->tilt_u * bump);
    const vfloat_t bump_v = v_and(patch->which, piece->tilt_v * bump);
    sample->bumped.x += v_and(~patch->by_z, bump_u);
    sample->bumped.z += top ? bump_v : v_and(patch->by_z, bump_u);
    sample->bumped.y += top ? v_splat(0) : bump_v;
}

typedef pattern_sample_t find_piece_fn(const pattern_t *pattern, const pattern_uv_t *uv);

INLINE void find_pieces_by(find_piece_fn *find, pattern_t pattern, pattern_patch_t *parts,
                           uint32_t present) {
    FOR_EACH_BIT(i, present) {
        parts[i].piece = find(&pattern, &parts[i].uv);
        parts[i].tone = random_signed(parts[i].piece.random, 3) * pattern.variation;
    }
}

/* Each kind has a loop of its own, so that what depends only on the pattern is worked out once. */
INLINE void find_pieces(pattern_t pattern, pattern_patch_t *parts, uint32_t present) {
    switch (pattern.kind) {
    case PATTERN_FLAGS:
        find_pieces_by(flags, pattern, parts, present);
        break;
    case PATTERN_CELLS:
        find_pieces_by(voronoi, pattern, parts, present);
        break;
    case PATTERN_LEAVES:
        find_pieces_by(leaves, pattern, parts, present);
        break;
    case PATTERN_TUFTS:
        find_pieces_by(tufts, pattern, parts, present);
        break;
    case PATTERN_RIPPLES:
        find_pieces_by(ripples, pattern, parts, present);
        break;
    default:
        find_pieces_by(blocks, pattern, parts, present);
        break;
    }
}

static void lay_pattern(const render_pass_t *pass, pattern_t pattern, bool top,
                        pattern_patch_t *parts, uint32_t present) {
    FOR_EACH_BIT(i, present) {
        map_patch(&pass->viewport, top, pattern.drift * pass->scene->seconds, &parts[i]);
    }
    find_pieces(pattern, parts, present);
    FOR_EACH_BIT(i, pattern.grain != 0 ? present : 0) {
        parts[i].tone += grain(&pattern, &parts[i].uv, parts[i].piece.random) * pattern.grain;
    }
    FOR_EACH_BIT(i, present) {
        colour_patch(&pattern, top, &parts[i]);
    }
}

/* Black becomes `min_shade`, and a colour twice as bright as that stays as it is. */
INLINE void lighten(const pattern_patch_t *patch, float min_shade) {
    vvec3_t *colour = &patch->sample->colour;
    const vfloat_t brightest = v_max(colour->x, v_max(colour->y, colour->z));
    const vfloat_t shade =
        v_max(v_dot3(*colour, v_splat3(vec3(0.3f, 0.6f, 0.1f))), brightest * 0.45f);
    const vfloat_t grey = v_and(patch->which, v_max(min_shade - shade * 0.5f, v_splat(0)));
    *colour = v_add3(*colour, (vvec3_t){grey, grey, grey});
}

INLINE bool is_matte(const material_t *material) {
    return material->emission == 0 && material->outline_fade == 0 && material->gloss == 0 &&
           !material->unlit;
}

INLINE void set_finish(const material_t *material, const pattern_patch_t *patch) {
    surface_sample_t *sample = patch->sample;
    sample->emission += v_and(patch->which, v_splat(material->emission));
    sample->outline -= v_and(patch->which, v_splat(material->outline_fade * 255));
    sample->gloss += v_and(patch->which, v_splat(material->gloss));
    sample->lit &= material->unlit ? ~patch->which : sample->lit;
}

enum {
    NO_KEY = -1
};

/* A key is twice a material's index, and one more on a top. Those that are dealt with are struck.
 * Returns whether any are left. */
static bool apply_material(const render_pass_t *pass, fragment_strip_t *strip, vint_t *keys,
                           int32_t key) {
    const material_t *material = &pass->scene->mesh->materials[key >> 1];
    const pattern_t *pattern = key & 1 ? &material->top : &material->side;
    pattern_patch_t parts[STRIP_VECTORS];
    uint32_t present = 0;
    vint_t left = NO_KEY + (vint_t){0};
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        const vmask_t which = keys[i] == key;
        keys[i] |= which;
        left &= keys[i];
        parts[i].sample = sample;
        parts[i].which = which;
        present |= (uint32_t)v_any(which) << i;
    }
    FOR_EACH_BIT(i, is_matte(material) ? 0 : present) {
        set_finish(material, &parts[i]);
    }
    FOR_EACH_BIT(i, material->min_shade > 0 ? present : 0) {
        lighten(&parts[i], material->min_shade);
    }
    if (pattern->kind != PATTERN_NONE &&
        minf(pattern->width, pattern->height) >= MIN_PIECE_METRES && !pass->scene->flat) {
        lay_pattern(pass, *pattern, key & 1, parts, present);
        strip->has_bumps = true;
    }
    return v_any(left != NO_KEY);
}

INLINE bool is_plain(const material_t *material) {
    return material->top.kind == PATTERN_NONE && material->side.kind == PATTERN_NONE &&
           is_matte(material) && !(material->min_shade > 0);
}

/* Most of a level that brings its own textures has one material, which does nothing. */
INLINE bool has_one_plain_material(const render_pass_t *pass, const fragment_strip_t *strip) {
    const uint32_t index = strip->sources[0].albedo[0] >> 24;
    if (index == BACKDROP_MATERIAL || !is_plain(&pass->scene->mesh->materials[index])) {
        return false;
    }
    vuint_t differences = {0};
    for (int32_t i = 0; i < strip->count; i++) {
        differences |= strip->sources[i].albedo ^ index << 24;
    }
    return !v_any(differences >> 24 != 0);
}

/* Takes each material in the strip in turn. */
static void apply_materials(const render_pass_t *pass, fragment_strip_t *strip) {
    if (has_one_plain_material(pass, strip)) {
        return;
    }
    vint_t keys[STRIP_VECTORS];
    for (int32_t i = 0; i < strip->count; i++) {
        const surface_sample_t *sample = &strip->surfaces[i];
        const vmask_t tops = v_abs(sample->normal.y) > MIN_TOP_NORMAL_Y;
        keys[i] = (vint_t)(strip->sources[i].albedo >> 24 << 1) | (tops & 1) | ~sample->lit;
    }
    bool some_left = true;
    for (int32_t i = 0; some_left && i < strip->count;) {
        const uint32_t lanes = v_movemask(~keys[i]);
        if (lanes == 0) {
            i++;
        } else {
            some_left = apply_material(pass, strip, keys, keys[i][__builtin_ctz(lanes)]);
        }
    }
}

#endif
