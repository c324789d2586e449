#include "game/track.h"

#include "base/timestep.h"

/* The share of a step that is only rounding, so that 3 m at 1.5 m/s take 120 ticks and not 121. */
static const double TICK_SLACK = 1e-3;

static uint32_t count_legs(const sc_drive_desc *desc) {
    return desc->path_count + (desc->loop && desc->path_count > 0);
}

/* The start comes before the path's own points, and again after them. */
static sc_vec3 point_at(const sc_drive_desc *desc, uint32_t index) {
    return index == 0 || index > desc->path_count ? vec3(0, 0, 0) : desc->path[index - 1];
}

bool sc_track_init(sc_track *track, const sc_drive_desc *desc, sc_arena *arena) {
    const uint32_t legs = count_legs(desc);
    double *distances = sc_arena_alloc(arena, legs + 1, sizeof *distances);
    if (distances == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < legs; i++) {
        distances[i + 1] =
            distances[i] + (double)vec_distance(point_at(desc, i), point_at(desc, i + 1));
    }
    *track = (sc_track){.desc = desc,
                        .distances = distances,
                        .length = legs > 0 ? distances[legs] : fabs((double)desc->turn),
                        .step = (double)desc->speed / SC_TICK_RATE,
                        .wait_ticks = to_ticks(desc->wait),
                        .hold_ticks = to_ticks(desc->hold)};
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

static void turn_by(sc_track_state *state, double degrees) {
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

static bool go_there_and_back(const sc_track *track, sc_track_state *state) {
    const double goal = state->is_wanted ? track->length : 0;
    const double left = goal - state->travelled;
    if (fabs(left) > (1 + TICK_SLACK) * track->step) {
        state->travelled += copysign(track->step, left);
    } else if (left != 0) {
        state->travelled = goal;
        state->rest_ticks = track->wait_ticks;
        state->is_wanted ^= track->moves_while == NULL;
    }
    return left != 0;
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

bool sc_track_advance(const sc_track *track, sc_track_state *state) {
    const bool spins = track->desc->spin != 0;
    if (spins) {
        turn_by(state, (double)track->desc->spin / SC_TICK_RATE);
    }
    if (state->rest_ticks > 0 || track->length == 0) {
        state->rest_ticks -= state->rest_ticks > 0;
        return spins;
    }
    if (stop_on_the_way(track, state)) {
        return true;
    }
    return (track->desc->loop ? go_round(track, state) : go_there_and_back(track, state)) || spins;
}

sc_vec3 sc_track_offset(const sc_track *track, const sc_track_state *state) {
    const double *distances = track->distances;
    uint32_t from = 0;
    uint32_t to = count_legs(track->desc);
    if (state->travelled >= distances[to]) {
        return point_at(track->desc, to);
    }
    while (to - from > 1) {
        const uint32_t middle = (from + to) / 2;
        *(distances[middle] <= state->travelled ? &from : &to) = middle;
    }
    const double along = (state->travelled - distances[from]) / (distances[to] - distances[from]);
    return vec_lerp(point_at(track->desc, from), point_at(track->desc, to), (float)along);
}

float sc_track_yaw(const sc_track *track, const sc_track_state *state) {
    const bool turns = track->desc->turn != 0 && track->length > 0;
    const double along = turns ? fmin(state->travelled / track->length, 1) : 0;
    return (float)(state->turned + along * (double)track->desc->turn);
}
