/* The side view: a vertical cut through the capsule, along the way that it is going. */
#include "tui/views/views.h"

#include <stdlib.h>

#include "base/trig.h"
#include "collision/cast.h"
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
    sc_query_world query_world;
    sc_vec3 corner, right;
    float scale; /* metres across a cell; it is twice as many down */
} side_view_t;

static braille_dot_t dot_of(const side_view_t *view, sc_vec3 place) {
    const sc_vec3 offset = vec_scale(vec_sub(place, view->corner), DOTS_ACROSS / view->scale);
    return (braille_dot_t){vec_dot(offset, view->right), -offset.y};
}

static sc_vec3 place_of(const side_view_t *view, float x, float y) {
    return vec_add_y(vec_mul_add(view->corner, view->right, x * view->scale), -2 * y * view->scale);
}

static bool is_near(const side_view_t *view, sc_vec3 place) {
    const sc_vec3 across = vec3(-view->right.z, 0, view->right.x);
    return fabsf(vec_dot(vec_sub(place, view->corner), across)) < NEAR_PLANE_METRES;
}

static void put_glyph(const side_view_t *view, braille_dot_t at, uint32_t glyph, style_t style) {
    cell_t *under = pane_at(view->out, dot_column(view->out, at), dot_row(view->out, at));
    if (under) {
        const bool is_solid =
            under->glyph == U'▀' || (under->glyph >= U'▄' && is_block(under->glyph));
        style.back = is_solid ? under->style.fore : under->style.back;
        *under = (cell_t){glyph, style};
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

/* A cell is a whole fraction of the radius, so that a wall that is touched starts at a cell's
 * edge. */
static float choose_scale(const pane_t *pane, float radius, int32_t zoom) {
    const float wanted = SHOWN_METRES / 2 / (float)pane->height / zoom_factor(zoom);
    return wanted > 1.3f * radius ? wanted : radius / maxf(floorf(radius / wanted + 0.5f), 1);
}

/* The floor that it left holds still through a jump, for as long as the capsule stays in sight. */
static void aim_plane(side_view_t *view, const sc_mover *hero) {
    const int32_t floor_row = view->out->height - maxi(view->out->height / 4, 1);
    const float metres_above = (float)floor_row * 2 * view->scale;
    const float metres_below = (float)(view->out->height - floor_row) * 2 * view->scale;
    const float height = hero->grounded ? 0 : hero->foot.y - hero->ground_point.y;
    const float shown = clampf(height, -metres_below, maxf(metres_above - HEADROOM_METRES, 0));
    const int32_t middle = view->out->width / 2;
    view->right = side_right(hero);
    view->corner = vec_mul_add(hero->foot, view->right, -(float)middle * view->scale);
    view->corner.y += metres_above - shown;
}

static bool meets_face(const side_view_t *view, sc_vec3 from, sc_vec3 to) {
    sc_hit hit;
    return sc_cast_ray(&view->query_world, from, to, &hit);
}

/* A bit for each eighth of a cell that is solid, the lowest first. */
static uint32_t solid_eighths(const side_view_t *view, const vertical_probe_t *probe, int32_t row,
                              bool *moves) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < EIGHTHS; i++) {
        const float y = place_of(view, 0, (float)row + 1 - ((float)i + 0.5f) / EIGHTHS).y;
        const probe_hit_t *top = vertical_probe_top(probe, y);
        bits |= top ? 1U << i : 0;
        *moves = top ? (top->triangle & SC_BODY_TRIANGLE) != 0 : *moves;
    }
    return bits;
}

/* For a cell in the open: a floor, roof or wall with no thickness may still pass through it. */
static uint32_t bare_face_glyph(const side_view_t *view, const vertical_probe_t *probe, int32_t x,
                                int32_t row) {
    const probe_hit_t *face = vertical_probe_floor(probe, place_of(view, 0, (float)row + 0.1f).y);
    if (face && face->y > place_of(view, 0, (float)row + 0.9f).y) {
        return U'─';
    }
    const float y = (float)row + 0.5f;
    return meets_face(view, place_of(view, (float)x, y), place_of(view, (float)x + 1, y)) ? U'│'
                                                                                          : ' ';
}

static void draw_solids(const side_view_t *view) {
    for (int32_t x = 0; x < view->out->width; x++) {
        vertical_probe_t probe;
        vertical_probe_cast(&probe, &view->query_world,
                            place_of(view, (float)x + 0.5f, (float)view->out->height / 2));
        for (int32_t row = 0; row < view->out->height; row++) {
            bool moves = false;
            const uint32_t bits = solid_eighths(view, &probe, row, &moves);
            uint32_t glyph = U'▀';
            if (bits == 0) {
                glyph = bare_face_glyph(view, &probe, x, row);
            } else if (bits & 1U) {
                glyph = U'▁' + (uint32_t)(31 - __builtin_clz(bits));
            }
            const rgba_t colour = moves ? THEME_DECK : GROUND_COLOUR;
            pane_put(view->out, x, row, moves && glyph == U'█' ? U'▓' : glyph,
                     style_on(colour, glyph == U'█' && !moves ? colour : THEME_BACK));
        }
    }
}

/* A bare face is drawn only where no solid beside it already shows that wall. */
static void tidy_bare_faces(const pane_t *pane) {
    for (int32_t row = 0; row < pane->height; row++) {
        for (int32_t x = 0; x < pane->width; x++) {
            cell_t *here = pane_at(pane, x, row);
            const cell_t *left = pane_at(pane, x - 1, row);
            const cell_t *right = pane_at(pane, x + 1, row);
            if (here->glyph == U'│' &&
                ((left && is_block(left->glyph)) || (right && is_block(right->glyph)))) {
                here->glyph = ' ';
            }
        }
    }
}

/* A row of dots, in the first open cell over each watched floor. */
static void draw_fan(const side_view_t *view, const sc_vision_cone *cone, rgba_t colour) {
    const braille_pen_t tint = {view->out, colour, 0, true};
    for (int32_t x = 0; x < view->out->width; x++) {
        sc_vec3 place = place_of(view, (float)x + 0.5f, (float)view->out->height / 2);
        if (vec_xz_distance(place, cone->foot) >= cone->range) {
            continue;
        }
        vertical_probe_t probe;
        vertical_probe_cast(&probe, &view->query_world, place);
        for (int32_t i = 0; i < probe.count; i++) {
            place.y = probe.hits[i].y;
            if (!vertical_probe_top(&probe, place.y + FLOOR_SLACK_METRES) &&
                sc_vision_cone_covers(cone, place, probe.hits[i].triangle)) {
                const int32_t row =
                    dot_row(view->out, dot_of(view, vec_add_y(place, -view->scale / 8)));
                braille_point(&tint, (braille_dot_t){(float)(x * DOTS_ACROSS),
                                                     (float)(row * DOTS_DOWN) - 0.5f});
            }
        }
    }
}

static void draw_capsule(const side_view_t *view, sc_character_capsule body, rgba_t colour) {
    const braille_pen_t pen = {view->out, colour, 0, false};
    const braille_dot_t low = dot_of(view, vec_add_y(body.foot, body.radius));
    const braille_dot_t high =
        dot_of(view, vec_add_y(body.foot, maxf(body.height - body.radius, body.radius)));
    const float radius = body.radius * DOTS_ACROSS / view->scale - 0.4f;
    braille_arc(&pen, low, radius, 0, 180);
    braille_arc(&pen, high, radius, 180, 360);
    braille_line(&pen, (braille_dot_t){low.x - radius, low.y},
                 (braille_dot_t){high.x - radius, high.y});
    braille_line(&pen, (braille_dot_t){low.x + radius, low.y},
                 (braille_dot_t){high.x + radius, high.y});
}

/* It stands just inside the surface, and points the way that it pushes. */
static void draw_contact(const side_view_t *view, const sc_contact *contact, rgba_t colour) {
    const sc_vec3 push = vec3(vec_dot(contact->normal, view->right), 0, -contact->normal.y);
    put_glyph(view, dot_of(view, vec_mul_add(contact->point, contact->normal, -view->scale / 2)),
              arrow_toward(push, NORTH_YAW), style_bold(colour));
}

static void draw_character(const side_view_t *view, const mark_t *mark) {
    const sc_mover *mover = mark->mover;
    draw_capsule(view, (sc_character_capsule){mover->foot, mover->radius, mover->height},
                 rgb(mark->colour));
    if (mark->glyph != '@') {
        put_glyph(view, dot_of(view, vec_add_y(mover->foot, mover->height / 2)), mark->glyph,
                  style_bold(rgb(mark->colour)));
    }
}

/* What lies on the floor is seen edge on, so it is left out. */
static void draw_mark(void *context, const mark_t *mark) {
    const side_view_t *view = context;
    const sc_vec3 at = vec_add_y(mark->at, view->scale / 4);
    const braille_pen_t pen = pen_of_mark(view->out, mark);
    if (mark->kind == MARK_FAN) {
        draw_fan(view, mark->cone, rgb(mark->colour));
    } else if (mark->kind == MARK_CONTACT) {
        draw_contact(view, mark->contact, rgb(mark->colour));
    } else if (mark->kind == MARK_CHARACTER && is_near(view, at)) {
        draw_character(view, mark);
    } else if (mark->kind == MARK_SIGN && is_near(view, at)) {
        put_glyph(view, dot_of(view, at), SIGNS[mark->sign].glyph, style_plain(rgb(mark->colour)));
    } else if (mark->kind == MARK_LINE && !mark->stroke.on_floor && !mark->is_minor &&
               is_near(view, at) && is_near(view, mark->to)) {
        braille_line(&pen, dot_of(view, at), dot_of(view, vec_add_y(mark->to, view->scale / 4)));
    }
}

void side_draw(const view_input_t *view_input, const pane_t *pane) {
    overlay_input_t overlays = view_input->overlays;
    const sc_mover *hero = &tick_view_hero(overlays.tick_view)->mover;
    side_view_t view = {pane, .query_world = sc_game_state_query_world(overlays.tick_view->game)};
    view.scale = choose_scale(pane, hero->radius, view_input->pan_zoom.zoom);
    aim_plane(&view, hero);
    draw_solids(&view);
    tidy_bare_faces(pane);

    overlays.layers &= ~(view_input->layer == LAYER_CAMERA ? 0 : LAYER_BIT(LAYER_CAMERA));
    overlays.ticks_behind = mini(overlays.ticks_behind, SC_TICK_RATE);
    overlays.ticks_ahead = mini(overlays.ticks_ahead, SC_TICK_RATE);
    overlays_draw(&overlays, draw_mark, &view);
}
