/* The top row: the level, the time, the hero's place, and who is playing. */
#include <stdlib.h>
#include <wchar.h>

#include "tui/screen/screen.h"
#include "tui/theme.h"
#include "view/language.h"

enum {
    GAP = 2,
    MIN_TITLE_LENGTH = 8
};

/* What the keys will ask of the next tick. */
static short_string_t pending_command_text(const session_t *s) {
    const sc_command next = controls_command(&s->controls);
    const sc_vec3 move = vec3(next.move_x, 0, next.move_z);
    const uint32_t arrow = vec_length(move) > 0 ? arrow_toward(move, session_heading(s)) : U'•';
    short_string_t text =
        short_string_of("%s %lc", s->playback.paused ? tr("next") : tr("you"), (wint_t)arrow);
    const struct {
        bool applies;
        const char *word;
    } flags[] = {{s->controls.walking, tr("walk")},
                 {s->controls.command.jump, tr("jump")},
                 {s->controls.holding_jump || s->controls.holding_for_arc, tr("hold")},
                 {next.crouch, tr("crouch")},
                 {next.dash, tr("dash")},
                 {next.use, tr("use")},
                 {next.throw_stone, tr("throw")},
                 {next.attack, tr("sword")},
                 {next.light, tr("lantern")}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].applies) {
            short_string_add(&text, " %s", flags[i].word);
        }
    }
    return text;
}

static short_string_t input_source_text(const session_t *s) {
    if (s->playback.source != SOURCE_INPUT_LOG) {
        return pending_command_text(s);
    }
    const level_t *level = replay_level(s->replay);
    const bool has_input = level->scenario.input_count > 0 || s->playback.has_steered;
    const bool piloted =
        replay_current(s->replay)->piloted || (level->route_count > 0 && !has_input);
    if (piloted) {
        return short_string_of("%s", tr("autopilot"));
    }
    return has_input ? short_string_of("%s", tr("replay")) : short_string_of("%s •", tr("you"));
}

static short_string_t speed_text(const session_t *s) {
    if (replay_is_seeking(s->replay) || s->playback.seek != SEEK_KIND_NONE) {
        return short_string_of("» %s", tr("seeking"));
    }
    const int32_t speed_log2 = s->playback.speed_log2;
    short_string_t text =
        session_is_running(s) ? short_string_of("▶") : short_string_of("‖ %s", tr("paused"));
    if (speed_log2 != 0) {
        short_string_add(&text, speed_log2 < 0 ? " 1/%d×" : " %d×", 1 << abs(speed_log2));
    }
    return text;
}

static short_string_t position_text(const tick_view_t *tick_view) {
    const sc_point at =
        sc_world_point(tick_view->level->desc.world, tick_view_hero(tick_view)->mover.foot);
    const double parts[] = {at.x, at.y, at.z};
    short_string_t text = {""};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        short_string_add(&text, "%s%.2f", i ? ", " : "", round(parts[i] * 100) / 100 + 0.0);
    }
    return text;
}

/* Draws a field leftward from `x`, at least `width` wide so that its neighbours hold still. */
static int32_t put_field(const pane_t *pane, int32_t x, int32_t width, short_string_t text,
                         style_t style) {
    const int32_t left = x - maxi(width, cells_wide(text.text));
    if (left < 0) {
        return x;
    }
    pane_text(pane, left, 0, text.text, style);
    return left - GAP;
}

void header_draw(const session_t *s, const pane_t *pane) {
    enum {
        DRIVER_CELLS = 11,
        PLACE_CELLS = 18,
        WITH_PLACE = 60,
        WITH_SECONDS = 100
    };
    const tick_view_t *tick_view = replay_current(s->replay);
    const int32_t tick = tick_view_tick(tick_view);
    const bool is_live = s->playback.source != SOURCE_INPUT_LOG;
    pane_fill(pane, (cell_rect_t){0, 0, pane->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));

    int32_t x = pane->width - 1;
    if (pane->width >= WITH_PLACE * 2 / 3) {
        x = put_field(pane, x, DRIVER_CELLS, input_source_text(s),
                      is_live ? style_bold(THEME_GOOD) : style_plain(rgb(PALETTE_SKY)));
    }
    if (pane->width >= WITH_PLACE) {
        x = put_field(pane, x, PLACE_CELLS, position_text(tick_view), style_plain(THEME_QUIET));
    }
    if (pane->width >= WITH_SECONDS) {
        x = put_field(pane, x, 8, short_string_of(tr("%.2f s"), (double)tick / SC_TICK_RATE),
                      style_plain(THEME_QUIET));
    }
    const int32_t end = maxi(replay_end(s->replay), tick);
    x = put_field(pane, x, cells_wide(short_string_of(tr("tick %d / %d"), end, end).text),
                  short_string_of(tr("tick %d / %d"), tick, end), style_bold(THEME_BRIGHT));
    x = put_field(pane, x, 0, speed_text(s),
                  style_bold(session_is_running(s) ? THEME_GOOD : THEME_ACCENT));

    const char *title = session_level_text(s)->title;
    const pane_t left = pane_part(pane, (cell_rect_t){0, 0, x + 1, 1});
    const bool is_branded = left.width >= cells_wide(title) + 10;
    if (left.width >= MIN_TITLE_LENGTH) {
        const int32_t start =
            is_branded ? pane_text(&left, 0, 0, " sconce ", style_lit(THEME_ACCENT)) : 0;
        pane_text(&left, start + 1, 0, title, style_bold(THEME_TEXT));
    }
}
