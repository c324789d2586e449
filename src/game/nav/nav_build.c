/* Links each node to the columns round it: at once in an open area, elsewhere by walking there. */
#include "game/nav/nav_build.h"

#include "collision/cast.h"
#include "game/nav/open_area.h"

enum {
    ALL_HEADINGS = (1 << SC_HEADINGS) - 1,
    TRIANGLES_PER_STRIDE = 16,
    OPEN_AREAS_AHEAD = 4096 /* nodes */
};

/* Metres. */
static const float MAX_LINK_RISE = 1.0f;
static const float HALF_LINK = 0.4f;   /* a link through a door has an end this near to it */
static const float SAME_LEDGE = 0.25f; /* a column has one node within this height */
static const float CENTRED = 0.01f;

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

static sc_walk_result walk(sc_nav_builder *builder, sc_vec3 from, sc_vec3 to) {
    const sc_walk_result test =
        sc_walk_test_clearance(from, to, SC_MAY_SLIDE, INFINITY, &builder->walker);
    builder->work_left -= test.strides;
    return test;
}

/* Going up and coming down have different limits, and a guard must always be able to come back. */
static bool is_reversible(sc_nav_builder *builder, sc_vec3 from, const sc_walk_result *there) {
    if (fabsf(from.y - there->end.y) + there->sag <= builder->walker.params->step_height / 2) {
        return true;
    }
    const sc_walk_result back = sc_walk_test(there->end, from, SC_MAY_SLIDE, &builder->walker);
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

/* A node that it cannot get to may be on a ledge, with room for another on the floor beside it. */
static void link_by_walking(sc_nav_builder *builder, int32_t index, int32_t heading) {
    sc_nav_graph *graph = builder->graph;
    const sc_vec3 from = nav_node(graph, index)->at;
    const sc_column column = sc_column_beside(nav_node(graph, index)->column, heading);
    const int32_t known = sc_nav_graph_find(graph, column, from.y, MAX_LINK_RISE);
    if (known != SC_NO_NODE && (link_to_known(builder, index, heading, known) ||
                                fabsf(nav_node(graph, known)->at.y - from.y) <= SAME_LEDGE)) {
        return;
    }
    const sc_walk_result test = walk(builder, from, sc_column_centre(column, from.y));
    const sc_column reached = sc_column_of(test.end);
    if (reached.x == column.x && reached.z == column.z && is_reversible(builder, from, &test)) {
        join(graph, index, heading, add_nav_node(builder, test.end), test.narrow > 0);
    }
}

/* The open area vouches for the middle of the column, not for a node that lies elsewhere in it. */
static void link_in_open_area(sc_nav_builder *builder, int32_t index, int32_t heading, float y) {
    sc_nav_graph *graph = builder->graph;
    const sc_column column = sc_column_beside(nav_node(graph, index)->column, heading);
    const sc_vec3 at = sc_column_centre(column, y);
    const int32_t known = sc_nav_graph_find(graph, column, y, SAME_LEDGE);
    if (known == SC_NO_NODE) {
        join(graph, index, heading, add_nav_node(builder, at), false);
    } else if (vec_xz_distance(nav_node(graph, known)->at, at) <= CENTRED) {
        join(graph, index, heading, known, false);
    } else {
        link_to_known(builder, index, heading, known);
    }
}

static bool is_untried(const sc_nav_builder *builder, int32_t index, int32_t heading) {
    return ((nav_node(builder->graph, index)->tried >> heading) & 1U) == 0;
}

/* Makes all of a node's links if it stands in an open area, and otherwise none. */
static void link_open_area(sc_nav_builder *builder, int32_t index) {
    const sc_nav_node node = *nav_node(builder->graph, index);
    if (node.tried == ALL_HEADINGS ||
        vec_xz_distance(node.at, sc_column_centre(node.column, 0)) > CENTRED) {
        return;
    }
    const sc_open_area area = sc_find_open_area(node.column, node.at.y, &builder->walker);
    builder->work_left -= 1 + area.triangles / TRIANGLES_PER_STRIDE;
    if (area.found) {
        for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
            if (is_untried(builder, index, heading)) {
                link_in_open_area(builder, index, heading, area.heights[heading]);
            }
        }
        nav_node(builder->graph, index)->tried = ALL_HEADINGS;
    }
}

static void link_by_walk_tests(sc_nav_builder *builder, int32_t index) {
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        if (is_untried(builder, index, heading)) {
            link_by_walking(builder, index, heading);
        }
    }
    nav_node(builder->graph, index)->tried = ALL_HEADINGS;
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
    link_open_area(builder, index);
    link_by_walk_tests(builder, index);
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

/* Open areas go first: each link that they make is one that need not be walked. */
void sc_nav_build_spread(sc_nav_builder *builder, int32_t max_nodes) {
    int32_t cleared = 0;
    int32_t walked = 0;
    while (walked < nav_node_count(builder->graph) && may_go_on(builder, max_nodes)) {
        if (cleared < mini(nav_node_count(builder->graph), walked + OPEN_AREAS_AHEAD)) {
            link_open_area(builder, cleared++);
        } else {
            link_by_walk_tests(builder, walked++);
        }
    }
}
