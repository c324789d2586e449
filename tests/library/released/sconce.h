/* libsconce: a capsule mover, a spring-arm camera, a behaviour-tree guard and an animator, stepped
 * at 60 ticks a second. See sconce(3) for examples.
 *
 *     sc_world_create(&floor, 1, &world, &error);
 *     sc_mover_create(world, &(sc_mover_def){.at = {0, 0, 0}}, &mover, &error);
 *     sc_mover_step(mover, &(sc_command){.move_x = 1}, &hero, &error);
 *
 * Units are metres, seconds and degrees; y is up. Yaw 0 faces +z and yaw 90 faces +x. A position
 * is the foot of a capsule.
 *
 * The library does no I/O, has no globals, never exits and does not allocate during a tick.
 *
 * Start every struct that you fill from zero. New fields take the place of `reserved`, where zero
 * keeps today's behaviour, and enum values are only ever appended. */
#ifndef SCONCE_H
#define SCONCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SC_VERSION "0.1.0"
#define SC_TICK_RATE 60

#if defined(__GNUC__)
#define SC_API __attribute__((visibility("default")))
#else
#define SC_API
#endif

/* ---- Basics ---------------------------------------------------------------------------------- */

/* A direction, a velocity or an offset. */
typedef struct sc_vec3 {
    float x, y, z;
} sc_vec3;

/* A place in your own coordinates. Doubles keep it exact far from the origin. */
typedef struct sc_point {
    double x, y, z;
} sc_point;

typedef enum sc_result {
    SC_OK,
    SC_BAD_ARGUMENT,
    SC_UNKNOWN_NAME,
    SC_OUT_OF_RANGE,
    SC_OUT_OF_MEMORY,
    SC_IO_FAILED,
    SC_CUT_SHORT
} sc_result;

/* Filled by a call that fails, if you pass one. The message is one line of English. */
typedef struct sc_error {
    sc_result code;
    char message[508];
} sc_error;

/* ---- The world ------------------------------------------------------------------------------- */

typedef enum sc_zone {
    SC_ZONE_NONE,
    SC_ZONE_HOUSE,
    SC_ZONE_MEADOW,
    SC_ZONE_FOREST,
    SC_ZONE_DESERT,
    SC_ZONE_CAVE
} sc_zone;

/* A triangle's surface is a zone, with SC_DEADLY added if touching it kills. */
enum {
    SC_ZONE_MASK = 0x7f,
    SC_DEADLY = 0x80
};

/* Triangles that belong together. They collide from both sides. */
typedef struct sc_solid {
    const float *vertices;   /* x, y, z of each, relative to `at` */
    const uint32_t *indices; /* three a triangle; NULL takes the vertices in threes */
    const uint8_t *surfaces; /* one a triangle; NULL gives them all `surface` */
    uint32_t vertex_count;   /* needed only with `indices` */
    uint32_t triangle_count;
    sc_point at;
    uint32_t surface;
    uint32_t reserved[7];
} sc_solid;

/* It never changes once made, so any number of systems and threads can share one. */
typedef struct sc_world sc_world;

/* Copies what it needs. A solid is known afterwards by its index in this array. */
SC_API sc_result sc_world_create(const sc_solid *solids, uint32_t count, sc_world **world,
                                 sc_error *error);
SC_API void sc_world_destroy(sc_world *world);

/* The point near the world's centre that the `at` of events and reasons is measured from. */
SC_API sc_point sc_world_origin(const sc_world *world);

/* ---- What goes into a tick ------------------------------------------------------------------- */

typedef struct sc_command {
    float move_x, move_z;     /* along the world's axes; a length over 1 is cut to 1 */
    float yaw, pitch;         /* the aim; a positive pitch looks up */
    bool jump, attack, light; /* held down; the press is found from the tick before */
    bool steer_yaw;           /* false ignores `yaw`, and the aim follows the hero */
    uint32_t reserved[3];
} sc_command;

/* ---- What comes out of a tick ---------------------------------------------------------------- */

typedef enum sc_contact_class {
    SC_CONTACT_GROUND,
    SC_CONTACT_STEEP,
    SC_CONTACT_WALL,
    SC_CONTACT_CEILING
} sc_contact_class;

/* The actor of an event or a reason is the hero, or a guard's index. */
enum {
    SC_HERO = -1,
    SC_NO_SOLID = -1
};

/* Each comment gives the event's `value`. */
typedef enum sc_event_kind {
    SC_EVENT_JUMP,         /* take-off speed */
    SC_EVENT_COYOTE,       /* ticks since leaving the ground */
    SC_EVENT_BUFFERED,     /* ticks since the press */
    SC_EVENT_JUMP_MISSED,  /* ticks since the press, which has now been forgotten */
    SC_EVENT_LEAVE,        /* horizontal speed; the ground was left without a jump */
    SC_EVENT_LAND,         /* falling speed */
    SC_EVENT_BUMP,         /* speed lost to a new wall or ceiling */
    SC_EVENT_STEP,         /* height */
    SC_EVENT_STEP_REFUSED, /* height */
    SC_EVENT_FOOTSTEP,     /* radius of its noise, 0 if quiet; `sound` is set */
    SC_EVENT_FLY,          /* battery */
    SC_EVENT_TELEPORT,     /* distance to the target */
    SC_EVENT_DEATH,        /* none */
    SC_EVENT_RESPAWN,      /* none */
    SC_EVENT_HEARD,        /* distance */
    SC_EVENT_SPOTTED,      /* distance */
    SC_EVENT_LOST,         /* distance */
    SC_EVENT_HIT,          /* damage to the hero */
    SC_EVENT_ATTACK,       /* none; the hero starts a swing */
    SC_EVENT_STUN,         /* seconds */
    SC_EVENT_PICKUP,       /* none; the lantern */
    SC_EVENT_JUMP_SHORT    /* depth below the lip that it did not reach */
} sc_event_kind;

typedef struct sc_event {
    sc_event_kind kind;
    int32_t actor;
    float value;
    sc_vec3 at;
    const char *sound; /* a footstep's: "stone", "wood" and so on; otherwise NULL */
    uint32_t reserved[4];
} sc_event;

/* Each comment gives `value`, `limit`, then `more`, with - for unused. Times are in ticks unless
 * marked (s). */
typedef enum sc_reason_code {
    SC_JUMP_FROM_GROUND, /* take-off speed, -, horizontal speed, 1 if out of a steep crease */
    SC_JUMP_COYOTE,      /* time since leaving the ground, coyote time */
    SC_JUMP_BUFFERED,    /* time since the press, buffer time */
    SC_JUMP_TOO_LATE,    /* time from leaving the ground to the press, coyote time, press's age */
    SC_JUMP_SPENT,       /* time from the last jump to the press, buffer time, press's age */
    SC_JUMP_NO_FOOTING,  /* slope (0 if it has never touched ground), slope limit, press's age */
    SC_JUMP_TOO_EARLY,   /* time from the press to the first tick that could jump, buffer time */
    SC_JUMP_SHORT,       /* depth below the lip, -, take-off before the edge, apex, distance */
    SC_JUMP_INTO_GAP,    /* the same, with the gap still to cross as the limit */
    SC_LANDED,           /* falling speed, -, time in the air, apex, distance */
    SC_LEFT_GROUND,      /* drop (negative if none), snap's reach (0 if off), slope, slope limit */
    SC_SNAPPED,          /* drop, reach of the snap */
    SC_STEPPED,          /* height, step height */
    SC_STEP_TOO_HIGH,    /* height, step height */
    SC_STEP_NO_HEADROOM, /* room above the ledge, capsule height, the ledge's height */
    SC_STEP_TOO_STEEP,   /* slope on top, slope limit, the ledge's height */
    SC_SLIDING,          /* slope, slope limit, 1 if standing at its foot, 1 if wedged */
    SC_WALL,             /* speed removed, -, speed kept */
    SC_CEILING,          /* upward speed removed */
    SC_PUSHED_OUT,       /* distance */
    SC_BODY_IN_WAY,      /* speed removed */

    SC_FLY_WAITING,    /* time held, hold time */
    SC_FLY_NO_BATTERY, /* time held, hold time */
    SC_FLY_STARTED,    /* time held, hold time, battery */
    SC_FLY_RELEASED,   /* time flown, -, battery */
    SC_FLY_EMPTY,      /* time flown, -, drain a second */
    SC_FLY_CONTACT,    /* time flown, -, battery, the contact's class */
    SC_ZONE_ENTERED,   /* zone, -, speed factor, noise factor, health a second */
    SC_IN_PIT,         /* time below the pit's height, time allowed */
    SC_TOUCHED_DEADLY, /* health lost */
    SC_HEALTH_GONE,    /* -, time until the respawn */
    SC_ON_PAD,         /* distance, reach, time until arrival */
    SC_NO_LANTERN,     /* - */
    SC_ATTACK_LANDED,  /* distance, reach, angle, half angle; the actor is the guard */
    SC_ATTACK_TOO_FAR, /* the same */
    SC_ATTACK_WIDE,    /* the same */
    SC_ATTACK_BLOCKED, /* the same */

    SC_CAMERA_PULLED_IN, /* free length, full length, arm */
    SC_CAMERA_RETURNING, /* arm, free length, rate */
    SC_CAMERA_RAISED,    /* free length, shortest arm, degrees raised */
    SC_CAMERA_SQUEEZED,  /* arm, shortest arm */
    SC_CAMERA_DUCKED,    /* pivot's height, its usual height */
    SC_CAMERA_BEHIND,    /* distance to the solid, full length; collision is off */

    SC_SIGHT_CLEAR,    /* distance, range, angle, half angle, time seen (s) */
    SC_SIGHT_TOO_FAR,  /* the same */
    SC_SIGHT_WIDE,     /* the same */
    SC_SIGHT_BLOCKED,  /* the same */
    SC_SIGHT_X_RAY,    /* the same; a solid is in the way, but occlusion is off */
    SC_NOISE_HEARD,    /* distance, radius */
    SC_NOISE_TOO_FAR,  /* distance, radius */
    SC_NOISE_MUFFLED,  /* distance, radius through the wall, radius in the open */
    SC_NOISE_TOO_SLOW, /* speed, speed that makes noise */
    SC_NOISE_SNEAKING, /* speed, speed that makes noise */
    SC_GUARD_CHANGED,  /* new sc_guard_mode, old sc_guard_mode */
    SC_GUARD_ARRIVED,  /* distance, reach; at the remembered place */
    SC_GUARD_GAVE_UP,  /* time since the last sight or sound (s), time allowed (s), distance */
    SC_GUARD_FORGOT,   /* time spent looking (s) */
    SC_GUARD_STUNNED,  /* time left (s) */
    SC_GUARD_DETOUR,   /* the path's length, the straight distance */
    SC_GUARD_NO_PATH,  /* distance left where the path ends */
    SC_SWING_HIT,      /* distance, reach, damage */
    SC_SWING_TOO_FAR,  /* distance, reach */
    SC_SWING_BLOCKED,  /* distance, reach */

    SC_ANIM_CHANGED /* speed, threshold (0 if none), new state, old state, blend time (s) */
} sc_reason_code;

/* A decision, with the numbers that were compared. */
typedef struct sc_reason {
    sc_reason_code code;
    int32_t actor;
    int32_t solid; /* the one involved, or SC_NO_SOLID */
    float value, limit, more[3];
    sc_vec3 at;
    uint32_t reserved[3];
} sc_reason;

/* ---- Poses ----------------------------------------------------------------------------------- */

typedef enum sc_motion {
    SC_MOTION_IDLE,
    SC_MOTION_WALK,
    SC_MOTION_RUN,
    SC_MOTION_JUMP,
    SC_MOTION_FLY,
    SC_MOTION_SLASH, /* the hero's sword */
    SC_MOTION_SMASH, /* a guard's club */
    SC_MOTION_DEAD
} sc_motion;

/* Angles are in radians, about the x axis of a body that faces +z. Limbs hang straight down at 0
 * and swing backward as the angle grows; a positive lean tips the body forward. */
typedef enum sc_channel {
    SC_HIP_L,
    SC_HIP_R,
    SC_KNEE_L,
    SC_KNEE_R,
    SC_SHOULDER_L,
    SC_SHOULDER_R,
    SC_ELBOW_L,
    SC_ELBOW_R,
    SC_LEAN,
    SC_BOB,   /* upward, in sprite units: about a hundredth of the body's height */
    SC_SQUASH /* the body's height as a share of its usual height */
} sc_channel;

/* ---- Behaviour trees ------------------------------------------------------------------------- */

typedef enum sc_guard_mode {
    SC_GUARD_PATROL,
    SC_GUARD_RETURN,
    SC_GUARD_SUSPECT,
    SC_GUARD_FLEE, /* only under a tree that has `flee` in it */
    SC_GUARD_CHASE,
    SC_GUARD_ATTACK
} sc_guard_mode;

typedef enum sc_node_kind {
    SC_NODE_SELECTOR, /* the first child that does not fail */
    SC_NODE_SEQUENCE, /* every child, until one does not succeed */
    SC_NODE_IF,       /* `text` names a condition, or compares fields: "self.distance < 2" */
    SC_NODE_DO,       /* `text` names an action */
    SC_NODE_NOT,      /* swaps its one child's success and failure */
    SC_NODE_WAIT,     /* runs for `seconds`, standing still */
    SC_NODE_COOLDOWN  /* fails for `seconds` after its one child has run */
} sc_node_kind;

/* A tree is an array of these, depth first: a node, then each of its children's subtrees. */
typedef struct sc_node {
    sc_node_kind kind;
    uint32_t child_count;
    const char *text;
    float seconds;
    uint32_t reserved[3];
} sc_node;

typedef enum sc_node_status {
    SC_SKIPPED,
    SC_FAILED,
    SC_SUCCEEDED,
    SC_RUNNING
} sc_node_status;

/* What a condition or action of your own is told, and can ask for. */
typedef struct sc_leaf_call {
    void *user;
    void *memory; /* zeroed whenever the leaf starts afresh; saved and restored with the guard */
    sc_point guard, hero;
    bool sees;
    bool halted;        /* it was running and has been interrupted; the status is ignored */
    sc_point go_to;     /* out: where to walk, round any walls */
    float speed;        /* out: how fast; 0, or a place that is not finite, stands still */
    float value, limit; /* out: the numbers that a condition compared */
    sc_guard_mode mode; /* out: the state that an action shows */
    uint32_t reserved[7];
} sc_leaf_call;

typedef struct sc_leaf {
    const char *name;
    sc_node_status (*run)(sc_leaf_call *call);
    void *user;
    uint32_t memory_size;
    uint32_t reserved[5];
} sc_leaf;

/* ---- Systems --------------------------------------------------------------------------------- */

/* A mover, a camera, a group of guards or an animator. Each runs alone, on one thread at a time.
 * Its world must outlive it; nothing else that you pass in need outlive the call. Every `error`
 * may be NULL, and a call that fails changes nothing. */
typedef struct sc_system sc_system;

SC_API void sc_destroy(sc_system *system);

/* A parameter by the name that `sconce params` lists. A switch is 0 or 1. Every system takes every
 * name and reads those that concern it, so one tuning can be given to them all. */
typedef struct sc_value {
    const char *name;
    double value;
} sc_value;

SC_API sc_result sc_set(sc_system *system, const char *name, double value, sc_error *error);
SC_API sc_result sc_get(const sc_system *system, const char *name, double *value, sc_error *error);

/* Switches one of the world's solids off or on, for this system alone. It is part of the state. */
SC_API sc_result sc_switch_solid(sc_system *system, uint32_t solid, bool on, sc_error *error);

/* Rollback. The state is plain bytes, without the parameters, and can be restored into any system
 * that was made the same way by the same release. */
SC_API size_t sc_state_size(const sc_system *system);
SC_API uint64_t sc_state_hash(const sc_system *system);
SC_API sc_result sc_save(const sc_system *system, void *state, size_t size, sc_error *error);
SC_API sc_result sc_restore(sc_system *system, const void *state, size_t size, sc_error *error);

/* What happened in the last step, and why. The system owns both, until its next step. */
SC_API const sc_event *sc_events(const sc_system *system, uint32_t *count);
SC_API const sc_reason *sc_reasons(const sc_system *system, uint32_t *count);

/* "jump", "land" and so on; NULL for a kind that this release lacks. */
SC_API const char *sc_event_name(sc_event_kind kind);

/* A character at one tick. The mover gives one, and the other systems take it. With a controller
 * of your own, fill in what you have and leave the rest zero. */
typedef struct sc_figure {
    sc_point foot;
    sc_vec3 velocity;
    float yaw;
    float body_offset; /* of the drawn body above the foot, while it eases over a step */
    float noise;       /* the radius within which this tick's footstep is heard; 0 for none */
    uint32_t touching; /* a bit for each sc_contact_class */
    sc_zone zone;
    sc_motion action; /* what to play whatever the speed; SC_MOTION_IDLE for nothing */
    bool grounded;
    bool on_deadly; /* it touched a deadly surface; what follows is up to you */
    bool lit;       /* guards see it from farther off */
    bool placed;    /* it was put here, so a camera cuts to it */
    uint32_t reserved[8];
} sc_figure;

/* ---- The mover ------------------------------------------------------------------------------- */

typedef struct sc_mover_def {
    sc_point at;
    float yaw;
    uint32_t value_count;
    const sc_value *values; /* set before it is placed. "battery.max" starts at 0: no flight */
    uint32_t reserved[8];
} sc_mover_def;

SC_API sc_result sc_mover_create(const sc_world *world, const sc_mover_def *def, sc_system **mover,
                                 sc_error *error);
SC_API sc_result sc_mover_step(sc_system *mover, const sc_command *command, sc_figure *figure,
                               sc_error *error);

/* Puts it somewhere else, at rest. */
SC_API sc_result sc_mover_put(sc_system *mover, sc_point at, sc_error *error);

/* Adds a velocity for some ticks, as a guard's hit does. */
SC_API sc_result sc_mover_push(sc_system *mover, sc_vec3 velocity, uint32_t ticks, sc_error *error);

/* Takes the next piece of a file, and returns false if it could not. */
typedef bool sc_writer(void *user, const char *bytes, size_t size);

/* Writes the world, the parameters and every command from now on as a level file, which the
 * workbench plays to the same positions. Call it before the first step. A push, a switched solid or
 * a restored state cannot be replayed, so the file ends there. */
SC_API sc_result sc_mover_record(sc_system *mover, sc_writer *write, void *user, sc_error *error);

/* Ends the file. SC_IO_FAILED if any write failed; SC_CUT_SHORT if it is whole but ended early. */
SC_API sc_result sc_mover_end_recording(sc_system *mover, sc_error *error);

/* ---- The camera ------------------------------------------------------------------------------ */

typedef struct sc_shot {
    sc_point lens, target;
    sc_vec3 up;
    float fov;        /* vertical; keep your near plane at 0.1 m or less */
    float yaw, pitch; /* the aim, as in sc_command; the view is from `lens` to `target` */
    float arm;        /* from the pivot to the lens */
    float opacity;    /* with which to draw the hero; under 1 when the lens is pressed against it */
    uint32_t reserved[8];
} sc_shot;

SC_API sc_result sc_camera_create(const sc_world *world, sc_system **camera, sc_error *error);

/* Only the command's aim is read. With NULL the camera swings in behind the hero. */
SC_API sc_result sc_camera_step(sc_system *camera, const sc_figure *hero, const sc_command *aim,
                                sc_shot *shot, sc_error *error);

/* ---- The animator ---------------------------------------------------------------------------- */

typedef struct sc_stance {
    float channels[16]; /* by sc_channel */
    sc_motion state, from;
    float weight; /* of `state`, 0 to 1 */
    float phase;  /* of the stride, 0 to 1 */
    uint32_t reserved[8];
} sc_stance;

SC_API sc_result sc_animator_create(sc_system **animator, sc_error *error);
SC_API sc_result sc_animator_step(sc_system *animator, const sc_figure *figure, sc_stance *stance,
                                  sc_error *error);

/* ---- Guards ---------------------------------------------------------------------------------- */

typedef struct sc_guard_def {
    sc_point post;
    float yaw;
    uint32_t patrol_count, node_count, leaf_count, value_count, door_count;
    const sc_point *patrol; /* a loop; with none it stands at its post */
    const sc_node *nodes;   /* its tree; with none it has the usual one */
    const sc_leaf *leaves;  /* your own conditions and actions; each `user` must outlive it */
    const sc_value *values; /* its own, which sc_set does not change */
    const uint32_t *doors;  /* solids that its paths go through while they are switched off */
    uint32_t reserved[8];
} sc_guard_def;

typedef struct sc_guard_report {
    sc_figure figure;
    sc_guard_mode mode;
    bool sees;
    bool hit; /* the hero, in this tick; the next three are then for you to apply */
    float damage;
    sc_vec3 push; /* a velocity */
    uint32_t push_ticks;
    uint32_t reserved[8];
} sc_guard_report;

/* Guards made together share a walk graph and keep out of each other's way. In field conditions
 * they are guard1, guard2 and so on. */
SC_API sc_result sc_guards_create(const sc_world *world, const sc_guard_def *defs, uint32_t count,
                                  sc_system **guards, sc_error *error);

/* Fills one report for each guard. `hero` is NULL while there is none to see. */
SC_API sc_result sc_guards_step(sc_system *guards, const sc_figure *hero, sc_guard_report *reports,
                                sc_error *error);

/* Stuns one for some ticks, and throws it at this velocity for "guard.knockback_time". */
SC_API sc_result sc_guards_stun(sc_system *guards, uint32_t guard, uint32_t ticks, sc_vec3 push,
                                sc_error *error);

/* What a node of a guard's tree did in the last step; SC_SKIPPED if there is no such node. The
 * usual tree's attack, chase, suspect, return and patrol are nodes 3, 6, 9, 12 and 13. */
SC_API sc_node_status sc_guards_node(const sc_system *guards, uint32_t guard, uint32_t node);

#ifdef __cplusplus
}
#endif

#endif
