/* Text, panels, chips, meters, arrows and result lines. */
#include "scene/hud/widgets.h"

#include "view/text.h"

#define PANEL_RADIUS 11.0f
#define MIN_SQUEEZE 0.72f

enum {
    MAX_CHARACTERS = 256,
    ELLIPSIS = 0x2026,
    POP_TICKS = 6,
    FADE_TICKS = 15
};

typedef struct fitted_text {
    uint32_t characters[MAX_CHARACTERS + 1];
    text_style_t style;
    float width;
} fitted_text_t;

static fitted_text_t fit(const hud_t *hud, hud_text_style_t style, const char *text) {
    fitted_text_t line = {.style = {style.size, style.bold, rgb(style.colour)}};
    size_t count = 0;
    while (*text && count < MAX_CHARACTERS) {
        line.characters[count++] = text_next(&text);
    }
    line.width = text_width(hud->glyphs, line.characters, line.style);
    while (style.max_width != 0 && line.width > style.max_width + 0.5f && count > 1) {
        line.characters[--count] = 0;
        line.characters[count - 1] = ELLIPSIS;
        line.width = text_width(hud->glyphs, line.characters, line.style);
    }
    return line;
}

static float left_edge(float x, alignment_t align, float width) {
    return x - width * (float)align / ALIGN_RIGHT;
}

float hud_text(const hud_t *hud, vec2_t at, hud_text_style_t style, const char *text) {
    const fitted_text_t line = fit(hud, style, text);
    at.x = left_edge(at.x, style.align, line.width);
    text_draw(hud->glyphs, &hud->canvas, at, line.characters, line.style);
    return line.width;
}

float hud_text_width(const hud_t *hud, hud_text_style_t style, const char *text) {
    return fit(hud, style, text).width;
}

hud_text_style_t hud_squeezed(const hud_t *hud, hud_text_style_t style, const char *text) {
    const float width =
        hud_text_width(hud, (hud_text_style_t){style.size, .bold = style.bold}, text);
    style.size *= clampf(style.max_width / maxf(width, 1), MIN_SQUEEZE, 1);
    return style;
}

void hud_panel(const hud_t *hud, rect_t bounds) {
    const sdf_shape_t glass = sdf_box(canvas_snap(&hud->canvas, bounds), PANEL_RADIUS);
    const float hair = maxf(1, 1 / hud->canvas.scale);
    canvas_fill(&hud->canvas, sdf_stroked(sdf_grown(glass, 2 * hair), 2 * hair),
                hud_colour(0, 0.2f));
    canvas_shade(&hud->canvas, glass, hud_colour(0x201d3a, 0.93f), hud_colour(HUD_PANEL, 0.92f));
    canvas_shade(&hud->canvas, sdf_stroked(glass, hair), hud_colour(HUD_TEXT, 0.3f),
                 hud_colour(HUD_TEXT, 0.1f));
}

rect_t hud_chip(const hud_t *hud, vec2_t at, hud_text_style_t style, const char *text) {
    const float padding = style.size * 0.7f;
    const float height = style.size * 1.7f;
    style.max_width -= style.max_width != 0 ? 2 * padding : 0;
    const float width = hud_text_width(hud, style, text) + 2 * padding;
    const rect_t pill = canvas_snap(&hud->canvas, rect_at(left_edge(at.x, style.align, width),
                                                          at.y - height / 2, width, height));
    canvas_fill(&hud->canvas, sdf_box(pill, height), hud_colour(HUD_PANEL, 0.92f));
    canvas_fill(&hud->canvas, sdf_stroked(sdf_box(pill, height), style.size / 11),
                hud_colour(style.colour, style.bold ? 0.75f : 0.4f));
    style.align = ALIGN_MIDDLE;
    hud_text(hud, rect_centre(pill), style, text);
    return pill;
}

void hud_sticker(const hud_t *hud, const sdf_shape_t *parts, size_t count, uint32_t colour) {
    for (size_t i = 0; i < count; i++) {
        canvas_fill(&hud->canvas, sdf_grown(parts[i], 1.7f), rgb(PALETTE_INK));
    }
    for (size_t i = 0; i < count; i++) {
        canvas_fill(&hud->canvas, parts[i], rgb(colour));
    }
}

void hud_rule(const hud_t *hud, vec2_t from, vec2_t to, rgba_t colour) {
    const float hair = maxf(floorf(hud->canvas.scale + 0.4f), 1) / hud->canvas.scale;
    const rect_t line = rect_union(rect_around(from, hair, hair), rect_around(to, hair, hair));
    canvas_fill(&hud->canvas, sdf_box(canvas_snap(&hud->canvas, line), 0), colour);
}

void hud_meter(const hud_t *hud, rect_t bounds, float fraction, uint32_t colour) {
    rect_t filled = canvas_snap(&hud->canvas, bounds);
    const sdf_shape_t track = sdf_box(filled, rect_height(filled));
    canvas_fill(&hud->canvas, sdf_grown(track, 1), hud_colour(0, 0.55f));
    canvas_fill(&hud->canvas, track, hud_colour(colour, 0.16f));
    filled.right = lerpf(filled.left, filled.right, clampf(fraction, 0, 1));
    const canvas_t part = canvas_clipped(&hud->canvas, filled);
    canvas_shade(&part, track, rgba_mix(rgb(colour), rgb(0xffffff), 0.35f),
                 rgba_mix(rgb(colour), rgb(0), 0.15f));
}

void hud_arrow(const hud_t *hud, vec2_t from, vec2_t to, float width, rgba_t colour) {
    const vec2_t along = vec2_normalize(vec2_sub(to, from));
    const float head = 3 + 2 * width;
    const vec2_t neck = vec2_mul_add(to, along, -head);
    canvas_fill(&hud->canvas, sdf_line(from, neck, width), colour);
    canvas_fill(&hud->canvas,
                sdf_triangle(to, vec2_mul_add(neck, vec2_perp(along), head * 0.55f),
                             vec2_mul_add(neck, vec2_perp(along), -head * 0.55f)),
                colour);
}

hud_t hud_measuring(const hud_t *hud) {
    hud_t measuring = *hud;
    measuring.canvas = canvas_clipped(&hud->canvas, (rect_t){0});
    return measuring;
}

hud_t hud_moved(const hud_t *hud, rect_t from, rect_t to) {
    const float scale = hud->canvas.scale;
    hud_t moved = *hud;
    moved.canvas.origin =
        vec2_shift(hud->canvas.origin, floorf((to.left - from.left) * scale + 0.5f),
                   floorf((to.top - from.top) * scale + 0.5f));
    return moved;
}

/* It starts a little large, so that it can be read on the very tick of its event. */
hud_t hud_popping(const hud_t *hud, vec2_t at, int32_t age, int32_t life) {
    hud_t popping = *hud;
    popping.canvas =
        canvas_zoomed(&hud->canvas, at, lerpf(POP_ZOOM, 1, smoothstep((float)age / POP_TICKS)));
    popping.canvas.opacity *= smoothstep((float)(life - age) / FADE_TICKS);
    return popping;
}

/* ---- Result lines ---------------------------------------------------------------------------- */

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

float hud_result_line(const hud_t *hud, vec2_t mark, float right, const check_t *check) {
    const char *detail = check->detail.text;
    const canvas_t centred = canvas_zoomed(&hud->canvas, mark, 1);
    draw_mark(&centred, check->status);
    const float left = mark.x + 11;
    const hud_text_style_t name = {13, check->status == SC_SKIPPED ? HUD_FAINT : HUD_TEXT,
                                   .max_width = right - left};
    const hud_text_style_t note = {11.5f, HUD_SOFT, .align = ALIGN_RIGHT};
    const float end = left + hud_text(hud, xy(left, mark.y), name, check->label.text);
    if (!*detail || end + 8 + hud_text_width(hud, note, detail) > right) {
        return end;
    }
    hud_text(hud, xy(right, mark.y), note, detail);
    return right;
}
