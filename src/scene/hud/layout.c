#include "scene/hud/layout.h"

#include "collision/cast.h"
#include "scene/scene3d.h"

#define PANEL_CLEARANCE 7.0f
#define LABEL_CLEARANCE 4.0f
#define SLACK 0.01f
#define HALF_WIDTH 0.36f  /* of a character with its arms and ears, in heights */
#define HEAD_RADIUS 0.28f /* the same */
#define PLUME 0.17f       /* the same */
#define CLOSE_UP 0.66f    /* a character taller than this much of the picture cannot be hidden */

enum {
    MAX_STOPS = 64
};

/* ---- Characters ------------------------------------------------------------------------------ */

/* Grows a box round a point in the world, by so many metres across and down. */
static bool include(const hud_t *hud, sc_vec3 point, float across, float down, rect_t *box) {
    const image_t *pixels = &hud->canvas.pixels;
    const screen_point_t spot = camera_project(&hud->camera, pixels->width, pixels->height, point);
    const float unit = hud->canvas.scale;
    const float metre = 1 / (camera_pixel_size(&hud->camera, pixels->height, point) * unit);
    *box = rect_union(
        *box, rect_around(xy(spot.x / unit, spot.y / unit), 2 * across * metre, 2 * down * metre));
    return spot.distance >= hud->camera.near;
}

bool layout_find_actor(const hud_t *hud, int32_t actor, rect_t *box) {
    const sc_mover *mover = sc_game_state_mover(hud->tick_view->game, actor);
    const float half = maxf(HALF_WIDTH * mover->height, mover->radius);
    const sc_vec3 head = vec_add_y(mover->foot, 0.8f * mover->height);
    *box = (rect_t){INFINITY, INFINITY, -INFINITY, -INFINITY};
    return include(hud, mover->foot, half, half * fabsf(hud->camera.forward.y), box) &&
           include(hud, head, half, HEAD_RADIUS * mover->height, box) &&
           include(hud, scene3d_overhead(hud->tick_view, actor), 0,
                   actor < 0 ? PLUME * mover->height : 0, box);
}

bool layout_actor_is_behind_walls(const hud_t *hud, int32_t actor) {
    const sc_query_world query_world = sc_game_state_query_world(hud->tick_view->game);
    const sc_mover *mover = sc_game_state_mover(hud->tick_view->game, actor);
    sc_hit wall;
    return sc_cast_ray(&query_world, hud->camera.eye, scene3d_overhead(hud->tick_view, actor),
                       &wall) &&
           sc_cast_ray(&query_world, hud->camera.eye, vec_add_y(mover->foot, mover->radius), &wall);
}

bool layout_actor_is_hidden(const hud_t *hud, int32_t actor) {
    return hud->view == LEVEL_VIEW_FOLLOW && layout_actor_is_behind_walls(hud, actor);
}

void layout_start(hud_layout_t *layout, const hud_t *hud, rect_t area) {
    const rect_t whole = canvas_bounds(&hud->canvas);
    layout->area = area;
    layout->count = 0;
    for (int32_t actor = BEFORE_HEROES;
         hud->view != LEVEL_VIEW_SPRITE && tick_view_next_actor(hud->tick_view, &actor);) {
        rect_t box;
        if (layout_find_actor(hud, actor, &box) && rect_overlaps(box, whole) &&
            rect_height(box) < CLOSE_UP * rect_height(whole) &&
            !layout_actor_is_hidden(hud, actor)) {
            layout->taken[layout->count++] = box;
        }
    }
}

/* ---- Finding room ---------------------------------------------------------------------------- */

/* The shifts along one axis that are worth trying: the nearest free place lies against something.
 */
typedef struct stops {
    float shifts[MAX_STOPS];
    size_t count;
    float low, high;
} stops_t;

static void add_stop(stops_t *stops, float shift) {
    if (stops->count < MAX_STOPS && shift >= stops->low && shift <= stops->high) {
        stops->shifts[stops->count++] = shift;
    }
}

static stops_t first_stops(float low, float high, float reach) {
    const float inside = clampf(0, low, maxf(low, high));
    stops_t stops = {{inside}, 1, maxf(low, inside - reach), minf(high, inside + reach)};
    add_stop(&stops, low);
    add_stop(&stops, high);
    return stops;
}

static bool is_free(const hud_layout_t *layout, rect_t box) {
    for (size_t i = 0; i < layout->count; i++) {
        if (rect_overlaps(box, layout->taken[i])) {
            return false;
        }
    }
    return true;
}

static bool is_on_edge(rect_t box, rect_t area) {
    return minf(minf(box.left - area.left, area.right - box.right),
                minf(box.top - area.top, area.bottom - box.bottom)) < 1;
}

static bool place(hud_layout_t *layout, rect_t *box, float reach, bool is_panel) {
    const rect_t area = layout->area;
    const rect_t wanted = *box;
    const rect_t grown = rect_grow(wanted, is_panel ? PANEL_CLEARANCE : LABEL_CLEARANCE);
    stops_t across = first_stops(area.left - wanted.left, area.right - wanted.right, reach);
    stops_t down = first_stops(area.top - wanted.top, area.bottom - wanted.bottom, reach);
    const rect_t near = rect_grow(rect_shift(grown, across.shifts[0], down.shifts[0]), reach);
    for (const rect_t *other = layout->taken; other < layout->taken + layout->count; other++) {
        if (rect_overlaps(near, *other)) {
            add_stop(&across, other->left - grown.right);
            add_stop(&across, other->right - grown.left);
            add_stop(&down, other->top - grown.bottom);
            add_stop(&down, other->bottom - grown.top);
        }
    }
    float best = INFINITY;
    for (size_t i = 0; i < across.count * down.count; i++) {
        const vec2_t shift = {across.shifts[i % across.count], down.shifts[i / across.count]};
        const rect_t moved = rect_shift(wanted, shift.x, shift.y);
        if (vec2_length(shift) < best && (!is_panel || is_on_edge(moved, area)) &&
            is_free(layout, rect_grow(rect_shift(grown, shift.x, shift.y), -SLACK))) {
            best = vec2_length(shift);
            *box = moved;
        }
    }
    if (isinf(best) || layout->count == MAX_TAKEN) {
        return false;
    }
    layout->taken[layout->count++] = *box;
    return true;
}

bool layout_place_panel(hud_layout_t *layout, rect_t *box, float reach) {
    return place(layout, box, reach, true);
}

bool layout_place_label(hud_layout_t *layout, rect_t *box, float reach) {
    return place(layout, box, reach, false);
}
