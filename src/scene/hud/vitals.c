/* The hero's health and battery, and a line on what it is doing. */
#include "scene/hud/panels.h"
#include "view/language.h"
#include "view/text.h"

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

/* The top speed is that of running, which says nothing of a flight. */
phrase hero_pace(const sc_frame *frame) {
    const sc_hero *hero = &frame->state->hero;
    if (hero->mode == SC_MODE_FLY) {
        return phrase_of("%.1f m/s", (double)vec_length(hero->velocity));
    }
    return phrase_of(tr("%.1f m/s · top %.1f"), (double)vec_flat_length(hero->velocity),
                     (double)sc_stat_speed(&frame->params.status, hero->zone));
}

static void draw_doing(const hud *over, point left, float width) {
    const sc_hero *hero = &over->now->frame.state->hero;
    const phrase pace = hero_pace(&over->now->frame);
    width -= hud_text(over, point_shift(left, width, 0),
                      (lettering){12, HUD_SOFT, .align = ALIGN_RIGHT}, pace.text);
    canvas_fill(&over->on, shape_disc(point_shift(left, 7, 0), 4.5f),
                rgb(palette_capsule(&hero->mover)));
    hud_text(over, point_shift(left, 22, 0),
             (lettering){13, HUD_TEXT, .bold = true, .widest = width - 28},
             tr(SC_HERO_MODE_NAMES[hero->mode]));
}

/* Tabs on top of the panel: the zone with its footsteps' sound, and the lantern. */
static rect draw_tabs(const hud *over, rect panel) {
    const sc_hero *hero = &over->now->frame.state->hero;
    lettering style = {12, colour_between(PALETTE_ZONES[hero->zone], HUD_TEXT, 0.45f),
                       .bold = true};
    point pen = {panel.left, panel.top - 16};
    if (hero->zone != SC_ZONE_NONE) {
        const phrase zone =
            phrase_of("%s · %s", tr(SC_ZONE_NAMES[hero->zone]), tr(SC_ZONE_SOUNDS[hero->zone]));
        const rect tab = hud_chip(over, pen, style, zone.text);
        panel = rect_join(panel, tab);
        pen.x = tab.right + 6;
    }
    if (hero->has_lantern) {
        style.colour = hero->lit ? PALETTE_LANTERN : HUD_FAINT;
        panel = rect_join(panel,
                          hud_chip(over, pen, style, hero->lit ? tr("light on") : tr("light off")));
    }
    return panel;
}

rect draw_vitals(const hud *over, point bottom_left, bool brief) {
    const sc_frame *frame = &over->now->frame;
    const sc_status *status = &frame->state->status;
    const gauge gauges[] = {
        {draw_heart, PALETTE_RED, status->health, frame->params.status.health_max},
        {draw_bolt, PALETTE_SKY, status->battery, frame->params.status.battery_max},
    };
    const float width = brief ? 130 : 224;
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
    return draw_tabs(over, panel);
}
