/* Poses bodies, and looks up a triangle whether it is a body's or the world's own. */
#include "collision/body.h"

#include "base/trig.h"
#include "collision/bvh.h"

void sc_body_pose(sc_body *body, const sc_world *shape, sc_vec3 position, float yaw) {
    const bool is_new = body->sine == 0 && body->cosine == 0;
    if (is_new || yaw != body->yaw) {
        body->sine = sc_sin_degrees(yaw);
        body->cosine = sc_cos_degrees(yaw);
    }
    body->position = position;
    body->yaw = yaw;
    body_fit_bounds(body, shape);
}

const sc_body *sc_query_body_of(const sc_query_world *query_world, uint32_t triangle) {
    const uint32_t index = (triangle & ~SC_BODY_TRIANGLE) >> SC_SHAPE_TRIANGLE_BITS;
    const bool is_body = (triangle & SC_BODY_TRIANGLE) != 0 && index < query_world->body_count;
    return is_body ? &query_world->bodies[index] : NULL;
}

/* The world or shape that holds a triangle, and its index there. NULL for one that was remembered
 * from a solid that has since been replaced. */
static const sc_world *owner_of(const sc_query_world *query_world, uint32_t *triangle) {
    const sc_body *body = sc_query_body_of(query_world, *triangle);
    const sc_world *owner = body != NULL ? query_world->shapes[body->shape] : query_world->world;
    *triangle %= body != NULL ? SC_MAX_SHAPE_TRIANGLES : UINT32_MAX;
    return *triangle < owner->triangle_count ? owner : NULL;
}

bool sc_query_has(const sc_query_world *query_world, uint32_t triangle) {
    if (triangle < query_world->world->triangle_count) {
        return query_world_has(query_world, triangle);
    }
    const sc_body *body = sc_query_body_of(query_world, triangle);
    return body != NULL && body->on && owner_of(query_world, &triangle) != NULL;
}

sc_triangle sc_query_triangle(const sc_query_world *query_world, uint32_t triangle) {
    if (triangle < query_world->world->triangle_count) {
        return query_world->world->triangles[triangle];
    }
    const sc_body *body = sc_query_body_of(query_world, triangle);
    const sc_world *shape = owner_of(query_world, &triangle);
    if (body == NULL || shape == NULL) {
        return (sc_triangle){.normal = {0, 1, 0}};
    }
    const sc_triangle *own = &shape->triangles[triangle];
    return (sc_triangle){body_to_world(body, own->a), body_to_world(body, own->b),
                         body_to_world(body, own->c), body_turn(body, own->normal)};
}

int32_t sc_query_solid(const sc_query_world *query_world, uint32_t triangle) {
    if (triangle < query_world->world->triangle_count) {
        return query_world->world->solids[triangle];
    }
    const sc_body *body = sc_query_body_of(query_world, triangle);
    return body != NULL ? body->solid : SC_NO_SOLID;
}

uint8_t sc_query_surface(const sc_query_world *query_world, uint32_t triangle) {
    const sc_world *owner = owner_of(query_world, &triangle);
    return owner != NULL ? owner->surfaces[triangle] : 0;
}

sc_aabb sc_query_solid_bounds(const sc_query_world *query_world, int32_t solid) {
    for (uint32_t i = 0; i < query_world->body_count; i++) {
        if (query_world->bodies[i].solid == solid && query_world->bodies[i].on) {
            return query_world->bodies[i].bounds;
        }
    }
    const bool is_own = (uint32_t)solid < query_world->world->solid_count;
    return is_own ? query_world->world->solid_bounds[solid] : aabb_around(vec3(0, 0, 0), 0);
}
