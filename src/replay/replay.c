/* A run's lifetime, and what can be asked of it as it stands. */
#include <stdlib.h>
#include <string.h>

#include "replay/compare.h"
#include "replay/replay_internal.h"

sc_result replay_build_tracks(replay_t *play, level_instance_t *like, setting_list_t versus,
                              sc_error *error) {
    track_t *a = NULL;
    track_t *b = NULL;
    sc_result result =
        track_create(like, &play->tape, (setting_list_t){0}, play->forward_only, &a, error);
    if (result == SC_OK && versus.count > 0) {
        result = track_create(a->venue, &play->tape, versus, play->forward_only, &b, error);
    }
    if (result != SC_OK) {
        track_destroy(a);
        return result;
    }
    track_destroy(play->lanes[REPLAY_A]);
    track_destroy(play->lanes[REPLAY_B]);
    play->lanes[REPLAY_A] = a;
    play->lanes[REPLAY_B] = b;
    return SC_OK;
}

/* Makes a run like `model`, whose tape it takes over. */
static sc_result assemble(replay_t *model, level_instance_t *like, setting_list_t versus,
                          replay_t **made, sc_error *error) {
    replay_t *play = malloc(sizeof *play);
    if (!play) {
        input_log_release(&model->tape);
        return SC_NO_MEMORY(error);
    }
    *play = *model;
    const sc_result result = replay_build_tracks(play, like, versus, error);
    if (result != SC_OK) {
        replay_destroy(play);
        return result;
    }
    *made = play;
    return SC_OK;
}

sc_result replay_create(level_t *place, const replay_setup_t *setup, replay_t **made,
                        sc_error *error) {
    const sc_params start = starting_params(place, setup->settings.items, setup->settings.count);
    replay_t model = {.forward_only = setup->forward_only, .overridden = setup->settings.count > 0};
    level_instance_t *site = NULL;
    sc_result result = level_instance_create(place, &start, &site, error);
    if (result == SC_OK) {
        result = input_log_load(&model.tape, place, &start, error);
    }
    if (result == SC_OK) {
        result = assemble(&model, site, setup->versus, made, error);
    }
    level_instance_release(site);
    return result;
}

static sc_result copy_input(const replay_t *play, setting_list_t versus, replay_t **copy,
                            sc_error *error) {
    replay_t model = {.forward_only = true, .overridden = play->overridden};
    const sc_result result = input_log_copy(&model.tape, &play->tape, 0, error);
    if (result != SC_OK) {
        return result;
    }
    return assemble(&model, play->lanes[REPLAY_A]->venue, versus, copy, error);
}

sc_result replay_copy(const replay_t *play, replay_t **copy, sc_error *error) {
    return copy_input(play, replay_versus(play), copy, error);
}

static sc_result copy_wishes(replay_t *to, const replay_t *from, sc_error *error) {
    to->wishes = calloc(from->wish_count + 1, sizeof *to->wishes);
    for (size_t i = 0; to->wishes && i < from->wish_count; i++) {
        to->wishes[to->wish_count++] = from->wishes[i];
        to->wishes[i].text = strdup(from->wishes[i].text);
        if (!to->wishes[i].text) {
            return SC_NO_MEMORY(error);
        }
    }
    return to->wishes ? SC_OK : SC_NO_MEMORY(error);
}

sc_result replay_copy_for_saving(const replay_t *play, replay_t **copy, sc_error *error) {
    replay_t *made = NULL;
    sc_result result = copy_input(play, (setting_list_t){0}, &made, error);
    if (result == SC_OK) {
        result = copy_wishes(made, play, error);
    }
    if (result != SC_OK) {
        replay_destroy(made);
        return result;
    }
    *copy = made;
    return SC_OK;
}

void replay_destroy(replay_t *play) {
    if (!play) {
        return;
    }
    for (size_t i = 0; i < play->wish_count; i++) {
        free(play->wishes[i].text);
    }
    free(play->wishes);
    undo_clear(&play->undo);
    track_destroy(play->lanes[REPLAY_A]);
    track_destroy(play->lanes[REPLAY_B]);
    input_log_release(&play->tape);
    free(play);
}

const tick_view_t *replay_current(const replay_t *play) {
    return &play->lanes[REPLAY_A]->head.now;
}

const tick_view_t *replay_current_b(const replay_t *play) {
    return play->lanes[REPLAY_B] ? &play->lanes[REPLAY_B]->head.now : NULL;
}

const level_t *replay_level(const replay_t *play) {
    return replay_current(play)->level;
}

int32_t replay_tick(const replay_t *play) {
    return tick_view_tick(replay_current(play));
}

int32_t replay_end(const replay_t *play) {
    return play->tape.end;
}

bool replay_meets(const replay_t *play, const sc_condition *condition) {
    return tick_view_meets(replay_current(play), condition);
}

uint64_t replay_ticks_simulated(const replay_t *play) {
    const track_t *other = play->lanes[REPLAY_B];
    return play->lanes[REPLAY_A]->ticks_simulated + (other ? other->ticks_simulated : 0);
}

size_t replay_history_size(const replay_t *play) {
    size_t size = play->tape.capacity * sizeof(level_input_t) + undo_size(&play->undo);
    for (int i = 0; i < REPLAY_SIDES && play->lanes[i] && !play->forward_only; i++) {
        size += sizeof(track_t) + history_size(play->lanes[i]->past);
    }
    return size;
}
