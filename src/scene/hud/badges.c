/* Labels that follow the guards about. */
#include "collision/cast.h"
#include "scene/hud/panels.h"
#include "scene/scene3d.h"
#include "view/explain.h"
#include "view/language.h"

#define BADGE_HEIGHT 20.0f
#define BUBBLE_HEIGHT 30.0f
#define MAX_TAIL_LENGTH 26.0f
#define HERO_WIDTH 0.9f /* metres */
#define CLEARANCE 12.0f /* from the picture's edge and from a panel */

enum {
    BUBBLE_TICKS = 80,
    CROWD = 6 /* with more guards than this, only the chosen one's mode is spelt out */
};

/* A signal besides colour. */
static const char *const MODE_MARKS[SC_GUARD_MODES] = {
    [SC_GUARD_PATROL] = "·", [SC_GUARD_RETURN] = "«", [SC_GUARD_SUSPECT] = "?",
    [SC_GUARD_FLEE] = "»",   [SC_GUARD_CHASE] = "!",  [SC_GUARD_ATTACK] = "!!",
};

static const hud_text_style_t BADGE_STYLE = {12, PALETTE_INK, true, ALIGN_MIDDLE, .max_width = 200};
static const hud_text_style_t BUBBLE_STYLE = {16, PALETTE_INK, .bold = true, .align = ALIGN_MIDDLE};

/* What one guard wears. */
typedef struct guard_label {
    int32_t index;
    const sc_guard *guard;
    short_string_t mode;
    const char *words; /* or NULL */
    vec2_t head;       /* just above it, where the badge belongs */
    vec2_t face;       /* what tails point at */
} guard_label_t;

/* Whether a guard gets a label, and where its head is. Only the follow view is stopped by walls. */
static bool find_head(const hud_t *hud, guard_label_t *label) {
    const image_t *pixels = &hud->canvas.pixels;
    const sc_vec3 top = scene3d_overhead(hud->tick_view, label->index);
    const screen_point_t spot = camera_project(&hud->camera, pixels->width, pixels->height, top);
    const bool in_frame = spot.x >= 0 && spot.x <= (float)pixels->width && spot.y >= 0 &&
                          spot.y <= (float)pixels->height;
    const bool matters = label->index == hud->guard && label->guard->mode >= SC_GUARD_SUSPECT;
    if (spot.distance < hud->camera.near || !(in_frame || matters)) {
        return false;
    }
    /* From straight above, a label on the head would hide the whole guard. */
    const float lift = hud->view == LEVEL_VIEW_TOP ? 22 : 4;
    label->head = xy(spot.x / hud->canvas.scale, spot.y / hud->canvas.scale - lift);
    const sc_vec3 face = vec_lerp(label->guard->mover.foot, top, 0.75f);
    const screen_point_t aim = camera_project(&hud->camera, pixels->width, pixels->height, face);
    label->face = aim.distance < hud->camera.near
                      ? label->head
                      : xy(aim.x / hud->canvas.scale, aim.y / hud->canvas.scale);

    const sc_query_world query_world = sc_game_state_query_world(hud->tick_view->game);
    sc_hit wall;
    return matters || hud->view != LEVEL_VIEW_FOLLOW ||
           !sc_cast_ray(&query_world, hud->camera.eye, top, &wall);
}

static bool is_covered(vec2_t at, const occupied_rects_t *panels) {
    for (size_t i = 0; i < panels->count; i++) {
        if (rect_overlaps(rect_around(at, 1, 1), panels->rects[i])) {
            return true;
        }
    }
    return false;
}

/* Moves a box sideways off the hero, unless the hero fills too much of the picture. */
static vec2_t step_aside(const hud_t *hud, vec2_t at, rect_t box) {
    const image_t *pixels = &hud->canvas.pixels;
    const sc_game_state *game = hud->tick_view->game;
    const sc_vec3 foot = game->heroes[0].mover.foot;
    const screen_point_t low = camera_project(&hud->camera, pixels->width, pixels->height, foot);
    const screen_point_t high = camera_project(&hud->camera, pixels->width, pixels->height,
                                               scene3d_overhead(hud->tick_view, SC_HERO));
    const float unit = hud->canvas.scale;
    const float width = HERO_WIDTH / camera_pixel_size(&hud->camera, pixels->height, foot) / unit;
    const rect_t hero = rect_union(rect_around(xy(low.x / unit, low.y / unit), width, width / 4),
                                   rect_around(xy(high.x / unit, high.y / unit), width, width / 4));
    const rect_t here = rect_shift(box, at.x, at.y);
    if (minf(low.distance, high.distance) < hud->camera.near || !rect_overlaps(here, hero) ||
        width > canvas_bounds(&hud->canvas).right / 4) {
        return at;
    }
    return vec2_shift(
        at, at.x < rect_centre(hero).x ? hero.left - here.right : hero.right - here.left, 0);
}

/* The nearest place at which a box, given about that place, is in the picture and on no panel. */
static vec2_t make_room(const hud_t *hud, vec2_t at, rect_t box, const occupied_rects_t *panels) {
    const rect_t view = rect_grow(canvas_bounds(&hud->canvas), -CLEARANCE);
    at = xy(clampf(at.x, view.left - box.left, view.right - box.right),
            clampf(at.y, view.top - box.top, view.bottom - box.bottom));
    for (size_t i = 0; i < panels->count; i++) {
        const rect_t panel = rect_grow(panels->rects[i], CLEARANCE);
        const rect_t here = rect_shift(box, at.x, at.y);
        if (rect_overlaps(here, panel)) {
            const vec2_t inward = vec2_sub(rect_centre(view), rect_centre(panel));
            const float right = inward.x > 0 ? panel.right - here.left : panel.left - here.right;
            const float down = inward.y > 0 ? panel.bottom - here.top : panel.top - here.bottom;
            at = fabsf(right) < fabsf(down) ? vec2_shift(at, right, 0) : vec2_shift(at, 0, down);
        }
    }
    return at;
}

/* How near the guard is to being sure of what it sees. */
static void draw_suspicion(const hud_t *hud, const guard_label_t *label, vec2_t under) {
    const sc_game_state *game = hud->tick_view->game;
    if (label->guard->mode < SC_GUARD_CHASE && label->guard->perception.seen_time > 0) {
        const sc_params own = sc_game_state_guard_params(game, (uint32_t)label->index);
        hud_meter(hud, rect_around(under, 40, 4),
                  label->guard->perception.seen_time / maxf(own.guard.spot_time, 1e-3f),
                  PALETTE_YELLOW);
    }
}

static rect_t badge_box(const hud_t *hud, const char *mode) {
    return rect_around(xy(0, -BADGE_HEIGHT / 2), hud_text_width(hud, BADGE_STYLE, mode) + 17,
                       BADGE_HEIGHT);
}

/* A tail from the part of a box that is nearest to `target`, which stands out by up to `reach`. */
static sdf_shape_t tail_toward(rect_t box, vec2_t target, float reach) {
    const float half = rect_height(box) / 2;
    const vec2_t root = {clampf(target.x, box.left + half, box.right - half), box.top + half};
    const vec2_t offset = vec2_sub(target, root);
    const float length = minf(vec2_length(offset), half + minf(reach, MAX_TAIL_LENGTH));
    return sdf_limb(root, 0.75f * half, vec2_mul_add(root, vec2_normalize(offset), length), 0.5f);
}

/* One that had to leave its guard points back at it. */
static void draw_badge(const hud_t *hud, const guard_label_t *label, vec2_t at) {
    const rect_t pill = rect_shift(badge_box(hud, label->mode.text), at.x, at.y);
    const vec2_t middle = rect_centre(pill);
    const float strayed = vec2_length(vec2_sub(label->head, at));
    const sdf_shape_t parts[] = {sdf_box(canvas_snap(&hud->canvas, pill), BADGE_HEIGHT),
                                 tail_toward(pill, label->face, minf(strayed / 2 - 1, CLEARANCE))};
    hud_sticker(hud, parts, COUNT_OF(parts), PALETTE_GUARD_MODES[label->guard->mode]);
    hud_text(hud, middle, BADGE_STYLE, label->mode.text);
    draw_suspicion(hud, label, vec2_shift(at, 0, 5));
}

static rect_t bubble_box(const hud_t *hud, const char *words) {
    return rect_around(xy(0, -BUBBLE_HEIGHT / 2 - 9), hud_text_width(hud, BUBBLE_STYLE, words) + 22,
                       BUBBLE_HEIGHT);
}

static void draw_bubble(const hud_t *hud, const guard_label_t *label, vec2_t tip) {
    const mode_change_t *change = &hud->tick_view->effects->changes[label->index];
    const hud_t bubble = hud_popping(hud, tip, change->age, BUBBLE_TICKS);
    const rect_t box = bubble_box(hud, label->words);
    const float beyond = fabsf(label->face.x - tip.x) - rect_width(box) / 2 + BUBBLE_HEIGHT / 2;
    const float reach = 9 + maxf(beyond, 0) / 2;
    const sdf_shape_t parts[] = {sdf_box(box, 11),
                                 tail_toward(box, vec2_sub(label->face, tip), reach)};
    hud_text_style_t style = BUBBLE_STYLE;
    style.colour = change->to >= SC_GUARD_CHASE ? 0xc4202c : style.colour;
    hud_sticker(&bubble, parts, COUNT_OF(parts), HUD_PAPER);
    hud_text(&bubble, rect_centre(box), style, label->words);
}

const char *guard_doing(const sc_guard *guard) {
    return guard->stun_ticks > 0 ? tr("stunned") : tr(SC_GUARD_MODE_NAMES[guard->mode]);
}

static guard_label_t label_of(const hud_t *hud, int32_t index) {
    const sc_game_state *game = hud->tick_view->game;
    const sc_field_scope *scope = &game->level->scope;
    const sc_guard *guard = &game->guards[index];
    if (index != hud->guard && scope->guard_count > CROWD) {
        return (guard_label_t){index, guard,
                               .mode = short_string_of("%s", MODE_MARKS[guard->mode])};
    }
    const mode_change_t *change = &hud->tick_view->effects->changes[index];
    const char *mode = guard_doing(guard);
    /* to say whose tree is shown */
    const bool named = index == hud->guard && scope->guard_count > 1;
    return (guard_label_t){index, guard,
                           named ? short_string_of("%s · %s", scope->guards[index], mode)
                                 : short_string_of("%s", mode),
                           .words = change->age < BUBBLE_TICKS
                                        ? bubble_text(change->from, change->to, change->sees)
                                        : NULL};
}

static void draw_label(const hud_t *hud, int32_t index, const occupied_rects_t *panels) {
    const float rise = BADGE_HEIGHT + 5;
    guard_label_t label = label_of(hud, index);
    if (!find_head(hud, &label) || (index != hud->guard && is_covered(label.head, panels))) {
        return;
    }
    /* Each steps aside by itself, so that a wide bubble does not drag the badge from its guard. */
    const rect_t badge = badge_box(hud, label.mode.text);
    const vec2_t badge_at = step_aside(hud, label.head, badge);
    vec2_t bubble_offset = {0, -rise};
    rect_t both = badge;
    if (label.words) {
        const rect_t bubble = bubble_box(hud, label.words);
        bubble_offset = vec2_sub(step_aside(hud, vec2_shift(badge_at, 0, -rise), bubble), badge_at);
        both = rect_union(both, rect_shift(bubble, bubble_offset.x, bubble_offset.y));
    }
    const vec2_t at = make_room(hud, badge_at, both, panels);
    if (label.words) {
        draw_bubble(hud, &label, vec2_add(at, bubble_offset));
    }
    draw_badge(hud, &label, at);
}

void draw_badges(const hud_t *hud, const occupied_rects_t *panels) {
    for (int32_t i = 0; i < (int32_t)hud->tick_view->game->header->guard_count; i++) {
        if (i != hud->guard) {
            draw_label(hud, i, panels);
        }
    }
    if (hud->guard != SC_NO_GUARD) {
        draw_label(hud, hud->guard, panels);
    }
}
