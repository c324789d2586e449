/* Links each node to the columns round it, by the cheapest test that settles the matter: an open
 * area, then two footholds, and last a walk. */
#include "game/nav/nav_build.h"

#include "collision/cast.h"
#include "game/nav/open_area.h"

enum {
    ALL_HEADINGS = (1 << SC_HEADINGS) - 1,
    SIDE_HEADINGS = 0x55, /* the even ones */
    TRIANGLES_PER_STRIDE = 16,
    STAGE_LEAD = 4096 /* nodes by which each test may run ahead of the next */
};

static const int32_t DIAGONALS_LAST[SC_HEADINGS] = {0, 2, 4, 6, 1, 3, 5, 7};

/* Metres. */
static const float MAX_LINK_RISE = 1.0f;
static const float HALF_LINK = 0.4f;   /* a link through a door has an end this near to it */
static const float SAME_LEDGE = 0.25f; /* a column has one node within this height */
static const float MIN_RADIUS_FOR_SQUARES = 0.3f; /* a slimmer guard might drop through one */
static const float CENTRED = 0.01f;
static const float RESTING = 0.02f; /* from where a guard would come to rest */

static int32_t door_at(const sc_nav_builder *builder, sc_vec3 at) {
    const sc_mover_params *body = builder->walker.params;
    const float reach = maxf(body->radius, HALF_LINK);
    sc_hit hit;
    if (builder->doors != NULL &&
        (sc_find_nearest(builder->doors, vec_add_y(at, body->radius), reach, &hit) ||
         sc_find_nearest(builder->doors, vec_add_y(at, body->height - body->radius), reach,
                         &hit))) {
        return hit.solid;
    }
    return SC_NO_SOLID;
}

static bool is_on_deck(const sc_nav_builder *builder, sc_vec3 at) {
    const float reach = builder->walker.params->radius;
    sc_hit hit;
    return builder->decks != NULL &&
           sc_cast_ray(builder->decks, vec_add_y(at, reach), vec_add_y(at, -reach), &hit);
}

/* Gives SC_NO_NODE if the column has one at about that height already. */
static int32_t add_nav_node(sc_nav_builder *builder, sc_vec3 at) {
    if (sc_nav_graph_find(builder->graph, sc_column_of(at), at.y, SAME_LEDGE) != SC_NO_NODE) {
        return SC_NO_NODE;
    }
    const int32_t index = sc_nav_graph_add(builder->graph, at);
    if (index == SC_NO_NODE) {
        builder->out_of_memory = true;
    } else {
        nav_node(builder->graph, index)->door = door_at(builder, at);
        nav_node(builder->graph, index)->on_deck = is_on_deck(builder, at);
    }
    return index;
}

static void attach(sc_nav_node *node, int32_t heading, int32_t to, bool narrow) {
    if (node->links[heading] != SC_NO_NODE) {
        return;
    }
    node->links[heading] = to;
    node->tried |= (uint8_t)(1U << heading);
    node->narrow |= (uint8_t)((uint32_t)narrow << heading);
}

static void join(sc_nav_graph *graph, int32_t from, int32_t heading, int32_t to, bool narrow) {
    if (to != SC_NO_NODE) {
        attach(nav_node(graph, from), heading, to, narrow);
        attach(nav_node(graph, to), opposite_heading(heading), from, narrow);
    }
}

static bool is_untried(const sc_nav_builder *builder, int32_t index, int32_t heading) {
    return ((nav_node(builder->graph, index)->tried >> heading) & 1U) == 0;
}

static sc_column column_toward(const sc_nav_builder *builder, int32_t index, int32_t heading) {
    return sc_column_beside(nav_node(builder->graph, index)->column, heading);
}

static bool is_in_column(sc_vec3 place, sc_column column) {
    return sc_column_of(place).x == column.x && sc_column_of(place).z == column.z;
}

static int32_t node_toward(const sc_nav_builder *builder, int32_t index, int32_t heading) {
    return sc_nav_graph_find(builder->graph, column_toward(builder, index, heading),
                             nav_node(builder->graph, index)->at.y, MAX_LINK_RISE);
}

/* Where a diagonal leads by two sides of its square, turning one way (1) or the other (-1). */
static int32_t node_round(const sc_nav_graph *graph, int32_t index, int32_t diagonal, int32_t turn,
                          bool wide_only) {
    for (int32_t side = 0; side < 2 && index != SC_NO_NODE; side++) {
        const int32_t heading = (diagonal + (side == 0 ? -turn : turn)) % SC_HEADINGS;
        const sc_nav_node *node = nav_node(graph, index);
        index = wide_only && (node->narrow >> heading) & 1U ? SC_NO_NODE : node->links[heading];
    }
    return index;
}

/* ---- Open areas ------------------------------------------------------------------------------ */

/* The open area vouches for the middle of the column, not for a node that lies elsewhere in it. */
static void link_in_open_area(sc_nav_builder *builder, int32_t index, int32_t heading, float y) {
    sc_nav_graph *graph = builder->graph;
    const sc_column column = column_toward(builder, index, heading);
    const sc_vec3 at = sc_column_centre(column, y);
    const int32_t known = sc_nav_graph_find(graph, column, y, SAME_LEDGE);
    if (known == SC_NO_NODE) {
        join(graph, index, heading, add_nav_node(builder, at), false);
    } else if (vec_xz_distance(nav_node(graph, known)->at, at) <= CENTRED) {
        join(graph, index, heading, known, false);
    }
}

static void link_by_open_area(sc_nav_builder *builder, int32_t index) {
    const sc_nav_node node = *nav_node(builder->graph, index);
    if (vec_xz_distance(node.at, sc_column_centre(node.column, 0)) > CENTRED) {
        return;
    }
    const sc_open_area area = sc_find_open_area(node.column, node.at.y, &builder->walker);
    builder->work_left -= 1 + area.triangles / TRIANGLES_PER_STRIDE;
    for (int32_t heading = 0; heading < SC_HEADINGS && area.found; heading++) {
        if (is_untried(builder, index, heading)) {
            link_in_open_area(builder, index, heading, area.heights[heading]);
        }
    }
}

/* ---- Footholds ------------------------------------------------------------------------------- */

static void keep_foothold(sc_nav_node *node, const sc_foothold *foothold) {
    const bool rests = vec_distance(foothold->foot, node->at) < RESTING;
    node->level = foothold->level;
    node->foothold = (uint8_t)(rests ? foothold->kind : SC_FOOTHOLD_DOUBTFUL);
}

static sc_foothold foothold_of(const sc_foothold_finder *finder, sc_nav_node *node) {
    if (node->foothold == SC_FOOTHOLD_UNTESTED) {
        const sc_foothold found = sc_find_foothold(finder, node->at);
        keep_foothold(node, &found);
    }
    return (sc_foothold){node->at, node->level, (sc_foothold_kind)node->foothold};
}

static void join_footholds(sc_nav_graph *graph, int32_t from, int32_t heading, int32_t to) {
    join(graph, from, heading, to,
         nav_node(graph, from)->foothold == SC_FOOTHOLD_NARROW ||
             nav_node(graph, to)->foothold == SC_FOOTHOLD_NARROW);
}

/* At the column's centre, or as near as a wall allows. That may rule the whole column out. */
static void link_to_new_foothold(sc_nav_builder *builder, const sc_foothold_finder *finder,
                                 int32_t index, int32_t heading) {
    sc_nav_graph *graph = builder->graph;
    const sc_foothold from = foothold_of(finder, nav_node(graph, index));
    const sc_column column = column_toward(builder, index, heading);
    sc_vec3 place = sc_column_centre(column, from.foot.y);
    const bool is_by_a_wall = sc_push_off_wall(finder, from.foot, &place);
    const sc_foothold to = is_in_column(place, column)
                               ? sc_find_foothold(finder, place)
                               : (sc_foothold){.foot = place, .kind = SC_FOOTHOLD_DOUBTFUL};
    if (!is_in_column(to.foot, column)) {
        nav_node(graph, index)->tried |= (uint8_t)((uint32_t)is_by_a_wall << heading);
        return;
    }
    const int32_t added =
        sc_is_clear_between(finder, &from, &to) ? add_nav_node(builder, to.foot) : SC_NO_NODE;
    if (added != SC_NO_NODE) {
        keep_foothold(nav_node(graph, added), &to);
        join_footholds(graph, index, heading, added);
    }
}

static void link_to_foothold(sc_nav_builder *builder, const sc_foothold_finder *finder,
                             int32_t index, int32_t heading) {
    const sc_foothold from = foothold_of(finder, nav_node(builder->graph, index));
    const int32_t known = node_toward(builder, index, heading);
    if (from.kind == SC_FOOTHOLD_DOUBTFUL) {
        return;
    }
    builder->work_left--;
    if (known == SC_NO_NODE) {
        link_to_new_foothold(builder, finder, index, heading);
        return;
    }
    const sc_foothold to = foothold_of(finder, nav_node(builder->graph, known));
    if (sc_is_clear_between(finder, &from, &to)) {
        join_footholds(builder->graph, index, heading, known);
    }
}

/* `first` is 0 for the four sides, and 1 for the four diagonals. */
static void link_by_footholds(sc_nav_builder *builder, int32_t index, int32_t first) {
    if (((~(uint32_t)nav_node(builder->graph, index)->tried >> first) & SIDE_HEADINGS) == 0) {
        return;
    }
    const sc_foothold_finder finder =
        sc_foothold_finder_near(nav_node(builder->graph, index)->at, &builder->walker);
    for (int32_t heading = first; heading < SC_HEADINGS; heading += 2) {
        if (is_untried(builder, index, heading)) {
            link_to_foothold(builder, &finder, index, heading);
        }
    }
}

static void link_sides_by_footholds(sc_nav_builder *builder, int32_t index) {
    link_by_footholds(builder, index, 0);
}

/* A guard that has room along all four sides of a square has swept the inside of it too. */
static void link_diagonals(sc_nav_builder *builder, int32_t index) {
    const bool covers_square = builder->walker.params->radius >= MIN_RADIUS_FOR_SQUARES;
    for (int32_t heading = 1; heading < SC_HEADINGS && covers_square; heading += 2) {
        const int32_t left = node_round(builder->graph, index, heading, -1, true);
        if (left != SC_NO_NODE && left == node_round(builder->graph, index, heading, 1, true) &&
            is_untried(builder, index, heading)) {
            join(builder->graph, index, heading, left, false);
        }
    }
    link_by_footholds(builder, index, 1);
}

/* ---- Walk tests ------------------------------------------------------------------------------ */

/* A mover that is placed right against a ledge stands on its edge, and so starts a step too high.
 */
static sc_vec3 backed_off(sc_vec3 from, sc_vec3 to) {
    return vec_mul_add(from, vec_normalize(vec_xz(vec_sub(to, from))), -SC_WALK_SLACK);
}

static sc_walk_result walk(sc_nav_builder *builder, sc_vec3 from, sc_vec3 to) {
    const sc_walk_result test =
        sc_walk_test_clearance(backed_off(from, to), to, SC_MAY_SLIDE, INFINITY, &builder->walker);
    builder->work_left -= test.strides;
    return test;
}

/* Going up and coming down have different limits, and a guard must always be able to come back. */
static bool is_reversible(sc_nav_builder *builder, sc_vec3 from, const sc_walk_result *there) {
    if (fabsf(from.y - there->end.y) + there->sag <= builder->walker.params->step_height / 2) {
        return true;
    }
    const sc_walk_result back =
        sc_walk_test(backed_off(there->end, from), from, SC_MAY_SLIDE, &builder->walker);
    builder->work_left -= back.strides;
    return walk_test_arrived(&back);
}

static bool link_to_known(sc_nav_builder *builder, int32_t index, int32_t heading, int32_t known) {
    const sc_vec3 from = nav_node(builder->graph, index)->at;
    const sc_vec3 to = nav_node(builder->graph, known)->at;
    const sc_walk_result test = walk(builder, from, to);
    const bool linked = walk_test_arrived(&test) && fabsf(test.end.y - to.y) < SAME_LEDGE &&
                        is_reversible(builder, from, &test);
    if (linked) {
        join(builder->graph, index, heading, known, test.narrow > 0);
    }
    return linked;
}

/* Whether a diagonal's far node is already reached by two sides of its square. */
static bool is_linked_round(const sc_nav_graph *graph, int32_t from, int32_t heading, int32_t to) {
    return heading % 2 == 1 && (node_round(graph, from, heading, -1, false) == to ||
                                node_round(graph, from, heading, 1, false) == to);
}

/* A node that it cannot get to may be on a ledge, with room for another on the floor beside it. */
static void link_by_walking(sc_nav_builder *builder, int32_t index, int32_t heading) {
    sc_nav_graph *graph = builder->graph;
    const sc_vec3 from = nav_node(graph, index)->at;
    const sc_column column = column_toward(builder, index, heading);
    const int32_t known = node_toward(builder, index, heading);
    if (known != SC_NO_NODE && (is_linked_round(graph, index, heading, known) ||
                                link_to_known(builder, index, heading, known) ||
                                fabsf(nav_node(graph, known)->at.y - from.y) <= SAME_LEDGE)) {
        return;
    }
    const sc_walk_result test = walk(builder, from, sc_column_centre(column, from.y));
    if (is_in_column(test.end, column) && is_reversible(builder, from, &test)) {
        join(graph, index, heading, add_nav_node(builder, test.end), test.narrow > 0);
    }
}

static void link_by_walk_tests(sc_nav_builder *builder, int32_t index) {
    for (size_t i = 0; i < SC_HEADINGS; i++) {
        if (is_untried(builder, index, DIAGONALS_LAST[i])) {
            link_by_walking(builder, index, DIAGONALS_LAST[i]);
        }
    }
    nav_node(builder->graph, index)->tried = ALL_HEADINGS;
}

/* ---- Growing the graph ----------------------------------------------------------------------- */

typedef void link_stage_fn(sc_nav_builder *builder, int32_t index);
static link_stage_fn *const LINK_STAGES[] = {link_by_open_area, link_sides_by_footholds,
                                             link_diagonals, link_by_walk_tests};

static void run_link_stage(sc_nav_builder *builder, size_t stage, int32_t index) {
    if (nav_node(builder->graph, index)->tried != ALL_HEADINGS) {
        LINK_STAGES[stage](builder, index);
    }
}

static bool may_go_on(const sc_nav_builder *builder, int32_t max_nodes) {
    return builder->work_left > 0 && !builder->out_of_memory &&
           nav_node_count(builder->graph) < mini(max_nodes, SC_MAX_NODES - 2 * SC_HEADINGS);
}

bool sc_nav_build_node(sc_nav_builder *builder, int32_t index) {
    if (builder->frozen) {
        return true;
    }
    if (!may_go_on(builder, SC_MAX_NODES)) {
        return false;
    }
    for (size_t stage = 0; stage < COUNT_OF(LINK_STAGES); stage++) {
        run_link_stage(builder, stage, index);
    }
    return true;
}

void sc_nav_build_seed(sc_nav_builder *builder, sc_vec3 place) {
    if (builder->frozen) {
        return;
    }
    sc_mover mover;
    sc_mover_place(&mover, sc_ground_under(builder->walker.query_world, place), 0,
                   &builder->walker);
    if (sc_has_footing(&mover, &builder->walker) && nav_node_count(builder->graph) < SC_MAX_NODES) {
        const sc_vec3 centre = sc_column_centre(sc_column_of(mover.foot), mover.foot.y);
        add_nav_node(builder, walk(builder, mover.foot, centre).end);
    }
}

/* The cheaper tests run ahead: each link that they make is one that the next need not try. */
void sc_nav_build_spread(sc_nav_builder *builder, int32_t max_nodes) {
    const size_t last = COUNT_OF(LINK_STAGES) - 1;
    int32_t done[COUNT_OF(LINK_STAGES)] = {0};
    while (done[last] < nav_node_count(builder->graph) && may_go_on(builder, max_nodes)) {
        size_t stage = 0;
        while (stage < last &&
               done[stage] >= mini(nav_node_count(builder->graph), done[stage + 1] + STAGE_LEAD)) {
            stage++;
        }
        run_link_stage(builder, stage, done[stage]++);
    }
}
