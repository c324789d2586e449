/* The mouse: the timeline, the sliders, the panels and the map. */
#include "tui/actions/handlers.h"
#include "view/language.h"

static hotspot_t spot_under(const session_t *s, input_event_t mouse, bool panels_only) {
    for (int32_t i = s->spot_count - 1; i >= 0; i--) {
        const hotspot_t *spot = &s->spots[i];
        if (area_holds(spot->box, mouse.x, mouse.y) && (!panels_only || spot->kind <= SPOT_PANEL)) {
            return *spot;
        }
    }
    return (hotspot_t){0};
}

static float share_across(cell_rect_t box, int32_t x) {
    return clampf((float)(x - box.x) / (float)maxi(box.width - 1, 1), 0, 1);
}

/* Where the floor under the pointer is, for whoever is writing the level. */
static void tell_place(session_t *s, hotspot_t spot, input_event_t mouse) {
    const terrain_t *map = &s->maps[spot.value];
    const int32_t x = mouse.x - spot.box.x;
    const int32_t y = 2 * (mouse.y - spot.box.y);
    const height_sample_t *under = s->view == VIEW_TOP ? survey_at(&map->land, x, y) : NULL;
    if (under && under->kind != SAMPLE_VOID) {
        sc_vec3 place = viewport_place(&map->view, (float)x + 0.5f, (float)y + 1);
        place.y = under->y;
        session_tell(s, tr("That is at %s"), place_text(run_level(s->play), place).text);
    }
}

static void drag(session_t *s, input_event_t mouse) {
    const hotspot_t held = s->grabbed;
    if (held.kind == SPOT_TIMELINE) {
        const double tick = (double)share_across(held.box, mouse.x) * held.value;
        s->time.driver = DRIVER_TAPE;
        time_go_to(s, mini((int32_t)(tick + 0.5), run_end(s->play)));
    } else if (held.kind == SPOT_TRACK) {
        sliders_drag(s, share_across(held.box, mouse.x));
    } else if (held.kind == SPOT_VIEW && mouse.kind == INPUT_DRAG) {
        look_shift(s, s->pointer.x - mouse.x, s->pointer.y - mouse.y);
    }
}

static void click(session_t *s, input_event_t mouse) {
    const hotspot_t spot = s->grabbed;
    if (spot.kind == SPOT_VIEW) {
        tell_place(s, spot, mouse);
    } else if (spot.kind == SPOT_TAB) {
        s->panel = (panel_kind_t)spot.value;
    } else if (spot.kind == SPOT_TICK) {
        s->time.driver = DRIVER_TAPE;
        time_go_to(s, spot.value);
    } else if (spot.kind == SPOT_SLIDER || spot.kind == SPOT_TRACK) {
        s->sliders.chosen = spot.value;
    } else if (spot.kind == SPOT_SPAN) {
        sliders_span(s, 0);
    }
}

static void turn_wheel(session_t *s, hotspot_t spot, bool down) {
    if (s->focus != FOCUS_GAME) {
        s->page_scroll += sign_of(down);
    } else if (spot.kind == SPOT_TIMELINE) {
        time_step(s, down);
    } else if (spot.kind == SPOT_PANEL) {
        look_scroll_panel(s, (panel_kind_t)spot.value, sign_of(down));
    } else {
        look_zoom(s, !down);
    }
}

void act_on_mouse(session_t *s, input_event_t mouse) {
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
    s->said.text[0] = '\0';
    if (mouse.kind == INPUT_CLICK) {
        click(s, mouse);
    }
    drag(s, mouse);
    s->pointer = mouse;
}
