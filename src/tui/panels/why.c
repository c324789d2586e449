/* The tick's reasons, in sentences. */
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/explain.h"
#include "view/language.h"

enum {
    LAST_REASON_TICKS = 4 * SC_TICK_RATE
};

typedef struct why_page {
    const pane_t *out;
    int32_t y;
    severity_t min, max; /* of the sentences to write */
} why_page_t;

panel_heading_t why_heading(const session_t *s) {
    const sc_event_set events = replay_current(s->replay)->game->log.kinds;
    const short_string_t names = events_text(s->playback.paused ? events : 0);
    return (panel_heading_t){short_string_of("%s%s", *names.text ? "· " : "", names.text),
                             rgb(sign_of_events(events).colour)};
}

static void put_sentence(void *context, severity_t severity, const char *sentence) {
    static const uint32_t BULLETS[] = {U'·', U'•', U'▸'};
    const rgba_t colours[] = {THEME_QUIET, THEME_TEXT, rgb(PALETTE_YELLOW)};
    why_page_t *on = context;
    if (severity >= on->min && severity <= on->max) {
        pane_put(on->out, 0, on->y, BULLETS[severity], style_plain(colours[severity]));
        on->y = pane_paragraph(on->out, 2, on->y, sentence, style_plain(colours[severity]));
    }
}

/* The last refusal comes after what has just happened; while playing, that flashes by unread. */
int32_t why_write(session_t *s, const pane_t *pane, int32_t y) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const int32_t guard = session_guard(s, tick_view);
    const int32_t age = tick_view_tick(tick_view) - s->last_reason.tick;
    const severity_t urgent = s->playback.paused ? SEVERITY_NOTABLE : SEVERITY_DECISIVE;
    why_page_t on = {pane, y, urgent, SEVERITY_DECISIVE};
    explain_tick(tick_view, guard, put_sentence, &on);
    if (s->last_reason.tick != NO_TICK && age > 0 && age <= LAST_REASON_TICKS) {
        const short_string_t earlier =
            short_string_of(tr("Tick %d: %s"), s->last_reason.tick, s->last_reason.sentence.text);
        pane_put(pane, 0, on.y, U'◂', style_plain(THEME_ACCENT));
        on.y = pane_paragraph(pane, 2, on.y, earlier.text, style_plain(THEME_ACCENT));
    }
    on.min = SEVERITY_ROUTINE;
    on.max = urgent - 1;
    explain_tick(tick_view, guard, put_sentence, &on);
    return on.y;
}
