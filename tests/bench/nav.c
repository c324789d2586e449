/* Building the nav graph of dungeon.obj beside Recast's nav mesh, and paths beside Detour's.
 *
 * Both start from the same triangles in memory, for a guard's default size, step and slope.
 * Sconce's time includes its BVH, and is all that loading does for a guard at a post; its graph
 * spreads from there, while Recast also covers what cannot be reached. They take turns, and the
 * figure is the median of their CPU times.
 *
 * Paths join seeded pairs of the graph's nodes. Each side finds where the two places are, and
 * searches; Detour also straightens its path, which a guard does only as it walks. It is an error
 * unless both find nearly all, at lengths within 15% of each other. */
#include <string.h>

#include "bench/recast.h"
#include "bench/require.h"
#include "bench/timing.h"
#include "game/guard/guard_defs.h"
#include "support/loading.h"
#include "support/testing.h"

enum {
    MAX_ROUNDS = 15,
    PATHS = 500
};

static const sc_point POST = {-2, 9.998, -7};
static const double MIN_FOUND = 0.95, MAX_DISAGREEMENT = 0.15;

typedef struct ours {
    sc_world *world;
    sc_guard_desc guard;
    sc_level_desc desc;
    sc_guard_defs *guard_defs;
} ours_t;

static void build_ours(ours_t *ours, const sc_vec3 *corners, uint32_t triangle_count,
                       sc_vec3 post) {
    const sc_solid solid = {.vertices = &corners->x, .triangle_count = triangle_count};
    const sc_params params = sc_params_default();
    require(sc_world_create_about(&solid, 1, &(sc_point){0}, &ours->world, NULL) == SC_OK,
            "no world");
    ours->guard = (sc_guard_desc){"guard", .post = post};
    ours->desc = (sc_level_desc){.world = ours->world, .guards = &ours->guard, .guard_count = 1};
    require(sc_guard_defs_create(&ours->desc, &(sc_field_scope){0}, &params, &ours->guard_defs,
                                 NULL) == SC_OK,
            "no graph");
}

static void release_ours(const ours_t *ours) {
    sc_guard_defs_destroy(ours->guard_defs);
    sc_world_destroy(ours->world);
}

/* Its length; negative if there is none. */
static float find_ours(const sc_nav_graph *graph, sc_astar *astar, const sc_mover_context *walker,
                       sc_vec3 from, sc_vec3 to) {
    const sc_path_query query = {graph,
                                 walker,
                                 sc_nav_graph_entry(graph, from, walker),
                                 sc_nav_graph_exit(graph, to, walker),
                                 to,
                                 .max_nodes = SC_MAX_NODES};
    const sc_path path = sc_find_path(astar, &query);
    return path.end == SC_PATH_FOUND ? sc_path_length(graph, &path) : -1;
}

static void compare_paths(const ours_t *ours, recast_mesh_t *theirs) {
    const sc_nav_agent_type *agent_type = sc_guard_defs_baked(ours->guard_defs, 0)->agent_type;
    const sc_nav_graph *graph = &agent_type->graph;
    const sc_query_world query_world = {.world = ours->world};
    const sc_mover_context walker = {&agent_type->body, &query_world,
                                     .cache = sc_query_cache_create()};
    sc_astar astar = {0};
    require(sc_astar_reserve(&astar, nav_node_count(graph)), "out of memory");
    sc_vec3 places[PATHS + 1];
    uint64_t seed = 4;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        places[i] =
            nav_node(graph, (int32_t)random_between(&seed, 0, (float)nav_node_count(graph)))->at;
    }
    float lengths[2][PATHS];
    double seconds[2];
    for (size_t side = 0; side < 2; side++) {
        seconds[side] = -clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        for (size_t i = 0; i < PATHS; i++) {
            lengths[side][i] = side == 0
                                   ? find_ours(graph, &astar, &walker, places[i], places[i + 1])
                                   : recast_find_path(theirs, places[i], places[i + 1]);
        }
        seconds[side] += clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    }
    double totals[2] = {0, 0};
    int32_t found = 0;
    for (size_t i = 0; i < PATHS; i++) {
        if (lengths[0][i] >= 0 && lengths[1][i] >= 0) {
            totals[0] += lengths[0][i];
            totals[1] += lengths[1][i];
            found++;
        }
    }
    printf("  %d nodes beside %d polygons; both find %d of %d paths\n", nav_node_count(graph),
           recast_polygon_count(theirs), found, PATHS);
    printf("  a path: Sconce %.0f us and %.1f m, Detour %.0f us and %.1f m\n",
           1e6 * seconds[0] / PATHS, totals[0] / found, 1e6 * seconds[1] / PATHS,
           totals[1] / found);
    require(found >= MIN_FOUND * PATHS && fabs(totals[0] / totals[1] - 1) <= MAX_DISAGREEMENT,
            "the two did not do the same work");
    sc_astar_release(&astar);
    sc_query_cache_destroy(walker.cache);
}

int main(int argc, char **argv) {
    require(argc > 1, "give the path of dungeon.obj");
    const size_t rounds = argc > 2 && strcmp(argv[2], "--quick") == 0 ? 5 : MAX_ROUNDS;
    level_t *level = level_of_file(argv[1], NULL);
    const uint32_t count = sc_world_triangle_count(level->desc.world);
    sc_vec3 *corners = sc_world_copy_corners(level->desc.world);
    const sc_guard_params guard = sc_params_default().guard;
    const recast_agent_t agent = {guard.radius, guard.height, guard.step_height, guard.slope_limit};
    require(corners != NULL, "out of memory");

    double our_times[MAX_ROUNDS];
    double their_times[MAX_ROUNDS];
    printf("nav: dungeon.obj, %u triangles\n", count);
    for (size_t i = 0; i < rounds; i++) {
        ours_t ours;
        const double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        build_ours(&ours, corners, count, sc_world_local(level->desc.world, POST));
        const double middle = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        recast_mesh_t *theirs = recast_build(corners, 3 * (size_t)count, agent);
        their_times[i] = clock_seconds(CLOCK_THREAD_CPUTIME_ID) - middle;
        our_times[i] = middle - start;
        require(theirs != NULL, "Recast failed");
        if (i == 0) {
            compare_paths(&ours, theirs);
        }
        release_ours(&ours);
        recast_destroy(theirs);
    }
    const double us = median(our_times, rounds);
    const double them = median(their_times, rounds);
    printf("  building: Sconce %.1f ms, Recast %.1f ms\nratio nav %.2f\n", 1e3 * us, 1e3 * them,
           them / us);
    free(corners);
    level_destroy(level);
    return 0;
}
