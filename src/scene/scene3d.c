#include "scene/scene3d.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/timestep.h"
#include "scene/decor/cutaway.h"
#include "scene/decor/decor.h"
#include "scene/decor/light_props.h"
#include "scene/decor/moving_solids.h"
#include "scene/decor/props.h"
#include "scene/marks.h"
#include "scene/models/authored.h"
#include "scene/models/characters.h"
#include "scene/models/colour.h"
#include "scene/models/effects.h"
#include "scene/models/materials.h"
#include "view/palette.h"

enum {
    MAX_BARE_FACES = 200000 /* a larger level is not worth keeping twice */
};

#define OUTLINE_STRENGTH 0.85f

struct scene3d {
    uint64_t serial; /* no other scene has had it */
    lighting_preset_t lighting;
    authored_art_t *authored;
    uint32_t *moving; /* a bit for each solid that the meshes leave out */
    bool is_indoors;
    light_props_t props;
    sc_array contact_shadows;
    raster_mesh_t *mesh;
    /* with no decoration, which is only noise in a terminal; may be NULL */
    raster_mesh_t *bare_mesh;
    raster_shadows_t *shadows;
};

/* The moving solids near the hero, kept for as long as they are the same. */
typedef struct moving_mesh {
    draw_list_t list;
    uint64_t digest; /* of the scene and the triangles that these were made of */
    raster_mesh_t *mesh;
    raster_shadows_t *shadows;
} moving_mesh_t;

struct scene3d_context {
    moving_mesh_t moving;
    rasterizer_t *raster;
    draw_list_t draw_list;
    sc_array flicker;
};

static sc_result make_mesh(const draw_list_t *still, bool complete, raster_mesh_t **mesh,
                           sc_error *error) {
    material_t materials[MATERIAL_COUNT];
    materials_list(materials);
    sc_result result;
    if (complete && !draw_list_failed(still)) {
        const raster_geometry_t geometry = {still->faces.items, still->faces.count,
                                            still->triangles.items, still->triangles.count};
        result = raster_mesh_build(&geometry, materials, MATERIAL_COUNT, mesh, error);
    } else {
        result = SC_NO_MEMORY(error);
    }
    return result;
}

static decor_t decor_of(const scene3d_t *scene, const level_t *level, draw_list_t *draw_list) {
    return (decor_t){level, &scene->lighting, draw_list,
                     .still = {level->desc.world, .solids_off = scene->moving},
                     .is_indoors = scene->is_indoors};
}

static sc_result build_scene(scene3d_t *scene, const level_t *level, sc_error *error) {
    draw_list_t still = {.is_static = true, .authored = scene->authored};
    decor_t parts = decor_of(scene, level, &still);
    parts.contact_shadows = &scene->contact_shadows;
    parts.is_bare = !decor_add_edges(&parts);
    decor_add_solids(&parts);
    decor_add_floors(&parts);
    decor_scatter(&parts);
    decor_add_backdrop(&parts);
    const bool installed = light_props_install(&scene->props, &parts);
    sc_result result =
        make_mesh(&still, installed && !scene->contact_shadows.failed, &scene->mesh, error);
    draw_list_release(&still);
    if (result == SC_OK && sc_world_triangle_count(level->desc.world) <= MAX_BARE_FACES) {
        still.authored = NULL;
        parts.is_bare = true;
        decor_add_solids(&parts);
        result = make_mesh(&still, true, &scene->bare_mesh, error);
        draw_list_release(&still);
    }
    const sc_array *torches = &scene->props.torch_lights;
    return result != SC_OK ? result
                           : raster_shadows_create(scene->mesh, TOWARD_SUN, torches->items,
                                                   torches->count, &scene->shadows, error);
}

sc_result scene3d_create(const level_t *level, scene3d_t **scene, sc_error *error) {
    scene3d_t *made = calloc(1, sizeof *made);
    *scene = NULL;
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    static atomic_uint_least64_t made_so_far;
    made->serial = ++made_so_far;
    made->lighting = lighting_preset_of(level);
    made->is_indoors = decor_is_indoors(level);
    made->moving = moving_solids_find(level);
    sc_result result =
        made->moving ? authored_create(&level->art, &made->authored, error) : SC_NO_MEMORY(error);
    result = result == SC_OK ? build_scene(made, level, error) : result;
    if (result != SC_OK) {
        scene3d_destroy(made);
        return result;
    }
    *scene = made;
    return SC_OK;
}

void scene3d_destroy(scene3d_t *scene) {
    if (scene) {
        raster_shadows_destroy(scene->shadows);
        raster_mesh_destroy(scene->mesh);
        raster_mesh_destroy(scene->bare_mesh);
        authored_destroy(scene->authored);
        light_props_release(&scene->props);
        sc_array_release(&scene->contact_shadows);
        free(scene->moving);
        free(scene);
    }
}

sc_result scene3d_context_create(int32_t threads, scene3d_context_t **context, sc_error *error) {
    *context = calloc(1, sizeof **context);
    if (!*context) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = raster_create(threads, &(*context)->raster, error);
    if (result != SC_OK) {
        free(*context);
        *context = NULL;
    }
    return result;
}

static void forget_moving_mesh(moving_mesh_t *moving) {
    raster_shadows_destroy(moving->shadows);
    raster_mesh_destroy(moving->mesh);
    *moving = (moving_mesh_t){.list = moving->list};
}

void scene3d_context_destroy(scene3d_context_t *context) {
    if (context) {
        forget_moving_mesh(&context->moving);
        draw_list_release(&context->moving.list);
        raster_destroy(context->raster);
        draw_list_release(&context->draw_list);
        sc_array_release(&context->flicker);
        free(context);
    }
}

sprite_tools_t scene3d_sprite_tools(const scene3d_t *scene, scene3d_context_t *context) {
    return (sprite_tools_t){context->raster, &context->draw_list, scene->authored};
}

/* Keeps the hero's face out of the dark, wherever the torches are. */
static void add_halo(draw_list_t *draw_list, const tick_view_t *tick_view, float strength) {
    const sc_character_capsule hero = character_body(tick_view, tick_view_hero_actor(tick_view));
    const sc_vec3 above = vec_add_y(hero.foot, hero.height + 1);
    const sc_vec3 at = vec_mul_add(above, vec_xz(draw_list_toward_camera(draw_list, above)), 1.7f);
    if (strength > 0) {
        draw_list_point_light(draw_list, (raster_point_light_t){at, 5.5f, rgb(0xffdcb0), strength});
    }
}

/* The plume stands above the capsule, so it fades before the camera itself is squeezed. */
static float hero_opacity(const tick_view_t *tick_view, level_view_t view) {
    const sc_camera *camera = tick_view_camera(tick_view);
    const int32_t hero = tick_view_hero_actor(tick_view);
    const float heights_away = vec_distance(camera->position, scene3d_overhead(tick_view, hero)) /
                               character_body(tick_view, hero).height;
    return view == LEVEL_VIEW_FOLLOW
               ? minf(camera->hero_opacity, 1 - 0.65f * smoothstep(3 - 2.5f * heights_away))
               : 1;
}

/* In the quarter view the arm would cross the action, so only a level about the camera has it. */
overlay_input_t scene3d_overlays(const tick_view_t *tick_view, view_options_t options) {
    const bool wants_arm = options.view == LEVEL_VIEW_TOP || options.layer == LAYER_CAMERA ||
                           tick_view->level->view == LEVEL_VIEW_FOLLOW;
    const bool shows_arm = wants_arm && options.view != LEVEL_VIEW_FOLLOW;
    return (overlay_input_t){tick_view, tick_view_watched(tick_view, options.guard),
                             .layers = layers_of_choice(options.layer) &
                                       ~(shows_arm ? 0 : LAYER_BIT(LAYER_CAMERA))};
}

/* Translucent triangles cover one another in this order: sky and shade, then marks, then fire. The
 * followed hero's triangles come last, and it returns how many come before them. */
static uint32_t list_tick(const scene3d_t *scene, draw_list_t *draw_list,
                          const tick_view_t *tick_view, view_options_t options) {
    if (!options.flat) {
        decor_draw_sky(draw_list, &scene->lighting);
        decor_draw_contact_shadows(draw_list, &scene->contact_shadows);
        add_halo(draw_list, tick_view, scene->lighting.halo);
    }
    if (!options.clean) {
        const overlay_input_t input = scene3d_overlays(tick_view, options);
        const sc_vec3 overhead = scene3d_overhead(tick_view, tick_view_hero_actor(tick_view));
        marks_draw(draw_list, &input, lighting_clarity(&scene->lighting, overhead.y));
    }
    const int32_t followed = tick_view_hero_actor(tick_view);
    for (int32_t actor = BEFORE_HEROES; tick_view_next_actor(tick_view, &actor);) {
        if (actor >= 0) {
            character_draw_guard(draw_list, tick_view, (uint32_t)actor);
        } else if (actor != followed) {
            character_draw_hero(draw_list, tick_view, sc_hero_slot(actor));
        }
    }
    effect_puffs(draw_list, tick_view);
    const int32_t tick = options.flat ? 0 : tick_view_tick(tick_view);
    props_draw(draw_list, tick_view, tick);
    light_props_draw(&scene->props, draw_list, tick);
    const uint32_t before_hero = draw_list->triangles.count;
    if (tick_view_hero(tick_view)->slot.present) {
        character_draw_hero(draw_list, tick_view, sc_hero_slot(followed));
    }
    return before_hero;
}

/* Leaves the padding of a face out of it. */
static uint64_t digest_of(const draw_list_t *list, uint64_t digest) {
    const raster_face_t *faces = list->faces.items;
    const raster_triangle_t *triangles = list->triangles.items;
    for (uint32_t i = 0; i < list->faces.count + list->triangles.count; i++) {
        const raster_face_t *face =
            i < list->faces.count ? &faces[i] : &triangles[i - list->faces.count].face;
        digest = sc_hash(digest, face, offsetof(raster_face_t, material) + sizeof face->material);
    }
    return digest;
}

static sc_result list_solids(const scene3d_t *scene, scene3d_context_t *context,
                             const tick_view_t *tick_view, bool flat, sc_error *error) {
    moving_mesh_t *moving = &context->moving;
    decor_t decor = decor_of(scene, tick_view->level, &context->draw_list);
    decor.is_bare = flat;
    decor_draw_cuts(&decor);
    moving->list.is_static = true;
    moving->list.authored = context->draw_list.authored;
    sc_array_clear(&moving->list.faces);
    sc_array_clear(&moving->list.triangles);
    moving_solids_draw(&decor, tick_view, &moving->list);

    const uint64_t digest = digest_of(&moving->list, 2 * scene->serial + flat);
    if (moving->mesh && digest == moving->digest) {
        return SC_OK;
    }
    forget_moving_mesh(moving);
    if (moving->list.faces.count + moving->list.triangles.count == 0) {
        return SC_OK;
    }
    const sc_array *torches = &scene->props.torch_lights;
    sc_result result = make_mesh(&moving->list, true, &moving->mesh, error);
    if (result == SC_OK && !flat) {
        result = raster_shadows_create_moving(moving->mesh, TOWARD_SUN, torches->items,
                                              torches->count, &moving->shadows, error);
    }
    moving->digest = result == SC_OK ? digest : 0;
    return result;
}

static raster_lighting_t point_lights_of(const scene3d_t *scene, scene3d_context_t *context,
                                         int32_t tick) {
    const draw_list_t *drawn = &context->draw_list;
    light_props_flicker(&scene->props, tick, &context->flicker);
    return (raster_lighting_t){.shadows = scene->shadows,
                               .moving_shadows = context->moving.shadows,
                               .flicker = context->flicker.items,
                               .point_lights = drawn->point_lights.items,
                               .point_light_count = drawn->point_lights.count,
                               .capsules = drawn->capsules.items,
                               .capsule_count = drawn->capsules.count};
}

/* Draws a second frame faintly over the first. Mixing in one with no hero makes the hero
 * see-through without showing what is inside. */
static sc_result mix_in(scene3d_context_t *context, const raster_scene_t *frame, float fraction,
                        const image_t *target, sc_error *error) {
    image_t second;
    sc_result result = image_init(&second, target->width, target->height, error);
    if (result != SC_OK) {
        return result;
    }
    result = raster_draw(context->raster, frame, &second, error);
    for (int32_t y = 0; y < target->height && result == SC_OK; y++) {
        rgba_t *row = image_row(target, y);
        const rgba_t *over = image_row(&second, y);
        for (int32_t x = 0; x < target->width; x++) {
            row[x] = memcmp(&row[x], &over[x], sizeof(rgba_t))
                         ? colour_mix(row[x], over[x], fraction)
                         : row[x];
        }
    }
    image_release(&second);
    return result;
}

sc_result scene3d_draw(const scene3d_t *scene, scene3d_context_t *context,
                       const tick_view_t *tick_view, view_options_t options, const image_t *target,
                       sc_error *error) {
    const camera_t camera = scene3d_camera(tick_view, options, target->width, target->height);
    const raster_cutaway_t cutaway = cutaway_for(tick_view, options.view, &camera);
    draw_list_t *draw_list = &context->draw_list;
    draw_list_begin(draw_list, &camera, target, cutaway.sliced ? cutaway.ceiling : INFINITY);
    draw_list->authored = options.flat ? NULL : scene->authored;
    sc_array_clear(&context->flicker);
    if (list_solids(scene, context, tick_view, options.flat, error) != SC_OK) {
        return SC_OUT_OF_MEMORY;
    }
    const uint32_t before_hero = list_tick(scene, draw_list, tick_view, options);
    cutaway_draw_rim(draw_list, &cutaway);

    raster_scene_t frame = {
        .camera = camera,
        .mesh = options.flat && scene->bare_mesh ? scene->bare_mesh : scene->mesh,
        .moving_mesh = context->moving.mesh,
        .triangles = draw_list->triangles.items,
        .triangle_count = draw_list->triangles.count,
        .translucent = draw_list->translucent.items,
        .translucent_count = draw_list->translucent.count,
        .cutaway = cutaway,
        .flat = options.flat,
    };
    if (!options.flat) {
        frame.lighting = point_lights_of(scene, context, tick_view_tick(tick_view));
        frame.lighting.focus = tick_view_hero(tick_view)->mover.foot;
        frame.outline = colour_with_alpha(PALETTE_INK, OUTLINE_STRENGTH);
        frame.seconds = to_seconds(tick_view_tick(tick_view));
    }
    lighting_apply(&scene->lighting,
                   vec_dot(vec_sub(tick_view_focus(tick_view), camera.eye), camera.forward),
                   &frame);
    if (draw_list_failed(draw_list) || context->flicker.failed) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = raster_draw(context->raster, &frame, target, error);
    const float opacity = hero_opacity(tick_view, options.view);
    frame.triangle_count = before_hero;
    return result == SC_OK && opacity < 1 ? mix_in(context, &frame, 1 - opacity, target, error)
                                          : result;
}
