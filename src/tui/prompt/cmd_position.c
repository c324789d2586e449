/* The commands that find coordinates for a level file. */
#include <string.h>

#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "tui/prompt/commands.h"
#include "tui/views/vertical_probe.h"
#include "view/language.h"

void command_here(session_t *s, const char *text) {
    (void)text;
    const sc_mover *hero = &run_now(s->play)->frame.state->hero.mover;
    session_tell(s, "{at: %s, yaw: %ld}", place_text(run_level(s->play), hero->foot).text,
                 lroundf(hero->yaw));
    s->said.until = (double)INFINITY;
}

/* It takes what :here prints, brackets and all. */
static bool read_point(const char *text, sc_point *point) {
    static const char BETWEEN[] = " ,[]";
    double *const parts[] = {&point->x, &point->y, &point->z};
    const char *list = strchr(text, '[');
    const short_string_t numbers =
        phrase_of("%.*s", (int)strcspn(list ? list : text, "]"), list ? list : text);
    text = numbers.text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text += strspn(text, BETWEEN);
        const int length = (int)strcspn(text, BETWEEN);
        if (sc_parse_number(phrase_of("%.*s", length, text).text, parts[i], NULL) != SC_OK) {
            return false;
        }
        text += length;
    }
    return !text[strspn(text, BETWEEN)];
}

static void warn_of_void(session_t *s) {
    const tick_view_t *now = run_now(s->play);
    const sc_query_world space = sc_frame_space(&now->frame);
    sc_vec3 foot = now->frame.state->hero.mover.foot;
    vertical_probe_t line;
    column_take(&line, &space, foot);
    if (column_floor(&line, foot.y + now->frame.params.mover.radius)) {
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
    saves_before_branch(s, run_goal(s->play));
    if (session_ok(s, run_place(s->play, foot, &s->error))) {
        controls_adopt(&s->keys, &(sc_command){0});
        s->time.driver = DRIVER_KEYS;
        s->time.has_steered = true;
        s->wish.panned = false;
        warn_of_void(s);
    }
}
