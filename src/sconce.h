/* libsconce: a 3D action game's core, stepped at 60 ticks a second. See sconce(3) for examples.
 *
 *     sc_game_load(bytes, size, &game, &error);
 *     sc_game_step(game, &(sc_command){.move_x = 1}, 1, &error);
 *     sc_game_actor(game, SC_HERO, &hero, &error);
 *
 * The game is at the end of this file. Its parts come first, and each also runs alone: a capsule
 * mover, a spring-arm camera, an animator and behaviour-tree guards.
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

/* Define SC_STATIC when you compile the library into a program that should not export it. */
#if defined(SC_STATIC)
#define SC_API
#elif defined(_WIN32)
#define SC_API __declspec(dllexport)
#elif defined(__GNUC__)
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

/* A triangle's surface is a zone, with SC_LADDER added if it can be climbed, and SC_DEADLY if
 * touching it kills. */
enum {
    SC_ZONE_MASK = 0x3f,
    SC_LADDER = 0x40,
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
    bool movable; /* in a game: it may be moved, and turns about `at` */
    uint8_t unused[3];
    uint64_t tag; /* your own; a game gives it back in hits */
    uint32_t reserved[4];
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
    bool use;                 /* held down: works a lever, or any trigger that takes it */
    bool crouch, dash;        /* held down */
    bool throw_stone;         /* held down; `throw` in a level's input */
    uint32_t reserved[2];
} sc_command;

/* ---- What comes out of a tick ---------------------------------------------------------------- */

typedef enum sc_contact_class {
    SC_CONTACT_GROUND,
    SC_CONTACT_STEEP,
    SC_CONTACT_WALL,
    SC_CONTACT_CEILING
} sc_contact_class;

/* The actor of an event or a reason is the hero, or a guard's index; in a game, an id. */
enum {
    SC_HERO = -1,
    SC_NO_ACTOR = INT32_MIN,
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
    SC_EVENT_STEP_REFUSED, /* height; 0 for too little room */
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
    SC_EVENT_JUMP_SHORT,   /* depth below the lip that it did not reach */
    SC_EVENT_FELL,         /* drop from where it last stood; it has passed the pit's height */
    SC_EVENT_TRIGGER,      /* its index among the level's triggers */
    SC_EVENT_CHECKPOINT,   /* none */
    SC_EVENT_GOAL,         /* none */
    SC_EVENT_NOISE,        /* radius; it is not a hero's own */
    SC_EVENT_CRUSH,        /* the solid; the actor is the hero or guard that it kills */
    SC_EVENT_AIR_JUMP,     /* how many since it had footing; it comes with SC_EVENT_JUMP */
    SC_EVENT_DASH,         /* speed */
    SC_EVENT_THROW,        /* the stone's speed */
    SC_EVENT_SHOUT         /* how far it carries */
} sc_event_kind;

typedef struct sc_event {
    sc_event_kind kind;
    int32_t actor;
    float value;
    sc_vec3 at;
    const char *sound; /* a footstep's: "stone", "wood" and so on; otherwise NULL */
    int32_t other;     /* the hero that a guard's event is about; otherwise SC_NO_ACTOR */
    uint32_t reserved[3];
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
    SC_STEP_TOO_HIGH,    /* height, step height, 1 if measured from a slope */
    SC_STEP_NO_HEADROOM, /* room above the ledge, capsule height, the ledge's height */
    SC_STEP_TOO_STEEP,   /* slope, its limit, the ledge's height, 1 if the slope is a flight's */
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
    SC_NOISE_HEARD,    /* distance, radius, -, sc_noise_kind */
    SC_NOISE_TOO_FAR,  /* the same */
    SC_NOISE_MUFFLED,  /* distance, radius through the wall, radius in the open, sc_noise_kind */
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

    SC_ANIM_CHANGED, /* speed, threshold (0 if none), new state, old state, blend time (s) */

    SC_SIGHT_TOO_STEEP,   /* distance, range, pitch, half pitch, time seen (s) */
    SC_NOISE_LANDING,     /* falling speed, speed that makes noise, radius */
    SC_FELL,              /* drop from where it last stood, time until the respawn */
    SC_ZONE_KILLED,       /* zone, -, health a second */
    SC_PICKED_UP,         /* distance, reach */
    SC_GUARD_DEAD_END,    /* distance left, -, sc_response */
    SC_GUARD_NO_PROGRESS, /* time without any (s), -, sc_response, distance left */
    SC_GUARD_GOAL_TAKEN,  /* distance left, -, sc_response, the actor who stands there */
    SC_GUARD_WEDGED,      /* 1 if it is climbing out, 0 if it has found no way */
    SC_GUARD_FELL_OUT,    /* depth below the world; it is back at its post */
    SC_TRIGGER_FIRED,     /* how often it has, -, the trigger's index */
    SC_TRIGGER_REFUSED, /* the two sides of the comparison, the trigger's index, which comparison */
    SC_TRIGGER_NEEDS_USE, /* -, -, the trigger's index */
    SC_TRIGGER_SPENT,     /* the same; it fires only once */
    SC_GAP_TOO_NARROW,    /* its width, the capsule's */
    SC_CANNOT_STAND,      /* room above the foot, the height asked for */
    SC_CANNOT_WIDEN,      /* radius, the radius asked for */
    SC_ROUTE_GAVE_UP,     /* time (s), -, the step's line, distance left or -1, 1 if it timed out */
    SC_TRIGGER_NEEDS_BLOW, /* -, -, the trigger's index */
    SC_TRIGGER_DELAYED,    /* time until it fires (s), -, the trigger's index */
    SC_TRIGGER_BUSY,       /* time until it can be set off again (s), -, the trigger's index */
    SC_SOLID_SHUT,         /* the two sides of the comparison in its `while`, which comparison */
    SC_SOLID_IDLE,         /* the same; the actor stands on it */
    SC_SOLID_ABSENT,       /* the same */
    SC_SOLID_KEPT_AWAY,    /* -; it is due to appear where the actor is */
    SC_SOLID_PUSHED,       /* speed */
    SC_SOLID_BLOCKED,      /* -, -, the solid that the actor is pinned against */
    SC_CRUSHED,            /* health lost, -, the same */

    SC_JUMP_IN_AIR,      /* air jumps made, those allowed, take-off speed */
    SC_JUMP_RELEASED,    /* upward speed, -, that after the cut, time since the take-off */
    SC_DASHED,           /* speed, its length in time, 1 if along the stick */
    SC_DASH_OFF,         /* -; dash.speed is 0 */
    SC_DASH_TOO_SOON,    /* time since the last one started, cooldown */
    SC_DASH_SPENT,       /* 1 if it is flying, 0 if it has dashed in this time in the air */
    SC_CLIMB_STARTED,    /* climbing speed, -, 1 if from the top */
    SC_CLIMB_ENDED,      /* sc_climb_end */
    SC_CLIMB_OFF,        /* -; climb.speed is 0 */
    SC_CLIMB_NOT_FACING, /* the stick's angle off square, the most that takes hold */
    SC_CLIMB_TOO_FAST,   /* upward speed, climbing speed */
    SC_CLIMB_BLOCKED,    /* 1 if the ladder ends with no ledge, 0 under a ceiling */
    SC_NOISE_CROUCHED,   /* speed */
    SC_CAMERA_CENTRED,   /* the pivot's sideways offset, the shoulder's */

    SC_GUARD_GIVES_WAY,  /* -, -, the guard that it lets past */
    SC_HIDDEN_BY_SHADOW, /* distance, range in shadow, range in the light */
    SC_THROW_BUSY,       /* time that the last stone has flown (s) */
    SC_STONE_LANDED,     /* distance from the thrower, -, the radius of its noise */
    SC_STONE_LOST,       /* time flown (s) */
    SC_SHOUT_HEARD,      /* distance to the place, -, the guard that shouted */
    SC_SHOUT_TOO_FAR,    /* distance, radius, the nearest guard that is out of earshot */
    SC_GUARD_PAUSES,     /* time so far (s), the stop's wait (s), the patrol point from 1 */
    SC_SOLID_MOVING      /* time left of a pause on its way (s), or 0 */
} sc_reason_code;

/* How a climber left its ladder. */
typedef enum sc_climb_end {
    SC_CLIMB_AT_TOP,
    SC_CLIMB_AT_BOTTOM,
    SC_CLIMB_LET_GO, /* by a jump, a dash or a launch */
    SC_CLIMB_OUT_OF_REACH
} sc_climb_end;

typedef enum sc_noise_kind {
    SC_NOISE_OF_FOOTSTEP,
    SC_NOISE_OF_LANDING,
    SC_NOISE_OF_THING, /* a trigger's, or a game's own */
    SC_NOISE_OF_STONE
} sc_noise_kind;

/* What a guard does when it can get no nearer to its goal. */
typedef enum sc_response {
    SC_RESPONSE_WAIT,
    SC_RESPONSE_GO_ON, /* to the next point */
    SC_RESPONSE_LOOK_ROUND,
    SC_RESPONSE_FALL /* it would wait, but has no ground */
} sc_response;

/* A decision, with the numbers that were compared. */
typedef struct sc_reason {
    sc_reason_code code;
    int32_t actor;
    int32_t solid; /* the one involved, or SC_NO_SOLID */
    float value, limit, more[3];
    sc_vec3 at;
    int32_t other; /* as in an event */
    uint32_t reserved[2];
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
    SC_MOTION_DEAD,
    SC_MOTION_CROUCH,
    SC_MOTION_SNEAK, /* walking while crouched */
    SC_MOTION_DASH,
    SC_MOTION_CLIMB,
    SC_MOTION_THROW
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
    float noise;       /* the radius within which this tick's noise is heard; 0 for none */
    uint32_t touching; /* a bit for each sc_contact_class */
    sc_zone zone;
    sc_motion action; /* what to play whatever the speed; SC_MOTION_IDLE for nothing */
    bool grounded;
    bool on_deadly; /* it touched a deadly surface; what follows is up to you */
    bool lit;       /* guards see it from farther off */
    bool placed;    /* it was put here, so a camera cuts to it */
    float height;   /* of its capsule now; 0 stands for "capsule.height" */
    uint32_t reserved[7];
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

/* Adds a velocity for some ticks, as a guard's hit does. Pushes add up. */
SC_API sc_result sc_mover_push(sc_system *mover, sc_vec3 velocity, uint32_t ticks, sc_error *error);

/* Takes the next piece of a file, and returns false if it could not. */
typedef bool sc_writer(void *user, const char *bytes, size_t size);

/* Writes the world, the parameters and all that happens to it from now on as a level file, which
 * the workbench plays to the same positions. */
SC_API sc_result sc_mover_record(sc_system *mover, sc_writer *write, void *user, sc_error *error);

/* Ends the file. SC_IO_FAILED if any write failed; SC_CUT_SHORT if it is whole, but had to
 * end at 10,000,000 ticks. */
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

/* What a guard does on reaching a patrol point. Zeroed, it walks straight on. */
typedef struct sc_patrol_stop {
    float wait; /* seconds, up to a day */
    float yaw;
    bool faces; /* it turns to `yaw`, and does not leave before it has */
    uint8_t unused[3];
} sc_patrol_stop;

typedef struct sc_guard_def {
    sc_point post;
    float yaw;
    uint32_t patrol_count, node_count, leaf_count, value_count, door_count;
    const sc_point *patrol;      /* a loop; with none it stands at its post */
    const sc_node *nodes;        /* its tree; with none it has the usual one */
    const sc_leaf *leaves;       /* your own conditions and actions; each `user` must outlive it */
    const sc_value *values;      /* its own, which sc_set does not change */
    const uint32_t *doors;       /* solids that its paths go through while they are switched off */
    const sc_patrol_stop *stops; /* NULL, or one for each patrol point */
    uint32_t reserved[8 - sizeof(void *) / sizeof(uint32_t)];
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

/* ---- The game -------------------------------------------------------------------------------- */

/* A whole level in play: heroes, guards, solids and triggers, exactly as the workbench runs them.
 * It belongs to one thread at a time. Every place that goes in or comes out, an event's and a
 * reason's too, is in your own coordinates.
 *
 * Actors and solids are known by ids. The first hero is SC_HERO, and the level's guards and solids
 * are their indices. The id of something that has been removed is refused, not given to the next.
 */
typedef struct sc_game sc_game;

enum {
    SC_MAX_HEROES = 8
};

typedef struct sc_game_options {
    uint32_t heroes;         /* room for this many in all */
    uint32_t spawned_guards; /* and for this many at once, beyond the level's own */
    uint32_t added_solids;   /* likewise */
    uint32_t tree_bytes; /* for a spawned guard's tree: 8 a node, and 32 + `memory_size` a leaf */
    uint32_t leaf_count;
    const sc_leaf *leaves; /* for the nodes that a loaded level marks `game: on` */
    bool gameplay_only;    /* step no cameras or poses, unless a tree reads them */
    uint32_t reserved[8];
} sc_game_options;

/* Room for 8 heroes, 32 spawned guards with 1,024 bytes each, and 256 added solids. */
SC_API sc_game_options sc_default_game_options(void);

typedef struct sc_teleport {
    sc_point from, to;
} sc_teleport;

/* A level made of your own triangles. */
typedef struct sc_game_def {
    sc_point start; /* of the first hero */
    float yaw;
    float pit_depth; /* of the pit, beyond its usual 2 m below the lowest solid */
    uint32_t solid_count, guard_count, lantern_count, teleport_count, value_count;
    const sc_solid *solids;
    const sc_guard_def *guards; /* in fields they are guard1, guard2 and so on */
    const sc_point *lanterns;
    const sc_teleport *teleports;
    const sc_value *values;
    uint32_t reserved[16];
} sc_game_def;

/* `options` may be NULL. The bytes are those that `sconce export` writes; damaged ones are refused.
 */
SC_API sc_result sc_game_create(const sc_game_def *def, const sc_game_options *options,
                                sc_game **game, sc_error *error);
SC_API sc_result sc_game_load(const void *bytes, size_t size, sc_game **game, sc_error *error);
SC_API sc_result sc_game_load_with(const void *bytes, size_t size, const sc_game_options *options,
                                   sc_game **game, sc_error *error);
SC_API void sc_game_destroy(sc_game *game);

/* One tick. The commands are for `hero`, `hero2` and so on; a hero beyond `count` gets none. */
SC_API sc_result sc_game_step(sc_game *game, const sc_command *commands, uint32_t count,
                              sc_error *error);

/* ---- Reading a game -------------------------------------------------------------------------- */

/* A field by the name that `sconce trace` gives it: "hero.x", "grik.state", "flag.key". One that
 * prints as a name is its enum value, and one that prints as several has a bit for each. */
SC_API sc_result sc_game_field(const sc_game *game, const char *name, double *value,
                               sc_error *error);

/* The id for a name in the level: "hero2" or "grik"; "gate". */
SC_API sc_result sc_game_find_actor(const sc_game *game, const char *name, int32_t *actor,
                                    sc_error *error);
SC_API sc_result sc_game_find_solid(const sc_game *game, const char *name, int32_t *solid,
                                    sc_error *error);

/* Each lists the ids in use, heroes before guards. It returns how many there are, and writes as
 * many as there is room for. */
SC_API uint32_t sc_game_actors(const sc_game *game, int32_t *actors, uint32_t capacity);
SC_API uint32_t sc_game_solids(const sc_game *game, int32_t *solids, uint32_t capacity);

/* Where a cast, an overlap or a character meets a solid or an actor. */
typedef struct sc_game_hit {
    sc_point point;
    sc_vec3 normal; /* away from what was met */
    float distance; /* that a cast went; for an overlap, its depth */
    int32_t solid;  /* or SC_NO_SOLID */
    int32_t actor;  /* or SC_NO_ACTOR */
    uint64_t tag;   /* the solid's */
    uint32_t surface;
    sc_contact_class kind; /* what the normal would be to a hero */
    uint32_t reserved[6];
} sc_game_hit;

typedef struct sc_actor_report {
    sc_figure figure;
    sc_stance stance;
    sc_shot shot;            /* a hero's camera */
    sc_game_hit ground;      /* its `solid` is SC_NO_SOLID in the air */
    sc_game_hit contacts[4]; /* with solids, in the last step */
    uint32_t contact_count;
    float radius;
    float health, battery; /* a hero's */
    sc_guard_mode mode;    /* a guard's, and */
    int32_t sees;          /* the hero that it sees, or SC_NO_ACTOR */
    uint32_t reserved[16];
} sc_actor_report;

SC_API sc_result sc_game_actor(const sc_game *game, int32_t actor, sc_actor_report *report,
                               sc_error *error);

typedef struct sc_solid_report {
    sc_vec3 offset; /* from where it was made */
    float yaw;      /* about `pivot` */
    sc_point pivot; /* before the offset */
    uint64_t tag;
    bool on;
    uint32_t reserved[7];
} sc_solid_report;

SC_API sc_result sc_game_solid(const sc_game *game, int32_t solid, sc_solid_report *report,
                               sc_error *error);

/* A solid's shape, for drawing: nine floats a triangle, relative to its pivot. It returns how many
 * triangles there are, and writes up to `capacity` of them. */
SC_API uint32_t sc_game_triangles(const sc_game *game, int32_t solid, float *vertices,
                                  uint32_t capacity);

/* As sc_events, sc_reasons and sc_guards_node. They are valid until the game next changes. */
SC_API const sc_event *sc_game_events(const sc_game *game, uint32_t *count);
SC_API const sc_reason *sc_game_reasons(const sc_game *game, uint32_t *count);
SC_API sc_node_status sc_game_node(const sc_game *game, int32_t guard, uint32_t node);

/* A point with no radius, a sphere with no length, or else an upright capsule. */
typedef struct sc_probe {
    sc_point at; /* the centre, or that of a capsule's lower end */
    float radius;
    float length; /* up to the centre of the upper end */
    bool actors;  /* also meet heroes and guards, */
    int32_t but;  /* other than this one, which may be SC_NO_ACTOR */
    uint32_t reserved[4];
} sc_probe;

/* The first thing that the probe meets on its way to a place. If there is none, the hit has neither
 * a solid nor an actor. */
SC_API sc_result sc_game_cast(const sc_game *game, const sc_probe *probe, sc_point to,
                              sc_game_hit *hit, sc_error *error);

/* One hit for each solid whose surface the probe touches, and each actor. `count` gets how many
 * were written; there may be more if that is `capacity`. */
SC_API sc_result sc_game_overlap(const sc_game *game, const sc_probe *probe, sc_game_hit *hits,
                                 uint32_t capacity, uint32_t *count, sc_error *error);

/* ---- Changing a game, between steps. All of these are recorded. ------------------------------ */

SC_API sc_result sc_game_set(sc_game *game, const char *name, double value, sc_error *error);
SC_API sc_result sc_game_get(const sc_game *game, const char *name, double *value, sc_error *error);
SC_API sc_result sc_game_set_flag(sc_game *game, const char *name, int32_t value, sc_error *error);

/* A hero respawns where it was added. The first cannot be removed. `actor` may be NULL. */
SC_API sc_result sc_game_add_hero(sc_game *game, sc_point at, float yaw, int32_t *actor,
                                  sc_error *error);

/* It uses the walk graph that the level has for its size; the first of a new size builds one. The
 * game keeps one copy of each distinct tree, patrol and tuning for as long as it lives. */
SC_API sc_result sc_game_spawn_guard(sc_game *game, const sc_guard_def *def, int32_t *actor,
                                     sc_error *error);
SC_API sc_result sc_game_remove_actor(sc_game *game, int32_t actor, sc_error *error);

/* Puts it somewhere else, at rest. */
SC_API sc_result sc_game_place(sc_game *game, int32_t actor, sc_point at, sc_error *error);

/* A push is a velocity that lasts some ticks, as a blow's does. An impulse is a change of velocity
 * that only the ground and walls take away again. */
SC_API sc_result sc_game_push(sc_game *game, int32_t actor, sc_vec3 velocity, uint32_t ticks,
                              sc_error *error);
SC_API sc_result sc_game_add_impulse(sc_game *game, int32_t actor, sc_vec3 velocity,
                                     sc_error *error);
SC_API sc_result sc_game_set_velocity(sc_game *game, int32_t actor, sc_vec3 velocity,
                                      sc_error *error);

/* A negative damage heals. */
SC_API sc_result sc_game_hurt(sc_game *game, int32_t hero, float damage, sc_error *error);
SC_API sc_result sc_game_stun(sc_game *game, int32_t guard, uint32_t ticks, sc_vec3 push,
                              sc_error *error);

/* Guards hear it in the next step. There is room for 16 in one tick. */
SC_API sc_result sc_game_make_noise(sc_game *game, sc_point at, float radius, sc_error *error);

/* It is movable, and turns about its `at`. The game keeps one copy of each distinct shape for as
 * long as it lives. `solid` may be NULL. */
SC_API sc_result sc_game_add_solid(sc_game *game, const sc_solid *def, int32_t *solid,
                                   sc_error *error);
SC_API sc_result sc_game_remove_solid(sc_game *game, int32_t solid, sc_error *error);

/* For everyone at once. Whoever is inside one that comes on is put outside it. */
SC_API sc_result sc_game_switch_solid(sc_game *game, int32_t solid, bool on, sc_error *error);

/* In the next step a movable solid goes to this offset and turn from where it was made, carrying
 * and pushing whoever it touches. */
SC_API sc_result sc_game_move_solid(sc_game *game, int32_t solid, sc_vec3 offset, float yaw,
                                    sc_error *error);

/* The tag comes back in hits. It has no bearing on play, so it is not recorded. */
SC_API sc_result sc_game_tag_solid(sc_game *game, int32_t solid, uint64_t tag, sc_error *error);

/* ---- Saving and recording a game ------------------------------------------------------------- */

/* Rollback. The bytes include the parameters, and restore into any game that the same release made
 * from the same level and options. The size is the most that this game can need; `used`, which may
 * be NULL, gets how much a state took, and restoring needs only that much. */
SC_API size_t sc_game_state_size(const sc_game *game);
SC_API sc_result sc_game_save(const sc_game *game, void *state, size_t size, size_t *used,
                              sc_error *error);
SC_API sc_result sc_game_restore(sc_game *game, const void *state, size_t size, sc_error *error);

/* Of the gameplay fields that sconce(5) lists, as in a recording. */
SC_API uint64_t sc_game_hash(const sc_game *game);

/* Writes the level, and all that happens from now on, as a file that every command opens. Steps
 * that a restore undoes are left out of its replay. A file that was never ended opens too. */
SC_API sc_result sc_game_record(sc_game *game, sc_writer *write, void *user, sc_error *error);

/* As sc_mover_end_recording. */
SC_API sc_result sc_game_end_recording(sc_game *game, sc_error *error);

#ifdef __cplusplus
}
#endif

#endif
