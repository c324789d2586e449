/* libsconce: a capsule mover, a spring-arm camera, a behaviour-tree guard and an animator, stepped
 * at 60 ticks a second. See sconce(3) for examples.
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
    SC_IO_FAILED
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
    SC_EVENT_PICKUP        /* none; the lantern */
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
    SC_JUMP_FROM_GROUND, /* take-off speed, -, horizontal speed */
    SC_JUMP_COYOTE,      /* time since leaving the ground, coyote time */
    SC_JUMP_BUFFERED,    /* time since the press, buffer time */
    SC_JUMP_TOO_LATE,    /* time from leaving the ground to the press, coyote time, press's age */
    SC_JUMP_SPENT,       /* time from the last jump to the press, buffer time, press's age */
    SC_JUMP_NO_FOOTING,  /* slope, slope limit, press's age */
    SC_JUMP_TOO_EARLY,   /* time from the press to the first tick that could jump, buffer time */
    SC_JUMP_SHORT,       /* depth below the lip, -, take-off before the edge, apex, distance */
    SC_LANDED,           /* falling speed, -, time in the air, apex, distance */
    SC_LEFT_GROUND,      /* drop below (negative if none is near), reach of the snap (0 if off) */
    SC_SNAPPED,          /* drop, reach of the snap */
    SC_STEPPED,          /* height, step height */
    SC_STEP_TOO_HIGH,    /* height, step height */
    SC_STEP_NO_HEADROOM, /* room above the ledge, capsule height, the ledge's height */
    SC_STEP_TOO_STEEP,   /* slope on top, slope limit, the ledge's height */
    SC_SLIDING,          /* slope, slope limit */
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

/* A tree is an array of these, each parent before its children. */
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
    float speed;        /* out: how fast; 0 stands still */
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

#ifdef __cplusplus
}
#endif

#endif
