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
static const float CLEARANCE = 0.4f;   /* metres round a cell: a guard's radius, and a little */
static const float GENTLE_SLOPE = 35;  /* degrees */

typedef struct floor_sampler {
    parser_t *parser;
    const level_t *level;
    sc_query_world query_world;
    sc_mover_params body;
    sc_vec3 corner; /* of the first column's cell */
    float spacing;
    int32_t columns, rows;
    bool either_way; /* a face that is wound downward counts as a floor too */
    sc_array *cells;
    int32_t *firsts; /* each column's first cell, and then the count of all */
} floor_sampler_t;

/* On a grid the columns go through the middles of tiles. */
static void size_grid(floor_sampler_t *sampler) {
    const sc_aabb bounds = sc_world_bounds(sampler->level->desc.world);
    const sc_vec3 size = vec_sub(bounds.high, bounds.low);
    const tile_grid_t *grid = sampler->level->store->tiles;
    sampler->corner = bounds.low;
    sampler->spacing = maxf(sqrtf(size.x * size.z / MAX_COLUMNS), MIN_SPACING);
    if (grid) {
        const float tiles_a_cell = ceilf(sampler->spacing / (float)grid->cell);
        sampler->spacing = (float)grid->cell * (tiles_a_cell + 1 - fmodf(tiles_a_cell, 2));
    }
    sampler->columns = (int32_t)ceilf(size.x / sampler->spacing);
    sampler->rows = (int32_t)ceilf(size.z / sampler->spacing);
}

static bool has_room(const floor_sampler_t *sampler, sc_vec3 foot) {
    const float radius = maxf(sampler->body.radius, CLEARANCE);
    const float lift = radius + sampler->body.step_height / 2;
    const sc_capsule body = {vec_add_y(foot, lift), maxf(sampler->body.height - lift, 0), radius};
    sc_sweep_hit sweep_hit;
    return !sc_overlap_capsule(&sampler->query_world, NULL, &body, &sweep_hit) &&
           solid_around(sampler->level, body.bottom) == SC_NO_SOLID;
}

static bool is_floor(const floor_sampler_t *sampler, const sc_hit *hit) {
    const sc_world *world = sampler->level->desc.world;
    const tile_grid_t *grid = sampler->level->store->tiles;
    const bool tops_a_wall = sampler->level->desc.solids[hit->solid].kind == SC_SOLID_GRID &&
                             sc_world_point(world, hit->point).y > grid->at.y + grid->height / 2;
    return hit->normal.y >= sc_cos_degrees(GENTLE_SLOPE) && !tops_a_wall &&
           (sampler->either_way || sc_world_triangles(world)[hit->triangle].normal.y > 0) &&
           !(sc_world_surface(world, hit->triangle) & SC_DEADLY) && has_room(sampler, hit->point);
}

static void sample_column(const floor_sampler_t *sampler, int32_t column, int32_t row) {
    const sc_aabb bounds = sc_world_bounds(sampler->level->desc.world);
    sc_vec3 from =
        vec3(sampler->corner.x + ((float)column + 0.5f) * sampler->spacing, bounds.high.y + 1,
             sampler->corner.z + ((float)row + 0.5f) * sampler->spacing);
    const sc_vec3 to = vec3(from.x, bounds.low.y - 1, from.z);
    sc_hit hit;
    for (int32_t i = 0; i < MAX_SURFACES && sc_cast_ray(&sampler->query_world, from, to, &hit);
         i++) {
        if (is_floor(sampler, &hit)) {
            const floor_cell_t found = {
                vec3(from.x, hit.point.y, from.z), {NO_CELL, NO_CELL, NO_CELL, NO_CELL}, i > 0};
            PARSER_ADD(sampler->parser, sampler->cells, &found);
        }
        from.y = hit.point.y - PAST_SURFACE;
    }
}

/* Nothing is in the way at knee height, and there is ground halfway. */
static bool can_step(const floor_sampler_t *sampler, sc_vec3 from, sc_vec3 to) {
    const float step = sampler->body.step_height;
    const float knee = step + CLEARANCE / 2;
    const sc_vec3 middle = vec_lerp(from, to, 0.5f);
    sc_hit hit;
    return fabsf(to.y - from.y) <= maxf(step, sampler->spacing * sc_sin_degrees(GENTLE_SLOPE)) &&
           !sc_cast_ray(&sampler->query_world, vec_add_y(from, knee), vec_add_y(to, knee), &hit) &&
           sc_cast_ray(&sampler->query_world, vec_add_y(middle, knee), vec_add_y(middle, -knee),
                       &hit);
}

static void link_columns(const floor_sampler_t *sampler, int32_t own, int32_t other, int32_t side) {
    floor_cell_t *cells = sampler->cells->items;
    for (int32_t a = sampler->firsts[own]; a < sampler->firsts[own + 1]; a++) {
        for (int32_t b = sampler->firsts[other]; b < sampler->firsts[other + 1]; b++) {
            if (can_step(sampler, cells[a].foot, cells[b].foot)) {
                cells[a].neighbours[side] = b;
                cells[b].neighbours[side + 2] = a;
            }
        }
    }
}

static void sample_columns(const floor_sampler_t *sampler) {
    for (int32_t i = 0; i < sampler->columns * sampler->rows; i++) {
        sample_column(sampler, i % sampler->columns, i / sampler->columns);
        sampler->firsts[i + 1] = (int32_t)sampler->cells->count;
    }
}

floor_grid_t sample_floors(parser_t *parser, const level_t *level) {
    floor_sampler_t sampler = {
        .parser = parser, .level = level, .query_world = {.world = level->desc.world}};
    sampler.body = level_params(level).mover;
    sampler.cells = parser_array(parser, &parser->scratch);
    size_grid(&sampler);
    const int32_t count = sampler.columns * sampler.rows;
    sampler.firsts = PARSER_NEW(parser, &parser->scratch, int32_t, (size_t)count + 1);
    sample_columns(&sampler);
    if (sampler.cells->count == 0) {
        sampler.either_way = true;
        sample_columns(&sampler);
    }
    for (int32_t i = 0; i < count; i++) {
        if ((i + 1) % sampler.columns != 0) {
            link_columns(&sampler, i, i + 1, 0);
        }
        if (i + sampler.columns < count) {
            link_columns(&sampler, i, i + sampler.columns, 1);
        }
    }
    return (floor_grid_t){sampler.cells->items, (int32_t)sampler.cells->count, sampler.spacing};
}

bool is_clear_walk(const level_t *level, sc_vec3 from, sc_vec3 to) {
    const sc_query_world query_world = {.world = level->desc.world};
    const float waist = 2 * CLEARANCE;
    const int32_t strides = (int32_t)(vec_distance(from, to) / MIN_SPACING);
    sc_hit hit;
    for (int32_t i = 1; i <= strides; i++) {
        const sc_vec3 foot = vec_lerp(from, to, (float)i / (float)(strides + 1));
        if (!sc_cast_ray(&query_world, vec_add_y(foot, CLEARANCE), vec_add_y(foot, -CLEARANCE),
                         &hit)) {
            return false;
        }
    }
    return !sc_cast_sphere(&query_world, vec_add_y(from, waist), vec_add_y(to, waist), CLEARANCE,
                           &hit);
}
