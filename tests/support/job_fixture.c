#include "support/job_fixture.h"

#include <ftw.h>
#include <locale.h>
#include <stdlib.h>

#include "support/testing.h"

static short_string_t scratch;

int job_fixture_set_up(void **state) {
    (void)state;
    setlocale(LC_CTYPE, "C.UTF-8");
    scratch = short_string_of("%s/sconce-XXXXXX", P_tmpdir);
    return mkdtemp(scratch.text) == NULL;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

int job_fixture_tear_down(void **state) {
    (void)state;
    return nftw(scratch.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

short_string_t job_fixture_path(const char *name) {
    return short_string_of("%s/%s", scratch.text, name);
}

export_job_t *job_fixture_start(const replay_t *replay, const char *name, const char *options) {
    job_request_t request = job_request_for(replay);
    export_job_t *job = NULL;
    sc_error error;
    if (job_request_set(&request, JOB_OUTPUT, job_fixture_path(name).text, &error) != SC_OK ||
        job_request_parse(&request, options, replay, &error) != SC_OK ||
        job_start(replay, &request, &job, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return job;
}

job_report_t job_fixture_run(const replay_t *replay, const char *name, const char *options) {
    job_report_t report;
    sc_error error;
    if (job_finish(job_fixture_start(replay, name, options), &report, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return report;
}
