/* The hero's vitals, contacts and timers, and the camera's arm. */
#include "base/trig.h"
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/language.h"
#include "view/panels.h"

enum {
    LABEL_CELLS = 9,
    VALUE_CELLS = 11
};

panel_heading_t hero_heading(const session_t *s) {
    const sc_hero *hero = tick_view_hero(replay_current(s->replay));
    short_string_t text = short_string_of("%s%s", replay_current_b(s->replay) ? "A · " : "",
                                          tr(SC_HERO_MODE_NAMES[hero->mode]));
    hero_tag_t tags[MAX_HERO_TAGS];
    const size_t count = hero_tags(replay_current(s->replay), tags);
    for (size_t i = 0; i < count; i++) {
        short_string_add(&text, "%s%s", *tags[i].brief ? " · " : "", tags[i].brief);
    }
    return (panel_heading_t){text, rgb(palette_capsule(&hero->mover))};
}

/* "battery ███░░ 61/100" */
static void put_meter(const pane_t *pane, int32_t y, meter_t meter) {
    const cell_rect_t bar = {LABEL_CELLS, y, pane->width - LABEL_CELLS - VALUE_CELLS, 1};
    pane_text(pane, 0, y, meter.name, style_plain(THEME_QUIET));
    pane_gauge(pane, bar, meter_fraction(meter), rgb(meter.colour));
    pane_text_before(pane, pane->width, y,
                     short_string_of("%.*f/%.*f", meter.decimals, meter.value, meter.decimals,
                                     (double)meter.full)
                         .text,
                     style_plain(THEME_TEXT));
}

/* The mover's own slope is of what is under it, which a steep face beside it is not. */
static float slope_of(const sc_game_state *game, const sc_mover *body, uint32_t kind) {
    if (kind == (body->grounded ? SC_CONTACT_GROUND : SC_CONTACT_STEEP)) {
        return body->slope;
    }
    for (uint32_t i = 0; kind == SC_CONTACT_STEEP && i < body->contact_count; i++) {
        if (body->contacts[i].kind == SC_CONTACT_STEEP) {
            const sc_query_world query_world = sc_game_state_query_world(game);
            const float degrees = sc_slope_degrees(
                sc_query_triangle(&query_world, body->contacts[i].triangle).normal);
            return minf(degrees, 180 - degrees);
        }
    }
    return 0;
}

static void put_contacts(const pane_t *pane, int32_t y, const sc_game_state *game,
                         const sc_mover *body) {
    static const char *const NAMES[SC_CONTACT_CLASSES] = {TR_LATER("ground"), TR_LATER("steep"),
                                                          TR_LATER("wall"), TR_LATER("ceiling")};
    int32_t x = LABEL_CELLS;
    pane_text(pane, 0, y, tr("contact"), style_plain(THEME_QUIET));
    for (uint32_t kind = 0; kind < SC_CONTACT_CLASSES; kind++) {
        if ((body->touching >> kind) & 1U) {
            short_string_t name = short_string_of("%s", tr(NAMES[kind]));
            const float slope = slope_of(game, body, kind);
            if (slope >= 0.5f) {
                short_string_add(&name, " %.0f°", (double)slope);
            }
            x = pane_text(pane, x, y, name.text, style_bold(rgb(PALETTE_CONTACTS[kind]))) + 1;
        }
    }
    if (!body->touching) {
        pane_text(pane, x, y, short_string_of(tr("none, for %d ticks"), body->air_ticks).text,
                  style_plain(THEME_FAINT));
    }
}

int32_t hero_write(session_t *s, const pane_t *pane, int32_t y) {
    const tick_view_t *tick_view = replay_current(s->replay);
    for (meter_name_t name = 0; name < METER_NAMES; name++) {
        put_meter(pane, y++, hero_meter(tick_view, name));
        if (name == METER_SPEED) {
            put_contacts(pane, y++, tick_view->game, &tick_view_hero(tick_view)->mover);
        }
    }
    return y;
}
