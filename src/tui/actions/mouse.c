/* The mouse: the timeline, the sliders, the panels and the map. */
#include "tui/actions/handlers.h"
#include "view/language.h"

static hotspot_t spot_under(const session_t *s, input_event_t mouse, bool panels_only) {
    for (int32_t i = s->hotspot_count - 1; i >= 0; i--) {
        const hotspot_t *hotspot = &s->hotspots[i];
        if (cell_rect_holds(hotspot->box, mouse.x, mouse.y) &&
            (!panels_only || hotspot->kind <= HOTSPOT_PANEL)) {
            return *hotspot;
        }
    }
    return (hotspot_t){0};
}

static float fraction_across(cell_rect_t box, int32_t x) {
    return clampf((float)(x - box.x) / (float)maxi(box.width - 1, 1), 0, 1);
}

/* Where the floor under the pointer is, for whoever is writing the level. */
static void tell_place(session_t *s, hotspot_t hotspot, input_event_t mouse) {
    const terrain_t *terrain = &s->maps[hotspot.value];
    const int32_t x = mouse.x - hotspot.box.x;
    const int32_t y = 2 * (mouse.y - hotspot.box.y);
    const height_sample_t *under = s->view == VIEW_TOP ? heightmap_at(&terrain->now, x, y) : NULL;
    if (under && under->kind != SAMPLE_VOID) {
        sc_vec3 place = map_camera_place(&terrain->camera, (float)x + 0.5f, (float)y + 1);
        place.y = under->y;
        session_tell(s, tr("That is at %s"), place_text(replay_level(s->replay), place).text);
    }
}

static void drag(session_t *s, input_event_t mouse) {
    const hotspot_t held = s->grabbed;
    if (held.kind == HOTSPOT_TIMELINE) {
        const double tick = (double)fraction_across(held.box, mouse.x) * held.value;
        s->playback.source = SOURCE_INPUT_LOG;
        playback_go_to(s, mini((int32_t)(tick + 0.5), replay_end(s->replay)));
    } else if (held.kind == HOTSPOT_TRACK) {
        sliders_drag(s, fraction_across(held.box, mouse.x));
    } else if (held.kind == HOTSPOT_VIEW && mouse.kind == INPUT_DRAG) {
        view_shift(s, s->pointer.x - mouse.x, s->pointer.y - mouse.y);
    }
}

static void click(session_t *s, input_event_t mouse) {
    const hotspot_t hotspot = s->grabbed;
    if (hotspot.kind == HOTSPOT_VIEW) {
        tell_place(s, hotspot, mouse);
    } else if (hotspot.kind == HOTSPOT_TAB) {
        s->panel = (panel_kind_t)hotspot.value;
    } else if (hotspot.kind == HOTSPOT_TICK) {
        s->playback.source = SOURCE_INPUT_LOG;
        playback_go_to(s, hotspot.value);
    } else if (hotspot.kind == HOTSPOT_SLIDER || hotspot.kind == HOTSPOT_TRACK) {
        s->sliders.chosen = hotspot.value;
    } else if (hotspot.kind == HOTSPOT_SPAN) {
        sliders_span(s, 0);
    }
}

static void turn_wheel(session_t *s, hotspot_t hotspot, bool down) {
    if (s->focus != FOCUS_GAME) {
        s->page_scroll += sign_of(down);
    } else if (hotspot.kind == HOTSPOT_TIMELINE) {
        playback_step(s, down);
    } else if (hotspot.kind == HOTSPOT_PANEL) {
        view_scroll_panel(s, (panel_kind_t)hotspot.value, sign_of(down));
    } else {
        view_zoom(s, !down);
    }
}

void handle_mouse(session_t *s, input_event_t mouse) {
    if (mouse.kind == INPUT_WHEEL) {
        turn_wheel(s, spot_under(s, mouse, true), mouse.key == PRESS_DOWN);
        return;
    }
    if (mouse.kind == INPUT_CLICK) {
        s->grabbed = spot_under(s, mouse, false);
    }
    if (s->focus != FOCUS_GAME || s->grabbed.box.width == 0) {
        return;
    }
    s->message.text[0] = '\0';
    if (mouse.kind == INPUT_CLICK) {
        click(s, mouse);
    }
    drag(s, mouse);
    s->pointer = mouse;
}
