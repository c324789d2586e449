/* Render jobs for tests, each into a scratch folder. */
#ifndef TESTS_SUPPORT_JOB_FIXTURE_H
#define TESTS_SUPPORT_JOB_FIXTURE_H

#include "export/job.h"
#include "view/text.h"

/* A cmocka group's set-up and tear-down, which make and remove the scratch folder. */
int job_fixture_set_up(void **state);
int job_fixture_tear_down(void **state);

short_string_t job_fixture_path(const char *name);

/* Starts rendering into a folder of this name, with options as they are typed. */
export_job_t *job_fixture_start(const replay_t *replay, const char *name, const char *options);

/* The same, to the end. Either fails the test if the job does. */
job_report_t job_fixture_run(const replay_t *replay, const char *name, const char *options);

#endif
