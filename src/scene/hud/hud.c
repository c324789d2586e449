/* Which panels a picture gets, and where. They keep to the corners, away from the hero. */
#include "scene/hud/panels.h"
#include "words/language.h"

#define MARGIN 16.0f
#define GAP 8.0f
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

/* Returns how far left the panels at the top reach. */
static float draw_right_side(const hud *over, rect area, bool brief) {
    const point corner = {area.right, area.top};
    if (over->view == LEVEL_VIEW_SPRITE) {
        return draw_motions(over, corner, brief).left;
    }
    if (over->view == LEVEL_VIEW_FOLLOW) {
        const float side = clampf(minf(rect_width(area), rect_height(area)) * 0.33f, 110, 224);
        area.bottom = draw_minimap(over, xy(area.right, area.bottom), side).top - GAP;
    }
    return over->guard == SC_NO_GUARD ? area.right
                                      : draw_tree(over, corner, rect_height(area), brief).left;
}

/* Returns how far down they reach. */
static float draw_top_left(const hud *over, rect column) {
    if (over->rival) {
        column.top = draw_versus_label(over, xy(column.left, column.top), rect_width(column)).bottom;
        column.top += GAP;
    }
    if (over->captioned && !over->rival) {
        column.top = draw_caption(over, xy(column.left, column.top), rect_width(column)).bottom;
        column.top += GAP;
    }
    if (over->captioned && !over->is_b) {
        column.top = draw_changes(over, xy(column.left, column.top), rect_width(column)).bottom;
    }
    return column.top;
}

void hud_draw(const hud *over) {
    if (over->on.scale < LEAST_SCALE) {
        return;
    }
    const rect whole = canvas_bounds(&over->on);
    const bool brief = rect_width(whole) < ROOMY_WIDTH || rect_height(whole) < ROOMY_HEIGHT;
    const rect area = rect_grow(whole, brief ? -MARGIN * 0.7f : -MARGIN);
    float bottom = area.bottom;
    if (over->view != LEVEL_VIEW_SPRITE) {
        draw_badges(over);
        bottom = draw_vitals(over, xy(area.left, bottom), brief).top - GAP;
    }
    if (over->captioned && over->rival && !over->is_b) {
        draw_caption(over, xy(area.left, bottom - CAPTION_HEIGHT), rect_width(area) / 2);
    }

    rect column = area;
    column.right = minf(draw_right_side(over, area, brief) - GAP, area.left + 360);
    column.top = draw_top_left(over, column);
    if (brief) {
        draw_toasts(over, xy(column.left, column.top), ALIGN_LEFT, rect_width(column), 2);
    } else {
        const float middle = rect_centre(area).x;
        draw_toasts(over, xy(middle, area.top + 4), ALIGN_MIDDLE, 2 * (middle - column.right), 3);
    }
}
