/* An audit, or a search for one condition, on a thread of its own. */
#ifndef ANALYSIS_AUDIT_JOB_H
#define ANALYSIS_AUDIT_JOB_H

#include "analysis/audit.h"
#include "replay/replay.h"

typedef struct audit_job audit_job_t;

/* With a condition it is audit_find from the replay's present tick, and with NULL audit_level. The
 * replay may then be changed or destroyed; the options' checks may not. With no progress in the
 * options, it has one of its own. */
sc_result audit_job_start(const replay_t *replay, const sc_condition *condition,
                          const audit_options_t *options, audit_job_t **job, sc_error *error);

audit_progress_t *audit_job_progress(audit_job_t *job);
bool audit_job_is_done(const audit_job_t *job);

/* Waits for it and frees it. What it found goes to the caller, to release even after a failure;
 * either pointer may be NULL. */
sc_result audit_job_finish(audit_job_t *job, audit_report_t *report, audit_find_t *find,
                           sc_error *error);

#endif
