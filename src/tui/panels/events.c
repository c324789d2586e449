/* The log of events round the present tick, and how each kind is marked. */
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/explain.h"
#include "view/language.h"

/* The most severe first. No two look alike, even in ASCII and without colour. */
static const struct {
    sc_event_kind kind;
    event_sign_t sign;
    const char *name;
} EVENT_SIGNS[] = {
    {SC_EVENT_DEATH, {'X', PALETTE_RED}, TR_LATER("death")},
    {SC_EVENT_FELL, {'V', PALETTE_RED}, TR_LATER("fell")},
    {SC_EVENT_GOAL, {'W', PALETTE_GREEN}, TR_LATER("goal")},
    {SC_EVENT_SHOUT, {'A', PALETTE_RED}, TR_LATER("shout")},
    {SC_EVENT_SPOTTED, {'!', PALETTE_RED}, TR_LATER("spotted")},
    {SC_EVENT_JUMP_MISSED, {U'✗', PALETTE_RED}, TR_LATER("jump missed")},
    {SC_EVENT_JUMP_SHORT, {'s', PALETTE_RED}, TR_LATER("fell short")},
    {SC_EVENT_STEP_REFUSED, {'#', PALETTE_ORANGE}, TR_LATER("step refused")},
    {SC_EVENT_HIT, {'%', PALETTE_ORANGE}, TR_LATER("hit")},
    {SC_EVENT_HEARD, {'?', PALETTE_YELLOW}, TR_LATER("heard")},
    {SC_EVENT_LOST, {'~', PALETTE_BLUE}, TR_LATER("lost")},
    {SC_EVENT_CHECKPOINT, {'P', PALETTE_GREEN}, TR_LATER("checkpoint")},
    {SC_EVENT_TRIGGER, {'T', PALETTE_LANTERN}, TR_LATER("trigger")},
    {SC_EVENT_NOISE, {')', PALETTE_YELLOW}, TR_LATER("noise")},
    {SC_EVENT_TELEPORT, {U'◎', PALETTE_TELEPORT}, TR_LATER("teleport")},
    {SC_EVENT_FLY, {'F', PALETTE_SKY}, TR_LATER("fly")},
    {SC_EVENT_PICKUP, {'$', PALETTE_LANTERN}, TR_LATER("pickup")},
    {SC_EVENT_STUN, {'z', PALETTE_YELLOW}, TR_LATER("stun")},
    {SC_EVENT_DASH, {'>', PALETTE_SKY}, TR_LATER("dash")},
    {SC_EVENT_AIR_JUMP, {'a', PALETTE_GREEN}, TR_LATER("air jump")},
    {SC_EVENT_COYOTE, {'c', PALETTE_YELLOW}, TR_LATER("coyote")},
    {SC_EVENT_BUFFERED, {'b', PALETTE_YELLOW}, TR_LATER("buffered")},
    {SC_EVENT_JUMP, {U'◆', PALETTE_GREEN}, TR_LATER("jump")},
    {SC_EVENT_RESPAWN, {'@', PALETTE_WHITE}, TR_LATER("respawn")},
    {SC_EVENT_THROW, {'t', PALETTE_WHITE}, TR_LATER("throw")},
    {SC_EVENT_ATTACK, {'/', PALETTE_WHITE}, TR_LATER("attack")},
    {SC_EVENT_STEP, {U'▴', PALETTE_GREEN}, TR_LATER("step up")},
    {SC_EVENT_BUMP, {']', PALETTE_SKY}, TR_LATER("bump")},
    {SC_EVENT_LAND, {U'▾', 0x9e9e9e}, TR_LATER("land")},
    {SC_EVENT_LEAVE, {U'↘', 0x9e9e9e}, TR_LATER("leave")},
};

event_sign_t sign_of_events(sc_event_set events) {
    for (size_t i = 0; i < COUNT_OF(EVENT_SIGNS); i++) {
        if ((events >> EVENT_SIGNS[i].kind) & 1U) {
            return EVENT_SIGNS[i].sign;
        }
    }
    return (event_sign_t){' ', PALETTE_WHITE};
}

short_string_t events_text(sc_event_set events) {
    short_string_t text = {""};
    for (size_t i = 0; i < COUNT_OF(EVENT_SIGNS); i++) {
        if ((events >> EVENT_SIGNS[i].kind) & 1U) {
            short_string_add(&text, "%s%s", *text.text ? ", " : "", tr(EVENT_SIGNS[i].name));
        }
    }
    return text;
}

/* The tick view still has the numbers of the last few; of the rest the timeline has only names. */
static short_string_t describe(const tick_view_t *tick_view, int32_t tick, sc_event_set events,
                               int32_t room) {
    short_string_t text = {""};
    for (uint32_t i = 0; i < tick_view->effects->toast_count; i++) {
        const toast_t *recent = &tick_view->effects->toasts[i];
        if (tick_view_tick(tick_view) - recent->age == tick) {
            short_string_add(&text, "%s%s", *text.text ? "; " : "",
                             explain_event(tick_view, &recent->event).text);
        }
    }
    return *text.text && cells_wide(text.text) <= room ? text : events_text(events);
}

void events_draw(session_t *s, const pane_t *pane) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const timeline_t line = replay_timeline(s->replay, REPLAY_A);
    const int32_t present = tick_view_tick(tick_view);
    const int32_t digits = cells_wide(short_string_of("%d", line.count).text);
    int32_t tick = present + 1;
    for (int32_t row = 0; row < (pane->height * 2 + 2) / 3 && tick != NO_TICK; row++) {
        tick = timeline_previous(line, tick, NOTABLE_EVENTS);
    }
    tick = timeline_next(line, tick - (tick != NO_TICK), NOTABLE_EVENTS);
    if (tick == NO_TICK) {
        pane_paragraph(pane, 0, 0, tr("Nothing has happened yet."), style_plain(THEME_FAINT));
    }
    for (int32_t y = 0; y < pane->height && tick != NO_TICK; y++) {
        const sc_event_set events = line.ticks[tick].events;
        const event_sign_t sign = sign_of_events(events);
        const style_t style = style_plain(tick <= present ? THEME_TEXT : THEME_FAINT);
        pane_text(pane, 0, y, short_string_of("%*d", digits, tick).text,
                  tick == present ? style_lit(THEME_ACCENT) : style_plain(THEME_FAINT));
        pane_put(pane, digits + 1, y, sign.glyph, style_bold(rgb(sign.colour)));
        pane_text(pane, digits + 3, y,
                  describe(tick_view, tick, events, pane->width - digits - 3).text, style);
        session_hotspot(s, pane, (hotspot_t){HOTSPOT_TICK, {0, y, pane->width, 1}, tick});
        tick = timeline_next(line, tick, NOTABLE_EVENTS);
    }
}
