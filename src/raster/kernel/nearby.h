/* Picks out the lights and capsules that can matter to what a tile shows. */
#ifndef RASTER_KERNEL_NEARBY_H
#define RASTER_KERNEL_NEARBY_H

#include "raster/kernel/shadow.h"
#include "raster/kernel/tile.h"

enum {
    MOST_NEARBY_GLOWS = 256,
    MOST_NEARBY_CAPSULES = 64
};

/* A set of capsules has a bit for each of those that are nearby. */
typedef uint64_t capsule_set;

typedef struct nearby {
    const glow *glows[MOST_NEARBY_GLOWS];
    capsule_set glow_blockers[MOST_NEARBY_GLOWS];
    uint32_t glow_count;
    const raster_capsule *capsules[MOST_NEARBY_CAPSULES];
    uint32_t capsule_count;
    capsule_set key_blockers, touching;
    sc_vec3 toward_key, key, sky, ground, rim; /* a unit vector, and linear lights */
} nearby;

/* A box round every surface in the tile. False if it shows only the backdrop. */
static bool find_extent(const tile *area, sc_box *extent) {
    const viewport *port = &area->job->port;
    const float backdrop = viewport_flip_depth(port, port->view.far);
    floats most = splat(backdrop);
    floats least = splat(INFINITY);
    for (int32_t column = 0; column <= area->width; column += LANES) {
        const mask inside = in_picture(area, column);
        for (int32_t row = 1; row <= area->height; row++) {
            floats near = splat(backdrop);
            floats far = splat(INFINITY);
            UNROLLED
            for (int32_t s = 0; s < SAMPLES; s++) {
                const floats nearness = load(&area->nearness[sample_at(column, row, s)]);
                near = greater(near, nearness);
                far = lesser(far, pick(nearness > backdrop, nearness, splat(INFINITY)));
            }
            most = greater(most, pick(inside, near, splat(backdrop)));
            least = lesser(least, pick(inside, far, splat(INFINITY)));
        }
    }
    float ends[2] = {most[0], least[0]};
    for (int32_t i = 1; i < LANES; i++) {
        ends[0] = maxf(ends[0], most[i]);
        ends[1] = minf(ends[1], least[i]);
    }
    *extent = NO_BOX;
    for (int32_t i = 0; i < 8; i++) {
        const sc_vec3 corner = viewport_point(port, (float)(area->left + 1 + (i & 1) * area->width),
                                              (float)(area->top + 1 + (i >> 1 & 1) * area->height),
                                              viewport_flip_depth(port, ends[i >> 2]));
        *extent = box_join(*extent, (sc_box){corner, corner});
    }
    return ends[0] > backdrop;
}

static float distance_to_box(sc_vec3 point, sc_box box) {
    return vec_distance(point, vec_min(vec_max(point, box.low), box.high));
}

static sc_vec3 capsule_centre(const raster_capsule *body) {
    return vec_lerp(body->from, body->to, 0.5f);
}

/* The radius of a ball that holds the capsule and its widest penumbra. */
static float capsule_bulk(const raster_capsule *body) {
    return vec_distance(body->from, body->to) / 2 + body->radius + PENUMBRA_METRES +
           PENUMBRA_GROWTH * CAPSULE_REACH_METRES;
}

/* The capsules that may come between the box and a light that is `way` from its centre. */
static capsule_set find_blockers(const nearby *near, sc_box extent, sc_vec3 way) {
    const sc_vec3 centre = vec_lerp(extent.low, extent.high, 0.5f);
    const float radius = vec_distance(centre, extent.high);
    capsule_set found = 0;
    for (uint32_t i = 0; i < near->capsule_count; i++) {
        const sc_vec3 offset = vec_sub(capsule_centre(near->capsules[i]), centre);
        const float part = clampf(vec_dot(offset, way) / vec_dot(way, way), 0, 1);
        if (vec_distance(offset, vec_scale(way, part)) < radius + capsule_bulk(near->capsules[i])) {
            found |= (capsule_set)1 << i;
        }
    }
    return found;
}

static void find_capsules(nearby *near, const raster_lighting *lighting, sc_box extent) {
    near->capsule_count = 0;
    near->touching = 0;
    for (uint32_t i = 0; i < lighting->capsule_count && near->capsule_count < MOST_NEARBY_CAPSULES;
         i++) {
        const raster_capsule *body = &lighting->capsules[i];
        const float gap = distance_to_box(capsule_centre(body), extent) - capsule_bulk(body);
        if (body->radius > 0 && gap < CAPSULE_REACH_METRES) {
            near->touching |= (capsule_set)(gap < body->radius * (CONTACT_RADII - 1))
                              << near->capsule_count;
            near->capsules[near->capsule_count++] = body;
        }
    }
}

static void find_nearby(nearby *near, const pass *job, sc_box extent) {
    const raster_lighting *lighting = &job->frame->lighting;
    near->toward_key = vec_unit(lighting->toward_key);
    near->key = linear_light(lighting->key, lighting->key_strength);
    near->sky = linear_light(lighting->sky, 1);
    near->ground = linear_light(lighting->ground, 1);
    near->rim = linear_light(lighting->rim, 1);

    find_capsules(near, lighting, extent);
    near->key_blockers =
        find_blockers(near, extent, vec_scale(near->toward_key, CAPSULE_REACH_METRES));
    near->glow_count = 0;
    for (uint32_t i = 0; i < job->glow_count && near->glow_count < MOST_NEARBY_GLOWS; i++) {
        const glow *light = &job->glows[i];
        if (distance_to_box(light->at, extent) < light->range) {
            const sc_vec3 way = vec_sub(light->at, vec_lerp(extent.low, extent.high, 0.5f));
            near->glow_blockers[near->glow_count] =
                light->cube != NULL ? find_blockers(near, extent, way) : 0;
            near->glows[near->glow_count++] = light;
        }
    }
}

#endif
