#include "scene/scene3d.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/timestep.h"
#include "scene/decor/cutaway.h"
#include "scene/decor/decor.h"
#include "scene/decor/light_props.h"
#include "scene/models/characters.h"
#include "scene/models/colour.h"
#include "scene/models/materials.h"
#include "scene/models/puffs.h"
#include "scene/overlays/overlays.h"
#include "scene/palette.h"

enum {
    MAX_BARE_FACES = 200000 /* a larger level is not worth keeping twice */
};

#define OUTLINE_STRENGTH 0.85f

struct scene3d {
    lighting_preset_t air;
    light_props_t lights;
    sc_array skirts;
    raster_mesh_t *mesh;
    raster_mesh_t *bare_mesh; /* with no dressing, which is only noise in a terminal; may be NULL */
    raster_shadows_t *shadows;
};

struct scene3d_context {
    rasterizer_t *raster;
    draw_list_t drawing;
    sc_array flicker;
};

/* Releases the sketch. */
static sc_result make_mesh(draw_list_t *still, bool complete, raster_mesh_t **mesh,
                           sc_error *error) {
    material_t materials[MATERIAL_COUNT];
    materials_list(materials);
    sc_result result;
    if (complete && !draw_list_failed(still)) {
        result = raster_mesh_create(still->faces.items, still->faces.count, materials,
                                    MATERIAL_COUNT, mesh, error);
    } else {
        result = SC_NO_MEMORY(error);
    }
    draw_list_release(still);
    return result;
}

static sc_result build_scene(scene3d_t *set, const level_t *place, sc_error *error) {
    draw_list_t still = {.lasting = true};
    const decor_t parts = {place, &set->air, &still, &set->skirts};
    const bool trimmed = decor_add_edges(&parts);
    decor_add_solids(&parts, !trimmed);
    decor_add_floors(&parts);
    decor_scatter(&parts);
    decor_add_backdrop(&parts);
    const bool installed = light_props_install(&set->lights, &parts);
    sc_result result = make_mesh(&still, installed && !set->skirts.failed, &set->mesh, error);
    if (result == SC_OK && sc_world_triangle_count(place->world) <= MAX_BARE_FACES) {
        decor_add_solids(&parts, true);
        result = make_mesh(&still, true, &set->bare_mesh, error);
    }
    const sc_array *torches = &set->lights.torch_lamps;
    return result != SC_OK ? result
                           : raster_shadows_create(set->mesh, TOWARD_SUN, torches->items,
                                                   torches->count, &set->shadows, error);
}

sc_result scene3d_create(const level_t *place, scene3d_t **set, sc_error *error) {
    scene3d_t *made = calloc(1, sizeof *made);
    *set = NULL;
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    made->air = lighting_preset_of(place);
    const sc_result result = build_scene(made, place, error);
    if (result != SC_OK) {
        scene3d_destroy(made);
        return result;
    }
    *set = made;
    return SC_OK;
}

void scene3d_destroy(scene3d_t *set) {
    if (set) {
        raster_shadows_destroy(set->shadows);
        raster_mesh_destroy(set->mesh);
        raster_mesh_destroy(set->bare_mesh);
        light_props_release(&set->lights);
        sc_array_release(&set->skirts);
        free(set);
    }
}

sc_result scene3d_context_create(int32_t threads, scene3d_context_t **stand, sc_error *error) {
    *stand = calloc(1, sizeof **stand);
    if (!*stand) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = raster_create(threads, &(*stand)->raster, error);
    if (result != SC_OK) {
        free(*stand);
        *stand = NULL;
    }
    return result;
}

void scene3d_context_destroy(scene3d_context_t *stand) {
    if (stand) {
        raster_destroy(stand->raster);
        draw_list_release(&stand->drawing);
        sc_array_release(&stand->flicker);
        free(stand);
    }
}

/* Keeps the hero's face out of the dark, wherever the torches are. */
static void add_halo(draw_list_t *out, const tick_view_t *now, float strength) {
    const sc_character_capsule hero = character_body(now, SC_HERO);
    const sc_vec3 above = vec_add_y(hero.foot, hero.height + 1);
    const sc_vec3 at = vec_mul_add(above, vec_xz(draw_list_toward_camera(out, above)), 1.7f);
    if (strength > 0) {
        draw_list_point_light(out, (raster_point_light_t){at, 5.5f, rgb(0xffdcb0), strength});
    }
}

/* The plume stands above the capsule, so it fades before the camera itself is squeezed. */
static float hero_opacity(const tick_view_t *now, level_view_t view) {
    const sc_camera *camera = &now->frame.state->camera;
    const float room = vec_distance(camera->lens, scene3d_overhead(now, SC_HERO));
    return view == LEVEL_VIEW_FOLLOW
               ? minf(camera->hero_opacity, 1 - 0.65f * smoothstep(2.1f - 2 * room))
               : 1;
}

/* Veils cover one another in this order: sky and shade, then marks, then fire. The hero's triangles
 * come last, and it returns how many come before them. */
static uint32_t list_tick(const scene3d_t *set, draw_list_t *out, const tick_view_t *now,
                          view_options_t options) {
    decor_draw_cuts(out, now->level);
    if (!options.flat) {
        decor_draw_sky(out, &set->air);
        decor_draw_contact_shadows(out, &set->skirts);
        add_halo(out, now, set->air.halo);
    }
    if (!options.clean) {
        overlay_guards(out, now);
        overlay_hero(out, now, options.view,
                     lighting_clarity(&set->air, scene3d_overhead(now, SC_HERO).y));
    }
    for (uint32_t i = 0; i < now->level->layout.guard_count; i++) {
        character_draw_guard(out, now, i);
    }
    effect_puffs(out, now);
    light_props_draw(&set->lights, out, now, options.flat ? 0 : tick_view_tick(now));
    const uint32_t before_hero = out->triangles.count;
    character_draw_hero(out, now);
    return before_hero;
}

static raster_lighting_t point_lights_of(const scene3d_t *set, scene3d_context_t *stand,
                                         int32_t tick) {
    const draw_list_t *drawn = &stand->drawing;
    light_props_flicker(&set->lights, tick, &stand->flicker);
    return (raster_lighting_t){.shadows = set->shadows,
                               .flicker = stand->flicker.items,
                               .lamps = drawn->lamps.items,
                               .lamp_count = drawn->lamps.count,
                               .capsules = drawn->capsules.items,
                               .capsule_count = drawn->capsules.count};
}

/* Draws a second frame faintly over the first. Mixing in one with no hero makes the hero
 * see-through without showing what is inside. */
static sc_result mix_in(scene3d_context_t *stand, const raster_scene_t *frame, float share,
                        const image_t *target, sc_error *error) {
    image_t second;
    sc_result result = image_init(&second, target->width, target->height, error);
    if (result != SC_OK) {
        return result;
    }
    result = raster_draw(stand->raster, frame, &second, error);
    for (int32_t y = 0; y < target->height && result == SC_OK; y++) {
        rgba_t *row = image_row(target, y);
        const rgba_t *over = image_row(&second, y);
        for (int32_t x = 0; x < target->width; x++) {
            row[x] = memcmp(&row[x], &over[x], sizeof(rgba_t)) ? colour_mix(row[x], over[x], share)
                                                               : row[x];
        }
    }
    image_release(&second);
    return result;
}

sc_result scene3d_draw(const scene3d_t *set, scene3d_context_t *stand, const tick_view_t *now,
                       view_options_t options, const image_t *target, sc_error *error) {
    const camera_t view = scene3d_camera(now, options, target->width, target->height);
    const raster_cutaway_t cutaway = cutaway_for(now, options.view, &view);
    draw_list_t *out = &stand->drawing;
    draw_list_begin(out, &view, target, cutaway.sliced ? cutaway.ceiling : INFINITY);
    sc_array_clear(&stand->flicker);
    const uint32_t before_hero = list_tick(set, out, now, options);
    cutaway_draw_rim(out, &cutaway);

    raster_scene_t frame = {
        .view = view,
        .mesh = options.flat && set->bare_mesh ? set->bare_mesh : set->mesh,
        .triangles = out->triangles.items,
        .triangle_count = out->triangles.count,
        .veils = out->veils.items,
        .veil_count = out->veils.count,
        .cutaway = cutaway,
        .flat = options.flat,
    };
    if (!options.flat) {
        frame.lighting = point_lights_of(set, stand, tick_view_tick(now));
        frame.lighting.focus = now->frame.state->hero.mover.foot;
        frame.ink = colour_with_alpha(PALETTE_INK, OUTLINE_STRENGTH);
        frame.seconds = to_seconds(tick_view_tick(now));
    }
    lighting_apply(&set->air, vec_dot(vec_sub(now->glow->focus, view.eye), view.forward), &frame);
    if (draw_list_failed(out) || stand->flicker.failed) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = raster_draw(stand->raster, &frame, target, error);
    const float opacity = hero_opacity(now, options.view);
    frame.triangle_count = before_hero;
    return result == SC_OK && opacity < 1 ? mix_in(stand, &frame, 1 - opacity, target, error)
                                          : result;
}
