/* The parts of a game, each running alone. A mover is a game with one hero that nothing can harm,
 * and a group of guards is one with no hero at all. The camera and the animator need no game. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/trig.h"
#include "game/api/api.h"

typedef enum system_kind {
    MOVER_SYSTEM,
    GUARDS_SYSTEM,
    CAMERA_SYSTEM,
    ANIMATOR_SYSTEM
} system_kind_t;

/* The state of a camera or an animator. */
SC_POD_BEGIN
typedef struct lone_state {
    sc_camera camera;
    sc_anim anim;
    uint32_t has_stepped;
    uint32_t solids_off[];
} lone_state_t;
SC_POD_END

struct sc_system {
    system_kind_t kind;
    const sc_world *world;
    sc_game *game;

    bool placed;        /* a mover, since its last step */
    sc_damage *damages; /* one for each of them */

    lone_state_t *state;
    size_t state_size;
    sc_params params;
    sc_log log;
};

static bool check_kind(const sc_system *system, system_kind_t kind, sc_error *error) {
    static const char *const KINDS[] = {"a mover", "a group of guards", "a camera", "an animator"};
    if (system != NULL && system->kind != kind) {
        sc_set_error(error, SC_BAD_ARGUMENT, "this call takes %s, and was given %s", KINDS[kind],
                     KINDS[system->kind]);
        return false;
    }
    return sc_check_not_null(system, "the system", error);
}

/* It takes over the store, which `result` says has been filled in. */
static sc_result wrap_game(system_kind_t kind, sc_game_store *store, sc_result result,
                           sc_system **system, sc_error *error) {
    sc_system *made = calloc(1, sizeof *made);
    sc_damage *damages = sc_arena_alloc(&store->arena, store->desc.guard_count, sizeof *damages);
    result = result == SC_OK && (made == NULL || damages == NULL) ? SC_NO_MEMORY(error) : result;
    if (result == SC_OK) {
        *made = (sc_system){kind, store->desc.world, .damages = damages};
        result = sc_store_open(store, &(sc_capacity){.heroes = kind == MOVER_SYSTEM}, SC_GAMEPLAY,
                               &made->game, error);
    } else {
        sc_store_destroy(store);
    }
    if (result != SC_OK) {
        free(made);
        return result;
    }
    *system = made;
    return SC_OK;
}

static sc_result create_lone(system_kind_t kind, const sc_world *world, sc_system **system,
                             sc_error *error) {
    const size_t words = world != NULL ? ((size_t)sc_world_solid_count(world) + 31) / 32 : 0;
    sc_system *made = calloc(1, sizeof *made);
    if (made != NULL) {
        *made = (sc_system){kind, world, .params = sc_params_default()};
        made->state_size = sizeof *made->state + words * sizeof(uint32_t);
        made->state = calloc(1, made->state_size);
    }
    if (made == NULL || made->state == NULL || sc_log_init(&made->log, 1, 0, error) != SC_OK) {
        sc_destroy(made);
        return SC_NO_MEMORY(error);
    }
    sc_anim_start(&made->state->anim, &made->params.anim);
    *system = made;
    return SC_OK;
}

void sc_destroy(sc_system *system) {
    if (system != NULL) {
        sc_game_destroy(system->game);
        sc_log_release(&system->log);
        free(system->state);
        free(system);
    }
}

/* ---- What every kind takes ------------------------------------------------------------------- */

sc_result sc_set(sc_system *system, const char *name, double value, sc_error *error) {
    if (!sc_check_not_null(system, "the system", error)) {
        return SC_BAD_ARGUMENT;
    }
    if (system->game != NULL) {
        return sc_game_set(system->game, name, value, error);
    }
    sc_setting setting;
    const sc_result read = sc_value_setting((sc_value){name, value}, &setting, error);
    sc_params_apply(&system->params, &setting, read == SC_OK);
    return read;
}

sc_result sc_get(const sc_system *system, const char *name, double *value, sc_error *error) {
    if (!sc_check_not_null(system, "the system", error)) {
        return SC_BAD_ARGUMENT;
    }
    return sc_get_param(system->game != NULL ? &system->game->state.params : &system->params, name,
                        value, error);
}

sc_result sc_switch_solid(sc_system *system, uint32_t solid, bool on, sc_error *error) {
    if (!sc_check_not_null(system, "the system", error)) {
        return SC_BAD_ARGUMENT;
    }
    const uint32_t count = system->world != NULL ? sc_world_solid_count(system->world) : 0;
    if (solid >= count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no solid %u; this system has %u", solid,
                       count);
    }
    if (system->game != NULL) {
        const sc_operation op = {0, SC_OP_SWITCH_SOLID, SC_HERO, .index = (int32_t)solid,
                                 .count = on};
        return sc_game_apply(system->game, &op, error);
    }
    bit_set(system->state->solids_off, solid, !on);
    return SC_OK;
}

size_t sc_state_size(const sc_system *system) {
    if (system == NULL) {
        return 0;
    }
    return system->game != NULL ? sc_game_state_size(system->game)
                                : system->state_size + sizeof(uint64_t);
}

uint64_t sc_state_hash(const sc_system *system) {
    if (system == NULL) {
        return 0;
    }
    return system->game != NULL ? sc_game_state_checksum(&system->game->state)
                                : sc_hash(0, system->state, system->state_size);
}

static bool holds_state(const sc_system *system, const void *state, size_t size, sc_error *error) {
    if (size < sc_state_size(system)) {
        sc_set_error(error, SC_BAD_ARGUMENT, "the state takes %zu bytes, and %zu were given",
                     sc_state_size(system), size);
        return false;
    }
    return sc_check_not_null(system, "the system", error) &&
           sc_check_not_null(state, "the state", error);
}

static uint64_t system_seal(const sc_system *system, const void *state) {
    const sc_point origin = sc_world_origin(system->world);
    const uint64_t seed =
        sc_hash((uint64_t)SC_SIMULATION_VERSION << 8 | system->kind, &origin, sizeof origin);
    return sc_hash(seed, state, system->state_size);
}

sc_result sc_save(const sc_system *system, void *state, size_t size, sc_error *error) {
    if (!holds_state(system, state, size, error)) {
        return SC_BAD_ARGUMENT;
    }
    if (system->game != NULL) {
        return sc_game_save(system->game, state, size, NULL, error);
    }
    const uint64_t seal = system_seal(system, system->state);
    memcpy(state, system->state, system->state_size);
    memcpy((char *)state + system->state_size, &seal, sizeof seal);
    return SC_OK;
}

sc_result sc_restore(sc_system *system, const void *state, size_t size, sc_error *error) {
    if (!holds_state(system, state, size, error)) {
        return SC_BAD_ARGUMENT;
    }
    if (system->game != NULL) {
        const sc_result result = sc_game_restore_state(system->game, state, size, error);
        system->placed &= result != SC_OK;
        return result;
    }
    const uint64_t seal = system_seal(system, state);
    if (memcmp((const char *)state + system->state_size, &seal, sizeof seal) != 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "these bytes were not saved by a system like this one");
    }
    memcpy(system->state, state, system->state_size);
    sc_log_clear(&system->log);
    return SC_OK;
}

static const sc_log *log_of(const sc_system *system) {
    static const sc_log EMPTY = {.events = NULL};
    if (system == NULL) {
        return &EMPTY;
    }
    return system->game != NULL ? &system->game->state.log : &system->log;
}

const sc_event *sc_events(const sc_system *system, uint32_t *count) {
    if (count != NULL) {
        *count = log_of(system)->event_count;
    }
    return log_of(system)->events;
}

const sc_reason *sc_reasons(const sc_system *system, uint32_t *count) {
    if (count != NULL) {
        *count = log_of(system)->reason_count;
    }
    return log_of(system)->reasons;
}

/* ---- The mover ------------------------------------------------------------------------------- */

static sc_result describe_mover(sc_game_store *store, const sc_mover_def *def, sc_error *error) {
    static const sc_value USUAL[] = {{"battery.max", 0}, {"health.invulnerable", 1}};
    if (def->value_count > 0 && !sc_check_not_null(def->values, "`values`", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_value *values =
        sc_arena_alloc(&store->arena, def->value_count + COUNT_OF(USUAL), sizeof *values);
    if (values == NULL) {
        return SC_NO_MEMORY(error);
    }
    memcpy(values, USUAL, sizeof USUAL);
    for (size_t i = 0; i < def->value_count; i++) {
        values[COUNT_OF(USUAL) + i] = def->values[i];
    }
    return sc_store_values(store, values, def->value_count + (uint32_t)COUNT_OF(USUAL), error);
}

sc_result sc_mover_create(const sc_world *world, const sc_mover_def *def, sc_system **mover,
                          sc_error *error) {
    if (!sc_check_not_null(world, "the world", error) ||
        !sc_check_not_null(def, "the definition", error) ||
        !sc_check_not_null(mover, "the place for the mover", error) ||
        !sc_check_position(def->at, def->yaw, "the mover's place or yaw", error) ||
        !sc_check_reserved(def->reserved, COUNT_OF(def->reserved), "the definition", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_game_store *store = sc_store_create();
    if (store == NULL) {
        return SC_NO_MEMORY(error);
    }
    store->desc =
        (sc_level_desc){"A recorded mover", world, .start = sc_world_local(world, def->at),
                        .start_yaw = def->yaw, .pit = -INFINITY};
    return wrap_game(MOVER_SYSTEM, store, describe_mover(store, def, error), mover, error);
}

sc_result sc_mover_step(sc_system *mover, const sc_command *command, sc_figure *figure,
                        sc_error *error) {
    if (!check_kind(mover, MOVER_SYSTEM, error) ||
        !sc_check_not_null(command, "the command", error) ||
        !sc_check_not_null(figure, "the place for the figure", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result result = sc_game_step(mover->game, command, 1, error);
    if (result == SC_OK) {
        *figure = sc_figure_of(mover->game, SC_HERO);
        figure->placed = mover->placed;
        mover->placed = false;
    }
    return result;
}

sc_result sc_mover_put(sc_system *mover, sc_point at, sc_error *error) {
    if (!check_kind(mover, MOVER_SYSTEM, error) || !sc_check_position(at, 0, "the place", error)) {
        return SC_BAD_ARGUMENT;
    }
    mover->placed = true;
    return sc_game_place(mover->game, SC_HERO, at, error);
}

sc_result sc_mover_push(sc_system *mover, sc_vec3 velocity, uint32_t ticks, sc_error *error) {
    if (!check_kind(mover, MOVER_SYSTEM, error) || !sc_check_velocity(velocity, error)) {
        return SC_BAD_ARGUMENT;
    }
    return sc_game_push(mover->game, SC_HERO, velocity, ticks < INT32_MAX ? ticks : INT32_MAX,
                        error);
}

sc_result sc_mover_record(sc_system *mover, sc_writer *write, void *user, sc_error *error) {
    return check_kind(mover, MOVER_SYSTEM, error) ? sc_game_record(mover->game, write, user, error)
                                                  : SC_BAD_ARGUMENT;
}

sc_result sc_mover_end_recording(sc_system *mover, sc_error *error) {
    return check_kind(mover, MOVER_SYSTEM, error) ? sc_game_end_recording(mover->game, error)
                                                  : SC_BAD_ARGUMENT;
}

/* ---- The camera and the animator ------------------------------------------------------------- */

static sc_character_capsule figure_capsule(const sc_system *system, const sc_figure *figure,
                                           const sc_mover_params *params) {
    const float height =
        figure->height > 0 ? figure->height : maxf(params->height, 2 * params->radius);
    return (sc_character_capsule){sc_world_local(system->world, figure->foot),
                                  minf(params->radius, height / 2), height};
}

sc_result sc_camera_create(const sc_world *world, sc_system **camera, sc_error *error) {
    if (!sc_check_not_null(world, "the world", error) ||
        !sc_check_not_null(camera, "the place for the camera", error)) {
        return SC_BAD_ARGUMENT;
    }
    return create_lone(CAMERA_SYSTEM, world, camera, error);
}

sc_result sc_camera_step(sc_system *camera, const sc_figure *hero, const sc_command *aim,
                         sc_shot *shot, sc_error *error) {
    if (!check_kind(camera, CAMERA_SYSTEM, error) || !sc_check_figure(hero, error) ||
        (aim != NULL && !sc_check_command(aim, error)) ||
        !sc_check_not_null(shot, "the place for the shot", error)) {
        return SC_BAD_ARGUMENT;
    }
    lone_state_t *state = camera->state;
    const sc_character_capsule body = figure_capsule(camera, hero, &camera->params.mover);
    const sc_camera_target target = {body.foot, body.foot.y + hero->body_offset,
                                     sc_wrap_degrees(hero->yaw), body.radius, body.height};
    const sc_query_world query_world = {camera->world, .solids_off = state->solids_off};
    const sc_camera_context context = {&camera->params.camera, &query_world, &camera->log};
    const bool cut = hero->placed || !state->has_stepped;
    state->has_stepped = 1;
    state->camera.aim.yaw = cut ? target.yaw : state->camera.aim.yaw;
    sc_log_clear(&camera->log);
    sc_aim_update(&state->camera.aim, aim != NULL ? aim : &(sc_command){0}, target.yaw,
                  context.params);
    (cut ? sc_camera_cut : sc_camera_follow)(&state->camera, &target, &context);
    *shot = sc_shot_of(&state->camera, camera->world, context.params);
    return SC_OK;
}

sc_result sc_animator_create(sc_system **animator, sc_error *error) {
    return sc_check_not_null(animator, "the place for the animator", error)
               ? create_lone(ANIMATOR_SYSTEM, NULL, animator, error)
               : SC_BAD_ARGUMENT;
}

sc_result sc_animator_step(sc_system *animator, const sc_figure *figure, sc_stance *stance,
                           sc_error *error) {
    if (!check_kind(animator, ANIMATOR_SYSTEM, error) || !sc_check_figure(figure, error) ||
        !sc_check_not_null(stance, "the place for the stance", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_params *params = &animator->params;
    const float swing_time =
        figure->action == SC_MOTION_SMASH ? params->guard.swing_time : params->hero.attack_time;
    const sc_anim_input input = {figure->velocity, figure->grounded, figure->action,
                                 .action_time = swing_time};
    sc_log_clear(&animator->log);
    sc_anim_tick(&animator->state->anim, &input, &params->anim, &animator->log);
    *stance = sc_stance_of(&animator->state->anim);
    return SC_OK;
}

/* ---- Guards ---------------------------------------------------------------------------------- */

sc_result sc_guards_create(const sc_world *world, const sc_guard_def *defs, uint32_t count,
                           sc_system **guards, sc_error *error) {
    if (!sc_check_not_null(world, "the world", error) ||
        !sc_check_not_null(defs, "the definitions", error) ||
        !sc_check_not_null(guards, "the place for the guards", error)) {
        return SC_BAD_ARGUMENT;
    }
    if (count == 0 || count > SC_MAX_GUARDS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a group has from 1 to %d guards, not %u",
                       SC_MAX_GUARDS, count);
    }
    sc_game_store *store = sc_store_create();
    if (store == NULL) {
        return SC_NO_MEMORY(error);
    }
    store->desc.world = world;
    return wrap_game(GUARDS_SYSTEM, store, sc_store_guards(store, defs, count, error), guards,
                     error);
}

sc_result sc_guards_step(sc_system *guards, const sc_figure *hero, sc_guard_report *reports,
                         sc_error *error) {
    static const sc_figure NOBODY = {.foot = {0, -SC_MAX_WORLD_DISTANCE, 0},
                                     .action = SC_MOTION_DEAD};
    if (!check_kind(guards, GUARDS_SYSTEM, error) ||
        (hero != NULL && !sc_check_figure(hero, error)) ||
        !sc_check_not_null(reports, "the place for the reports", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_game_state *state = &guards->game->state;
    const sc_figure *figure = hero != NULL ? hero : &NOBODY;
    const sc_target target = {figure_capsule(guards, figure, &state->params.mover), figure->lit,
                              hero == NULL, .in_shadow = !figure->lit};
    const sc_noise noise = {target.body.foot, figure->noise, target.body.height, .maker = SC_HERO};
    state->figure = figure;
    sc_game_tick_guards(guards->game, &target, &noise, guards->damages);
    state->figure = NULL;
    for (uint32_t i = 0; i < state->header->guard_count; i++) {
        const sc_damage *damage = &guards->damages[i];
        reports[i] = (sc_guard_report){.figure = sc_figure_of(guards->game, (int32_t)i),
                                       .mode = state->guards[i].mode,
                                       .sees = state->guards[i].perception.sees,
                                       .hit = damage->push_ticks > 0,
                                       .damage = damage->amount,
                                       .push = damage->push,
                                       .push_ticks = (uint32_t)damage->push_ticks};
    }
    return SC_OK;
}

sc_result sc_guards_stun(sc_system *guards, uint32_t guard, uint32_t ticks, sc_vec3 push,
                         sc_error *error) {
    if (!check_kind(guards, GUARDS_SYSTEM, error) || !sc_check_velocity(push, error)) {
        return SC_BAD_ARGUMENT;
    }
    const uint32_t count = guards->game->state.header->guard_count;
    return guard < count ? sc_game_stun(guards->game, (int32_t)guard, ticks, push, error)
                         : SC_FAIL(error, SC_OUT_OF_RANGE, "there is no guard %u; the group has %u",
                                   guard, count);
}

sc_node_status sc_guards_node(const sc_system *guards, uint32_t guard, uint32_t node) {
    return guards != NULL && guard < SC_MAX_GUARDS
               ? sc_game_node(guards->game, (int32_t)guard, node)
               : SC_SKIPPED;
}
