/* One tick of a run: the logged inputs, then the autopilot, the simulation and the effects. */
#include "replay/playhead.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

struct snapshot {
    int32_t tick;
    sc_params params;
    sc_command commands[SC_MAX_HEROES];
    bool piloted;
    sc_event_set events; /* the autopilot and the trees look back at these */
    autopilot_t autopilot;
    char rest[]; /* the effects state, then the game's */
};

static void place_hero(playhead_t *head, const sc_operation *op) {
    head->tick_view.placed = true;
    sc_game_apply(head->game, op, NULL);
}

/* An operation on someone who is not there does nothing: under other tuning they may not be. */
static void take_input(playhead_t *head, const sc_operation *op) {
    tick_view_t *tick_view = &head->tick_view;
    if (op->kind == SC_OP_COMMAND) {
        tick_view->commands[sc_hero_slot(op->actor)] = sc_command_normalize(&op->command);
        tick_view->piloted &= op->actor != SC_HERO;
    } else if (op->kind == SC_OP_AUTOPILOT) {
        tick_view->piloted = tick_view->level->route_count > 0;
        tick_view->commands[0] = (sc_command){0};
    } else if (op->kind == SC_OP_PLACE && op->actor == SC_HERO) {
        place_hero(head, op);
    } else {
        sc_game_apply(head->game, op, NULL);
        sc_params_apply(&head->game->state.params, head->pinned.items, head->pinned.count);
    }
}

static void take_inputs(playhead_t *head, int32_t tick) {
    const input_log_t *input_log = head->input_log;
    head->tick_view.placed = false;
    head->restarted_route = false;
    for (size_t i = input_log_index(input_log, tick);
         i < input_log->inputs.count && input_log_at(input_log, i)->tick == tick; i++) {
        take_input(head, input_log_at(input_log, i));
    }
    if (head->tick_view.placed || (!head->tick_view.piloted && tick > 0)) {
        autopilot_skip_tick(&head->autopilot, head->tick_view.placed);
    }
}

static sc_result start(playhead_t *head, sc_error *error) {
    tick_view_t *tick_view = &head->tick_view;
    const sc_operation *state = tick_view->level->scenario.start_state;
    sc_params params = head->input_log->start;
    sc_params_apply(&params, head->pinned.items, head->pinned.count);
    sc_game_restart(head->game, &params);
    const sc_result result = state ? sc_game_apply(head->game, state, error) : SC_OK;
    head->autopilot = (autopilot_t){0};
    memset(tick_view->commands, 0, sizeof tick_view->commands);
    tick_view->piloted = tick_view->level->route_count > 0;
    take_inputs(head, 0);
    effects_state_start(tick_view->effects, tick_view->game);
    return result;
}

sc_result playhead_init(playhead_t *head, const level_instance_t *instance,
                        const input_log_t *input_log, setting_list_t pinned, sc_error *error) {
    *head = (playhead_t){.input_log = input_log, .pinned = pinned};
    head->tick_view.level = instance->level;
    head->tick_view.effects = calloc(1, effects_state_size(instance->baked));
    if (!head->tick_view.effects) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = sc_game_open(instance->baked, SC_WHOLE_STATE, &head->game, error);
    if (result != SC_OK) {
        return result;
    }
    head->tick_view.game = &head->game->state;
    return start(head, error);
}

void playhead_release(playhead_t *head) {
    sc_game_close(head->game);
    free(head->tick_view.effects);
}

void playhead_rewind(playhead_t *head) {
    start(head, NULL); /* playhead_init has shown that the starting state fits */
}

sc_operation playhead_route_start(const playhead_t *head) {
    const sc_level_desc *desc = &head->tick_view.level->desc;
    return (sc_operation){playhead_tick(head), SC_OP_PLACE, SC_HERO,
                          .at = sc_world_point(desc->world, desc->start)};
}

static void let_autopilot_steer(playhead_t *head, sc_reason *gave_up) {
    head->restarted_route = !autopilot_rejoin(&head->autopilot, &head->tick_view);
    if (head->restarted_route) {
        const sc_operation op = playhead_route_start(head);
        place_hero(head, &op);
    }
    const sc_command command = autopilot_steer(&head->autopilot, &head->tick_view, gave_up);
    head->tick_view.commands[0] = sc_command_normalize(&command);
}

void playhead_step(playhead_t *head) {
    tick_view_t *tick_view = &head->tick_view;
    take_inputs(head, tick_view_tick(tick_view) + 1);
    sc_reason gave_up = {0};
    if (tick_view->piloted) {
        let_autopilot_steer(head, &gave_up);
    }
    sc_game_tick(head->game, tick_view->commands, SC_MAX_HEROES);
    if (gave_up.code == SC_ROUTE_GAVE_UP) {
        tick_view->game->log.actor = SC_HERO;
        sc_log_reason(&tick_view->game->log, gave_up);
    }
    effects_state_advance(tick_view->effects, tick_view->game, tick_view->placed);
    effects_state_play_clips(tick_view);
}

size_t snapshot_size(const sc_baked_level *baked) {
    const size_t size = sizeof(snapshot_t) + effects_state_size(baked) +
                        sc_game_state_max_size(baked, SC_WHOLE_STATE);
    return size + -size % _Alignof(snapshot_t); /* so that they can stand in an array */
}

int32_t snapshot_tick(const snapshot_t *saved) {
    return saved->tick;
}

void playhead_save(const playhead_t *head, snapshot_t *saved) {
    const tick_view_t *tick_view = &head->tick_view;
    const sc_game_state *game = tick_view->game;
    const size_t effects_size = effects_state_size(game->level);
    *saved = (snapshot_t){tick_view_tick(tick_view), game->params, .piloted = tick_view->piloted,
                          .events = game->log.kinds, .autopilot = head->autopilot};
    memcpy(saved->commands, tick_view->commands, sizeof saved->commands);
    memcpy(saved->rest, tick_view->effects, effects_size);
    sc_game_state_pack(game, SC_WHOLE_STATE, saved->rest + effects_size);
}

void playhead_restore(playhead_t *head, const snapshot_t *saved) {
    tick_view_t *tick_view = &head->tick_view;
    sc_game_state *game = &head->game->state;
    const size_t effects_size = effects_state_size(game->level);
    game->params = saved->params;
    game->log.kinds = saved->events;
    tick_view->piloted = saved->piloted;
    head->autopilot = saved->autopilot;
    memcpy(tick_view->commands, saved->commands, sizeof saved->commands);
    memcpy(tick_view->effects, saved->rest, effects_size);
    sc_game_state_unpack(game, SC_WHOLE_STATE, saved->rest + effects_size);
    sc_game_refresh(head->game);
}
