/* The commands that find coordinates for a level file. */
#include <string.h>

#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "tui/prompt/commands.h"
#include "tui/views/vertical_probe.h"
#include "view/language.h"

void command_here(session_t *s, const char *text) {
    (void)text;
    const sc_mover *hero = &replay_current(s->play)->frame.state->hero.mover;
    session_tell(s, "{at: %s, yaw: %ld}", place_text(replay_level(s->play), hero->foot).text,
                 lroundf(hero->yaw));
    s->said.until = (double)INFINITY;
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
    const tick_view_t *now = replay_current(s->play);
    const sc_query_world space = sc_game_state_query_world(&now->frame);
    sc_vec3 foot = now->frame.state->hero.mover.foot;
    vertical_probe_t line;
    vertical_probe_cast(&line, &space, foot);
    if (vertical_probe_floor(&line, foot.y + now->frame.params.mover.radius)) {
        return;
    }
    for (int32_t i = 0; i < line.count; i++) {
        if (line.crossings[i].faces_up) {
            foot.y = line.crossings[i].y;
            session_warn(s, tr("That place is under the level. The floor above it is at %s."),
                         place_text(now->level, foot).text);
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
    saves_before_branch(s, replay_seek_target(s->play));
    if (session_ok(s, replay_place(s->play, foot, &s->error))) {
        controls_adopt(&s->keys, &(sc_command){0});
        s->time.driver = SOURCE_KEYS;
        s->time.has_steered = true;
        s->wish.panned = false;
        warn_of_void(s);
    }
}
