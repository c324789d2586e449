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
    const uint8_t surface = sc_world_surface(world, here->triangle);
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
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            is_clear =
                is_clear && cell_equal(pane_at(pane, x, box.y), pane_at(&terrain->cells, x, box.y));
        }
        if (is_clear) {
            pane_text(pane, box.x, box.y, label->text, style_plain(label->colour));
        }
    }
}

void terrain_label(terrain_t *terrain, const level_t *level) {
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
            const map_region_t found = flood(heightmap, level->world, i);
            if (found.count >= MIN_REGION_SIZE) {
                place_label(terrain, level->world, &found);
            }
        }
    }
}
