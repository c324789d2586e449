#include "analysis/audit_job.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/error.h"
#include "replay/edit.h"

struct audit_job {
    replay_t *replay; /* which keeps the level alive */
    sc_game_state game;
    sc_condition condition; /* with no clauses, it is an audit */
    audit_options_t options;
    audit_progress_t progress;
    pthread_t thread;
    atomic_bool is_done;

    sc_result result;
    sc_error error;
    audit_report_t report;
    audit_find_t find;
};

static void *work(void *argument) {
    audit_job_t *job = argument;
    job->result = job->condition.count > 0 ? audit_find(&job->game, &job->condition, &job->options,
                                                        &job->find, &job->error)
                                           : audit_level(replay_level(job->replay), &job->game,
                                                         &job->options, &job->report, &job->error);
    job->is_done = true;
    return NULL;
}

static void destroy(audit_job_t *job) {
    sc_game_state_release(&job->game);
    replay_destroy(job->replay);
    free(job);
}

sc_result audit_job_start(const replay_t *replay, const sc_condition *condition,
                          const audit_options_t *options, audit_job_t **job, sc_error *error) {
    const sc_game_state *game = replay_current(replay)->game;
    audit_job_t *made = calloc(1, sizeof *made);
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    made->condition = condition ? *condition : made->condition;
    made->options = *options;
    made->options.progress = options->progress ? options->progress : &made->progress;
    sc_result result = replay_copy_for_saving(replay, &made->replay, error);
    if (result == SC_OK) {
        result = sc_game_state_init(&made->game, replay_current(made->replay)->game->level, error);
    }
    if (result == SC_OK) {
        sc_game_state_copy(&made->game, game);
        made->game.params = replay_next_params(replay); /* with a slider that has just been moved */
        result = pthread_create(&made->thread, NULL, work, made) == 0 ? SC_OK : SC_NO_MEMORY(error);
    }
    if (result != SC_OK) {
        destroy(made);
        return result;
    }
    *job = made;
    return SC_OK;
}

audit_progress_t *audit_job_progress(audit_job_t *job) {
    return job->options.progress;
}

bool audit_job_is_done(const audit_job_t *job) {
    return job->is_done;
}

sc_result audit_job_finish(audit_job_t *job, audit_report_t *report, audit_find_t *find,
                           sc_error *error) {
    pthread_join(job->thread, NULL);
    if (report) {
        *report = job->report;
    } else {
        audit_report_release(&job->report);
    }
    if (find) {
        *find = job->find;
    } else {
        route_release(&job->find.route);
    }
    const sc_result result = job->result;
    if (result != SC_OK && error) {
        *error = job->error;
    }
    destroy(job);
    return result;
}
