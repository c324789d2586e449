/* What lies beyond the level: crags that rise out of the haze. */
#include "scene/models/dice.h"
#include "scene/models/materials.h"

#include "scene/world/scenery.h"

enum {
    MOST_CRAGS = 260
};

#define CRAG_SPACING 3.4f
#define CRAG_BELT 16.0f /* how far from the level they stand */

/* They stay well below the floor and clear of it, so that none looks like somewhere to land. */
void scenery_add_backdrop(const scenery *set) {
    const sc_box bounds = sc_world_bounds(set->place->world);
    const sc_vec3 size =
        vec_add(vec_sub(bounds.high, bounds.low), vec3(2 * CRAG_BELT, 0, 2 * CRAG_BELT));
    const float count = minf(size.x * size.z / (CRAG_SPACING * CRAG_SPACING), MOST_CRAGS);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const dice luck = dice_of(i, 0);
        const float radius = dice_roll(luck, 0, 0.8f, 1.9f);
        const float half_height = dice_roll(luck, 1, 0.8f, 2.3f);
        const sc_vec3 at = {bounds.low.x - CRAG_BELT + dice_roll(luck, 2, 0, size.x),
                            set->air->abyss + half_height,
                            bounds.low.z - CRAG_BELT + dice_roll(luck, 3, 0, size.z)};
        const sc_vec3 nearest = vec_max(bounds.low, vec_min(at, bounds.high));
        if (vec_flat_distance(at, nearest) > radius + 0.5f) {
            shape_place(set->out, CRAG, stance_facing(at, dice_roll(luck, 4, 0, 360)),
                        vec3(radius, half_height, radius),
                        (paint){rgb(set->air->crags), DISTANT_ROCK});
        }
    }
}
