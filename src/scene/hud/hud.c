/* Which panels a picture gets, and where. They keep to the corners, away from the hero. */
#include "scene/hud/panels.h"
#include "words/language.h"

#define MARGIN 16.0f
#define GAP 8.0f
#define WIDEST_CAPTION 400.0f
#define LEGIBLE_SCALE 0.8f

/* With less room than this, panels are brief; with less than the last, there are none. */
#define ROOMY_WIDTH 960.0f
#define ROOMY_HEIGHT 540.0f
#define LEAST_SCALE 0.35f

float hud_scale(int32_t width, int32_t height) {
    const float fit = minf((float)maxi(width, height) / 1280, (float)mini(width, height) / 720);
    return maxf(fit, minf(fit * 1.7f, LEGIBLE_SCALE));
}

const char *hud_title(const level *place) {
    return language_in_use() == LANGUAGE_KOREAN ? place->korean.title : place->english.title;
}

typedef struct layout {
    const hud *over;
    rect area;
    bool narrow, low;
    clutter panels;
} layout;

static rect note(layout *page, rect panel) {
    if (rect_height(panel) > 0) {
        page->panels.rects[page->panels.count++] = panel;
    }
    return panel;
}

/* Returns how far left the panels at the top reach. */
static float draw_right_side(layout *page) {
    const hud *over = page->over;
    const bool brief = page->narrow || page->low;
    rect area = page->area;
    const point corner = {area.right, area.top};
    if (over->view == LEVEL_VIEW_SPRITE) {
        return draw_motions(over, corner, brief).left;
    }
    if (over->view == LEVEL_VIEW_FOLLOW) {
        const float side = clampf(minf(rect_width(area), rect_height(area)) * 0.35f, 110, 236);
        area.bottom = note(page, draw_minimap(over, xy(area.right, area.bottom), side)).top - GAP;
    }
    if (over->guard == SC_NO_GUARD) {
        return area.right;
    }
    return note(page, draw_tree(over, corner, page->low ? 0 : rect_height(area), brief)).left;
}

static void draw_bottom_left(layout *page) {
    const hud *over = page->over;
    point corner = {page->area.left, page->area.bottom};
    if (over->view != LEVEL_VIEW_SPRITE) {
        corner.y = note(page, draw_vitals(over, corner, page->narrow || page->low)).top - GAP;
    }
    if (over->captioned && over->rival && !over->is_b) {
        note(page, draw_caption(over, point_shift(corner, 0, -CAPTION_HEIGHT),
                                rect_width(page->area) / 2));
    }
}

/* Returns how far down they reach. */
static float draw_top_left(layout *page, float width) {
    const hud *over = page->over;
    point corner = {page->area.left, page->area.top};
    if (over->rival) {
        corner.y = note(page, draw_versus_label(over, corner, width)).bottom + GAP;
    } else if (over->captioned) {
        corner.y = note(page, draw_caption(over, corner, width)).bottom + GAP;
    }
    if (over->captioned && !over->is_b) {
        corner.y = note(page, draw_changes(over, corner, width)).bottom;
    }
    return corner.y;
}

void hud_draw(const hud *over) {
    if (over->on.scale < LEAST_SCALE) {
        return;
    }
    const rect whole = canvas_bounds(&over->on);
    if (over->rival) {
        canvas_fill(&over->on, shape_box(canvas_snap(&over->on, rect_at(0, 0, whole.right, 4)), 0),
                    rgb(over->is_b ? HUD_RUN_B : HUD_RUN_A));
    }
    layout page = {over, .narrow = rect_width(whole) < ROOMY_WIDTH,
                   .low = rect_height(whole) < ROOMY_HEIGHT};
    const bool brief = page.narrow || page.low;
    page.area = rect_grow(whole, brief ? -MARGIN * 0.7f : -MARGIN);

    draw_bottom_left(&page);
    const float width = minf(draw_right_side(&page) - GAP - page.area.left, WIDEST_CAPTION);
    const float below = draw_top_left(&page, width);
    if (over->view != LEVEL_VIEW_SPRITE) {
        draw_badges(over, &page.panels);
    }
    if (brief) {
        draw_toasts(over, xy(page.area.left, below), ALIGN_LEFT, width, 2);
    } else {
        draw_toasts(over, xy(rect_centre(whole).x, page.area.top + 4), ALIGN_MIDDLE,
                    rect_width(page.area) - 2 * width, 3);
    }
}
