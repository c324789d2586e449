/* The level in the top view: a heightmap as cells, with labels. */
#include "tui/views/terrain.h"

#include <string.h>

#include "base/hash.h"
#include "base/trig.h"
#include "level/level.h"
#include "tui/theme.h"
#include "view/language.h"
#include "view/text.h"

/* ---- Labels ---------------------------------------------------------------------------------- */

/* Words on the map: the height of each platform, the name of each zone, and where the pits are. */

#define SAME_REGION_HEIGHT 0.03f
#define WORTH_SAYING_METRES 0.2f
#define DEEP_METRES 3.0f

enum {
    UNSEEN = -2,
    LAST = -1
};

/* A connected area of one height and one surface, as a list through its samples' links. */
typedef struct map_region {
    int32_t first, count;
    int32_t sum_x, sum_y;
    bool reaches_edge;
} map_region_t;

static bool alike(const sc_world *world, const height_sample_t *a, const height_sample_t *b) {
    return a->kind == b->kind &&
           (a->kind != SAMPLE_FLOOR ||
            (fabsf(a->y - b->y) < SAME_REGION_HEIGHT &&
             sc_world_surface(world, a->triangle) == sc_world_surface(world, b->triangle)));
}

static map_region_t flood(const heightmap_t *heightmap, const sc_world *world, int32_t first) {
    map_region_t found = {.first = first};
    height_sample_t *tail = &heightmap->samples[first];
    tail->next = LAST;
    for (int32_t i = first; i != LAST; i = heightmap->samples[i].next) {
        const int32_t x = i % heightmap->width;
        const int32_t y = i / heightmap->width;
        found.count++;
        found.sum_x += x;
        found.sum_y += y;
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            height_sample_t *beside =
                heightmap_at(heightmap, x + NEIGHBOURS[way][0], y + NEIGHBOURS[way][1]);
            found.reaches_edge = found.reaches_edge || !beside;
            if (beside && beside->next == UNSEEN &&
                alike(world, beside, &heightmap->samples[first])) {
                tail->next = (int32_t)(beside - heightmap->samples);
                tail = beside;
                tail->next = LAST;
            }
        }
    }
    return found;
}

static short_string_t label_of(const heightmap_t *heightmap, const sc_world *world,
                               const map_region_t *found) {
    const height_sample_t *here = &heightmap->samples[found->first];
    if (here->kind == SAMPLE_PIT || (here->kind == SAMPLE_VOID && !found->reaches_edge)) {
        return short_string_of("%s", here->kind == SAMPLE_PIT ? tr("pit") : tr("no floor"));
    }
    short_string_t label = {""};
    if (here->kind != SAMPLE_FLOOR) {
        return label;
    }
    const uint8_t surface = sc_world_surface(world, here->triangle) & (uint8_t)~SC_LADDER;
    if (here->y < heightmap->base - DEEP_METRES && surface == SC_ZONE_NONE) {
        return short_string_of(tr("%.1f m down"), (double)(heightmap->base - here->y));
    }
    if (surface != SC_ZONE_NONE) {
        short_string_add(&label, "%s",
                         surface & SC_DEADLY ? tr("deadly") : tr(SC_ZONE_NAMES[surface]));
    }
    if (fabsf(here->y - heightmap->base) > WORTH_SAYING_METRES) {
        short_string_add(&label, "%s%+.1f", surface ? " " : "",
                         (double)(here->y - heightmap->base));
    }
    return label;
}

/* Whether the cells from this sample rightward, and one to each side, are all like it. */
static bool has_room(const heightmap_t *heightmap, const sc_world *world, int32_t x, int32_t y,
                     int32_t width) {
    for (int32_t i = -1; i <= width; i++) {
        for (int32_t down = 0; down < 2; down++) {
            const height_sample_t *other = heightmap_at(heightmap, x + i, y + down);
            if (!other || !alike(world, other, heightmap_at(heightmap, x, y))) {
                return false;
            }
        }
    }
    return true;
}

static void place_label(terrain_t *terrain, const sc_world *world, const map_region_t *found) {
    const heightmap_t *heightmap = &terrain->heightmap;
    const short_string_t label = label_of(heightmap, world, found);
    const int32_t width = cells_wide(label.text);
    int32_t best = LAST;
    int32_t best_distance = INT32_MAX;
    for (int32_t i = found->first; i != LAST && width > 0; i = heightmap->samples[i].next) {
        const int32_t x = i % heightmap->width;
        const int32_t y = i / heightmap->width;
        const int32_t across = x + width / 2 - found->sum_x / found->count;
        const int32_t down = y - found->sum_y / found->count;
        const int32_t distance = across * across + down * down;
        if (y % 2 == 0 && distance < best_distance && has_room(heightmap, world, x, y, width)) {
            best = i;
            best_distance = distance;
        }
    }
    if (best != LAST && terrain->label_count < MAX_LABELS) {
        map_label_t *placed = &terrain->labels[terrain->label_count++];
        placed->box = (cell_rect_t){best % heightmap->width, best / heightmap->width / 2, width, 1};
        placed->colour = heightmap->samples[best].kind == SAMPLE_FLOOR ? THEME_TEXT : THEME_FAINT;
        snprintf(placed->text, sizeof placed->text, "%.*s", (int)sizeof placed->text - 1,
                 label.text);
    }
}

void terrain_write_labels(const terrain_t *terrain, const pane_t *pane) {
    for (const map_label_t *label = terrain->labels; label < terrain->labels + terrain->label_count;
         label++) {
        const cell_rect_t box = label->box;
        bool is_clear = true;
        for (int32_t x = box.x - 1; x <= box.x + box.width; x++) {
            is_clear =
                is_clear && cell_equal(pane_at(pane, x, box.y), pane_at(&terrain->cells, x, box.y));
        }
        if (is_clear) {
            pane_text(pane, box.x, box.y, label->text, style_plain(label->colour));
        }
    }
}

/* Finds room for each large area's height, zone or danger. It uses up the heightmap's links. */
static void terrain_label(terrain_t *terrain, const level_t *level) {
    enum {
        MIN_REGION_SIZE = 10
    };
    const heightmap_t *heightmap = &terrain->heightmap;
    terrain->label_count = 0;
    for (int32_t i = 0; i < heightmap->width * heightmap->height; i++) {
        heightmap->samples[i].next = UNSEEN;
    }
    for (int32_t i = 0; i < heightmap->width * heightmap->height; i++) {
        if (heightmap->samples[i].next == UNSEEN) {
            const map_region_t found = flood(heightmap, level->desc.world, i);
            if (found.count >= MIN_REGION_SIZE) {
                place_label(terrain, level->desc.world, &found);
            }
        }
    }
}

/* ---- Cells ----------------------------------------------------------------------------------- */

/* A heightmap as cells. Brightness gives the height, and the glyph says the same without colour. */

#define LEVEL_NORMAL_Y 0.995f
#define MIN_RISE 0.02f
#define MIN_STEP_HEIGHT 0.08f
#define MAX_STEP_HEIGHT 0.32f
#define RAISED_METRES 0.2f
#define HIGH_METRES 1.0f
#define UPSTAIRS_METRES 2.5f /* anything higher is a floor of its own, not a block on this one */
#define LEAP_METRES 1.5f
#define SAME_STOREY_METRES 0.45f

/* The darkest of xterm's colours that still say what they are, so that what moves stands out. */
const zone_look_t ZONE_LOOKS[SC_ZONES] = {[SC_ZONE_HOUSE] = {U'=', 0xaf875f, 0x875f00},
                                          [SC_ZONE_MEADOW] = {U'"', 0x5f8700, 0x005f00},
                                          [SC_ZONE_FOREST] = {U'♣', 0x00af5f, 0x005f5f},
                                          [SC_ZONE_DESERT] = {U'~', 0xafaf5f, 0x5f5f00},
                                          [SC_ZONE_CAVE] = {U'∴', 0x5f5f87, 0x1c1c1c}};

static rgba_t grey(int32_t value) {
    return (rgba_t){(uint8_t)value, (uint8_t)value, (uint8_t)value, 255};
}

static int32_t floor_shade(const heightmap_t *heightmap, const height_sample_t *here) {
    return (int32_t)clampf(38 + 16 * (here->y - heightmap->base), 18, 78);
}

static rgba_t ground_colour(const heightmap_t *heightmap, const height_sample_t *here) {
    return here->kind == SAMPLE_FLOOR ? grey(floor_shade(heightmap, here)) : THEME_VOID;
}

static bool on_lattice(const terrain_t *terrain, int32_t x, int32_t y, int32_t spacing) {
    return (terrain->camera.left + x) % spacing == 0 &&
           ((terrain->camera.top + y) % spacing + spacing) % spacing < 2;
}

/* Every fourth cell, each row shifted from the last: enough for a texture, and no more. */
static bool staggered(const terrain_t *terrain, int32_t x, int32_t y) {
    const uint32_t row = (uint32_t)(terrain->camera.top + y - y % 2) / 2;
    return ((uint32_t)(terrain->camera.left + x) + 2 * row) % 4 == 0;
}

/* From far away, a sample may be several steps from the next. */
static bool is_between_heights(const terrain_t *terrain, int32_t x, int32_t y) {
    const heightmap_t *heightmap = &terrain->heightmap;
    const float max = maxf(MAX_STEP_HEIGHT, terrain->camera.scale);
    const float height = heightmap_at(heightmap, x, y)->y;
    bool has_lower = false;
    bool has_higher = false;
    for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
        const height_sample_t *beside =
            heightmap_at(heightmap, x + NEIGHBOURS[way][0], y + NEIGHBOURS[way][1]);
        const float rise = beside && beside->kind == SAMPLE_FLOOR ? beside->y - height : 0;
        has_lower = has_lower || (rise < -MIN_RISE && rise > -max);
        has_higher = has_higher || (rise > MIN_RISE && rise < max);
    }
    return has_lower && has_higher;
}

/* A mesh's stairs are known only by their shape, and their treads may be worn or bevelled. */
static bool is_stair(const terrain_t *terrain, const level_t *level, const height_sample_t *here,
                     int32_t x, int32_t y) {
    if (level_solid_of(level, here->triangle)->kind == SC_SOLID_STAIRS ||
        is_between_heights(terrain, x, y)) {
        return true;
    }
    for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
        const height_sample_t *beside =
            heightmap_at(&terrain->heightmap, x + NEIGHBOURS[way][0], y + NEIGHBOURS[way][1]);
        if (beside && beside->kind == SAMPLE_FLOOR && here->y - beside->y > MIN_STEP_HEIGHT &&
            here->y - beside->y < MAX_STEP_HEIGHT &&
            sc_world_triangles(level->desc.world)[beside->triangle].normal.y > LEVEL_NORMAL_Y) {
            return true;
        }
    }
    return false;
}

static uint32_t uphill_glyph(sc_vec3 normal) {
    if (fabsf(normal.x) > fabsf(normal.z)) {
        return normal.x * normal.y > 0 ? U'◂' : U'▸';
    }
    return normal.z * normal.y > 0 ? U'▴' : U'▾';
}

static cell_t floor_cell(const terrain_t *terrain, const level_t *level, int32_t x, int32_t y) {
    const height_sample_t *here = heightmap_at(&terrain->heightmap, x, y);
    const uint8_t surface = sc_world_surface(level->desc.world, here->triangle);
    const uint32_t zone = surface & SC_ZONE_MASK;
    const sc_vec3 normal = sc_world_triangles(level->desc.world)[here->triangle].normal;
    const sc_colour paint = level->desc.colours[here->triangle];
    const float height = here->y - terrain->heightmap.base;
    const int32_t shade = floor_shade(&terrain->heightmap, here);
    const rgba_t back = grey(shade);
    const bool patterned = (terrain->camera.left + x + (terrain->camera.top + y) / 2) % 2 == 0;

    if (surface & SC_DEADLY) {
        return (cell_t){patterned ? U'×' : ' ', style_on(rgb(PALETTE_DEADLY), rgb(0x5f0000))};
    }
    if (here->is_low) {
        return (cell_t){U'∩', style_on(THEME_WALL, back)};
    }
    if (fabsf(normal.y) < sc_cos_degrees(terrain->slope_limit)) {
        return (cell_t){uphill_glyph(normal),
                        style_on(rgb(PALETTE_CONTACTS[SC_CONTACT_STEEP]), back)};
    }
    if (fabsf(normal.y) < LEVEL_NORMAL_Y) {
        return (cell_t){patterned ? uphill_glyph(normal) : ' ', style_on(grey(shade + 70), back)};
    }
    if (is_stair(terrain, level, here, x, y)) {
        return (cell_t){U'≡', style_on(grey(shade + 90), back)};
    }
    if (height < -DEEP_METRES) {
        return (cell_t){patterned ? 'v' : ' ', style_on(THEME_DROP, THEME_VOID)};
    }
    if (zone != SC_ZONE_NONE) {
        return (cell_t){staggered(terrain, x, y) ? ZONE_LOOKS[zone].glyph : ' ',
                        style_on(rgb(ZONE_LOOKS[zone].ink), rgb(ZONE_LOOKS[zone].ground))};
    }
    if (height > RAISED_METRES && height < UPSTAIRS_METRES) {
        return (cell_t){height > HIGH_METRES ? U'▒' : U'░',
                        style_on(paint == SC_STONE ? grey(shade + 110) : rgb(paint), back)};
    }
    return (cell_t){on_lattice(terrain, x, y, map_camera_grid(&terrain->camera)) ? U'·' : ' ',
                    style_on(grey(shade + 50), back)};
}

/* Half a cell of gap would look shut, so a wall that can spare its last sample gives it up. */
static bool widens_gap(const heightmap_t *heightmap, int32_t x, int32_t wall, int32_t step) {
    const bool is_shut_soon = heightmap_is_wall(heightmap, x, wall + 2 * step) ||
                              (step > 0 && heightmap_is_wall(heightmap, x, wall + 3));
    return heightmap_at(heightmap, x, wall + step)->kind == SAMPLE_FLOOR && is_shut_soon &&
           heightmap_is_wall(heightmap, x, wall - step);
}

static cell_t map_cell(const terrain_t *terrain, const level_t *level, int32_t x, int32_t row) {
    const height_sample_t *upper = heightmap_at(&terrain->heightmap, x, 2 * row);
    const height_sample_t *lower = heightmap_at(&terrain->heightmap, x, 2 * row + 1);
    if (upper->kind == SAMPLE_WALL && lower->kind == SAMPLE_WALL) {
        return (cell_t){U'█', style_on(THEME_WALL, THEME_WALL)};
    }
    if (upper->kind == SAMPLE_WALL && !widens_gap(&terrain->heightmap, x, 2 * row, 1)) {
        return (cell_t){U'▀', style_on(THEME_WALL, ground_colour(&terrain->heightmap, lower))};
    }
    if (lower->kind == SAMPLE_WALL && !widens_gap(&terrain->heightmap, x, 2 * row + 1, -1)) {
        return (cell_t){U'▄', style_on(THEME_WALL, ground_colour(&terrain->heightmap, upper))};
    }
    if (upper->kind != SAMPLE_FLOOR && lower->kind != SAMPLE_FLOOR) {
        return (cell_t){' ', style_on(THEME_FAINT, THEME_VOID)};
    }
    const bool upper_shows =
        upper->kind == SAMPLE_FLOOR && (lower->kind != SAMPLE_FLOOR || upper->y >= lower->y);
    return floor_cell(terrain, level, x, upper_shows ? 2 * row : 2 * row + 1);
}

/* It moves in jumps, so that stairs and leaps do not redraw the map on every tick. A fall is shown
 * on the storey that it left, and the bottom of a pit is no storey. */
static float storey_of(const terrain_t *terrain, const tick_view_t *tick_view) {
    const sc_mover *hero = &tick_view_hero(tick_view)->mover;
    const sc_level_desc *desc = &tick_view->level->desc;
    const bool is_drawn = terrain->cells.cells != NULL;
    const float height =
        hero->grounded ? hero->foot.y : maxf(hero->ground_point.y, hero->foot.y - LEAP_METRES);
    if (height < desc->pit) {
        return is_drawn ? terrain->storey : desc->start.y;
    }
    return is_drawn && fabsf(height - terrain->storey) < SAME_STOREY_METRES ? terrain->storey
                                                                            : height;
}

static uint64_t digest_of(const sc_game_state *game) {
    const float sizes[] = {game->params.mover.slope_limit, game->params.mover.radius,
                           game->params.mover.height, game->params.mover.crouch_height};
    const size_t words = (game->level->desc->solid_count + 31) / 32;
    return sc_hash(sc_hash(0, sizes, sizeof sizes), game->solids_off, words * sizeof(uint32_t));
}

static sc_result update_still(terrain_t *terrain, const map_camera_t *camera,
                              const tick_view_t *tick_view, sc_error *error) {
    const float storey = storey_of(terrain, tick_view);
    const uint64_t digest = digest_of(tick_view->game);
    if (map_camera_equal(camera, &terrain->camera) && storey == terrain->storey &&
        digest == terrain->digest) {
        return SC_OK;
    }
    if (pane_resize(&terrain->cells, camera->columns, camera->rows, error) != SC_OK ||
        heightmap_build(&terrain->heightmap, camera, tick_view->game, storey, error) != SC_OK) {
        terrain_release(terrain);
        return SC_OUT_OF_MEMORY;
    }
    terrain->camera = *camera;
    terrain->storey = storey;
    terrain->digest = digest;
    terrain->slope_limit = tick_view->game->params.mover.slope_limit;
    for (int32_t row = 0; row < camera->rows; row++) {
        for (int32_t x = 0; x < camera->columns; x++) {
            *pane_at(&terrain->cells, x, row) = map_cell(terrain, tick_view->level, x, row);
        }
    }
    terrain_label(terrain, tick_view->level);
    return SC_OK;
}

static void draw_moving(const height_sample_t *here, cell_t *cell) {
    if (here->kind == SAMPLE_WALL) {
        *cell = (cell_t){U'▓', style_on(rgb(PALETTE_MOVING), THEME_BAR)};
    } else if (!is_block(cell->glyph) && cell->glyph != U'▓') {
        *cell = (cell_t){U'┼', style_on(THEME_DECK, THEME_BAR)};
    }
}

sc_result terrain_draw(terrain_t *terrain, const map_camera_t *camera, const tick_view_t *tick_view,
                       const pane_t *pane, sc_error *error) {
    sc_result result = update_still(terrain, camera, tick_view, error);
    result = result == SC_OK ? heightmap_copy(&terrain->now, &terrain->heightmap, error) : result;
    if (result != SC_OK) {
        return result;
    }
    for (int32_t y = 0; y < pane->height; y++) {
        memcpy(pane_at(pane, 0, y), pane_at(&terrain->cells, 0, y),
               (size_t)pane->width * sizeof(cell_t));
    }
    const heightmap_t *now = &terrain->now;
    heightmap_add_bodies(now, camera, tick_view->game, terrain->storey);
    for (int32_t i = 0; i < now->width * now->height; i++) {
        if (now->samples[i].is_moving) {
            draw_moving(&now->samples[i], pane_at(pane, i % now->width, i / now->width / 2));
        }
    }
    return SC_OK;
}

void terrain_release(terrain_t *terrain) {
    heightmap_release(&terrain->now);
    heightmap_release(&terrain->heightmap);
    pane_release(&terrain->cells);
    *terrain = (terrain_t){0};
}
