/* One tick of a run: the tape's inputs, then the autopilot, the simulation and the afterglow. */
#include "replay/playhead.h"

#include <string.h>

struct snapshot {
    int32_t tick;
    sc_params params;
    sc_command command;
    bool piloted;
    uint32_t events; /* the autopilot and the trees look back at these */
    autopilot_t pilot;
    char rest[]; /* the state, then the afterglow */
};

sc_result playhead_init(playhead_t *head, const level_instance_t *site, const input_log_t *reel,
                        setting_list_t pinned, sc_error *error) {
    *head = (playhead_t){.tape = reel, .pinned = pinned};
    sc_result result = tick_view_init(&head->now, site->level, site->stage, error);
    if (result == SC_OK) {
        result = sc_scratch_create(site->stage, &head->sim, error);
    }
    if (result == SC_OK) {
        playhead_rewind(head);
    }
    return result;
}

void playhead_release(playhead_t *head) {
    sc_scratch_destroy(head->sim);
    tick_view_release(&head->now);
}

static void place_hero(playhead_t *head, sc_point foot) {
    head->now.placed = true;
    head->now.place = foot;
    sc_place_hero(head->sim, &head->now.frame, sc_world_local(head->now.level->world, foot));
}

static void take_input(playhead_t *head, const level_input_t *input) {
    tick_view_t *now = &head->now;
    switch (input->kind) {
    case LEVEL_INPUT_COMMAND:
        now->command = command_tidy(&input->command);
        now->piloted = false;
        break;
    case LEVEL_INPUT_AUTOPILOT:
        now->piloted = now->level->route_count > 0;
        now->command = (sc_command){0};
        break;
    case LEVEL_INPUT_SETTING:
        sc_params_apply(&now->frame.params, &input->setting, 1);
        sc_params_apply(&now->frame.params, head->pinned.items, head->pinned.count);
        break;
    case LEVEL_INPUT_PLACE:
        place_hero(head, input->place);
        break;
    }
}

static void take_inputs(playhead_t *head, int32_t tick) {
    const input_log_t *reel = head->tape;
    head->now.placed = false;
    for (size_t i = input_log_index(reel, tick); i < reel->count && reel->inputs[i].tick == tick;
         i++) {
        take_input(head, &reel->inputs[i]);
    }
    if (head->now.placed || (!head->now.piloted && tick > 0)) {
        autopilot_skip_tick(&head->pilot, head->now.placed);
    }
}

void playhead_rewind(playhead_t *head) {
    tick_view_t *now = &head->now;
    sc_params params = head->tape->start;
    sc_params_apply(&params, head->pinned.items, head->pinned.count);
    sc_tick_start(head->sim, &now->frame, &params);
    head->pilot = (autopilot_t){0};
    now->command = (sc_command){0};
    now->piloted = now->level->route_count > 0;
    take_inputs(head, 0);
    effects_state_start(now->glow, &now->frame);
}

static void let_autopilot_steer(playhead_t *head) {
    const level_t *place = head->now.level;
    if (!autopilot_rejoin(&head->pilot, &head->now)) {
        place_hero(head, sc_world_point(place->world, place->layout.start));
    }
    const sc_command command = autopilot_steer(&head->pilot, &head->now);
    head->now.command = command_tidy(&command);
}

void playhead_step(playhead_t *head) {
    tick_view_t *now = &head->now;
    take_inputs(head, tick_view_tick(now) + 1);
    if (now->piloted) {
        let_autopilot_steer(head);
    }
    sc_tick(head->sim, &now->frame, &now->command);
    effects_state_advance(now->glow, &now->frame, now->placed);
}

size_t snapshot_size(const sc_game_def *stage) {
    const size_t size = sizeof(snapshot_t) + stage->state_size + effects_state_size(stage);
    return size + -size % _Alignof(snapshot_t); /* so that they can stand in an array */
}

int32_t snapshot_tick(const snapshot_t *saved) {
    return saved->tick;
}

void playhead_save(const playhead_t *head, snapshot_t *saved) {
    const tick_view_t *now = &head->now;
    const sc_game_def *stage = now->frame.stage;
    *saved = (snapshot_t){tick_view_tick(now), now->frame.params,    now->command,
                          now->piloted,        now->frame.log.kinds, head->pilot};
    memcpy(saved->rest, now->frame.state, stage->state_size);
    memcpy(saved->rest + stage->state_size, now->glow, effects_state_size(stage));
}

void playhead_restore(playhead_t *head, const snapshot_t *saved) {
    tick_view_t *now = &head->now;
    const sc_game_def *stage = now->frame.stage;
    now->frame.params = saved->params;
    now->command = saved->command;
    now->piloted = saved->piloted;
    now->frame.log.kinds = saved->events;
    head->pilot = saved->pilot;
    memcpy(now->frame.state, saved->rest, stage->state_size);
    memcpy(now->glow, saved->rest + stage->state_size, effects_state_size(stage));
}
