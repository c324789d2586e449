/* The top view: all that moves, drawn over the terrain from the least telling to the most. */
#include "tui/views/views.h"

#include <stdlib.h>
#include <string.h>

#include "base/trig.h"
#include "game/guard/vision_cone.h"
#include "tui/controls.h"
#include "tui/term/fallback.h"
#include "tui/theme.h"
#include "view/explain.h"
#include "view/language.h"

#define STOREY_METRES 3.5f   /* what is farther above or below the hero is on another storey */
#define TELEPORT_METRES 2.0f /* a longer move in one tick leaves no trail */
#define AIM_METRES 2.0f
#define GROUND_NORMAL_LEAN 0.1f
#define OUTLINED_DOTS 2.9f /* the radius from which a capsule has room for an outline */

enum {
    BUBBLE_TICKS = 100
};

typedef struct top_view {
    const pane_t *out;
    const map_camera_t *camera;
    const tick_view_t *tick_view;
    const sc_hero *hero;
} top_view_t;

static braille_dot_t dot_of(const top_view_t *top, sc_vec3 place) {
    return map_camera_dot(top->camera, place);
}

static float dots_in(const top_view_t *top, float metres) {
    return metres * DOTS_ACROSS / top->camera->scale;
}

static bool on_storey(const top_view_t *top, sc_vec3 place) {
    return fabsf(place.y - top->hero->mover.foot.y) < STOREY_METRES;
}

static cell_rect_t cell_of(const top_view_t *top, sc_vec3 place) {
    const braille_dot_t at = dot_of(top, place);
    return (cell_rect_t){dot_column(top->out, at), dot_row(top->out, at), 1, 1};
}

static void mark(const top_view_t *top, sc_vec3 place, uint32_t glyph, style_t style) {
    if (on_storey(top, place)) {
        pane_fill(top->out, cell_of(top, place), glyph, style);
    }
}

static void line(const top_view_t *top, sc_vec3 from, sc_vec3 to, rgba_t colour, int32_t dash) {
    braille_line(&(braille_pen_t){top->out, colour, dash, true}, dot_of(top, from),
                 dot_of(top, to));
}

static void ring(const top_view_t *top, sc_vec3 centre, float radius, rgba_t colour, int32_t dash) {
    braille_arc(&(braille_pen_t){top->out, colour, dash, true}, dot_of(top, centre),
                dots_in(top, radius), 0, 360);
}

/* Puts a glyph some way from a place, and never on the place's own cell. */
static void mark_beside(const top_view_t *top, sc_vec3 place, sc_vec3 direction, float metres,
                        uint32_t glyph, style_t style) {
    const cell_rect_t centre = cell_of(top, place);
    const sc_vec3 way = vec_normalize(vec_xz(direction));
    cell_rect_t at = cell_of(top, vec_mul_add(place, way, metres));
    if (at.x == centre.x && at.y == centre.y) {
        at.x += (way.x > 0.38f) - (way.x < -0.38f);
        at.y += (way.z > 0.38f) - (way.z < -0.38f);
    }
    const cell_t *under = pane_at(top->out, at.x, at.y);
    const bool on_badge = under && (under->style.reverse || under->style.back.r == THEME_BACK.r);
    if (under && !on_badge && pane_at(top->out, centre.x, centre.y)) {
        const bool on_wall = brightness_of(under->style.back) > 110;
        style.back = on_wall ? THEME_RULE : style.back;
        pane_fill(top->out, at, glyph, style);
    }
}

static void draw_props(const top_view_t *top) {
    const level_t *level = top->tick_view->level;
    for (uint32_t i = 0; i < level->desc.torch_count; i++) {
        mark(top, level->desc.torches[i], U'♦', style_plain(THEME_ACCENT));
    }
    for (uint32_t i = 0; i < level->desc.teleport_count; i++) {
        mark(top, level->desc.teleports[i].to, U'◦', style_plain(rgb(PALETTE_TELEPORT)));
        mark(top, level->desc.teleports[i].from, U'◎', style_lit(rgb(PALETTE_TELEPORT)));
    }
    for (uint32_t i = 0; i < level->desc.lantern_count && !top->hero->has_lantern; i++) {
        mark(top, level->desc.lanterns[i], U'✦', style_bold(rgb(PALETTE_LANTERN)));
    }
}

static void draw_route(const top_view_t *top, uint32_t guard) {
    const sc_patrol_path route = sc_game_state_patrol(top->tick_view->game, guard);
    for (uint32_t i = 0; i < route.count; i++) {
        if (on_storey(top, route.points[i])) {
            line(top, route.points[i], route.points[(i + 1) % route.count], rgb(0x5f5f5f), 1);
        }
    }
}

static void draw_trail(const top_view_t *top, timeline_t trail, const view_input_t *view_input,
                       rgba_t colour) {
    const int32_t tick = tick_view_tick(top->tick_view);
    const int32_t last = mini(tick + view_input->ticks_ahead, trail.count - 1);
    for (int32_t i = maxi(tick - view_input->ticks_behind, 0); i < last; i++) {
        const sc_vec3 from = trail.ticks[i].foot;
        const sc_vec3 to = trail.ticks[i + 1].foot;
        if (on_storey(top, from) && vec_distance(from, to) < TELEPORT_METRES) {
            line(top, from, to, colour, 0);
        }
    }
}

/* On the floor that the map shows, whichever storey the guard is on. Two of a sample's four dots
 * are filled, so that it reads as a tint. */
static void draw_vision_cone(const top_view_t *top, const heightmap_t *heightmap, uint32_t index) {
    const sc_vision_cone cone = sc_vision_cone_of(top->tick_view->game, index);
    const sc_guard *guard = &top->tick_view->game->guards[index];
    const braille_pen_t tint = {top->out, rgb(PALETTE_GUARD_MODES[guard->mode]), 0, true};
    const sc_aabb reach = aabb_around(cone.foot, cone.range);
    const cell_rect_t first = cell_of(top, reach.low);
    const cell_rect_t last = cell_of(top, reach.high);
    for (int32_t y = 2 * first.y; y < 2 * (last.y + 1); y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            const height_sample_t *under = heightmap_at(heightmap, x, y);
            const sc_vec3 place = map_camera_place(top->camera, (float)x + 0.5f, (float)y + 0.5f);
            if (under && (under->kind == SAMPLE_FLOOR || under->kind == SAMPLE_PIT) &&
                sc_vision_cone_covers(&cone, place, under->triangle)) {
                const braille_dot_t corner = {(float)(x * DOTS_ACROSS), (float)(y * DOTS_ACROSS)};
                braille_point(&tint, corner);
                braille_point(&tint, (braille_dot_t){corner.x + 1, corner.y + 1});
            }
        }
    }
}

static void draw_perception(const top_view_t *top, uint32_t index) {
    const sc_guard *guard = &top->tick_view->game->guards[index];
    if (!on_storey(top, guard->mover.foot)) {
        return;
    }
    for (uint32_t i = 0; i < guard->crumb_count; i++) {
        mark(top, guard->crumbs[i], U'•', style_plain(rgb(PALETTE_GUARD_MODES[SC_GUARD_RETURN])));
    }
    if (guard->perception.sees) {
        line(top, guard->mover.foot, top->hero->mover.foot, THEME_BRIGHT, 2);
    } else if (guard->perception.remembers) {
        mark(top, guard->perception.place, '?',
             style_bold(rgb(PALETTE_GUARD_MODES[SC_GUARD_SUSPECT])));
    }
}

static void draw_noise(const top_view_t *top) {
    const effects_state_t *effects = top->tick_view->effects;
    for (uint32_t i = 0; i < effects->ring_count; i++) {
        const noise_ring_t *noise = &effects->rings[i];
        const float spread = (float)(noise->age + 1) / (RING_TICKS / 3.0f);
        if (spread < 2) {
            ring(top, noise->centre, noise->radius * minf(spread, 1), rgb(0x87afd7), 2);
        }
    }
}

static void draw_camera(const top_view_t *top) {
    const sc_camera *camera = &top->tick_view->game->cameras[0];
    const braille_pen_t blocked = {top->out, rgb(PALETTE_ARM_BLOCKED), 0, false};
    if (vec_distance(camera->stop, camera->wanted) > 0.01f) {
        braille_line(&blocked, dot_of(top, camera->stop), dot_of(top, camera->wanted));
        pane_fill(top->out, cell_of(top, camera->wanted), U'□', style_plain(blocked.colour));
    }
    const bool in_wall = camera->arm > camera->free + 0.15f;
    pane_fill(top->out, cell_of(top, camera->position), 'C',
              style_bold(rgb(in_wall ? PALETTE_ARM_BLOCKED : PALETTE_ARM_FREE)));
    const sc_vec3 aim =
        vec_mul_add(top->hero->mover.foot, sc_yaw_direction(camera->aim.yaw), AIM_METRES);
    mark(top, aim, '+', style_plain(rgb(PALETTE_AIM)));
}

static void draw_capsule(const top_view_t *top, const sc_mover *body, float radius, uint32_t glyph,
                         rgba_t colour) {
    const sc_vec3 facing = sc_yaw_direction(body->yaw);
    if (dots_in(top, radius) >= OUTLINED_DOTS) {
        ring(top, body->foot, radius, colour, 0);
    }
    mark_beside(top, body->foot, facing, radius, arrow_toward(facing, NORTH_YAW),
                style_bold(colour));
    pane_fill(top->out, cell_of(top, body->foot), glyph, style_lit(colour));
}

/* Each arrow stands where the surface is, and points the way that it pushes. */
static void draw_contacts(const top_view_t *top, float radius) {
    const sc_mover *body = &top->hero->mover;
    for (uint32_t i = 0; i < body->contact_count; i++) {
        const sc_contact *contact = &body->contacts[i];
        if (vec_xz_length(contact->normal) > GROUND_NORMAL_LEAN) {
            mark_beside(top, body->foot, vec_scale(contact->normal, -1),
                        radius + top->camera->scale / 2, arrow_toward(contact->normal, NORTH_YAW),
                        style_bold(rgb(PALETTE_CONTACTS[contact->kind])));
        }
    }
}

const char *guard_state_name(const sc_guard *guard) {
    return guard->stun_ticks > 0 ? tr("stunned") : tr(SC_GUARD_MODE_NAMES[guard->mode]);
}

/* The badge, or a bubble in its place, goes on the side away from the hero or its gaze. */
static void draw_badge(const top_view_t *top, uint32_t index) {
    const sc_guard *guard = &top->tick_view->game->guards[index];
    const mode_change_t *change = &top->tick_view->effects->changes[index];
    const cell_rect_t at = cell_of(top, guard->mover.foot);
    if (!on_storey(top, guard->mover.foot) || !pane_at(top->out, at.x, at.y)) {
        return;
    }
    const char *said =
        change->age < BUBBLE_TICKS ? bubble_text(change->from, change->to, change->sees) : NULL;
    const char *state = guard_state_name(guard);
    const short_string_t badge =
        said ? short_string_of("“%s”", said) : short_string_of("%s", state);
    const rgba_t colour = rgb(PALETTE_GUARD_MODES[guard->mode]);
    const int32_t width = cells_wide(badge.text);
    const int32_t gap = 1 + (int32_t)(dots_in(top, top->tick_view->game->params.guard.radius) / 3);
    const int32_t hero_row = cell_of(top, top->hero->mover.foot).y;
    const bool hero_is_near = hero_row != at.y && abs(hero_row - at.y) <= gap + 1;
    const bool faces_up = sc_yaw_direction(guard->mover.yaw).z < -0.3f;
    const bool below = at.y < gap || (at.y + gap < top->out->height &&
                                      (hero_is_near ? hero_row < at.y : faces_up));
    pane_text(top->out, clampi(at.x - width / 2, 0, top->out->width - width),
              below ? at.y + gap : at.y - gap, badge.text,
              said ? style_lit(colour) : style_on(colour, THEME_BACK));
}

static void draw_guards(const top_view_t *top, const tick_view_t *tick_view, bool ghostly) {
    for (uint32_t i = 0; i < tick_view->game->header->guard_count; i++) {
        const sc_guard *guard = &tick_view->game->guards[i];
        if (ghostly) {
            mark(top, guard->mover.foot, 'g', style_bold(THEME_B));
        } else if (on_storey(top, guard->mover.foot)) {
            draw_capsule(top, &guard->mover, tick_view->game->params.guard.radius, 'G',
                         rgb(PALETTE_GUARD_MODES[guard->mode]));
        }
    }
}

/* A watched guard that is off the map is pointed to from the edge. */
static void point_to_guard(const top_view_t *top, uint32_t index) {
    const sc_guard *guard = &top->tick_view->game->guards[index];
    const cell_rect_t at = cell_of(top, guard->mover.foot);
    if (!pane_at(top->out, at.x, at.y)) {
        const int32_t x = clampi(at.x, 0, top->out->width - 2);
        const int32_t y = clampi(at.y, 0, top->out->height - 1);
        const sc_vec3 way = vec_sub(guard->mover.foot, top->hero->mover.foot);
        const style_t style = style_on(rgb(PALETTE_GUARD_MODES[guard->mode]), THEME_BACK);
        pane_put(top->out, x, y, 'G', style);
        pane_put(top->out, x + 1, y, arrow_toward(way, NORTH_YAW), style);
    }
}

static void draw_ghost(const top_view_t *top, const tick_view_t *ghost) {
    const sc_game_state *game = ghost->game;
    pane_fill(top->out, cell_of(top, game->cameras[0].position), 'c', style_bold(THEME_B));
    draw_guards(top, ghost, true);
    draw_capsule(top, &game->heroes[0].mover, game->heroes[0].mover.radius, 'B', THEME_B);
}

sc_result top_draw(terrain_t *terrain, const view_input_t *view_input, const pane_t *pane,
                   sc_error *error) {
    const tick_view_t *tick_view = view_input->tick_view;
    const sc_hero *hero = tick_view_hero(tick_view);
    const map_camera_t camera = map_camera_follow(&terrain->camera, pane, &view_input->pan_zoom,
                                                  tick_view->level->desc.world, hero->mover.foot);
    const sc_result result = terrain_update(terrain, &camera, tick_view, error);
    if (result != SC_OK) {
        return result;
    }
    for (int32_t y = 0; y < pane->height; y++) {
        memcpy(pane_at(pane, 0, y), pane_at(&terrain->cells, 0, y),
               (size_t)pane->width * sizeof(cell_t));
    }

    const top_view_t over = {pane, &camera, tick_view, hero};
    const uint32_t guard_count = tick_view->game->header->guard_count;
    if (view_input->guard != SC_NO_GUARD) {
        draw_route(&over, (uint32_t)view_input->guard);
    }
    draw_trail(&over, view_input->ghost_trail, view_input, THEME_B);
    draw_trail(&over, view_input->trail, view_input, rgb(0xafaf87));
    /* Under the vision cones, which it would otherwise seem to cut short. */
    line(&over, tick_view->game->cameras[0].pivot, tick_view->game->cameras[0].stop, rgb(0x00d75f),
         0);
    if (guard_count > 0) {
        draw_noise(&over);
    }
    for (uint32_t i = 0; i < guard_count; i++) {
        draw_vision_cone(&over, &terrain->heightmap, i);
    }
    for (uint32_t i = 0; i < guard_count; i++) {
        draw_perception(&over, i);
    }
    draw_props(&over);
    draw_camera(&over);
    for (uint32_t i = 0; i < guard_count; i++) {
        draw_badge(&over, i);
    }
    if (view_input->guard != SC_NO_GUARD) {
        point_to_guard(&over, (uint32_t)view_input->guard);
    }
    if (view_input->ghost) {
        draw_ghost(&over, view_input->ghost);
    }
    const float radius = hero->mover.radius;
    draw_capsule(&over, &hero->mover, radius, '@', rgb(palette_capsule(&hero->mover)));
    draw_contacts(&over, radius);
    draw_guards(&over, tick_view, false);
    const uint32_t colour = palette_capsule(&hero->mover); /* green would pass for a guard's */
    pane_fill(pane, cell_of(&over, hero->mover.foot), '@',
              style_lit(colour == PALETTE_GREEN ? THEME_BRIGHT : rgb(colour)));
    terrain_write_labels(terrain, pane);
    return SC_OK;
}
