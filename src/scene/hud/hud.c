/* Which panels a picture gets, and where. They keep to the corners, and slide along the edges to
 * let a character by. */
#include "scene/hud/panels.h"
#include "view/language.h"

#define MARGIN 16.0f
#define GAP 8.0f
#define SHORT_SLIDE 90.0f
#define MIN_TOAST_WIDTH 280.0f
#define MAX_CAPTION_WIDTH 400.0f
#define LEGIBLE_SCALE 0.8f
#define MIN_SCALE 0.1f /* below which there are no panels */

/* With less room than this, panels are brief; they shrink rather than have less than the least. */
#define ROOMY_WIDTH 960.0f
#define ROOMY_HEIGHT 540.0f
#define MIN_WIDTH 580.0f
#define MIN_HEIGHT 400.0f

float hud_scale(const image_t *picture, const image_t *pane) {
    const float fit = minf((float)maxi(picture->width, picture->height) / 1280,
                           (float)mini(picture->width, picture->height) / 720);
    const float legible = maxf(fit, minf(fit * 1.7f, LEGIBLE_SCALE));
    return minf(legible, minf((float)pane->width / MIN_WIDTH, (float)pane->height / MIN_HEIGHT));
}

const char *hud_title(const level_t *level) {
    return language_in_use() == LANGUAGE_KOREAN ? level->korean.title : level->english.title;
}

/* Gives its usual place, or an empty box at the top of the room if it had nowhere to go. */
static rect_t lay_panel(const hud_t *hud, hud_layout_t *layout, hud_panel_fn *draw, rect_t room,
                        bool brief) {
    const hud_t measuring = hud_measuring(hud);
    const rect_t wanted = draw(&measuring, room, brief);
    rect_t placed = wanted;
    /* A large one would end up in the middle of things, so it gives way instead. */
    const bool is_large = draw == draw_changes || (draw == draw_bt_panel && rect_height(room) > 0);
    const float reach =
        is_large ? SHORT_SLIDE : rect_width(layout->area) + rect_height(layout->area);
    if (rect_height(wanted) > 0 && layout_place_panel(layout, &placed, reach)) {
        const hud_t moved = hud_moved(hud, wanted, placed);
        draw(&moved, room, brief);
        return wanted;
    }
    return rect_at(room.right, room.top - GAP, 0, 0);
}

/* Returns how far left the panel at the top reaches. */
static float draw_right_side(const hud_t *hud, hud_layout_t *layout, bool brief, bool low) {
    rect_t room = layout->area;
    if (hud->view == LEVEL_VIEW_SPRITE) {
        return lay_panel(hud, layout, draw_anim_panel, room, brief).left;
    }
    if (hud->view == LEVEL_VIEW_FOLLOW) {
        room.bottom -= rect_height(lay_panel(hud, layout, draw_minimap, room, brief)) + GAP;
    }
    if (hud->overlays.guard == SC_NO_GUARD) {
        return room.right;
    }
    const rect_t one_row = rect_at(room.left, room.top, rect_width(room), 0);
    const rect_t tree = lay_panel(hud, layout, draw_bt_panel, low ? one_row : room, brief);
    return rect_height(tree) > 0 ? tree.left
                                 : lay_panel(hud, layout, draw_bt_panel, one_row, true).left;
}

/* Two runs have one caption. Returns how far down it reaches. */
static float draw_top_left(const hud_t *hud, hud_layout_t *layout, float width) {
    hud_panel_fn *const panels[] = {hud->other ? draw_versus_label : NULL,
                                    hud->captioned && !hud->is_b ? draw_caption : NULL,
                                    hud->captioned ? draw_changes : NULL};
    rect_t room = layout->area;
    room.right = room.left + width;
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        room.top =
            panels[i] ? lay_panel(hud, layout, panels[i], room, false).bottom + GAP : room.top;
    }
    return room.top;
}

void hud_draw(const hud_t *hud, hud_layout_t *layout) {
    const rect_t whole = canvas_bounds(&hud->canvas);
    const bool low = rect_height(whole) < ROOMY_HEIGHT;
    const bool brief = low || rect_width(whole) < ROOMY_WIDTH;
    const rect_t area = rect_grow(whole, brief ? -MARGIN * 0.7f : -MARGIN);
    layout_start(layout, hud, area);
    if (hud->canvas.scale < MIN_SCALE) {
        return;
    }
    if (hud->other) {
        canvas_fill(&hud->canvas,
                    sdf_box(canvas_snap(&hud->canvas, rect_at(0, 0, whole.right, 4)), 0),
                    rgb(hud->is_b ? HUD_RUN_B : HUD_RUN_A));
    }
    const float width =
        minf(draw_right_side(hud, layout, brief, low) - GAP - area.left, MAX_CAPTION_WIDTH);
    const float below = draw_top_left(hud, layout, width);
    if (hud->view != LEVEL_VIEW_SPRITE) {
        lay_panel(hud, layout, draw_vitals, area, brief);
        draw_badges(hud, layout);
    }
    const float middle = rect_width(area) - 2 * width;
    if (brief || middle < MIN_TOAST_WIDTH) {
        draw_toasts(hud, layout, xy(area.left, below), ALIGN_LEFT, width, 2);
    } else {
        draw_toasts(hud, layout, xy(rect_centre(whole).x, area.top + 4), ALIGN_MIDDLE, middle, 3);
    }
}
