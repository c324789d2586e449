/* The audit's map: a plan of each storey with what was found on it, beside the checks and a key. */
#include <stdlib.h>
#include <string.h>

#include "export/audit_files.h"
#include "export/floor_plan.h"
#include "view/audit_text.h"
#include "view/signs.h"

#define SCALE 1.25f
#define LINE_HEIGHT 17.0f
#define KEY_LINE 21.0f
#define BADGE_RADIUS 9.0f

enum {
    WIDTH = 1440,
    SIDE_WIDTH = 340,
    SPACING = 14,
    MIN_KEY_WIDTH = 240,
    PLANS_WIDTH = WIDTH - 2 * FIGURE_MARGIN - SIDE_WIDTH - SPACING,
    PLAN_FRAME_WIDTH = 66, /* what a card takes round its plan */
    PLAN_FRAME_HEIGHT = 74,
    MAX_PLAN_HEIGHT = 1200,
    MAX_PLANS_HEIGHT = 1700,
    MAX_SHOWN = 8,  /* checks */
    MAX_LINES = 4,  /* of one text */
    MAX_NAMED = 12, /* with more guards or triggers, their names would hide the plan */
    MAX_LABELS = 256
};

static const uint32_t ROUTE_COLOURS[MAX_SHOWN] = {0xffffff, 0x7dff8a, 0x8fd8ff, 0xfff06a,
                                                  0xc9a6ff, 0xffb8d9, 0x6b8cff, 0xb6ffe6};

typedef struct audit_map {
    figure_t figure;
    const level_t *level;
    const sc_game_state *game;
    const audit_report_t *report;
    cell_columns_t columns;
    storey_t storeys[MAX_STOREYS];
    uint32_t storey_count;
    uint32_t shown[MAX_SHOWN]; /* the checks that are listed and drawn, in their order */
    uint32_t shown_count;
    bool has_sign[SIGN_KINDS];
    bool has_deadly;

    /* The storey in hand. */
    floor_plan_t plan;
    hud_t hud; /* which keeps to the plan */
    rect_t labels[MAX_LABELS];
    uint32_t label_count;
} audit_map_t;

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

static void draw_mover(const hud_t *hud, rect_t box) {
    const sdf_shape_t shape = sdf_box(rect_grow(box, 0.8f), 1);
    canvas_fill(&hud->canvas, shape, hud_colour(PALETTE_MOVING, 0.55f));
    canvas_fill(&hud->canvas, sdf_stroked(shape, 1.4f), rgb(PALETTE_MOVING));
}

/* ---- What stands on a storey ----------------------------------------------------------------- */

static vec2_t map_at(const audit_map_t *map, sc_vec3 place) {
    return floor_plan_at(&map->plan, place);
}

static rect_t map_box(const audit_map_t *map, sc_aabb box) {
    return rect_union(rect_around(map_at(map, box.low), 0, 0),
                      rect_around(map_at(map, box.high), 0, 0));
}

static float units_in(const audit_map_t *map, float metres) {
    return map_at(map, vec3(metres, 0, 0)).x - map_at(map, vec3(0, 0, 0)).x;
}

static bool is_here(const audit_map_t *map, float y) {
    return storey_holds(map->plan.storey, y);
}

/* Keeps a place clear of the labels that follow. */
static void reserve(audit_map_t *map, rect_t box) {
    if (map->label_count < MAX_LABELS) {
        map->labels[map->label_count++] = box;
    }
}

static bool is_clear(const audit_map_t *map, rect_t box) {
    const rect_t area = map->plan.chart.area;
    bool clear = map->label_count < MAX_LABELS && box.left >= area.left &&
                 box.right <= area.right && box.top >= area.top && box.bottom <= area.bottom;
    for (uint32_t i = 0; clear && i < map->label_count; i++) {
        clear = !rect_overlaps(box, map->labels[i]);
    }
    return clear;
}

/* Moves `at` to the nearest place round it at which a box of this size is clear, and reserves that.
 */
static bool find_room(audit_map_t *map, vec2_t *at, float width, float height) {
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
static void put_label(audit_map_t *map, vec2_t at, uint32_t colour, const char *text) {
    const hud_text_style_t style = {10.5f, colour, .align = ALIGN_MIDDLE, .max_width = 130};
    if (find_room(map, &at, hud_text_width(&map->hud, style, text) + 15, 18)) {
        hud_chip(&map->hud, at, style, text);
    }
}

static void put_badge(audit_map_t *map, vec2_t at, uint32_t colour, const char *text) {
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
static void put_sign(audit_map_t *map, sc_vec3 place, const sign_row_t *sign) {
    const float zoom = clampf(units_in(map, 1.2f) / BADGE_RADIUS, 0.62f, 1);
    hud_t hud = map->hud;
    hud.canvas = canvas_zoomed(&hud.canvas, map_at(map, place), zoom);
    if (is_here(map, place.y)) {
        draw_sign(&hud, xy(0, 0), sign);
        reserve(map, rect_grow(rect_around(map_at(map, place), 0, 0), zoom * BADGE_RADIUS));
    }
}

static void visit_props(audit_map_t *map, prop_fn *visit) {
    sc_game_state game = *map->game;
    props_visit(&(tick_view_t){.level = map->level, .game = &game}, visit, map);
}

static bool is_worth_a_sign(const prop_t *prop) {
    return prop->sign != SIGN_TORCH && prop->sign != SIGN_ARRIVAL;
}

static void note_prop(void *context, const prop_t *prop) {
    audit_map_t *map = context;
    map->has_sign[prop->sign] = is_worth_a_sign(prop);
}

static void draw_prop(void *context, const prop_t *prop) {
    audit_map_t *map = context;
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
    audit_map_t *map = context;
    const bool is_wanted = map->level->desc.trigger_count <= MAX_NAMED || prop->sign == SIGN_GOAL ||
                           prop->sign == SIGN_KEY;
    if (is_wanted && prop->trigger && prop->trigger->name && is_here(map, prop->at.y)) {
        put_label(map, map_at(map, prop->at), SIGNS[prop->sign].colour, prop->trigger->name);
    }
}

/* Each where it is drawn, on every storey that it visits, with its way. */
static void draw_movers(const audit_map_t *map) {
    const sc_level_desc *desc = &map->level->desc;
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
        draw_mover(&map->hud, map_box(map, solid->box));
    }
}

static void draw_patrols(const audit_map_t *map) {
    for (uint32_t guard = 0; guard < map->level->desc.guard_count; guard++) {
        const sc_patrol_path path = map->game->guards[guard].slot.present
                                        ? sc_game_state_patrol(map->game, guard)
                                        : (sc_patrol_path){0};
        for (uint32_t i = 0; i < path.count && path.count > 1; i++) {
            const sc_vec3 to = path.points[(i + 1) % path.count];
            if (is_here(map, path.points[i].y) && (path.count > 2 || i == 0)) {
                draw_patrol_leg(&map->hud, map_at(map, path.points[i]), map_at(map, to));
            }
        }
    }
}

static void draw_characters(audit_map_t *map) {
    const sc_level_desc *desc = &map->level->desc;
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        put_sign(map, desc->guards[i].post, &GUARD_SIGN);
    }
    put_sign(map, map->game->heroes[0].mover.foot, &START_SIGN);
}

/* ---- What was found on it -------------------------------------------------------------------- */

static void draw_falls(const audit_map_t *map) {
    const audit_report_t *report = map->report;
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
static vec2_t route_point(const audit_map_t *map, uint32_t place, sc_vec3 foot) {
    const float shift = 1.8f * ((float)place - (float)(map->shown_count - 1) / 2);
    return vec2_shift(map_at(map, foot), shift, 0.6f * shift);
}

/* A line on the ground and dots in the air. A jump belongs to the storey that it leaves. */
static void draw_route(const audit_map_t *map, uint32_t place, bool is_outline) {
    const route_t *route = &map->report->checks[map->shown[place]].run.route;
    const uint32_t colour = ROUTE_COLOURS[place];
    sc_vec3 before = map->game->heroes[0].mover.foot;
    float ground = before.y;
    float since_dot = 0;
    for (uint32_t i = 0; i < route->ticks.count; before = route_at(route, i++)->foot) {
        const route_tick_t *tick = route_at(route, i);
        const vec2_t from = route_point(map, place, before);
        const vec2_t to = route_point(map, place, tick->foot);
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
static short_string_t badge_text(const audit_map_t *map, uint32_t place) {
    const audit_check_t *check = &map->report->checks[map->shown[place]];
    return short_string_of("%u%s", map->shown[place] + 1,
                           !check->found && check->run.exists ? "?" : "");
}

static void draw_badges(audit_map_t *map) {
    const audit_report_t *report = map->report;
    for (uint32_t i = 0; i < map->shown_count; i++) {
        const route_t *route = &report->checks[map->shown[i]].run.route;
        const sc_vec3 end = route->ticks.count > 0 ? route_at(route, route->ticks.count - 1)->foot
                                                   : vec3(0, NAN, 0);
        if (is_here(map, end.y)) {
            put_badge(map, route_point(map, i, end), ROUTE_COLOURS[i], badge_text(map, i).text);
        }
    }
    for (uint32_t i = 0; i < report->trap_count; i++) {
        if (is_here(map, report->traps[i].at.y)) {
            put_badge(map, map_at(map, report->traps[i].at), PALETTE_TRAP,
                      short_string_of("T%u", i + 1).text);
        }
    }
}

static void draw_findings(audit_map_t *map) {
    map->label_count = 0;
    draw_movers(map);
    draw_patrols(map);
    draw_falls(map);
    for (uint32_t i = map->shown_count; i-- > 0;) {
        draw_route(map, i, true);
        draw_route(map, i, false);
    }
    visit_props(map, draw_prop);
    draw_characters(map);
    draw_badges(map);
    visit_props(map, label_prop);
    const sc_level_desc *desc = &map->level->desc;
    for (uint32_t i = 0; i < desc->guard_count && desc->guard_count <= MAX_NAMED; i++) {
        if (is_here(map, desc->guards[i].post.y)) {
            put_label(map, map_at(map, desc->guards[i].post), HUD_ALARM, desc->guards[i].name);
        }
    }
}

/* ---- The storeys ----------------------------------------------------------------------------- */

typedef struct plan_layout {
    sc_aabb extent;
    uint32_t columns, rows;
    float scale; /* units to a metre */
    vec2_t card;
} plan_layout_t;

static float area_of(sc_aabb box) {
    return (box.high.x - box.low.x) * (box.high.z - box.low.z);
}

/* All of the level, unless what matters would be lost in it. */
static sc_aabb extent_of(const audit_map_t *map) {
    const sc_level_desc *desc = &map->level->desc;
    sc_aabb extent = aabb_around(map->game->heroes[0].mover.foot, 2);
    extent = map->report->cell_count > 0 ? aabb_union(extent, map->columns.bounds) : extent;
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        if (desc->triggers[i].shape != SC_TRIGGER_ANYWHERE) {
            extent = aabb_union(extent, aabb_around(desc->triggers[i].at, 1));
        }
    }
    const sc_aabb whole = aabb_union(extent, sc_world_bounds(desc->world));
    const bool fits = area_of(whole) < 5 * area_of(extent);
    extent = fits ? whole : extent;
    const sc_vec3 size = vec_sub(extent.high, extent.low);
    const float margin = maxf(size.x, size.z) * (fits ? 0.03f : 0.06f);
    return aabb_union(aabb_around(extent.low, margin), aabb_around(extent.high, margin));
}

/* As many across as draws them about as large as they can be. */
static plan_layout_t lay_out(const audit_map_t *map) {
    plan_layout_t best = {.extent = extent_of(map), .columns = 1};
    const sc_vec3 size = vec_sub(best.extent.high, best.extent.low);
    float largest = 0;
    for (uint32_t columns = 1; columns <= map->storey_count; columns++) {
        const uint32_t rows = (map->storey_count + columns - 1) / columns;
        const float width = (float)(PLANS_WIDTH + SPACING) / (float)columns - SPACING;
        const float height =
            minf(MAX_PLANS_HEIGHT / (float)rows - PLAN_FRAME_HEIGHT, MAX_PLAN_HEIGHT);
        const float scale = minf((width - PLAN_FRAME_WIDTH) / size.x, height / size.z);
        largest = maxf(largest, scale);
        if (scale > 0.8f * largest && rows != best.rows) {
            best = (plan_layout_t){best.extent, columns, rows, scale,
                                   xy(width, ceilf(maxf(size.z * scale, 60)) + PLAN_FRAME_HEIGHT)};
        }
    }
    return best;
}

static sc_range heights_of(const audit_map_t *map, storey_t storey) {
    sc_range heights = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < map->report->cell_count; i++) {
        const float y = map->report->cells[i].foot.y;
        if (storey_holds(storey, y)) {
            heights = (sc_range){minf(heights.low, y), maxf(heights.high, y)};
        }
    }
    const float start = map->game->heroes[0].mover.foot.y;
    return heights.low <= heights.high ? heights : (sc_range){start, start};
}

static short_string_t storey_title(const audit_map_t *map, uint32_t index, sc_range heights) {
    const double origin = sc_world_origin(map->level->desc.world).y;
    short_string_t title = {""};
    if (map->storey_count > 1) {
        short_string_add(&title, tr("Storey %u of %u"), index + 1, map->storey_count);
        short_string_add(&title, "  ·  ");
    }
    short_string_add(&title, tr("y from %.1f to %.1f m"), to_tenths(origin + (double)heights.low),
                     to_tenths(origin + (double)heights.high));
    return title;
}

static sc_result draw_storey(audit_map_t *map, const plan_layout_t *layout, uint32_t index,
                             sc_error *error) {
    const hud_t *hud = &map->figure.hud;
    const uint32_t row = index / layout->columns;
    const rect_t card = rect_at(
        FIGURE_MARGIN + (float)(index % layout->columns) * (layout->card.x + SPACING),
        FIGURE_HEADING + (float)row * (layout->card.y + SPACING), layout->card.x, layout->card.y);
    const sc_range heights = heights_of(map, map->storeys[index]);
    const rect_t inside = figure_card(&map->figure, card, storey_title(map, index, heights).text);
    const rect_t area = canvas_snap(
        &hud->canvas, (rect_t){inside.left + 34, inside.top, inside.right, inside.bottom - 16});
    const sc_point middle = sc_world_point(map->level->desc.world,
                                           vec_lerp(layout->extent.low, layout->extent.high, 0.5f));
    const double across = (double)(rect_width(area) / layout->scale) / 2;
    const double down = (double)(rect_height(area) / layout->scale) / 2;
    const sc_mover_params *hero = &map->game->params.mover;
    map->plan = (floor_plan_t){
        {hud, area, {middle.x - across, middle.x + across}, {middle.z + down, middle.z - down}},
        map->level,
        &map->columns,
        map->storeys[index],
        heights,
        hero->radius,
        maxf(hero->height, 2 * hero->radius)};
    hud_text(hud, xy(inside.right, inside.top - 20),
             (hud_text_style_t){11.5f, HUD_FAINT, .align = ALIGN_RIGHT}, "x →   z ↓");
    chart_x_axis(&map->plan.chart);
    chart_y_axis(&map->plan.chart);
    const sc_result result = floor_plan_draw(&map->plan, error);
    map->hud = *hud;
    map->hud.canvas = canvas_clipped(&hud->canvas, area);
    draw_findings(map);
    return result;
}

/* ---- The checks ------------------------------------------------------------------------------ */

/* Where all cannot be shown: failures first, then the goal and the level's own, then the rest. */
static void choose_checks(audit_map_t *map) {
    const audit_report_t *report = map->report;
    uint32_t room[3] = {0};
    for (int32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < report->check_count; i++) {
            const audit_check_t *check = &report->checks[i];
            const bool is_routine =
                check->subject == AUDIT_TRIGGER || check->subject == AUDIT_LANTERN;
            uint32_t *count = &room[!audit_passes(check) ? 0 : is_routine ? 2 : 1];
            if (pass == 0) {
                ++*count;
            } else if (*count > 0) {
                --*count;
                map->shown[map->shown_count++] = i;
            }
        }
        for (uint32_t rank = 0, left = MAX_SHOWN; pass == 0 && rank < COUNT_OF(room); rank++) {
            room[rank] = room[rank] < left ? room[rank] : left;
            left -= room[rank];
        }
    }
}

/* Breaks it between words, and gives the y of the line after it. */
static float write_wrapped(const hud_t *hud, vec2_t at, hud_text_style_t style, const char *text) {
    const hud_text_style_t unlimited = {style.size, .bold = style.bold};
    for (int32_t line = 1; *text; line++) {
        size_t length = line < MAX_LINES ? strcspn(text, " ") : strlen(text);
        while (text[length]) {
            const size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (hud_text_width(hud, unlimited, short_string_of("%.*s", (int)longer, text).text) >
                style.max_width) {
                break;
            }
            length = longer;
        }
        hud_text(hud, at, style, short_string_of("%.*s", (int)length, text).text);
        text += length + strspn(text + length, " ");
        at.y += LINE_HEIGHT;
    }
    return at.y;
}

static float draw_check(const audit_map_t *map, const hud_t *hud, rect_t room, uint32_t place) {
    const audit_check_t *check = &map->report->checks[map->shown[place]];
    const float left = room.left + 32;
    const uint32_t colour = audit_passes(check)       ? PALETTE_GREEN
                            : audit_is_decided(check) ? HUD_ALARM
                                                      : PALETTE_YELLOW;
    draw_badge(hud, xy(room.left + BADGE_RADIUS + 2, room.top),
               check->run.route.ticks.count > 0 ? ROUTE_COLOURS[place] : HUD_FAINT,
               badge_text(map, place).text);
    const float verdict = hud_text(hud, xy(room.right, room.top),
                                   (hud_text_style_t){12, colour, true, .align = ALIGN_RIGHT},
                                   audit_verdict_text(check));
    const float y = write_wrapped(
        hud, xy(left, room.top),
        (hud_text_style_t){13, HUD_TEXT, .max_width = room.right - left - verdict - 8},
        audit_check_name(check, map->level).text);
    return 10 + write_wrapped(hud, xy(left, y),
                              (hud_text_style_t){11.5f, HUD_SOFT, .max_width = room.right - left},
                              audit_run_outcome(check, map->report, map->level).text);
}

/* This and draw_key give the y at which they end. */
static float draw_checks(const audit_map_t *map, const hud_t *hud, rect_t room) {
    room.top += 8;
    for (uint32_t i = 0; i < map->shown_count; i++) {
        room.top = draw_check(map, hud, room, i);
    }
    if (map->shown_count < map->report->check_count) {
        const short_string_t more = short_string_of(tr("More checks, in %s: %u."), AUDIT_PAGE_FILE,
                                                    map->report->check_count - map->shown_count);
        room.top =
            10 + write_wrapped(hud, xy(room.left, room.top),
                               (hud_text_style_t){12, HUD_SOFT, .max_width = rect_width(room)},
                               more.text);
    }
    return room.top - 18;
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

static void draw_key_of_floors(const audit_map_t *map, key_writer_t *key) {
    const hud_t *hud = key->hud;
    rect_t box = key_line(key, tr("reached; lighter is higher"));
    canvas_shade(&hud->canvas, sdf_box(box, 0), rgb(PLAN_REACH_HIGH), rgb(PLAN_REACH_LOW));
    for (size_t i = 0; i < HEAT_BAND_COUNT && map->level->desc.guard_count > 0; i++) {
        fill_swatch(hud, key_line(key, tr(HEAT_BANDS[i].meaning)), HEAT_BANDS[i].colour);
    }
    fill_swatch(hud, key_line(key, tr("floor that was not reached")), PLAN_UNREACHED);
    fill_swatch(hud, key_line(key, tr("another storey")), PLAN_ELSEWHERE);
    box = key_line(key, tr("wall"));
    fill_swatch(hud, box, PLAN_WALL);
    canvas_fill(&hud->canvas, sdf_stroked(sdf_box(box, 0), 1.1f), rgb(PLAN_WALL_EDGE));
    if (map->has_deadly) {
        floor_plan_hatch(hud, key_line(key, tr("deadly")), true);
    }
    floor_plan_hatch(hud, key_line(key, audit_trap_count_text(map->report).text), false);
    box = key_line(key,
                   short_string_of(tr("edges to fall out over: %u"), map->report->fall_count).text);
    for (int32_t i = -1; i <= 1; i++) {
        draw_fall_mark(hud, vec2_shift(rect_centre(box), 9 * (float)i, 0), 2.6f);
    }
}

static float draw_key(const audit_map_t *map, const hud_t *hud, rect_t room) {
    key_writer_t key = {hud, room, .count = 0};
    draw_key_of_floors(map, &key);
    vec2_t at = rect_centre(key_line(&key, tr("a check's run; dotted in the air")));
    canvas_fill(&hud->canvas, sdf_line(vec2_shift(at, -14, 0), at, 2.2f), rgb(ROUTE_COLOURS[0]));
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(at, 6, 0), 1.7f), rgb(ROUTE_COLOURS[0]));
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(at, 12, 0), 1.7f), rgb(ROUTE_COLOURS[0]));
    bool has_approach = false;
    for (uint32_t i = 0; i < map->shown_count; i++) {
        has_approach = has_approach || strchr(badge_text(map, i).text, '?');
    }
    if (has_approach) {
        draw_badge(hud, rect_centre(key_line(&key, tr("not found; the nearest approach"))),
                   HUD_SOFT, "?");
    }
    key_sign(&key, &START_SIGN);
    if (map->level->desc.guard_count > 0) {
        key_sign(&key, &GUARD_SIGN);
        const rect_t box = key_line(&key, tr("its patrol"));
        at = rect_centre(box);
        draw_patrol_leg(hud, xy(box.left + 2, at.y), xy(box.right - 2, at.y));
    }
    if (map->game->level->movable_count > 0) {
        draw_mover(hud, rect_grow(key_line(&key, tr("a solid that moves, at its start")), -1));
    }
    for (sign_t sign = 0; sign < SIGN_KINDS; sign++) {
        if (map->has_sign[sign]) {
            key_sign(&key, &SIGNS[sign]);
        }
    }
    return key.bottom;
}

/* ---- The figure ------------------------------------------------------------------------------ */

typedef float card_fn(const audit_map_t *map, const hud_t *hud, rect_t room);

/* It is drawn on no pixels, to find its height. */
static rect_t fit_card(const audit_map_t *map, card_fn *draw, vec2_t corner, float width) {
    hud_t unseen = map->figure.hud;
    unseen.canvas = canvas_clipped(&unseen.canvas, (rect_t){0});
    rect_t card = rect_at(corner.x, corner.y, width, 0);
    card.bottom = draw(map, &unseen, figure_card_inside(card)) + 16;
    return card;
}

/* The key goes under the checks or under the plans, whichever ends sooner. Gives that end. */
static float draw_side(const audit_map_t *map, float plans_end) {
    const figure_t *figure = &map->figure;
    const float left = WIDTH - FIGURE_MARGIN - SIDE_WIDTH;
    const rect_t checks = fit_card(map, draw_checks, xy(left, FIGURE_HEADING), SIDE_WIDTH);
    const rect_t beside = fit_card(map, draw_key, xy(left, checks.bottom + SPACING), SIDE_WIDTH);
    const rect_t below =
        fit_card(map, draw_key, xy(FIGURE_MARGIN, plans_end + SPACING), PLANS_WIDTH);
    const rect_t key = beside.bottom <= below.bottom ? beside : below;
    draw_checks(map, &figure->hud, figure_card(figure, checks, tr("Checks")));
    draw_key(map, &figure->hud, figure_card(figure, key, tr("Key")));
    return maxf(maxf(checks.bottom, key.bottom), plans_end);
}

static sc_result draw_map(audit_map_t *map, sc_error *error) {
    const plan_layout_t layout = lay_out(map);
    sc_result result = figure_begin(
        &map->figure, xy(WIDTH, FIGURE_HEADING + MAX_PLANS_HEIGHT + 400), SCALE, error);
    for (uint32_t i = 0; result == SC_OK && i < map->storey_count; i++) {
        result = draw_storey(map, &layout, i, error);
    }
    if (result != SC_OK) {
        return result;
    }
    figure_heading(&map->figure, short_string_of(tr("Audit · %s"), hud_title(map->level)).text,
                   audit_subtitle(map->report).text);
    hud_text(&map->figure.hud, xy(WIDTH - FIGURE_MARGIN, 38),
             (hud_text_style_t){15, PALETTE_YELLOW, true, .align = ALIGN_RIGHT},
             audit_caveat(map->report));
    const float plans_end =
        FIGURE_HEADING + (float)layout.rows * (layout.card.y + SPACING) - SPACING;
    figure_crop(&map->figure, draw_side(map, plans_end) + FIGURE_MARGIN);
    return SC_OK;
}

sc_result audit_map_write(FILE *out, const level_t *level, const sc_game_state *game,
                          const audit_report_t *report, const char **warning, sc_error *error) {
    audit_map_t map = {.figure = {.language = language_in_use()}, level, game, report};
    png_file_t file = {0};
    for (uint32_t i = 0; i < sc_world_triangle_count(level->desc.world); i++) {
        map.has_deadly = map.has_deadly || (sc_world_surface(level->desc.world, i) & SC_DEADLY);
    }
    visit_props(&map, note_prop);
    choose_checks(&map);
    sc_result result = cell_columns_init(&map.columns, report, error);
    if (result == SC_OK) {
        map.storey_count = storeys_find(&map.columns, level->desc.world, map.storeys);
        result = draw_map(&map, error);
    }
    result = result == SC_OK ? figure_encode(&map.figure, &file, error) : result;
    if (result == SC_OK) {
        fwrite(file.bytes, 1, file.size, out);
    }
    *warning = map.figure.warning;
    free(file.bytes);
    figure_release(&map.figure);
    cell_columns_release(&map.columns);
    return result;
}
