/* Which panels a picture gets, and where. They keep to the corners, away from the hero. */
#include "scene/hud/panels.h"
#include "view/language.h"

#define MARGIN 16.0f
#define GAP 8.0f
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

typedef struct hud_layout {
    const hud_t *hud;
    rect_t area;
    bool narrow, low;
    occupied_rects_t panels;
} hud_layout_t;

static rect_t note(hud_layout_t *layout, rect_t panel) {
    if (rect_height(panel) > 0) {
        layout->panels.rects[layout->panels.count++] = panel;
    }
    return panel;
}

/* Returns how far left the panels at the top reach. */
static float draw_right_side(hud_layout_t *layout) {
    const hud_t *hud = layout->hud;
    const bool brief = layout->narrow || layout->low;
    rect_t area = layout->area;
    const vec2_t corner = {area.right, area.top};
    if (hud->view == LEVEL_VIEW_SPRITE) {
        return draw_anim_panel(hud, corner, brief).left;
    }
    if (hud->view == LEVEL_VIEW_FOLLOW) {
        const float side = clampf(minf(rect_width(area), rect_height(area)) * 0.35f, 110, 236);
        area.bottom = note(layout, draw_minimap(hud, xy(area.right, area.bottom), side)).top - GAP;
    }
    if (hud->guard == SC_NO_GUARD) {
        return area.right;
    }
    return note(layout, draw_bt_panel(hud, corner, layout->low ? 0 : rect_height(area), brief))
        .left;
}

/* Two runs have one caption. Returns how far down it reaches. */
static float draw_top_left(hud_layout_t *layout, float width) {
    const hud_t *hud = layout->hud;
    vec2_t corner = {layout->area.left, layout->area.top};
    if (hud->other) {
        corner.y = note(layout, draw_versus_label(hud, corner, width)).bottom + GAP;
    }
    if (hud->captioned && !hud->is_b) {
        corner.y = note(layout, draw_caption(hud, corner, width)).bottom + GAP;
    }
    if (hud->captioned) {
        corner.y = note(layout, draw_changes(hud, corner, width)).bottom;
    }
    return corner.y;
}

void hud_draw(const hud_t *hud) {
    if (hud->canvas.scale < MIN_SCALE) {
        return;
    }
    const rect_t whole = canvas_bounds(&hud->canvas);
    if (hud->other) {
        canvas_fill(&hud->canvas,
                    sdf_box(canvas_snap(&hud->canvas, rect_at(0, 0, whole.right, 4)), 0),
                    rgb(hud->is_b ? HUD_RUN_B : HUD_RUN_A));
    }
    hud_layout_t layout = {hud, .narrow = rect_width(whole) < ROOMY_WIDTH,
                           .low = rect_height(whole) < ROOMY_HEIGHT};
    const bool brief = layout.narrow || layout.low;
    layout.area = rect_grow(whole, brief ? -MARGIN * 0.7f : -MARGIN);

    const float width = minf(draw_right_side(&layout) - GAP - layout.area.left, MAX_CAPTION_WIDTH);
    const float below = draw_top_left(&layout, width);
    if (hud->view != LEVEL_VIEW_SPRITE) {
        note(&layout, draw_vitals(hud, xy(layout.area.left, layout.area.bottom), brief));
        draw_badges(hud, &layout.panels);
    }
    const float middle = rect_width(layout.area) - 2 * width;
    if (brief || middle < MIN_TOAST_WIDTH) {
        draw_toasts(hud, xy(layout.area.left, below), ALIGN_LEFT, width, 2);
    } else {
        draw_toasts(hud, xy(rect_centre(whole).x, layout.area.top + 4), ALIGN_MIDDLE, middle, 3);
    }
}
