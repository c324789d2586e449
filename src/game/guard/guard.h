/* A guard: it senses, its tree chooses, and the chosen action drives its capsule. */
#ifndef SC_GAME_GUARD_GUARD_H
#define SC_GAME_GUARD_GUARD_H

#include "game/bt/behaviour_tree.h"
#include "game/mover/mover.h"

enum {
    SC_GUARD_MODES = SC_GUARD_ATTACK + 1,
    SC_MAX_GUARDS = 256,
    SC_MAX_CRUMBS = 64,
    SC_MAX_WAYPOINTS = 32
};

extern const char *const SC_GUARD_MODE_NAMES[SC_GUARD_MODES];

SC_POD_BEGIN
typedef struct sc_perception {
    float distance;      /* to the hero */
    float angle;         /* off its facing, 0 to 180 */
    float seen_time;     /* seconds */
    sc_vec3 place;       /* where it last saw or heard the hero */
    int32_t place_age;   /* ticks since then */
    int32_t extra_ticks; /* added to its memory of the place, while a path leads it nearer */
    int32_t echo_ticks;  /* left until the next footstep is due, after hearing one */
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

typedef struct sc_guard {
    sc_mover mover;
    sc_perception perception;
    sc_guard_mode mode;
    int32_t swing_ticks; /* 1 on the first tick of a swing; 0 when not swinging */
    int32_t stun_ticks;  /* left */
    sc_vec3 crumbs[SC_MAX_CRUMBS];
    uint32_t crumb_count;
    sc_path_follower path;
    sc_progress progress;
    sc_escape escape;
    uint32_t clock;       /* ticks since the start */
    int32_t plan_wait;    /* ticks until it may plan again */
    uint32_t patrol_next; /* the point of its route that it is walking to */
    float speed;          /* the speed that it has worked up to */
    float swerve;         /* sideways over forward, to pass someone; positive toward higher yaw */
    int32_t held_ticks;   /* for which another guard has been in its way */
    int32_t look_ticks;   /* 1 on the first tick of a look round; 0 when not looking */
    float look_yaw;       /* the middle of that look */
    sc_vec3 push;
    int32_t push_ticks; /* left */
    uint8_t stalls;     /* on the way to one goal */
    bool queueing;      /* behind another guard, which is not a stall */
    bool detouring;     /* round something that has blocked its route */
    bool just_hit;      /* it has been struck, and has yet to notice from where */
} sc_guard;
SC_POD_END

/* A guard as a level describes it. */
typedef struct sc_guard_desc {
    const char *name;
    sc_vec3 post;
    float yaw;
    const sc_bt *tree; /* NULL for the default */
    const sc_vec3 *patrol;
    const sc_setting *settings;
    const uint32_t *doors; /* solids that its paths lead through whenever they are off */
    uint32_t patrol_count, setting_count, door_count;
} sc_guard_desc;

/* A patrol with its legs solved: a loop, or the post alone. */
typedef struct sc_patrol_path {
    const sc_vec3 *points;
    uint32_t count;
    int32_t unreachable; /* the first patrol point that it cannot get to, or -1 */
} sc_patrol_path;

/* All that never changes about a level's guards: their trees, nav graphs and routes. */
typedef struct sc_guard_defs sc_guard_defs;

/* The world and the descriptions, with all that they point to, must outlive it. */
sc_result sc_guard_defs_create(const sc_world *world, const sc_guard_desc *descs, uint32_t count,
                               const sc_params *params, sc_guard_defs **guard_defs,
                               sc_error *error);
void sc_guard_defs_destroy(sc_guard_defs *guard_defs);
const sc_patrol_path *sc_guard_defs_patrol(const sc_guard_defs *guard_defs, uint32_t guard);
const sc_bt *sc_guard_defs_tree(const sc_guard_defs *guard_defs, uint32_t guard);

/* The parameters in force for one guard: the run's, with its own settings on top. */
sc_params sc_guard_params_for(const sc_guard_desc *desc, const sc_params *params);

/* One run's scratch memory for all its guards. It never changes an answer. */
typedef struct sc_guard_scratch sc_guard_scratch;
sc_guard_scratch *sc_guard_scratch_create(const sc_guard_defs *guard_defs);
void sc_guard_scratch_destroy(sc_guard_scratch *scratch);

/* The hero, as far as a guard can know it. */
typedef struct sc_target {
    sc_character_capsule body;
    float noise; /* the radius of this tick's noise; 0 for none */
    sc_noise_kind noise_kind;
    bool lit;
    bool absent; /* dead or teleporting: not to be seen, hit or bumped into */
} sc_target;

/* What one guard knows of another, beside its body. */
typedef struct sc_neighbour {
    sc_vec3 velocity;
    sc_guard_mode mode;
    bool walking; /* or trying to */
} sc_neighbour;

static inline sc_neighbour sc_guard_as_neighbour(const sc_guard *guard) {
    return (sc_neighbour){guard->mover.velocity, guard->mode, guard->speed > 0};
}

/* A hit, for whoever takes it to apply. */
typedef struct sc_damage {
    float amount;
    sc_vec3 push; /* a velocity, held for `push_ticks` */
    int32_t push_ticks;
} sc_damage;

typedef struct sc_guard_context {
    const sc_guard_defs *guard_defs;
    uint32_t index;
    const sc_params *params; /* this guard's own */
    const sc_query_world *query_world;
    sc_target target;
    const sc_character_capsule *guards; /* every guard as the tick began, this one included */
    const sc_neighbour *neighbours;     /* likewise */
    uint32_t guard_count;
    sc_eval_context eval;    /* for the tree's field conditions */
    void *memory;            /* state: sc_bt_memory_size bytes, aligned to 8 */
    sc_node_report *reports; /* out: one for each node of its tree */
    sc_guard_scratch *scratch;
    sc_log *log;
} sc_guard_context;

void sc_guard_start(sc_guard *guard, const sc_guard_context *context);

/* Returns true, and fills `damage`, if it hits the hero in this tick. */
bool sc_guard_tick(sc_guard *guard, const sc_guard_context *context, sc_damage *damage);

void sc_guard_stun(sc_guard *guard, int32_t ticks, sc_vec3 push, int32_t push_ticks);

#endif
