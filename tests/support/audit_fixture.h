/* Audits for tests. Every run that one finds is written, read back and judged as `check` would. */
#ifndef TESTS_SUPPORT_AUDIT_FIXTURE_H
#define TESTS_SUPPORT_AUDIT_FIXTURE_H

#include "analysis/audit.h"
#include "support/game_fixture.h"

typedef struct audit_fixture {
    replay_t *replay;
    audit_report_t report;
} audit_fixture_t;

/* The usual options, on one thread. */
audit_options_t test_audit_options(void);

/* `options` may be NULL. */
audit_fixture_t audit_of_text(const char *text, const audit_options_t *options);
void audit_fixture_release(audit_fixture_t *fixture);

/* In the file's own coordinates. NULL if no cell is within a metre. */
const audit_cell_t *cell_nearest(const audit_fixture_t *fixture, sc_point at);

#endif
