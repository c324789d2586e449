/* The side view: a vertical cut through the capsule, along the way that it is going. */
#include "tui/views/views.h"

#include <stdlib.h>

#include "base/trig.h"
#include "collision/cast.h"
#include "game/guard/vision_cone.h"
#include "tui/controls.h"
#include "tui/theme.h"
#include "tui/views/vertical_probe.h"
#include "view/language.h"

#define SHOWN_METRES 3.4f /* from top to bottom, before any zoom */
#define HEADROOM_METRES 1.3f
#define NEAR_PLANE_METRES 0.8f /* what is farther from the cut is left out */
#define FLOOR_SLACK_METRES 0.01f
#define GROUND_COLOUR rgb(0x5f5f87)

enum {
    EIGHTHS = 8
};

typedef struct side_view {
    const pane_t *out;
    sc_query_world space;
    sc_vec3 corner, right;
    float scale; /* metres across a cell; it is twice as many down */
} side_view_t;

static braille_dot_t dot_of(const side_view_t *cut, sc_vec3 place) {
    const sc_vec3 offset = vec_scale(vec_sub(place, cut->corner), DOTS_ACROSS / cut->scale);
    return (braille_dot_t){vec_dot(offset, cut->right), -offset.y};
}

static sc_vec3 place_of(const side_view_t *cut, float x, float y) {
    return vec_add_y(vec_mul_add(cut->corner, cut->right, x * cut->scale), -2 * y * cut->scale);
}

static bool is_near(const side_view_t *cut, sc_vec3 place) {
    const sc_vec3 across = vec3(-cut->right.z, 0, cut->right.x);
    return fabsf(vec_dot(vec_sub(place, cut->corner), across)) < NEAR_PLANE_METRES;
}

static void mark(const side_view_t *cut, braille_dot_t at, uint32_t glyph, style_t look) {
    cell_t *under = pane_at(cut->out, dot_column(cut->out, at), dot_row(cut->out, at));
    if (under) {
        const bool is_solid =
            under->glyph == U'▀' || (under->glyph >= U'▄' && under->glyph <= U'█');
        look.back = is_solid ? GROUND_COLOUR : under->style.back;
        *under = (cell_t){glyph, look};
    }
}

/* Into the wall that it is pressed against, or else the way that it faces. East is never left. */
sc_vec3 side_right(const sc_mover *hero) {
    sc_vec3 way = sc_yaw_direction(hero->yaw);
    for (uint32_t i = 0; i < hero->contact_count; i++) {
        const sc_contact *contact = &hero->contacts[i];
        if (contact->kind == SC_CONTACT_WALL || contact->kind == SC_CONTACT_STEEP) {
            way = vec_normalize(vec_xz(contact->normal));
        }
    }
    return way.x - way.z / 4 < 0 ? vec_scale(way, -1) : way;
}

short_string_t side_axis_text(const sc_mover *hero) {
    const long yaw = lroundf(sc_direction_yaw(side_right(hero)));
    if (yaw == 90) {
        return short_string_of("→ +x");
    }
    return labs(yaw) == 180 ? short_string_of("→ -z") : short_string_of(tr("→ yaw %ld"), yaw);
}

/* A cell is a whole share of the radius, so that a wall that is touched starts at a cell's edge. */
static float choose_scale(const pane_t *out, float radius, int32_t zoom) {
    const float wanted = SHOWN_METRES / 2 / (float)out->height / zoom_factor(zoom);
    return wanted > 1.3f * radius ? wanted : radius / maxf(floorf(radius / wanted + 0.5f), 1);
}

/* The floor that it left holds still through a jump, for as long as the capsule stays in sight. */
static void aim_plane(side_view_t *cut, const sc_mover *hero) {
    const int32_t floor_row = cut->out->height - maxi(cut->out->height / 4, 1);
    const float metres_above = (float)floor_row * 2 * cut->scale;
    const float metres_below = (float)(cut->out->height - floor_row) * 2 * cut->scale;
    const float height = hero->grounded ? 0 : hero->foot.y - hero->ground_point.y;
    const float shown = clampf(height, -metres_below, maxf(metres_above - HEADROOM_METRES, 0));
    const int32_t middle = cut->out->width / 2;
    cut->right = side_right(hero);
    cut->corner = vec_mul_add(hero->foot, cut->right, -(float)middle * cut->scale);
    cut->corner.y += metres_above - shown;
}

static bool meets_face(const side_view_t *cut, sc_vec3 from, sc_vec3 to) {
    sc_hit hit;
    return sc_cast_ray(&cut->space, from, to, &hit);
}

/* A bit for each eighth of a cell that is solid, the lowest first. */
static uint32_t solid_eighths(const side_view_t *cut, const vertical_probe_t *line, int32_t row) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < EIGHTHS; i++) {
        const float y = place_of(cut, 0, (float)row + 1 - ((float)i + 0.5f) / EIGHTHS).y;
        bits |= vertical_probe_top(line, y) ? 1U << i : 0;
    }
    return bits;
}

/* For a cell in the open: a floor, roof or wall with no thickness may still pass through it. */
static uint32_t bare_face_glyph(const side_view_t *cut, const vertical_probe_t *line, int32_t x,
                                int32_t row) {
    const probe_hit_t *face = vertical_probe_floor(line, place_of(cut, 0, (float)row + 0.1f).y);
    if (face && face->y > place_of(cut, 0, (float)row + 0.9f).y) {
        return U'─';
    }
    const float y = (float)row + 0.5f;
    return meets_face(cut, place_of(cut, (float)x, y), place_of(cut, (float)x + 1, y)) ? U'│' : ' ';
}

static void draw_solids(const side_view_t *cut) {
    for (int32_t x = 0; x < cut->out->width; x++) {
        vertical_probe_t line;
        vertical_probe_cast(&line, &cut->space,
                            place_of(cut, (float)x + 0.5f, (float)cut->out->height / 2));
        for (int32_t row = 0; row < cut->out->height; row++) {
            const uint32_t bits = solid_eighths(cut, &line, row);
            uint32_t glyph = U'▀';
            if (bits == 0) {
                glyph = bare_face_glyph(cut, &line, x, row);
            } else if (bits & 1U) {
                glyph = U'▁' + (uint32_t)(31 - __builtin_clz(bits));
            }
            pane_put(cut->out, x, row, glyph,
                     style_on(GROUND_COLOUR, glyph == U'█' ? GROUND_COLOUR : THEME_BACK));
        }
    }
}

/* A bare face is drawn only where no solid beside it already shows that wall. */
static void tidy_bare_faces(const pane_t *out) {
    for (int32_t row = 0; row < out->height; row++) {
        for (int32_t x = 0; x < out->width; x++) {
            cell_t *here = pane_at(out, x, row);
            const cell_t *left = pane_at(out, x - 1, row);
            const cell_t *right = pane_at(out, x + 1, row);
            if (here->glyph == U'│' &&
                ((left && is_block(left->glyph)) || (right && is_block(right->glyph)))) {
                here->glyph = ' ';
            }
        }
    }
}

/* A row of dots, in the first open cell over each watched floor. */
static void draw_vision_cone(const side_view_t *cut, const sc_game_state *frame, uint32_t guard) {
    const sc_vision_cone fan = sc_vision_cone_of(frame, guard);
    const braille_pen_t tint = {
        cut->out, rgb(PALETTE_GUARD_MODES[frame->state->guards[guard].guard.mode]), 0, true};
    for (int32_t x = 0; x < cut->out->width; x++) {
        sc_vec3 place = place_of(cut, (float)x + 0.5f, (float)cut->out->height / 2);
        if (vec_xz_distance(place, fan.foot) >= fan.range) {
            continue;
        }
        vertical_probe_t line;
        vertical_probe_cast(&line, &cut->space, place);
        for (int32_t i = 0; i < line.count; i++) {
            place.y = line.crossings[i].y;
            if (!vertical_probe_top(&line, place.y + FLOOR_SLACK_METRES) &&
                sc_vision_cone_covers(&fan, place, line.crossings[i].triangle)) {
                const int32_t row =
                    dot_row(cut->out, dot_of(cut, vec_add_y(place, -cut->scale / 8)));
                braille_point(&tint, (braille_dot_t){(float)(x * DOTS_ACROSS),
                                                     (float)(row * DOTS_DOWN) - 0.5f});
            }
        }
    }
}

static void draw_trail(const side_view_t *cut, timeline_t trail, const view_input_t *shown,
                       rgba_t colour) {
    const int32_t tick = tick_view_tick(shown->now);
    const int32_t last = mini(tick + mini(shown->ticks_ahead, SC_TICK_RATE), trail.count - 1);
    for (int32_t i = maxi(tick - SC_TICK_RATE, 0); i <= last; i++) {
        if (is_near(cut, trail.ticks[i].foot)) {
            braille_point(&(braille_pen_t){cut->out, colour, 0, true},
                          dot_of(cut, vec_add_y(trail.ticks[i].foot, cut->scale / 4)));
        }
    }
}

static void draw_capsule(const side_view_t *cut, sc_character_capsule body, rgba_t colour) {
    const braille_pen_t with = {cut->out, colour, 0, false};
    const braille_dot_t low = dot_of(cut, vec_add_y(body.foot, body.radius));
    const braille_dot_t high =
        dot_of(cut, vec_add_y(body.foot, maxf(body.height - body.radius, body.radius)));
    const float radius = body.radius * DOTS_ACROSS / cut->scale - 0.4f;
    braille_arc(&with, low, radius, 0, 180);
    braille_arc(&with, high, radius, 180, 360);
    braille_line(&with, (braille_dot_t){low.x - radius, low.y},
                 (braille_dot_t){high.x - radius, high.y});
    braille_line(&with, (braille_dot_t){low.x + radius, low.y},
                 (braille_dot_t){high.x + radius, high.y});
}

static void draw_hero(const side_view_t *cut, const tick_view_t *now, rgba_t colour) {
    const sc_mover *hero = &now->frame.state->hero.mover;
    draw_capsule(cut, (sc_character_capsule){hero->foot, hero->radius, hero->height}, colour);
}

static void draw_guards(const side_view_t *cut, const sc_game_state *frame) {
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        const sc_guard *guard = &frame->state->guards[i].guard;
        const sc_guard_params *shape = &frame->params.guard;
        if (is_near(cut, guard->mover.foot)) {
            draw_capsule(cut,
                         (sc_character_capsule){guard->mover.foot, shape->radius, shape->height},
                         rgb(PALETTE_GUARD_MODES[guard->mode]));
        }
    }
}

/* Each arrow stands just inside the surface, and points the way that it pushes. */
static void draw_contacts(const side_view_t *cut, const sc_mover *hero) {
    for (uint32_t i = 0; i < hero->contact_count; i++) {
        const sc_contact *contact = &hero->contacts[i];
        const sc_vec3 push = vec3(vec_dot(contact->normal, cut->right), 0, -contact->normal.y);
        mark(cut, dot_of(cut, vec_mul_add(contact->point, contact->normal, -cut->scale / 2)),
             arrow_toward(push, NORTH_YAW), style_bold(rgb(PALETTE_CONTACTS[contact->kind])));
    }
}

static void draw_aim(const side_view_t *cut, const tick_view_t *now) {
    const sc_mover *hero = &now->frame.state->hero.mover;
    const sc_vec3 chest = vec_add_y(hero->foot, hero->height * 0.7f);
    const sc_vec3 aim = sc_camera_aim_direction(&now->frame.state->camera);
    mark(cut, dot_of(cut, vec_mul_add(chest, aim, 2)), '+', style_plain(THEME_QUIET));
}

void side_draw(const view_input_t *shown, const pane_t *out) {
    const tick_view_t *now = shown->now;
    const sc_mover *hero = &now->frame.state->hero.mover;
    side_view_t cut = {.out = out, .space = sc_game_state_query_world(&now->frame)};
    cut.scale = choose_scale(out, hero->radius, shown->wish.zoom);
    aim_plane(&cut, hero);

    draw_solids(&cut);
    tidy_bare_faces(out);
    for (uint32_t i = 0; i < now->frame.stage->layout.guard_count; i++) {
        draw_vision_cone(&cut, &now->frame, i);
    }
    draw_aim(&cut, now);
    draw_trail(&cut, shown->ghost_trail, shown, THEME_B);
    draw_trail(&cut, shown->trail, shown, rgb(0xafaf87));
    draw_guards(&cut, &now->frame);
    if (shown->ghost) {
        draw_hero(&cut, shown->ghost, THEME_B);
    }
    draw_hero(&cut, now, rgb(palette_capsule(hero)));
    draw_contacts(&cut, hero);
}
