/* The overlays' labels in a picture: badges and bubbles that follow the characters about. */
#include "scene/hud/panels.h"

#define BADGE_HEIGHT 20.0f
#define METER_ROOM 8.0f /* under a badge */
#define BUBBLE_HEIGHT 30.0f
#define TAIL_LENGTH 9.0f
#define LABEL_LIFT 4.0f
#define LABEL_REACH 130.0f /* by which one may stray to find room */
#define MINOR_REACH 60.0f

static const hud_text_style_t BADGE_STYLE = {12, PALETTE_INK, true, ALIGN_MIDDLE, .max_width = 200};
static const hud_text_style_t BUBBLE_STYLE = {16, PALETTE_INK, .bold = true, .align = ALIGN_MIDDLE};

typedef struct badge_painter {
    const hud_t *hud;
    hud_layout_t *layout;
} badge_painter_t;

static rect_t box_above(rect_t under, float width, float height) {
    return rect_at(rect_centre(under).x - width / 2, under.top - LABEL_LIFT - height, width,
                   height);
}

/* From the part of a box that is nearest to `target`, and never into that. */
static sdf_shape_t tail_toward(rect_t box, rect_t target) {
    const float half = rect_height(box) / 2;
    const vec2_t aim = rect_centre(target);
    const vec2_t root = {clampf(aim.x, box.left + half, box.right - half), box.top + half};
    const vec2_t nearest = {clampf(root.x, target.left, target.right),
                            clampf(root.y, target.top, target.bottom)};
    const float length = minf(vec2_length(vec2_sub(nearest, root)), half + TAIL_LENGTH);
    return sdf_limb(root, 0.6f * half,
                    vec2_mul_add(root, vec2_normalize(vec2_sub(aim, root)), length), 0.5f);
}

/* Gives the room that it took, which is empty if there was none. */
static rect_t draw_badge(const badge_painter_t *painter, const mark_t *mark, rect_t body,
                         const char *text) {
    const hud_t *hud = painter->hud;
    const float suspicion = mark->label->suspicion;
    rect_t box = box_above(body, hud_text_width(hud, BADGE_STYLE, text) + 17,
                           BADGE_HEIGHT + (suspicion > 0 ? METER_ROOM : 0));
    if (!layout_place_label(painter->layout, &box, mark->is_minor ? MINOR_REACH : LABEL_REACH)) {
        return (rect_t){0};
    }
    const rect_t pill = rect_at(box.left, box.top, rect_width(box), BADGE_HEIGHT);
    const sdf_shape_t parts[] = {sdf_box(canvas_snap(&hud->canvas, pill), BADGE_HEIGHT),
                                 tail_toward(pill, body)};
    hud_sticker(hud, parts, suspicion > 0 ? 1 : COUNT_OF(parts), mark->colour);
    hud_text(hud, rect_centre(pill), BADGE_STYLE, text);
    if (suspicion > 0) {
        const vec2_t middle = {rect_centre(box).x, box.bottom - 3};
        hud_meter(hud, rect_around(middle, minf(rect_width(box), 40), 4), suspicion,
                  PALETTE_YELLOW);
    }
    return box;
}

static void draw_bubble(const badge_painter_t *painter, const mark_t *mark, rect_t badge) {
    const actor_label_t *label = mark->label;
    const float width = hud_text_width(painter->hud, BUBBLE_STYLE, label->speech) + 22;
    rect_t room = box_above(badge, width * POP_ZOOM, BUBBLE_HEIGHT * POP_ZOOM + TAIL_LENGTH);
    if (!layout_place_label(painter->layout, &room, LABEL_REACH)) {
        return;
    }
    const vec2_t middle = rect_centre(room);
    const hud_t bubble = hud_popping(painter->hud, middle, label->speech_age, SPEECH_TICKS);
    const rect_t box = rect_around(xy(0, 0), width, BUBBLE_HEIGHT);
    const sdf_shape_t parts[] = {
        sdf_box(box, 11), tail_toward(box, rect_shift(rect_grow(badge, 2), -middle.x, -middle.y))};
    hud_text_style_t style = BUBBLE_STYLE;
    style.colour = label->is_fighting ? 0xc4202c : style.colour;
    hud_sticker(&bubble, parts, COUNT_OF(parts), HUD_PAPER);
    hud_text(&bubble, xy(0, 0), style, label->speech);
}

/* The watched guard, once it is alert, is pointed to even when it is out of sight. */
static void draw_label(void *context, const mark_t *mark) {
    const badge_painter_t *painter = context;
    const hud_t *hud = painter->hud;
    const bool matters = mark->actor == hud->overlays.guard && mark->label->is_alert;
    rect_t body;
    if (!layout_find_actor(hud, mark->actor, &body) ||
        (!matters && (!rect_overlaps(body, canvas_bounds(&hud->canvas)) ||
                      layout_actor_is_hidden(hud, mark->actor)))) {
        return;
    }
    if (mark->actor >= 0 && mark->is_minor && mark->label->is_routine &&
        hud->view == LEVEL_VIEW_QUARTER && layout_actor_is_behind_walls(hud, mark->actor)) {
        return;
    }
    rect_t badge = draw_badge(painter, mark, body, mark->label->text.text);
    if (rect_height(badge) == 0 && !mark->label->is_routine) {
        badge = draw_badge(painter, mark, body, mark->label->brief);
    }
    if (rect_height(badge) > 0 && mark->label->speech) {
        draw_bubble(painter, mark, badge);
    }
}

void draw_badges(const hud_t *hud, hud_layout_t *layout) {
    overlay_input_t input = hud->overlays;
    input.layers &= LAYER_BIT(LAYER_USUAL) | LAYER_BIT(LAYER_LABELS);
    overlays_draw(&input, draw_label, &(badge_painter_t){hud, layout});
}
