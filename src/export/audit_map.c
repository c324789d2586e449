/* The audit's map: a plan of each storey with what was found on it, beside the checks and a key. */
#include <stdlib.h>
#include <string.h>

#include "export/audit_files.h"
#include "export/audit_marks.h"
#include "view/audit_text.h"

#define SCALE 1.25f
#define LINE_HEIGHT 17.0f

enum {
    WIDTH = 1440,
    SIDE_WIDTH = 340,
    SPACING = 14,
    PLANS_WIDTH = WIDTH - 2 * FIGURE_MARGIN - SIDE_WIDTH - SPACING,
    PLAN_FRAME_WIDTH = 66, /* what a card takes round its plan */
    PLAN_FRAME_HEIGHT = 74,
    MAX_PLAN_HEIGHT = 1200,
    MAX_PLANS_HEIGHT = 1700,
    MAX_LINES = 4 /* of one text */
};

typedef struct audit_map {
    figure_t figure;
    shown_audit_t audit;
    cell_columns_t columns;
    storey_t storeys[MAX_STOREYS];
    uint32_t storey_count;
} audit_map_t;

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
    const sc_level_desc *desc = &map->audit.level->desc;
    sc_aabb extent = aabb_around(map->audit.game->heroes[0].mover.foot, 2);
    extent = map->audit.report->cell_count > 0 ? aabb_union(extent, map->columns.bounds) : extent;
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
    for (uint32_t i = 0; i < map->audit.report->cell_count; i++) {
        const float y = map->audit.report->cells[i].foot.y;
        if (storey_holds(storey, y)) {
            heights = (sc_range){minf(heights.low, y), maxf(heights.high, y)};
        }
    }
    const float start = map->audit.game->heroes[0].mover.foot.y;
    return heights.low <= heights.high ? heights : (sc_range){start, start};
}

static short_string_t storey_title(const audit_map_t *map, uint32_t index, sc_range heights) {
    const double origin = sc_world_origin(map->audit.level->desc.world).y;
    short_string_t title = {""};
    if (map->storey_count > 1) {
        short_string_add(&title, tr("Storey %u of %u"), index + 1, map->storey_count);
        short_string_add(&title, "  ·  ");
    }
    short_string_add(&title, tr("y from %.1f to %.1f m"), to_tenths(origin + (double)heights.low),
                     to_tenths(origin + (double)heights.high));
    return title;
}

static sc_result draw_storey(const audit_map_t *map, const plan_layout_t *layout, uint32_t index,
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
    const sc_point middle = sc_world_point(map->audit.level->desc.world,
                                           vec_lerp(layout->extent.low, layout->extent.high, 0.5f));
    const double across = (double)(rect_width(area) / layout->scale) / 2;
    const double down = (double)(rect_height(area) / layout->scale) / 2;
    const sc_mover_params *hero = &map->audit.game->params.mover;
    const floor_plan_t plan = {
        {hud, area, {middle.x - across, middle.x + across}, {middle.z + down, middle.z - down}},
        map->audit.level,
        &map->columns,
        map->storeys[index],
        heights,
        hero->radius,
        maxf(hero->height, 2 * hero->radius)};
    hud_text(hud, xy(inside.right, inside.top - 20),
             (hud_text_style_t){11.5f, HUD_FAINT, .align = ALIGN_RIGHT}, "x →   z ↓");
    chart_x_axis(&plan.chart);
    chart_y_axis(&plan.chart);
    const sc_result result = floor_plan_draw(&plan, error);
    audit_marks_draw(&map->audit, &plan);
    return result;
}

/* ---- The checks ------------------------------------------------------------------------------ */

/* Where not all can be shown, the first of these have their way. */
typedef enum check_priority {
    PRIORITY_FAILED,
    PRIORITY_MAIN, /* the goal, traps and the level's own */
    PRIORITY_ROUTINE,
    PRIORITIES
} check_priority_t;

static check_priority_t priority_of(const audit_check_t *check) {
    const bool is_routine = check->subject == AUDIT_TRIGGER || check->subject == AUDIT_LANTERN;
    return !audit_passes(check) ? PRIORITY_FAILED : is_routine ? PRIORITY_ROUTINE : PRIORITY_MAIN;
}

static void choose_checks(shown_audit_t *audit) {
    const audit_report_t *report = audit->report;
    int32_t quotas[PRIORITIES] = {0};
    for (uint32_t i = 0; i < report->check_count; i++) {
        quotas[priority_of(&report->checks[i])]++;
    }
    for (int32_t priority = 0, left = MAX_SHOWN_CHECKS; priority < PRIORITIES; priority++) {
        quotas[priority] = mini(quotas[priority], left);
        left -= quotas[priority];
    }
    for (uint32_t i = 0; i < report->check_count; i++) {
        if (quotas[priority_of(&report->checks[i])]-- > 0) {
            audit->checks[audit->check_count++] = i;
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

static float draw_check(const shown_audit_t *audit, const hud_t *hud, rect_t room, uint32_t row) {
    const audit_check_t *check = shown_check(audit, row);
    const float left = room.left + 32;
    const uint32_t colour = audit_passes(check)       ? PALETTE_GREEN
                            : audit_is_decided(check) ? HUD_ALARM
                                                      : PALETTE_YELLOW;
    audit_marks_draw_badge(audit, hud, xy(room.left + BADGE_RADIUS + 2, room.top), row);
    const float verdict = hud_text(hud, xy(room.right, room.top),
                                   (hud_text_style_t){12, colour, true, .align = ALIGN_RIGHT},
                                   audit_verdict_text(check));
    const float y = write_wrapped(
        hud, xy(left, room.top),
        (hud_text_style_t){13, HUD_TEXT, .max_width = room.right - left - verdict - 8},
        audit_check_name(check, audit->level).text);
    return 10 + write_wrapped(hud, xy(left, y),
                              (hud_text_style_t){11.5f, HUD_SOFT, .max_width = room.right - left},
                              audit_run_outcome(check, audit->report, audit->level).text);
}

static float draw_checks(const shown_audit_t *audit, const hud_t *hud, rect_t room) {
    room.top += 8;
    for (uint32_t i = 0; i < audit->check_count; i++) {
        room.top = draw_check(audit, hud, room, i);
    }
    if (audit->check_count < audit->report->check_count) {
        const short_string_t more =
            short_string_of(tr("More checks, in %s: %u."), AUDIT_PAGE_FILE,
                            audit->report->check_count - audit->check_count);
        room.top =
            10 + write_wrapped(hud, xy(room.left, room.top),
                               (hud_text_style_t){12, HUD_SOFT, .max_width = rect_width(room)},
                               more.text);
    }
    return room.top - 18;
}

/* ---- The figure ------------------------------------------------------------------------------ */

/* Gives the y at which it ends. */
typedef float card_fn(const shown_audit_t *audit, const hud_t *hud, rect_t room);

/* It is drawn on no pixels, to find its height. */
static rect_t fit_card(const audit_map_t *map, card_fn *draw, vec2_t corner, float width) {
    hud_t unseen = map->figure.hud;
    unseen.canvas = canvas_clipped(&unseen.canvas, (rect_t){0});
    rect_t card = rect_at(corner.x, corner.y, width, 0);
    card.bottom = draw(&map->audit, &unseen, figure_card_inside(card)) + 16;
    return card;
}

/* The key goes under the checks or under the plans, whichever ends sooner. Gives that end. */
static float draw_side(const audit_map_t *map, float plans_end) {
    const figure_t *figure = &map->figure;
    const float left = WIDTH - FIGURE_MARGIN - SIDE_WIDTH;
    const rect_t checks = fit_card(map, draw_checks, xy(left, FIGURE_HEADING), SIDE_WIDTH);
    const rect_t beside =
        fit_card(map, audit_marks_draw_key, xy(left, checks.bottom + SPACING), SIDE_WIDTH);
    const rect_t below =
        fit_card(map, audit_marks_draw_key, xy(FIGURE_MARGIN, plans_end + SPACING), PLANS_WIDTH);
    const rect_t key = beside.bottom <= below.bottom ? beside : below;
    draw_checks(&map->audit, &figure->hud, figure_card(figure, checks, tr("Checks")));
    audit_marks_draw_key(&map->audit, &figure->hud, figure_card(figure, key, tr("Key")));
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
    figure_heading(&map->figure,
                   short_string_of(tr("Audit · %s"), hud_title(map->audit.level)).text,
                   audit_subtitle(map->audit.report).text);
    hud_text(&map->figure.hud, xy(WIDTH - FIGURE_MARGIN, 38),
             (hud_text_style_t){15, PALETTE_YELLOW, true, .align = ALIGN_RIGHT},
             audit_caveat(map->audit.report));
    const float plans_end =
        FIGURE_HEADING + (float)layout.rows * (layout.card.y + SPACING) - SPACING;
    figure_crop(&map->figure, draw_side(map, plans_end) + FIGURE_MARGIN);
    return SC_OK;
}

sc_result audit_map_write(FILE *out, const level_t *level, const sc_game_state *game,
                          const audit_report_t *report, const char **warning, sc_error *error) {
    audit_map_t map = {.figure = {.language = language_in_use()},
                       .audit = {level, game, .report = report}};
    png_file_t file = {0};
    choose_checks(&map.audit);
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
