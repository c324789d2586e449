/* Sorting what lies under each sample into floor, wall and pit. */
#include "tui/views/heightmap.h"

#include <stdlib.h>

#include "base/error.h"
#include "collision/cast.h"
#include "tui/views/vertical_probe.h"

/* All in metres. */
#define CUT_HEIGHT 1.1f    /* roofs and storeys above this are left out */
#define WALL_HEIGHT 1.65f  /* anything higher is a wall, unless a slope or stairs lead up it */
#define LEDGE_HEIGHT 0.5f  /* and nothing this near the hero's feet is */
#define FENCE_HEIGHT 0.9f  /* at which walls thinner than a sample are looked for */
#define STOREY_HEIGHT 3.0f /* a floor farther down is another storey's */
#define BAND_HEIGHT 0.1f

enum {
    NO_SAMPLE = -1
};

const int32_t NEIGHBOURS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

height_sample_t *heightmap_at(const heightmap_t *heightmap, int32_t x, int32_t y) {
    if (!cell_rect_holds((cell_rect_t){0, 0, heightmap->width, heightmap->height}, x, y)) {
        return NULL;
    }
    return heightmap->samples + (size_t)y * (size_t)heightmap->width + x;
}

static sc_vec3 middle_of(const map_camera_t *camera, int32_t x, int32_t y, float height) {
    sc_vec3 place = map_camera_place(camera, (float)x + 0.5f, (float)y + 0.5f);
    place.y = height;
    return place;
}

static height_sample_t take_sample(const sc_query_world *query_world, sc_vec3 at, float pit) {
    vertical_probe_t probe;
    vertical_probe_cast(&probe, query_world, at);
    const probe_hit_t *top = vertical_probe_top(&probe, at.y);
    top = top ? top : vertical_probe_floor(&probe, at.y);
    if (!top) {
        return (height_sample_t){.kind = SAMPLE_VOID};
    }
    return (height_sample_t){top->y < pit ? SAMPLE_PIT : SAMPLE_FLOOR, top->y, top->triangle,
                             NO_SAMPLE};
}

/* The commonest height of floor, from a storey below the hero up to its feet. */
static float find_base(const heightmap_t *heightmap, float storey) {
    enum {
        BANDS = 36
    };
    int32_t counts[BANDS] = {0};
    float heights[BANDS] = {storey};
    int32_t best = 0;
    for (int32_t i = 0; i < heightmap->width * heightmap->height; i++) {
        const height_sample_t *here = &heightmap->samples[i];
        const float band = (storey + LEDGE_HEIGHT - here->y) / BAND_HEIGHT;
        if (here->kind == SAMPLE_FLOOR && band >= 0 && band < BANDS) {
            heights[(int32_t)band] = here->y;
            best = ++counts[(int32_t)band] > counts[best] ? (int32_t)band : best;
        }
    }
    return heights[best];
}

/* Calls all that is too high a wall, then floods back up the slopes and stairs. */
static void raise_walls(const heightmap_t *heightmap, float too_high, float rise) {
    int32_t front = NO_SAMPLE;
    for (int32_t i = 0; i < heightmap->width * heightmap->height; i++) {
        height_sample_t *here = &heightmap->samples[i];
        if (here->kind == SAMPLE_FLOOR && here->y > too_high) {
            here->kind = SAMPLE_WALL;
        } else if (here->kind == SAMPLE_FLOOR) {
            here->next = front;
            front = i;
        }
    }
    while (front != NO_SAMPLE) {
        const int32_t index = front;
        front = heightmap->samples[index].next;
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            height_sample_t *beside =
                heightmap_at(heightmap, index % heightmap->width + NEIGHBOURS[way][0],
                             index / heightmap->width + NEIGHBOURS[way][1]);
            if (beside && beside->kind == SAMPLE_WALL &&
                fabsf(beside->y - heightmap->samples[index].y) <= rise) {
                beside->kind = SAMPLE_FLOOR;
                beside->next = front;
                front = (int32_t)(beside - heightmap->samples);
            }
        }
    }
}

/* Finds a wall between a floor and its neighbour that neither sample landed on: a thin one, or the
 * bare face that is all the wall a room has when it was modelled from inside. */
static void view_for_fence(const heightmap_t *heightmap, const map_camera_t *camera,
                           const sc_query_world *query_world, int32_t x, int32_t y,
                           const int32_t step[2]) {
    height_sample_t *here = heightmap_at(heightmap, x, y);
    height_sample_t *beside = heightmap_at(heightmap, x + step[0], y + step[1]);
    if (!beside || here->kind != SAMPLE_FLOOR || here->y < heightmap->base - STOREY_HEIGHT ||
        beside->kind == SAMPLE_WALL || (beside->kind == SAMPLE_FLOOR && beside->y > here->y)) {
        return;
    }
    const float height = here->y + FENCE_HEIGHT;
    sc_hit hit;
    if (sc_cast_ray(query_world, middle_of(camera, x, y, height),
                    middle_of(camera, x + step[0], y + step[1], height), &hit)) {
        const bool level_with = beside->kind == SAMPLE_FLOOR && here->y - beside->y < LEDGE_HEIGHT;
        (level_with && hit.fraction < 0.5f ? here : beside)->kind = SAMPLE_WALL;
    }
}

sc_result heightmap_build(heightmap_t *heightmap, const map_camera_t *camera,
                          const sc_game_state *game, float storey, sc_error *error) {
    const int32_t count = camera->columns * 2 * camera->rows;
    height_sample_t *samples = calloc((size_t)count, sizeof *samples);
    if (!samples) {
        return SC_NO_MEMORY(error);
    }
    free(heightmap->samples);
    *heightmap = (heightmap_t){samples, camera->columns, 2 * camera->rows, storey};

    const sc_query_world query_world = sc_game_state_query_world(game);
    for (int32_t i = 0; i < count; i++) {
        const sc_vec3 at =
            middle_of(camera, i % heightmap->width, i / heightmap->width, storey + CUT_HEIGHT);
        samples[i] = take_sample(&query_world, at, game->level->desc->pit);
    }
    heightmap->base = find_base(heightmap, storey);
    raise_walls(heightmap, maxf(heightmap->base + WALL_HEIGHT, storey + LEDGE_HEIGHT),
                clampf(1.2f * camera->scale, 0.28f, 0.6f));
    for (int32_t i = 0; i < count; i++) {
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            view_for_fence(heightmap, camera, &query_world, i % heightmap->width,
                           i / heightmap->width, NEIGHBOURS[way]);
        }
    }
    return SC_OK;
}

void heightmap_release(heightmap_t *heightmap) {
    free(heightmap->samples);
    *heightmap = (heightmap_t){0};
}
