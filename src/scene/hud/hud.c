/* Which panels a picture gets, and where. They keep to the corners, away from the hero. */
#include "scene/hud/panels.h"
#include "view/language.h"

#define MARGIN 16.0f
#define GAP 8.0f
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

const char *hud_title(const level_t *place) {
    return language_in_use() == LANGUAGE_KOREAN ? place->korean.title : place->english.title;
}

typedef struct hud_layout {
    const hud_t *over;
    rect_t area;
    bool narrow, low;
    occupied_rects_t panels;
} hud_layout_t;

static rect_t note(hud_layout_t *page, rect_t panel) {
    if (rect_height(panel) > 0) {
        page->panels.rects[page->panels.count++] = panel;
    }
    return panel;
}

/* Returns how far left the panels at the top reach. */
static float draw_right_side(hud_layout_t *page) {
    const hud_t *over = page->over;
    const bool brief = page->narrow || page->low;
    rect_t area = page->area;
    const vec2_t corner = {area.right, area.top};
    if (over->view == LEVEL_VIEW_SPRITE) {
        return draw_anim_panel(over, corner, brief).left;
    }
    if (over->view == LEVEL_VIEW_FOLLOW) {
        const float side = clampf(minf(rect_width(area), rect_height(area)) * 0.35f, 110, 236);
        area.bottom = note(page, draw_minimap(over, xy(area.right, area.bottom), side)).top - GAP;
    }
    if (over->guard == SC_NO_GUARD) {
        return area.right;
    }
    return note(page, draw_bt_panel(over, corner, page->low ? 0 : rect_height(area), brief)).left;
}

/* Two runs have one caption. Returns how far down it reaches. */
static float draw_top_left(hud_layout_t *page, float width) {
    const hud_t *over = page->over;
    vec2_t corner = {page->area.left, page->area.top};
    if (over->rival) {
        corner.y = note(page, draw_versus_label(over, corner, width)).bottom + GAP;
    }
    if (over->captioned && !over->is_b) {
        corner.y = note(page, draw_caption(over, corner, width)).bottom + GAP;
    }
    if (over->captioned) {
        corner.y = note(page, draw_changes(over, corner, width)).bottom;
    }
    return corner.y;
}

void hud_draw(const hud_t *over) {
    if (over->on.scale < MIN_SCALE) {
        return;
    }
    const rect_t whole = canvas_bounds(&over->on);
    if (over->rival) {
        canvas_fill(&over->on, sdf_box(canvas_snap(&over->on, rect_at(0, 0, whole.right, 4)), 0),
                    rgb(over->is_b ? HUD_RUN_B : HUD_RUN_A));
    }
    hud_layout_t page = {over, .narrow = rect_width(whole) < ROOMY_WIDTH,
                         .low = rect_height(whole) < ROOMY_HEIGHT};
    const bool brief = page.narrow || page.low;
    page.area = rect_grow(whole, brief ? -MARGIN * 0.7f : -MARGIN);

    const float width = minf(draw_right_side(&page) - GAP - page.area.left, MAX_CAPTION_WIDTH);
    const float below = draw_top_left(&page, width);
    if (over->view != LEVEL_VIEW_SPRITE) {
        note(&page, draw_vitals(over, xy(page.area.left, page.area.bottom), brief));
        draw_badges(over, &page.panels);
    }
    if (brief) {
        draw_toasts(over, xy(page.area.left, below), ALIGN_LEFT, width, 2);
    } else {
        draw_toasts(over, xy(rect_centre(whole).x, page.area.top + 4), ALIGN_MIDDLE,
                    rect_width(page.area) - 2 * width, 3);
    }
}
