#include "support/junk.h"

#include "base/trig.h"
#include "support/testing.h"

sc_vec3 random_vector(uint64_t *seed, sc_vec3 low, sc_vec3 high) {
    const float x = random_between(seed, low.x, high.x);
    const float y = random_between(seed, low.y, high.y);
    return vec3(x, y, random_between(seed, low.z, high.z));
}

static float lumpy(float x, float z) {
    return 0.25f * sc_sin(1.7f * x + z * z) * sc_cos(2.3f * z);
}

static void add_junk(scene_builder_t *scene, int32_t kind, uint64_t *seed) {
    const sc_vec3 low = random_vector(seed, vec3(-JUNK_HALF_ROOM, -0.5f, -JUNK_HALF_ROOM),
                                      vec3(JUNK_HALF_ROOM, 0, JUNK_HALF_ROOM));
    const sc_vec3 high =
        vec_add(low, random_vector(seed, vec3(0.02f, 0.4f, 0.02f), vec3(2.5f, 2, 2.5f)));
    const sc_vec3 stray = random_vector(seed, vec3(low.x, 0, high.z), vec3(high.x, 2, high.z + 2));
    const ramp_side_t up = (ramp_side_t)random_between(seed, 0, 4);
    switch (kind % 5) {
    case 0:
        scene_box(scene, low, high);
        break;
    case 1:
        scene_box(scene, vec_add_y(low, 1.5f), vec_add_y(high, 1.5f));
        break;
    case 2:
        scene_ramp(scene, low, high, up);
        break;
    case 3:
        scene_stairs(scene, low, high, up, 4);
        break;
    default:
        scene_triangle(scene, low, high, stray);
    }
}

void junk_build_room(scene_builder_t *scene, uint64_t seed) {
    const float h = JUNK_HALF_ROOM;
    scene_box(scene, vec3(-h, -1, -h), vec3(h, JUNK_ROOF, h));
    scene_terrain(scene, 12, 2 * h / 12, lumpy);
    for (int32_t i = 0; i < 45; i++) {
        add_junk(scene, i, &seed);
    }
}
