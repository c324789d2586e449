/* What is known of a vector of fragments before they are lit: place, colour and lie. */
#ifndef RASTER_KERNEL_SURFACE_H
#define RASTER_KERNEL_SURFACE_H

#include "raster/kernel/pieces.h"
#include "raster/kernel/project.h"

static const float LEAST_TOP_NORMAL_Y = 0.64f;
static const float BUMP_PER_BEVEL = 2;

/* A fragment is the samples of one pixel that show one surface. */
typedef struct fragments {
    floats x, y, nearness; /* at the middle of those samples */
    words paint, facing;
} fragments;

typedef struct surface {
    triples point;
    triples sight;   /* the way from the lens to the point, 1 long along the lens's axis */
    floats distance; /* along that axis */
    triples normal;
    triples bumped; /* the normal, as the pattern tilts it */
    triples colour;
    floats emission, gloss;
    mask lit, moves;
} surface;

INLINE floats normal_part(words facing, int32_t index) {
    return to_floats((ints)(facing << (24 - 8 * index)) >> 24) * (1.0f / NORMAL_STEPS);
}

INLINE surface surface_of(const viewport *port, const fragments *from) {
    const lens *view = &port->view;
    const triples aside =
        along(scaled(spread(view->right), (from->x - port->centre_x) * (1 / port->zoom)),
              spread(view->up), (port->centre_y - from->y) * (1 / port->zoom));
    surface at;
    at.distance = flip_depth(port, from->nearness);
    at.sight = spread(view->forward);
    triples start = spread(view->eye);
    if (view->orthographic) {
        start = along(start, aside, splat(1));
    } else {
        at.sight = along(at.sight, aside, splat(1));
    }
    at.point = along(start, at.sight, at.distance);
    at.normal = (triples){normal_part(from->facing, 0), normal_part(from->facing, 1),
                          normal_part(from->facing, 2)};
    at.bumped = at.normal;
    at.colour = unpack_colour(from->paint);
    at.emission = splat(0);
    at.gloss = splat(0);
    at.lit = (mask){0};
    at.moves = (ints)from->facing < 0;
    return at;
}

/* Tops are charted by x and z. Sides are charted by y, and by z if `by_z` or else by x. */
INLINE chart chart_of(const viewport *port, const surface *at, bool top, mask by_z) {
    const floats pixels = port->view.orthographic ? splat(port->zoom) : port->zoom / at->distance;
    const floats sight_u = pick(by_z, at->sight.z, at->sight.x);
    const floats sight_v = top ? at->sight.z : at->sight.y;
    /* A surface seen at a slant is squeezed along the line of sight. */
    const floats square_on = magnitude(dot(at->normal, at->sight)) + 1e-3f;
    return (chart){pick(by_z, at->point.z, at->point.x), top ? at->point.z : at->point.y,
                   pixels * square_on / (square_on + 0.6f * magnitude(sight_u)),
                   pixels * square_on / (square_on + 0.6f * magnitude(sight_v))};
}

/* Two sizes of mottling, stretched as the pieces are and broken at their joints. */
INLINE floats grain(const pattern *design, const chart *at, words dice) {
    const bool whole = design->kind >= PATTERN_TUFTS;
    const floats u = at->u * (3 / design->width) + (whole ? splat(0) : byte_of(dice, 0));
    const floats v = at->v * (3 / design->height);
    const floats fine = saturate(at->sharp_v * (design->height / 20) - 0.5f);
    return noise(u + v * 0.3f, v) * 0.65f + noise(u * 3.1f, v * 3.1f + u) * 0.45f * fine;
}

INLINE void lay_pattern(const pass *job, const pattern *design, bool top, mask which, surface *at) {
    const mask by_z = top ? (mask){0} : magnitude(at->normal.x) > magnitude(at->normal.z);
    chart place = chart_of(&job->port, at, top, by_z);
    place.u += design->drift * job->frame->seconds;
    const piece_point piece = find_piece(design, &place);

    /* Far off, a pattern fades before it can shimmer. */
    const floats detail = saturate(
        lesser(place.sharp_u * design->width, place.sharp_v * design->height) * 0.4f - 0.5f);
    const floats bevel = detail * design->bevel;
    floats tone = roll(piece.dice, 3) * design->variation;
    if (design->grain != 0) {
        tone += grain(design, &place, piece.dice) * design->grain;
    }
    tone = 1 + tone * detail + (piece.tilt_v * (top ? -0.6f : 0.6f) - piece.tilt_u * 0.4f) * bevel;

    const floats accent =
        saturate(roll(piece.dice, 2) * 1.5f) * detail * ((float)design->accent.a / 255);
    const floats joint = piece.joint * detail * ((float)design->joint.a / 255);
    const triples body = scaled(blend(at->colour, spread_colour(design->accent), accent), tone);
    at->colour = pick_triples(which, blend(body, spread_colour(design->joint), joint), at->colour);
    at->emission += only(which, joint * design->joint_glow);

    const floats bump = only(which, bevel * (1 - piece.joint) * BUMP_PER_BEVEL);
    at->bumped.x += only(~by_z, piece.tilt_u * bump);
    at->bumped.z += top ? piece.tilt_v * bump : only(by_z, piece.tilt_u * bump);
    at->bumped.y += top ? splat(0) : piece.tilt_v * bump;
}

/* Takes each material among the lanes in turn. Mostly there is just one. */
INLINE void apply_materials(const pass *job, words paint, mask wanted, surface *at) {
    const mask tops = magnitude(at->normal.y) > LEAST_TOP_NORMAL_Y;
    const words keys = (paint >> 24) << 1 | ((words)tops & 1U);
    for (uint32_t left = lane_bits(wanted); left != 0;) {
        const uint32_t key = keys[__builtin_ctz(left)];
        const mask which = keys == key;
        const bool top = key & 1;
        const material *stuff = &job->frame->mesh->materials[key >> 1];
        const pattern *design = top ? &stuff->top : &stuff->side;
        at->emission += only(which, splat(stuff->emission));
        at->gloss += only(which, splat(stuff->gloss));
        if (!stuff->unlit) {
            at->lit |= which & wanted;
        }
        if (design->kind != PATTERN_NONE && design->width > 0 && design->height > 0 &&
            !job->frame->flat) {
            lay_pattern(job, design, top, which, at);
        }
        left &= ~lane_bits(which);
    }
}

#endif
