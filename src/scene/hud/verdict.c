/* A line that says how a test came out: a mark, its name, and the numbers that settled it. */
#include "scene/hud/widgets.h"

static void draw_mark(const canvas_t *canvas, sc_node_status status) {
    if (status == SC_FAILED) {
        canvas_fill(canvas, sdf_line(xy(-3, -3), xy(3, 3), 2), rgb(HUD_ALARM));
        canvas_fill(canvas, sdf_line(xy(-3, 3), xy(3, -3), 2), rgb(HUD_ALARM));
    } else if (status == SC_SUCCEEDED) {
        canvas_fill(canvas, sdf_line(xy(-4, 0.5f), xy(-1.3f, 3.3f), 2), rgb(PALETTE_GREEN));
        canvas_fill(canvas, sdf_line(xy(-1.3f, 3.3f), xy(4, -3.3f), 2), rgb(PALETTE_GREEN));
    } else if (status == SC_RUNNING) {
        const sdf_shape_t pointer = sdf_triangle(xy(-2.5f, -3.5f), xy(-2.5f, 3.5f), xy(3.5f, 0));
        canvas_fill(canvas, sdf_grown(pointer, 1), rgb(HUD_GOLD));
    } else {
        canvas_fill(canvas, sdf_stroked(sdf_disc(xy(0, 0), 3.2f), 1.3f), rgb(HUD_FAINT));
    }
}

float hud_result_line(const hud_t *hud, vec2_t mark, float right, sc_node_status status,
                      const char *label, const char *detail) {
    const canvas_t centred = canvas_zoomed(&hud->canvas, mark, 1);
    draw_mark(&centred, status);
    const float left = mark.x + 11;
    const hud_text_style_t name = {13, status == SC_SKIPPED ? HUD_FAINT : HUD_TEXT,
                                   .max_width = right - left};
    const hud_text_style_t note = {11.5f, HUD_SOFT, .align = ALIGN_RIGHT};
    const float end = left + hud_text(hud, xy(left, mark.y), name, label);
    if (!*detail || end + 8 + hud_text_width(hud, note, detail) > right) {
        return end;
    }
    hud_text(hud, xy(right, mark.y), note, detail);
    return right;
}
