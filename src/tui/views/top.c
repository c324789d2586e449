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
    const map_camera_t *view;
    const tick_view_t *now;
    const sc_hero *hero;
} top_view_t;

static braille_dot_t dot_of(const top_view_t *map, sc_vec3 place) {
    return map_camera_dot(map->view, place);
}

static float dots_in(const top_view_t *map, float metres) {
    return metres * DOTS_ACROSS / map->view->scale;
}

static bool on_storey(const top_view_t *map, sc_vec3 place) {
    return fabsf(place.y - map->hero->mover.foot.y) < STOREY_METRES;
}

static cell_rect_t cell_of(const top_view_t *map, sc_vec3 place) {
    const braille_dot_t at = dot_of(map, place);
    return (cell_rect_t){dot_column(map->out, at), dot_row(map->out, at), 1, 1};
}

static void mark(const top_view_t *map, sc_vec3 place, uint32_t glyph, style_t look) {
    if (on_storey(map, place)) {
        pane_fill(map->out, cell_of(map, place), glyph, look);
    }
}

static void line(const top_view_t *map, sc_vec3 from, sc_vec3 to, rgba_t colour, int32_t dash) {
    braille_line(&(braille_pen_t){map->out, colour, dash, true}, dot_of(map, from),
                 dot_of(map, to));
}

static void ring(const top_view_t *map, sc_vec3 centre, float radius, rgba_t colour, int32_t dash) {
    braille_arc(&(braille_pen_t){map->out, colour, dash, true}, dot_of(map, centre),
                dots_in(map, radius), 0, 360);
}

/* Puts a glyph some way from a place, and never on the place's own cell. */
static void mark_beside(const top_view_t *map, sc_vec3 place, sc_vec3 direction, float metres,
                        uint32_t glyph, style_t look) {
    const cell_rect_t centre = cell_of(map, place);
    const sc_vec3 way = vec_normalize(vec_xz(direction));
    cell_rect_t at = cell_of(map, vec_mul_add(place, way, metres));
    if (at.x == centre.x && at.y == centre.y) {
        at.x += (way.x > 0.38f) - (way.x < -0.38f);
        at.y += (way.z > 0.38f) - (way.z < -0.38f);
    }
    const cell_t *under = pane_at(map->out, at.x, at.y);
    const bool on_badge = under && (under->style.reverse || under->style.back.r == THEME_BACK.r);
    if (under && !on_badge && pane_at(map->out, centre.x, centre.y)) {
        const bool on_wall = brightness_of(under->style.back) > 110;
        look.back = on_wall ? THEME_RULE : look.back;
        pane_fill(map->out, at, glyph, look);
    }
}

static void draw_props(const top_view_t *map) {
    const level_t *place = map->now->level;
    for (uint32_t i = 0; i < place->torch_count; i++) {
        mark(map, place->torches[i], U'♦', style_plain(THEME_ACCENT));
    }
    for (uint32_t i = 0; i < place->layout.teleport_count; i++) {
        mark(map, place->layout.teleports[i].to, U'◦', style_plain(rgb(PALETTE_TELEPORT)));
        mark(map, place->layout.teleports[i].from, U'◎', style_lit(rgb(PALETTE_TELEPORT)));
    }
    for (uint32_t i = 0; i < place->layout.lantern_count && !map->hero->has_lantern; i++) {
        mark(map, place->layout.lanterns[i], U'✦', style_bold(rgb(PALETTE_LANTERN)));
    }
}

static void draw_route(const top_view_t *map, uint32_t guard) {
    const sc_patrol_path *route = sc_guard_defs_patrol(map->now->frame.stage->garrison, guard);
    for (uint32_t i = 0; i < route->count; i++) {
        if (on_storey(map, route->points[i])) {
            line(map, route->points[i], route->points[(i + 1) % route->count], rgb(0x5f5f5f), 1);
        }
    }
}

static void draw_trail(const top_view_t *map, timeline_t trail, const view_input_t *shown,
                       rgba_t colour) {
    const int32_t tick = tick_view_tick(map->now);
    const int32_t last = mini(tick + shown->ticks_ahead, trail.count - 1);
    for (int32_t i = maxi(tick - shown->ticks_behind, 0); i < last; i++) {
        const sc_vec3 from = trail.ticks[i].foot;
        const sc_vec3 to = trail.ticks[i + 1].foot;
        if (on_storey(map, from) && vec_distance(from, to) < TELEPORT_METRES) {
            line(map, from, to, colour, 0);
        }
    }
}

/* On the floor that the map shows, whichever storey the guard is on. Two of a sample's four dots
 * are filled, so that it reads as a tint. */
static void draw_vision_cone(const top_view_t *map, const heightmap_t *land, uint32_t index) {
    const sc_vision_cone fan = sc_vision_cone_of(&map->now->frame, index);
    const sc_guard *guard = &map->now->frame.state->guards[index].guard;
    const braille_pen_t tint = {map->out, rgb(PALETTE_GUARD_MODES[guard->mode]), 0, true};
    const sc_aabb reach = aabb_around(fan.foot, fan.range);
    const cell_rect_t first = cell_of(map, reach.low);
    const cell_rect_t last = cell_of(map, reach.high);
    for (int32_t y = 2 * first.y; y < 2 * (last.y + 1); y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            const height_sample_t *under = heightmap_at(land, x, y);
            const sc_vec3 place = map_camera_place(map->view, (float)x + 0.5f, (float)y + 0.5f);
            if (under && (under->kind == SAMPLE_FLOOR || under->kind == SAMPLE_PIT) &&
                sc_vision_cone_covers(&fan, place, under->triangle)) {
                const braille_dot_t corner = {(float)(x * DOTS_ACROSS), (float)(y * DOTS_ACROSS)};
                braille_point(&tint, corner);
                braille_point(&tint, (braille_dot_t){corner.x + 1, corner.y + 1});
            }
        }
    }
}

static void draw_perception(const top_view_t *map, uint32_t index) {
    const sc_guard *guard = &map->now->frame.state->guards[index].guard;
    if (!on_storey(map, guard->mover.foot)) {
        return;
    }
    for (uint32_t i = 0; i < guard->crumb_count; i++) {
        mark(map, guard->crumbs[i], U'•', style_plain(rgb(PALETTE_GUARD_MODES[SC_GUARD_RETURN])));
    }
    if (guard->senses.sees) {
        line(map, guard->mover.foot, map->hero->mover.foot, THEME_BRIGHT, 2);
    } else if (guard->senses.remembers) {
        mark(map, guard->senses.place, '?', style_bold(rgb(PALETTE_GUARD_MODES[SC_GUARD_SUSPECT])));
    }
}

static void draw_noise(const top_view_t *map) {
    const effects_state_t *glow = map->now->glow;
    for (uint32_t i = 0; i < glow->ring_count; i++) {
        const noise_ring_t *noise = &glow->rings[i];
        const float spread = (float)(noise->age + 1) / (RING_TICKS / 3.0f);
        if (spread < 2) {
            ring(map, noise->centre, noise->radius * minf(spread, 1), rgb(0x87afd7), 2);
        }
    }
}

static void draw_camera(const top_view_t *map) {
    const sc_camera *camera = &map->now->frame.state->camera;
    const braille_pen_t blocked = {map->out, rgb(PALETTE_ARM_BLOCKED), 0, false};
    if (vec_distance(camera->stop, camera->wanted) > 0.01f) {
        braille_line(&blocked, dot_of(map, camera->stop), dot_of(map, camera->wanted));
        pane_fill(map->out, cell_of(map, camera->wanted), U'□', style_plain(blocked.colour));
    }
    const bool in_wall = camera->arm > camera->free + 0.15f;
    pane_fill(map->out, cell_of(map, camera->lens), 'C',
              style_bold(rgb(in_wall ? PALETTE_ARM_BLOCKED : PALETTE_ARM_FREE)));
    const sc_vec3 aim =
        vec_mul_add(map->hero->mover.foot, sc_yaw_direction(camera->yaw), AIM_METRES);
    mark(map, aim, '+', style_plain(rgb(PALETTE_AIM)));
}

static void draw_capsule(const top_view_t *map, const sc_mover *body, float radius, uint32_t glyph,
                         rgba_t colour) {
    const sc_vec3 facing = sc_yaw_direction(body->yaw);
    if (dots_in(map, radius) >= OUTLINED_DOTS) {
        ring(map, body->foot, radius, colour, 0);
    }
    mark_beside(map, body->foot, facing, radius, arrow_toward(facing, NORTH_YAW),
                style_bold(colour));
    pane_fill(map->out, cell_of(map, body->foot), glyph, style_lit(colour));
}

/* Each arrow stands where the surface is, and points the way that it pushes. */
static void draw_contacts(const top_view_t *map, float radius) {
    const sc_mover *body = &map->hero->mover;
    for (uint32_t i = 0; i < body->contact_count; i++) {
        const sc_contact *contact = &body->contacts[i];
        if (vec_xz_length(contact->normal) > GROUND_NORMAL_LEAN) {
            mark_beside(map, body->foot, vec_scale(contact->normal, -1),
                        radius + map->view->scale / 2, arrow_toward(contact->normal, NORTH_YAW),
                        style_bold(rgb(PALETTE_CONTACTS[contact->kind])));
        }
    }
}

const char *guard_state_name(const sc_guard *guard) {
    return guard->stun_ticks > 0 ? tr("stunned") : tr(SC_GUARD_MODE_NAMES[guard->mode]);
}

/* The badge, or a bubble in its place, goes on the side away from the hero or its gaze. */
static void draw_badge(const top_view_t *map, uint32_t index) {
    const sc_guard *guard = &map->now->frame.state->guards[index].guard;
    const mode_change_t *change = &map->now->glow->changes[index];
    const cell_rect_t at = cell_of(map, guard->mover.foot);
    if (!on_storey(map, guard->mover.foot) || !pane_at(map->out, at.x, at.y)) {
        return;
    }
    const char *said =
        change->age < BUBBLE_TICKS ? bubble_text(change->from, change->to, change->sees) : NULL;
    const char *state = guard_state_name(guard);
    const short_string_t badge =
        said ? short_string_of("“%s”", said) : short_string_of("%s", state);
    const rgba_t colour = rgb(PALETTE_GUARD_MODES[guard->mode]);
    const int32_t width = cells_wide(badge.text);
    const int32_t gap = 1 + (int32_t)(dots_in(map, map->now->frame.params.guard.radius) / 3);
    const int32_t hero_row = cell_of(map, map->hero->mover.foot).y;
    const bool hero_is_near = hero_row != at.y && abs(hero_row - at.y) <= gap + 1;
    const bool faces_up = sc_yaw_direction(guard->mover.yaw).z < -0.3f;
    const bool below = at.y < gap || (at.y + gap < map->out->height &&
                                      (hero_is_near ? hero_row < at.y : faces_up));
    pane_text(map->out, clampi(at.x - width / 2, 0, map->out->width - width),
              below ? at.y + gap : at.y - gap, badge.text,
              said ? style_lit(colour) : style_on(colour, THEME_BACK));
}

static void draw_guards(const top_view_t *map, const tick_view_t *now, bool ghostly) {
    for (uint32_t i = 0; i < now->frame.stage->layout.guard_count; i++) {
        const sc_guard *guard = &now->frame.state->guards[i].guard;
        if (ghostly) {
            mark(map, guard->mover.foot, 'g', style_bold(THEME_B));
        } else if (on_storey(map, guard->mover.foot)) {
            draw_capsule(map, &guard->mover, now->frame.params.guard.radius, 'G',
                         rgb(PALETTE_GUARD_MODES[guard->mode]));
        }
    }
}

/* A watched guard that is off the map is pointed to from the edge. */
static void point_to_guard(const top_view_t *map, uint32_t index) {
    const sc_guard *guard = &map->now->frame.state->guards[index].guard;
    const cell_rect_t at = cell_of(map, guard->mover.foot);
    if (!pane_at(map->out, at.x, at.y)) {
        const int32_t x = clampi(at.x, 0, map->out->width - 2);
        const int32_t y = clampi(at.y, 0, map->out->height - 1);
        const sc_vec3 way = vec_sub(guard->mover.foot, map->hero->mover.foot);
        const style_t look = style_on(rgb(PALETTE_GUARD_MODES[guard->mode]), THEME_BACK);
        pane_put(map->out, x, y, 'G', look);
        pane_put(map->out, x + 1, y, arrow_toward(way, NORTH_YAW), look);
    }
}

static void draw_ghost(const top_view_t *map, const tick_view_t *ghost) {
    const sc_state *state = ghost->frame.state;
    pane_fill(map->out, cell_of(map, state->camera.lens), 'c', style_bold(THEME_B));
    draw_guards(map, ghost, true);
    draw_capsule(map, &state->hero.mover, state->hero.mover.radius, 'B', THEME_B);
}

sc_result top_draw(terrain_t *map, const view_input_t *shown, const pane_t *out, sc_error *error) {
    const tick_view_t *now = shown->now;
    const sc_hero *hero = &now->frame.state->hero;
    const map_camera_t view =
        map_camera_follow(&map->view, out, &shown->wish, now->level->world, hero->mover.foot);
    const sc_result result = terrain_update(map, &view, now, error);
    if (result != SC_OK) {
        return result;
    }
    for (int32_t y = 0; y < out->height; y++) {
        memcpy(pane_at(out, 0, y), pane_at(&map->cells, 0, y), (size_t)out->width * sizeof(cell_t));
    }

    const top_view_t over = {out, &view, now, hero};
    const uint32_t guard_count = now->frame.stage->layout.guard_count;
    if (shown->guard != SC_NO_GUARD) {
        draw_route(&over, (uint32_t)shown->guard);
    }
    draw_trail(&over, shown->ghost_trail, shown, THEME_B);
    draw_trail(&over, shown->trail, shown, rgb(0xafaf87));
    /* Under the fans, which it would otherwise seem to cut short. */
    line(&over, now->frame.state->camera.pivot, now->frame.state->camera.stop, rgb(0x00d75f), 0);
    if (guard_count > 0) {
        draw_noise(&over);
    }
    for (uint32_t i = 0; i < guard_count; i++) {
        draw_vision_cone(&over, &map->land, i);
    }
    for (uint32_t i = 0; i < guard_count; i++) {
        draw_perception(&over, i);
    }
    draw_props(&over);
    draw_camera(&over);
    for (uint32_t i = 0; i < guard_count; i++) {
        draw_badge(&over, i);
    }
    if (shown->guard != SC_NO_GUARD) {
        point_to_guard(&over, (uint32_t)shown->guard);
    }
    if (shown->ghost) {
        draw_ghost(&over, shown->ghost);
    }
    const float radius = hero->mover.radius;
    draw_capsule(&over, &hero->mover, radius, '@', rgb(palette_capsule(&hero->mover)));
    draw_contacts(&over, radius);
    draw_guards(&over, now, false);
    const uint32_t colour = palette_capsule(&hero->mover); /* green would pass for a guard's */
    pane_fill(out, cell_of(&over, hero->mover.foot), '@',
              style_lit(colour == PALETTE_GREEN ? THEME_BRIGHT : rgb(colour)));
    terrain_write_labels(map, out);
    return SC_OK;
}
