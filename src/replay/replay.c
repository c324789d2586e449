/* A run's lifetime, and what can be asked of it as it stands. */
#include <stdlib.h>
#include <string.h>

#include "replay/compare.h"
#include "replay/replay_internal.h"

sc_result run_build_lanes(run *play, venue *like, setting_list versus, sc_error *error) {
    lane *a = NULL;
    lane *b = NULL;
    sc_result result =
        lane_create(like, &play->tape, (setting_list){0}, play->forward_only, &a, error);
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
static sc_result assemble(run *model, venue *like, setting_list versus, run **made,
                          sc_error *error) {
    run *play = malloc(sizeof *play);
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

sc_result run_create(level *place, const run_setup *setup, run **made, sc_error *error) {
    const sc_params start = starting_params(place, setup->settings.items, setup->settings.count);
    run model = {.forward_only = setup->forward_only, .overridden = setup->settings.count > 0};
    venue *site = NULL;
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

static sc_result copy_input(const run *play, setting_list versus, run **copy, sc_error *error) {
    run model = {.forward_only = true, .overridden = play->overridden};
    const sc_result result = tape_copy(&model.tape, &play->tape, 0, error);
    if (result != SC_OK) {
        return result;
    }
    return assemble(&model, play->lanes[RUN_A]->venue, versus, copy, error);
}

sc_result run_copy(const run *play, run **copy, sc_error *error) {
    return copy_input(play, run_versus(play), copy, error);
}

static sc_result copy_wishes(run *to, const run *from, sc_error *error) {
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

sc_result run_copy_for_saving(const run *play, run **copy, sc_error *error) {
    run *made = NULL;
    sc_result result = copy_input(play, (setting_list){0}, &made, error);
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

void run_destroy(run *play) {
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

const moment *run_now(const run *play) {
    return &play->lanes[RUN_A]->head.now;
}

const moment *run_other(const run *play) {
    return play->lanes[RUN_B] ? &play->lanes[RUN_B]->head.now : NULL;
}

const level *run_level(const run *play) {
    return run_now(play)->level;
}

int32_t run_tick(const run *play) {
    return moment_tick(run_now(play));
}

int32_t run_end(const run *play) {
    return play->tape.end;
}

bool run_meets(const run *play, const sc_condition *condition) {
    return moment_meets(run_now(play), condition);
}

uint64_t run_ticks_simulated(const run *play) {
    const lane *other = play->lanes[RUN_B];
    return play->lanes[RUN_A]->ticks_simulated + (other ? other->ticks_simulated : 0);
}

size_t run_history_size(const run *play) {
    size_t size = play->tape.capacity * sizeof(level_input) + undo_size(&play->undo);
    for (int i = 0; i < RUN_SIDES && play->lanes[i] && !play->forward_only; i++) {
        size += sizeof(lane) + history_size(play->lanes[i]->past);
    }
    return size;
}
