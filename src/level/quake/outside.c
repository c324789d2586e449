/* Finds the outside of a sealed map. Faces that can see each other border the same space, so rays
 * from each face join them into sets, and one of the sets is the void's. A link that the rays miss
 * only leaves a face of the outside in place. */
#include "base/dvec3.h"
#include "base/rng.h"
#include "collision/cast.h"
#include "level/quake/brush.h"

enum {
    FACE_RAYS = 6, /* from each triangle */
    PLACE_RAYS = 256
};

static const double MAX_SCALE = 1.0 / 32; /* metres to a unit, for the ray casts */
static const float CLEARANCE = 0.004f;    /* metres off its face that a ray starts */

typedef struct space_finder {
    const sc_world *world;
    const uint32_t *polygon_of; /* by triangle */
    uint32_t *parents;          /* by polygon, and then the void */
    uint32_t void_index;
    float ray_length;
} space_finder_t;

static uint32_t space_of(const space_finder_t *finder, uint32_t index) {
    uint32_t *parents = finder->parents;
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

static sc_vec3 random_direction(sc_rng rng) {
    return vec_normalize(
        vec3(rng_range(rng, 0, -1, 1), rng_range(rng, 1, -1, 1), rng_range(rng, 2, -1, 1)));
}

/* False if it meets the back of a face, having started in a solid or slipped through a seam. */
static bool look(const space_finder_t *finder, sc_vec3 from, sc_vec3 direction, uint32_t *space) {
    sc_hit hit;
    if (!sc_cast_ray(&(sc_query_world){.world = finder->world}, from,
                     vec_mul_add(from, direction, finder->ray_length), &hit)) {
        *space = space_of(finder, finder->void_index);
        return true;
    }
    *space = space_of(finder, finder->polygon_of[hit.triangle]);
    return vec_dot(sc_world_triangles(finder->world)[hit.triangle].normal, direction) < 0;
}

static void join_what_it_sees(const space_finder_t *finder, uint32_t index) {
    const sc_triangle *triangle = &sc_world_triangles(finder->world)[index];
    const sc_vec3 from = vec_mul_add(sc_triangle_middle(triangle), triangle->normal, CLEARANCE);
    for (uint32_t i = 0; i < FACE_RAYS && vec_length(triangle->normal) > 0; i++) {
        const sc_vec3 direction =
            vec_normalize(vec_mul_add(random_direction(rng_of(index, i)), triangle->normal, 1.1f));
        uint32_t space = 0;
        if (look(finder, from, direction, &space)) {
            finder->parents[space] = space_of(finder, finder->polygon_of[index]);
        }
    }
}

static bool sees_void(const space_finder_t *finder, sc_vec3 from) {
    for (uint32_t i = 0; i < PLACE_RAYS; i++) {
        uint32_t space = 0;
        if (look(finder, from, random_direction(rng_of(0, i)), &space) &&
            space == space_of(finder, finder->void_index)) {
            return true;
        }
    }
    return false;
}

/* Gives where the map's places are in the finder's world. */
static placement_t make_world(parser_t *parser, const sc_array *triangles, space_finder_t *finder) {
    const daabb_t box = dtriangles_bounds(triangles->items, triangles->count, &IN_PLACE);
    const double side = daabb_longest_side(box);
    placement_t placement = {.scale = fmin(MAX_SCALE, 0.5 * SC_MAX_WORLD_WIDTH / side)};
    const triangle_soup_t soup =
        soup_make(parser, &parser->scratch, triangles->items, triangles->count, &placement,
                  dvec3_scale(daabb_middle(box), placement.scale));
    const sc_solid solid = {.vertices = &soup.corners->x, .triangle_count = soup.count};
    sc_world *world = NULL;
    parse_check(parser, WHOLE_FILE,
                sc_world_create_about(&solid, 1, &(sc_point){0}, &world, &parser->error));
    parser_defer(parser, &parser->scratch, world, sc_world_release);
    finder->world = world;
    finder->ray_length = (float)(2 * side * placement.scale);
    placement.at = dvec3_scale(soup.at, -1);
    return placement;
}

void remove_outside(parser_t *parser, sc_array *polygons, const sc_point *within, size_t count) {
    polygon_t *all = polygons->items;
    sc_array *triangles = parser_array(parser, &parser->scratch);
    sc_array *owners = parser_array(parser, &parser->scratch);
    for (uint32_t i = 0; i < polygons->count; i++) {
        if (all[i].contents == CONTENTS_SOLID) {
            polygon_triangulate(parser, &all[i], DEFAULT_SURFACE, triangles);
        }
        while (owners->count < triangles->count) {
            PARSER_ADD(parser, owners, &i);
        }
    }
    if (count == 0 || triangles->count == 0 || triangles->count > SC_MAX_TRIANGLES) {
        return;
    }
    space_finder_t finder = {.polygon_of = owners->items, .void_index = polygons->count};
    finder.parents = PARSER_NEW(parser, &parser->scratch, uint32_t, polygons->count + 1);
    for (uint32_t i = 0; i <= polygons->count; i++) {
        finder.parents[i] = i;
    }
    const placement_t placement = make_world(parser, triangles, &finder);
    for (uint32_t i = 0; i < triangles->count; i++) {
        join_what_it_sees(&finder, i);
    }
    for (size_t i = 0; i < count; i++) {
        if (sees_void(&finder,
                      sc_world_local(finder.world, placement_apply(&placement, within[i])))) {
            return;
        }
    }
    polygons->count = 0;
    for (uint32_t i = 0; i < finder.void_index; i++) {
        if (space_of(&finder, i) != space_of(&finder, finder.void_index)) {
            all[polygons->count++] = all[i];
        }
    }
}
