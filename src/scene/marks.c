#include "scene/marks.h"

#include "collision/cast.h"
#include "scene/models/characters.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "view/palette.h"

#define OVERLAY_LIFT 0.045f /* marks on the ground float this high, clear of its trim */

typedef struct scene_marks {
    draw_list_t *draw_list;
    const tick_view_t *tick_view;
    float clarity;
} scene_marks_t;

/* Lines are at least a pixel wide, so in a tiny picture most would hide what they mark. */
static bool has_room(const draw_list_t *draw_list) {
    return draw_list->height >= 150;
}

/* ---- Contacts -------------------------------------------------------------------------------- */

/* An arrow along the normal of each thing that the hero touches, from where it touches. */

#define ARROW_LENGTH 0.8f /* as it appears, whichever way it points */
#define ARROW_WIDTH 4.5f
#define BODY_MARGIN 1.2f /* in radii: the helmet and the arms stand out of the capsule */
#define FACE_MARGIN 1.6f /* and the ears too */

static sc_vec3 as_seen(sc_vec3 offset, sc_vec3 toward_camera) {
    return vec_mul_add(offset, toward_camera, -vec_dot(offset, toward_camera));
}

static bool overlaps_body(const draw_list_t *draw_list, sc_character_capsule body, sc_vec3 point,
                          float margin) {
    const sc_vec3 low = vec_add_y(body.foot, body.radius);
    const sc_vec3 toward = draw_list_toward_camera(draw_list, low);
    const sc_vec3 spine = as_seen(vec3(0, body.height - 2 * body.radius, 0), toward);
    const sc_vec3 offset = as_seen(vec_sub(point, low), toward);
    const float up = clampf(vec_dot(offset, spine) / maxf(vec_dot(spine, spine), 1e-6f), 0, 1);
    return vec_distance(offset, vec_scale(spine, up)) < margin * body.radius;
}

/* Close to the camera, a length in metres would cross the whole picture. */
static void draw_arrow(draw_list_t *draw_list, sc_vec3 root, sc_vec3 normal, float length,
                       line_style_t style) {
    const float shown = minf(length, debug_line_width(draw_list, root, 20 * style.width));
    debug_draw_arrow(
        draw_list, root,
        vec_mul_add(root, normal, shown / debug_foreshortening(draw_list, root, normal)), style);
}

/* It runs through the capsule, so it is bold only where it is clear of the body. */
static void draw_sideways(draw_list_t *draw_list, sc_character_capsule body,
                          const sc_contact *contact, rgba_t colour) {
    enum {
        MAX_STEPS = 32
    };
    sc_vec3 clear = contact->point;
    for (int32_t i = 0; i < MAX_STEPS && overlaps_body(draw_list, body, clear, BODY_MARGIN); i++) {
        clear = vec_mul_add(clear, contact->normal, body.height / 20);
    }
    debug_draw_line(draw_list, contact->point, clear,
                    (line_style_t){colour_fade(colour, 0.7f), 1.8f, true});
    draw_arrow(draw_list, clear, contact->normal, ARROW_LENGTH,
               (line_style_t){colour, ARROW_WIDTH, true});
}

/* The normal of a floor or a ceiling runs the length of the body. So it is a short arrow over the
 * feet or the head, from a ring that lies on the surface. */
static void draw_upright(draw_list_t *draw_list, sc_character_capsule body,
                         const sc_contact *contact, rgba_t colour) {
    const sc_vec3 root = vec_mul_add(contact->point, contact->normal, OVERLAY_LIFT);
    const sc_vec3 across =
        vec_scale(vec_normalize(as_seen(draw_list->camera.right, contact->normal)), body.radius);
    debug_draw_arc(
        draw_list,
        &(sc_transform){.at = root, .x = across, .z = vec_cross(across, contact->normal)}, 0, 360,
        (line_style_t){colour_fade(colour, 0.8f), 1.8f, false});
    draw_arrow(draw_list, root, contact->normal, 0.22f * body.height,
               (line_style_t){colour, 0.65f * ARROW_WIDTH, true});
}

static void draw_contact(const scene_marks_t *marks, const mark_t *mark) {
    const sc_character_capsule body = {mark->mover->foot, mark->mover->radius, mark->mover->height};
    const sc_contact_class kind = mark->contact->kind;
    if (marks->clarity > 0) {
        (kind == SC_CONTACT_WALL || kind == SC_CONTACT_STEEP ? draw_sideways : draw_upright)(
            marks->draw_list, body, mark->contact, rgb(mark->colour));
    }
}

/* ---- Fans ------------------------------------------------------------------------------------ */

#define TINY_FAN_STRENGTH 0.55f
#define OUT_OF_REACH 1.65f /* above the hero */
#define WALL_WIDTH 2.1f
#define MIN_PILLAR_HEIGHT 0.46f
#define SMALL_TOP 4.5f /* from corner to corner */
#define BUMP 0.08f     /* a mesh's floor that is rougher than this would make the rim jagged */
#define BROAD_FLOOR 0.8f

enum {
    MAX_WHOLE_TOPS = 16
};

typedef struct fan_style {
    draw_list_t *draw_list;
    const tick_view_t *tick_view;
    const mark_t *mark;
    int32_t tops[MAX_WHOLE_TOPS]; /* the solids whose whole top has been drawn */
    size_t top_count;
} fan_style_t;

/* It fades with distance. In a tiny picture it is one flat colour, which a terminal's palette does
 * not break into bands. Only paleness tells a green fan from grass. */
static rgba_t fill_at(const fan_style_t *style, sc_vec3 at) {
    const sc_vision_cone *cone = style->mark->cone;
    const rgba_t pale = colour_mix(rgb(style->mark->colour), rgb(PALETTE_WHITE),
                                   style->mark->colour == PALETTE_GREEN ? 0.6f : 0.15f);
    const float strength = lerpf(0.46f, 0.22f, vec_xz_distance(cone->foot, at) / cone->range);
    return colour_fade(pale, has_room(style->draw_list)
                                 ? strength * (style->mark->is_minor ? 0.65f : 1)
                                 : TINY_FAN_STRENGTH);
}

/* The rim has a dark line beside it, to show on any ground. */
static void draw_rim(const fan_style_t *style, sc_vec3 from, sc_vec3 to, sc_vec3 middle) {
    draw_list_t *draw_list = style->draw_list;
    const sc_vec3 across = vec_normalize(vec_cross(vec_sub(to, from), vec3(0, 1, 0)));
    const float side = vec_dot(across, vec_sub(from, middle)) > 0 ? 1 : -1;
    const sc_vec3 out = vec_scale(across, side * debug_line_width(draw_list, from, 2.2f));
    const rgba_t bright = colour_mix(rgb(style->mark->colour), rgb(PALETTE_WHITE), 0.45f);
    debug_draw_line(draw_list, vec_add(from, out), vec_add(to, out),
                    (line_style_t){colour_with_alpha(PALETTE_INK, 0.7f), 2, false});
    debug_draw_line(draw_list, from, to, (line_style_t){bright, 2.2f, false});
}

static void fill_patch(const fan_style_t *style, const sc_cone_patch *patch, float strength) {
    sc_vec3 at[SC_CONE_MAX_CORNERS];
    rgba_t fills[SC_CONE_MAX_CORNERS];
    sc_vec3 middle = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        at[i] = vec_add_y(patch->corners[i].at, patch->corners[i].lift + OVERLAY_LIFT);
        fills[i] = colour_fade(fill_at(style, at[i]), strength);
        middle = vec_mul_add(middle, at[i], 1 / (float)patch->count);
    }
    for (uint32_t i = 1; i + 1 < patch->count; i += 2) {
        const uint32_t last = i + 2 < patch->count ? i + 2 : i + 1;
        debug_draw_patch(style->draw_list, (sc_vec3[]){at[0], at[i], at[i + 1], at[last]},
                         (rgba_t[]){fills[0], fills[i], fills[i + 1], fills[last]});
    }
    for (uint32_t i = 0; i < patch->count && has_room(style->draw_list); i++) {
        if (patch->corners[i].on_rim) {
            draw_rim(style, at[i], at[(i + 1) % patch->count], middle);
        }
    }
}

static bool is_above_both(const fan_style_t *style, float y) {
    const float reach = tick_view_hero(style->tick_view)->mover.ground_point.y + OUT_OF_REACH;
    return y >= maxf(reach, style->mark->cone->foot.y + 0.5f);
}

/* On a wall or a pillar, above both the guard and the hero's reach, a fan would only hide what is
 * below. */
static bool is_out_of_reach(const fan_style_t *style, const sc_solid_desc *solid, float y) {
    const sc_vec3 size = vec_sub(solid->box.high, solid->box.low);
    return is_above_both(style, y) &&
           (solid->kind == SC_SOLID_GRID || minf(size.x, size.z) < WALL_WIDTH);
}

/* The face's plane goes on as floor in two directions at right angles, as a lid, a tread or a
 * moulding does not. */
static bool is_broad(const sc_query_world *query_world, const sc_hit *floor) {
    const sc_vec3 normal = sc_query_triangle(query_world, floor->triangle).normal;
    bool goes_on[2] = {false, false};
    for (int32_t side = 0; side < 4; side++) {
        const sc_vec3 step = vec_scale(sc_yaw_direction(90 * (float)side), BROAD_FLOOR);
        const sc_vec3 spot =
            vec_add_y(vec_add(floor->point, step), -vec_dot(step, normal) / normal.y);
        sc_hit hit;
        goes_on[side % 2] |=
            sc_cast_ray(query_world, vec_add_y(spot, BUMP), vec_add_y(spot, -BUMP), &hit);
    }
    return goes_on[0] && goes_on[1];
}

/* Imported art is full of small ledges. Those that are watched get a faint tint, and only level
 * floor gets the rim. */
static void fill_on_mesh(const fan_style_t *style, sc_cone_patch patch, const sc_hit *floor) {
    const sc_vision_cone *cone = style->mark->cone;
    const bool is_ledge =
        fabsf(floor->point.y - cone->foot.y) > BUMP && !is_broad(&cone->query_world, floor);
    const sc_vec3 normal = sc_query_triangle(&cone->query_world, floor->triangle).normal;
    bool is_rough = is_ledge;
    for (uint32_t i = 0; i < patch.count; i++) {
        const sc_vec3 offset = vec_sub(patch.corners[i].at, floor->point);
        is_rough |= patch.corners[i].lift > BUMP ||
                    minf(fabsf(offset.y), fabsf(vec_dot(offset, normal))) > BUMP;
    }
    for (uint32_t i = 0; i < patch.count && is_rough; i++) {
        patch.corners[i].on_rim = false;
        patch.corners[i].lift = 0;
    }
    if (!is_ledge || !is_above_both(style, floor->point.y)) {
        fill_patch(style, &patch, is_ledge ? 0.5f : 1);
    }
}

static const sc_solid_desc *solid_at(const fan_style_t *style, sc_vec3 at, sc_hit *hit) {
    return sc_cast_ray(&style->mark->cone->query_world, vec_add_y(at, 0.1f), vec_add_y(at, -0.1f),
                       hit)
               ? tick_view_solid_of(style->tick_view, hit->triangle)
               : NULL;
}

/* Samples would round off the corners of a small top, so one that is wholly watched is drawn as it
 * is, once. False for any other. */
static bool fill_whole_top(fan_style_t *style, const sc_solid_desc *solid, const sc_hit *hit) {
    for (size_t i = 0; i < style->top_count; i++) {
        if (style->tops[i] == hit->solid) {
            return true;
        }
    }
    const sc_aabb box = solid->box;
    if (solid->movable || vec_xz_distance(box.low, box.high) > SMALL_TOP ||
        style->top_count == MAX_WHOLE_TOPS) {
        return false;
    }
    sc_cone_patch whole = {.count = 4};
    for (uint32_t i = 0; i < whole.count; i++) {
        const sc_vec3 corner = {i < 2 ? box.low.x : box.high.x, box.high.y,
                                i % 3 == 0 ? box.low.z : box.high.z};
        whole.corners[i] = (sc_cone_corner){corner, .on_rim = true};
        if (!sc_vision_cone_covers(style->mark->cone, vec_lerp(corner, hit->point, 0.05f),
                                   hit->triangle)) {
            return false;
        }
    }
    style->tops[style->top_count++] = hit->solid;
    fill_patch(style, &whole, 1);
    return true;
}

static void draw_patch(void *context, const sc_cone_patch *patch) {
    fan_style_t *style = context;
    const sc_vision_cone *cone = style->mark->cone;
    const sc_vec3 at = vec_lerp(patch->corners[0].at, patch->corners[2].at, 0.5f);
    if (at.y > style->draw_list->ceiling) {
        return;
    }
    sc_hit hit;
    const sc_solid_desc *solid = solid_at(style, patch->corners[0].at, &hit);
    if (solid && solid->kind == SC_SOLID_MESH) {
        fill_on_mesh(style, *patch, &hit);
        return;
    }
    solid = at.y > cone->foot.y + MIN_PILLAR_HEIGHT ? solid_at(style, at, &hit) : NULL;
    if (!solid || !sc_solid_is_block(solid) ||
        !(is_out_of_reach(style, solid, at.y) || fill_whole_top(style, solid, &hit))) {
        fill_patch(style, patch, 1);
    }
}

static bool is_in_picture(const void *draw_list, sc_vec3 place, float radius) {
    return draw_list_shows(draw_list, place, radius);
}

static void draw_fan(const scene_marks_t *marks, const mark_t *mark) {
    sc_vision_cone cone = *mark->cone;
    cone.is_in_view = is_in_picture;
    cone.view = marks->draw_list;
    if (draw_list_shows(marks->draw_list, cone.foot, cone.range)) {
        sc_vision_cone_visit(&cone, draw_patch,
                             &(fan_style_t){marks->draw_list, marks->tick_view, .mark = mark});
    }
}

/* ---- Lines and areas ------------------------------------------------------------------------- */

#define RING_DROP 2.5f /* ground further below a ring than this does not carry it */
#define SMALL_RING 0.5f
#define OTHER_STOREY 2.5f
#define ARROW_HEAD_ROOM 0.25f
#define WIDE_AREA 8.0f /* from corner to corner */

static line_style_t style_of(const mark_t *mark) {
    return (line_style_t){colour_with_alpha(mark->colour, mark->opacity), mark->stroke.width,
                          mark->stroke.on_top};
}

/* The first point on the way to `to` that does not lie over an actor in the picture. */
static sc_vec3 clear_of(const scene_marks_t *marks, int32_t actor, sc_vec3 from, sc_vec3 to,
                        float margin) {
    const sc_character_capsule body = character_body(marks->tick_view, actor);
    const int32_t steps = (int32_t)minf(vec_distance(from, to) / 0.05f, 400);
    for (int32_t i = 0; i < steps; i++) {
        const sc_vec3 point = vec_lerp(from, to, (float)i / (float)steps);
        if (!overlaps_body(marks->draw_list, body, point, margin)) {
            return point;
        }
    }
    return to;
}

static void draw_line(const scene_marks_t *marks, const mark_t *mark) {
    const stroke_t *stroke = &mark->stroke;
    sc_vec3 from = vec_add_y(mark->at, OVERLAY_LIFT);
    sc_vec3 to = vec_add_y(mark->to, OVERLAY_LIFT);
    if (stroke->joins_actors) {
        from = clear_of(marks, mark->actor, from, to, FACE_MARGIN);
        to = clear_of(marks, mark->other, to, from, stroke->has_head ? 1 : FACE_MARGIN);
    }
    line_style_t style = style_of(mark);
    if (stroke->outlined) {
        debug_draw_dashes(
            marks->draw_list, from, to, stroke->dash, stroke->phase,
            (line_style_t){colour_with_alpha(PALETTE_INK, 0.6f), style.width + 2.6f, style.on_top});
        style.colour = colour_mix(style.colour, rgb(PALETTE_WHITE), 0.4f);
    }
    if (stroke->dash > 0) {
        debug_draw_dashes(marks->draw_list, from, to, stroke->dash, stroke->phase, style);
    } else {
        debug_draw_line(marks->draw_list, from, to, style);
    }
    if (stroke->has_head && vec_distance(from, to) > ARROW_HEAD_ROOM) {
        debug_draw_arrow(marks->draw_list,
                         vec_mul_add(to, vec_normalize(vec_sub(from, to)), ARROW_HEAD_ROOM), to,
                         style);
    }
}

/* Of a large one, only the arcs that have ground under them. */
static void draw_ring(const scene_marks_t *marks, const mark_t *mark) {
    enum {
        ARCS = 60,
        ARC_DEGREES = 360 / ARCS
    };
    const sc_vec3 centre = vec_add_y(mark->at, OVERLAY_LIFT);
    if (mark->radius < SMALL_RING || !mark->stroke.on_floor) {
        debug_draw_ring(marks->draw_list, centre, mark->radius, style_of(mark));
        return;
    }
    const sc_query_world query_world = sc_game_state_query_world(marks->tick_view->game);
    const sc_transform circle = transform_scale(transform_at(centre), mark->radius);
    for (int32_t i = 0; i < ARCS; i++) {
        const float from = (float)(i * ARC_DEGREES);
        const sc_vec3 middle =
            transform_point(&circle, sc_yaw_direction(from + 0.5f * ARC_DEGREES));
        sc_hit ground;
        if (draw_list_shows(marks->draw_list, middle, 0.1f * mark->radius) &&
            sc_cast_ray(&query_world, middle, vec_add_y(middle, -RING_DROP), &ground)) {
            debug_draw_arc(marks->draw_list, &circle, from, from + ARC_DEGREES, style_of(mark));
        }
    }
}

static void draw_area(const scene_marks_t *marks, const mark_t *mark) {
    const sc_aabb box = mark->box;
    const float y = box.low.y + OVERLAY_LIFT;
    const sc_vec3 corners[4] = {{box.low.x, y, box.low.z},
                                {box.low.x, y, box.high.z},
                                {box.high.x, y, box.high.z},
                                {box.high.x, y, box.low.z}};
    const rgba_t tint = colour_with_alpha(mark->colour, mark->opacity);
    if (!draw_list_shows(marks->draw_list, vec_lerp(corners[0], corners[2], 0.5f),
                         vec_distance(corners[0], corners[2]) / 2)) {
        return;
    }
    /* A wide box on another storey, such as one that catches a fall, would veil all below it. */
    const bool veils =
        vec_distance(corners[0], corners[2]) > WIDE_AREA &&
        fabsf(y - tick_view_hero(marks->tick_view)->mover.ground_point.y) > OTHER_STOREY;
    if (!veils) {
        debug_draw_band(marks->draw_list, corners, tint, tint, false);
    }
    for (size_t i = 0; i < 4 && mark->stroke.width > 0; i++) {
        debug_draw_dashes(marks->draw_list, corners[i], corners[(i + 1) % 4], 0.3f, 0,
                          (line_style_t){colour_with_alpha(mark->colour, veils ? 0.3f : 1),
                                         mark->stroke.width, false});
    }
}

/* ---- Signs and capsules ---------------------------------------------------------------------- */

static void draw_dot(draw_list_t *draw_list, sc_vec3 at, rgba_t colour) {
    const sc_transform rim =
        debug_draw_billboard(draw_list, at, debug_line_width(draw_list, at, 5.5f));
    const sc_transform dot = transform_scale(rim, 0.72f);
    const rgba_t ink = colour_with_alpha(PALETTE_INK, 0.7f);
    debug_draw_disc(draw_list, &rim, ink, ink);
    debug_draw_disc(draw_list, &dot, colour_mix(colour, rgb(PALETTE_WHITE), 0.4f), colour);
}

static void draw_circle(draw_list_t *draw_list, const sc_transform *disc, line_style_t style) {
    debug_draw_arc(draw_list, &(sc_transform){.at = disc->at, .x = disc->x, .z = disc->y}, 0, 360,
                   style);
}

static void draw_cross_hairs(draw_list_t *draw_list, sc_vec3 at, line_style_t style) {
    const sc_transform sight =
        debug_draw_billboard(draw_list, at, debug_line_width(draw_list, at, 5.5f));
    draw_circle(draw_list, &sight, style);
    for (int32_t hair = 0; hair < 4; hair++) {
        const sc_vec3 spoke = vec_scale(hair % 2 ? sight.x : sight.y, hair < 2 ? 1 : -1);
        debug_draw_line(draw_list, vec_mul_add(at, spoke, 0.5f), vec_mul_add(at, spoke, 1.7f),
                        style);
    }
}

/* A sign with no shape of its own is a dot. */
static void draw_sign(const scene_marks_t *marks, const mark_t *mark) {
    draw_list_t *draw_list = marks->draw_list;
    const rgba_t colour = colour_with_alpha(mark->colour, mark->opacity);
    if (!draw_list_shows(draw_list, mark->at, 0.5f)) {
        return;
    }
    if (mark->sign == SIGN_AIM) {
        draw_cross_hairs(draw_list, mark->at,
                         (line_style_t){colour_fade(colour, marks->clarity), 1.3f, false});
    } else if (mark->sign == SIGN_REMEMBERED) {
        const line_style_t style = {colour_fade(colour, 0.8f), 2.2f, false};
        debug_draw_ring(draw_list, vec_add_y(mark->at, OVERLAY_LIFT), 0.3f, style);
        debug_draw_ring(draw_list, vec_add_y(mark->at, OVERLAY_LIFT), 0.1f, style);
    } else {
        draw_dot(draw_list, vec_add_y(mark->at, 2 * OVERLAY_LIFT), colour);
    }
    if (mark->radius > 0) {
        const sc_transform disc = debug_draw_billboard(draw_list, mark->at, mark->radius);
        draw_circle(draw_list, &disc, (line_style_t){colour, 2, true});
    }
}

/* Its outline from the camera, and a hoop at each end of its straight part. The character hides
 * what is behind it or within it. */
static void draw_capsule(draw_list_t *draw_list, sc_character_capsule body, line_style_t style) {
    const sc_vec3 low = vec_add_y(body.foot, body.radius);
    const sc_vec3 high = vec_add_y(body.foot, body.height - body.radius);
    const sc_vec3 toward = draw_list_toward_camera(draw_list, low);
    const sc_vec3 square = vec_normalize(vec_cross(vec3(0, 1, 0), toward));
    const sc_vec3 side = vec_length(square) > 0 ? square : draw_list->camera.right;
    const sc_vec3 across = vec_scale(side, body.radius);
    const sc_vec3 up = vec_cross(toward, across);
    debug_draw_arc(draw_list, &(sc_transform){.at = high, .x = across, .z = up}, -90, 90, style);
    debug_draw_arc(draw_list, &(sc_transform){.at = low, .x = across, .z = up}, 90, 270, style);
    debug_draw_line(draw_list, vec_add(low, across), vec_add(high, across), style);
    debug_draw_line(draw_list, vec_sub(low, across), vec_sub(high, across), style);

    const line_style_t faint = {colour_fade(style.colour, 0.35f), 0.75f * style.width, false};
    debug_draw_ring(draw_list, low, body.radius, faint);
    debug_draw_ring(draw_list, high, body.radius, faint);
}

/* A model shows where the others are well enough. */
static void draw_character(const scene_marks_t *marks, const mark_t *mark) {
    if (mark->actor == tick_view_hero_actor(marks->tick_view) &&
        !sc_hero_is_absent(tick_view_hero(marks->tick_view))) {
        draw_capsule(
            marks->draw_list,
            (sc_character_capsule){mark->at, mark->mover->radius, mark->mover->height},
            (line_style_t){colour_with_alpha(mark->colour, 0.7f * marks->clarity), 1.4f, false});
    }
}

static void draw_mark(void *context, const mark_t *mark) {
    static void (*const DRAW[])(const scene_marks_t *, const mark_t *) = {
        [MARK_AREA] = draw_area,      [MARK_FAN] = draw_fan,   [MARK_LINE] = draw_line,
        [MARK_RING] = draw_ring,      [MARK_SIGN] = draw_sign, [MARK_CHARACTER] = draw_character,
        [MARK_CONTACT] = draw_contact};
    const scene_marks_t *marks = context;
    if (mark->kind <= MARK_FAN || has_room(marks->draw_list)) {
        DRAW[mark->kind](marks, mark);
    }
}

void marks_draw(draw_list_t *draw_list, const overlay_input_t *input, float clarity) {
    overlay_input_t own = *input;
    own.layers &= ~(LAYER_BIT(LAYER_LABELS) | LAYER_BIT(LAYER_PROPS));
    overlays_draw(&own, draw_mark, &(scene_marks_t){draw_list, input->tick_view, clarity});
}
