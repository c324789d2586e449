/* A run's lifetime, and what can be asked of it as it stands. */
#include <stdlib.h>
#include <string.h>

#include "replay/compare.h"
#include "replay/replay_internal.h"

sc_result run_build_lanes(replay_t *play, level_instance_t *like, setting_list_t versus,
                          sc_error *error) {
    track_t *a = NULL;
    track_t *b = NULL;
    sc_result result =
        lane_create(like, &play->tape, (setting_list_t){0}, play->forward_only, &a, error);
    if (result == SC_OK && versus.count > 0) {
        result = lane_create(a->venue, &play->tape, versus, play->forward_only, &b, error);
    }
    if (result != SC_OK) {
        lane_destroy(a);
        return result;
    }
    lane_destroy(play->lanes[RUN_A]);
    lane_destroy(play->lanes[RUN_B]);
    play->lanes[RUN_A] = a;
    play->lanes[RUN_B] = b;
    return SC_OK;
}

/* Makes a run like `model`, whose tape it takes over. */
static sc_result assemble(replay_t *model, level_instance_t *like, setting_list_t versus,
                          replay_t **made, sc_error *error) {
    replay_t *play = malloc(sizeof *play);
    if (!play) {
        tape_release(&model->tape);
        return SC_NO_MEMORY(error);
    }
    *play = *model;
    const sc_result result = run_build_lanes(play, like, versus, error);
    if (result != SC_OK) {
        run_destroy(play);
        return result;
    }
    *made = play;
    return SC_OK;
}

sc_result run_create(level_t *place, const replay_setup_t *setup, replay_t **made,
                     sc_error *error) {
    const sc_params start = starting_params(place, setup->settings.items, setup->settings.count);
    replay_t model = {.forward_only = setup->forward_only, .overridden = setup->settings.count > 0};
    level_instance_t *site = NULL;
    sc_result result = venue_create(place, &start, &site, error);
    if (result == SC_OK) {
        result = tape_load(&model.tape, place, &start, error);
    }
    if (result == SC_OK) {
        result = assemble(&model, site, setup->versus, made, error);
    }
    venue_release(site);
    return result;
}

static sc_result copy_input(const replay_t *play, setting_list_t versus, replay_t **copy,
                            sc_error *error) {
    replay_t model = {.forward_only = true, .overridden = play->overridden};
    const sc_result result = tape_copy(&model.tape, &play->tape, 0, error);
    if (result != SC_OK) {
        return result;
    }
    return assemble(&model, play->lanes[RUN_A]->venue, versus, copy, error);
}

sc_result run_copy(const replay_t *play, replay_t **copy, sc_error *error) {
    return copy_input(play, run_versus(play), copy, error);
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

sc_result run_copy_for_saving(const replay_t *play, replay_t **copy, sc_error *error) {
    replay_t *made = NULL;
    sc_result result = copy_input(play, (setting_list_t){0}, &made, error);
    if (result == SC_OK) {
        result = copy_wishes(made, play, error);
    }
    if (result != SC_OK) {
        run_destroy(made);
        return result;
    }
    *copy = made;
    return SC_OK;
}

void run_destroy(replay_t *play) {
    if (!play) {
        return;
    }
    for (size_t i = 0; i < play->wish_count; i++) {
        free(play->wishes[i].text);
    }
    free(play->wishes);
    undo_clear(&play->undo);
    lane_destroy(play->lanes[RUN_A]);
    lane_destroy(play->lanes[RUN_B]);
    tape_release(&play->tape);
    free(play);
}

const tick_view_t *run_now(const replay_t *play) {
    return &play->lanes[RUN_A]->head.now;
}

const tick_view_t *run_other(const replay_t *play) {
    return play->lanes[RUN_B] ? &play->lanes[RUN_B]->head.now : NULL;
}

const level_t *run_level(const replay_t *play) {
    return run_now(play)->level;
}

int32_t run_tick(const replay_t *play) {
    return moment_tick(run_now(play));
}

int32_t run_end(const replay_t *play) {
    return play->tape.end;
}

bool run_meets(const replay_t *play, const sc_condition *condition) {
    return moment_meets(run_now(play), condition);
}

uint64_t run_ticks_simulated(const replay_t *play) {
    const track_t *other = play->lanes[RUN_B];
    return play->lanes[RUN_A]->ticks_simulated + (other ? other->ticks_simulated : 0);
}

size_t run_history_size(const replay_t *play) {
    size_t size = play->tape.capacity * sizeof(level_input_t) + undo_size(&play->undo);
    for (int i = 0; i < RUN_SIDES && play->lanes[i] && !play->forward_only; i++) {
        size += sizeof(track_t) + history_size(play->lanes[i]->past);
    }
    return size;
}
