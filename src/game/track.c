#include "game/track.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "game/game_state.h"

/* The share of a step that is only rounding, so that 3 m at 1.5 m/s take 120 ticks and not 121. */
static const double TICK_SLACK = 1e-3;

static const float NEAR_TRAVEL = 16;    /* metres */
static const float RANGE_SLACK = 0.01f; /* metres */

static sc_aabb find_range(const sc_track *track, sc_vec3 home, sc_aabb travel) {
    const float reach = shape_reach(track->shape);
    sc_aabb own = track->shape->bounds;
    if (track->turns) {
        own = (sc_aabb){{-reach, own.low.y, -reach}, {reach, own.high.y, reach}};
    }
    return aabb_grow((sc_aabb){vec_add(home, vec_add(travel.low, own.low)),
                               vec_add(home, vec_add(travel.high, own.high))},
                     RANGE_SLACK);
}

bool sc_track_init(sc_track *track, const sc_solid_desc *solid, const sc_world *shape,
                   sc_arena *arena) {
    const sc_drive_desc *desc = &solid->drive;
    const uint32_t legs = desc->path_count + (desc->loop && desc->path_count > 0);
    sc_vec3 *points = sc_arena_alloc(arena, legs + 1, sizeof *points);
    double *distances = sc_arena_alloc(arena, legs + 1, sizeof *distances);
    if (points == NULL || distances == NULL) {
        return false;
    }
    sc_aabb travel = aabb_around(points[0], 0);
    for (uint32_t i = 0; i < legs; i++) {
        points[i + 1] = i < desc->path_count ? desc->path[i] : points[0];
        distances[i + 1] = distances[i] + (double)vec_distance(points[i], points[i + 1]);
        travel = aabb_union(travel, aabb_around(points[i + 1], 0));
    }
    *track = (sc_track){.desc = desc,
                        .shape = shape,
                        .points = points,
                        .distances = distances,
                        .length = legs > 0 ? distances[legs] : fabs((double)desc->turn),
                        .step = (double)desc->speed / SC_TICK_RATE,
                        .spin_step = (double)desc->spin / SC_TICK_RATE,
                        .leg_count = legs,
                        .turns = desc->turn != 0 || desc->spin != 0,
                        .wait_ticks = to_ticks(desc->wait),
                        .hold_ticks = to_ticks(desc->hold)};
    track->range = find_range(track, solid->pivot, travel);
    track->stays_near = sc_track_moves(track) && aabb_longest_side(travel) <= NEAR_TRAVEL;
    track->shuttles = legs == 1 && !track->turns && desc->rest_count == 0;
    track->runs_alone =
        track->stays_near && desc->moves_while == NULL && desc->present_while == NULL;
    return true;
}

sc_track_state sc_track_start(const sc_track *track) {
    return (sc_track_state){.is_wanted = track->moves_while == NULL};
}

void sc_track_steer(const sc_track *track, sc_track_state *state, bool holds) {
    if (holds || track->desc->hold == 0) {
        state->is_wanted = holds;
        state->hold_ticks = track->hold_ticks;
    } else if (state->travelled == track->length) {
        state->is_wanted &= state->hold_ticks > 0;
        state->hold_ticks -= state->hold_ticks > 0;
    }
}

static inline void turn_by(sc_track_state *state, double degrees) {
    state->turned += degrees;
    if (state->turned > 180 || state->turned <= -180) {
        state->turned -= 360 * ceil((state->turned - 180) / 360);
    }
}

/* A lap that has begun is finished. With no rest, the next one starts within the same tick. */
static bool go_round(const sc_track *track, sc_track_state *state) {
    if (!state->is_wanted && state->travelled == 0) {
        return false;
    }
    state->travelled += track->step;
    const double beyond = state->travelled - track->length;
    if (beyond > -TICK_SLACK * track->step) {
        const bool goes_on = state->is_wanted && track->wait_ticks == 0;
        state->travelled =
            goes_on && beyond > TICK_SLACK * track->step ? fmod(beyond, track->length) : 0;
        state->rest_ticks = track->wait_ticks;
        turn_by(state, (double)track->desc->turn);
    }
    return true;
}

/* A whole step toward the end that it is heading for, unless that is nearer. */
static inline bool cruise(const sc_track *track, sc_track_state *state) {
    const double left = state->is_wanted ? track->length - state->travelled : state->travelled;
    if (left <= (1 + TICK_SLACK) * track->step) {
        return false;
    }
    state->travelled += state->is_wanted ? track->step : -track->step;
    return true;
}

static bool go_there_and_back(const sc_track *track, sc_track_state *state) {
    const double goal = state->is_wanted ? track->length : 0;
    const bool moves = goal != state->travelled;
    if (moves && !cruise(track, state)) {
        state->travelled = goal;
        state->rest_ticks = track->wait_ticks;
        state->is_wanted ^= track->moves_while == NULL;
    }
    return moves;
}

/* Whether this tick's step brings it to a point on the way that has a rest. */
static bool stop_on_the_way(const sc_track *track, sc_track_state *state) {
    const sc_drive_desc *desc = track->desc;
    const bool goes_on = state->is_wanted || (desc->loop && state->travelled > 0);
    const uint32_t count =
        desc->rest_count < desc->path_count ? desc->rest_count : desc->path_count;
    for (uint32_t nth = 0; nth < count; nth++) {
        const uint32_t i = goes_on ? nth : count - 1 - nth;
        const double place = track->distances[i + 1];
        const double ahead = goes_on ? place - state->travelled : state->travelled - place;
        if (desc->rests[i] > 0 && ahead > 0 && ahead <= (1 + TICK_SLACK) * track->step &&
            place > 0 && place < track->length) {
            state->travelled = place;
            state->rest_ticks = to_ticks(desc->rests[i]);
            return true;
        }
    }
    return false;
}

static bool advance_trip(const sc_track *track, sc_track_state *state) {
    if (state->rest_ticks > 0) {
        state->rest_ticks--;
        return false;
    }
    return stop_on_the_way(track, state) ||
           (track->desc->loop ? go_round(track, state) : go_there_and_back(track, state));
}

inline bool sc_track_advance(const sc_track *track, sc_track_state *state) {
    const bool spins = track->spin_step != 0;
    if (spins) {
        turn_by(state, track->spin_step);
    }
    return (track->length > 0 && advance_trip(track, state)) || spins;
}

inline sc_vec3 sc_track_offset(const sc_track *track, const sc_track_state *state) {
    const double *distances = track->distances;
    uint32_t from = 0;
    uint32_t to = track->leg_count;
    if (state->travelled >= distances[to]) {
        return track->points[to];
    }
    while (to - from > 1) {
        const uint32_t middle = (from + to) / 2;
        *(distances[middle] <= state->travelled ? &from : &to) = middle;
    }
    const double along = (state->travelled - distances[from]) / (distances[to] - distances[from]);
    return vec_lerp(track->points[from], track->points[to], (float)along);
}

inline float sc_track_yaw(const sc_track *track, const sc_track_state *state) {
    const bool turns = track->desc->turn != 0 && track->length > 0;
    const double along = turns ? fmin(state->travelled / track->length, 1) : 0;
    return (float)(state->turned + along * (double)track->desc->turn);
}

/* ---- Many at once ---------------------------------------------------------------------------- */

/* Bodies that have a new yaw, and as yet nothing that follows from it. */
typedef struct turn_batch {
    sc_body *bodies[SC_TRIG_BATCH];
    const sc_world *shapes[SC_TRIG_BATCH];
    float yaws[SC_TRIG_BATCH];
} turn_batch_t;

static void finish_turns(const turn_batch_t *batch, size_t count) {
    float sines[SC_TRIG_BATCH];
    float cosines[SC_TRIG_BATCH];
    sc_sin_cos_degrees(batch->yaws, sines, cosines);
    for (size_t i = 0; i < count; i++) {
        batch->bodies[i]->sine = sines[i];
        batch->bodies[i]->cosine = cosines[i];
        body_fit_bounds(batch->bodies[i], batch->shapes[i]);
    }
}

/* Along x alone settles it for most. */
static inline bool is_out_of_reach(const sc_track *track, const sc_aabb *characters) {
    return track->range.low.x > characters->high.x || track->range.high.x < characters->low.x ||
           !aabb_overlaps(track->range, *characters);
}

uint32_t sc_run_clear_tracks(sc_game_state *state, uint32_t first, sc_aabb characters) {
    const sc_track *track = state->level->tracks + first;
    const sc_track *end = state->level->tracks + state->level->movable_count;
    sc_body_state *own = state->body_states + first;
    sc_body *body = state->bodies + first;
    turn_batch_t batch = {.yaws = {0}};
    size_t turned = 0;
    for (; track < end && track->runs_alone && own->slot.present &&
           is_out_of_reach(track, &characters);
         track++, own++, body++) {
        if (track->shuttles && own->track.rest_ticks == 0 && cruise(track, &own->track)) {
            const float along = (float)(own->track.travelled / track->length);
            body->position = vec_mul_add(own->home, track->points[1], along);
            body_fit_bounds(body, track->shape);
            continue;
        }
        if (track->length == 0) {
            turn_by(&own->track, track->spin_step);
            body->yaw = (float)own->track.turned;
        } else if (sc_track_advance(track, &own->track)) {
            body->position = vec_add(own->home, sc_track_offset(track, &own->track));
            body->yaw = sc_track_yaw(track, &own->track);
        } else {
            continue;
        }
        if (!track->turns) {
            body_fit_bounds(body, track->shape);
            continue;
        }
        batch.bodies[turned] = body;
        batch.shapes[turned] = track->shape;
        batch.yaws[turned] = body->yaw;
        if (++turned == SC_TRIG_BATCH) {
            finish_turns(&batch, turned);
            turned = 0;
        }
    }
    if (turned > 0) {
        finish_turns(&batch, turned);
    }
    return (uint32_t)(body - state->bodies);
}
