/* The audit: it plays a level with the real controller, and reports what can happen in it. The same
 * level, options and seed give the same report on any number of threads. Every sc_vec3 is relative
 * to the world's origin. */
#ifndef ANALYSIS_AUDIT_H
#define ANALYSIS_AUDIT_H

#include <stdatomic.h>

#include "analysis/route.h"
#include "level/level.h"

#define AUDIT_GOAL_CONDITION "event == goal"

/* ---- What is asked --------------------------------------------------------------------------- */

/* Another thread, or a signal handler, may read the counts and set `cancelled`. */
typedef struct audit_progress {
    _Atomic uint64_t ticks;
    atomic_uint cells, waiting; /* of the search in hand: found, and still to try */
    atomic_bool cancelled;      /* it then stops soon, and reports what it has */
} audit_progress_t;

typedef struct audit_options {
    float cell;      /* metres; 0 for one that suits the capsule */
    uint64_t budget; /* ticks, for all of its searches together */
    uint64_t seed;
    size_t memory; /* bytes that a search may hold */
    uint32_t threads;
    bool surveys; /* goes on once the checks are settled, for all the cells, traps and falls */
    const level_check_t *checks; /* with none: the level's list, or else the usual ones */
    uint32_t check_count;
    audit_progress_t *progress; /* may be NULL */
} audit_options_t;

audit_options_t audit_default_options(void);

/* ---- What is found --------------------------------------------------------------------------- */

/* Why a search ended. */
typedef enum audit_end {
    AUDIT_SETTLED,   /* it found all that it was looking for */
    AUDIT_EXHAUSTED, /* no cell was left to try */
    AUDIT_OUT_OF_TICKS,
    AUDIT_OUT_OF_MEMORY,
    AUDIT_CANCELLED
} audit_end_t;

static inline bool audit_is_cut_short(audit_end_t end) {
    return end != AUDIT_SETTLED && end != AUDIT_EXHAUSTED;
}

/* A run that shows something, from the level's start. */
typedef struct audit_run {
    route_t route;
    bool exists;
    bool has_guards;     /* otherwise they are removed at tick 0 */
    char recording[64];  /* its file's name, without a folder */
    const char *claim;   /* a condition that holds at its last tick */
    const char *without; /* and one that never does; NULL for none */
} audit_run_t;

/* Somewhere that the hero can stand. */
typedef struct audit_cell {
    sc_vec3 foot;
    int32_t tick; /* the earliest found */
    float heat;   /* the share of the patrols' time for which a guard sees it, 0 to 1 */
    bool is_trap;
    bool is_edge; /* of a fall */
} audit_cell_t;

/* Cells from which the goal was not reached; or, in a level with no goal, the start. */
typedef struct audit_trap {
    sc_vec3 at; /* where its run ends */
    sc_aabb bounds;
    uint32_t cell_count;
    uint64_t ticks; /* spent looking for a way out */
    audit_run_t run;
} audit_trap_t;

/* One edge, over which the hero can fall out of the level. */
typedef struct audit_fall {
    sc_vec3 at; /* where its run leaves the ground */
    sc_aabb bounds;
    sc_vec3 outward;     /* a unit vector along x or z */
    ability_set_t needs; /* a jump or flight, if it cannot be walked off */
    uint32_t cell_count;
    audit_run_t run; /* only the longest edges have one */
} audit_fall_t;

typedef enum audit_subject {
    AUDIT_CONDITION,
    AUDIT_GOAL,
    AUDIT_TRIGGER,
    AUDIT_LANTERN,
    AUDIT_TRAPS
} audit_subject_t;

/* How near a search came to what it did not find. */
typedef struct audit_approach {
    sc_vec3 at;
    float distance; /* left to a trigger or a lantern; negative for what has no place */
    bool has_reason;
    sc_reason reason; /* what stopped it */
} audit_approach_t;

typedef struct audit_check {
    audit_subject_t subject;
    uint32_t index;             /* of the trigger or the lantern */
    const char *text, *without; /* as written; each may be NULL */
    uint32_t line;              /* 0 for none */
    bool should_happen;
    bool has_guards; /* in its search */

    bool found;
    bool lacks_goal; /* of traps: the goal was not reached, so they cannot be told */
    audit_end_t end;
    uint64_t ticks;            /* that its search played */
    audit_run_t run;           /* to what was found, or else to the nearest approach */
    audit_approach_t approach; /* if audit_has_approach */
} audit_check_t;

static inline bool audit_has_approach(const audit_check_t *check) {
    return !check->found && check->run.exists;
}

static inline bool audit_is_decided(const audit_check_t *check) {
    return check->found || (check->end == AUDIT_EXHAUSTED && !check->lacks_goal);
}

static inline bool audit_passes(const audit_check_t *check) {
    return audit_is_decided(check) && check->found == check->should_happen;
}

typedef struct audit_report {
    float cell; /* metres */
    uint64_t seed;
    uint64_t ticks;          /* searched, in all */
    audit_end_t end;         /* of the search that gave the cells */
    audit_end_t traps_end;   /* of the searches for a way out of each suspect */
    ability_set_t abilities; /* that the level allows, and were tried */
    bool has_goal;
    bool lacks_goal;      /* it was not reached, so traps cannot be told */
    bool left_out_guards; /* from the search that gave the cells */

    audit_cell_t *cells; /* in order of x */
    audit_check_t *checks;
    audit_trap_t *traps;
    audit_fall_t *falls; /* the longest edge first */
    uint32_t cell_count, check_count, trap_count, fall_count;

    sc_arena arena;
} audit_report_t;

/* From the level's start, under `game`'s baked level and parameters. A search that is cut short is
 * no error. Release the report even after a failure; it keeps no pointer into the level. */
sc_result audit_level(const level_t *level, const sc_game_state *game,
                      const audit_options_t *options, audit_report_t *report, sc_error *error);
void audit_report_release(audit_report_t *report);

/* Whether one of its checks is about traps. */
bool audit_checks_traps(const audit_report_t *report);

/* Whether neither the budget, the memory limit nor a cancellation kept it from an answer. */
bool audit_is_whole(const audit_report_t *report);

/* Those of its checks, traps and falls in turn, whether they exist or not; then NULL. */
audit_run_t *audit_run_at(const audit_report_t *report, uint32_t index);

typedef struct audit_find {
    bool found;
    audit_end_t end;
    uint64_t ticks;
    route_t route; /* if it was found; the condition holds after its last tick */
} audit_find_t;

/* Searches for one condition from `game` as it stands, guards and all. The route has one tick at
 * least. Release it even after a failure. */
sc_result audit_find(const sc_game_state *game, const sc_condition *condition,
                     const audit_options_t *options, audit_find_t *find, sc_error *error);

#endif
