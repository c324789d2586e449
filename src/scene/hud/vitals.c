/* The hero's health and battery, and a line on what it is doing. */
#include "scene/hud/panels.h"
#include "words/language.h"
#include "words/text.h"

#define ROW_PITCH 22.0f

static void draw_heart(const canvas *on, rgba colour) {
    canvas_fill(on, shape_limb(xy(-3.2f, -2.2f), 4.1f, xy(0, 5), 1.2f), colour);
    canvas_fill(on, shape_limb(xy(3.2f, -2.2f), 4.1f, xy(0, 5), 1.2f), colour);
}

static void draw_bolt(const canvas *on, rgba colour) {
    canvas_fill(on, shape_grown(shape_triangle(xy(2, -7), xy(-5, 1), xy(1, 1)), 0.6f), colour);
    canvas_fill(on, shape_grown(shape_triangle(xy(-2, 7), xy(5, -1), xy(-1, -1)), 0.6f), colour);
}

typedef struct gauge {
    void (*draw_icon)(const canvas *on, rgba colour);
    uint32_t colour;
    double value;
    float full;
} gauge;

static void draw_gauge(const hud *over, gauge reading, point left, float width) {
    const canvas icon = canvas_zoomed(&over->on, point_shift(left, 7, 0), 1);
    reading.draw_icon(&icon, rgb(reading.colour));
    hud_meter(over, rect_at(left.x + 22, left.y - 5, width - 56, 10),
              (float)reading.value / maxf(reading.full, 1e-3f), reading.colour);
    hud_text(over, point_shift(left, width, 0),
             (lettering){12.5f, HUD_TEXT, .bold = true, .align = ALIGN_RIGHT},
             phrase_of("%.0f", ceil(reading.value)).text);
}

static void draw_doing(const hud *over, point left, float width) {
    const sc_hero *hero = &over->now->frame.state->hero;
    const phrase speed = phrase_of(tr("%.1f m/s"), (double)vec_flat_length(hero->velocity));
    width -= hud_text(over, point_shift(left, width, 0),
                      (lettering){12.5f, HUD_SOFT, .align = ALIGN_RIGHT}, speed.text);
    canvas_fill(&over->on, shape_disc(point_shift(left, 7, 0), 4.5f),
                rgb(palette_capsule(&hero->mover)));
    float x = 22;
    x += hud_text(over, point_shift(left, x, 0), (lettering){13, HUD_TEXT, .bold = true},
                  tr(SC_HERO_MODE_NAMES[hero->mode]));
    if (hero->zone != SC_ZONE_NONE) {
        hud_text(over, point_shift(left, x + 8, 0),
                 (lettering){13, PALETTE_ZONES[hero->zone], .widest = width - x - 12},
                 tr(SC_ZONE_NAMES[hero->zone]));
    }
}

rect draw_vitals(const hud *over, point bottom_left, bool brief) {
    const sc_frame *frame = &over->now->frame;
    const sc_status *status = &frame->state->status;
    const gauge gauges[] = {
        {draw_heart, PALETTE_RED, status->health, frame->params.status.health_max},
        {draw_bolt, PALETTE_SKY, status->battery, frame->params.status.battery_max},
    };
    const float width = brief ? 130 : 220;
    const float height = ROW_PITCH * (brief ? 2.0f : 3.0f) + 12;
    const rect panel =
        rect_at(bottom_left.x, bottom_left.y - height, width + 2 * PANEL_PADDING, height);
    hud_panel(over, panel);

    point row = {panel.left + PANEL_PADDING, panel.top + 6 + ROW_PITCH / 2};
    if (!brief) {
        draw_doing(over, row, width);
        row.y += ROW_PITCH;
    }
    for (size_t i = 0; i < COUNT_OF(gauges); i++) {
        draw_gauge(over, gauges[i], point_shift(row, 0, ROW_PITCH * (float)i), width);
    }
    return panel;
}
