/* What the panels say of a guard, the hero and its animation. The terminal and the pictures only
 * lay it out. */
#ifndef VIEW_PANELS_H
#define VIEW_PANELS_H

#include "replay/tick_view.h"
#include "view/bt_rows.h"

/* ---- A guard --------------------------------------------------------------------------------- */

/* Its mode, unless it is stunned or has no route to patrol. */
const char *guard_doing(const sc_game_state *game, int32_t guard);

/* "grik · chase" */
short_string_t guard_heading(const sc_game_state *game, int32_t guard);

/* How its running action is getting on. With none, or nowhere to go, what it is doing. */
short_string_t guard_progress(const sc_game_state *game, int32_t guard);

/* The tests of its sight, in the order that they are made. */
enum {
    SIGHT_RANGE,
    SIGHT_ANGLE,
    SIGHT_LINE,
    SIGHT_TESTS
};

typedef struct sight_tests {
    check_t tests[SIGHT_TESTS];
    float seen_time;
} sight_tests_t;

sight_tests_t sight_tests(const sc_game_state *game, int32_t guard);

/* ---- The hero -------------------------------------------------------------------------------- */

typedef struct meter {
    const char *name;
    double value;
    float full;
    int32_t decimals;
    uint32_t colour;
} meter_t;

typedef enum meter_name {
    METER_HEALTH,
    METER_BATTERY,
    METER_SPEED,
    METER_COYOTE,
    METER_BUFFER,
    METER_FLY_HOLD,
    METER_ARM,
    METER_NAMES
} meter_name_t;

meter_t hero_meter(const tick_view_t *tick_view, meter_name_t name);

static inline float meter_fraction(meter_t meter) {
    return meter.full > 0 ? (float)meter.value / meter.full : 0;
}

/* "3.1 m/s · top 4.2" */
short_string_t hero_speed_text(const tick_view_t *tick_view);

/* Whether it is in shadow, and some guard sees less far for that. */
bool hero_is_shaded(const tick_view_t *tick_view, uint32_t slot);

/* What is so of the hero beyond its mode: its zone, its crouch, its lantern. */
typedef struct hero_tag {
    short_string_t text;
    const char *brief; /* empty if it can go unsaid */
    uint32_t colour;
} hero_tag_t;

enum {
    MAX_HERO_TAGS = 5
};

size_t hero_tags(const tick_view_t *tick_view, hero_tag_t tags[MAX_HERO_TAGS]);

typedef struct arm_reading {
    float length, full;
    bool is_blocked;
} arm_reading_t;

arm_reading_t arm_reading(const sc_camera *camera);

/* ---- Its animation --------------------------------------------------------------------------- */

/* The three gaits, and then a place for whichever other state plays or fades. */
enum {
    GRAPH_STATES = SC_MOTION_RUN + 2
};

typedef struct graph_state {
    const char *name;
    uint32_t colour;
    float share; /* of the pose */
} graph_state_t;

typedef struct anim_graph {
    graph_state_t states[GRAPH_STATES];
    int32_t from, to;     /* among those; the same unless it is blending */
    short_string_t blend; /* "walk → run" */
    float weight;
    motion_cycle_t cycle;
} anim_graph_t;

anim_graph_t anim_graph(const tick_view_t *tick_view);

#endif
