/* Choosing a parameter, and moving it in round steps. */
#include <ctype.h>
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

/* Those that the level talks about, the others, and those that the filter leaves out. */
static int32_t rank_of(const session_t *s, uint32_t param, bool by_meaning) {
    const char *text = by_meaning ? SC_PARAMS[param].meaning : SC_PARAMS[param].name;
    if (!strstr(text, s->sliders.filter)) {
        return 2;
    }
    return *s->sliders.filter || !is_mentioned(replay_level(s->replay), param);
}

static void arrange(session_t *s, bool by_meaning) {
    int32_t ends[3];
    for (int32_t rank = 0, count = 0; rank < 3; rank++) {
        for (uint32_t param = 0; param < SC_PARAM_COUNT; param++) {
            if (rank_of(s, param, by_meaning) == rank) {
                s->sliders.order[count++] = param;
            }
        }
        ends[rank] = count;
    }
    s->sliders.picked = ends[0];
    s->sliders.shown = ends[1];
}

/* A filter that no name holds is looked for in the meanings. */
void sliders_arrange(session_t *s) {
    arrange(s, false);
    if (s->sliders.shown == 0) {
        arrange(s, true);
    }
}

static int32_t place_of(const session_t *s, uint32_t param) {
    int32_t place = 0;
    while (s->sliders.order[place] != param) {
        place++;
    }
    return place;
}

void sliders_select(session_t *s, uint32_t param) {
    if (place_of(s, param) >= s->sliders.shown) {
        s->sliders.filter[0] = '\0';
        sliders_arrange(s);
    }
    s->sliders.chosen = place_of(s, param);
}

void sliders_filter(session_t *s, int32_t which) {
    (void)which;
    sliders_filter_key(s, PRESS_ESCAPE);
    controls_release_all(&s->controls);
    s->panel = PANEL_SLIDERS;
    s->focus = FOCUS_FILTER;
}

/* Any key that does not type or choose ends the typing, and keeps the filter if it finds anything.
 */
void sliders_filter_key(session_t *s, uint32_t key) {
    slider_bank_t *bank = &s->sliders;
    const size_t length = strlen(bank->filter);
    if (key == PRESS_UP || key == PRESS_DOWN) {
        sliders_choose(s, key == PRESS_DOWN);
    } else if (key == PRESS_BACKSPACE || (key >= ' ' && key <= '~')) {
        const size_t end = key == PRESS_BACKSPACE ? length - (length > 0) : length;
        snprintf(bank->filter + end, sizeof bank->filter - end, "%c",
                 key == PRESS_BACKSPACE ? 0 : tolower((int)key));
        sliders_arrange(s);
        bank->chosen = 0;
    } else {
        const uint32_t param = bank->order[bank->chosen];
        bank->filter[key == PRESS_ESCAPE || bank->shown == 0 ? 0 : length] = '\0';
        sliders_arrange(s);
        sliders_select(s, param);
        s->focus = FOCUS_GAME;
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
