/* Sorting what lies under each sample into floor, wall and pit. */
#include "tui/views/heightmap.h"

#include <stdlib.h>
#include <string.h>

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
#define GAP_WIDTH 1.6f /* a wider opening is a room */
#define GAP_DEPTH 2.5f /* of the thickest wall in which a gap between samples is looked for */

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

/* The floor under a wall that stops short of it, if there is this much room. */
static const probe_hit_t *floor_under_wall(const vertical_probe_t *probe, float cut, float room) {
    const probe_hit_t *roof = vertical_probe_floor(probe, cut);
    if (!roof || roof->faces_up || roof == probe->hits) {
        return NULL;
    }
    const probe_hit_t *floor = roof - 1;
    const bool fits = roof->y - floor->y >= room && floor->y > cut - CUT_HEIGHT - LEDGE_HEIGHT;
    return fits && !vertical_probe_top(probe, (roof->y + floor->y) / 2) ? floor : NULL;
}

static height_sample_t take_sample(const sc_query_world *query_world, sc_vec3 at, float pit,
                                   float crouch) {
    vertical_probe_t probe;
    vertical_probe_cast(&probe, query_world, at);
    const probe_hit_t *top = vertical_probe_top(&probe, at.y);
    const bool is_wall = top && top->y > at.y - CUT_HEIGHT + WALL_HEIGHT;
    const probe_hit_t *low = is_wall ? floor_under_wall(&probe, at.y, crouch) : NULL;
    top = low ? low : top;
    top = top ? top : vertical_probe_floor(&probe, at.y);
    if (!top) {
        return (height_sample_t){.kind = SAMPLE_VOID};
    }
    return (height_sample_t){top->y < pit ? SAMPLE_PIT : SAMPLE_FLOOR, top->y, top->triangle,
                             NO_SAMPLE, .is_low = low != NULL};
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
static void look_for_fence(const heightmap_t *heightmap, const map_camera_t *camera,
                           const sc_query_world *query_world, int32_t x, int32_t y,
                           const int32_t step[2]) {
    height_sample_t *here = heightmap_at(heightmap, x, y);
    height_sample_t *beside = heightmap_at(heightmap, x + step[0], y + step[1]);
    if (!beside || here->kind != SAMPLE_FLOOR || here->y < heightmap->base - STOREY_HEIGHT ||
        here->is_low || beside->is_low || beside->kind == SAMPLE_WALL ||
        (beside->kind == SAMPLE_FLOOR && beside->y > here->y)) {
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

/* ---- Gaps ------------------------------------------------------------------------------------ */

typedef struct gap_search {
    const heightmap_t *heightmap;
    const map_camera_t *camera;
    const sc_query_world *query_world;
    float radius; /* the hero's */
} gap_search_t;

/* How many samples in a row from here on are walls, or are not; `max` if there are more. */
static int32_t run_length(const heightmap_t *heightmap, int32_t x, int32_t y, const int32_t step[2],
                          bool of_walls, int32_t max) {
    int32_t length = 0;
    while (length < max &&
           heightmap_is_wall(heightmap, x + length * step[0], y + length * step[1]) == of_walls) {
        length++;
    }
    return length;
}

/* Whether the hero's girth gets from one sample to another, anywhere across their width. */
static bool lets_through(const gap_search_t *search, sc_vec3 from, sc_vec3 to) {
    enum {
        TRIES = 16
    };
    const sc_vec3 across = vec_normalize(vec_cross(vec_sub(to, from), vec3(0, 1, 0)));
    for (int32_t i = 0; i < TRIES; i++) {
        const sc_vec3 aside =
            vec_scale(across, (((float)i + 0.5f) / TRIES - 0.5f) * search->camera->scale);
        sc_hit hit;
        if (!sc_cast_ray(search->query_world, from, vec_add(from, aside), &hit) &&
            !sc_cast_sphere(search->query_world, vec_add(from, aside), vec_add(to, aside),
                            search->radius, &hit)) {
            return true;
        }
    }
    return false;
}

/* Opens the wall beyond a floor, if the samples have missed a way through it. */
static void open_gap(const gap_search_t *search, int32_t x, int32_t y, const int32_t step[2]) {
    const heightmap_t *heightmap = search->heightmap;
    const height_sample_t *here = heightmap_at(heightmap, x, y);
    const int32_t depth = run_length(heightmap, x + step[0], y + step[1], step, true,
                                     1 + (int32_t)(GAP_DEPTH / search->camera->scale));
    const int32_t far_x = x + (depth + 1) * step[0];
    const int32_t far_y = y + (depth + 1) * step[1];
    const height_sample_t *beyond = heightmap_at(heightmap, far_x, far_y);
    if (depth == 0 || !beyond || here->kind != SAMPLE_FLOOR || beyond->kind != SAMPLE_FLOOR ||
        fabsf(here->y - beyond->y) > LEDGE_HEIGHT) {
        return;
    }
    const float height = maxf(here->y, beyond->y) + FENCE_HEIGHT;
    const bool is_open = lets_through(search, middle_of(search->camera, x, y, height),
                                      middle_of(search->camera, far_x, far_y, height));
    for (int32_t i = 1; is_open && i <= depth; i++) {
        *heightmap_at(heightmap, x + i * step[0], y + i * step[1]) = *here;
    }
}

static bool is_between_walls(const gap_search_t *search, int32_t x, int32_t y, size_t way) {
    const int32_t max = maxi((int32_t)(GAP_WIDTH / search->camera->scale), 1) + 2;
    return run_length(search->heightmap, x, y, NEIGHBOURS[way], false, max) +
               run_length(search->heightmap, x, y, NEIGHBOURS[way + 2], false, max) <
           max;
}

/* Samples that are closer together than the hero is wide miss no way through. */
static void find_gaps(const gap_search_t *search) {
    const heightmap_t *heightmap = search->heightmap;
    const int32_t count = heightmap->width * heightmap->height;
    for (int32_t i = 0; i < 2 * count && search->camera->scale > 2 * search->radius; i++) {
        open_gap(search, i / 2 % heightmap->width, i / 2 / heightmap->width, NEIGHBOURS[i % 2]);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = i % heightmap->width;
        const int32_t y = i / heightmap->width;
        heightmap->samples[i].is_gap =
            heightmap->samples[i].kind != SAMPLE_WALL &&
            (is_between_walls(search, x, y, 0) || is_between_walls(search, x, y, 1));
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

sc_result heightmap_build(heightmap_t *heightmap, const map_camera_t *camera,
                          const sc_game_state *game, float storey, sc_error *error) {
    const int32_t count = camera->columns * 2 * camera->rows;
    height_sample_t *samples = calloc((size_t)count, sizeof *samples);
    if (!samples) {
        return SC_NO_MEMORY(error);
    }
    free(heightmap->samples);
    *heightmap = (heightmap_t){samples, camera->columns, 2 * camera->rows, storey};

    const sc_query_world query_world = {game->level->desc->world, .solids_off = game->solids_off};
    const float crouch = minf(game->params.mover.crouch_height, game->params.mover.height);
    for (int32_t i = 0; i < count; i++) {
        const sc_vec3 at =
            middle_of(camera, i % heightmap->width, i / heightmap->width, storey + CUT_HEIGHT);
        samples[i] = take_sample(&query_world, at, game->level->desc->pit, crouch);
    }
    heightmap->base = find_base(heightmap, storey);
    raise_walls(heightmap, maxf(heightmap->base + WALL_HEIGHT, storey + LEDGE_HEIGHT),
                clampf(1.2f * camera->scale, 0.28f, 0.6f));
    for (int32_t i = 0; i < count; i++) {
        for (size_t way = 0; way < COUNT_OF(NEIGHBOURS); way++) {
            look_for_fence(heightmap, camera, &query_world, i % heightmap->width,
                           i / heightmap->width, NEIGHBOURS[way]);
        }
    }
    find_gaps(&(gap_search_t){heightmap, camera, &query_world, game->params.mover.radius});
    return SC_OK;
}

/* The point of a body's shape that stands for a sample. One that is thinner than a sample still
 * gets one. */
static bool point_in_shape(const sc_body *body, sc_aabb shape, sc_vec3 at, float scale,
                           sc_vec3 *local) {
    const sc_vec3 inset = vec3(0.002f, 0, 0.002f);
    const sc_vec3 own = body_to_local(body, at);
    const sc_vec3 size = vec_sub(shape.high, shape.low);
    const float least = scale * (fabsf(body->sine) + fabsf(body->cosine));
    *local = vec_min(vec_max(own, vec_add(shape.low, inset)), vec_sub(shape.high, inset));
    local->y = own.y;
    return fabsf(own.x - local->x) <= maxf(least - size.x, 0) / 2 + inset.x &&
           fabsf(own.z - local->z) <= maxf(least - size.z, 0) / 2 + inset.z;
}

static void add_body(const heightmap_t *heightmap, const map_camera_t *camera,
                     const sc_game_state *game, uint32_t index, float storey) {
    const sc_body *body = &game->bodies[index];
    const sc_query_world shape = {.world = sc_baked_shape(game->level, body->shape)};
    const cell_rect_t within = map_camera_samples(camera, body->bounds);
    for (int32_t i = 0; i < within.width * within.height; i++) {
        const int32_t x = within.x + i % within.width;
        const int32_t y = within.y + i / within.width;
        height_sample_t *here = heightmap_at(heightmap, x, y);
        sc_vec3 local;
        if (here->kind == SAMPLE_WALL ||
            !point_in_shape(body, sc_world_bounds(shape.world),
                            middle_of(camera, x, y, storey + CUT_HEIGHT), camera->scale, &local)) {
            continue;
        }
        height_sample_t found = take_sample(&shape, local, -INFINITY, INFINITY);
        found.y += body->position.y;
        if (found.kind == SAMPLE_FLOOR &&
            (here->kind == SAMPLE_VOID || found.y > here->y - 0.01f)) {
            found.kind = found.y > storey + CUT_HEIGHT ? SAMPLE_WALL : SAMPLE_FLOOR;
            found.triangle = body_triangle(index, found.triangle);
            found.is_moving = true;
            *here = found;
        }
    }
}

void heightmap_add_bodies(const heightmap_t *heightmap, const map_camera_t *camera,
                          const sc_game_state *game, float storey) {
    for (uint32_t i = 0; i < game->header->body_count; i++) {
        if (game->bodies[i].on) {
            add_body(heightmap, camera, game, i, storey);
        }
    }
}

sc_result heightmap_copy(heightmap_t *to, const heightmap_t *from, sc_error *error) {
    const size_t size = (size_t)from->width * (size_t)from->height * sizeof *from->samples;
    height_sample_t *samples = realloc(to->samples, size);
    if (!samples) {
        return SC_NO_MEMORY(error);
    }
    *to = *from;
    to->samples = memcpy(samples, from->samples, size);
    return SC_OK;
}

void heightmap_release(heightmap_t *heightmap) {
    free(heightmap->samples);
    *heightmap = (heightmap_t){0};
}
