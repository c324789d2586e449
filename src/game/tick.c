#include "game/tick.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/trig.h"
#include "game/melee.h"
#include "game/triggers.h"

struct sc_scratch {
    sc_query_cache *nearby; /* the hero's */
    sc_guard_scratch *guards;
    sc_query_world space;
    sc_character_capsule bodies[SC_MAX_GUARDS]; /* as the tick began */
    sc_neighbour fellows[SC_MAX_GUARDS];
};

sc_result sc_scratch_create(const sc_game_def *stage, sc_scratch **sim, sc_error *error) {
    *sim = calloc(1, sizeof **sim);
    if (*sim) {
        (*sim)->nearby = sc_query_cache_create();
        (*sim)->guards = sc_guard_scratch_create(stage->garrison);
        if ((*sim)->nearby && (*sim)->guards) {
            return SC_OK;
        }
    }
    sc_scratch_destroy(*sim);
    *sim = NULL;
    return SC_NO_MEMORY(error);
}

void sc_scratch_destroy(sc_scratch *sim) {
    if (sim) {
        sc_query_cache_destroy(sim->nearby);
        sc_guard_scratch_destroy(sim->guards);
        free(sim);
    }
}

/* ---- The hero -------------------------------------------------------------------------------- */

static sc_mover_context mover_context(sc_scratch *sim, sc_game_state *frame) {
    sim->space = sc_game_state_query_world(frame);
    return (sc_mover_context){&frame->params.mover, &sim->space, sim->nearby, &frame->log};
}

void sc_tick_hero(sc_scratch *sim, sc_game_state *frame, const sc_command *command) {
    sc_state *state = frame->state;
    if (!sc_hero_is_absent(&state->hero)) {
        sc_camera_aim(&state->camera, command, state->hero.mover.yaw, &frame->params.camera);
    }
    const sc_hero_context context = {.params = &frame->params,
                                     .mover = mover_context(sim, frame),
                                     .status = &state->status,
                                     .aim = sc_camera_aim_direction(&state->camera),
                                     .guards = sim->bodies,
                                     .guard_count = frame->stage->layout.guard_count};
    sc_hero_tick(&state->hero, command, &context);

    const sc_hero *hero = &state->hero;
    const sc_vitals_input wear = {hero->zone, .flying = hero->mode == SC_MODE_FLY,
                                  .resting = hero->mode == SC_MODE_GROUND};
    const bool was_alive = state->status.health > 0;
    sc_vitals_tick(&state->status, wear, &frame->params.status);
    if (was_alive && state->status.health <= 0) {
        sc_log_reason(&frame->log,
                      (sc_reason){SC_ZONE_KILLED, .value = (float)hero->zone,
                                  .more = {frame->params.status.zones[hero->zone].health},
                                  .at = hero->mover.foot});
    }
}

static void animate_hero(sc_game_state *frame) {
    const sc_hero *hero = &frame->state->hero;
    const sc_anim_input cue = {vec_xz_length(hero->mover.velocity), hero->mover.grounded,
                               sc_hero_action(hero), frame->params.hero.attack_time};
    sc_anim_tick(&frame->state->anim, &cue, &frame->params.anim, &frame->log);
}

void sc_update_camera(sc_game_state *frame, bool cut) {
    const sc_mover *hero = &frame->state->hero.mover;
    const sc_query_world space = sc_game_state_query_world(frame);
    const sc_camera_target subject = {hero->foot, hero->body_y, hero->yaw, hero->radius,
                                      hero->height};
    const sc_camera_context context = {&frame->params.camera, &space, &frame->log};
    if (cut) {
        sc_camera_cut(&frame->state->camera, &subject, &context);
    } else {
        sc_camera_follow(&frame->state->camera, &subject, &context);
    }
}

/* ---- The guards ------------------------------------------------------------------------------ */

static sc_params params_of_guard(const sc_game_state *frame, uint32_t index) {
    return sc_guard_params_for(&frame->stage->layout.guards[index], &frame->params);
}

static void note_guards(sc_scratch *sim, const sc_game_state *frame) {
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        const sc_mover *mover = &frame->state->guards[i].guard.mover;
        sim->bodies[i] = (sc_character_capsule){mover->foot, mover->radius, mover->height};
        sim->fellows[i] = sc_guard_as_neighbour(&frame->state->guards[i].guard);
    }
}

static sc_guard_context guard_context(sc_scratch *sim, sc_game_state *frame, uint32_t index,
                                      const sc_params *own) {
    const sc_game_def *stage = frame->stage;
    const sc_hero *hero = &frame->state->hero;
    const sc_character_capsule body = {hero->mover.foot, hero->mover.radius, hero->mover.height};
    sim->space = sc_game_state_query_world(frame);
    return (sc_guard_context){
        .garrison = stage->garrison,
        .index = index,
        .params = own,
        .space = &sim->space,
        .quarry = {body, hero->noise, hero->noise_kind, hero->lit, sc_hero_is_absent(hero)},
        .guards = sim->bodies,
        .fellows = sim->fellows,
        .guard_count = stage->layout.guard_count,
        .facts = {frame, (int32_t)index},
        .memory = (char *)frame->state + stage->slots[index].memory,
        .reports = frame->reports + stage->slots[index].first_report,
        .scratch = sim->guards,
        .log = &frame->log};
}

static void start_guards(sc_scratch *sim, sc_game_state *frame) {
    note_guards(sim, frame);
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        const sc_params own = params_of_guard(frame, i);
        const sc_guard_context context = guard_context(sim, frame, i, &own);
        frame->log.actor = (int32_t)i;
        sc_guard_start(&frame->state->guards[i].guard, &context);
        sc_anim_start(&frame->state->guards[i].anim, &own.anim);
    }
    frame->log.actor = SC_HERO;
}

bool sc_tick_guard(sc_scratch *sim, sc_game_state *frame, uint32_t index, sc_damage *blow) {
    sc_guard_actor *sentry = &frame->state->guards[index];
    const sc_params own = params_of_guard(frame, index);
    const sc_guard_context context = guard_context(sim, frame, index, &own);
    frame->log.actor = (int32_t)index;
    const bool hit = sc_guard_tick(&sentry->guard, &context, blow);
    frame->log.actor = SC_HERO;

    const sc_mover *mover = &sentry->guard.mover;
    const sc_anim_input cue = {vec_xz_length(mover->velocity), mover->grounded,
                               sentry->guard.swing_ticks > 0 ? SC_MOTION_SMASH : SC_MOTION_IDLE,
                               own.guard.swing_time};
    sc_anim_tick(&sentry->anim, &cue, &own.anim, NULL);
    return hit;
}

static void tick_guards(sc_scratch *sim, sc_game_state *frame) {
    sc_state *state = frame->state;
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        sc_damage blow;
        if (sc_tick_guard(sim, frame, i, &blow)) {
            sc_vitals_hurt(&state->status, (double)blow.damage);
            state->hero.knockback = blow.push;
            state->hero.knockback_ticks = blow.push_ticks;
        }
    }
}

/* ---- The tick -------------------------------------------------------------------------------- */

void sc_place_hero(sc_scratch *sim, sc_game_state *frame, sc_vec3 foot) {
    sc_state *state = frame->state;
    if (state->status.health <= 0) {
        state->status = sc_vitals_full(&frame->params.status);
    }
    const sc_mover_context context = mover_context(sim, frame);
    sc_hero_place(&state->hero, foot, state->hero.mover.yaw, &context);
    sc_update_camera(frame, true);
}

void sc_tick_start(sc_scratch *sim, sc_game_state *frame, const sc_params *params) {
    const sc_game_def *stage = frame->stage;
    frame->params = *params;
    memset(frame->state, 0, stage->state_size);
    memset(frame->reports, 0, stage->report_count * sizeof *frame->reports);
    sc_log_clear(&frame->log);

    frame->state->hero.mover.yaw = stage->layout.start_yaw;
    frame->state->camera.yaw = sc_wrap_degrees(stage->layout.start_yaw);
    sc_place_hero(sim, frame, stage->layout.start);
    sc_anim_start(&frame->state->anim, &frame->params.anim);
    start_guards(sim, frame);
}

void sc_tick_begin(sc_scratch *sim, sc_game_state *frame) {
    sc_log_clear(&frame->log);
    frame->state->tick = frame->state->tick % INT32_MAX + 1; /* a game may run for over a year */
    note_guards(sim, frame);
}

void sc_tick(sc_scratch *sim, sc_game_state *frame, const sc_command *command) {
    const sc_mover_context mover = mover_context(sim, frame);
    sc_tick_begin(sim, frame);
    sc_tick_hero(sim, frame, command);
    sc_melee_tick(frame);
    tick_guards(sim, frame);
    const bool moved_away = sc_triggers_tick(frame, &mover);
    if (moved_away && !command->steer_yaw) {
        frame->state->camera.yaw = frame->state->hero.mover.yaw;
    }
    animate_hero(frame);
    sc_update_camera(frame, moved_away);
}
