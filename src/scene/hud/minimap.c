/* The spring arm from above: what it wanted, what it hit, and where the camera went. */
#include "base/trig.h"
#include "collision/cast.h"
#include "scene/hud/panels.h"
#include "view/language.h"
#include "view/text.h"

#define FOOTER_HEIGHT 26.0f
#define RIM 7.0f
#define LABELLED_SIDE 170.0f
#define FLOOR_DEPTH 4.0f /* metres below the pivot that still show */
#define WALL_REACH 6.0f  /* and above it */
#define STEP_ROOM 0.5f   /* over a cone, which may span steps */

enum {
    VOID_COLOUR = 0x100e1f,
    FLOOR_COLOUR = 0x34365a,
    DECK_COLOUR = 0x6a5a48, /* a floor that moves */
    WALL_COLOUR = 0x74789f,
    EDGE_COLOUR = 0xb9bde0,
    MAX_DOT_DISTANCE = 16 /* metres */
};

/* The level is cut level with the pivot. Behind it a mesh is cut along the arm, so that stairs
 * under a free arm do not look like a wall across it. Up is the way that the camera looks. */
typedef struct minimap {
    hud_t hud; /* with (0, 0) in the middle */
    sc_vec3 centre;
    float units_per_metre;
    sc_vec3 ahead;
    float aspect; /* of the picture that it lies on */
    sc_vec3 pivot;
    float climb; /* of the cut through a mesh, per metre behind the pivot */
    float reach; /* from the centre to the corners, however it is turned */
} minimap_t;

static vec2_t turned(const minimap_t *minimap, sc_vec3 v) {
    return xy(v.z * minimap->ahead.x - v.x * minimap->ahead.z,
              -v.x * minimap->ahead.x - v.z * minimap->ahead.z);
}

static vec2_t plot(const minimap_t *minimap, sc_vec3 place) {
    return vec2_mul_add(xy(0, 0), turned(minimap, vec_sub(place, minimap->centre)),
                        minimap->units_per_metre);
}

/* Grown by half a pixel, so that no seam shows between two triangles. */
static void fill_triangle(const minimap_t *minimap, const sc_triangle *face, rgba_t colour) {
    const sdf_shape_t plan =
        sdf_triangle(plot(minimap, face->a), plot(minimap, face->b), plot(minimap, face->c));
    canvas_fill(&minimap->hud.canvas, sdf_grown(plan, 0.5f / minimap->hud.canvas.scale), colour);
}

/* NULL if its solid is no block. */
static const sc_solid_desc *block_of(const minimap_t *minimap, uint32_t triangle) {
    const sc_solid_desc *solid = tick_view_solid_of(minimap->hud.tick_view, triangle);
    return solid && sc_solid_is_block(solid) ? solid : NULL;
}

static float above_cut(const minimap_t *minimap, uint32_t index, sc_vec3 place) {
    const sc_vec3 offset = vec_sub(place, minimap->pivot);
    return offset.y +
           (block_of(minimap, index) ? 0 : minimap->climb * vec_dot(offset, minimap->ahead));
}

static bool minimap_floor(void *context, uint32_t index, const sc_triangle *face) {
    const minimap_t *minimap = context;
    const sc_vec3 middle = sc_triangle_middle(face);
    if (fabsf(face->normal.y) > 0.5f &&
        (middle.y < minimap->pivot.y || above_cut(minimap, index, middle) < 0)) {
        fill_triangle(minimap, face, rgb(index & SC_BODY_TRIANGLE ? DECK_COLOUR : FLOOR_COLOUR));
    }
    return true;
}

typedef struct cone_ink {
    const minimap_t *minimap;
    const sc_query_world *query_world;
    rgba_t colour;
} cone_ink_t;

/* Only where it is the floor that the map shows: the first one under the pivot. */
static void minimap_patch(void *context, const sc_cone_patch *patch) {
    const cone_ink_t *ink = context;
    const sc_vec3 middle = vec_lerp(patch->corners[0].at, patch->corners[2].at, 0.5f);
    const float depth = ink->minimap->pivot.y - middle.y;
    sc_hit hit;
    if (depth < 0 || depth > FLOOR_DEPTH ||
        (depth > STEP_ROOM && sc_cast_ray(ink->query_world, vec_add_y(middle, STEP_ROOM),
                                          vec_add_y(middle, depth), &hit))) {
        return;
    }
    for (uint32_t i = 2; i < patch->count; i++) {
        const sc_triangle piece = {
            .a = patch->corners[0].at, .b = patch->corners[i - 1].at, .c = patch->corners[i].at};
        fill_triangle(ink->minimap, &piece, ink->colour);
    }
}

static void minimap_fan(void *context, const mark_t *mark) {
    const minimap_t *minimap = context;
    if (mark->kind == MARK_FAN &&
        vec_xz_distance(mark->cone->foot, minimap->centre) < minimap->reach + mark->cone->range) {
        sc_vision_cone_visit(mark->cone, minimap_patch,
                             &(cone_ink_t){minimap, &mark->cone->query_world,
                                           rgba_mix(rgb(FLOOR_COLOUR), rgb(mark->colour), 0.3f)});
    }
}

static void minimap_layer(minimap_t *minimap, layer_t layer, mark_fn *draw) {
    overlay_input_t input = minimap->hud.overlays;
    input.layers &= LAYER_BIT(layer);
    overlays_draw(&input, draw, minimap);
}

/* The top of a block that rises through the cut. A mesh has no inside, and gets only edges. */
static bool minimap_block(void *context, uint32_t index, const sc_triangle *face) {
    const minimap_t *minimap = context;
    const sc_solid_desc *solid = block_of(minimap, index);
    const float top = sc_triangle_middle(face).y;
    if (solid && face->normal.y > 0.5f && top > minimap->centre.y &&
        top - (solid->box.high.y - solid->box.low.y) < minimap->centre.y) {
        fill_triangle(minimap, face, rgb(solid->movable ? PALETTE_MOVING : WALL_COLOUR));
    }
    return true;
}

static bool minimap_edge(void *context, uint32_t index, const sc_triangle *face) {
    const minimap_t *minimap = context;
    const sc_vec3 corners[] = {face->a, face->b, face->c, face->a};
    vec2_t ends[2];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        const float from = above_cut(minimap, index, corners[i]);
        const float to = above_cut(minimap, index, corners[i + 1]);
        if ((from < 0) != (to < 0)) {
            ends[count++] = plot(minimap, vec_lerp(corners[i], corners[i + 1], from / (from - to)));
        }
    }
    if (count == 2) {
        canvas_fill(&minimap->hud.canvas, sdf_line(ends[0], ends[1], 1.4f), rgb(EDGE_COLOUR));
    }
    return true;
}

/* A dot every metre, fixed to the level, to show the scale and the turning. */
static void minimap_grid(const minimap_t *minimap, float reach) {
    const int32_t lines = (int32_t)minf(reach + 1, MAX_DOT_DISTANCE);
    const sc_vec3 corner = vec3(floorf(minimap->centre.x), 0, floorf(minimap->centre.z));
    for (int32_t x = -lines; x <= lines; x++) {
        for (int32_t z = -lines; z <= lines; z++) {
            const vec2_t at = plot(minimap, vec_add(corner, vec3((float)x, 0, (float)z)));
            canvas_fill(&minimap->hud.canvas, sdf_disc(at, 1), hud_colour(EDGE_COLOUR, 0.3f));
        }
    }
}

/* The cut bends at the pivot, so each half of the map has its own plane. */
static void minimap_edges(const minimap_t *minimap, const sc_query_world *query_world, sc_aabb box,
                          float reach) {
    const float far = reach * minimap->units_per_metre;
    const float bend = plot(minimap, minimap->pivot).y;
    minimap_t before = *minimap;
    minimap_t behind = *minimap;
    before.hud.canvas = canvas_clipped(&minimap->hud.canvas, (rect_t){-far, -far, far, bend});
    behind.hud.canvas = canvas_clipped(&minimap->hud.canvas, (rect_t){-far, bend, far, far});
    before.climb = 0;
    sc_visit_box(query_world, box, minimap_edge, &before);
    sc_visit_box(query_world, box, minimap_edge, &behind);
}

static void minimap_level(minimap_t *minimap) {
    const float reach = minimap->reach;
    const sc_query_world query_world = sc_game_state_query_world(minimap->hud.tick_view->game);
    const sc_aabb cut = {vec_sub(minimap->centre, vec3(reach, 0, reach)),
                         vec_add(minimap->centre, vec3(reach, 0, reach))};
    const sc_aabb above = {cut.low, vec_add_y(cut.high, WALL_REACH)};
    sc_visit_box(&query_world, (sc_aabb){vec_add_y(cut.low, -FLOOR_DEPTH), above.high},
                 minimap_floor, minimap);
    minimap_layer(minimap, LAYER_FANS, minimap_fan);
    minimap_grid(minimap, reach);
    sc_visit_box(&query_world, above, minimap_block, minimap);
    minimap_edges(minimap, &query_world, above, reach);
}

static void minimap_mark(void *context, const mark_t *mark) {
    const minimap_t *minimap = context;
    const vec2_t at = plot(minimap, mark->at);
    if (fabsf(mark->at.y - minimap->pivot.y) > FLOOR_DEPTH) {
        return;
    }
    if (mark->kind == MARK_CHARACTER) {
        const vec2_t ahead = turned(minimap, sc_yaw_direction(mark->mover->yaw));
        const sdf_shape_t drop = sdf_limb(at, 6, vec2_mul_add(at, ahead, 11), 0.5f);
        hud_sticker(&minimap->hud, &drop, 1, mark->glyph == '@' ? PALETTE_BLUE : mark->colour);
    } else if (mark->kind == MARK_SIGN && mark->prop->trigger) {
        const sdf_shape_t dot = sdf_disc(at, 3.5f);
        hud_sticker(&minimap->hud, &dot, 1, mark->colour);
    }
}

/* A camera from above: a body and a lens. The wanted one is hollow. */
static void minimap_camera(const minimap_t *minimap, vec2_t at, uint32_t colour, bool hollow) {
    const sdf_shape_t parts[] = {
        sdf_box(rect_around(vec2_shift(at, 0, 2), 13, 8), 1.5f),
        sdf_box(rect_around(vec2_shift(at, 0, -2), 6, 8), 1),
    };
    hud_sticker(&minimap->hud, parts, COUNT_OF(parts), colour);
    for (size_t i = 0; hollow && i < COUNT_OF(parts); i++) {
        canvas_fill(&minimap->hud.canvas, sdf_grown(parts[i], -1.4f), rgb(HUD_PANEL));
    }
}

/* What the camera takes in, fading with distance. */
static void minimap_view(const minimap_t *minimap, vec2_t at, float length) {
    const camera_t *camera = &minimap->hud.camera;
    const float spread = length * camera->half_height * minimap->aspect;
    const sdf_shape_t wedge =
        sdf_triangle(at, vec2_shift(at, -spread, -length), vec2_shift(at, spread, -length));
    canvas_shade(&minimap->hud.canvas, wedge, hud_colour(HUD_TEXT, 0), hud_colour(HUD_TEXT, 0.3f));
}

static void minimap_label(const minimap_t *minimap, vec2_t at, alignment_t side, uint32_t colour,
                          const char *text) {
    hud_chip(&minimap->hud, vec2_shift(at, side == ALIGN_LEFT ? 16 : -16, 0),
             (hud_text_style_t){11, colour, .align = side}, text);
}

static void minimap_arm(const minimap_t *minimap, const sc_camera *camera, bool blocked) {
    const canvas_t *canvas = &minimap->hud.canvas;
    const vec2_t pivot = plot(minimap, camera->pivot);
    const vec2_t stop = plot(minimap, camera->stop);
    const vec2_t wanted = plot(minimap, camera->wanted);
    const float radius =
        minimap->hud.tick_view->game->params.camera.radius * minimap->units_per_metre;
    const uint32_t verdict = blocked ? PALETTE_ARM_BLOCKED : PALETTE_ARM_FREE;

    canvas_fill(canvas, sdf_line(pivot, stop, 2 * radius), hud_colour(PALETTE_ARM_FREE, 0.25f));
    canvas_fill(canvas, sdf_line(pivot, stop, 2.6f), rgb(PALETTE_ARM_FREE));
    if (blocked) {
        canvas_dash(canvas, sdf_line(stop, wanted, 2.6f), 5.5f, rgb(PALETTE_ARM_BLOCKED));
    }
    canvas_fill(canvas, sdf_disc(stop, radius + 2), rgba_mix(rgb(HUD_PANEL), rgb(verdict), 0.35f));
    canvas_fill(canvas, sdf_stroked(sdf_disc(stop, radius + 2), 2), rgb(verdict));
    minimap_camera(minimap, wanted, blocked ? verdict : HUD_SOFT, true);
}

static void minimap_labels(const minimap_t *minimap, const sc_camera *camera, bool blocked) {
    const vec2_t real = plot(minimap, camera->position);
    const vec2_t wanted = plot(minimap, camera->wanted);
    minimap_label(minimap, real, ALIGN_LEFT, HUD_TEXT, tr("camera"));
    minimap_label(minimap, wanted, ALIGN_RIGHT, blocked ? HUD_ALARM : HUD_SOFT, tr("wanted"));
}

rect_t draw_minimap(const hud_t *hud, rect_t room, bool brief) {
    const float side = clampf(minf(rect_width(room), rect_height(room)) * 0.35f, 110, 236);
    (void)brief;
    const sc_game_state *game = hud->tick_view->game;
    const sc_camera *camera = tick_view_camera(hud->tick_view);
    const arm_reading_t reading = arm_reading(camera);
    const bool blocked = reading.is_blocked;
    const rect_t panel = {room.right - side, room.bottom - side - FOOTER_HEIGHT + RIM, room.right,
                          room.bottom};
    const rect_t window = rect_grow(rect_at(panel.left, panel.top, side, side), -RIM);
    if (hud->canvas.pixels.width == 0) {
        return panel;
    }
    hud_panel(hud, panel);

    /* The arm hangs straight down the map, as large as will fit. */
    const float arm = maxf(game->params.camera.distance, 2);
    const float reach = arm * 0.76f;
    const sc_vec3 ahead = sc_yaw_direction(camera->aim.yaw);
    const sc_vec3 back = vec_sub(camera->wanted, camera->pivot);
    minimap_t minimap = {*hud,
                         vec_add(camera->pivot, vec_scale(ahead, -0.42f * arm)),
                         side / (2 * reach),
                         ahead,
                         (float)hud->canvas.pixels.width / (float)hud->canvas.pixels.height,
                         camera->pivot,
                         maxf(back.y, 0) / maxf(vec_length(vec_xz(back)), 0.1f),
                         reach * 1.42f};
    const canvas_t clipped = canvas_clipped(&hud->canvas, window);
    minimap.hud.canvas = canvas_zoomed(&clipped, rect_centre(window), 1);
    canvas_fill(&hud->canvas, sdf_box(canvas_snap(&hud->canvas, window), 0), rgb(VOID_COLOUR));
    minimap_level(&minimap);
    minimap_layer(&minimap, LAYER_PROPS, minimap_mark);
    minimap_view(&minimap, plot(&minimap, camera->position), side * 0.45f);
    minimap_arm(&minimap, camera, blocked);
    minimap_layer(&minimap, LAYER_CHARACTERS, minimap_mark);
    minimap_camera(&minimap, plot(&minimap, camera->position), HUD_TEXT, false);
    if (side > LABELLED_SIDE) {
        minimap_labels(&minimap, camera, blocked);
    }

    hud_text(hud, xy(rect_centre(panel).x, panel.bottom - FOOTER_HEIGHT / 2),
             (hud_text_style_t){side > LABELLED_SIDE ? 13 : 11,
                                blocked ? HUD_ALARM : PALETTE_ARM_FREE, .bold = true,
                                .align = ALIGN_MIDDLE, .max_width = side - 6},
             short_string_of(tr("arm %.2f / %.2f m"), (double)reading.length, (double)reading.full)
                 .text);
    return panel;
}
