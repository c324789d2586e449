/* A game's own casts and overlaps, against its solids and its actors. */
#include "collision/capsule.h"
#include "collision/cast.h"
#include "game/api/api.h"

enum {
    MAX_APPROACH_STEPS = 64
};

/* Metres. */
static const float MAX_PROBE_SIZE = 1000;
static const float MIN_PROBE_RADIUS = 0.0001f;
static const float ACTOR_TOUCHING = 0.0001f;

static const sc_game_hit NO_HIT = {.solid = SC_NO_SOLID, .actor = SC_NO_ACTOR};

static bool check_probe(const sc_game *game, const sc_probe *probe, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(probe, "the probe", error)) {
        return false;
    }
    if (!(probe->radius >= 0 && probe->radius <= MAX_PROBE_SIZE && probe->length >= 0 &&
          probe->length <= MAX_PROBE_SIZE)) {
        sc_set_error(error, SC_BAD_ARGUMENT, "a probe's radius and length are from 0 to %d m",
                     (int)MAX_PROBE_SIZE);
        return false;
    }
    return sc_check_position(probe->at, 0, "the probe's place", error) &&
           sc_check_reserved(probe->reserved, COUNT_OF(probe->reserved), "the probe", error);
}

static sc_capsule probe_capsule(const sc_game *game, const sc_probe *probe) {
    return (sc_capsule){sc_world_local(game->query_world.world, probe->at), probe->length,
                        probe->length > 0 ? maxf(probe->radius, MIN_PROBE_RADIUS) : probe->radius};
}

/* ---- Actors ---------------------------------------------------------------------------------- */

/* NULL if the probe is to pass through this one. */
static const sc_mover *actor_to_meet(const sc_game *game, const sc_probe *probe, int32_t actor) {
    const sc_mover *mover = probe->actors ? sc_game_state_mover(&game->state, actor) : NULL;
    const bool is_absent =
        mover != NULL && actor < 0 && sc_hero_is_absent(&game->state.heroes[sc_hero_slot(actor)]);
    return mover == NULL || is_absent || sc_actor_id(game, actor) == probe->but ? NULL : mover;
}

/* Its `distance` is the gap between the two surfaces, which is negative where they overlap. */
static sc_sweep_hit measure_to_actor(const sc_capsule *capsule, const sc_mover *mover) {
    const float low = mover->foot.y + mover->radius;
    const float high = mover->foot.y + mover->height - mover->radius;
    const float theirs = clampf(capsule->bottom.y + capsule->length / 2, low, high);
    const float own = clampf(theirs, capsule->bottom.y, capsule->bottom.y + capsule->length);
    const sc_vec3 on_axis = vec3(mover->foot.x, theirs, mover->foot.z);
    const sc_vec3 apart = vec_sub(vec3(capsule->bottom.x, own, capsule->bottom.z), on_axis);
    const sc_vec3 normal = vec_length(apart) > 0 ? vec_normalize(apart) : vec3(0, 1, 0);
    return (sc_sweep_hit){vec_length(apart) - mover->radius - capsule->radius,
                          vec_mul_add(on_axis, normal, mover->radius), normal, 0};
}

static sc_game_hit actor_hit(const sc_game *game, int32_t actor, const sc_sweep_hit *found) {
    return (sc_game_hit){sc_world_point(game->query_world.world, found->point), found->normal,
                         .solid = SC_NO_SOLID, .actor = sc_actor_id(game, actor),
                         .kind = sc_classify_contact(found->normal, &game->state.params.mover)};
}

/* Newton's method, as for triangles: the gap is convex along the way. */
static bool sweep_to_actor(sc_capsule capsule, const sc_sweep *sweep, const sc_mover *mover,
                           sc_sweep_hit *found) {
    const sc_vec3 start = capsule.bottom;
    float swept = 0;
    for (int32_t step = 0; step < MAX_APPROACH_STEPS && swept <= sweep->distance; step++) {
        capsule.bottom = vec_mul_add(start, sweep->direction, swept);
        *found = measure_to_actor(&capsule, mover);
        const float closing = -vec_dot(found->normal, sweep->direction);
        if (closing <= 0) {
            return false;
        }
        if (found->distance <= ACTOR_TOUCHING) {
            found->distance = swept;
            return true;
        }
        swept += found->distance / closing;
    }
    return false;
}

/* ---- Casts ----------------------------------------------------------------------------------- */

static bool sweep_to_solid(const sc_game *game, const sc_capsule *capsule, const sc_sweep *sweep,
                           sc_vec3 end, sc_sweep_hit *found) {
    if (capsule->radius >= MIN_PROBE_RADIUS) {
        sc_sweep_info info;
        return sc_sweep_capsule(&game->query_world, NULL, capsule, sweep, found, &info);
    }
    sc_hit ray;
    const bool met = sc_cast_ray(&game->query_world, capsule->bottom, end, &ray);
    *found = (sc_sweep_hit){ray.fraction * sweep->distance, ray.point, ray.normal, ray.triangle};
    return met;
}

sc_result sc_game_cast(const sc_game *game, const sc_probe *probe, sc_point to, sc_game_hit *hit,
                       sc_error *error) {
    if (!check_probe(game, probe, error) || !sc_check_position(to, 0, "the cast's end", error) ||
        !sc_check_not_null(hit, "the place for the hit", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_capsule capsule = probe_capsule(game, probe);
    const sc_vec3 end = sc_world_local(game->query_world.world, to);
    const float length = vec_distance(capsule.bottom, end);
    sc_sweep sweep = {vec_normalize(vec_sub(end, capsule.bottom)), length, .first_leg = length};
    sc_sweep_hit found;
    *hit = NO_HIT;
    hit->point = to;
    if (sweep_to_solid(game, &capsule, &sweep, end, &found)) {
        *hit = sc_hit_of(game, found.point, found.normal, found.triangle);
        sweep.distance = minf(found.distance, length);
    }
    for (int32_t actor = -SC_MAX_HEROES; actor < (int32_t)game->state.header->guard_count;
         actor++) {
        const sc_mover *mover = actor_to_meet(game, probe, actor);
        if (mover != NULL && sweep_to_actor(capsule, &sweep, mover, &found)) {
            *hit = actor_hit(game, actor, &found);
            sweep.distance = found.distance;
        }
    }
    hit->distance = sweep.distance;
    return SC_OK;
}

/* ---- Overlaps -------------------------------------------------------------------------------- */

typedef struct overlap_query {
    const sc_game *game;
    sc_capsule capsule;
    sc_game_hit *hits;
    uint32_t capacity, count;
} overlap_query_t;

/* Keeps each solid's deepest triangle. */
static bool note_triangle(void *context, uint32_t index, const sc_triangle *triangle) {
    overlap_query_t *overlap = context;
    sc_sweep_hit found;
    if (!sc_overlap_triangle(&overlap->capsule, triangle, &found)) {
        return true;
    }
    sc_game_hit hit = sc_hit_of(overlap->game, found.point, found.normal, index);
    hit.distance = overlap->capsule.radius - found.distance;
    uint32_t place = 0;
    while (place < overlap->count && overlap->hits[place].solid != hit.solid) {
        place++;
    }
    if (place == overlap->count ? place < overlap->capacity
                                : hit.distance > overlap->hits[place].distance) {
        overlap->hits[place] = hit;
        overlap->count += place == overlap->count;
    }
    return true;
}

sc_result sc_game_overlap(const sc_game *game, const sc_probe *probe, sc_game_hit *hits,
                          uint32_t capacity, uint32_t *count, sc_error *error) {
    if (!check_probe(game, probe, error) ||
        !sc_check_not_null(hits, "the place for the hits", error) ||
        !sc_check_not_null(count, "the place for the count", error)) {
        return SC_BAD_ARGUMENT;
    }
    overlap_query_t overlap = {game, probe_capsule(game, probe), hits, capacity, 0};
    const sc_capsule *capsule = &overlap.capsule;
    const sc_aabb box =
        aabb_union(aabb_around(capsule->bottom, capsule->radius),
                   aabb_around(vec_add_y(capsule->bottom, capsule->length), capsule->radius));
    sc_visit_box(&game->query_world, box, note_triangle, &overlap);
    for (int32_t actor = -SC_MAX_HEROES; actor < (int32_t)game->state.header->guard_count;
         actor++) {
        const sc_mover *mover = actor_to_meet(game, probe, actor);
        const sc_sweep_hit found =
            mover != NULL ? measure_to_actor(capsule, mover) : (sc_sweep_hit){.distance = 1};
        if (found.distance <= 0 && overlap.count < capacity) {
            hits[overlap.count] = actor_hit(game, actor, &found);
            hits[overlap.count++].distance = -found.distance;
        }
    }
    *count = overlap.count;
    return SC_OK;
}
