#include "scene/decor/light_props.h"

#include "scene/decor/probe.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/models/effects.h"
#include "scene/models/placeholders.h"

enum {
    MAX_VENTS = 400
};

#define WALL_REACH 0.6f /* a torch this near a wall is fixed to it */
#define MAX_STAND_HEIGHT 3.0f
#define TORCH_RANGE 6.2f
#define TORCH_STRENGTH 3.3f
#define TORCH_COLOUR 0xffac34
#define VENT_SPACING 2.6f

static bool nearest_wall(const sc_query_world *world, sc_vec3 at, sc_hit *wall) {
    wall->fraction = 1;
    for (int32_t i = 0; i < 8; i++) {
        sc_hit hit;
        if (probe_toward(world, at, sc_yaw_direction(45 * (float)i), WALL_REACH, &hit) &&
            hit.fraction < wall->fraction && fabsf(hit.normal.y) < 0.5f) {
            *wall = hit;
        }
    }
    return wall->fraction < 1;
}

/* A torch is a sconce on a wall, or else a brazier, on a stand if there is ground for one. */
static void install_torch(light_props_t *props, const decor_t *decor, sc_vec3 at) {
    const sc_query_world *world = &decor->still;
    sc_vec3 lamp = vec_add_y(at, 0.25f);
    sc_hit hit;
    if (nearest_wall(world, at, &hit)) {
        const sc_vec3 outward = vec_normalize(vec_xz(hit.normal));
        at = vec_mul_add(hit.point, outward, SCONCE_REACH);
        lamp = vec_mul_add(vec_add_y(at, 0.15f), outward, 0.3f);
        model_place(decor->draw_list, &PLACEHOLDERS[MODEL_SCONCE],
                    transform_facing(at, sc_direction_yaw(outward)));
    } else {
        model_place(decor->draw_list, &PLACEHOLDERS[MODEL_BRAZIER], transform_at(at));
        if (probe_down(world, at, MAX_STAND_HEIGHT, &hit) && at.y - hit.point.y > 0.3f) {
            model_place(
                decor->draw_list, &PLACEHOLDERS[MODEL_STAND],
                transform_stretch(transform_at(hit.point), vec3(1, at.y - hit.point.y - 0.24f, 1)));
        }
    }
    const sc_vec3 flame = vec_add_y(at, -0.07f);
    const raster_point_light_t light = {lamp, TORCH_RANGE, rgb(TORCH_COLOUR), TORCH_STRENGTH};
    sc_array_add(&props->flames, &flame, sizeof flame);
    sc_array_add(&props->torch_lights, &light, sizeof light);
}

static bool is_near_a_vent(const sc_array *vents, sc_vec3 at) {
    const sc_vec3 *all = vents->items;
    for (uint32_t i = 0; i < vents->count; i++) {
        if (vec_distance(all[i], at) < VENT_SPACING) {
            return true;
        }
    }
    return false;
}

static void find_vents(sc_array *vents, const sc_query_world *still) {
    const sc_world *world = still->world;
    enum {
        TRIES = 12
    };
    const sc_triangle *faces = sc_world_triangles(world);
    for (uint32_t i = 0; i < sc_world_triangle_count(world) && vents->count < MAX_VENTS; i++) {
        const bool molten = (sc_world_surface(world, i) & SC_DEADLY) && faces[i].normal.y > 0.5f &&
                            solid_is_on(still, (uint32_t)sc_world_solid_of(world, i));
        for (uint32_t attempt = 0; molten && attempt < TRIES; attempt++) {
            const sc_rng rng = rng_of(i, attempt);
            const sc_vec3 on_edge = vec_lerp(faces[i].b, faces[i].c, rng_range(rng, 0, 0.2f, 0.8f));
            const sc_vec3 at = vec_lerp(faces[i].a, on_edge, rng_range(rng, 1, 0.3f, 0.85f));
            if (!is_near_a_vent(vents, at)) {
                sc_array_add(vents, &at, sizeof at);
            }
        }
    }
}

bool light_props_install(light_props_t *props, const decor_t *decor) {
    const level_t *level = decor->level;
    for (uint32_t i = 0; i < level->desc.torch_count; i++) {
        install_torch(props, decor, level->desc.torches[i]);
    }
    find_vents(&props->vents, &decor->still);
    return !props->flames.failed && !props->torch_lights.failed && !props->vents.failed;
}

void light_props_release(light_props_t *props) {
    sc_array_release(&props->flames);
    sc_array_release(&props->torch_lights);
    sc_array_release(&props->vents);
}

static void draw_torch(draw_list_t *draw_list, sc_vec3 base, int32_t tick) {
    if (!draw_list_shows(draw_list, base, 1.2f) || base.y > draw_list->ceiling) {
        return;
    }
    const sc_rng rng = rng_at(base);
    const sc_vec3 heart = vec_add_y(base, 0.18f);
    const sparks_t embers = {heart, {0, 0.9f, 0}, 0.14f, 0.035f, rgb(0xffc860), 4, 55};
    debug_draw_glow(draw_list, heart, 0.95f * effect_flicker(rng, tick),
                    colour_with_alpha(0xff9030, 0.5f));
    effect_flame(draw_list, base, vec3(0, 0.5f, 0), 0.125f, rng, tick);
    effect_sparks(draw_list, &embers, rng, tick);
}

static void draw_vent(draw_list_t *draw_list, sc_vec3 at, int32_t tick) {
    const sc_rng rng = rng_at(at);
    draw_list_point_light(draw_list,
                          (raster_point_light_t){vec_add_y(at, 0.7f), 3.6f, rgb(0xff7030),
                                                 1.5f * effect_flicker(rng, tick / 2)});
    if (draw_list_shows(draw_list, at, 1.5f)) {
        effect_sparks(draw_list, &(sparks_t){at, {0, 1.2f, 0}, 0.45f, 0.05f, rgb(0xffb040), 4, 80},
                      rng, tick);
    }
}

void light_props_draw(const light_props_t *props, draw_list_t *draw_list, int32_t tick) {
    const sc_vec3 *vents = props->vents.items;
    for (uint32_t i = 0; i < props->vents.count; i++) {
        draw_vent(draw_list, vents[i], tick);
    }
    const sc_vec3 *flames = props->flames.items;
    for (uint32_t i = 0; i < props->flames.count; i++) {
        draw_torch(draw_list, flames[i], tick);
    }
}

void light_props_flicker(const light_props_t *props, int32_t tick, sc_array *factors) {
    const sc_vec3 *flames = props->flames.items;
    for (uint32_t i = 0; i < props->flames.count; i++) {
        const float factor = effect_flicker(rng_at(flames[i]), tick);
        sc_array_add(factors, &factor, sizeof factor);
    }
}
