/* The top view: the overlays' back end for the map. Nothing covers a wall or a character. */
#include "tui/views/views.h"

#include <wchar.h>

#include "base/trig.h"
#include "raster/draw2d/blend.h"
#include "tui/controls.h"
#include "tui/term/fallback.h"
#include "tui/theme.h"
#include "view/language.h"

#define STOREY_METRES 3.5f /* what is farther above or below the hero is on another storey */
#define GROUND_NORMAL_LEAN 0.1f
#define OUTLINED_DOTS 2.9f /* the radius from which a capsule has room for an outline */
#define FAINT_OPACITY 0.75f
#define MAX_RING_DOTS 2000.0f
#define UPSTAIRS_METRES 2.4f /* a prop this far above the hero is out of its reach */
#define FAN_TINT 0.16f

typedef struct top_view {
    const pane_t *out;
    const terrain_t *terrain;
    sc_vec3 hero;
    float radius; /* the hero's */
    const sc_world *world;
} top_view_t;

static braille_dot_t dot_of(const top_view_t *top, sc_vec3 place) {
    return map_camera_dot(&top->terrain->camera, place);
}

static float dots_in(const top_view_t *top, float metres) {
    return metres * DOTS_ACROSS / top->terrain->camera.scale;
}

static bool on_storey(const top_view_t *top, sc_vec3 place) {
    return fabsf(place.y - top->hero.y) < STOREY_METRES;
}

static cell_rect_t cell_of(const top_view_t *top, sc_vec3 place) {
    const braille_dot_t at = dot_of(top, place);
    return (cell_rect_t){dot_column(top->out, at), dot_row(top->out, at), 1, 1};
}

static bool is_lit(const cell_t *cell) {
    return cell->style.reverse || cell->style.back.r == THEME_BACK.r;
}

/* On a wall it gets a dark ground, to be read. */
static void put_glyph(const top_view_t *top, cell_rect_t at, uint32_t glyph, style_t style) {
    const cell_t *under = pane_at(top->out, at.x, at.y);
    if (under && !under->style.reverse) {
        style.back = brightness_of(under->style.back) > 110 ? THEME_RULE : style.back;
        pane_fill(top->out, at, glyph, style);
    }
}

/* A door may be one cell, which an arrow must not hide. */
static void put_arrow(const top_view_t *top, cell_rect_t at, uint32_t glyph, style_t style) {
    const cell_t *under = pane_at(top->out, at.x, at.y);
    if (under && under->glyph != U'▓' && under->glyph != SIGNS[SIGN_DOOR].glyph) {
        put_glyph(top, at, glyph, style);
    }
}

/* The cell some way from a place, and never the place's own. */
static cell_rect_t cell_beside(const top_view_t *top, sc_vec3 place, sc_vec3 direction,
                               float metres) {
    const cell_rect_t centre = cell_of(top, place);
    const sc_vec3 way = vec_normalize(vec_xz(direction));
    cell_rect_t at = cell_of(top, vec_mul_add(place, way, metres));
    if (at.x == centre.x && at.y == centre.y) {
        at.x += (way.x > 0.38f) - (way.x < -0.38f);
        at.y += (way.z > 0.38f) - (way.z < -0.38f);
    }
    return at;
}

/* ---- On the floor ---------------------------------------------------------------------------- */

static void tint(const top_view_t *top, int32_t x, int32_t row, rgba_t colour, float strength) {
    cell_t *cell = pane_at(top->out, x, row);
    if (cell->glyph != U'█') {
        const rgba_t ground = pane_at(&top->terrain->cells, x, row)->style.back;
        cell->style.back = rgba_mix(ground, colour, strength);
    }
}

/* Every other cell of a floor with a pattern is left to say what it is. */
static bool may_hatch(const top_view_t *top, int32_t x, int32_t row) {
    const uint32_t glyph = pane_at(top->out, x, row)->glyph;
    return glyph == ' ' || glyph == U'·' || is_braille(glyph) ||
           (!is_block(glyph) && (x + row) % 2 == 0);
}

static void draw_area(const top_view_t *top, const mark_t *mark) {
    const sc_vec3 nearest = vec_min(vec_max(top->hero, mark->box.low), mark->box.high);
    const cell_rect_t first = cell_of(top, mark->box.low);
    const cell_rect_t last = cell_of(top, mark->box.high);
    for (int32_t row = maxi(first.y, 0); row <= last.y && on_storey(top, nearest); row++) {
        for (int32_t x = maxi(first.x, 0); x <= last.x && pane_at(top->out, x, row); x++) {
            tint(top, x, row, rgb(mark->colour), mark->opacity);
            if (mark->glyph && may_hatch(top, x, row)) {
                pane_put(top->out, x, row, mark->glyph, style_plain(rgb(mark->colour)));
            }
        }
    }
}

/* A sample is two dots each way. The outline takes those on each side where the fan ends on open
 * ground, and a filled fan one more. */
static void draw_fan_sample(const top_view_t *top, const mark_t *mark, int32_t x, int32_t y) {
    const braille_pen_t pen = {top->out, rgb(mark->colour), 0, true};
    const braille_dot_t corner = {(float)(x * DOTS_ACROSS), (float)(y * DOTS_ACROSS)};
    tint(top, x, y / 2, pen.colour, FAN_TINT);
    if (!may_hatch(top, x, y / 2)) {
        return;
    }
    if (!mark->is_minor) {
        braille_point(&pen, (braille_dot_t){corner.x + (float)(y % 2), corner.y});
    }
    for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
        const int32_t *step = NEIGHBOURS[way];
        const height_sample_t *beside = heightmap_at(&top->terrain->now, x + step[0], y + step[1]);
        for (int32_t i = 0; i < 2 && beside && !beside->is_watched; i++) {
            braille_point(&pen, (braille_dot_t){corner.x + (float)(step[0] ? step[0] > 0 : i),
                                                corner.y + (float)(step[1] ? step[1] > 0 : i)});
        }
    }
}

/* On the floor that the map shows, whichever storey the guard is on. The box has a margin, so
 * no sample beside the fan is left marked from another. */
static void draw_fan(const top_view_t *top, const mark_t *mark) {
    const map_camera_t *camera = &top->terrain->camera;
    const cell_rect_t box =
        map_camera_samples(camera, aabb_around(mark->cone->foot, mark->cone->range));
    for (int32_t i = 0; i < box.width * box.height; i++) {
        const int32_t x = box.x + i % box.width;
        const int32_t y = box.y + i / box.width;
        const sc_vec3 place = map_camera_place(camera, (float)x + 0.5f, (float)y + 0.5f);
        height_sample_t *under = heightmap_at(&top->terrain->now, x, y);
        under->is_watched = (under->kind == SAMPLE_FLOOR || under->kind == SAMPLE_PIT) &&
                            sc_vision_cone_covers(mark->cone, place, under->triangle);
    }
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            if (heightmap_at(&top->terrain->now, x, y)->is_watched) {
                draw_fan_sample(top, mark, x, y);
            }
        }
    }
}

/* ---- The audit ------------------------------------------------------------------------------- */

typedef struct floor_look {
    uint32_t glyph, colour;
    const char *meaning;
} floor_look_t;

enum {
    LOOK_REACHED,
    LOOK_UNREACHED,
    LOOK_FALL,
    LOOK_TRAP
};

/* Where a cell has two, the later shows. */
static const floor_look_t REACH_LOOKS[] = {
    [LOOK_REACHED] = {' ', PALETTE_REACH, TR_LATER("reached")},
    [LOOK_UNREACHED] = {'-', 0x9a96b4, TR_LATER("not reached")},
    [LOOK_FALL] = {'!', PALETTE_FALL, TR_LATER("fall")},
    [LOOK_TRAP] = {'T', PALETTE_TRAP, TR_LATER("trap")}};

/* False if the sample has no floor that stays where it is. */
static bool sample_audit(const top_view_t *top, const mark_t *mark, int32_t x, int32_t y,
                         reach_sample_t *sample) {
    const height_sample_t *floor = heightmap_at(&top->terrain->now, x, y);
    if (!floor || floor->kind != SAMPLE_FLOOR || floor->is_moving) {
        return false;
    }
    const sc_vec3 normal = sc_world_triangles(top->world)[floor->triangle].normal;
    reach_query_t query = {
        map_camera_place(&top->terrain->camera, (float)x + 0.5f, (float)y + 0.5f),
        vec_xz_length(normal) / maxf(fabsf(normal.y), 0.3f), top->radius, top->world};
    query.at.y = floor->y;
    *sample = reach_sample(mark->cells, &query);
    return true;
}

static int32_t look_of(const reach_sample_t *sample, bool shows_faults) {
    const audit_cell_t *cell = sample->nearest;
    if (!cell) {
        return LOOK_UNREACHED;
    }
    if (shows_faults && (cell->is_trap || sample->is_by_edge)) {
        return cell->is_trap ? LOOK_TRAP : LOOK_FALL;
    }
    return LOOK_REACHED;
}

/* Low walls, stairs and the like, without which the level cannot be read. */
static bool shows_relief(uint32_t glyph) {
    return wcschr(L"▒░≡∩×◂▸▴▾", (wchar_t)glyph) != NULL;
}

static bool may_cover(uint32_t under, bool hides_relief) {
    return !is_block(under) && (hides_relief || !shows_relief(under));
}

static void draw_audit_cell(const top_view_t *top, const mark_t *mark, int32_t x, int32_t row) {
    int32_t look = -1;
    float heat = 0;
    for (int32_t y = 2 * row; y < 2 * row + 2; y++) {
        reach_sample_t sample;
        if (sample_audit(top, mark, x, y, &sample)) {
            look = maxi(look, look_of(&sample, mark->kind == MARK_REACH));
            heat = maxf(heat, sample.heat);
        }
    }
    if (look < 0) {
        return;
    }
    const heat_band_t *band = mark->kind == MARK_HEAT ? heat_band_of(heat) : NULL;
    const floor_look_t shown =
        band ? (floor_look_t){band->glyph, band->colour, NULL} : REACH_LOOKS[look];
    tint(top, x, row, rgb(shown.colour), !band && look == LOOK_UNREACHED ? 0 : mark->opacity);
    const uint32_t under = pane_at(top->out, x, row)->glyph;
    const bool hides_relief = look != LOOK_REACHED && (x + row) % 2 == 0;
    if (may_cover(under, hides_relief)) {
        pane_put(top->out, x, row, shown.glyph,
                 style_bold(rgba_mix(rgb(shown.colour), THEME_BRIGHT, 0.3f)));
    }
}

static void draw_audit(const top_view_t *top, const mark_t *mark) {
    for (int32_t row = 0; row < top->out->height; row++) {
        for (int32_t x = 0; x < top->out->width; x++) {
            draw_audit_cell(top, mark, x, row);
        }
    }
}

static int32_t draw_key_entry(const pane_t *row, int32_t x, floor_look_t look, bool is_tinted) {
    pane_fill(row, (cell_rect_t){x, 0, 1, 1}, look.glyph,
              style_on(THEME_BRIGHT, rgba_mix(THEME_BAR, rgb(look.colour), is_tinted ? 0.6f : 0)));
    return pane_text(row, x + 2, 0, look.meaning, style_plain(THEME_TEXT)) + 2;
}

static void draw_audit_key(const pane_t *row, layer_t layer) {
    pane_fill(row, (cell_rect_t){0, 0, row->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));
    int32_t x = 1;
    if (layer == LAYER_REACH) {
        for (size_t i = 0; i < COUNT_OF(REACH_LOOKS); i++) {
            floor_look_t look = REACH_LOOKS[i];
            look.meaning = tr(look.meaning);
            x = draw_key_entry(row, x, look, i != LOOK_UNREACHED);
        }
        return;
    }
    x = pane_text(row, x, 0, tr("time seen:"), style_plain(THEME_TEXT)) + 1;
    for (const heat_band_t *band = HEAT_BANDS; band < HEAT_BANDS + HEAT_BAND_COUNT; band++) {
        const short_string_t share = short_string_of("%.0f%%+", 100 * (double)band->from);
        x = draw_key_entry(row, x, (floor_look_t){band->glyph, band->colour, share.text}, true);
    }
}

/* ---- Lines and signs ------------------------------------------------------------------------- */

braille_pen_t pen_of_mark(const pane_t *pane, const mark_t *mark) {
    const bool is_faint = mark->opacity < FAINT_OPACITY;
    rgba_t colour = rgba_mix(rgb(mark->colour), THEME_BACK, is_faint ? 0.35f : 0);
    colour = mark->stroke.joins_actors ? THEME_BRIGHT : colour;
    const int32_t dash = mark->stroke.on_floor ? 1 : 2;
    return (braille_pen_t){pane, colour,
                           mark->stroke.dash > 0 || mark->kind == MARK_RING ? dash : 0, true};
}

static void draw_line(const top_view_t *top, const mark_t *mark) {
    const braille_pen_t pen = pen_of_mark(top->out, mark);
    if (!mark->is_minor && (on_storey(top, mark->at) || mark->stroke.on_top)) {
        braille_line(&pen, dot_of(top, mark->at), dot_of(top, mark->to));
    }
}

/* Dotted, and only where there is floor. */
static void draw_ring(const top_view_t *top, const mark_t *mark) {
    const braille_pen_t pen = pen_of_mark(top->out, mark);
    if (mark->is_minor || mark->opacity <= 0.2f || !on_storey(top, mark->at)) {
        return;
    }
    const int32_t steps = (int32_t)clampf(dots_in(top, 2 * mark->radius), 4, MAX_RING_DOTS);
    for (int32_t i = 0; i < steps; i++) {
        const sc_vec3 spoke = sc_yaw_direction(360 * (float)i / (float)steps);
        const braille_dot_t dot = dot_of(top, vec_mul_add(mark->at, spoke, mark->radius));
        const height_sample_t *under =
            heightmap_at(&top->terrain->now, dot_column(top->out, dot), 2 * dot_row(top->out, dot));
        if (under && under->kind == SAMPLE_FLOOR) {
            braille_point(&pen, dot);
        }
    }
}

static bool is_gap(const top_view_t *top, int32_t x, int32_t row) {
    return heightmap_at(&top->terrain->now, x, 2 * row)->is_gap ||
           heightmap_at(&top->terrain->now, x, 2 * row + 1)->is_gap;
}

/* A torch would seem to shut a doorway, so there it goes on the wall beside. */
static cell_rect_t cell_of_sign(const top_view_t *top, const mark_t *mark) {
    const cell_rect_t at = cell_of(top, mark->at);
    const bool is_in_the_way =
        mark->sign == SIGN_TORCH && pane_at(top->out, at.x, at.y) && is_gap(top, at.x, at.y);
    for (size_t way = 0; is_in_the_way && way < COUNT_OF(NEIGHBOURS); way++) {
        const cell_rect_t beside = {at.x + NEIGHBOURS[way][0], at.y + NEIGHBOURS[way][1], 1, 1};
        const cell_t *cell = pane_at(top->out, beside.x, beside.y);
        if (cell && cell->glyph == U'█') {
            return beside;
        }
    }
    return at;
}

/* A prop in a wall is a part of it, but nothing else may seem to open one. */
static void draw_sign(const top_view_t *top, const mark_t *mark) {
    const cell_rect_t at = cell_of_sign(top, mark);
    const cell_t *under = pane_at(top->out, at.x, at.y);
    const bool is_camera = mark->sign >= SIGN_CAMERA;
    if (under && !mark->is_minor && (is_camera || on_storey(top, mark->at)) &&
        (is_camera || mark->prop || !is_block(under->glyph))) {
        const bool is_upstairs =
            mark->prop && mark->sign != SIGN_TORCH && mark->at.y - top->hero.y > UPSTAIRS_METRES;
        put_glyph(top, at, SIGNS[mark->sign].glyph,
                  is_upstairs ? style_plain(THEME_QUIET) : style_bold(rgb(mark->colour)));
        const cell_t *beside = pane_at(top->out, at.x + 1, at.y);
        if (is_upstairs && beside && !is_block(beside->glyph)) {
            pane_put(top->out, at.x + 1, at.y, '^', style_plain(THEME_QUIET));
        }
    }
}

/* ---- Characters ------------------------------------------------------------------------------ */

/* A watched guard that is off the map is pointed to from the edge. */
static void point_to(const top_view_t *top, const mark_t *mark, cell_rect_t at) {
    const cell_rect_t letter = {clampi(at.x, 0, top->out->width - 2),
                                clampi(at.y, 0, top->out->height - 1), 1, 1};
    const style_t style = style_on(rgb(mark->colour), THEME_BACK);
    put_glyph(top, letter, mark->glyph, style);
    put_glyph(top, (cell_rect_t){letter.x + 1, letter.y, 1, 1},
              arrow_toward(vec_sub(mark->at, top->hero), NORTH_YAW), style);
}

/* Its own cell, or if another has that, one beside it. */
static cell_rect_t free_cell(const top_view_t *top, cell_rect_t own) {
    static const int32_t STEPS[][2] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                       {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const cell_t *cell = pane_at(top->out, own.x + STEPS[i][0], own.y + STEPS[i][1]);
        if (cell && !cell->style.reverse && (i == 0 || !is_block(cell->glyph))) {
            return (cell_rect_t){own.x + STEPS[i][0], own.y + STEPS[i][1], 1, 1};
        }
    }
    return own;
}

static void draw_character(const top_view_t *top, const mark_t *mark) {
    const cell_rect_t at = cell_of(top, mark->at);
    const rgba_t colour = rgb(mark->colour);
    if (!pane_at(top->out, at.x, at.y)) {
        if (!mark->is_minor && mark->actor >= 0) {
            point_to(top, mark, at);
        }
        return;
    }
    if (!on_storey(top, mark->at)) {
        if (!mark->is_minor || !is_block(pane_at(top->out, at.x, at.y)->glyph)) {
            put_glyph(top, at, mark->glyph, style_plain(THEME_QUIET));
        }
        return;
    }
    const float radius = dots_in(top, mark->mover->radius);
    if (radius >= OUTLINED_DOTS) {
        braille_arc(&(braille_pen_t){top->out, colour, 0, true}, dot_of(top, mark->at), radius, 0,
                    360);
    }
    const sc_vec3 facing = sc_yaw_direction(mark->mover->yaw);
    put_arrow(top, cell_beside(top, mark->at, facing, mark->mover->radius),
              arrow_toward(facing, NORTH_YAW), style_bold(colour));
    const bool passes_for_guard = mark->actor < 0 && mark->colour == PALETTE_GREEN;
    pane_fill(top->out, free_cell(top, at), mark->glyph,
              style_lit(passes_for_guard ? THEME_BRIGHT : colour));
}

/* It stands where the surface is, and points the way that it pushes. */
static void draw_contact(const top_view_t *top, const mark_t *mark) {
    const sc_vec3 normal = mark->contact->normal;
    const float reach = mark->mover->radius + top->terrain->camera.scale / 2;
    if (vec_xz_length(normal) > GROUND_NORMAL_LEAN) {
        put_arrow(top, cell_beside(top, mark->mover->foot, vec_scale(normal, -1), reach),
                  arrow_toward(normal, NORTH_YAW), style_bold(rgb(mark->colour)));
    }
}

/* ---- Labels ---------------------------------------------------------------------------------- */

/* Open ground, with nothing on it but dots. */
static bool is_clear(const top_view_t *top, int32_t x, int32_t row) {
    const cell_t *cell = pane_at(top->out, x, row);
    return cell && !is_lit(cell) && !is_block(cell->glyph) && !is_gap(top, x, row) &&
           (is_braille(cell->glyph) || cell->glyph == pane_at(&top->terrain->cells, x, row)->glyph);
}

/* What is lost by writing there: INFINITY on what must show, or close enough to another character
 * or label to be taken for its own. */
static float cost_of_covering(const top_view_t *top, cell_rect_t own, cell_rect_t box) {
    float cost = 0;
    for (int32_t x = box.x - 2; x < box.x + box.width + 2; x++) {
        const cell_t *cell = pane_at(top->out, x, box.y);
        if (cell_rect_holds(box, x, box.y)) {
            if (!is_clear(top, x, box.y)) {
                return INFINITY;
            }
            cost += cell->glyph == U'░' || cell->glyph == U'▒' || cell->glyph == U'≡' ? 6.0f : 0;
        } else if (cell && is_lit(cell) && !cell_rect_holds(own, x, box.y)) {
            return INFINITY;
        }
    }
    return cost;
}

/* In the clear place nearest to its character, and rather behind it than in its gaze. */
static bool place_label(const top_view_t *top, const mark_t *mark, const char *text,
                        style_t style) {
    const cell_rect_t at = cell_of(top, mark->at);
    const int32_t width = cells_wide(text);
    const int32_t reach = 2 + (int32_t)(dots_in(top, mark->mover->radius) / DOTS_DOWN);
    const float gaze = sc_yaw_direction(mark->mover->yaw).z;
    cell_rect_t best = {0};
    float best_cost = INFINITY;
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t across = -width - reach; across <= reach + 1; across++) {
            const cell_rect_t box = {at.x + across, at.y + down, width, 1};
            const float cost = 4 * fabsf((float)down) + gaze * (float)down +
                               fabsf((float)across + (float)(width - 1) / 2) +
                               cost_of_covering(top, at, box);
            if (cost < best_cost) {
                best = box;
                best_cost = cost;
            }
        }
    }
    if (best.width > 0) {
        pane_text(top->out, best.x, best.y, text, style);
    }
    return best.width > 0;
}

/* What it says, or else what it does, or else a sign of that. */
static void draw_label(const top_view_t *top, const mark_t *mark) {
    const actor_label_t *label = mark->label;
    const cell_rect_t at = cell_of(top, mark->at);
    const style_t style = style_on(rgb(mark->colour), THEME_BACK);
    if (!on_storey(top, mark->at) || !pane_at(top->out, at.x, at.y) ||
        (label->speech && place_label(top, mark, short_string_of("“%s”", label->speech).text,
                                      style_lit(style.fore))) ||
        (mark->is_minor && label->is_routine)) {
        return;
    }
    if (!place_label(top, mark, label->text.text, style) && !label->is_routine) {
        place_label(top, mark, label->brief, style);
    }
}

static void draw_mark(void *context, const mark_t *mark) {
    static void (*const DRAW[])(const top_view_t *, const mark_t *) = {
        [MARK_AREA] = draw_area,       [MARK_FAN] = draw_fan,     [MARK_LINE] = draw_line,
        [MARK_RING] = draw_ring,       [MARK_SIGN] = draw_sign,   [MARK_CHARACTER] = draw_character,
        [MARK_CONTACT] = draw_contact, [MARK_LABEL] = draw_label, [MARK_REACH] = draw_audit,
        [MARK_HEAT] = draw_audit};
    DRAW[mark->kind](context, mark);
}

sc_result top_draw(terrain_t *terrain, const view_input_t *view_input, const pane_t *pane,
                   sc_error *error) {
    const tick_view_t *tick_view = view_input->overlays.tick_view;
    top_view_t top = {pane, terrain, tick_view_hero(tick_view)->mover.foot,
                      tick_view->game->params.mover.radius, tick_view->level->desc.world};
    const map_camera_t camera = map_camera_follow(&terrain->camera, pane, &view_input->pan_zoom,
                                                  tick_view->level->desc.world, top.hero);
    const sc_result result = terrain_draw(terrain, &camera, tick_view, pane, error);
    if (result != SC_OK) {
        return result;
    }
    overlays_draw(&view_input->overlays, draw_mark, &top);
    if (view_input->overlays.layers & LAYER_BIT(LAYER_LABELS)) {
        terrain_write_labels(terrain, pane);
    }
    if (layer_needs_audit(view_input->layer)) {
        const pane_t row = pane_part(pane, (cell_rect_t){0, pane->height - 1, pane->width, 1});
        draw_audit_key(&row, view_input->layer);
    }
    return SC_OK;
}
