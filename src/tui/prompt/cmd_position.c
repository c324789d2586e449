/* The commands that find coordinates for a level file. */
#include <string.h>

#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "tui/prompt/commands.h"
#include "tui/views/vertical_probe.h"
#include "view/language.h"

void command_here(session_t *s, const char *text) {
    (void)text;
    const sc_mover *hero = &replay_current(s->replay)->game->heroes[0].mover;
    session_tell(s, "{at: %s, yaw: %ld}", place_text(replay_level(s->replay), hero->foot).text,
                 lroundf(hero->yaw));
    s->message.until = (double)INFINITY;
}

/* It takes what :here prints, brackets and all. */
static bool read_point(const char *text, sc_point *point) {
    static const char BETWEEN[] = " ,[]";
    double *const parts[] = {&point->x, &point->y, &point->z};
    const char *list = strchr(text, '[');
    const short_string_t numbers =
        short_string_of("%.*s", (int)strcspn(list ? list : text, "]"), list ? list : text);
    text = numbers.text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text += strspn(text, BETWEEN);
        const int length = (int)strcspn(text, BETWEEN);
        if (sc_parse_number(short_string_of("%.*s", length, text).text, parts[i], NULL) != SC_OK) {
            return false;
        }
        text += length;
    }
    return !text[strspn(text, BETWEEN)];
}

static void warn_of_void(session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const sc_query_world query_world = sc_game_state_query_world(tick_view->game);
    sc_vec3 foot = tick_view->game->heroes[0].mover.foot;
    vertical_probe_t probe;
    vertical_probe_cast(&probe, &query_world, foot);
    if (vertical_probe_floor(&probe, foot.y + tick_view->game->params.mover.radius)) {
        return;
    }
    for (int32_t i = 0; i < probe.count; i++) {
        if (probe.hits[i].faces_up) {
            foot.y = probe.hits[i].y;
            session_warn(s, tr("That place is under the level. The floor above it is at %s."),
                         place_text(tick_view->level, foot).text);
            return;
        }
    }
    session_warn(s, "%s", tr("There is no floor under that place. u takes it back."));
}

void command_place(session_t *s, const char *text) {
    sc_point foot;
    if (!read_point(text, &foot)) {
        session_warn(s, "%s", tr("Give three numbers, such as :place 0,1.5,-4"));
        return;
    }
    saves_before_branch(s, replay_seek_target(s->replay));
    if (session_ok(s, replay_place(s->replay, foot, &s->error))) {
        controls_adopt(&s->controls, &(sc_command){0});
        s->playback.source = SOURCE_KEYS;
        s->playback.has_steered = true;
        s->pan_zoom.panned = false;
        warn_of_void(s);
    }
}
