/* A guard: it senses, its tree chooses, and the chosen action drives its capsule. */
#ifndef SC_GAME_GUARD_GUARD_H
#define SC_GAME_GUARD_GUARD_H

#include "game/actor.h"
#include "game/bt/behaviour_tree.h"

enum {
    SC_GUARD_MODES = SC_GUARD_ATTACK + 1,
    SC_MAX_CRUMBS = 64,
    SC_MAX_WAYPOINTS = 32
};

extern const char *const SC_GUARD_MODE_NAMES[SC_GUARD_MODES];

SC_POD_BEGIN
typedef struct sc_perception {
    uint32_t target;     /* the hero that the rest is about */
    float distance;      /* to it */
    float angle;         /* off its facing, 0 to 180 */
    float seen_time;     /* seconds */
    sc_vec3 place;       /* where it last saw or heard the hero */
    int32_t place_age;   /* ticks since then */
    int32_t extra_ticks; /* added to its memory of the place, while a path leads it nearer */
    int32_t echo_ticks;  /* left until the next footstep is due, after hearing one */
    sc_vec3 told_place;  /* by a shout that it has yet to act on */
    uint32_t told_by;    /* 1 more than the guard that shouted; 0 for none */
    bool sees, heard;    /* in this tick */
    bool remembers;
    bool by_sight; /* whether `place` was seen, not heard */
} sc_perception;

typedef enum sc_follow_mode {
    SC_FOLLOW_UNPLANNED,
    SC_FOLLOW_STRAIGHT,
    SC_FOLLOW_DETOUR,  /* the points lead to the goal */
    SC_FOLLOW_PARTIAL, /* they lead nearer to it */
    SC_FOLLOW_DEAD_END /* it can get no nearer */
} sc_follow_mode;

/* The path that it is following. */
typedef struct sc_path_follower {
    sc_follow_mode kind;
    sc_vec3 goal; /* as it was when the path was planned */
    sc_vec3 points[SC_MAX_WAYPOINTS];
    uint32_t count, next;
    uint32_t narrow;        /* a bit for each point, if the stretch that leads to it is */
    sc_vec3 progress_point; /* where it last made progress */
    float stuck_distance;   /* the distance it has tried to walk since */
} sc_path_follower;

/* Whether walking is getting it anywhere. */
typedef struct sc_progress {
    float gain;         /* metres toward what it was walking at, since it last made progress */
    int32_t idle_ticks; /* since then */
    int32_t rest_ticks; /* once stuck: above 0 it rests, and below 0 it is trying again */
    bool stuck;
    bool blocked; /* it can get no nearer, for whatever reason */
    bool on_path; /* the straight way to this goal was barred */
    uint8_t unused;
} sc_progress;

/* A dash, found by trying it first, that gets it out of where it is wedged. */
typedef struct sc_escape {
    sc_vec3 wish;
    int32_t ticks;       /* left */
    int32_t jumps;       /* 1 until it has jumped */
    uint32_t next_check; /* by its clock */
} sc_escape;

/* Its standing among other guards that want the same ground. */
typedef struct sc_right_of_way {
    sc_vec3 toward; /* where it last tried to walk, */
    float speed;    /* and how fast */
    int32_t priority;
    int32_t seniority;     /* ticks on its way, since it last arrived anywhere or gave in */
    int32_t blocked_ticks; /* by a guard of lower priority */
    uint32_t depth;        /* 0 unless it is giving way; 1 more than its asker's */
    uint32_t asker;        /* the guard that it is giving way to, */
    uint32_t leader;       /* and the one at the back of that queue */
    bool walks;
    bool held_up; /* by one that is trying to walk too */
    bool waits;   /* at the mouth of a passage */
    uint8_t unused;
} sc_right_of_way;

typedef struct sc_guard {
    /* These last when it is put back at its post. */
    sc_slot slot;
    uint32_t kind; /* its index among the guard definitions */
    sc_vec3 post;
    float post_yaw;

    sc_vec3 home; /* the ground under its post */
    sc_mover mover;
    sc_forced_motion forced;
    sc_perception perception;
    sc_guard_mode mode;
    int32_t swing_ticks; /* 1 on the first tick of a swing; 0 when not swinging */
    int32_t stun_ticks;  /* left */
    sc_vec3 crumbs[SC_MAX_CRUMBS];
    uint32_t crumb_count;
    sc_path_follower path;
    sc_progress progress;
    sc_escape escape;
    sc_right_of_way right_of_way;
    uint32_t clock;       /* ticks since the start */
    int32_t plan_wait;    /* ticks until it may plan again */
    uint32_t patrol_next; /* the point of its route that it is walking to */
    int32_t pause_ticks;  /* for which it has stood there */
    float speed;          /* the speed that it has worked up to */
    float swerve;         /* sideways over forward, to pass someone; positive toward higher yaw */
    int32_t held_ticks;   /* for which another guard has been in its way */
    int32_t look_ticks;   /* 1 on the first tick of a look round; 0 when not looking */
    float look_yaw;       /* the middle of that look */
    sc_vec3 hit_from;
    uint8_t stalls; /* on the way to one goal */
    bool queueing;  /* behind another guard, which is not a stall */
    bool detouring; /* round something that has blocked its route */
    bool just_hit;  /* it has been struck, and has yet to notice from where */
} sc_guard;
SC_POD_END

/* A patrol with its legs solved: a loop, or the post alone. */
typedef struct sc_patrol_path {
    const sc_vec3 *points;
    uint32_t count;
    int32_t unreachable; /* the first patrol point that it cannot get to, or -1 */
} sc_patrol_path;

/* The kinds of guard, with their trees, nav graphs and routes. Each of a level's own guards is a
 * kind, and those that are spawned add more. */
typedef struct sc_guard_defs sc_guard_defs;

/* The description and the scope must outlive it. */
sc_result sc_guard_defs_create(const sc_level_desc *level, const sc_field_scope *scope,
                               const sc_params *params, sc_guard_defs **guard_defs,
                               sc_error *error);
void sc_guard_defs_destroy(sc_guard_defs *guard_defs);

/* It leaves the nav graphs that are there as they are. The description must outlive it. */
sc_result sc_guard_defs_add(sc_guard_defs *guard_defs, const sc_guard_desc *desc, sc_error *error);

/* Whether its doors are solids and its tree compiles. */
sc_result sc_guard_desc_check(const sc_guard_desc *desc, const sc_world *world,
                              const sc_field_scope *scope, sc_error *error);

uint32_t sc_guard_defs_count(const sc_guard_defs *guard_defs);
const sc_guard_desc *sc_guard_defs_desc(const sc_guard_defs *guard_defs, uint32_t kind);
const sc_bt *sc_guard_defs_tree(const sc_guard_defs *guard_defs, uint32_t kind);
const sc_mover_params *sc_guard_defs_body(const sc_guard_defs *guard_defs, uint32_t kind);
sc_patrol_path sc_guard_defs_patrol(const sc_guard_defs *guard_defs, const sc_guard *guard);

/* Whether a guard's place in its patrol is one that its kind has. */
bool sc_guard_defs_fit(const sc_guard_defs *guard_defs, const sc_guard *guard);

/* The parameters in force for one guard: the run's, with its own settings on top. */
sc_params sc_guard_params_for(const sc_guard_desc *desc, const sc_params *params);

/* One run's scratch memory for all its guards. It never changes an answer. */
typedef struct sc_guard_scratch sc_guard_scratch;
sc_guard_scratch *sc_guard_scratch_create(const sc_guard_defs *guard_defs, uint32_t guard_count);
void sc_guard_scratch_destroy(sc_guard_scratch *scratch);

/* Makes room for any nav graph that has been added since. False if memory ran out. */
bool sc_guard_scratch_fit(sc_guard_scratch *scratch, const sc_guard_defs *guard_defs);

/* A hero, as far as a guard can see it. */
typedef struct sc_target {
    sc_character_capsule body;
    bool lit;
    bool absent; /* dead, teleporting or removed: not to be seen, hit or bumped into */
    bool in_shadow;
} sc_target;

/* What one guard knows of another, beside its body. */
typedef struct sc_neighbour {
    sc_vec3 velocity;
    sc_guard_mode mode;
    bool walking; /* or trying to */
    bool present;
    sc_right_of_way right_of_way;
} sc_neighbour;

static inline sc_neighbour sc_guard_as_neighbour(const sc_guard *guard) {
    return (sc_neighbour){guard->mover.velocity, guard->mode,
                          guard->speed > 0 || guard->right_of_way.seniority > 0,
                          guard->slot.present, guard->right_of_way};
}

/* A hit, for whoever takes it to apply. */
typedef struct sc_damage {
    float amount;
    sc_vec3 push; /* a velocity, held for `push_ticks` */
    int32_t push_ticks;
} sc_damage;

/* Told whenever one of a game's own leaves answers otherwise than it last did. */
typedef void sc_leaf_result_fn(void *user, uint32_t guard, uint32_t node,
                               const sc_leaf_result *result);

typedef struct sc_guard_context {
    const sc_guard_defs *guard_defs;
    uint32_t index;
    const sc_params *params; /* this guard's own */
    const sc_query_world *query_world;
    const sc_target *targets; /* one at least */
    const sc_noise *noises;
    uint32_t target_count, noise_count;
    const sc_character_capsule *guards; /* every guard as the tick began, this one included */
    const sc_neighbour *neighbours;     /* likewise */
    sc_guard *moved;                    /* and as they are now, those before this having moved */
    uint32_t guard_count;
    sc_eval_context eval;    /* for the tree's field conditions */
    void *memory;            /* state: sc_bt_memory_size bytes, aligned to 8 */
    sc_node_report *reports; /* out: one for each node of its tree */
    sc_guard_scratch *scratch;
    sc_log *log;
    sc_leaf_result_fn *on_leaf_result; /* may be NULL */
    void *user;
} sc_guard_context;

/* At its post, knowing nothing. */
void sc_guard_start(sc_guard *guard, const sc_mover_context *context);

/* At rest somewhere else, from where it finds its own way back. */
void sc_guard_place(sc_guard *guard, sc_vec3 foot, const sc_mover_context *context);

/* Sets its distance and angle to a hero, as a tick would. */
void sc_guard_measure(sc_guard *guard, sc_vec3 hero);

/* Returns true, and fills `damage`, if it hits its target in this tick. */
bool sc_guard_tick(sc_guard *guard, const sc_guard_context *context, sc_damage *damage);

/* It then looks for whoever struck it at `from`. */
void sc_guard_stun(sc_guard *guard, int32_t ticks, sc_vec3 from);

static inline sc_motion sc_guard_action(const sc_guard *guard) {
    return guard->swing_ticks > 0 ? SC_MOTION_SMASH : SC_MOTION_IDLE;
}

#endif
