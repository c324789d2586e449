/* Labels that follow the guards about. */
#include "collide/cast.h"
#include "scene/diorama.h"
#include "scene/hud/panels.h"
#include "words/explain.h"
#include "words/language.h"

#define BADGE_HEIGHT 20.0f

enum {
    BUBBLE_TICKS = 80,
    CROWD = 6 /* with more guards than this, only the chosen one's mode is spelt out */
};

/* A signal besides colour. */
static const char *const MODE_MARKS[SC_GUARD_MODES] = {
    [SC_GUARD_PATROL] = "·", [SC_GUARD_RETURN] = "«",  [SC_GUARD_SUSPECT] = "?",
    [SC_GUARD_CHASE] = "!",  [SC_GUARD_ATTACK] = "!!",
};

/* Whether the top of a guard's head can be seen, and where. Other views see through walls. */
static bool find_head(const hud *over, int32_t guard, point *head) {
    const image *pixels = &over->on.pixels;
    const sc_vec3 top = diorama_overhead(over->now, guard);
    const lens_spot spot = lens_project(&over->through, pixels->width, pixels->height, top);
    if (spot.distance < over->through.near || spot.x < 0 || spot.x > (float)pixels->width ||
        spot.y < 0 || spot.y > (float)pixels->height) {
        return false;
    }
    /* From straight above, a label on the head would hide the whole guard. */
    const float clearance = over->view == LEVEL_VIEW_TOP ? 22 : 4;
    *head = xy(spot.x / over->on.scale, spot.y / over->on.scale - clearance);

    const sc_space space = sc_frame_space(&over->now->frame);
    sc_hit wall;
    return over->view != LEVEL_VIEW_FOLLOW || !sc_cast_ray(&space, over->through.eye, top, &wall);
}

/* How near the guard is to being sure of what it sees. */
static void draw_doubt(const hud *over, int32_t index, point under) {
    const sc_frame *frame = &over->now->frame;
    const sc_guard *guard = &frame->state->guards[index].guard;
    if (guard->mode < SC_GUARD_CHASE && guard->senses.seen_time > 0) {
        const sc_params own =
            sc_guard_params_for(&frame->stage->layout.guards[index], &frame->params);
        hud_meter(over, rect_around(under, 40, 4),
                  guard->senses.seen_time / maxf(own.guard.spot_time, 1e-3f), PALETTE_YELLOW);
    }
}

static void draw_badge(const hud *over, int32_t index, point head) {
    const sc_frame *frame = &over->now->frame;
    const sc_guard *guard = &frame->state->guards[index].guard;
    const bool spelt = index == over->guard || frame->stage->layout.guard_count <= CROWD;
    const char *name = guard->stun_ticks > 0 ? tr("stunned") : tr(SC_GUARD_MODE_NAMES[guard->mode]);
    const lettering style = {12, PALETTE_INK, .bold = true, .align = ALIGN_MIDDLE};
    const rect pill = hud_chip(over, point_shift(head, 0, -BADGE_HEIGHT / 2), style,
                               rgb(PALETTE_GUARD_MODES[guard->mode]),
                               spelt ? name : MODE_MARKS[guard->mode]);
    canvas_fill(&over->on, shape_stroked(shape_box(rect_grow(pill, 1.5f), BADGE_HEIGHT), 2),
                rgb(PALETTE_INK));
    draw_doubt(over, index, point_shift(head, 0, 5));
}

static void draw_bubble(const hud *over, int32_t index, point head) {
    const mode_change *change = &over->now->glow->changes[index];
    const char *words = bubble_text(change->from, change->to, change->by_sight);
    if (change->age >= BUBBLE_TICKS || !words) {
        return;
    }
    const hud bubble =
        hud_popping(over, point_shift(head, 0, -BADGE_HEIGHT - 5), change->age, BUBBLE_TICKS);
    const uint32_t ink = change->to >= SC_GUARD_CHASE ? 0xc4202c : PALETTE_INK;
    const lettering style = {16, ink, .bold = true, .align = ALIGN_MIDDLE};
    const point middle = {0, -24};
    const shape parts[] = {
        shape_box(rect_around(middle, hud_text_width(over, style, words) + 22, 30), 11),
        shape_triangle(xy(0, -1), xy(-6, -10), xy(7, -10)),
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        canvas_fill(&bubble.on, shape_grown(parts[i], 2), rgb(PALETTE_INK));
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        canvas_fill(&bubble.on, parts[i], rgb(0xfffdf6));
    }
    hud_text(&bubble, middle, style, words);
}

void draw_badges(const hud *over) {
    const int32_t count = (int32_t)over->now->frame.stage->layout.guard_count;
    for (int32_t i = 0; i < count; i++) {
        point head;
        if (find_head(over, i, &head)) {
            draw_badge(over, i, head);
            draw_bubble(over, i, head);
        }
    }
}
