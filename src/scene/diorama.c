#include "scene/diorama.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/tick.h"
#include "scene/models/figures.h"
#include "scene/models/materials.h"
#include "scene/models/puffs.h"
#include "scene/models/tint.h"
#include "scene/overlays/overlays.h"
#include "scene/palette.h"
#include "scene/world/fixtures.h"
#include "scene/world/cutaway.h"
#include "scene/world/scenery.h"

enum {
    MOST_BARE_FACES = 200000 /* a larger level is not worth keeping twice */
};

struct diorama {
    mood air;
    fixtures lights;
    tray skirts;
    raster_mesh *mesh;
    raster_mesh *bare_mesh; /* with no dressing, which is only noise in a terminal; may be NULL */
    raster_shadows *shadows;
};

struct easel {
    rasterizer *raster;
    sketch drawing;
    tray flicker;
};

static sc_result make_mesh(const sketch *still, uint32_t face_count, raster_mesh **mesh,
                           sc_error *error) {
    material materials[MATERIAL_COUNT];
    materials_list(materials);
    return raster_mesh_create(still->faces.items, face_count, materials, MATERIAL_COUNT, mesh,
                              error);
}

static sc_result build_meshes(diorama *set, const level *place, sc_error *error) {
    sketch still = {.lasting = true};
    const scenery parts = {place, &set->air, &still, &set->skirts};
    scenery_add_solids(&parts);
    const bool installed = fixtures_install(&set->lights, &parts);
    const uint32_t bare_count = still.faces.count;
    scenery_add_trim(&parts);
    scenery_add_paving(&parts);
    scenery_add_litter(&parts);
    scenery_add_backdrop(&parts);

    sc_result result = !installed || sketch_failed(&still) || set->skirts.failed
                           ? SC_NO_MEMORY(error)
                           : make_mesh(&still, still.faces.count, &set->mesh, error);
    if (result == SC_OK && bare_count <= MOST_BARE_FACES) {
        result = make_mesh(&still, bare_count, &set->bare_mesh, error);
    }
    sketch_release(&still);
    return result;
}

sc_result diorama_create(const level *place, diorama **set, sc_error *error) {
    diorama *made = calloc(1, sizeof *made);
    *set = NULL;
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    made->air = mood_of(place);
    sc_result result = build_meshes(made, place, error);
    if (result == SC_OK) {
        const tray *torches = &made->lights.torch_lamps;
        result = raster_shadows_create(made->mesh, TOWARD_KEY, torches->items, torches->count,
                                       &made->shadows, error);
    }
    if (result != SC_OK) {
        diorama_destroy(made);
        return result;
    }
    *set = made;
    return SC_OK;
}

void diorama_destroy(diorama *set) {
    if (set) {
        raster_shadows_destroy(set->shadows);
        raster_mesh_destroy(set->mesh);
        raster_mesh_destroy(set->bare_mesh);
        fixtures_release(&set->lights);
        tray_release(&set->skirts);
        free(set);
    }
}

sc_result easel_create(int32_t threads, easel **stand, sc_error *error) {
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

void easel_destroy(easel *stand) {
    if (stand) {
        raster_destroy(stand->raster);
        sketch_release(&stand->drawing);
        tray_release(&stand->flicker);
        free(stand);
    }
}

static void add_halo(sketch *out, const moment *now, float strength) {
    const sc_body hero = figure_body(now, SC_HERO);
    const sc_vec3 above = vec_raise(hero.foot, hero.height + 1);
    const sc_vec3 at = vec_along(above, vec_flat(sketch_toward_lens(out, above)), 1.2f);
    if (strength > 0) {
        sketch_lamp(out, (raster_lamp){at, 5.5f, rgb(0xffdcb0), strength});
    }
}

/* Veils cover one another in this order: shade, then marks on the ground, then fire. */
static void sketch_moment(const diorama *set, easel *stand, const moment *now, shot options) {
    sketch *out = &stand->drawing;
    const sc_state *state = now->frame.state;
    const int32_t ambient_tick = options.flat ? 0 : state->tick;
    if (!options.flat) {
        scenery_draw_sky(out, &set->air);
        scenery_draw_skirts(out, &set->skirts);
        add_halo(out, now, set->air.halo);
    }
    if (!options.clean) {
        overlay_guards(out, now);
        overlay_hero(out, now, options.view);
    }
    figure_draw_hero(out, now, options.view == LEVEL_VIEW_FOLLOW ? state->camera.hero_opacity : 1);
    for (uint32_t i = 0; i < now->level->layout.guard_count; i++) {
        figure_draw_guard(out, now, i);
    }
    puffs_draw(out, now);
    fixtures_draw(&set->lights, out, now, ambient_tick);
    tray_empty(&stand->flicker);
    fixtures_flicker(&set->lights, ambient_tick, &stand->flicker);
}

sc_result diorama_draw(const diorama *set, easel *stand, const moment *now, shot options,
                       const image *target, sc_error *error) {
    const lens view = diorama_lens(now, options, target->width, target->height);
    const raster_cutaway cutaway = cutaway_for(now, options.view, &view);
    sketch *out = &stand->drawing;
    sketch_begin(out, &view, target, cutaway.sliced ? cutaway.ceiling : INFINITY);
    sketch_moment(set, stand, now, options);
    if (sketch_failed(out) || stand->flicker.failed) {
        return SC_NO_MEMORY(error);
    }

    raster_frame frame = {
        .view = view,
        .mesh = options.flat && set->bare_mesh ? set->bare_mesh : set->mesh,
        .triangles = out->triangles.items,
        .triangle_count = out->triangles.count,
        .veils = out->veils.items,
        .veil_count = out->veils.count,
        .lighting = {.shadows = set->shadows,
                     .flicker = stand->flicker.items,
                     .lamps = out->lamps.items,
                     .lamp_count = out->lamps.count,
                     .capsules = out->capsules.items,
                     .capsule_count = out->capsules.count},
        .ink = tint(PALETTE_INK, options.flat ? 0 : 0.75f),
        .cutaway = cutaway,
        .seconds = options.flat ? 0 : to_seconds(moment_tick(now)),
        .flat = options.flat,
    };
    mood_apply(&set->air, vec_distance(view.eye, now->frame.state->hero.mover.foot), &frame);
    return raster_draw(stand->raster, &frame, target, error);
}
