/* The tick's reasons, in sentences. */
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/explain.h"
#include "view/language.h"

enum {
    RECOLLECTED_TICKS = 4 * SC_TICK_RATE
};

typedef struct page {
    const pane *out;
    int32_t y;
    weight least, most; /* of the sentences to write */
} page;

heading why_heading(const session *s) {
    const uint32_t events = run_now(s->play)->frame.log.kinds;
    const phrase names = events_text(s->time.paused ? events : 0);
    return (heading){phrase_of("%s%s", *names.text ? "· " : "", names.text),
                     rgb(sign_of_events(events).colour)};
}

static void put_sentence(void *context, weight importance, const char *sentence) {
    static const uint32_t BULLETS[] = {U'·', U'•', U'▸'};
    const rgba colours[] = {THEME_QUIET, THEME_TEXT, rgb(PALETTE_YELLOW)};
    page *on = context;
    if (importance >= on->least && importance <= on->most) {
        pane_put(on->out, 0, on->y, BULLETS[importance], plain(colours[importance]));
        on->y = pane_paragraph(on->out, 2, on->y, sentence, plain(colours[importance]));
    }
}

/* The last refusal comes after what has just happened; while playing, that flashes by unread. */
int32_t why_write(session *s, const pane *out, int32_t y) {
    const moment *now = run_now(s->play);
    const int32_t guard = session_guard(s, now);
    const int32_t age = moment_tick(now) - s->recent.tick;
    const weight urgent = s->time.paused ? WEIGHT_NOTABLE : WEIGHT_DECISIVE;
    page on = {out, y, urgent, WEIGHT_DECISIVE};
    explain_tick(now, guard, put_sentence, &on);
    if (s->recent.tick != NO_TICK && age > 0 && age <= RECOLLECTED_TICKS) {
        const phrase earlier =
            phrase_of(tr("Tick %d: %s"), s->recent.tick, s->recent.sentence.text);
        pane_put(out, 0, on.y, U'◂', plain(THEME_ACCENT));
        on.y = pane_paragraph(out, 2, on.y, earlier.text, plain(THEME_ACCENT));
    }
    on.least = WEIGHT_ROUTINE;
    on.most = urgent - 1;
    explain_tick(now, guard, put_sentence, &on);
    return on.y;
}
