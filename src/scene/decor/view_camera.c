/* Where each view's camera stands. */
#include "scene/models/characters.h"
#include "scene/scene3d.h"

#define TOP_METRES 15.0f   /* of ground, from the top of the picture to the bottom */
#define TOP_LEAN 0.3f      /* just enough to show the faces of walls and of people */
#define TOP_ALTITUDE 60.0f /* above the hero */
#define MAX_HERO_OFFSET                                                                            \
    0.72f /* the fraction of the way to the picture's edge that the hero may get */
#define MAX_TOP_HERO_OFFSET 0.42f /* the same from above, where the panels cover the corners */
#define DESIGNED_ASPECT 1.33f     /* a narrower picture keeps the width of this one */

/* The camera does not follow the hero down a pit, where there is nothing to see. */
static sc_vec3 out_of_the_pit(const tick_view_t *tick_view, sc_vec3 point) {
    return vec3(point.x, maxf(point.y, tick_view->level->desc.pit), point.z);
}

/* How far a camera must slide along one of its axes to keep a point within `reach` of its
 * middle. */
static float slide_to_keep(const camera_t *camera, sc_vec3 axis, sc_vec3 point, float reach) {
    const sc_vec3 offset = vec_sub(point, camera->eye);
    const float aside = vec_dot(offset, axis);
    const float limit =
        reach * (camera->orthographic ? 1 : maxf(vec_dot(offset, camera->forward), 1));
    return aside - clampf(aside, -limit, limit);
}

/* A flying hero outruns the target, which only eases after it. */
static camera_t keep_hero_in_view(camera_t camera, const tick_view_t *tick_view, float leash,
                                  float aspect) {
    const sc_character_capsule hero = character_body(tick_view, tick_view_hero_actor(tick_view));
    const sc_vec3 chest = vec_add_y(out_of_the_pit(tick_view, hero.foot), hero.height / 2);
    const float reach = leash * camera.half_height;
    const float across = slide_to_keep(&camera, camera.right, chest, reach * aspect);
    const float up = slide_to_keep(&camera, camera.up, chest, reach);
    camera.eye = vec_mul_add(vec_mul_add(camera.eye, camera.right, across), camera.up, up);
    return camera;
}

static camera_t quarter_camera(const tick_view_t *tick_view, float zoom, float aspect) {
    const level_framing_t *framing = &tick_view->level->framing;
    const sc_vec3 hero = vec_add_y(out_of_the_pit(tick_view, tick_view_focus(tick_view)), 0.5f);
    /* Close up, a fixed target would leave the hero out. */
    const sc_vec3 target =
        framing->fixed ? vec_lerp(framing->target, hero, clampf(2 - 2 / zoom, 0, 1)) : hero;
    camera_t camera =
        camera_perspective(vec_mul_add(target, framing->offset, 1 / zoom), target, framing->fov);
    camera.half_height *= maxf(DESIGNED_ASPECT / aspect, 1);
    return framing->fixed && zoom <= 1
               ? camera
               : keep_hero_in_view(camera, tick_view, MAX_HERO_OFFSET, aspect);
}

static camera_t follow_camera(const tick_view_t *tick_view) {
    const sc_camera *arm = tick_view_camera(tick_view);
    camera_t camera =
        camera_perspective(arm->position, arm->target, tick_view->game->params.camera.fov);
    const sc_vec3 right = vec_normalize(vec_cross(camera.forward, arm->up));
    if (vec_length(right) > 0) {
        camera.right = right;
        camera.up = vec_cross(right, camera.forward);
    }
    return camera;
}

/* The nearest centre to `wanted` from which a span shows no more than it must beyond the ends. */
static float keep_within(float wanted, float span, float low, float high) {
    const float slack = maxf((high - low - span) / 2 + 1, 0);
    return clampf(wanted, (low + high) / 2 - slack, (low + high) / 2 + slack);
}

static camera_t top_camera(const tick_view_t *tick_view, float zoom, float aspect) {
    const sc_aabb bounds = sc_world_bounds(tick_view->level->desc.world);
    const float high = TOP_METRES / zoom;
    sc_vec3 target = out_of_the_pit(tick_view, tick_view_focus(tick_view));
    target.x = keep_within(target.x, high * aspect, bounds.low.x, bounds.high.x);
    target.z = keep_within(target.z, high, bounds.low.z, bounds.high.z);
    return keep_hero_in_view(
        camera_orthographic(vec_mul_add(target, vec3(0, 1, TOP_LEAN), TOP_ALTITUDE), target, high),
        tick_view, MAX_TOP_HERO_OFFSET, aspect);
}

camera_t scene3d_camera(const tick_view_t *tick_view, view_options_t options, int32_t width,
                        int32_t height) {
    const float aspect = (float)width / (float)height;
    const float zoom = options.zoom > 0 ? options.zoom : 1;
    if (options.view == LEVEL_VIEW_FOLLOW) {
        return follow_camera(tick_view);
    }
    return options.view == LEVEL_VIEW_TOP ? top_camera(tick_view, zoom, aspect)
                                          : quarter_camera(tick_view, zoom, aspect);
}

sc_vec3 scene3d_overhead(const tick_view_t *tick_view, int32_t actor) {
    const sc_character_capsule body = character_body(tick_view, actor);
    return vec_add_y(body.foot, 1.15f * body.height);
}
