/* What tells one state of the search from another: the cell that the hero is in, the phase of what
 * moves near it, and the facts, which are the flags and the like that some condition reads. */
#ifndef ANALYSIS_CELL_KEY_H
#define ANALYSIS_CELL_KEY_H

#include "analysis/route.h"
#include "game/game_state.h"

enum {
    MAX_FACTS = 16384 /* beyond which states are not told apart */
};

typedef struct cell_key {
    uint64_t cell;
    uint64_t site;     /* the cell and the phases */
    uint64_t node;     /* the site and the facts */
    uint32_t progress; /* how far the facts that last are from their starting values */
    int32_t reserve;   /* ticks left on delays and closing doors, and a few more for health */
} cell_key_t;

typedef struct key_rules {
    float width, height; /* of a cell */
    float reach;         /* within which a solid that moves is near */
    sc_array facts;
    sc_array watched;        /* of uint32_t: bodies that a condition names, which are always near */
    sc_box_tree swept_boxes; /* all that each of the level's bodies can occupy */
    int32_t last_timed;      /* the latest tick that a condition names */
    bool has_time_window;    /* a condition that is asked about holds only between two ticks */
    bool watches_health;     /* it is among the facts */
    bool watches_guards;     /* their phases count */
    ability_set_t needed;    /* only because a condition is about them */
} key_rules_t;

/* Whether a condition of the level's own, or one of these, is about a guard. */
bool concerns_guards(const sc_baked_level *level, const sc_condition *const *conditions,
                     uint32_t count);

/* For the level's conditions and these. False if memory ran out; release it either way. */
bool key_rules_init(key_rules_t *rules, const sc_game_state *start, float width,
                    const sc_condition *const *conditions, uint32_t count);
void key_rules_release(key_rules_t *rules);

uint64_t cell_at(const key_rules_t *rules, sc_vec3 foot);

/* Also fills in a value for each fact. */
cell_key_t cell_key_of(const key_rules_t *rules, const sc_game_state *game, int32_t *facts);

/* Whether standing still may give another key. A trigger's delay counts only near a body,
 * unless `minds_far_timers` is set. */
bool is_worth_waiting(const key_rules_t *rules, const sc_game_state *game, bool minds_far_timers);

/* Whether any of the level's bodies ever comes into a box. */
bool is_swept(const key_rules_t *rules, sc_aabb box);

#endif
