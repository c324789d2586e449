#include "export/audit_marks.h"

#include <string.h>

#include "view/audit_text.h"
#include "view/signs.h"

enum {
    KEY_LINE = 21,
    MIN_KEY_WIDTH = 240,
    MAX_NAMED = 12, /* with more guards or triggers, their names would hide the plan */
    MAX_LABELS = 256
};

static const uint32_t ROUTE_COLOURS[MAX_SHOWN_CHECKS] = {0xffffff, 0x7dff8a, 0x8fd8ff, 0xfff06a,
                                                         0xc9a6ff, 0xffb8d9, 0x6b8cff, 0xb6ffe6};

typedef struct storey_map {
    const shown_audit_t *audit;
    const floor_plan_t *plan;
    hud_t hud; /* which keeps to the plan */
    rect_t labels[MAX_LABELS];
    uint32_t label_count;
} storey_map_t;

/* ---- Marks, shared by the plans and the key -------------------------------------------------- */

static void draw_badge(const hud_t *hud, vec2_t at, uint32_t colour, const char *text) {
    const hud_text_style_t style = {11, PALETTE_INK, true, .align = ALIGN_MIDDLE};
    const float width = maxf(hud_text_width(hud, style, text) + 8, 2 * BADGE_RADIUS);
    const sdf_shape_t pill = sdf_box(rect_around(at, width, 2 * BADGE_RADIUS), BADGE_RADIUS);
    hud_sticker(hud, &pill, 1, colour);
    hud_text(hud, at, style, text);
}

static const sign_row_t START_SIGN = {'@', PALETTE_WHITE, TR_LATER("the start")};
static const sign_row_t GUARD_SIGN = {'G', PALETTE_RED, TR_LATER("a guard's post")};

static void draw_sign(const hud_t *hud, vec2_t at, const sign_row_t *sign) {
    const sdf_shape_t disc = sdf_disc(at, BADGE_RADIUS);
    const uint32_t text[] = {sign->glyph, 0};
    const text_style_t style = {12, true, rgb(sign->colour)};
    canvas_fill(&hud->canvas, sdf_grown(disc, 1), rgb(PALETTE_INK));
    canvas_fill(&hud->canvas, sdf_stroked(disc, 1.3f), rgb(sign->colour));
    text_draw(hud->glyphs, &hud->canvas,
              vec2_shift(at, -text_width(hud->glyphs, text, style) / 2, 0), text, style);
}

static void draw_patrol_leg(const hud_t *hud, vec2_t from, vec2_t to) {
    canvas_fill(&hud->canvas, sdf_line(from, to, 3.2f), rgb(PALETTE_INK));
    canvas_dash(&hud->canvas, sdf_line(from, to, 1.6f), 3, rgb(PALETTE_RED));
}

static void draw_fall_mark(const hud_t *hud, vec2_t at, float radius) {
    canvas_fill(&hud->canvas, sdf_disc(at, radius), rgb(PALETTE_FALL));
}

static void draw_moving_solid(const hud_t *hud, rect_t box) {
    const sdf_shape_t shape = sdf_box(rect_grow(box, 0.8f), 1);
    canvas_fill(&hud->canvas, shape, hud_colour(PALETTE_MOVING, 0.55f));
    canvas_fill(&hud->canvas, sdf_stroked(shape, 1.4f), rgb(PALETTE_MOVING));
}

/* ---- What stands on a storey ----------------------------------------------------------------- */

static vec2_t map_at(const storey_map_t *map, sc_vec3 place) {
    return floor_plan_at(map->plan, place);
}

static rect_t map_box(const storey_map_t *map, sc_aabb box) {
    return rect_union(rect_around(map_at(map, box.low), 0, 0),
                      rect_around(map_at(map, box.high), 0, 0));
}

static float units_in(const storey_map_t *map, float metres) {
    return map_at(map, vec3(metres, 0, 0)).x - map_at(map, vec3(0, 0, 0)).x;
}

static bool is_here(const storey_map_t *map, float y) {
    return storey_holds(map->plan->storey, y);
}

/* Keeps a place clear of the labels that follow. */
static void reserve(storey_map_t *map, rect_t box) {
    if (map->label_count < MAX_LABELS) {
        map->labels[map->label_count++] = box;
    }
}

static bool is_clear(const storey_map_t *map, rect_t box) {
    const rect_t area = map->plan->chart.area;
    bool clear = map->label_count < MAX_LABELS && box.left >= area.left &&
                 box.right <= area.right && box.top >= area.top && box.bottom <= area.bottom;
    for (uint32_t i = 0; clear && i < map->label_count; i++) {
        clear = !rect_overlaps(box, map->labels[i]);
    }
    return clear;
}

/* Moves `at` to the nearest place at which a box of this size is clear, and reserves that. */
static bool find_room(storey_map_t *map, vec2_t *at, float width, float height) {
    static const vec2_t WAYS[] = {{0, 0},  {0, -1},  {0, 1}, {1, 0}, {-1, 0},
                                  {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    for (size_t i = 0; i < 2 * COUNT_OF(WAYS); i++) {
        const vec2_t way = WAYS[i % COUNT_OF(WAYS)];
        const float gap = BADGE_RADIUS * (i < COUNT_OF(WAYS) ? 1.4f : 3.8f);
        const vec2_t place = vec2_shift(*at, way.x * (width / 2 + gap), way.y * (height / 2 + gap));
        if (is_clear(map, rect_around(place, width, height))) {
            reserve(map, rect_around(place, width, height));
            *at = place;
            return true;
        }
    }
    return false;
}

/* It is left out where there is no room. */
static void put_label(storey_map_t *map, vec2_t at, uint32_t colour, const char *text) {
    const hud_text_style_t style = {10.5f, colour, .align = ALIGN_MIDDLE, .max_width = 130};
    if (find_room(map, &at, hud_text_width(&map->hud, style, text) + 15, 18)) {
        hud_chip(&map->hud, at, style, text);
    }
}

static void put_badge(storey_map_t *map, vec2_t at, uint32_t colour, const char *text) {
    vec2_t place = at;
    find_room(map, &place, (float)(strlen(text) + 1) * BADGE_RADIUS + 2, 2 * BADGE_RADIUS + 2);
    const vec2_t way = vec2_sub(place, at);
    if (vec2_length(way) > 3 * BADGE_RADIUS) { /* from the rim of whatever has its place */
        const sdf_shape_t leader =
            sdf_line(vec2_mul_add(at, vec2_normalize(way), BADGE_RADIUS + 2), place, 1.5f);
        hud_sticker(&map->hud, &leader, 1, colour);
    }
    draw_badge(&map->hud, place, colour, text);
}

/* On a plan of a small scale it is smaller, so as not to hide the floor. */
static void put_sign(storey_map_t *map, sc_vec3 place, const sign_row_t *sign) {
    const float zoom = clampf(units_in(map, 1.2f) / BADGE_RADIUS, 0.62f, 1);
    hud_t hud = map->hud;
    hud.canvas = canvas_zoomed(&hud.canvas, map_at(map, place), zoom);
    if (is_here(map, place.y)) {
        draw_sign(&hud, xy(0, 0), sign);
        reserve(map, rect_grow(rect_around(map_at(map, place), 0, 0), zoom * BADGE_RADIUS));
    }
}

static void visit_props(const shown_audit_t *audit, prop_fn *visit, void *context) {
    sc_game_state game = *audit->game;
    props_visit(&(tick_view_t){.level = audit->level, .game = &game}, visit, context);
}

static bool is_worth_a_sign(const prop_t *prop) {
    return prop->sign != SIGN_TORCH && prop->sign != SIGN_ARRIVAL;
}

static void draw_prop(void *context, const prop_t *prop) {
    storey_map_t *map = context;
    if (!is_worth_a_sign(prop) || !is_here(map, prop->at.y)) {
        return;
    }
    const sign_row_t *sign = &SIGNS[prop->sign];
    if (prop->trigger && prop->trigger->shape == SC_TRIGGER_BOX) {
        canvas_fill(&map->hud.canvas, sdf_stroked(sdf_box(map_box(map, prop->box), 2), 1.2f),
                    rgb(sign->colour));
    }
    put_sign(map, prop->at, sign);
}

static void label_prop(void *context, const prop_t *prop) {
    storey_map_t *map = context;
    const bool is_wanted = map->audit->level->desc.trigger_count <= MAX_NAMED ||
                           prop->sign == SIGN_GOAL || prop->sign == SIGN_KEY;
    if (is_wanted && prop->trigger && prop->trigger->name && is_here(map, prop->at.y)) {
        put_label(map, map_at(map, prop->at), SIGNS[prop->sign].colour, prop->trigger->name);
    }
}

/* Each where it is drawn, on every storey that it visits, with its way. */
static void draw_moving_solids(const storey_map_t *map) {
    const sc_level_desc *desc = &map->audit->level->desc;
    for (const sc_solid_desc *solid = desc->solids; solid < desc->solids + desc->solid_count;
         solid++) {
        const sc_drive_desc *drive = &solid->drive;
        const bool is_door = sign_of_solid(solid) == SIGN_DOOR;
        sc_vec3 top = vec_lerp(solid->box.low, solid->box.high, 0.5f);
        top.y = is_door ? solid->box.low.y : solid->box.high.y;
        bool visits = is_here(map, top.y);
        for (uint32_t i = 0; i < drive->path_count && !is_door; i++) {
            visits = visits || is_here(map, top.y + drive->path[i].y);
        }
        if (!solid->movable || !visits) {
            continue;
        }
        for (uint32_t i = 0; i < drive->path_count && !is_door; i++) {
            const vec2_t from = map_at(map, i > 0 ? vec_add(top, drive->path[i - 1]) : top);
            const sc_aabb there = {vec_add(solid->box.low, drive->path[i]),
                                   vec_add(solid->box.high, drive->path[i])};
            canvas_dash(&map->hud.canvas,
                        sdf_line(from, map_at(map, vec_add(top, drive->path[i])), 1.4f), 3,
                        rgb(PALETTE_MOVING));
            canvas_fill(&map->hud.canvas, sdf_stroked(sdf_box(map_box(map, there), 1), 1),
                        hud_colour(PALETTE_MOVING, 0.7f));
        }
        draw_moving_solid(&map->hud, map_box(map, solid->box));
    }
}

static void draw_patrols(const storey_map_t *map) {
    for (uint32_t guard = 0; guard < map->audit->level->desc.guard_count; guard++) {
        const sc_patrol_path path = map->audit->game->guards[guard].slot.present
                                        ? sc_game_state_patrol(map->audit->game, guard)
                                        : (sc_patrol_path){0};
        for (uint32_t i = 0; i < path.count && path.count > 1; i++) {
            const sc_vec3 to = path.points[(i + 1) % path.count];
            if (is_here(map, path.points[i].y) && (path.count > 2 || i == 0)) {
                draw_patrol_leg(&map->hud, map_at(map, path.points[i]), map_at(map, to));
            }
        }
    }
}

static void draw_characters(storey_map_t *map) {
    const sc_level_desc *desc = &map->audit->level->desc;
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        put_sign(map, desc->guards[i].post, &GUARD_SIGN);
    }
    put_sign(map, map->audit->game->heroes[0].mover.foot, &START_SIGN);
}

/* ---- What was found on it -------------------------------------------------------------------- */

static void draw_falls(const storey_map_t *map) {
    const audit_report_t *report = map->audit->report;
    const float pitch = maxf(report->cell, 3 / units_in(map, 1));
    for (uint32_t i = 0; i < report->cell_count; i++) {
        /* On a lattice, they line up and never smear. */
        const sc_vec3 foot = report->cells[i].foot;
        const sc_vec3 spot =
            vec3(roundf(foot.x / pitch) * pitch, foot.y, roundf(foot.z / pitch) * pitch);
        if (report->cells[i].is_edge && is_here(map, foot.y)) {
            draw_fall_mark(&map->hud, map_at(map, spot),
                           clampf(units_in(map, pitch) / 4, 1.2f, 2.6f));
        }
    }
    for (const audit_fall_t *fall = report->falls; fall < report->falls + report->fall_count;
         fall++) {
        if (is_here(map, fall->at.y) && fall->run.exists) {
            const vec2_t at = map_at(map, fall->at);
            const vec2_t way = xy(fall->outward.x, fall->outward.z);
            hud_arrow(&map->hud, at, vec2_mul_add(at, way, 21), 4.5f, rgb(PALETTE_INK));
            hud_arrow(&map->hud, at, vec2_mul_add(at, way, 18), 2.2f, rgb(PALETTE_FALL));
        }
    }
}

/* Routes that run together are set a little apart, so that each can be followed. */
static vec2_t route_point(const storey_map_t *map, uint32_t row, sc_vec3 foot) {
    const float shift = 1.8f * ((float)row - (float)(map->audit->check_count - 1) / 2);
    return vec2_shift(map_at(map, foot), shift, 0.6f * shift);
}

/* A line on the ground and dots in the air. A jump belongs to the storey that it leaves. */
static void draw_route(const storey_map_t *map, uint32_t row, bool is_outline) {
    const route_t *route = &shown_check(map->audit, row)->run.route;
    const uint32_t colour = ROUTE_COLOURS[row];
    sc_vec3 before = map->audit->game->heroes[0].mover.foot;
    float ground = before.y;
    float since_dot = 0;
    for (uint32_t i = 0; i < route->ticks.count; before = route_at(route, i++)->foot) {
        const route_tick_t *tick = route_at(route, i);
        const vec2_t from = route_point(map, row, before);
        const vec2_t to = route_point(map, row, tick->foot);
        ground = tick->grounded || tick->placed ? tick->foot.y : ground;
        since_dot += vec2_length(vec2_sub(to, from));
        const bool is_near = is_here(map, ground);
        if (tick->placed || (!tick->grounded && since_dot < 6) || (is_outline && !is_near)) {
            continue;
        }
        since_dot = 0;
        const sdf_shape_t shape = tick->grounded ? sdf_line(from, to, is_near ? 2.2f : 1)
                                                 : sdf_disc(to, is_near ? 1.7f : 0.8f);
        canvas_fill(&map->hud.canvas, sdf_grown(shape, is_outline ? 1 : 0),
                    rgb(is_outline ? PALETTE_INK
                                   : colour_between(colour, FIGURE_CARD, is_near ? 0 : 0.6f)));
    }
}

/* A question mark is for a run that only came near. */
static short_string_t badge_text(const shown_audit_t *audit, uint32_t row) {
    return short_string_of("%u%s", audit->checks[row] + 1,
                           audit_has_approach(shown_check(audit, row)) ? "?" : "");
}

void audit_marks_draw_badge(const shown_audit_t *audit, const hud_t *hud, vec2_t at, uint32_t row) {
    const bool has_route = shown_check(audit, row)->run.route.ticks.count > 0;
    draw_badge(hud, at, has_route ? ROUTE_COLOURS[row] : HUD_FAINT, badge_text(audit, row).text);
}

static void draw_badges(storey_map_t *map) {
    const audit_report_t *report = map->audit->report;
    for (uint32_t i = 0; i < map->audit->check_count; i++) {
        const route_t *route = &shown_check(map->audit, i)->run.route;
        const sc_vec3 end = route->ticks.count > 0 ? route_at(route, route->ticks.count - 1)->foot
                                                   : vec3(0, NAN, 0);
        if (is_here(map, end.y)) {
            put_badge(map, route_point(map, i, end), ROUTE_COLOURS[i],
                      badge_text(map->audit, i).text);
        }
    }
    for (uint32_t i = 0; i < report->trap_count; i++) {
        if (is_here(map, report->traps[i].at.y)) {
            put_badge(map, map_at(map, report->traps[i].at), PALETTE_TRAP,
                      short_string_of("T%u", i + 1).text);
        }
    }
}

static void label_guards(storey_map_t *map) {
    const sc_level_desc *desc = &map->audit->level->desc;
    for (uint32_t i = 0; i < desc->guard_count && desc->guard_count <= MAX_NAMED; i++) {
        if (is_here(map, desc->guards[i].post.y)) {
            put_label(map, map_at(map, desc->guards[i].post), HUD_ALARM, desc->guards[i].name);
        }
    }
}

void audit_marks_draw(const shown_audit_t *audit, const floor_plan_t *plan) {
    storey_map_t map = {audit, plan, .hud = *plan->chart.hud};
    map.hud.canvas = canvas_clipped(&map.hud.canvas, plan->chart.area);
    draw_moving_solids(&map);
    draw_patrols(&map);
    draw_falls(&map);
    for (uint32_t row = audit->check_count; row-- > 0;) {
        draw_route(&map, row, true);
        draw_route(&map, row, false);
    }
    visit_props(audit, draw_prop, &map);
    draw_characters(&map);
    draw_badges(&map);
    visit_props(audit, label_prop, &map);
    label_guards(&map);
}

/* ---- The key --------------------------------------------------------------------------------- */

/* Its entries go across the room, in as many columns as fit, and then down. */
typedef struct key_writer {
    const hud_t *hud;
    rect_t room;
    int32_t count;
    float bottom;
} key_writer_t;

/* Writes the next entry, and gives the box for its mark. */
static rect_t key_line(key_writer_t *key, const char *text) {
    const int32_t columns = maxi((int32_t)(rect_width(key->room) / MIN_KEY_WIDTH), 1);
    const int32_t row = key->count / columns;
    const float width = rect_width(key->room) / (float)columns;
    const rect_t box = canvas_snap(&key->hud->canvas,
                                   rect_at(key->room.left + (float)(key->count % columns) * width,
                                           key->room.top + (float)row * KEY_LINE, 30, 14));
    const hud_text_style_t style = {12.5f, HUD_TEXT, .max_width = width - 44};
    hud_text(key->hud, xy(box.right + 10, rect_centre(box).y), hud_squeezed(key->hud, style, text),
             text);
    key->count++;
    key->bottom = box.bottom;
    return box;
}

static void key_sign(key_writer_t *key, const sign_row_t *sign) {
    draw_sign(key->hud, rect_centre(key_line(key, tr(sign->meaning))), sign);
}

static void fill_swatch(const hud_t *hud, rect_t box, uint32_t colour) {
    canvas_fill(&hud->canvas, sdf_box(box, 0), rgb(colour));
}

static bool has_deadly_surface(const sc_world *world) {
    for (uint32_t i = 0; i < sc_world_triangle_count(world); i++) {
        if (sc_world_surface(world, i) & SC_DEADLY) {
            return true;
        }
    }
    return false;
}

static void note_sign(void *has_sign, const prop_t *prop) {
    ((bool *)has_sign)[prop->sign] = is_worth_a_sign(prop);
}

static void draw_key_of_floors(const shown_audit_t *audit, key_writer_t *key) {
    const hud_t *hud = key->hud;
    rect_t box = key_line(key, tr("reached; lighter is higher"));
    canvas_shade(&hud->canvas, sdf_box(box, 0), rgb(PLAN_REACH_HIGH), rgb(PLAN_REACH_LOW));
    for (size_t i = 0; i < HEAT_BAND_COUNT && audit->level->desc.guard_count > 0; i++) {
        fill_swatch(hud, key_line(key, tr(HEAT_BANDS[i].meaning)), HEAT_BANDS[i].colour);
    }
    fill_swatch(hud, key_line(key, tr("floor that was not reached")), PLAN_UNREACHED);
    fill_swatch(hud, key_line(key, tr("another storey")), PLAN_ELSEWHERE);
    box = key_line(key, tr("wall"));
    fill_swatch(hud, box, PLAN_WALL);
    canvas_fill(&hud->canvas, sdf_stroked(sdf_box(box, 0), 1.1f), rgb(PLAN_WALL_EDGE));
    if (has_deadly_surface(audit->level->desc.world)) {
        floor_plan_hatch(hud, key_line(key, tr("deadly")), true);
    }
    floor_plan_hatch(hud, key_line(key, audit_trap_count_text(audit->report).text), false);
    box = key_line(
        key, short_string_of(tr("edges to fall out over: %u"), audit->report->fall_count).text);
    for (int32_t i = -1; i <= 1; i++) {
        draw_fall_mark(hud, vec2_shift(rect_centre(box), 9 * (float)i, 0), 2.6f);
    }
}

float audit_marks_draw_key(const shown_audit_t *audit, const hud_t *hud, rect_t room) {
    key_writer_t key = {hud, room, .count = 0};
    draw_key_of_floors(audit, &key);
    vec2_t at = rect_centre(key_line(&key, tr("a check's run; dotted in the air")));
    canvas_fill(&hud->canvas, sdf_line(vec2_shift(at, -14, 0), at, 2.2f), rgb(ROUTE_COLOURS[0]));
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(at, 6, 0), 1.7f), rgb(ROUTE_COLOURS[0]));
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(at, 12, 0), 1.7f), rgb(ROUTE_COLOURS[0]));
    bool has_approach = false;
    for (uint32_t i = 0; i < audit->check_count; i++) {
        has_approach |= audit_has_approach(shown_check(audit, i));
    }
    if (has_approach) {
        draw_badge(hud, rect_centre(key_line(&key, tr("not found; the nearest approach"))),
                   HUD_SOFT, "?");
    }
    key_sign(&key, &START_SIGN);
    if (audit->level->desc.guard_count > 0) {
        key_sign(&key, &GUARD_SIGN);
        const rect_t box = key_line(&key, tr("its patrol"));
        at = rect_centre(box);
        draw_patrol_leg(hud, xy(box.left + 2, at.y), xy(box.right - 2, at.y));
    }
    if (audit->game->level->movable_count > 0) {
        draw_moving_solid(hud,
                          rect_grow(key_line(&key, tr("a solid that moves, at its start")), -1));
    }
    bool has_sign[SIGN_KINDS] = {false};
    visit_props(audit, note_sign, has_sign);
    for (sign_t sign = 0; sign < SIGN_KINDS; sign++) {
        if (has_sign[sign]) {
            key_sign(&key, &SIGNS[sign]);
        }
    }
    return key.bottom;
}
