/* Lights a vector of fragments, and gives the colours that the lens sees. */
#ifndef RASTER_KERNEL_LIGHT_H
#define RASTER_KERNEL_LIGHT_H

#include "raster/kernel/nearby.h"

static const float SHOULDER = 191; /* brighter colours than this bend over to reach white later */
static const float FLAT_STEPS = 7; /* of light, and of fog */

static const float HIGHLIGHT_COSINE = 0.93f;
static const float HIGHLIGHT_EDGE = 0.03f;

INLINE floats lit_past_capsules(const nearby *near, capsule_set blockers, const surface *at,
                                triples toward, floats distance) {
    floats lit = splat(1);
    for (; blockers != 0; blockers &= blockers - 1) {
        lit *= lit_past_capsule(near->capsules[__builtin_ctzll(blockers)], at->point, toward,
                                distance);
    }
    return pick(at->moves, splat(1), lit);
}

INLINE triples ambient_light(const nearby *near, const surface *at) {
    triples light = blend(spread(near->ground), spread(near->sky), at->bumped.y * 0.5f + 0.5f);
    for (capsule_set left = near->touching; left != 0; left &= left - 1) {
        const floats open = open_beside_capsule(near->capsules[__builtin_ctzll(left)], at->point);
        light = scaled(light, pick(at->moves, splat(1), open));
    }
    if (any(at->moves)) {
        const floats edge_on = saturate(1 + dot(at->normal, unit(at->sight)));
        light = along(light, spread(near->rim), only(at->moves, edge_on * edge_on));
    }
    return light;
}

INLINE floats key_light(const raster_lighting *lighting, const nearby *near, const surface *at) {
    const triples toward = spread(near->toward_key);
    const floats square_on = greater(dot(at->bumped, toward), splat(0));
    const mask wanted = at->lit & (square_on > 0);
    if (lighting->key_shadow <= 0 || !any(wanted)) {
        return square_on;
    }
    floats lit =
        lit_past_capsules(near, near->key_blockers, at, toward, splat(CAPSULE_REACH_METRES));
    if (lighting->shadows != NULL) {
        lit *= lit_by_key(lighting->shadows, at, wanted);
    }
    return square_on * (1 - (1 - lit) * lighting->key_shadow);
}

INLINE floats glow_light(const nearby *near, uint32_t index, const surface *at) {
    const glow *light = near->glows[index];
    const triples way = minus(spread(light->at), at->point);
    const floats square = dot(way, way);
    const mask wanted =
        at->lit & (square < light->range * light->range) & (dot(way, at->normal) > 0);
    if (!any(wanted)) {
        return splat(0);
    }
    const floats distance = root(square);
    const triples toward = scaled(way, 1 / distance);
    const floats square_on = saturate(dot(at->bumped, toward));
    const floats left = 1 - distance * (1 / light->range);
    /* Slanting light counts for more than its cosine, or a low torch would barely reach the floor.
     */
    floats amount = left * left * square_on * (2 - square_on);
    if (light->cube != NULL) {
        amount *= lit_by_torch(light, at, distance, wanted);
        amount *= lit_past_capsules(near, near->glow_blockers[index], at, toward, distance);
    }
    return only(wanted, amount);
}

INLINE floats in_steps(floats amount) {
    return to_floats(floor_to_ints(amount * FLAT_STEPS + 0.5f)) * (1 / FLAT_STEPS);
}

INLINE floats expose(floats colour, floats light, bool flat) {
    const floats gain = root(greater(light, splat(0)));
    const floats linear = lesser(colour * (flat ? in_steps(gain) : gain), splat(510 - SHOULDER));
    const floats excess = greater(linear - SHOULDER, splat(0));
    return linear - excess * excess * (0.25f / (255 - SHOULDER));
}

INLINE triples lit_colour(const raster_frame *frame, const nearby *near, const surface *at) {
    triples light =
        along(ambient_light(near, at), spread(near->key), key_light(&frame->lighting, near, at));
    for (uint32_t i = 0; i < near->glow_count; i++) {
        light = along(light, spread(near->glows[i]->light), glow_light(near, i, at));
    }
    return (triples){expose(at->colour.x, light.x + at->emission, frame->flat),
                     expose(at->colour.y, light.y + at->emission, frame->flat),
                     expose(at->colour.z, light.z + at->emission, frame->flat)};
}

INLINE triples with_highlight(const nearby *near, const surface *at, triples colour) {
    if (!any(at->gloss > 0)) {
        return colour;
    }
    const triples halfway = unit(minus(spread(near->toward_key), unit(at->sight)));
    const floats inside =
        (dot(unit(at->bumped), halfway) - HIGHLIGHT_COSINE) * (1 / HIGHLIGHT_EDGE);
    return blend(colour, spread(vec3(255, 255, 255)), ease(inside) * at->gloss);
}

/* Fog hides ink as it hides colour. */
INLINE void add_fog(const raster_fog *fog, floats measure, bool flat, triples *colour,
                    floats *ink) {
    if (fog->full != fog->clear) {
        const floats smooth = ease((measure - fog->clear) * (1 / (fog->full - fog->clear)));
        const floats thickness = flat ? in_steps(smooth) : smooth;
        *colour = blend(*colour, spread_colour(fog->colour), thickness);
        *ink *= 1 - thickness;
    }
}

/* Packed colours, with how much ink each takes in the top byte. */
static words light_fragments(const pass *job, const nearby *near, const fragments *from) {
    const raster_frame *frame = job->frame;
    const mask solid = from->paint >> 24 != (uint32_t)BACKDROP_MATERIAL;
    const words backdrop = from->paint & 0xffffffU;
    if (!any(solid)) {
        return backdrop;
    }
    surface at = surface_of(&job->port, from);
    apply_materials(job, from->paint, solid, &at);
    triples colour =
        pick_triples(at.lit, with_highlight(near, &at, lit_colour(frame, near, &at)), at.colour);
    floats ink = only(at.lit & ((from->facing & FACING_INKLESS) == 0), splat(255));
    add_fog(&frame->height_fog, at.point.y, frame->flat, &colour, &ink);
    add_fog(&frame->distance_fog, at.distance, frame->flat, &colour, &ink);
    return pick_words(solid, pack_colour(colour) | to_byte(ink) << 24, backdrop);
}

#endif
