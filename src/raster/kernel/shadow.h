/* How much of a light reaches a point, past the mesh and past the capsules. */
#ifndef RASTER_KERNEL_SHADOW_H
#define RASTER_KERNEL_SHADOW_H

#include "raster/kernel/surface.h"

/* A point is lifted off its surface by the filter's reach, so that it never shades itself. */
static const float LIFT_TEXELS = 1.9f;
static const float DEPTH_SLACK = 2; /* in a map's own steps */

static const float CAPSULE_REACH_METRES = 5; /* where its shadow has faded away */
static const float PENUMBRA_METRES = 0.04f;
static const float PENUMBRA_GROWTH = 0.06f;
static const float CONTACT_RADII = 2.2f; /* how far round a capsule the ground is darkened */
static const float CONTACT_DARKNESS = 0.7f;

/* The weights of a quadratic B-spline on three texels. */
INLINE triples filter_weights(floats part) {
    const floats before = 0.5f * (1 - part) * (1 - part);
    const floats after = 0.5f * part * part;
    return (triples){before, 1 - before - after, after};
}

INLINE floats lit_in_row(const shadow_map *map, ints texel, ints depth, triples weights) {
    const words pair = gather(map->depths, (texel - 1) * 2);
    const words last = gather(map->depths, (texel + 1) * 2);
    return only((ints)(pair & 0xffffU) >= depth, weights.x) +
           only((ints)(pair >> 16) >= depth, weights.y) +
           only((ints)(last & 0xffffU) >= depth, weights.z);
}

/* `fraction` is how far the point is toward the light's far plane. */
INLINE floats lit_in_map(const shadow_map *map, floats x, floats y, floats fraction, mask wanted) {
    const floats across = clamp(x, 1, (float)map->width - 1.01f);
    const floats down = clamp(y, 1, (float)map->height - 1.01f);
    const ints texel = to_ints(down) * map->width + to_ints(across);
    const ints depth = to_ints(clamp(fraction * (float)SHADOW_FAR - DEPTH_SLACK, 0, SHADOW_FAR));
    const words bounds = gather(map->bounds, texel * 4);
    const mask clear = depth <= (ints)(bounds & 0xffffU);
    const mask partial = ~clear & (depth <= (ints)(bounds >> 16));
    floats lit = only(clear, splat(1));
    if (any(partial & wanted)) {
        const triples columns = filter_weights(across - to_floats(to_ints(across)));
        const triples rows = {lit_in_row(map, texel - map->width, depth, columns),
                              lit_in_row(map, texel, depth, columns),
                              lit_in_row(map, texel + map->width, depth, columns)};
        lit = pick(partial, dot(rows, filter_weights(down - to_floats(to_ints(down)))), lit);
    }
    return lit;
}

INLINE floats lit_by_key(const raster_shadows *shadows, const surface *at, mask wanted) {
    const viewport *port = &shadows->key_port;
    const triples local =
        to_local(port, along(at->point, at->normal, splat(LIFT_TEXELS / port->zoom)));
    return lit_in_map(&shadows->key, local.x + port->centre_x, local.y + port->centre_y,
                      local.z * (1 / port->view.far), wanted);
}

INLINE floats lit_by_torch(const glow *light, const surface *at, floats distance, mask wanted) {
    const float size = (float)light->cube->width;
    const float zoom = cube_zoom(light->cube->width);
    const triples ray =
        along(minus(at->point, spread(light->at)), at->normal, distance * (LIFT_TEXELS / zoom));
    const mask on_x = magnitude(ray.x) >= greater(magnitude(ray.y), magnitude(ray.z));
    const mask on_y = magnitude(ray.y) >= magnitude(ray.z);
    const triples turned = pick_triples(on_x, (triples){ray.y, ray.z, ray.x},
                                        pick_triples(on_y, (triples){ray.z, ray.x, ray.y}, ray));
    const floats face = only(~on_x, pick(on_y, splat(2), splat(4))) + only(turned.z < 0, splat(1));
    const floats depth = magnitude(turned.z);
    const floats shrink = zoom / depth;
    return lit_in_map(light->cube, turned.x * shrink + size / 2,
                      turned.y * shrink + (face + 0.5f) * size, depth * (1 / light->range), wanted);
}

/* `toward` is a unit vector, and the light is `distance` along it. */
INLINE floats lit_past_capsule(const raster_capsule *body, triples point, triples toward,
                               floats distance) {
    const sc_vec3 axis = vec_sub(body->to, body->from);
    const triples start = minus(spread(body->from), point);
    const floats slant = dot(toward, spread(axis));
    const floats up_axis = saturate((dot(start, toward) * slant - dot(start, spread(axis))) /
                                    (vec_dot(axis, axis) + 1e-6f - slant * slant));
    const triples nearest = along(start, spread(axis), up_axis);
    const floats travelled = lesser(greater(dot(nearest, toward), splat(0)), distance);
    const triples gap = along(nearest, toward, -travelled);
    const floats penumbra = PENUMBRA_METRES + PENUMBRA_GROWTH * travelled;
    const floats hidden = ease(0.5f + (body->radius - root(dot(gap, gap))) / (2 * penumbra));
    return 1 - hidden * saturate(2 - travelled * (2 / CAPSULE_REACH_METRES));
}

/* The ambient light that is left beside the lower end of a capsule. */
INLINE floats open_beside_capsule(const raster_capsule *body, triples point) {
    const triples gap = minus(spread(body->from.y < body->to.y ? body->from : body->to), point);
    const float reach = body->radius * CONTACT_RADII;
    const floats close = saturate(1.25f - dot(gap, gap) * (1.25f / (reach * reach)));
    return 1 - close * close * CONTACT_DARKNESS;
}

#endif
