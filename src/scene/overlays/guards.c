/* What each guard sees, remembers and means to do. */
#include "base/rng.h"
#include "game/guard/sight.h"
#include "game/guard/vision_cone.h"
#include "scene/models/colour.h"
#include "scene/overlays/overlays.h"
#include "view/palette.h"

#define HEAD_ROOM 0.4f /* a line of sight stops this short of each face */

/* Pale with a dark outline, since grass is as green as a patrol. */
static void draw_leg(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, line_style_t style) {
    const line_style_t pens[] = {
        {colour_with_alpha(PALETTE_INK, 0.6f), style.width + 2.6f, false},
        {colour_mix(style.colour, rgb(PALETTE_WHITE), 0.4f), style.width, false}};
    for (size_t i = 0; i < COUNT_OF(pens); i++) {
        debug_draw_dashes(draw_list, vec_add_y(from, OVERLAY_LIFT), vec_add_y(to, OVERLAY_LIFT),
                          0.44f, 0, pens[i]);
    }
}

static void draw_route(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t index) {
    const sc_patrol_path route = sc_game_state_patrol(tick_view->game, index);
    const sc_guard_desc *desc =
        sc_guard_defs_desc(tick_view->game->level->guard_defs, tick_view->game->guards[index].kind);
    const line_style_t style = {colour_with_alpha(PALETTE_GUARD_MODES[SC_GUARD_PATROL], 0.7f), 2,
                                false};
    for (uint32_t i = 0; i < route.count; i++) {
        draw_leg(draw_list, route.points[i], route.points[(i + 1) % route.count], style);
    }
    for (uint32_t i = 0; i < desc->patrol_count; i++) {
        overlay_ring(draw_list, desc->patrol[i], 0.15f, style);
    }
}

static void draw_crumbs(draw_list_t *draw_list, const sc_guard *guard) {
    for (uint32_t i = 0; i < guard->crumb_count; i++) {
        const sc_vec3 at = vec_add_y(guard->crumbs[i], 0.09f);
        if (draw_list_shows(draw_list, at, 0.1f)) {
            const sc_transform rim =
                debug_draw_billboard(draw_list, at, debug_line_width(draw_list, at, 5.5f));
            const sc_transform dot = transform_scale(rim, 0.72f);
            debug_draw_disc(draw_list, &rim, colour_with_alpha(PALETTE_INK, 0.7f),
                            colour_with_alpha(PALETTE_INK, 0.7f));
            debug_draw_disc(draw_list, &dot, rgb(PALETTE_SKY),
                            rgb(PALETTE_GUARD_MODES[SC_GUARD_RETURN]));
        }
    }
}

/* The place that it remembers, and the way round that it has planned. */
static void draw_intent(draw_list_t *draw_list, const sc_guard *guard) {
    const line_style_t style = {colour_with_alpha(PALETTE_GUARD_MODES[guard->mode], 0.8f), 2.2f,
                                false};
    if (guard->perception.remembers && !guard->perception.sees) {
        overlay_ring(draw_list, guard->perception.place, 0.3f, style);
        overlay_ring(draw_list, guard->perception.place, 0.1f, style);
    }
    if (guard->path.kind == SC_FOLLOW_DETOUR || guard->path.kind == SC_FOLLOW_PARTIAL) {
        for (uint32_t i = guard->path.next; i < guard->path.count; i++) {
            draw_leg(draw_list, guard->path.points[i],
                     i == guard->path.next ? guard->mover.foot : guard->path.points[i - 1], style);
        }
    }
}

static void draw_sight(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t index) {
    const sc_guard *guard = &tick_view->game->guards[index];
    const sc_reason *sight = sc_sight_reason(&tick_view->game->log, (int32_t)index);
    if (!sight || !sc_sight_sees(sight->code)) {
        return;
    }
    const sc_vec3 eye = sc_vision_cone_of(tick_view->game, index).eye;
    const sc_mover *hero = &tick_view->game->heroes[0].mover;
    const sc_vec3 seen =
        sight->code == SC_SIGHT_CLEAR ? sight->at : vec_add_y(hero->foot, hero->height);
    const float inset = HEAD_ROOM / maxf(vec_distance(eye, seen), 2 * HEAD_ROOM);
    const sc_vec3 from = vec_lerp(eye, seen, inset);
    const sc_vec3 to = vec_lerp(seen, eye, inset);
    const float phase = cycle_of(tick_view_tick(tick_view), 16);
    const rgba_t colour = rgb(PALETTE_GUARD_MODES[guard->mode]);
    /* Outlined, to stand out from the cone of the same colour. */
    debug_draw_dashes(draw_list, from, to, 0.3f, phase,
                      (line_style_t){colour_brighten(colour, 0.45f), 6, false});
    debug_draw_dashes(draw_list, from, to, 0.3f, phase,
                      (line_style_t){colour_mix(colour, rgb(PALETTE_WHITE), 0.6f), 3, false});
}

void overlay_guards(draw_list_t *draw_list, const tick_view_t *tick_view) {
    const sc_level_desc *desc = &tick_view->level->desc;
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        const sc_guard *guard = &tick_view->game->guards[i];
        overlay_vision_cone(draw_list, tick_view, i);
        if (guard->mover.foot.y > draw_list->ceiling || !overlay_has_room(draw_list)) {
            continue;
        }
        draw_route(draw_list, tick_view, i);
        draw_intent(draw_list, guard);
        draw_crumbs(draw_list, guard);
        draw_sight(draw_list, tick_view, i);
    }
}
