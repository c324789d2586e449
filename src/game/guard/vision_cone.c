/* Marching squares on a polar grid, each of whose nodes holds the watched floors above and below.
 */
#include "game/guard/vision_cone.h"

#include "base/trig.h"
#include "collision/cast.h"
#include "game/guard/sight.h"
#include "game/shadow.h"

enum {
    RAYS = 40,
    MIN_RINGS = 8,
    MAX_CONE_RINGS = 40,
    MAX_FLOORS = 4, /* watched at one node */
    MAX_FACES = 32, /* looked at under one node */
    EDGE_HALVINGS = 5,
    CELL_CORNERS = 4
};

static const float RING_SPACING = 0.3f;
static const float FIRST_RING = 0.05f;
/* a fraction of the angle and the range: the edge is inside */
static const float EDGE_INSET = 0.001f;
static const float SAME_HEIGHT = 0.02f;
static const float MAX_RISE = 0.45f; /* off one floor's plane, up to which the next is the same */

/* A watched point of floor. */
typedef struct cone_floor {
    float y, lift;
    float slope_x, slope_z;
} cone_floor_t;

typedef struct cone_node {
    float x, z;
    cone_floor_t spots[MAX_FLOORS];
    uint32_t count;
} cone_node_t;

typedef struct polar_grid {
    const sc_vision_cone *cone;
    int32_t rings; /* and one more at the guard's feet */
    cone_node_t nodes[RAYS][MAX_CONE_RINGS + 1];
} polar_grid_t;

sc_vision_cone sc_vision_cone_of(const sc_game_state *game, uint32_t guard) {
    const sc_mover *body = &game->guards[guard].mover;
    const sc_hero *hero = &game->heroes[0];
    sc_vision_cone cone = {.game = game,
                           .params = sc_game_state_guard_params(game, guard).guard,
                           .query_world = sc_game_state_query_world(game),
                           .foot = body->foot,
                           .yaw = body->yaw,
                           .hero_radius = hero->mover.radius,
                           .hero_height = hero->mover.height,
                           .ground_cosine = sc_cos_degrees(game->params.mover.slope_limit) - 1e-4f};
    cone.eye = sc_viewer_of(body, &cone.params, &cone.query_world).eye;
    cone.range_in_light = sc_sight_range(&cone.params, hero->lit, false);
    cone.range_in_shadow = sc_sight_range(&cone.params, hero->lit, true);
    cone.range = maxf(cone.range_in_light, cone.range_in_shadow);
    return cone;
}

/* ---- One spot ------------------------------------------------------------------------------- */

/* A face that looks down may be a floor that was wound the wrong way. If it is a solid's underside
 * instead, that solid hides it, except from a guard who sees through walls. */
static bool is_floor(const sc_vision_cone *cone, const sc_triangle *face) {
    return (cone->params.occlusion ? fabsf(face->normal.y) : face->normal.y) >= cone->ground_cosine;
}

static bool sees_hero_on(const sc_vision_cone *cone, sc_vec3 point, const sc_triangle *face) {
    const sc_viewer viewer = {&cone->params, &cone->query_world, cone->foot, cone->eye, cone->yaw};
    const float hover = cone->hero_radius * (1 / fabsf(face->normal.y) - 1); /* on a slope */
    const sc_character_capsule hero = {vec_add_y(point, hover), cone->hero_radius,
                                       cone->hero_height};
    const bool in_shadow =
        cone->range_in_shadow != cone->range_in_light && !sc_is_torchlit(cone->game, &hero);
    const float range = in_shadow ? cone->range_in_shadow : cone->range_in_light;
    return sc_sight_sees(sc_test_sight(&viewer, &hero, range).code);
}

bool sc_vision_cone_covers(const sc_vision_cone *cone, sc_vec3 place, uint32_t triangle) {
    const sc_triangle posed = sc_query_triangle(&cone->query_world, triangle);
    const sc_triangle *face = &posed;
    if (!is_floor(cone, face)) {
        return false;
    }
    place.y += vec_dot(vec_sub(face->a, place), face->normal) / face->normal.y;
    sc_hit ceiling;
    return sees_hero_on(cone, place, face) &&
           !sc_cast_ray(&cone->query_world, vec_add_y(place, SAME_HEIGHT),
                        vec_add_y(place, cone->hero_height), &ceiling);
}

/* With room for two cells, so that the false edge where it stops is out of view too. */
static bool may_show(const sc_vision_cone *cone, sc_vec3 place, float radius) {
    const float along = maxf(RING_SPACING, cone->range / MAX_CONE_RINGS);
    const float across = cone->range * to_radians(2 * cone->params.half_angle) / (RAYS - 1);
    return cone->is_in_view == NULL ||
           cone->is_in_view(cone->view, place, radius + 2 * maxf(along, across) + MAX_RISE);
}

/* The watched floors between two heights, highest first. */
static cone_node_t sample_node(const sc_vision_cone *cone, sc_vec3 place, float low, float high) {
    cone_node_t found = {.x = place.x, .z = place.z};
    sc_vec3 from = vec3(place.x, high + cone->hero_height, place.z);
    sc_hit hit;
    for (int32_t i = 0; i < MAX_FACES && found.count < MAX_FLOORS && from.y > low &&
                        sc_cast_ray(&cone->query_world, from, vec3(place.x, low, place.z), &hit);
         i++) {
        const sc_triangle posed = sc_query_triangle(&cone->query_world, hit.triangle);
        const sc_triangle *face = &posed;
        const bool has_headroom = from.y + SAME_HEIGHT - hit.point.y >= cone->hero_height;
        if (has_headroom && is_floor(cone, face) && may_show(cone, hit.point, 0) &&
            sees_hero_on(cone, hit.point, face)) {
            found.spots[found.count++] =
                (cone_floor_t){.y = hit.point.y,
                               .slope_x = -face->normal.x / face->normal.y,
                               .slope_z = -face->normal.z / face->normal.y};
        }
        from.y = hit.point.y - SAME_HEIGHT;
    }
    return found;
}

/* The height of a spot's plane, some way from its node. */
static float plane_height(const cone_node_t *home, const cone_floor_t *own, float x, float z) {
    return own->y + own->slope_x * (x - home->x) + own->slope_z * (z - home->z);
}

/* The spot of `other` that is on the same floor as `own`, or NULL. */
static const cone_floor_t *same_floor(const cone_node_t *home, const cone_floor_t *own,
                                      const cone_node_t *other) {
    const float y = plane_height(home, own, other->x, other->z);
    for (uint32_t i = 0; i < other->count; i++) {
        if (fabsf(other->spots[i].y - y) <= MAX_RISE) {
            return &other->spots[i];
        }
    }
    return NULL;
}

/* ---- The grid ------------------------------------------------------------------------------- */

static void sample_grid(polar_grid_t *grid) {
    const sc_vision_cone *cone = grid->cone;
    const float half_angle = cone->params.half_angle * (1 - EDGE_INSET);
    const float range = cone->range * (1 - EDGE_INSET);
    for (int32_t ray = 0; ray < RAYS; ray++) {
        const float bearing = lerpf(half_angle, -half_angle, (float)ray / (RAYS - 1));
        const sc_vec3 direction = sc_yaw_direction(cone->yaw + bearing);
        for (int32_t ring = 0; ring <= grid->rings; ring++) {
            const float distance = lerpf(FIRST_RING, range, (float)ring / (float)grid->rings);
            const float reach = sqrtf(cone->range * cone->range - distance * distance) + MAX_RISE;
            const sc_vec3 place = vec_mul_add(cone->foot, direction, distance);
            const bool is_wanted = may_show(cone, vec_add_y(place, -reach / 2), reach / 2) ||
                                   may_show(cone, vec_add_y(place, reach / 2), reach / 2);
            grid->nodes[ray][ring] =
                is_wanted ? sample_node(cone, place, place.y - reach, place.y + reach)
                          : (cone_node_t){.x = place.x, .z = place.z};
        }
    }
}

/* How far the highest step beside a spot stands above it. A slope needs no lift, nor does the
 * bevel of a tile, whose plane falls away from the floor round it. */
static float find_lift(const polar_grid_t *grid, int32_t ray, int32_t ring,
                       const cone_floor_t *own) {
    const cone_node_t *home = &grid->nodes[ray][ring];
    float lift = 0;
    for (int32_t i = maxi(ray - 1, 0); i <= mini(ray + 1, RAYS - 1); i++) {
        for (int32_t j = maxi(ring - 1, 0); j <= mini(ring + 1, grid->rings); j++) {
            const cone_node_t *other = &grid->nodes[i][j];
            const cone_floor_t *next = same_floor(home, own, other);
            if (next) {
                const float reached = maxf(plane_height(home, own, other->x, other->z), own->y);
                lift = maxf(lift, next->y - reached);
            }
        }
    }
    return lift > SAME_HEIGHT ? lift : 0;
}

static void lift_over_steps(polar_grid_t *grid) {
    for (int32_t ray = 0; ray < RAYS; ray++) {
        for (int32_t ring = 0; ring <= grid->rings; ring++) {
            cone_node_t *home = &grid->nodes[ray][ring];
            for (uint32_t i = 0; i < home->count; i++) {
                home->spots[i].lift = find_lift(grid, ray, ring, &home->spots[i]);
            }
        }
    }
}

/* ---- Patches -------------------------------------------------------------------------------- */

/* Its corners run out along the left ray and back along the right one. */
typedef struct cone_cell {
    const cone_node_t *nodes[CELL_CORNERS];
    bool outer[CELL_CORNERS]; /* the side from that corner to the next is the grid's edge */
    bool used[CELL_CORNERS][MAX_FLOORS];
} cone_cell_t;

static cone_cell_t cell_at(const polar_grid_t *grid, int32_t ray, int32_t ring) {
    return (cone_cell_t){.nodes = {&grid->nodes[ray][ring], &grid->nodes[ray][ring + 1],
                                   &grid->nodes[ray + 1][ring + 1], &grid->nodes[ray + 1][ring]},
                         .outer = {ray == 0, ring + 1 == grid->rings, ray + 2 == RAYS, false}};
}

/* The last watched point of a spot's floor on the way to another node. */
static sc_cone_corner find_edge(const sc_vision_cone *cone, const cone_node_t *home,
                                const cone_floor_t *own, const cone_node_t *beyond, bool on_rim) {
    sc_vec3 inside = vec3(home->x, own->y, home->z);
    sc_vec3 outside = vec3(beyond->x, own->y, beyond->z);
    for (int32_t i = 0; i < EDGE_HALVINGS; i++) {
        const sc_vec3 middle = vec_lerp(inside, outside, 0.5f);
        const float y = plane_height(home, own, middle.x, middle.z);
        const cone_node_t tried = sample_node(cone, middle, y - MAX_RISE, y + MAX_RISE);
        const cone_floor_t *next = same_floor(home, own, &tried);
        if (next) {
            inside = vec3(middle.x, next->y, middle.z);
        } else {
            outside = middle;
        }
    }
    const float lifted = plane_height(home, own, inside.x, inside.z) + own->lift;
    return (sc_cone_corner){inside, maxf(lifted - inside.y, 0), on_rim};
}

/* Uses up the spots of one floor, going round the cell from its first. */
static void gather_floor(cone_cell_t *square, uint32_t first, uint32_t index,
                         const cone_floor_t **members) {
    members[first] = &square->nodes[first]->spots[index];
    uint32_t last = first;
    for (uint32_t i = first + 1; i < CELL_CORNERS; i++) {
        const cone_node_t *other = square->nodes[i];
        const cone_floor_t *next = same_floor(square->nodes[last], members[last], other);
        next = next ? next : same_floor(square->nodes[first], members[first], other);
        if (next && !square->used[i][next - other->spots]) {
            square->used[i][next - other->spots] = true;
            members[i] = next;
            last = i;
        }
    }
}

static sc_cone_patch make_patch(const sc_vision_cone *cone, const cone_cell_t *square,
                                const cone_floor_t *const *members) {
    sc_cone_patch patch = {0};
    for (uint32_t i = 0; i < CELL_CORNERS; i++) {
        const uint32_t next = (i + 1) % CELL_CORNERS;
        const cone_node_t *from = square->nodes[i];
        const cone_node_t *to = square->nodes[next];
        if (members[i]) {
            patch.corners[patch.count++] = (sc_cone_corner){vec3(from->x, members[i]->y, from->z),
                                                            members[i]->lift, square->outer[i]};
        }
        if (members[i] && !members[next]) {
            patch.corners[patch.count++] = find_edge(cone, from, members[i], to, true);
        } else if (!members[i] && members[next]) {
            patch.corners[patch.count++] =
                find_edge(cone, to, members[next], from, square->outer[i]);
        }
    }
    return patch;
}

static bool fills_cell_level(const cone_floor_t *const *members) {
    for (uint32_t i = 0; i < CELL_CORNERS; i++) {
        if (!members[i] || members[i]->lift > 0 || fabsf(members[i]->y - members[0]->y) > 1e-3f) {
            return false;
        }
    }
    return true;
}

/* Level cells in a row between two rays are handed over as one patch. */
typedef struct cone_row {
    sc_cone_patch_fn *visit;
    void *context;
    sc_cone_patch row; /* of no corners if there is none */
    int32_t next_ring;
} cone_row_t;

static void end_row(cone_row_t *out) {
    if (out->row.count > 0) {
        out->visit(out->context, &out->row);
    }
    out->row.count = 0;
}

static void extend_row(cone_row_t *out, const sc_cone_patch *patch, int32_t ring) {
    if (out->row.count > 0 && out->next_ring == ring &&
        out->row.corners[1].at.y == patch->corners[0].at.y) {
        out->row.corners[1] = patch->corners[1];
        out->row.corners[2] = patch->corners[2];
    } else {
        end_row(out);
        out->row = *patch;
    }
    out->next_ring = ring + 1;
}

static void visit_cell(const polar_grid_t *grid, int32_t ray, int32_t ring, cone_row_t *out) {
    cone_cell_t square = cell_at(grid, ray, ring);
    for (uint32_t first = 0; first < CELL_CORNERS; first++) {
        for (uint32_t i = 0; i < square.nodes[first]->count; i++) {
            if (square.used[first][i]) {
                continue;
            }
            const cone_floor_t *members[CELL_CORNERS] = {NULL};
            gather_floor(&square, first, i, members);
            const sc_cone_patch patch = make_patch(grid->cone, &square, members);
            if (fills_cell_level(members)) {
                extend_row(out, &patch, ring);
            } else {
                out->visit(out->context, &patch);
            }
        }
    }
}

void sc_vision_cone_visit(const sc_vision_cone *cone, sc_cone_patch_fn *visit, void *context) {
    if (cone->range <= 2 * FIRST_RING || cone->params.half_angle <= 0) {
        return;
    }
    polar_grid_t grid;
    grid.cone = cone;
    grid.rings = (int32_t)clampf(ceilf(cone->range / RING_SPACING), MIN_RINGS, MAX_CONE_RINGS);
    sample_grid(&grid);
    lift_over_steps(&grid);
    cone_row_t out = {.visit = visit, .context = context};
    for (int32_t ray = 0; ray + 1 < RAYS; ray++) {
        for (int32_t ring = 0; ring < grid.rings; ring++) {
            visit_cell(&grid, ray, ring, &out);
        }
        end_row(&out);
    }
}
