/* The spring arm from above: what it wanted, what it hit, and where the camera went. */
#include "base/trig.h"
#include "scene/hud/panels.h"
#include "words/language.h"
#include "words/text.h"

#define FOOTER_HEIGHT 26.0f
#define RIM 5.0f
#define FLOOR_DEPTH 4.0f /* metres below the pivot that still show */
#define WALL_REACH 6.0f  /* and above it */

enum {
    FLOOR_COLOUR = 0x34365a,
    WALL_COLOUR = 0x74789f,
    EDGE_COLOUR = 0xb9bde0
};

/* The level is cut level with the pivot. As in the top view, x runs right and z down. */
typedef struct chart {
    hud over; /* with (0, 0) in the middle */
    sc_vec3 centre;
    float units_per_metre;
} chart;

static point plot(const chart *map, sc_vec3 place) {
    return xy((place.x - map->centre.x) * map->units_per_metre,
              (place.z - map->centre.z) * map->units_per_metre);
}

/* Unsmoothed, so that no seam shows between two triangles. */
static void fill_triangle(const chart *map, const sc_triangle *face, rgba colour) {
    canvas crisp = map->over.on;
    crisp.crisp = true;
    const shape plan = shape_triangle(plot(map, face->a), plot(map, face->b), plot(map, face->c));
    canvas_fill(&crisp, shape_grown(plan, 0.05f), colour);
}

static float height_of(const sc_triangle *face) {
    return (face->a.y + face->b.y + face->c.y) / 3;
}

static bool chart_floor(void *context, uint32_t index, const sc_triangle *face) {
    (void)index;
    const chart *map = context;
    if (face->normal.y > 0.5f && height_of(face) < map->centre.y) {
        fill_triangle(map, face, rgb(FLOOR_COLOUR));
    }
    return true;
}

/* The top of a block that rises through the cut. A mesh has no inside, and gets only edges. */
static bool chart_block(void *context, uint32_t index, const sc_triangle *face) {
    const chart *map = context;
    const level *place = map->over.now->level;
    const level_solid *solid = &place->solids[sc_world_solid_of(place->world, index)];
    if ((solid->kind == LEVEL_BOX || solid->kind == LEVEL_GRID) && face->normal.y > 0.5f &&
        solid->box.low.y < map->centre.y && height_of(face) > map->centre.y) {
        fill_triangle(map, face, rgb(WALL_COLOUR));
    }
    return true;
}

static bool chart_edge(void *context, uint32_t index, const sc_triangle *face) {
    (void)index;
    const chart *map = context;
    const sc_vec3 corners[] = {face->a, face->b, face->c, face->a};
    point ends[2];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        const float from = corners[i].y - map->centre.y;
        const float to = corners[i + 1].y - map->centre.y;
        if ((from < 0) != (to < 0)) {
            ends[count++] = plot(map, vec_lerp(corners[i], corners[i + 1], from / (from - to)));
        }
    }
    if (count == 2) {
        canvas_fill(&map->over.on, shape_line(ends[0], ends[1], 1.4f), rgb(EDGE_COLOUR));
    }
    return true;
}

static void chart_level(chart *map, float reach) {
    const sc_space space = sc_frame_space(&map->over.now->frame);
    const sc_box cut = {vec_sub(map->centre, vec3(reach, 0, reach)),
                        vec_add(map->centre, vec3(reach, 0, reach))};
    sc_visit_box(&space, (sc_box){vec_raise(cut.low, -FLOOR_DEPTH), cut.high}, chart_floor, map);
    sc_visit_box(&space, (sc_box){cut.low, vec_raise(cut.high, WALL_REACH)}, chart_block, map);
    sc_visit_box(&space, cut, chart_edge, map);
}

static point heading(float yaw) {
    const sc_vec3 direction = sc_yaw_direction(yaw);
    return xy(direction.x, direction.z);
}

static void chart_body(const chart *map, const sc_mover *body, uint32_t colour) {
    const point at = plot(map, body->foot);
    const shape drop = shape_limb(at, 4.5f, point_along(at, heading(body->yaw), 8), 0.5f);
    canvas_fill(&map->over.on, shape_grown(drop, 1.5f), rgb(PALETTE_INK));
    canvas_fill(&map->over.on, drop, rgb(colour));
}

/* A film camera: a body, and a hood that opens the way it looks. */
static void chart_camera(const chart *map, point at, point ahead, rgba colour, float stroke) {
    const point mouth = point_along(at, ahead, 11);
    const shape parts[] = {
        shape_disc(at, 4.5f),
        shape_triangle(point_along(at, ahead, 3), point_along(mouth, point_across(ahead), 5),
                       point_along(mouth, point_across(ahead), -5)),
    };
    for (size_t i = 0; i < COUNT_OF(parts) && stroke == 0; i++) {
        canvas_fill(&map->over.on, shape_grown(parts[i], 1.5f), rgb(PALETTE_INK));
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        canvas_fill(&map->over.on, shape_stroked(parts[i], stroke), colour);
    }
}

static void chart_arm(const chart *map, const sc_camera *camera, bool blocked) {
    const canvas *on = &map->over.on;
    const point pivot = plot(map, camera->pivot);
    const point stop = plot(map, camera->stop);
    const point wanted = plot(map, camera->wanted);
    const float radius = map->over.now->frame.params.camera.radius * map->units_per_metre;
    const uint32_t verdict = blocked ? PALETTE_ARM_BLOCKED : PALETTE_ARM_FREE;

    canvas_fill(on, shape_line(pivot, stop, 2 * radius), tint(PALETTE_ARM_FREE, 0.22f));
    canvas_fill(on, shape_line(pivot, stop, 2.4f), rgb(PALETTE_ARM_FREE));
    if (blocked) {
        canvas_dash(on, shape_line(stop, wanted, 2.2f), 4.5f, rgb(PALETTE_ARM_BLOCKED));
    }
    chart_camera(map, wanted, heading(camera->yaw), rgb(blocked ? verdict : HUD_SOFT), 1.4f);
    chart_camera(map, plot(map, camera->lens), heading(camera->yaw), rgb(HUD_TEXT), 0);
    canvas_fill(on, shape_stroked(shape_disc(stop, radius + 1.5f), 1.6f), rgb(verdict));
}

rect draw_minimap(const hud *over, point bottom_right, float side) {
    const sc_frame *frame = &over->now->frame;
    const sc_camera *camera = &frame->state->camera;
    const float full = vec_distance(camera->pivot, camera->wanted);
    const bool blocked = camera->free < full - 0.01f;
    const rect panel = {bottom_right.x - side, bottom_right.y - side - FOOTER_HEIGHT + RIM,
                        bottom_right.x, bottom_right.y};
    const rect window = rect_grow(rect_at(panel.left, panel.top, side, side), -RIM);
    hud_panel(over, panel);

    /* Centred part of the way down the arm, to show it as large as will fit. */
    const float reach = maxf(frame->params.camera.distance, 2) * 0.95f;
    chart map = {*over, vec_lerp(camera->pivot, camera->wanted, 0.35f), side / (2 * reach)};
    map.centre.y = camera->pivot.y;
    const canvas clipped = canvas_clipped(&over->on, window);
    map.over.on = canvas_zoomed(&clipped, rect_centre(window), 1);
    chart_level(&map, reach);
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        const sc_guard *guard = &frame->state->guards[i].guard;
        chart_body(&map, &guard->mover, PALETTE_GUARD_MODES[guard->mode]);
    }
    chart_body(&map, &frame->state->hero.mover, PALETTE_BLUE);
    chart_arm(&map, camera, blocked);

    hud_text(over, xy(rect_centre(panel).x, panel.bottom - FOOTER_HEIGHT / 2),
             (lettering){side > 150 ? 13 : 11, blocked ? 0xff8a80 : PALETTE_ARM_FREE, .bold = true,
                         .align = ALIGN_MIDDLE, .widest = side - 6},
             phrase_of(tr("arm %.2f / %.2f m"), (double)camera->arm, (double)full).text);
    return panel;
}
