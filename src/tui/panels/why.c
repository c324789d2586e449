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
    severity_t least, most; /* of the sentences to write */
} why_page_t;

panel_heading_t why_heading(const session_t *s) {
    const uint32_t events = replay_current(s->play)->frame.log.kinds;
    const short_string_t names = events_text(s->time.paused ? events : 0);
    return (panel_heading_t){short_string_of("%s%s", *names.text ? "· " : "", names.text),
                             rgb(sign_of_events(events).colour)};
}

static void put_sentence(void *context, severity_t importance, const char *sentence) {
    static const uint32_t BULLETS[] = {U'·', U'•', U'▸'};
    const rgba_t colours[] = {THEME_QUIET, THEME_TEXT, rgb(PALETTE_YELLOW)};
    why_page_t *on = context;
    if (importance >= on->least && importance <= on->most) {
        pane_put(on->out, 0, on->y, BULLETS[importance], style_plain(colours[importance]));
        on->y = pane_paragraph(on->out, 2, on->y, sentence, style_plain(colours[importance]));
    }
}

/* The last refusal comes after what has just happened; while playing, that flashes by unread. */
int32_t why_write(session_t *s, const pane_t *out, int32_t y) {
    const tick_view_t *now = replay_current(s->play);
    const int32_t guard = session_guard(s, now);
    const int32_t age = tick_view_tick(now) - s->recent.tick;
    const severity_t urgent = s->time.paused ? SEVERITY_NOTABLE : SEVERITY_DECISIVE;
    why_page_t on = {out, y, urgent, SEVERITY_DECISIVE};
    explain_tick(now, guard, put_sentence, &on);
    if (s->recent.tick != NO_TICK && age > 0 && age <= LAST_REASON_TICKS) {
        const short_string_t earlier =
            short_string_of(tr("Tick %d: %s"), s->recent.tick, s->recent.sentence.text);
        pane_put(out, 0, on.y, U'◂', style_plain(THEME_ACCENT));
        on.y = pane_paragraph(out, 2, on.y, earlier.text, style_plain(THEME_ACCENT));
    }
    on.least = SEVERITY_ROUTINE;
    on.most = urgent - 1;
    explain_tick(now, guard, put_sentence, &on);
    return on.y;
}
