/* What lies beyond the level: crags and clouds that rise out of the haze. */
#include "base/rng.h"
#include "scene/models/materials.h"

#include "scene/decor/decor.h"

enum {
    MAX_CRAGS = 400
};

#define CRAG_SPACING 3.4f
#define CRAG_BELT 16.0f /* how far from the level they stand */

static void add_crag(const decor_t *decor, sc_vec3 base, float radius, sc_rng rng) {
    const float half_height = rng_range(rng, 1, 0.8f, 2);
    const sc_transform crag =
        transform_facing(vec_add_y(base, half_height), rng_range(rng, 4, 0, 360));
    primitive_draw(decor->draw_list, CRAG, crag, vec3(radius, half_height, radius),
                   (draw_material_t){rgb(decor->lighting->crags), DISTANT_ROCK});
}

/* Plain white: the haze alone shades it. */
static void add_cloud(const decor_t *decor, sc_vec3 base, float radius, sc_rng rng) {
    enum {
        BILLOWS = 4
    };
    const float lift = rng_range(rng, 1, 1.1f, 2.1f);
    for (int32_t i = 0; i < BILLOWS; i++) {
        const sc_rng own = rng_within(rng, i);
        const float size = radius * rng_range(own, 0, 0.45f, 0.85f);
        const sc_vec3 at = {radius * (1.8f * (float)i / (BILLOWS - 1) - 0.9f), lift,
                            rng_range(own, 1, -0.5f, 0.5f)};
        primitive_draw(decor->draw_list, BILLOW, transform_at(vec_add(base, at)),
                       vec3(size, 0.9f * size, size), (draw_material_t){rgb(0xffffff), CLOUD});
    }
}

static bool is_under_open_sky(const sc_world *world, sc_vec3 base, float radius) {
    sc_hit hit;
    return !sc_cast_sphere(&(sc_query_world){.world = world}, vec_add_y(base, -radius),
                           vec_add_y(base, SC_MAX_WORLD_WIDTH), radius, &hit);
}

/* They stay well below the floor and clear of it, so that none looks like somewhere to land. */
void decor_add_backdrop(const decor_t *decor) {
    const sc_aabb bounds = sc_world_bounds(decor->level->desc.world);
    const sc_vec3 size =
        vec_add(vec_sub(bounds.high, bounds.low), vec3(2 * CRAG_BELT, 0, 2 * CRAG_BELT));
    const float count = minf(size.x * size.z / (CRAG_SPACING * CRAG_SPACING), MAX_CRAGS);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const sc_rng rng = rng_of(i, 0);
        const float radius = rng_range(rng, 0, 0.9f, 2);
        const sc_vec3 base = {bounds.low.x - CRAG_BELT + rng_range(rng, 2, 0, size.x),
                              decor->lighting->abyss,
                              bounds.low.z - CRAG_BELT + rng_range(rng, 3, 0, size.z)};
        const sc_vec3 nearest = vec_max(bounds.low, vec_min(base, bounds.high));
        const float clearance = vec_xz_distance(base, nearest) / radius;
        if (!decor->lighting->night && i % 3 == 0 &&
            is_under_open_sky(decor->level->desc.world, base, 1.8f * radius)) {
            add_cloud(decor, base, radius, rng);
        } else if ((decor->lighting->night || i % 3 == 1) && clearance > 1.3f) {
            add_crag(decor, base, radius, rng);
        }
    }
}
