/* Words on the map: the height of each platform, the name of each zone, and where the pits are. */
#include "tui/views/terrain.h"

#include "level/level.h"
#include "tui/theme.h"
#include "view/language.h"
#include "view/text.h"

#define SAME_REGION_HEIGHT 0.03f
#define WORTH_SAYING_METRES 0.2f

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

static map_region_t flood(const heightmap_t *land, const sc_world *world, int32_t first) {
    map_region_t found = {.first = first};
    height_sample_t *tail = &land->samples[first];
    tail->next = LAST;
    for (int32_t i = first; i != LAST; i = land->samples[i].next) {
        const int32_t x = i % land->width;
        const int32_t y = i / land->width;
        found.count++;
        found.sum_x += x;
        found.sum_y += y;
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            height_sample_t *beside =
                heightmap_at(land, x + NEIGHBOURS[way][0], y + NEIGHBOURS[way][1]);
            found.reaches_edge = found.reaches_edge || !beside;
            if (beside && beside->next == UNSEEN && alike(world, beside, &land->samples[first])) {
                tail->next = (int32_t)(beside - land->samples);
                tail = beside;
                tail->next = LAST;
            }
        }
    }
    return found;
}

static short_string_t label_of(const heightmap_t *land, const sc_world *world,
                               const map_region_t *found) {
    const height_sample_t *here = &land->samples[found->first];
    if (here->kind == SAMPLE_PIT || (here->kind == SAMPLE_VOID && !found->reaches_edge)) {
        return short_string_of("%s", here->kind == SAMPLE_PIT ? tr("pit") : tr("no floor"));
    }
    short_string_t label = {""};
    if (here->kind != SAMPLE_FLOOR) {
        return label;
    }
    const uint8_t surface = sc_world_surface(world, here->triangle);
    if (surface != SC_ZONE_NONE) {
        short_string_add(&label, "%s",
                         surface & SC_DEADLY ? tr("deadly") : tr(SC_ZONE_NAMES[surface]));
    }
    if (fabsf(here->y - land->base) > WORTH_SAYING_METRES) {
        short_string_add(&label, "%s%+.1f", surface ? " " : "", (double)(here->y - land->base));
    }
    return label;
}

/* Whether the cells from this sample rightward, and one to each side, are all like it. */
static bool has_room(const heightmap_t *land, const sc_world *world, int32_t x, int32_t y,
                     int32_t width) {
    for (int32_t i = -1; i <= width; i++) {
        for (int32_t down = 0; down < 2; down++) {
            const height_sample_t *other = heightmap_at(land, x + i, y + down);
            if (!other || !alike(world, other, heightmap_at(land, x, y))) {
                return false;
            }
        }
    }
    return true;
}

static void place_label(terrain_t *map, const sc_world *world, const map_region_t *found) {
    const heightmap_t *land = &map->land;
    const short_string_t label = label_of(land, world, found);
    const int32_t width = cells_wide(label.text);
    int32_t best = LAST;
    int32_t best_distance = INT32_MAX;
    for (int32_t i = found->first; i != LAST && width > 0; i = land->samples[i].next) {
        const int32_t x = i % land->width;
        const int32_t y = i / land->width;
        const int32_t across = x + width / 2 - found->sum_x / found->count;
        const int32_t down = y - found->sum_y / found->count;
        const int32_t distance = across * across + down * down;
        if (y % 2 == 0 && distance < best_distance && has_room(land, world, x, y, width)) {
            best = i;
            best_distance = distance;
        }
    }
    if (best != LAST && map->label_count < MAX_LABELS) {
        map_label_t *placed = &map->labels[map->label_count++];
        placed->box = (cell_rect_t){best % land->width, best / land->width / 2, width, 1};
        placed->colour = land->samples[best].kind == SAMPLE_FLOOR ? THEME_TEXT : THEME_FAINT;
        snprintf(placed->text, sizeof placed->text, "%.*s", (int)sizeof placed->text - 1,
                 label.text);
    }
}

void terrain_write_labels(const terrain_t *map, const pane_t *out) {
    for (const map_label_t *label = map->labels; label < map->labels + map->label_count; label++) {
        const cell_rect_t box = label->box;
        bool is_clear = true;
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            is_clear =
                is_clear && cell_equal(pane_at(out, x, box.y), pane_at(&map->cells, x, box.y));
        }
        if (is_clear) {
            pane_text(out, box.x, box.y, label->text, style_plain(label->colour));
        }
    }
}

void terrain_label(terrain_t *map, const level_t *place) {
    enum {
        MIN_REGION_SIZE = 10
    };
    const heightmap_t *land = &map->land;
    map->label_count = 0;
    for (int32_t i = 0; i < land->width * land->height; i++) {
        land->samples[i].next = UNSEEN;
    }
    for (int32_t i = 0; i < land->width * land->height; i++) {
        if (land->samples[i].next == UNSEEN) {
            const map_region_t found = flood(land, place->world, i);
            if (found.count >= MIN_REGION_SIZE) {
                place_label(map, place->world, &found);
            }
        }
    }
}
