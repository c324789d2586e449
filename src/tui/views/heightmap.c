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

height_sample_t *heightmap_at(const heightmap_t *land, int32_t x, int32_t y) {
    if (!cell_rect_holds((cell_rect_t){0, 0, land->width, land->height}, x, y)) {
        return NULL;
    }
    return land->samples + (size_t)y * (size_t)land->width + x;
}

static sc_vec3 middle_of(const map_camera_t *view, int32_t x, int32_t y, float height) {
    sc_vec3 place = map_camera_place(view, (float)x + 0.5f, (float)y + 0.5f);
    place.y = height;
    return place;
}

static height_sample_t take_sample(const sc_query_world *space, sc_vec3 at, float pit) {
    vertical_probe_t line;
    vertical_probe_cast(&line, space, at);
    const probe_hit_t *top = vertical_probe_top(&line, at.y);
    top = top ? top : vertical_probe_floor(&line, at.y);
    if (!top) {
        return (height_sample_t){.kind = SAMPLE_VOID};
    }
    return (height_sample_t){top->y < pit ? SAMPLE_PIT : SAMPLE_FLOOR, top->y, top->triangle,
                             NO_SAMPLE};
}

/* The commonest height of floor, from a storey below the hero up to its feet. */
static float find_base(const heightmap_t *land, float storey) {
    enum {
        BANDS = 36
    };
    int32_t counts[BANDS] = {0};
    float heights[BANDS] = {storey};
    int32_t best = 0;
    for (int32_t i = 0; i < land->width * land->height; i++) {
        const height_sample_t *here = &land->samples[i];
        const float band = (storey + LEDGE_HEIGHT - here->y) / BAND_HEIGHT;
        if (here->kind == SAMPLE_FLOOR && band >= 0 && band < BANDS) {
            heights[(int32_t)band] = here->y;
            best = ++counts[(int32_t)band] > counts[best] ? (int32_t)band : best;
        }
    }
    return heights[best];
}

/* Calls all that is too high a wall, then floods back up the slopes and stairs. */
static void raise_walls(const heightmap_t *land, float too_high, float rise) {
    int32_t front = NO_SAMPLE;
    for (int32_t i = 0; i < land->width * land->height; i++) {
        height_sample_t *here = &land->samples[i];
        if (here->kind == SAMPLE_FLOOR && here->y > too_high) {
            here->kind = SAMPLE_WALL;
        } else if (here->kind == SAMPLE_FLOOR) {
            here->next = front;
            front = i;
        }
    }
    while (front != NO_SAMPLE) {
        const int32_t index = front;
        front = land->samples[index].next;
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            height_sample_t *beside = heightmap_at(land, index % land->width + NEIGHBOURS[way][0],
                                                   index / land->width + NEIGHBOURS[way][1]);
            if (beside && beside->kind == SAMPLE_WALL &&
                fabsf(beside->y - land->samples[index].y) <= rise) {
                beside->kind = SAMPLE_FLOOR;
                beside->next = front;
                front = (int32_t)(beside - land->samples);
            }
        }
    }
}

/* Finds a wall between a floor and its neighbour that neither sample landed on: a thin one, or the
 * bare face that is all the wall a room has when it was modelled from inside. */
static void view_for_fence(const heightmap_t *land, const map_camera_t *view,
                           const sc_query_world *space, int32_t x, int32_t y,
                           const int32_t step[2]) {
    height_sample_t *here = heightmap_at(land, x, y);
    height_sample_t *beside = heightmap_at(land, x + step[0], y + step[1]);
    if (!beside || here->kind != SAMPLE_FLOOR || here->y < land->base - STOREY_HEIGHT ||
        beside->kind == SAMPLE_WALL || (beside->kind == SAMPLE_FLOOR && beside->y > here->y)) {
        return;
    }
    const float height = here->y + FENCE_HEIGHT;
    sc_hit hit;
    if (sc_cast_ray(space, middle_of(view, x, y, height),
                    middle_of(view, x + step[0], y + step[1], height), &hit)) {
        const bool level_with = beside->kind == SAMPLE_FLOOR && here->y - beside->y < LEDGE_HEIGHT;
        (level_with && hit.fraction < 0.5f ? here : beside)->kind = SAMPLE_WALL;
    }
}

sc_result heightmap_build(heightmap_t *land, const map_camera_t *view, const sc_game_state *frame,
                          float storey, sc_error *error) {
    const int32_t count = view->columns * 2 * view->rows;
    height_sample_t *samples = realloc(land->samples, (size_t)count * sizeof *samples);
    if (!samples) {
        return SC_NO_MEMORY(error);
    }
    *land = (heightmap_t){samples, view->columns, 2 * view->rows, storey};

    const sc_query_world space = sc_game_state_query_world(frame);
    for (int32_t i = 0; i < count; i++) {
        const sc_vec3 at = middle_of(view, i % land->width, i / land->width, storey + CUT_HEIGHT);
        samples[i] = take_sample(&space, at, frame->stage->layout.pit);
    }
    land->base = find_base(land, storey);
    raise_walls(land, maxf(land->base + WALL_HEIGHT, storey + LEDGE_HEIGHT),
                clampf(1.2f * view->scale, 0.28f, 0.6f));
    for (int32_t i = 0; i < count; i++) {
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            view_for_fence(land, view, &space, i % land->width, i / land->width, NEIGHBOURS[way]);
        }
    }
    return SC_OK;
}

void heightmap_release(heightmap_t *land) {
    free(land->samples);
    *land = (heightmap_t){0};
}
