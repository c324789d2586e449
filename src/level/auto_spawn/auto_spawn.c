#include "level/auto_spawn/auto_spawn.h"

#include <string.h>

#include "base/trig.h"
#include "collision/cast.h"
#include "level/auto_spawn/floor_grid.h"
#include "level/loader.h"

enum {
    UNREACHED = -1,
    DIRECTIONS = 8,
    AMPLE_SIGHTS = 4, /* directions in which something stands; more is no better */
    INDOOR_WEIGHT = 3 /* so that a building's floor wins over its roof */
};

static const float AMPLE_ROOM = 2;         /* metres to an edge; more is no better */
static const float UNEVEN_FRACTION = 0.9f; /* of its room that a cell on uneven ground counts */
static const float IN_VIEW = 5;            /* metres from the hero that the quarter view takes in */
static const float MIN_SIGHT_HEIGHT = 0.1f; /* metres over the floor */
static const float GUARD_ROOM = 1.5f;
static const float POST_DISTANCE = 12;      /* metres of walking from the hero */
static const float MIN_PATROL_DISTANCE = 8; /* and to the nearest that the patrol should come */
static const float PATROL_LENGTH = 7;
static const float STOP_SHORT_DISTANCE = 3; /* at which the trail stops short of the post */

/* A flood fill over the cells, in steps from where it was started. */
typedef struct flood_fill {
    int32_t *steps;
    int32_t *order; /* of the cells reached */
    int32_t count;
} flood_fill_t;

typedef struct spawn_search {
    const level_t *level;
    bool keeps_hero;
    level_auto_spawns_t *spawns;
    floor_grid_t grid;
    flood_fill_t from_edge;
} spawn_search_t;

static flood_fill_t flood_create(parser_t *parser, const floor_grid_t *grid) {
    const size_t count = (size_t)grid->count;
    const flood_fill_t made = {PARSER_NEW(parser, &parser->scratch, int32_t, count),
                               PARSER_NEW(parser, &parser->scratch, int32_t, count), 0};
    memset(made.steps, UNREACHED, count * sizeof *made.steps);
    return made;
}

static void reach(flood_fill_t *fill, int32_t index, int32_t steps) {
    if (index != NO_CELL && fill->steps[index] == UNREACHED) {
        fill->steps[index] = steps;
        fill->order[fill->count++] = index;
    }
}

/* Spreads from the cells in `order` from `first` on. */
static void spread(flood_fill_t *fill, const floor_grid_t *grid, int32_t first) {
    for (int32_t i = first; i < fill->count; i++) {
        const int32_t from = fill->order[i];
        for (size_t side = 0; side < CELL_SIDES; side++) {
            reach(fill, grid->cells[from].neighbours[side], fill->steps[from] + 1);
        }
    }
}

static flood_fill_t flood_from(parser_t *parser, const floor_grid_t *grid, int32_t start) {
    flood_fill_t fill = flood_create(parser, grid);
    reach(&fill, start, 0);
    spread(&fill, grid, 0);
    return fill;
}

static flood_fill_t flood_from_edges(parser_t *parser, const floor_grid_t *grid) {
    flood_fill_t fill = flood_create(parser, grid);
    for (int32_t i = 0; i < grid->count; i++) {
        for (size_t side = 0; side < CELL_SIDES; side++) {
            reach(&fill, grid->cells[i].neighbours[side] == NO_CELL ? i : NO_CELL, 0);
        }
    }
    spread(&fill, grid, 0);
    return fill;
}

/* Only its `order` and `count` are of use. */
static flood_fill_t largest_floor(parser_t *parser, const floor_grid_t *grid) {
    flood_fill_t fill = flood_create(parser, grid);
    flood_fill_t largest = {0};
    int32_t max = 0;
    for (int32_t start = 0; start < grid->count; start++) {
        const int32_t first = fill.count;
        reach(&fill, start, 0);
        spread(&fill, grid, first);
        int32_t weight = 0;
        for (int32_t i = first; i < fill.count; i++) {
            weight += grid->cells[fill.order[i]].covered ? INDOOR_WEIGHT : 1;
        }
        if (weight > max) {
            max = weight;
            largest = (flood_fill_t){NULL, fill.order + first, fill.count - first};
        }
    }
    return largest;
}

static float metres(const spawn_search_t *search, const flood_fill_t *fill, int32_t index) {
    return (float)fill->steps[index] * search->grid.spacing;
}

/* In how many directions a wall, a step or a slope is in view. */
static int32_t count_sights(const spawn_search_t *search, sc_vec3 foot) {
    const sc_query_world query_world = {.world = search->level->desc.world};
    const sc_vec3 from = vec_add_y(foot, MIN_SIGHT_HEIGHT);
    int32_t sights = 0;
    for (int32_t i = 0; i < DIRECTIONS && sights < AMPLE_SIGHTS; i++) {
        const sc_vec3 way = sc_yaw_direction(360.0f * (float)i / DIRECTIONS);
        sc_hit hit;
        sights += sc_cast_ray(&query_world, from, vec_mul_add(from, way, IN_VIEW), &hit);
    }
    return sights;
}

/* A ramp or a step beside a cell would lift the capsule off it, so that costs a little. */
static float room_at(const spawn_search_t *search, int32_t index) {
    const floor_cell_t *cells = search->grid.cells;
    bool is_level = true;
    for (size_t side = 0; side < CELL_SIDES; side++) {
        const int32_t next = cells[index].neighbours[side];
        is_level = is_level && next != NO_CELL &&
                   fabsf(cells[next].foot.y - cells[index].foot.y) < MIN_SIGHT_HEIGHT / 2;
    }
    const float room = minf(metres(search, &search->from_edge, index), AMPLE_ROOM);
    return is_level ? room : room * UNEVEN_FRACTION;
}

/* The most room, then the most in view, and then the nearest to the middle of the floor. */
static int32_t choose_start(const spawn_search_t *search, flood_fill_t floor) {
    const floor_cell_t *cells = search->grid.cells;
    sc_vec3 middle = {0, 0, 0};
    for (int32_t i = 0; i < floor.count; i++) {
        middle = vec_mul_add(middle, cells[floor.order[i]].foot, 1.0f / (float)floor.count);
    }
    int32_t best = NO_CELL;
    float max_room = -1;
    int32_t max_sights = 0;
    float nearest = 0;
    for (int32_t i = 0; i < floor.count; i++) {
        const int32_t own = floor.order[i];
        const float room = room_at(search, own);
        const float distance = vec_distance(cells[own].foot, middle);
        const int32_t to_beat = room > max_room ? -1 : max_sights - (distance < nearest);
        if (room < max_room || to_beat == AMPLE_SIGHTS) {
            continue;
        }
        const int32_t sights = count_sights(search, cells[own].foot);
        if (sights > to_beat) {
            max_sights = sights;
            best = own;
            max_room = room;
            nearest = distance;
        }
    }
    return best;
}

/* The cell that is most nearly `wanted` metres into a flood, clear of edges and of the hero. */
static int32_t choose_stop(const spawn_search_t *search, const flood_fill_t *fill, float wanted,
                           sc_vec3 hero) {
    int32_t best = NO_CELL;
    float min = INFINITY;
    for (int32_t i = 1; i < fill->count; i++) {
        const int32_t own = fill->order[i];
        const sc_vec3 foot = search->grid.cells[own].foot;
        const float cramped = maxf(GUARD_ROOM - metres(search, &search->from_edge, own), 0);
        const float intruding = maxf(MIN_PATROL_DISTANCE - vec_xz_distance(foot, hero), 0);
        const float fault = fabsf(metres(search, fill, own) - wanted) + 4 * cramped +
                            2 * intruding + 4 * fabsf(foot.y - hero.y);
        if (fault < min) {
            best = own;
            min = fault;
        }
    }
    return best;
}

static sc_point rounded_place(const spawn_search_t *search, int32_t index) {
    const sc_point place =
        sc_world_point(search->level->desc.world, search->grid.cells[index].foot);
    return (sc_point){round(place.x * 100) / 100 + 0.0, round(place.y * 1000) / 1000 + 0.0,
                      round(place.z * 100) / 100 + 0.0};
}

static int32_t nearest_cell(const floor_grid_t *grid, sc_vec3 point) {
    int32_t best = 0;
    for (int32_t i = 1; i < grid->count; i++) {
        if (vec_distance(grid->cells[i].foot, point) <
            vec_distance(grid->cells[best].foot, point)) {
            best = i;
        }
    }
    return best;
}

/* A step nearer to where the flood began: the one that strays least from a straight line there. */
static int32_t step_back(const spawn_search_t *search, const flood_fill_t *fill, int32_t from) {
    const floor_cell_t *cells = search->grid.cells;
    int32_t best = NO_CELL;
    float nearest = INFINITY;
    for (size_t side = 0; side < CELL_SIDES; side++) {
        const int32_t next = cells[from].neighbours[side];
        if (next != NO_CELL && fill->steps[next] == fill->steps[from] - 1 &&
            vec_distance(cells[next].foot, cells[fill->order[0]].foot) < nearest) {
            best = next;
            nearest = vec_distance(cells[next].foot, cells[fill->order[0]].foot);
        }
    }
    return best;
}

static void lay_trail(const spawn_search_t *search, const flood_fill_t *from_post, int32_t start) {
    const floor_cell_t *cells = search->grid.cells;
    level_auto_spawns_t *spawns = search->spawns;
    int32_t corner = start;
    int32_t here = start;
    spawns->trail[spawns->trail_count++] = spawns->hero;
    while (metres(search, from_post, here) > STOP_SHORT_DISTANCE &&
           spawns->trail_count + 1 < LEVEL_MAX_TRAIL) {
        const int32_t next = step_back(search, from_post, here);
        if (next == NO_CELL) {
            break;
        }
        if (here != corner && !is_clear_walk(search->level, cells[corner].foot, cells[next].foot)) {
            spawns->trail[spawns->trail_count++] = rounded_place(search, here);
            corner = here;
        }
        here = next;
    }
    spawns->trail[spawns->trail_count++] = rounded_place(search, here);
}

static void find_spawns(parser_t *parser, void *context) {
    spawn_search_t *search = context;
    level_auto_spawns_t *spawns = search->spawns;
    const floor_grid_t *grid = &search->grid;
    search->grid = sample_floors(parser, search->level);
    if (grid->count == 0) {
        parse_fail(parser, WHOLE_FILE,
                   "there is no floor with room for the hero; try --up z or --scale");
    }
    search->from_edge = flood_from_edges(parser, grid);
    const int32_t start = search->keeps_hero ? nearest_cell(grid, search->level->desc.start)
                                             : choose_start(search, largest_floor(parser, grid));
    const sc_vec3 hero = grid->cells[start].foot;
    const flood_fill_t from_hero = flood_from(parser, grid, start);
    *spawns =
        (level_auto_spawns_t){.hero = search->keeps_hero ? sc_world_point(search->level->desc.world,
                                                                          search->level->desc.start)
                                                         : rounded_place(search, start)};
    const int32_t post = choose_stop(search, &from_hero, POST_DISTANCE, hero);
    if (post == NO_CELL) {
        return;
    }
    const flood_fill_t from_post = flood_from(parser, grid, post);
    const int32_t turn = choose_stop(search, &from_post, PATROL_LENGTH, hero);
    spawns->has_patrol = true;
    spawns->patrol[0] = rounded_place(search, post);
    spawns->patrol[1] = rounded_place(search, turn == NO_CELL ? post : turn);
    spawns->hero_yaw = roundf(sc_direction_yaw(vec_sub(grid->cells[post].foot, hero))) + 0.0f;
    lay_trail(search, &from_post, start);
}

sc_result level_find_spawns(const level_t *level, level_auto_spawns_t *spawns, sc_error *error) {
    return parser_run(&(parser_t){0}, find_spawns,
                      &(spawn_search_t){.level = level, .spawns = spawns}, error);
}

sc_result level_find_patrol(const level_t *level, level_auto_spawns_t *spawns, sc_error *error) {
    return parser_run(&(parser_t){0}, find_spawns,
                      &(spawn_search_t){.level = level, .keeps_hero = true, .spawns = spawns},
                      error);
}
