/* What the core recorded, as sentences in the language in use. Nothing is worked out again here. */
#ifndef VIEW_EXPLAIN_H
#define VIEW_EXPLAIN_H

#include "replay/replay.h"
#include "view/text.h"

/* How much a reason matters, least first. */
typedef enum severity {
    SEVERITY_ROUTINE, /* true of most ticks: a guard too far away to see */
    SEVERITY_NOTABLE, /* something happened: a jump, a landing, a change of mind */
    SEVERITY_DECISIVE /* a refusal or a sighting */
} severity_t;

severity_t reason_severity(sc_reason_code code);

/* Such a reason comes on the press, and again if the buffer forgets the press. */
bool reason_refuses_press(const sc_reason *reason);

/* "No jump: pressed 9 ticks after leaving the ledge; coyote time allows 7." */
short_string_t explain_reason(const tick_view_t *tick_view, const sc_reason *reason);

/* "grik spotted the hero at 2.41 m" */
short_string_t explain_event(const tick_view_t *tick_view, const sc_event *event);

/* A step refused at what nobody would take for a ledge. */
bool is_plain_wall(const sc_event *event);

bool has_toast(const tick_view_t *tick_view, const sc_event *event);

/* "Coyote jump, 0.07 s late", or empty for an event that gets no toast. */
short_string_t toast_text(const tick_view_t *tick_view, const sc_event *event);

/* What a guard says on changing mode ("Spotted!"), or NULL if it says nothing. */
const char *bubble_text(sc_guard_mode from, sc_guard_mode to, bool sees);

/* A node's label ("can attack") and what settled it ("2.41 m > 1.15"), which may be empty. */
short_string_t node_label(const sc_node *node);
short_string_t node_detail(const sc_node_report *report);

/* Calls `emit` with each sentence about a tick, the most severe first. They end with which branch
 * of this guard's tree ran, and why each one before it failed. Other guards are mentioned only
 * where something happened to them. `guard` may be SC_NO_GUARD. */
typedef void explain_fn(void *context, severity_t severity, const char *sentence);
void explain_tick(const tick_view_t *tick_view, int32_t guard, explain_fn *emit, void *context);

/* For a run that has departed from its recorded hashes: where, and the likely cause. */
short_string_t explain_desync(const replay_t *replay);

#endif
