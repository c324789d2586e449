/* The futures that branches have replaced. Each shares its past with the input log in use. */
#ifndef REPLAY_UNDO_H
#define REPLAY_UNDO_H

#include "replay/input_log.h"

enum {
    MAX_UNDO_ENTRIES = 64,
    NO_PARAM = -1
};

typedef struct undo_entry {
    bool is_expectation; /* it only added the run's newest expectation, and the rest is unused */
    int32_t fork;        /* the first tick that differs */
    int32_t tick;        /* on show when it was made */
    int32_t param;       /* whose change made it, or NO_PARAM */
    size_t shared;       /* inputs, before those of `rest` */
    input_log_t rest;
} undo_entry_t;

typedef struct undo_stack {
    /* oldest first, and the oldest go when it is too large */
    undo_entry_t entries[MAX_UNDO_ENTRIES];
    size_t count;
    uint64_t wishes_pushed; /* ever */
} undo_stack_t;

/* Keeps the input log as it is, before a change from `entry.fork` on. It fills in `shared` and
 * `rest`. The steps of one slider at one tick are kept as one branch. */
sc_result undo_push(undo_stack_t *stack, const input_log_t *input_log, undo_entry_t entry,
                    sc_error *error);

/* Notes that an expectation was added, so that it is taken back in its turn. */
void undo_push_expectation(undo_stack_t *stack);

/* Makes the input log as it was before the newest branch. */
sc_result undo_rebuild(const undo_stack_t *stack, const input_log_t *input_log, input_log_t *old,
                       sc_error *error);

void undo_drop_newest(undo_stack_t *stack);
void undo_clear(undo_stack_t *stack);
size_t undo_size(const undo_stack_t *stack);

#endif
