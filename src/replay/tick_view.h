/* All that a view needs of one tick. It depends on the tick alone, however that was reached. */
#ifndef REPLAY_TICK_VIEW_H
#define REPLAY_TICK_VIEW_H

#include "game/game_state.h"
#include "replay/clip_player.h"

typedef struct level level_t;

enum {
    MAX_TOASTS = 12,
    MAX_RINGS = 12,
    TRAIL_POINTS = 60,
    TRAIL_SPACING = 2, /* ticks between its points */
    ARC_POINTS = 32,
    ARC_SPACING = 4,
    TOAST_KEEP_TICKS = 120, /* after which a toast is dropped */
    RING_TICKS = 45,        /* and a ring */
    LONG_AGO = 1 << 20      /* the age of what has never happened; ages stop here */
};

/* Ages are in ticks, and 0 in the tick of the event. Places are relative to the world's origin. */

/* A recent event, for a toast. */
typedef struct toast {
    sc_event event;
    int32_t age;
} toast_t;

typedef struct noise_ring {
    sc_vec3 centre;
    float radius;
    int32_t age;
    sc_event_kind kind; /* a shout, a thing's noise, or else a footstep */
} noise_ring_t;

/* A guard's last change of mode, for its bubble. One between chase and attack does not count. */
typedef struct mode_change {
    sc_guard_mode from, to;
    bool sees;           /* the hero, at the change or since */
    uint16_t generation; /* of the guard's slot */
    int32_t age;
    int32_t shout_age;
} mode_change_t;

typedef struct hero_effects {
    sc_vec3 focus;               /* the quarter view's target, which eases after the drawn foot */
    sc_vec3 trail[TRAIL_POINTS]; /* of the foot; it starts afresh when the hero is moved */
    uint32_t trail_count;
    int32_t hit_age;         /* since a guard hit it */
    sc_vec3 arc[ARC_POINTS]; /* of its stone, since that was last thrown */
    uint32_t arc_count;
    int32_t arc_age; /* since the stone came down */
} hero_effects_t;

/* Display-only state, which lingers from earlier ticks. It is never hashed. Lists are oldest first,
 * and a full one drops its oldest. */
typedef struct effects_state {
    toast_t toasts[MAX_TOASTS]; /* every kind of event but footsteps */
    noise_ring_t rings[MAX_RINGS];
    uint32_t toast_count, ring_count;
    /* One for each slot that a guard can have; then the clip players, and the heroes' effects. */
    mode_change_t changes[];
} effects_state_t;

typedef struct tick_view {
    const level_t *level;
    sc_game_state *game;
    sc_command commands[SC_MAX_HEROES]; /* that led to this tick */
    bool piloted;                       /* the autopilot gave the first hero's */
    bool placed;                        /* the first hero was put somewhere just before it */
    effects_state_t *effects;
    uint32_t follows; /* the slot of the hero that the viewer has asked to follow */
} tick_view_t;

static inline int32_t tick_view_tick(const tick_view_t *tick_view) {
    return tick_view->game->header->tick;
}

/* The slot of the hero that views follow: the one asked for, or while that is not there, the first
 * that is. */
uint32_t tick_view_followed(const tick_view_t *tick_view);

static inline const sc_hero *tick_view_hero(const tick_view_t *tick_view) {
    return &tick_view->game->heroes[tick_view_followed(tick_view)];
}

static inline int32_t tick_view_hero_actor(const tick_view_t *tick_view) {
    return sc_hero_actor(tick_view_followed(tick_view));
}

static inline const sc_camera *tick_view_camera(const tick_view_t *tick_view) {
    return &tick_view->game->cameras[tick_view_followed(tick_view)];
}

static inline const sc_anim *tick_view_anim(const tick_view_t *tick_view) {
    return &tick_view->game->hero_anims[tick_view_followed(tick_view)];
}

const hero_effects_t *tick_view_hero_effects(const tick_view_t *tick_view, uint32_t slot);

static inline sc_vec3 tick_view_focus(const tick_view_t *tick_view) {
    return tick_view_hero_effects(tick_view, tick_view_followed(tick_view))->focus;
}

/* Steps through those who are present, the heroes first. Start from one of these. */
enum {
    BEFORE_HEROES = SC_HERO - SC_MAX_HEROES,
    BEFORE_GUARDS = -1
};
bool tick_view_next_actor(const tick_view_t *tick_view, int32_t *actor);

/* The chosen guard if it is present, or else the most alert unless that one is calm and far off, or
 * else SC_NO_GUARD. */
int32_t tick_view_watched(const tick_view_t *tick_view, int32_t chosen);

/* The description of the solid that a triangle belongs to, moving or not; NULL if it was added in
 * play. */
const sc_solid_desc *tick_view_solid_of(const tick_view_t *tick_view, uint32_t triangle);

static inline bool tick_view_meets(const tick_view_t *tick_view, const sc_condition *condition) {
    return sc_condition_test(condition, (sc_eval_context){tick_view->game, .self = SC_NO_GUARD})
        .holds;
}

/* A hero's or a guard's own mesh, whose asset is NULL if it has none, and the clips that it plays.
 */
const level_model_t *tick_view_model(const tick_view_t *tick_view, int32_t actor);
const clip_player_t *tick_view_player(const tick_view_t *tick_view, int32_t actor);

static inline motion_cycle_t tick_view_hero_cycle(const tick_view_t *tick_view) {
    const int32_t actor = tick_view_hero_actor(tick_view);
    return clip_player_cycle(tick_view_player(tick_view, actor), tick_view_model(tick_view, actor),
                             tick_view_anim(tick_view));
}

/* One with a state of its own, to copy ticks into. Both levels must outlive it. */
sc_result tick_view_init(tick_view_t *tick_view, const level_t *level, const sc_baked_level *baked,
                         sc_error *error);
void tick_view_release(tick_view_t *tick_view);

/* Both must be of the same baked level. */
void tick_view_copy(tick_view_t *to, const tick_view_t *from);

/* Each is called once the game state holds the new tick. */
void effects_state_start(effects_state_t *effects, const sc_game_state *game);
void effects_state_advance(effects_state_t *effects, const sc_game_state *game, bool placed);
void effects_state_play_clips(const tick_view_t *tick_view);

size_t effects_state_size(const sc_baked_level *baked);

#endif
