#include "game/solids.h"

#include <stdlib.h>

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"
#include "game/mover/ride.h"

enum {
    MAX_SOLID_SUBSTEPS = 1024, /* of one solid in a tick; beyond that they lengthen */
    CHARACTER_REFIT_TICKS = 16,
    BODY_REFIT_TICKS = 256
};

static const float NEAR = 0.05f;       /* metres round a capsule in which a solid concerns it */
static const float AT_ITS_POST = 0.5f; /* metres */

/* A character near the solid in hand, and how to put it back if that has to wait. */
typedef struct bystander {
    int32_t actor;
    sc_mover *mover;
    sc_mover before;
    bool rides;
} bystander_t;

/* Characters are numbered from 0: the heroes' slots, and then the guards'. */
struct sc_solids_scratch {
    sc_box_tree characters;
    sc_aabb everyone;    /* round them all */
    bool has_conditions; /* among the level's tracks */
    uint32_t bystander_count;
    bystander_t bystanders[];
};

sc_solids_scratch *sc_solids_scratch_create(const sc_baked_level *level) {
    const uint32_t count = level->capacity.heroes + level->guard_capacity;
    sc_solids_scratch *scratch = calloc(1, sizeof *scratch + count * sizeof(bystander_t));
    if (scratch != NULL && !sc_box_tree_init(&scratch->characters, count, NULL, 0)) {
        sc_solids_scratch_destroy(scratch);
        return NULL;
    }
    for (uint32_t i = 0; scratch != NULL && i < level->movable_count; i++) {
        scratch->has_conditions |=
            level->tracks[i].moves_while != NULL || level->tracks[i].present_while != NULL;
    }
    return scratch;
}

void sc_solids_scratch_destroy(sc_solids_scratch *scratch) {
    if (scratch != NULL) {
        sc_box_tree_release(&scratch->characters);
        free(scratch);
    }
}

/* ---- Who is near ----------------------------------------------------------------------------- */

static int32_t actor_of(const sc_game_state *state, uint32_t character) {
    const uint32_t heroes = state->level->capacity.heroes;
    return character < heroes ? sc_hero_actor(character) : (int32_t)(character - heroes);
}

static uint32_t character_of(const sc_game_state *state, int32_t actor) {
    return actor >= 0 ? state->level->capacity.heroes + (uint32_t)actor : sc_hero_slot(actor);
}

static sc_aabb mover_box(const sc_mover *mover) {
    const float reach = mover->radius + NEAR;
    return (sc_aabb){vec_sub(mover->foot, vec3(reach, NEAR, reach)),
                     vec_add(mover->foot, vec3(reach, mover->height + NEAR, reach))};
}

static void note_place(sc_game *game, int32_t actor, const sc_mover *mover) {
    sc_solids_scratch *scratch = game->solids_scratch;
    const sc_aabb box = mover_box(mover);
    sc_box_tree_move(&scratch->characters, character_of(&game->state, actor), box);
    scratch->everyone = aabb_union(scratch->everyone, box);
}

static void list_bystanders(sc_game *game, uint32_t body, sc_aabb box) {
    sc_solids_scratch *scratch = game->solids_scratch;
    sc_box_search search;
    scratch->bystander_count = 0;
    box_search_start(&search, &scratch->characters, box);
    for (uint32_t character = 0; box_search_next(&search, &character);) {
        const int32_t actor = actor_of(&game->state, character);
        sc_mover *mover = sc_game_state_mover(&game->state, actor);
        if (mover == NULL) {
            continue;
        }
        /* In order, so that who is found to be in the way does not depend on the tree. */
        bystander_t *place = &scratch->bystanders[scratch->bystander_count++];
        for (; place > scratch->bystanders && place[-1].actor > actor; place--) {
            *place = place[-1];
        }
        *place = (bystander_t){actor, mover, *mover, sc_mover_rides(mover, body)};
    }
}

static void log_solid_reason(sc_game *game, int32_t actor, int32_t solid, sc_reason reason) {
    sc_log *log = &game->state.log;
    const int32_t usual = log->actor;
    reason.at = sc_game_state_mover(&game->state, actor)->foot;
    log->actor = actor;
    sc_log_reason_about(log, solid, reason);
    log->actor = usual;
}

static sc_eval_result test_while(const sc_game *game, const sc_condition *condition) {
    return sc_condition_test(condition,
                             (sc_eval_context){&game->state, SC_NO_GUARD, .in_play = true});
}

/* ---- Coming and going ------------------------------------------------------------------------ */

void sc_solids_announce(sc_game *game, int32_t solid) {
    for (int32_t actor = -SC_MAX_HEROES; actor < (int32_t)game->state.header->guard_count;
         actor++) {
        sc_mover *mover = sc_game_state_mover(&game->state, actor);
        if (mover != NULL) {
            sc_mover_notice_solid(mover, solid, &game->query_world);
        }
    }
}

void sc_solids_switch(sc_game *game, int32_t solid, bool on) {
    const int32_t body = sc_game_state_body(&game->state, solid);
    const bool comes_on = on && !sc_game_state_solid_is_on(&game->state, solid);
    if (body >= 0) {
        game->state.bodies[body].on = on;
    } else {
        bit_set(game->state.solids_off, (uint32_t)solid, !on);
    }
    if (comes_on) {
        sc_solids_announce(game, solid);
    }
}

static void appear_if_clear(sc_game *game, uint32_t index) {
    const sc_solids_scratch *scratch = game->solids_scratch;
    sc_body *body = &game->state.bodies[index];
    body->on = 1;
    list_bystanders(game, index, body->bounds);
    for (uint32_t i = 0; i < scratch->bystander_count && body->on; i++) {
        const sc_mover *mover = scratch->bystanders[i].mover;
        if (sc_mover_overlaps(mover, index, &game->query_world) ||
            sc_is_inside(&game->query_world, body->solid,
                         vec_add_y(mover->foot, mover->height / 2))) {
            body->on = 0;
            log_solid_reason(game, scratch->bystanders[i].actor, body->solid,
                             (sc_reason){.code = SC_SOLID_KEPT_AWAY});
        }
    }
}

/* ---- Moving ---------------------------------------------------------------------------------- */

/* One body's move in one tick. */
typedef struct trip {
    sc_game *game;
    uint32_t index;
    sc_body from, to;
    float turn;     /* degrees, the short way round */
    float distance; /* that any part of it goes, at most */
    bool crushes;
} trip_t;

/* A guard has no health, and is gone at once. A hero's body is still in the way until it respawns,
 * so that nothing is ever inside a solid. Gives whether the way is now clear. */
static bool crush(const trip_t *trip, const bystander_t *victim, int32_t against) {
    sc_game_state *state = &trip->game->state;
    const int32_t actor = victim->actor;
    const double health = actor < 0 ? state->heroes[sc_hero_slot(actor)].vitals.health : 0;
    if (!trip->crushes || (actor < 0 && (health <= 0 || state->params.vitals.invulnerable))) {
        if (actor >= 0 || health > 0) {
            log_solid_reason(trip->game, actor, trip->from.solid,
                             (sc_reason){SC_SOLID_BLOCKED, .more = {(float)against}});
        }
        return false;
    }
    log_solid_reason(trip->game, actor, trip->from.solid,
                     (sc_reason){SC_CRUSHED, .value = (float)health, .more = {(float)against}});
    state->log.actor = actor;
    sc_log_event(&state->log, (sc_event){SC_EVENT_CRUSH, .value = (float)trip->from.solid,
                                         .at = victim->mover->foot});
    state->log.actor = SC_HERO;
    if (actor < 0) {
        sc_game_hurt_hero(trip->game, sc_hero_slot(actor), health);
    } else {
        sc_slot_empty(&state->guards[actor].slot);
    }
    return actor >= 0;
}

/* The body has just come from `last`. False if someone has no room. */
static bool make_way(const trip_t *trip, const sc_body *last, float step) {
    sc_game *game = trip->game;
    sc_body *body = &game->state.bodies[trip->index];
    bool is_clear = true;
    for (uint32_t i = 0; i < game->solids_scratch->bystander_count; i++) {
        const bystander_t *one = &game->solids_scratch->bystanders[i];
        if (sc_game_state_mover(&game->state, one->actor) == NULL) {
            continue;
        }
        const sc_mover_context context = sc_game_mover_context(game, one->actor);
        if (one->rides) {
            body->on = 0;
            sc_mover_carry(one->mover, last, body, &context);
            body->on = 1;
        }
        int32_t against = SC_NO_SOLID;
        if (!sc_mover_give_way(one->mover, trip->index, step, &context, &against)) {
            is_clear &= crush(trip, one, against);
        }
    }
    return is_clear;
}

/* In substeps of under half a radius, so that it passes through nobody, however thin it is. */
static bool sweep_solid(const trip_t *trip) {
    const sc_solids_scratch *scratch = trip->game->solids_scratch;
    sc_body *body = &trip->game->state.bodies[trip->index];
    const sc_world *shape = sc_baked_shape(trip->game->state.level, body->shape);
    float radius = INFINITY;
    for (uint32_t i = 0; i < scratch->bystander_count; i++) {
        radius = minf(radius, scratch->bystanders[i].mover->radius);
    }
    const int32_t count = (int32_t)minf(2 * trip->distance / radius + 1, MAX_SOLID_SUBSTEPS);
    bool is_clear = true;
    for (int32_t i = 1; i <= count && is_clear; i++) {
        const sc_body last = *body;
        const float along = (float)i / (float)count;
        if (i < count) {
            sc_body_pose(body, shape, vec_lerp(trip->from.position, trip->to.position, along),
                         trip->from.yaw + along * trip->turn);
        } else {
            *body = trip->to;
        }
        sc_game_state_note_body(&trip->game->state, trip->index);
        is_clear = make_way(trip, &last, trip->distance / (float)count);
    }
    return is_clear;
}

/* A guard that is posted on a deck takes its post along. */
static void carry_post(sc_guard *guard, const trip_t *trip, sc_vec3 was_at) {
    if (vec_distance(guard->home, was_at) < AT_ITS_POST) {
        guard->home = body_to_world(&trip->to, body_to_local(&trip->from, guard->home));
        guard->post_yaw = sc_wrap_degrees(guard->post_yaw + trip->turn);
    }
}

static void see_off(const trip_t *trip, const bystander_t *one) {
    sc_game *game = trip->game;
    const float speed = vec_length(one->mover->deck_velocity);
    if (speed > SC_MAX_SPEED) {
        one->mover->deck_velocity = vec_scale(one->mover->deck_velocity, SC_MAX_SPEED / speed);
    }
    note_place(game, one->actor, one->mover);
    if (one->actor >= 0 && one->rides) {
        carry_post(&game->state.guards[one->actor], trip, one->before.foot);
    } else if (one->actor < 0 && !one->rides && one->mover->pushed_by != one->before.pushed_by) {
        const float distance = vec_distance(one->mover->foot, one->before.foot);
        log_solid_reason(game, one->actor, trip->from.solid,
                         (sc_reason){SC_SOLID_PUSHED, .value = distance * SC_TICK_RATE});
    }
}

/* All the way, or not at all. */
static bool move_among_bystanders(const trip_t *trip) {
    sc_game *game = trip->game;
    const sc_solids_scratch *scratch = game->solids_scratch;
    const bool arrived = sweep_solid(trip);
    for (uint32_t i = 0; i < scratch->bystander_count; i++) {
        const bystander_t *one = &scratch->bystanders[i];
        if (arrived) {
            see_off(trip, one);
        } else {
            *one->mover = one->before;
        }
    }
    game->state.bodies[trip->index] = arrived ? trip->to : trip->from;
    sc_game_state_note_body(&game->state, trip->index);
    return arrived;
}

/* False if it has to wait. */
static bool move_body(sc_game *game, uint32_t index, sc_vec3 offset, float yaw, bool crushes) {
    sc_game_state *state = &game->state;
    sc_body *body = &state->bodies[index];
    const sc_world *shape = sc_baked_shape(state->level, body->shape);
    const sc_body from = *body;
    sc_body_pose(body, shape, vec_add(state->body_states[index].home, offset), yaw);
    const float turn = yaw == from.yaw ? 0 : sc_wrap_degrees(yaw - from.yaw);
    const float arc = turn == 0 ? 0 : to_radians(fabsf(turn)) * shape_reach(shape);
    const sc_aabb swept = aabb_grow(aabb_union(from.bounds, body->bounds), arc);
    if (body->on && aabb_overlaps(swept, game->solids_scratch->everyone)) {
        list_bystanders(game, index, swept);
        if (game->solids_scratch->bystander_count > 0) {
            const float distance = vec_distance(from.position, body->position) + arc;
            const trip_t trip = {game, index, from, *body, turn, distance, crushes};
            *body = from;
            return move_among_bystanders(&trip);
        }
    }
    sc_game_state_note_body(state, index);
    return true;
}

static void follow_track(sc_game *game, uint32_t index, const sc_track *track) {
    sc_track_state *now = &game->state.body_states[index].track;
    if (track->moves_while != NULL) {
        sc_track_steer(track, now, test_while(game, track->moves_while).holds);
    }
    sc_track_state next = *now;
    if (!sc_track_advance(track, &next) ||
        move_body(game, index, sc_track_offset(track, &next), sc_track_yaw(track, &next),
                  track->desc->crushes)) {
        *now = next;
    }
}

static void follow_game(sc_game *game, uint32_t index, bool crushes) {
    const sc_body *body = &game->state.bodies[index];
    const sc_body_state *own = &game->state.body_states[index];
    const sc_vec3 goal = vec_add(own->home, own->goal_offset);
    if (goal.x != body->position.x || goal.y != body->position.y || goal.z != body->position.z ||
        own->goal_yaw != body->yaw) {
        move_body(game, index, own->goal_offset, own->goal_yaw, crushes);
    }
}

static void tick_body(sc_game *game, uint32_t index) {
    const sc_baked_level *level = game->state.level;
    if (index >= level->movable_count) {
        follow_game(game, index, false);
        return;
    }
    const sc_track *track = &level->tracks[index];
    sc_body *body = &game->state.bodies[index];
    if (sc_track_moves(track)) {
        follow_track(game, index, track);
    } else {
        follow_game(game, index, track->desc->crushes);
    }
    if (track->present_while == NULL) {
        return;
    }
    if (!test_while(game, track->present_while).holds) {
        body->on = 0;
    } else if (!body->on) {
        appear_if_clear(game, index);
    }
}

/* ---- The tick -------------------------------------------------------------------------------- */

void sc_solids_start(sc_game *game) {
    sc_game_state *state = &game->state;
    const sc_baked_level *level = state->level;
    for (uint32_t i = 0; i < level->desc->solid_count; i++) {
        if (level->desc->solids[i].movable) {
            const uint32_t body = (uint32_t)level->body_of_solid[i];
            bit_set(state->solids_off, i, true);
            sc_game_start_body(game, body, body, (int32_t)i, level->desc->solids[i].pivot);
            state->body_states[body].track = sc_track_start(&level->tracks[body]);
        }
    }
    for (uint32_t i = 0; i < level->movable_count; i++) {
        const sc_condition *condition = level->tracks[i].present_while;
        state->bodies[i].on = condition == NULL || test_while(game, condition).holds;
    }
}

typedef void character_fn(sc_game *game, int32_t actor, sc_mover *mover);

static void for_each_character(sc_game *game, character_fn *step) {
    const sc_state_header *header = game->state.header;
    for (int32_t actor = -(int32_t)header->hero_count; actor < (int32_t)header->guard_count;
         actor++) {
        sc_mover *mover = sc_game_state_mover(&game->state, actor);
        if (mover != NULL) {
            step(game, actor, mover);
        }
    }
}

static void get_ready(sc_game *game, int32_t actor, sc_mover *mover) {
    const bool flies = actor < 0 && game->state.heroes[sc_hero_slot(actor)].mode == SC_MODE_FLY;
    if (sc_mover_is_supported(mover) || flies) {
        mover->deck_velocity = vec3(0, 0, 0);
    }
    mover->pushed_by = 0;
    note_place(game, actor, mover);
}

static void keep_deck_velocity(sc_game *game, int32_t actor, sc_mover *mover) {
    if (!sc_mover_is_supported(mover) && vec_dot(mover->deck_velocity, mover->deck_velocity) > 0) {
        const sc_mover_context context = sc_game_mover_context(game, actor);
        sc_mover_drift(mover, &context);
    }
}

void sc_solids_tick(sc_game *game) {
    sc_game_state *state = &game->state;
    if (state->header->body_count == 0) {
        return;
    }
    game->solids_scratch->everyone = EMPTY_AABB;
    for_each_character(game, get_ready);
    if (state->header->tick % CHARACTER_REFIT_TICKS == 0) {
        sc_box_tree_refit(&game->solids_scratch->characters);
    }
    for (uint32_t i = 0; i < state->header->body_count; i++) {
        if (i < state->level->movable_count && state->level->tracks[i].runs_alone) {
            i = sc_run_clear_tracks(state, i, game->solids_scratch->everyone);
        }
        if (i < state->header->body_count && state->body_states[i].slot.present) {
            tick_body(game, i);
        }
    }
    for_each_character(game, keep_deck_velocity);
    if (state->header->tick % BODY_REFIT_TICKS == 0) {
        sc_box_tree_refit(&state->body_tree);
    }
}

/* ---- What did not happen --------------------------------------------------------------------- */

static void explain_condition(sc_game *game, int32_t actor, int32_t solid,
                              const sc_condition *condition, sc_reason_code code) {
    const sc_eval_result result = test_while(game, condition);
    if (!result.holds) {
        log_solid_reason(game, actor, solid,
                         (sc_reason){code, .value = (float)result.value,
                                     .limit = (float)result.limit, .more = {(float)result.clause}});
    }
}

/* Of a body that has stopped the hero as a wall. One is enough, since a door may have two leaves.
 */
static void explain_moving(sc_game *game, uint32_t slot, uint32_t body, const sc_capsule *near) {
    const sc_mover *mover = &game->state.heroes[slot].mover;
    const sc_body *wall = &game->state.bodies[body];
    sc_sweep_hit hit;
    if (mover->refusal_debounce_ticks == 0 || !wall->on || sc_mover_rides(mover, body) ||
        wall->bounds.high.y <= mover->foot.y + mover->height ||
        !sc_overlap_body(&game->query_world, body, near, &hit)) {
        return;
    }
    const int32_t actor = sc_hero_actor(slot);
    const sc_track *track = &game->state.level->tracks[body];
    sc_track_state next = game->state.body_states[body].track;
    const bool is_midway = next.travelled > 0 && next.travelled < track->length;
    const int32_t pause = is_midway ? next.rest_ticks : 0;
    if ((is_midway || sc_track_advance(track, &next)) &&
        !sc_log_find(&game->state.log, SC_SOLID_MOVING, actor)) {
        log_solid_reason(game, actor, wall->solid,
                         (sc_reason){SC_SOLID_MOVING, .value = (float)pause * SC_DT});
    }
}

void sc_solids_explain(sc_game *game, uint32_t slot) {
    const sc_game_state *state = &game->state;
    const sc_mover *mover = &state->heroes[slot].mover;
    const bool is_stopped = mover->refusal_debounce_ticks > 0 && state->level->movable_count > 0;
    if (!game->solids_scratch->has_conditions && !is_stopped) {
        return;
    }
    const int32_t actor = sc_hero_actor(slot);
    const sc_capsule near = {vec_add_y(mover->foot, mover->radius),
                             mover->height - 2 * mover->radius, mover->radius + NEAR};
    sc_box_search search;
    box_search_start(&search, game->query_world.body_tree, mover_box(mover));
    for (uint32_t i = 0; box_search_next(&search, &i);) {
        if (i >= state->level->movable_count || !state->body_states[i].slot.present) {
            continue;
        }
        const sc_body *body = &state->bodies[i];
        const sc_track *track = &state->level->tracks[i];
        const bool is_held = body->on && state->body_states[i].track.travelled == 0;
        const bool rides = sc_mover_rides(mover, i);
        const bool is_step = body->bounds.high.y - mover->foot.y <= state->params.mover.step_height;
        const sc_condition *holding = is_held && (rides || !is_step) ? track->moves_while : NULL;
        const sc_condition *condition = body->on ? holding : track->present_while;
        sc_sweep_hit hit;
        if (condition != NULL && sc_overlap_body(&game->query_world, i, &near, &hit)) {
            const sc_reason_code held = rides ? SC_SOLID_IDLE : SC_SOLID_SHUT;
            explain_condition(game, actor, body->solid, condition,
                              is_held ? held : SC_SOLID_ABSENT);
        }
        explain_moving(game, slot, i, &near);
    }
}
