/* Choosing a parameter, and moving it in round steps. */
#include <string.h>

#include "base/timestep.h"
#include "replay/edit.h"
#include "tui/actions/handlers.h"

#define MIN_STEPS 25.0 /* from one end of a slider to the other */

static bool is_mentioned(const level_t *level, uint32_t param) {
    bool found = false;
    for (uint32_t i = 0; i < level->english.note_count; i++) {
        found = found || strstr(level->english.notes[i], SC_PARAMS[param].name);
    }
    for (uint32_t i = 0; i < level->versus_count; i++) {
        found = found || level->versus[i].param == param;
    }
    return found;
}

void sliders_arrange(session_t *s) {
    uint32_t count = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (uint32_t param = 0; param < SC_PARAM_COUNT; param++) {
            if (is_mentioned(replay_level(s->replay), param) == (pass == 0)) {
                s->sliders.order[count++] = param;
            }
        }
    }
}

void sliders_select(session_t *s, uint32_t param) {
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        s->sliders.chosen = s->sliders.order[i] == param ? (int32_t)i : s->sliders.chosen;
    }
}

bool sliders_set(session_t *s, sc_setting setting, bool whole_run) {
    s->last_reason.tick = NO_TICK;
    return session_ok(
        s, replay_set(s->replay, setting, whole_run ? WHOLE_RUN : FROM_HERE_ON, &s->error));
}

/* One, two or five times a power of ten; a tick for a time. */
static double step_of(const sc_param *row) {
    if (row->kind != SC_PARAM_NUMBER) {
        return row->kind == SC_PARAM_TIME ? 1.0 / SC_TICK_RATE : 1;
    }
    const double max = (double)(row->slider.high - row->slider.low) / MIN_STEPS * 1.001;
    const double decade = pow(10, floor(log10(max)));
    if (max >= 5 * decade) {
        return 5 * decade;
    }
    return max >= 2 * decade ? 2 * decade : decade;
}

static sc_setting chosen_setting(const session_t *s) {
    const uint32_t param = s->sliders.order[s->sliders.chosen];
    const sc_params params = replay_next_params(s->replay);
    return (sc_setting){param, sc_params_get(&params, param)};
}

/* A value that a file has put beyond the slider's end may come back from there step by step. */
static void move_to_step(session_t *s, double steps) {
    const sc_setting before = chosen_setting(s);
    const sc_param *row = &SC_PARAMS[before.param];
    const float tidy = (float)(round(steps * step_of(row) * 1000) / 1000);
    const float value =
        clampf(tidy, minf(row->slider.low, before.value), maxf(row->slider.high, before.value));
    if (value != before.value) {
        sliders_set(s, (sc_setting){before.param, value}, s->sliders.whole_run);
    }
}

void sliders_nudge(session_t *s, int32_t which) {
    const sc_setting now = chosen_setting(s);
    const sc_param *row = &SC_PARAMS[now.param];
    const double steps =
        row->kind == SC_PARAM_TIME ? to_ticks(now.value) : (double)now.value / step_of(row);
    move_to_step(s, which ? floor(steps + 0.01) + 1 : ceil(steps - 0.01) - 1);
}

void sliders_drag(session_t *s, float fraction) {
    const sc_param *row = &SC_PARAMS[chosen_setting(s).param];
    move_to_step(s,
                 round((double)lerpf(row->slider.low, row->slider.high, fraction) / step_of(row)));
}

void sliders_choose(session_t *s, int32_t which) {
    view_scroll_panel(s, PANEL_SLIDERS, sign_of(which));
}

/* Going over to the whole run takes the chosen value there at once. */
void sliders_span(session_t *s, int32_t which) {
    (void)which;
    const sc_setting now = chosen_setting(s);
    const sc_params file = replay_file_params(s->replay);
    s->sliders.whole_run = !s->sliders.whole_run;
    if (s->sliders.whole_run && now.value != sc_params_get(&file, now.param)) {
        sliders_set(s, now, true);
    }
}

void sliders_reset(session_t *s, int32_t which) {
    (void)which;
    const uint32_t param = chosen_setting(s).param;
    const sc_params file = replay_file_params(s->replay);
    sliders_set(s, (sc_setting){param, sc_params_get(&file, param)}, s->sliders.whole_run);
}
