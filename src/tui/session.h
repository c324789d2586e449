/* All that the workbench remembers between keys. actions/ and prompt/ change it; screen/, panels/
 * and views/ draw it. */
#ifndef TUI_SESSION_H
#define TUI_SESSION_H

#include "analysis/audit_job.h"
#include "export/job.h"
#include "replay/autosave.h"
#include "tui/controls.h"
#include "tui/file_watch.h"
#include "tui/prompt/editor.h"
#include "tui/tick_clock.h"
#include "tui/tui.h"
#include "tui/views/views.h"
#include "view/text.h"

/* In the order of their turns on tab, and of their number keys. */
typedef enum panel_kind {
    PANEL_SLIDERS,
    PANEL_WHY,
    PANEL_SIDE,
    PANEL_TREE,
    PANEL_HERO,
    PANEL_MOTION,
    PANEL_EVENTS,
    PANEL_PLOT,
    PANEL_NOTES,
    PANEL_COMPARE,
    PANEL_KINDS,
    NO_PANEL = PANEL_KINDS
} panel_kind_t;

/* What has the keyboard. Time stands still for all but the first. */
typedef enum focus {
    FOCUS_GAME,
    FOCUS_PROMPT,
    FOCUS_FILTER, /* of the sliders */
    FOCUS_HELP,
    FOCUS_TUNING
} focus_t;

/* Who gives the next tick its command. */
typedef enum input_source {
    SOURCE_INPUT_LOG, /* what was played there before, the file's input or the autopilot */
    SOURCE_AMEND,     /* the keys for that one tick, and then the input log again */
    SOURCE_KEYS
} input_source_t;

/* A seek that may take a while, and that a key gives up. */
typedef enum seek_kind {
    SEEK_KIND_NONE,
    SEEK_KIND_TICK,
    SEEK_KIND_EVENT,
    SEEK_KIND_CONDITION
} seek_kind_t;

typedef struct playback {
    bool paused;
    int32_t speed_log2; /* the speed is two to this power */
    tick_clock_t clock;
    input_source_t source;
    bool has_steered; /* so the keys take over again where a replay of them ends */
    seek_kind_t seek;
    sc_event_set sought_events;
    sc_condition sought_condition;
    int32_t mark_from, mark_to; /* NO_TICK until each is set */
} playback_t;

/* The latest refusal or sighting, which would otherwise be gone before it could be read. */
typedef struct last_reason {
    int32_t tick; /* or NO_TICK */
    short_string_t sentence;
} last_reason_t;

typedef struct slider_bank {
    uint32_t *order; /* of the parameters: the level's own picks, the others, those filtered out */
    int32_t picked, shown; /* where the first two of those end */
    int32_t chosen;        /* an index into that */
    char filter[24];
    bool whole_run;
} slider_bank_t;

typedef enum hotspot_kind {
    HOTSPOT_VIEW,     /* `value` is the replay_side_t */
    HOTSPOT_TIMELINE, /* the ticks that it spans */
    HOTSPOT_PANEL,    /* the panel_kind_t */
    HOTSPOT_TAB,      /* the panel_kind_t */
    HOTSPOT_TICK,     /* the tick */
    HOTSPOT_SLIDER,   /* its place in the order */
    HOTSPOT_TRACK,    /* the same */
    HOTSPOT_SPAN
} hotspot_kind_t;

/* A part of the last frame that answers to the mouse. A later one lies over an earlier. */
typedef struct hotspot {
    hotspot_kind_t kind;
    cell_rect_t box;
    int32_t value;
} hotspot_t;

enum {
    MAX_HOTSPOTS = 320
};

typedef struct message {
    char text[2048]; /* empty for none */
    bool is_trouble;
    double until; /* it goes at this time if the run is playing, and otherwise with a key */
} message_t;

/* :audit and :find. One search runs at a time. */
typedef struct search_state {
    audit_job_t *job; /* NULL if none is under way */
    bool is_find;
    uint64_t ticks; /* that it has played */

    sc_condition condition;
    int32_t from;         /* the tick that :find set out from */
    uint64_t fingerprint; /* of the run there */
    int32_t arrival;      /* the tick at which the branch that it found ends; 0 once played */
    uint64_t revision;    /* of the run, with that branch */

    bool has_audit;
    audit_layers_t audit;
} search_state_t;

typedef struct session {
    replay_t *replay;
    console_t *tty;
    const tui_options_t *options;
    double now;
    sc_error error; /* for session_ok */
    bool done;

    focus_t focus;
    controls_t controls;
    key_press_t key_press; /* of the key being acted on */
    uint32_t last_key;
    bool keys_release; /* the terminal says when a key is let go */
    playback_t playback;
    last_reason_t last_reason;
    slider_bank_t sliders;
    editor_t prompt;

    view_kind_t view;
    layer_t layer;
    pan_zoom_t pan_zoom;
    bool as_ghost; /* B is drawn over A, not beside it */
    int32_t guard; /* as chosen; see session_guard */
    panel_kind_t panel;
    int32_t scrolls[PANEL_KINDS];
    sc_field plotted;
    int32_t page, page_scroll; /* of the help, or the format of the tuning */
    terrain_t maps[REPLAY_SIDES];
    raster_view_t raster_view;

    pane_t screen;
    hotspot_t hotspots[MAX_HOTSPOTS];
    int32_t hotspot_count;
    hotspot_t grabbed;     /* by the button that is down */
    input_event_t pointer; /* where it was last seen */

    message_t message;
    short_string_t broken; /* what is wrong with the level's file; empty if nothing */
    file_watch_t watch;
    bool offers_last;        /* until a key is pressed or the demo is well under way */
    bool is_last_run;        /* it is a kept run, which has no level file to watch */
    bool warned_of_desync;   /* from the recorded hashes */
    int32_t tuning_asked;    /* the param_format_t last shown, or -1 */
    archive_name_t recalled; /* the file that :last opened */
    autosave_t saver;
    double save_due; /* when to see to saving again; INFINITY for as soon as the run changes */
    bool has_saved, save_failed;
    export_job_t *render;
    job_progress_t progress;
    search_state_t search;
} session_t;

/* Each replaces the message on show. */
void session_tell(session_t *s, const char *format, ...) SC_PRINTF(2, 3);
void session_warn(session_t *s, const char *format, ...) SC_PRINTF(2, 3);

/* Whether a call that was given `&s->error` succeeded. If not, the error is shown. */
bool session_ok(session_t *s, sc_result result);

bool session_is_running(const session_t *s);

/* The guard whose tree is shown, or SC_NO_GUARD. */
int32_t session_guard(const session_t *s, const tick_view_t *tick_view);

/* The marked ticks, with the present one as the end while only one is marked. False if none are. */
bool session_range(const session_t *s, int32_t *first, int32_t *last);

/* The yaw that leads up the screen in the present view. */
float session_heading(const session_t *s);

/* The level's title and notes, in the language in use. */
const level_text_t *session_level_text(const session_t *s);

/* Forgets all that was drawn of a level, before that is replaced. */
void session_drop_views(session_t *s);

/* Lets a part of a pane of the screen answer to the mouse. */
void session_hotspot(session_t *s, const pane_t *pane, hotspot_t hotspot);

/* In the file's own coordinates, as it would give them: "[1.25, 0, -3]". */
short_string_t place_text(const level_t *level, sc_vec3 local);

/* "jump.coyote=0.2, move.snap=off" */
short_string_t settings_text(setting_list_t settings);

#endif
