#include "level/auto_spawn/auto_spawn.h"

#include <string.h>

#include "base/trig.h"
#include "collision/cast.h"
#include "level/auto_spawn/floor_grid.h"
#include "level/loader.h"

enum {
    UNREACHED = -1,
    DIRECTIONS = 8,
    AMPLE_SIGHTS = 4, /* bearings on which something stands; more is no better */
    INDOOR_WEIGHT = 3 /* so that a building's floor wins over its roof */
};

static const float AMPLE_ROOM = 2;         /* metres to an edge; more is no better */
static const float UNEVEN_FRACTION = 0.9f; /* of its room that a plot on uneven ground counts */
static const float IN_VIEW = 5;            /* metres from the hero that the quarter view takes in */
static const float MIN_SIGHT_HEIGHT = 0.1f; /* metres over the floor */
static const float GUARD_ROOM = 1.5f;
static const float POST_DISTANCE = 12;      /* metres of walking from the hero */
static const float MIN_PATROL_DISTANCE = 8; /* and to the nearest that the patrol should come */
static const float PATROL_LENGTH = 7;
static const float STOP_SHORT_DISTANCE = 3; /* at which the trail stops short of the post */

/* A flood over the plots, in steps from where it was started. */
typedef struct flood_fill {
    int32_t *steps;
    int32_t *order; /* of the plots reached */
    int32_t count;
} flood_fill_t;

typedef struct spawn_search {
    const level_t *loaded;
    bool keeps_hero;
    level_auto_spawns_t *spots;
    floor_grid_t land;
    flood_fill_t from_edge;
} spawn_search_t;

static flood_fill_t flood_create(parser_t *in, const floor_grid_t *land) {
    const size_t count = (size_t)land->count;
    const flood_fill_t made = {PARSER_NEW(in, &in->scratch, int32_t, count),
                               PARSER_NEW(in, &in->scratch, int32_t, count), 0};
    memset(made.steps, UNREACHED, count * sizeof *made.steps);
    return made;
}

static void reach(flood_fill_t *water, int32_t index, int32_t steps) {
    if (index != NO_CELL && water->steps[index] == UNREACHED) {
        water->steps[index] = steps;
        water->order[water->count++] = index;
    }
}

/* Spreads from the plots in `order` from `first` on. */
static void spread(flood_fill_t *water, const floor_grid_t *land, int32_t first) {
    for (int32_t i = first; i < water->count; i++) {
        const int32_t from = water->order[i];
        for (size_t side = 0; side < CELL_SIDES; side++) {
            reach(water, land->plots[from].neighbours[side], water->steps[from] + 1);
        }
    }
}

static flood_fill_t flood_from(parser_t *in, const floor_grid_t *land, int32_t start) {
    flood_fill_t water = flood_create(in, land);
    reach(&water, start, 0);
    spread(&water, land, 0);
    return water;
}

static flood_fill_t flood_from_edges(parser_t *in, const floor_grid_t *land) {
    flood_fill_t water = flood_create(in, land);
    for (int32_t i = 0; i < land->count; i++) {
        for (size_t side = 0; side < CELL_SIDES; side++) {
            reach(&water, land->plots[i].neighbours[side] == NO_CELL ? i : NO_CELL, 0);
        }
    }
    spread(&water, land, 0);
    return water;
}

/* Only its `order` and `count` are of use. */
static flood_fill_t largest_floor(parser_t *in, const floor_grid_t *land) {
    flood_fill_t water = flood_create(in, land);
    flood_fill_t largest = {0};
    int32_t most = 0;
    for (int32_t start = 0; start < land->count; start++) {
        const int32_t first = water.count;
        reach(&water, start, 0);
        spread(&water, land, first);
        int32_t weight = 0;
        for (int32_t i = first; i < water.count; i++) {
            weight += land->plots[water.order[i]].covered ? INDOOR_WEIGHT : 1;
        }
        if (weight > most) {
            most = weight;
            largest = (flood_fill_t){NULL, water.order + first, water.count - first};
        }
    }
    return largest;
}

static float metres(const spawn_search_t *hunt, const flood_fill_t *water, int32_t index) {
    return (float)water->steps[index] * hunt->land.spacing;
}

/* On how many bearings a wall, a step or a slope is in view. */
static int32_t count_sights(const spawn_search_t *hunt, sc_vec3 foot) {
    const sc_query_world space = {hunt->loaded->world, NULL};
    const sc_vec3 from = vec_add_y(foot, MIN_SIGHT_HEIGHT);
    int32_t sights = 0;
    for (int32_t i = 0; i < DIRECTIONS && sights < AMPLE_SIGHTS; i++) {
        const sc_vec3 way = sc_yaw_direction(360.0f * (float)i / DIRECTIONS);
        sc_hit hit;
        sights += sc_cast_ray(&space, from, vec_mul_add(from, way, IN_VIEW), &hit);
    }
    return sights;
}

/* A ramp or a step beside a plot would lift the capsule off it, so that costs a little. */
static float room_at(const spawn_search_t *hunt, int32_t index) {
    const floor_cell_t *plots = hunt->land.plots;
    bool is_level = true;
    for (size_t side = 0; side < CELL_SIDES; side++) {
        const int32_t next = plots[index].neighbours[side];
        is_level = is_level && next != NO_CELL &&
                   fabsf(plots[next].foot.y - plots[index].foot.y) < MIN_SIGHT_HEIGHT / 2;
    }
    const float room = minf(metres(hunt, &hunt->from_edge, index), AMPLE_ROOM);
    return is_level ? room : room * UNEVEN_FRACTION;
}

/* The most room, then the most in view, and then the nearest to the middle of the floor. */
static int32_t choose_start(const spawn_search_t *hunt, flood_fill_t floor) {
    const floor_cell_t *plots = hunt->land.plots;
    sc_vec3 middle = {0, 0, 0};
    for (int32_t i = 0; i < floor.count; i++) {
        middle = vec_mul_add(middle, plots[floor.order[i]].foot, 1.0f / (float)floor.count);
    }
    int32_t best = NO_CELL;
    float most_room = -1;
    int32_t most_sights = 0;
    float nearest = 0;
    for (int32_t i = 0; i < floor.count; i++) {
        const int32_t own = floor.order[i];
        const float room = room_at(hunt, own);
        const float distance = vec_distance(plots[own].foot, middle);
        const int32_t to_beat = room > most_room ? -1 : most_sights - (distance < nearest);
        if (room < most_room || to_beat == AMPLE_SIGHTS) {
            continue;
        }
        const int32_t sights = count_sights(hunt, plots[own].foot);
        if (sights > to_beat) {
            most_sights = sights;
            best = own;
            most_room = room;
            nearest = distance;
        }
    }
    return best;
}

/* The plot that is most nearly `wanted` metres into a flood, clear of edges and of the hero. */
static int32_t choose_stop(const spawn_search_t *hunt, const flood_fill_t *water, float wanted,
                           sc_vec3 hero) {
    int32_t best = NO_CELL;
    float least = INFINITY;
    for (int32_t i = 1; i < water->count; i++) {
        const int32_t own = water->order[i];
        const sc_vec3 foot = hunt->land.plots[own].foot;
        const float cramped = maxf(GUARD_ROOM - metres(hunt, &hunt->from_edge, own), 0);
        const float intruding = maxf(MIN_PATROL_DISTANCE - vec_xz_distance(foot, hero), 0);
        const float fault = fabsf(metres(hunt, water, own) - wanted) + 4 * cramped + 2 * intruding +
                            4 * fabsf(foot.y - hero.y);
        if (fault < least) {
            best = own;
            least = fault;
        }
    }
    return best;
}

static sc_point rounded_place(const spawn_search_t *hunt, int32_t index) {
    const sc_point place = sc_world_point(hunt->loaded->world, hunt->land.plots[index].foot);
    return (sc_point){round(place.x * 100) / 100 + 0.0, round(place.y * 1000) / 1000 + 0.0,
                      round(place.z * 100) / 100 + 0.0};
}

static int32_t nearest_cell(const floor_grid_t *land, sc_vec3 point) {
    int32_t best = 0;
    for (int32_t i = 1; i < land->count; i++) {
        if (vec_distance(land->plots[i].foot, point) <
            vec_distance(land->plots[best].foot, point)) {
            best = i;
        }
    }
    return best;
}

/* A step nearer to where the flood began: the one that strays least from a straight line there. */
static int32_t step_back(const spawn_search_t *hunt, const flood_fill_t *water, int32_t from) {
    const floor_cell_t *plots = hunt->land.plots;
    int32_t best = NO_CELL;
    float nearest = INFINITY;
    for (size_t side = 0; side < CELL_SIDES; side++) {
        const int32_t next = plots[from].neighbours[side];
        if (next != NO_CELL && water->steps[next] == water->steps[from] - 1 &&
            vec_distance(plots[next].foot, plots[water->order[0]].foot) < nearest) {
            best = next;
            nearest = vec_distance(plots[next].foot, plots[water->order[0]].foot);
        }
    }
    return best;
}

static void lay_trail(const spawn_search_t *hunt, const flood_fill_t *from_post, int32_t start) {
    const floor_cell_t *plots = hunt->land.plots;
    level_auto_spawns_t *spots = hunt->spots;
    int32_t corner = start;
    int32_t here = start;
    spots->trail[spots->trail_count++] = spots->hero;
    while (metres(hunt, from_post, here) > STOP_SHORT_DISTANCE &&
           spots->trail_count + 1 < LEVEL_MAX_TRAIL) {
        const int32_t next = step_back(hunt, from_post, here);
        if (next == NO_CELL) {
            break;
        }
        if (here != corner && !is_clear_walk(hunt->loaded, plots[corner].foot, plots[next].foot)) {
            spots->trail[spots->trail_count++] = rounded_place(hunt, here);
            corner = here;
        }
        here = next;
    }
    spots->trail[spots->trail_count++] = rounded_place(hunt, here);
}

static void find_spawns(parser_t *in, void *context) {
    spawn_search_t *hunt = context;
    level_auto_spawns_t *spots = hunt->spots;
    const floor_grid_t *land = &hunt->land;
    hunt->land = sample_floors(in, hunt->loaded);
    if (land->count == 0) {
        parse_fail(in, WHOLE_FILE,
                   "there is no floor with room for the hero; try --up z or --scale");
    }
    hunt->from_edge = flood_from_edges(in, land);
    const int32_t start = hunt->keeps_hero ? nearest_cell(land, hunt->loaded->layout.start)
                                           : choose_start(hunt, largest_floor(in, land));
    const sc_vec3 hero = land->plots[start].foot;
    const flood_fill_t from_hero = flood_from(in, land, start);
    *spots = (level_auto_spawns_t){.hero = hunt->keeps_hero ? hunt->loaded->store->hero
                                                            : rounded_place(hunt, start)};
    const int32_t post = choose_stop(hunt, &from_hero, POST_DISTANCE, hero);
    if (post == NO_CELL) {
        return;
    }
    const flood_fill_t from_post = flood_from(in, land, post);
    const int32_t turn = choose_stop(hunt, &from_post, PATROL_LENGTH, hero);
    spots->has_patrol = true;
    spots->patrol[0] = rounded_place(hunt, post);
    spots->patrol[1] = rounded_place(hunt, turn == NO_CELL ? post : turn);
    spots->hero_yaw = roundf(sc_direction_yaw(vec_sub(land->plots[post].foot, hero))) + 0.0f;
    lay_trail(hunt, &from_post, start);
}

sc_result level_find_spawns(const level_t *loaded, level_auto_spawns_t *spots, sc_error *error) {
    return parser_run(&(parser_t){0}, find_spawns,
                      &(spawn_search_t){.loaded = loaded, .spots = spots}, error);
}

sc_result level_find_patrol(const level_t *loaded, level_auto_spawns_t *spots, sc_error *error) {
    return parser_run(&(parser_t){0}, find_spawns,
                      &(spawn_search_t){.loaded = loaded, .keeps_hero = true, .spots = spots},
                      error);
}
