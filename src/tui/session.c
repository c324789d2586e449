/* Messages, and the questions that many parts ask of a session. */
#include "tui/session.h"

#include <stdarg.h>
#include <string.h>

#include "base/trig.h"
#include "view/language.h"

#define GLANCE_SECONDS 2.0
#define READ_BYTES_A_SECOND 15.0

SC_PRINTF(3, 0)
static void say(session_t *s, bool is_trouble, const char *format, va_list arguments) {
    vsnprintf(s->message.text, sizeof s->message.text, format, arguments);
    s->message.is_trouble = is_trouble;
    s->message.until =
        s->now + GLANCE_SECONDS + (double)strlen(s->message.text) / READ_BYTES_A_SECOND;
}

void session_tell(session_t *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(s, false, format, arguments);
    va_end(arguments);
}

void session_warn(session_t *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(s, true, format, arguments);
    va_end(arguments);
}

bool session_ok(session_t *s, sc_result result) {
    if (result != SC_OK) {
        session_warn(s, "%s", s->error.message);
    }
    return result == SC_OK;
}

bool session_is_running(const session_t *s) {
    return !s->playback.paused && s->focus == FOCUS_GAME && !replay_is_seeking(s->replay);
}

int32_t session_guard(const session_t *s, const tick_view_t *tick_view) {
    return tick_view_watched(tick_view, s->guard);
}

bool session_range(const session_t *s, int32_t *first, int32_t *last) {
    if (s->playback.mark_from == NO_TICK) {
        return false;
    }
    const int32_t other =
        s->playback.mark_to == NO_TICK ? replay_seek_target(s->replay) : s->playback.mark_to;
    *first = mini(s->playback.mark_from, other);
    *last = maxi(s->playback.mark_from, other);
    return true;
}

float session_heading(const session_t *s) {
    if (s->view == VIEW_SIDE) {
        const sc_vec3 right = side_right(&tick_view_hero(replay_current(s->replay))->mover);
        return sc_wrap_degrees(sc_direction_yaw(right) + 90);
    }
    return s->view > VIEW_SIDE ? picture_heading(replay_current(s->replay), picture_view(s->view))
                               : NORTH_YAW;
}

const level_text_t *session_level_text(const session_t *s) {
    const level_t *level = replay_level(s->replay);
    return language_in_use() == LANGUAGE_KOREAN ? &level->korean : &level->english;
}

void session_drop_views(session_t *s) {
    raster_view_release(&s->raster_view);
    for (size_t side = 0; side < REPLAY_SIDES; side++) {
        terrain_release(&s->maps[side]);
    }
    s->last_reason.tick = NO_TICK;
}

void session_hotspot(session_t *s, const pane_t *pane, hotspot_t hotspot) {
    const cell_t *corner = pane_at(pane, hotspot.box.x, hotspot.box.y);
    if (corner && hotspot.box.width > 0 && s->hotspot_count < MAX_HOTSPOTS) {
        const int32_t offset = (int32_t)(corner - s->screen.cells);
        hotspot.box.x = offset % s->screen.stride;
        hotspot.box.y = offset / s->screen.stride;
        s->hotspots[s->hotspot_count++] = hotspot;
    }
}

short_string_t settings_text(setting_list_t settings) {
    short_string_t line = {""};
    for (size_t i = 0; i < settings.count; i++) {
        short_string_add(&line, "%s%s=%s", i ? ", " : "", SC_PARAMS[settings.items[i].param].name,
                         sc_setting_text(settings.items[i]).text);
    }
    return line;
}

static sc_number_text to_centimetres(double metres) {
    return sc_format_double(round(metres * 100) / 100 + 0.0);
}

short_string_t place_text(const level_t *level, sc_vec3 local) {
    const sc_point at = sc_world_point(level->desc.world, local);
    return short_string_of("[%s, %s, %s]", to_centimetres(at.x).text, to_centimetres(at.y).text,
                           to_centimetres(at.z).text);
}
