#include "scene/decor/cutaway.h"

#include "scene/decor/decor.h"
#include "scene/models/characters.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/models/model.h"
#include "view/palette.h"

enum {
    RAYS = 24,     /* enough for the window to open smoothly */
    MAX_FACES = 16 /* that one ray passes from behind */
};

#define GOLDEN_DEGREES 137.5f
#define ROOF_REACH 30.0f  /* anything higher is not a roof */
#define SURROUNDINGS 2.6f /* the radius round the hero that is worth seeing too */
#define MIN_WINDOW_SIZE 1.9f
#define MAX_WINDOW_SIZE 12.0f
#define PORTHOLE 1.1f
#define PORTHOLE_RIM 0xf4e6c8
#define NEAR_CULL_RADIUS 1.3f /* any nearer, and one leaf is as large as the hero's head */

typedef struct occlusion_test {
    const tick_view_t *tick_view;
    const camera_t *camera;
    bool indoors;
} occlusion_test_t;

/* Whether anything that is drawn stands between a point and the camera. */
static bool is_hidden(const occlusion_test_t *test, sc_vec3 point) {
    const camera_t *camera = test->camera;
    const sc_query_world query_world = sc_game_state_query_world(test->tick_view->game);
    const sc_vec3 offset = vec_sub(camera->eye, point);
    const sc_vec3 eye = camera->orthographic
                            ? vec_mul_add(point, camera->forward, vec_dot(offset, camera->forward))
                            : camera->eye;
    const sc_vec3 toward = vec_normalize(vec_sub(eye, point));
    sc_hit hit;
    for (int32_t i = 0; i < MAX_FACES && sc_cast_ray(&query_world, point, eye, &hit); i++) {
        const sc_solid_desc *solid = tick_view_solid_of(test->tick_view, hit.triangle);
        const bool is_drawn = !solid || !test->tick_view->level->art.solids[hit.solid].is_invisible;
        if (is_drawn &&
            (vec_dot(sc_query_triangle(&query_world, hit.triangle).normal, toward) > 0 || !solid ||
             decor_is_two_sided(solid, test->indoors))) {
            return true;
        }
        point = vec_mul_add(hit.point, toward, 0.01f);
    }
    return false;
}

static float hidden_fraction_of_body(const occlusion_test_t *test, sc_character_capsule hero) {
    int32_t hidden = 0;
    for (int32_t i = 0; i < RAYS; i++) {
        const float up = hero.height * lerpf(0.3f, 0.95f, (float)i / (RAYS - 1));
        const float across = hero.radius * 0.8f * sc_sin_degrees(GOLDEN_DEGREES * (float)i);
        hidden +=
            is_hidden(test, vec_mul_add(vec_add_y(hero.foot, up), test->camera->right, across));
    }
    return (float)hidden / RAYS;
}

static float hidden_fraction_around(const occlusion_test_t *test, sc_vec3 head) {
    int32_t hidden = 0;
    for (int32_t i = 0; i < RAYS; i++) {
        hidden += is_hidden(
            test, vec_mul_add(head, sc_yaw_direction(360.0f * (float)i / RAYS), SURROUNDINGS));
    }
    return (float)hidden / RAYS;
}

/* A pillar gets a small window and leaves a ghost. A roof gets a wide one, and goes altogether. */
raster_cutaway_t cutaway_for(const tick_view_t *tick_view, level_view_t view,
                             const camera_t *camera) {
    /* What blocks the follow view is what it is there to show. */
    if (view == LEVEL_VIEW_FOLLOW) {
        return (raster_cutaway_t){.near_cull_radius = NEAR_CULL_RADIUS};
    }
    const occlusion_test_t test = {tick_view, camera, decor_is_indoors(tick_view->level)};
    const sc_character_capsule hero = character_body(tick_view, tick_view_hero_actor(tick_view));
    raster_cutaway_t window = {.centre = vec_add_y(hero.foot, 0.55f * hero.height),
                               .floor = hero.foot.y + 0.45f};
    const float size = maxf(hero.height / MODEL_HEIGHT, 1);
    const float hidden = smoothstep(2 * hidden_fraction_of_body(&test, hero));
    /* Down a pit the whole level is overhead, and it should stay. A soft window on so dark a place
     * would look like a stain on the floor, so it gets a porthole. */
    if (tick_view_hero(tick_view)->pit_ticks > 0) {
        window.radius = PORTHOLE * size;
        window.strength = hidden;
        window.headroom = 0.1f;
        window.crisp = true;
        return window;
    }
    const sc_query_world query_world = sc_game_state_query_world(tick_view->game);
    sc_hit roof;
    if (probe_toward(&query_world, window.centre, vec3(0, 1, 0), ROOF_REACH, &roof)) {
        window.headroom = roof.point.y - window.centre.y;
        window.sliced = view == LEVEL_VIEW_TOP;
        window.ceiling = roof.point.y - 0.05f;
    }
    if (hidden > 0) {
        const float spread =
            smoothstep(2 * hidden_fraction_around(&test, vec_add_y(hero.foot, hero.height)) - 1);
        window.radius = lerpf(MIN_WINDOW_SIZE, MAX_WINDOW_SIZE, spread) * size;
        /* The ghost of a whole storey cannot be told from the storey under it. */
        window.strength = minf(hidden * (0.8f + 4 * spread), 1);
    }
    return window;
}

void cutaway_draw_rim(draw_list_t *draw_list, const raster_cutaway_t *window) {
    if (!window->crisp || window->strength <= 0) {
        return;
    }
    const sc_transform circle = {window->centre, vec_scale(draw_list->camera.right, window->radius),
                                 draw_list->camera.forward,
                                 vec_scale(draw_list->camera.up, window->radius)};
    debug_draw_arc(draw_list, &circle, 0, 360,
                   (line_style_t){colour_with_alpha(PALETTE_INK, window->strength), 7, true});
    debug_draw_arc(draw_list, &circle, 0, 360,
                   (line_style_t){colour_with_alpha(PORTHOLE_RIM, window->strength), 3.5f, true});
}
