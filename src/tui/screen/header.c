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
    const sc_command next = controls_command(&s->keys);
    const sc_vec3 move = vec3(next.move_x, 0, next.move_z);
    const uint32_t arrow = vec_length(move) > 0 ? arrow_toward(move, session_heading(s)) : U'•';
    short_string_t text =
        short_string_of("%s %lc", s->time.paused ? tr("next") : tr("you"), (wint_t)arrow);
    const struct {
        bool applies;
        const char *word;
    } flags[] = {{s->keys.walking, tr("walk")},
                 {s->keys.command.jump, tr("jump")},
                 {s->keys.holding_jump, tr("hold")},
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
    if (s->time.driver != SOURCE_INPUT_LOG) {
        return pending_command_text(s);
    }
    const level_t *place = replay_level(s->play);
    const bool has_input = place->script.input_count > 0 || s->time.has_steered;
    const bool piloted = replay_current(s->play)->piloted || (place->route_count > 0 && !has_input);
    if (piloted) {
        return short_string_of("%s", tr("autopilot"));
    }
    return has_input ? short_string_of("%s", tr("replay")) : short_string_of("%s •", tr("you"));
}

static short_string_t speed_text(const session_t *s) {
    if (replay_is_seeking(s->play) || s->time.errand != SEEK_KIND_NONE) {
        return short_string_of("» %s", tr("seeking"));
    }
    const int32_t gear = s->time.gear;
    short_string_t text =
        session_is_running(s) ? short_string_of("▶") : short_string_of("‖ %s", tr("paused"));
    if (gear != 0) {
        short_string_add(&text, gear < 0 ? " 1/%d×" : " %d×", 1 << abs(gear));
    }
    return text;
}

static short_string_t position_text(const tick_view_t *now) {
    const sc_point at = sc_world_point(now->level->world, now->frame.state->hero.mover.foot);
    const double parts[] = {at.x, at.y, at.z};
    short_string_t text = {""};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        short_string_add(&text, "%s%.2f", i ? ", " : "", round(parts[i] * 100) / 100 + 0.0);
    }
    return text;
}

/* Draws a field leftward from `x`, at least `width` wide so that its neighbours hold still. */
static int32_t put_field(const pane_t *out, int32_t x, int32_t width, short_string_t text,
                         style_t look) {
    const int32_t left = x - maxi(width, cells_wide(text.text));
    if (left < 0) {
        return x;
    }
    pane_text(out, left, 0, text.text, look);
    return left - GAP;
}

void header_draw(const session_t *s, const pane_t *out) {
    enum {
        DRIVER_CELLS = 11,
        PLACE_CELLS = 18,
        WITH_PLACE = 60,
        WITH_SECONDS = 100
    };
    const tick_view_t *now = replay_current(s->play);
    const int32_t tick = tick_view_tick(now);
    const bool is_live = s->time.driver != SOURCE_INPUT_LOG;
    pane_fill(out, (cell_rect_t){0, 0, out->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));

    int32_t x = out->width - 1;
    if (out->width >= WITH_PLACE * 2 / 3) {
        x = put_field(out, x, DRIVER_CELLS, input_source_text(s),
                      is_live ? style_bold(THEME_GOOD) : style_plain(rgb(PALETTE_SKY)));
    }
    if (out->width >= WITH_PLACE) {
        x = put_field(out, x, PLACE_CELLS, position_text(now), style_plain(THEME_QUIET));
    }
    if (out->width >= WITH_SECONDS) {
        x = put_field(out, x, 8, short_string_of(tr("%.2f s"), (double)tick / SC_TICK_RATE),
                      style_plain(THEME_QUIET));
    }
    const int32_t end = maxi(replay_end(s->play), tick);
    x = put_field(out, x, cells_wide(short_string_of(tr("tick %d / %d"), end, end).text),
                  short_string_of(tr("tick %d / %d"), tick, end), style_bold(THEME_BRIGHT));
    x = put_field(out, x, 0, speed_text(s),
                  style_bold(session_is_running(s) ? THEME_GOOD : THEME_ACCENT));

    const char *title = session_level_text(s)->title;
    const pane_t left = pane_part(out, (cell_rect_t){0, 0, x + 1, 1});
    const bool is_branded = left.width >= cells_wide(title) + 10;
    if (left.width >= MIN_TITLE_LENGTH) {
        const int32_t start =
            is_branded ? pane_text(&left, 0, 0, " sconce ", style_lit(THEME_ACCENT)) : 0;
        pane_text(&left, start + 1, 0, title, style_bold(THEME_TEXT));
    }
}
