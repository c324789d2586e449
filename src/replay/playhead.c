/* One tick of a run: the logged inputs, then the autopilot, the simulation and the effects. */
#include "replay/playhead.h"

#include <string.h>

struct snapshot {
    int32_t tick;
    sc_params params;
    sc_command command;
    bool piloted;
    uint32_t events; /* the autopilot and the trees look back at these */
    autopilot_t autopilot;
    char rest[]; /* the state, then the effects state */
};

sc_result playhead_init(playhead_t *head, const level_instance_t *instance,
                        const input_log_t *input_log, setting_list_t pinned, sc_error *error) {
    *head = (playhead_t){.input_log = input_log, .pinned = pinned};
    sc_result result = tick_view_init(&head->tick_view, instance->level, instance->game_def, error);
    if (result == SC_OK) {
        result = sc_scratch_create(instance->game_def, &head->scratch, error);
    }
    if (result == SC_OK) {
        playhead_rewind(head);
    }
    return result;
}

void playhead_release(playhead_t *head) {
    sc_scratch_destroy(head->scratch);
    tick_view_release(&head->tick_view);
}

static void place_hero(playhead_t *head, sc_point foot) {
    head->tick_view.placed = true;
    head->tick_view.place = foot;
    sc_place_hero(head->scratch, &head->tick_view.game,
                  sc_world_local(head->tick_view.level->world, foot));
}

static void take_input(playhead_t *head, const level_input_t *input) {
    tick_view_t *tick_view = &head->tick_view;
    switch (input->kind) {
    case LEVEL_INPUT_COMMAND:
        tick_view->command = command_tidy(&input->command);
        tick_view->piloted = false;
        break;
    case LEVEL_INPUT_AUTOPILOT:
        tick_view->piloted = tick_view->level->route_count > 0;
        tick_view->command = (sc_command){0};
        break;
    case LEVEL_INPUT_SETTING:
        sc_params_apply(&tick_view->game.params, &input->setting, 1);
        sc_params_apply(&tick_view->game.params, head->pinned.items, head->pinned.count);
        break;
    case LEVEL_INPUT_PLACE:
        place_hero(head, input->place);
        break;
    }
}

static void take_inputs(playhead_t *head, int32_t tick) {
    const input_log_t *input_log = head->input_log;
    head->tick_view.placed = false;
    for (size_t i = input_log_index(input_log, tick);
         i < input_log->count && input_log->inputs[i].tick == tick; i++) {
        take_input(head, &input_log->inputs[i]);
    }
    if (head->tick_view.placed || (!head->tick_view.piloted && tick > 0)) {
        autopilot_skip_tick(&head->autopilot, head->tick_view.placed);
    }
}

void playhead_rewind(playhead_t *head) {
    tick_view_t *tick_view = &head->tick_view;
    sc_params params = head->input_log->start;
    sc_params_apply(&params, head->pinned.items, head->pinned.count);
    sc_tick_start(head->scratch, &tick_view->game, &params);
    head->autopilot = (autopilot_t){0};
    tick_view->command = (sc_command){0};
    tick_view->piloted = tick_view->level->route_count > 0;
    take_inputs(head, 0);
    effects_state_start(tick_view->effects, &tick_view->game);
}

static void let_autopilot_steer(playhead_t *head) {
    const level_t *level = head->tick_view.level;
    if (!autopilot_rejoin(&head->autopilot, &head->tick_view)) {
        place_hero(head, sc_world_point(level->world, level->spawns.start));
    }
    const sc_command command = autopilot_steer(&head->autopilot, &head->tick_view);
    head->tick_view.command = command_tidy(&command);
}

void playhead_step(playhead_t *head) {
    tick_view_t *tick_view = &head->tick_view;
    take_inputs(head, tick_view_tick(tick_view) + 1);
    if (tick_view->piloted) {
        let_autopilot_steer(head);
    }
    sc_tick(head->scratch, &tick_view->game, &tick_view->command);
    effects_state_advance(tick_view->effects, &tick_view->game, tick_view->placed);
}

size_t snapshot_size(const sc_game_def *game_def) {
    const size_t size = sizeof(snapshot_t) + game_def->state_size + effects_state_size(game_def);
    return size + -size % _Alignof(snapshot_t); /* so that they can stand in an array */
}

int32_t snapshot_tick(const snapshot_t *saved) {
    return saved->tick;
}

void playhead_save(const playhead_t *head, snapshot_t *saved) {
    const tick_view_t *tick_view = &head->tick_view;
    const sc_game_def *game_def = tick_view->game.def;
    *saved = (snapshot_t){tick_view_tick(tick_view), tick_view->game.params,    tick_view->command,
                          tick_view->piloted,        tick_view->game.log.kinds, head->autopilot};
    memcpy(saved->rest, tick_view->game.state, game_def->state_size);
    memcpy(saved->rest + game_def->state_size, tick_view->effects, effects_state_size(game_def));
}

void playhead_restore(playhead_t *head, const snapshot_t *saved) {
    tick_view_t *tick_view = &head->tick_view;
    const sc_game_def *game_def = tick_view->game.def;
    tick_view->game.params = saved->params;
    tick_view->command = saved->command;
    tick_view->piloted = saved->piloted;
    tick_view->game.log.kinds = saved->events;
    head->autopilot = saved->autopilot;
    memcpy(tick_view->game.state, saved->rest, game_def->state_size);
    memcpy(tick_view->effects, saved->rest + game_def->state_size, effects_state_size(game_def));
}
