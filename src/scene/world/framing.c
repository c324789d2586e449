#include "scene/world/framing.h"

#include "base/trig.h"
#include "collide/cast.h"
#include "scene/models/figures.h"

#define TOP_METRES 15.0f      /* of ground, from the top of the picture to the bottom */
#define TOP_LEAN 0.3f         /* just enough to show the faces of walls and of people */
#define TOP_ALTITUDE 60.0f    /* above the hero */
#define ROOF_REACH 30.0f      /* anything higher is not a roof */
#define DESIGNED_ASPECT 1.33f /* a narrower picture keeps the width of this one */

/* It does not follow the hero down a pit, where there is nothing to see. */
static sc_vec3 focus_of(const moment *now) {
    const sc_vec3 focus = now->glow->focus;
    return vec3(focus.x, maxf(focus.y, now->level->layout.pit), focus.z);
}

static lens quarter_lens(const moment *now, float zoom) {
    const level_framing *framing = &now->level->framing;
    const sc_vec3 hero = vec_raise(focus_of(now), 0.5f);
    sc_vec3 target = hero;
    if (framing->fixed) {
        /* Close up, a fixed target would leave the hero out. */
        target = vec_lerp(framing->target, hero, clampf(2 - 2 / zoom, 0, 1));
    }
    return lens_perspective(vec_along(target, framing->offset, 1 / zoom), target, framing->fov);
}

static lens follow_lens(const moment *now) {
    const sc_camera *camera = &now->frame.state->camera;
    lens view = lens_perspective(camera->lens, camera->target, now->frame.params.camera.fov);
    const sc_vec3 right = vec_unit(vec_cross(view.forward, camera->up));
    if (vec_length(right) > 0) {
        view.right = right;
        view.up = vec_cross(right, view.forward);
    }
    return view;
}

/* The nearest centre to `wanted` from which a span shows no more than it must beyond the ends. */
static float keep_within(float wanted, float span, float low, float high) {
    const float slack = maxf((high - low - span) / 2 + 1, 0);
    return clampf(wanted, (low + high) / 2 - slack, (low + high) / 2 + slack);
}

static lens top_lens(const moment *now, float zoom, float aspect) {
    const sc_box bounds = sc_world_bounds(now->level->world);
    const sc_vec3 hero = figure_body(now, SC_HERO).foot;
    const float high = TOP_METRES / zoom;
    const float wide = high * aspect;
    sc_vec3 target = focus_of(now);
    target.x = keep_within(target.x, wide, bounds.low.x, bounds.high.x);
    target.z = keep_within(target.z, high, bounds.low.z, bounds.high.z);
    target.x = clampf(target.x, hero.x - 0.44f * wide, hero.x + 0.44f * wide);
    target.z = clampf(target.z, hero.z - 0.44f * high, hero.z + 0.4f * high);
    return lens_orthographic(vec_along(target, vec3(0, 1, TOP_LEAN), TOP_ALTITUDE), target, high);
}

lens diorama_lens(const moment *now, shot options, int32_t width, int32_t height) {
    const float aspect = (float)width / (float)height;
    const float zoom = options.zoom > 0 ? options.zoom : 1;
    if (options.view == LEVEL_VIEW_TOP) {
        return top_lens(now, zoom, aspect);
    }
    if (options.view == LEVEL_VIEW_FOLLOW) {
        return follow_lens(now);
    }
    lens view = quarter_lens(now, zoom);
    view.half_height *= maxf(DESIGNED_ASPECT / aspect, 1);
    return view;
}

sc_vec3 diorama_overhead(const moment *now, int32_t actor) {
    const sc_body body = figure_body(now, actor);
    return vec_raise(body.foot, 1.15f * body.height);
}

/* The share of the hero's outline that the level hides. Many rays make it change smoothly. */
static float hidden_share(const sc_space *space, sc_body hero, const lens *through) {
    enum {
        RAYS = 24
    };
    int32_t hidden = 0;
    for (int32_t i = 0; i < RAYS; i++) {
        const float up = hero.height * lerpf(0.25f, 0.9f, (float)i / (RAYS - 1));
        const float across = hero.radius * 0.8f * sc_sin_degrees(137.5f * (float)i);
        const sc_vec3 from = vec_along(vec_raise(hero.foot, up), through->right, across);
        const sc_vec3 to =
            through->orthographic ? vec_along(from, through->forward, -TOP_ALTITUDE) : through->eye;
        sc_hit hit;
        hidden += sc_cast_ray(space, from, to, &hit);
    }
    return (float)hidden / RAYS;
}

raster_cutaway framing_cutaway(const moment *now, level_view view, const lens *through) {
    /* What blocks the follow view is what it is there to show. */
    if (view == LEVEL_VIEW_FOLLOW || now->frame.state->hero.pit_ticks > 0) {
        return (raster_cutaway){0};
    }
    const sc_space space = {.world = now->level->world};
    const sc_body hero = figure_body(now, SC_HERO);
    const sc_vec3 chest = vec_raise(hero.foot, 0.55f * hero.height);
    sc_hit roof;
    const bool roofed = sc_cast_ray(&space, chest, vec_raise(chest, ROOF_REACH), &roof);
    const float hidden = smoothstep(2 * hidden_share(&space, hero, through));
    return (raster_cutaway){
        .centre = chest,
        .radius = hidden > 0 ? (roofed ? 3.4f : 1.5f) * hero.height : 0,
        .strength = (roofed ? 1 : 0.86f) * hidden,
        .floor = hero.foot.y + 0.45f,
        .sliced = roofed && view == LEVEL_VIEW_TOP,
        .ceiling = roofed ? roof.point.y - 0.05f : 0,
    };
}
