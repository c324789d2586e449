#include "level/auto_spawn/floor_grid.h"

#include "base/trig.h"
#include "collision/capsule.h"
#include "collision/cast.h"
#include "level/grid/tiles.h"
#include "level/spawn_check.h"

enum {
    MAX_COLUMNS = 40000,
    MAX_SURFACES = 24 /* in one column */
};

static const float MIN_SPACING = 0.5f; /* metres */
static const float CLEARANCE = 0.4f;   /* metres round a plot: a guard's radius, and a little */
static const float GENTLE_SLOPE = 35;  /* degrees */

typedef struct floor_sampler {
    parser_t *in;
    const level_t *loaded;
    sc_query_world space;
    sc_mover_params body;
    sc_vec3 corner; /* of the first column's cell */
    float spacing;
    int32_t columns, rows;
    bool either_way; /* a face that is wound downward counts as a floor too */
    arena_array_t *plots;
    int32_t *firsts; /* each column's first plot, and then the count of all */
} floor_sampler_t;

/* On a grid the columns go through the middles of tiles. */
static void size_grid(floor_sampler_t *land) {
    const sc_aabb bounds = sc_world_bounds(land->loaded->world);
    const sc_vec3 size = vec_sub(bounds.high, bounds.low);
    const tile_grid_t *grid = land->loaded->store->tiles;
    land->corner = bounds.low;
    land->spacing = maxf(sqrtf(size.x * size.z / MAX_COLUMNS), MIN_SPACING);
    if (grid) {
        const float tiles_a_cell = ceilf(land->spacing / (float)grid->cell);
        land->spacing = (float)grid->cell * (tiles_a_cell + 1 - fmodf(tiles_a_cell, 2));
    }
    land->columns = (int32_t)ceilf(size.x / land->spacing);
    land->rows = (int32_t)ceilf(size.z / land->spacing);
}

static bool has_room(const floor_sampler_t *land, sc_vec3 foot) {
    const float radius = maxf(land->body.radius, CLEARANCE);
    const float lift = radius + land->body.step_height / 2;
    const sc_capsule body = {vec_add_y(foot, lift), maxf(land->body.height - lift, 0), radius};
    sc_sweep_hit touch;
    return !sc_overlap_capsule(&land->space, NULL, &body, &touch) &&
           solid_around(land->loaded, body.bottom) == SC_NO_SOLID;
}

static bool is_floor(const floor_sampler_t *land, const sc_hit *hit) {
    const sc_world *world = land->loaded->world;
    const tile_grid_t *grid = land->loaded->store->tiles;
    const bool tops_a_wall = land->loaded->solids[hit->solid].kind == LEVEL_GRID &&
                             sc_world_point(world, hit->point).y > grid->at.y + grid->height / 2;
    return hit->normal.y >= sc_cos_degrees(GENTLE_SLOPE) && !tops_a_wall &&
           (land->either_way || sc_world_triangles(world)[hit->triangle].normal.y > 0) &&
           !(sc_world_surface(world, hit->triangle) & SC_DEADLY) && has_room(land, hit->point);
}

static void sample_column(const floor_sampler_t *land, int32_t column, int32_t row) {
    const sc_aabb bounds = sc_world_bounds(land->loaded->world);
    sc_vec3 from = vec3(land->corner.x + ((float)column + 0.5f) * land->spacing, bounds.high.y + 1,
                        land->corner.z + ((float)row + 0.5f) * land->spacing);
    const sc_vec3 to = vec3(from.x, bounds.low.y - 1, from.z);
    sc_hit hit;
    for (int32_t i = 0; i < MAX_SURFACES && sc_cast_ray(&land->space, from, to, &hit); i++) {
        if (is_floor(land, &hit)) {
            const floor_cell_t found = {
                vec3(from.x, hit.point.y, from.z), {NO_CELL, NO_CELL, NO_CELL, NO_CELL}, i > 0};
            arena_array_add(land->in, land->plots, &found);
        }
        from.y = hit.point.y - PAST_SURFACE;
    }
}

/* Nothing is in the way at knee height, and there is ground halfway. */
static bool can_step(const floor_sampler_t *land, sc_vec3 from, sc_vec3 to) {
    const float step = land->body.step_height;
    const float knee = step + CLEARANCE / 2;
    const sc_vec3 middle = vec_lerp(from, to, 0.5f);
    sc_hit hit;
    return fabsf(to.y - from.y) <= maxf(step, land->spacing * sc_sin_degrees(GENTLE_SLOPE)) &&
           !sc_cast_ray(&land->space, vec_add_y(from, knee), vec_add_y(to, knee), &hit) &&
           sc_cast_ray(&land->space, vec_add_y(middle, knee), vec_add_y(middle, -knee), &hit);
}

static void link_columns(const floor_sampler_t *land, int32_t own, int32_t other, int32_t side) {
    floor_cell_t *plots = land->plots->items;
    for (int32_t a = land->firsts[own]; a < land->firsts[own + 1]; a++) {
        for (int32_t b = land->firsts[other]; b < land->firsts[other + 1]; b++) {
            if (can_step(land, plots[a].foot, plots[b].foot)) {
                plots[a].neighbours[side] = b;
                plots[b].neighbours[side + 2] = a;
            }
        }
    }
}

static void sample_columns(const floor_sampler_t *land) {
    for (int32_t i = 0; i < land->columns * land->rows; i++) {
        sample_column(land, i % land->columns, i / land->columns);
        land->firsts[i + 1] = (int32_t)land->plots->count;
    }
}

floor_grid_t sample_floors(parser_t *in, const level_t *loaded) {
    floor_sampler_t land = {.in = in, .loaded = loaded, .space = {loaded->world, NULL}};
    land.body = level_params(loaded).mover;
    land.plots = arena_array_create(in, &in->scratch, sizeof(floor_cell_t));
    size_grid(&land);
    const int32_t count = land.columns * land.rows;
    land.firsts = PARSER_NEW(in, &in->scratch, int32_t, (size_t)count + 1);
    sample_columns(&land);
    if (land.plots->count == 0) {
        land.either_way = true;
        sample_columns(&land);
    }
    for (int32_t i = 0; i < count; i++) {
        if ((i + 1) % land.columns != 0) {
            link_columns(&land, i, i + 1, 0);
        }
        if (i + land.columns < count) {
            link_columns(&land, i, i + land.columns, 1);
        }
    }
    return (floor_grid_t){land.plots->items, (int32_t)land.plots->count, land.spacing};
}

bool is_clear_walk(const level_t *loaded, sc_vec3 from, sc_vec3 to) {
    const sc_query_world space = {loaded->world, NULL};
    const float waist = 2 * CLEARANCE;
    const int32_t strides = (int32_t)(vec_distance(from, to) / MIN_SPACING);
    sc_hit hit;
    for (int32_t i = 1; i <= strides; i++) {
        const sc_vec3 foot = vec_lerp(from, to, (float)i / (float)(strides + 1));
        if (!sc_cast_ray(&space, vec_add_y(foot, CLEARANCE), vec_add_y(foot, -CLEARANCE), &hit)) {
            return false;
        }
    }
    return !sc_cast_sphere(&space, vec_add_y(from, waist), vec_add_y(to, waist), CLEARANCE, &hit);
}
