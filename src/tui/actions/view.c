/* Choosing what is on show: the view, the panel, the guard and the second run. */
#include "replay/compare.h"
#include "tui/actions/handlers.h"
#include "tui/screen/layout.h"
#include "view/audit_text.h"
#include "view/language.h"

enum {
    PAN_COLUMNS = 8,
    PAN_ROWS = 4,
    SCROLL_ROWS = 5,
    MAX_ZOOM_STEPS = 4
};

void view_fit_level(session_t *s) {
    static const char *const PLOTS[LEVEL_VIEWS] = {[LEVEL_VIEW_QUARTER] = "hero.speed",
                                                   [LEVEL_VIEW_FOLLOW] = "camera.arm",
                                                   [LEVEL_VIEW_TOP] = "hero.speed",
                                                   [LEVEL_VIEW_SPRITE] = "anim.weight"};
    const level_t *level = replay_level(s->replay);
    s->view = level->view == LEVEL_VIEW_SPRITE ? VIEW_SPRITE : VIEW_TOP;
    s->pan_zoom = (pan_zoom_t){0};
    sc_field_find(PLOTS[level->view], &level->scope, &s->plotted, NULL);
}

void view_choose(session_t *s, int32_t which) {
    s->view = (view_kind_t)(((int32_t)s->view + VIEW_KINDS - sign_of(which)) % VIEW_KINDS);
    s->pan_zoom.zoom = 0;
}

/* Those that have a place of their own on this screen miss their turn, but for the sliders, which
 * need the arrow keys. */
void view_cycle(session_t *s, int32_t which) {
    const screen_layout_t layout = layout_of(s);
    int32_t panel = (int32_t)s->panel;
    do {
        panel = (panel + PANEL_KINDS + 1 - sign_of(which)) % (PANEL_KINDS + 1);
    } while (panel != NO_PANEL && layout_pins(&layout, (panel_kind_t)panel));
    s->panel = (panel_kind_t)panel;
}

void view_panel(session_t *s, int32_t which) {
    s->panel = s->panel == (panel_kind_t)which ? NO_PANEL : (panel_kind_t)which;
}

void view_back(session_t *s, int32_t which) {
    (void)which;
    if (replay_is_seeking(s->replay)) {
        playback_interrupt(s);
    } else if (s->panel == NO_PANEL) {
        searches_stop(s);
    }
    s->panel = NO_PANEL;
    sliders_filter_key(s, PRESS_ESCAPE);
}

static void plot_another(session_t *s, int32_t step) {
    const sc_field_scope *scope = &replay_level(s->replay)->scope;
    const int32_t count = (int32_t)sc_field_count(scope);
    int32_t index = 0;
    while (index < count && !sc_field_same(sc_field_at(scope, (uint32_t)index), s->plotted)) {
        index++;
    }
    s->plotted = sc_field_at(scope, (uint32_t)clampi(index + step, 0, count - 1));
}

void view_scroll_panel(session_t *s, panel_kind_t panel, int32_t rows) {
    if (panel == PANEL_SLIDERS) {
        s->sliders.chosen = clampi(s->sliders.chosen + rows, 0, maxi(s->sliders.shown - 1, 0));
    } else if (panel == PANEL_PLOT) {
        plot_another(s, rows > 0 ? 1 : -1);
    } else if (panel == PANEL_EVENTS) {
        seek_event(s, rows > 0);
    } else {
        s->scrolls[panel] = maxi(s->scrolls[panel] + rows, 0);
    }
}

void view_scroll(session_t *s, int32_t which) {
    view_scroll_panel(s, s->panel == NO_PANEL ? PANEL_WHY : s->panel, sign_of(which) * SCROLL_ROWS);
}

static void watch_next_guard(session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    int32_t next = s->guard == SC_NO_GUARD ? BEFORE_GUARDS : s->guard;
    s->guard = tick_view_next_actor(tick_view, &next) ? next : SC_NO_GUARD;
    if (s->guard != SC_NO_GUARD) {
        session_tell(s, tr("Watching %s."), sc_actor_name(tick_view->game->level, s->guard));
    } else {
        session_tell(s, "%s",
                     sc_game_state_most_alert(tick_view->game) != SC_NO_GUARD
                         ? tr("Watching whichever guard is the most alert.")
                         : no_guards_text(replay_level(s->replay)));
    }
}

static void follow_next_hero(session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const uint32_t before = tick_view_followed(tick_view);
    uint32_t slot = before;
    do {
        slot = (slot + 1) % SC_MAX_HEROES;
    } while (slot != before && !sc_game_state_mover(tick_view->game, sc_hero_actor(slot)));
    if (slot == before) {
        session_tell(s, "%s", tr("There is no other hero."));
        return;
    }
    replay_follow(s->replay, slot);
    session_tell(s, tr("Watching %s."), sc_actor_name(tick_view->game->level, sc_hero_actor(slot)));
}

void view_actor(session_t *s, int32_t which) {
    (which == 0 ? watch_next_guard : follow_next_hero)(s);
}

void view_layer(session_t *s, int32_t which) {
    (void)which;
    const bool has_heat = s->search.has_audit && replay_level(s->replay)->desc.guard_count > 0;
    do {
        s->layer = s->layer == LAYER_CHARACTERS ? LAYER_USUAL : s->layer + 1;
    } while ((s->layer == LAYER_REACH && !s->search.has_audit) ||
             (s->layer == LAYER_HEAT && !has_heat));
}

void view_zoom(session_t *s, int32_t which) {
    const int32_t step = sign_of(which);
    if (s->view == VIEW_SIDE || s->view == VIEW_QUARTER) {
        s->pan_zoom.zoom = clampi(s->pan_zoom.zoom + step, -MAX_ZOOM_STEPS, MAX_ZOOM_STEPS);
    } else if (s->view == VIEW_TOP &&
               map_camera_can_zoom(&s->maps[REPLAY_A].camera, s->pan_zoom.zoom + step)) {
        s->pan_zoom.zoom += step;
    }
}

void view_shift(session_t *s, int32_t columns, int32_t rows) {
    const map_camera_t *camera = &s->maps[REPLAY_A].camera;
    if (s->view != VIEW_TOP || camera->columns == 0) {
        return;
    }
    const sc_vec3 middle = s->pan_zoom.panned ? s->pan_zoom.centre
                                              : map_camera_place(camera, (float)camera->columns / 2,
                                                                 (float)camera->rows);
    const sc_aabb bounds = sc_world_bounds(replay_level(s->replay)->desc.world);
    const sc_vec3 moved =
        vec_mul_add(middle, vec3((float)columns, 0, 2 * (float)rows), camera->scale);
    s->pan_zoom.centre = vec_min(vec_max(moved, bounds.low), bounds.high);
    s->pan_zoom.panned = true;
}

void view_pan(session_t *s, int32_t which) {
    static const int32_t STEPS[DIRECTION_COUNT][2] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    if (which < DIRECTION_COUNT) {
        view_shift(s, STEPS[which][0] * PAN_COLUMNS, STEPS[which][1] * PAN_ROWS);
    } else {
        s->pan_zoom = (pan_zoom_t){0};
    }
}

void view_compare(session_t *s, setting_list_t versus) {
    if (!session_ok(s, replay_set_versus(s->replay, versus, &s->error))) {
        return;
    }
    terrain_release(&s->maps[REPLAY_B]);
    if (versus.count > 0) {
        s->panel = NO_PANEL;
    } else {
        session_tell(s, "%s", tr("The comparison is off."));
    }
}

void view_versus(session_t *s, int32_t which) {
    (void)which;
    const level_t *level = replay_level(s->replay);
    if (replay_current_b(s->replay)) {
        view_compare(s, (setting_list_t){0});
    } else if (level->versus_count > 0) {
        view_compare(s, (setting_list_t){level->versus, level->versus_count});
    } else {
        session_tell(s, "%s", tr("This level names nothing to compare. Type :versus NAME=VALUE."));
    }
}

void view_start_comparison(session_t *s) {
    const level_t *level = replay_level(s->replay);
    if (level->built_in && level->view == LEVEL_VIEW_FOLLOW && !replay_current_b(s->replay)) {
        view_versus(s, 0);
    }
}

void view_ghost(session_t *s, int32_t which) {
    const bool starts = !replay_current_b(s->replay);
    s->as_ghost = starts || !s->as_ghost;
    if (starts) {
        view_versus(s, which);
    }
}
