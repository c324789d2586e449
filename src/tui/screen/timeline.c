/* Two rows for the whole run: its events, over a bar that rises with the guards' alarm. */
#include "replay/compare.h"
#include "tui/panels/panels.h"
#include "tui/screen/screen.h"
#include "tui/theme.h"

enum {
    FIRST_SPAN_TICKS = 600
};

/* It grows in jumps during live play, so that the bar is not sent again with every frame. */
static int32_t span_of(const session_t *s) {
    const int32_t end = maxi(replay_end(s->replay), replay_seek_target(s->replay));
    int32_t span = maxi(replay_level(s->replay)->scenario.ticks, 1);
    while (span < end) {
        span += maxi(span / 2, FIRST_SPAN_TICKS);
    }
    return span;
}

static int32_t column_of(int32_t tick, int32_t span, int32_t width) {
    return (int32_t)(((int64_t)tick * (width - 1) + span / 2) / span);
}

static void draw_cell(const pane_t *bar, int32_t x, tick_summary_t all, bool is_past) {
    static const uint32_t HEIGHTS[SC_GUARD_MODES] = {U'▂', U'▃', U'▅', U'▆', U'▇', U'█'};
    const rgba_t calm = is_past ? THEME_FAINT : THEME_RULE;
    pane_put(bar, x, 1, HEIGHTS[all.alert],
             style_plain(all.alert ? rgb(PALETTE_GUARD_MODES[all.alert]) : calm));
}

/* No two marks touch: of neighbours the more severe stays. `last` holds the latest that did. */
static void draw_mark(const pane_t *bar, int32_t x, sc_event_set events, sc_event_set *last) {
    const event_sign_t sign = sign_of_events(events);
    cell_t *before = pane_at(bar, x - 1, 0);
    const bool touches = before && before->glyph != ' ';
    if (sign.glyph == ' ' || (touches && sign_of_events(events | *last).glyph == before->glyph)) {
        return;
    }
    if (touches) {
        before->glyph = ' ';
    }
    pane_put(bar, x, 0, sign.glyph, style_plain(rgb(sign.colour)));
    *last = events;
}

void timeline_draw(session_t *s, const pane_t *pane) {
    const pane_t bar = pane_part(pane, (cell_rect_t){1, 0, pane->width - 2, pane->height});
    if (bar.width < 2) {
        return;
    }
    const timeline_t line = replay_timeline(s->replay, REPLAY_A);
    const int32_t span = span_of(s);
    const int32_t cursor = column_of(replay_seek_target(s->replay), span, bar.width);
    int32_t first = 0;
    int32_t last = 0;
    if (session_range(s, &first, &last)) {
        const int32_t left = column_of(first, span, bar.width);
        const int32_t right = column_of(mini(last, span), span, bar.width);
        pane_fill(&bar, (cell_rect_t){left, 0, right - left + 1, 2}, ' ',
                  style_on(THEME_TEXT, THEME_RANGE));
    }
    pane_fill(&bar, (cell_rect_t){0, 1, bar.width, 1}, U'▁', style_plain(THEME_BAR));
    sc_event_set marked = 0;
    for (int32_t x = 0, tick = 0; x < bar.width && tick < line.count; x++) {
        const int64_t edge = (int64_t)(x + 1) * span - span / 2;
        const int32_t next = (int32_t)((edge + bar.width - 2) / (bar.width - 1));
        const tick_summary_t all = timeline_span(line, tick, next - 1);
        draw_cell(&bar, x, all, x <= cursor);
        draw_mark(&bar, x, all.events, &marked);
        tick = next;
    }
    if (s->playback.mark_from != NO_TICK) {
        pane_put(&bar, column_of(first, span, bar.width), 1, '[', style_bold(THEME_BRIGHT));
        pane_put(&bar, column_of(mini(last, span), span, bar.width), 1, ']',
                 style_bold(THEME_BRIGHT));
    }
    const int32_t parting = replay_first_difference(s->replay);
    if (parting != NO_TICK) {
        pane_put(&bar, column_of(parting, span, bar.width), 0, U'≠', style_lit(THEME_B));
    }
    pane_put(&bar, cursor, 1, U'┃', style_bold(THEME_BRIGHT));
    session_hotspot(s, &bar, (hotspot_t){HOTSPOT_TIMELINE, {0, 0, bar.width, 2}, span});
}
