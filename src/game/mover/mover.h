/* A kinematic character controller: a capsule that walks, jumps, steps and slides, and never enters
 * the level. */
#ifndef SC_GAME_MOVER_MOVER_H
#define SC_GAME_MOVER_MOVER_H

#include "base/pod.h"
#include "collision/world.h"
#include "game/events.h"
#include "game/params.h"

enum {
    SC_CONTACT_CLASSES = SC_CONTACT_CEILING + 1,
    SC_MAX_CONTACTS = 4
};

SC_POD_BEGIN
typedef struct sc_contact {
    sc_vec3 point, normal;
    sc_contact_class kind;
    uint32_t triangle;
} sc_contact;

/* How it came to be in the air. */
typedef enum sc_air_cause {
    SC_PLACED_IN_AIR,
    SC_WALKED_OFF,
    SC_JUMPED
} sc_air_cause;

/* Its time in the air, kept to explain how that ends. All zero on the ground. */
typedef struct sc_air_state {
    sc_air_cause cause;
    sc_vec3 start; /* the foot, at the jump or on leaving the ground */
    float apex;    /* above the start */
    int32_t ticks; /* since the start */
} sc_air_state;

/* The last press, while it has not led to a jump. All zero if there is none. */
typedef struct sc_jump_request {
    int32_t ticks;          /* 1 in the tick of the press */
    sc_reason_code refusal; /* why it did not jump then */
    float value, limit;     /* and the numbers that were compared */
    int32_t solid;
} sc_jump_request;

typedef struct sc_dash {
    float yaw;
    int32_t ticks_left; /* this one among them; 0 when it is not dashing */
    int32_t wait_left;  /* ticks until the next may start */
} sc_dash;

/* Only a jump is cut short or hangs at its apex: a launch or a fall is ballistic. */
enum {
    SC_BALLISTIC,
    SC_JUMP_UNCUT,
    SC_JUMP_CUT
};

typedef struct sc_mover {
    sc_vec3 foot;
    sc_vec3 velocity; /* its own, without its input's external velocity */
    float yaw;
    float radius, height; /* now: the parameters', unless it is waiting for room to grow */
    float body_y;         /* the drawn body's foot, which eases over steps */
    sc_contact contacts[SC_MAX_CONTACTS]; /* this tick's; the unused ones are zero */
    uint32_t contact_count;
    uint32_t touching;     /* a bit for each sc_contact_class met in this tick */
    float slope;           /* of the ground or steep surface under it; 0 in the air */
    int32_t air_ticks;     /* 0 on the ground */
    int32_t coyote_left;   /* ticks in which a press would still jump */
    int32_t buffer_left;   /* ticks for which the last press is still remembered */
    sc_vec3 ground_point;  /* where it last stood, which steps and drops are measured from */
    sc_vec3 ground_normal; /* of the surface there */
    uint32_t ground_triangle;
    sc_vec3 deck_velocity; /* of the solid that it rides, or kept from the one that it left */
    uint32_t pushed_by;    /* the triangle of a body that has pushed it in this tick; otherwise 0 */
    uint32_t enclosed_by;  /* 1 more than a solid that has come on round it; otherwise 0 */
    sc_air_state air;
    sc_jump_request jump_request;
    sc_dash dash;
    float ladder_yaw; /* toward the ladder, whose triangle is then `ground_triangle` */
    uint8_t jump_phase;
    uint8_t air_jumps;    /* since it last had footing */
    uint8_t regrab_ticks; /* for which it takes no hold of a ladder */
    bool dash_spent;      /* in this time in the air */
    bool climbing;
    bool crouched; /* by choice, or for want of room to stand */
    uint8_t unused[2];
    /* ticks for which a contact still counts as the same one */
    uint8_t bump_debounce_ticks, refusal_debounce_ticks;
    bool fell_short;     /* this jump has met a wall with no rise left */
    bool wedged;         /* between steep faces: no footing, but it may jump out */
    uint8_t ground_zone; /* of the ground last stood on */
    bool touched_deadly; /* in this tick */
    bool grounded;
    bool jump_held;
} sc_mover;
SC_POD_END

/* Another upright capsule, which the mover slides round. */
typedef struct sc_character_capsule {
    sc_vec3 foot;
    float radius, height;
} sc_character_capsule;

static inline sc_character_capsule sc_mover_capsule(const sc_mover *mover) {
    return (sc_character_capsule){mover->foot, mover->radius, mover->height};
}

/* How near two axes may come, seen from above. It shrinks to 0 as one passes over the other. */
float sc_character_spacing(const sc_character_capsule *own, const sc_character_capsule *other);

/* The fraction of a move at which it would meet the other, or INFINITY. */
float sc_character_meeting(const sc_character_capsule *own, const sc_character_capsule *other,
                           sc_vec3 by);

/* What its owner wants of the mover in one tick. */
typedef struct sc_mover_input {
    sc_vec3 wish;              /* the horizontal velocity to ease toward */
    sc_vec3 external_velocity; /* velocity added for this tick alone: flight, knock-back */
    sc_vec3 stick;             /* level; without it, it takes no ladder */
    bool jump, crouch;         /* held down */
    bool dash;                 /* pressed in this tick */
    bool weightless;           /* no gravity and no vertical speed of its own */
    bool keep_yaw;             /* the owner turns it, rather than its velocity */
    const sc_character_capsule *capsules;
    uint32_t capsule_count;
} sc_mover_input;

typedef struct sc_mover_context {
    const sc_mover_params *params;
    const sc_query_world *query_world;
    sc_query_cache *cache; /* may be NULL */
    sc_log *log;           /* may be NULL */
} sc_mover_context;

/* By the ground or a ladder, whose triangle is `ground_triangle`. */
static inline bool sc_mover_is_supported(const sc_mover *mover) {
    return mover->grounded || mover->climbing;
}

static inline bool sc_mover_is_dashing(const sc_mover *mover) {
    return mover->dash.ticks_left > 0;
}

/* Puts it at rest at a place, settled on the ground if that is where the place is. */
void sc_mover_place(sc_mover *mover, sc_vec3 foot, float yaw, const sc_mover_context *context);

/* The same, but crouched where there is room for no more. */
void sc_mover_place_to_fit(sc_mover *mover, sc_vec3 foot, float yaw,
                           const sc_mover_context *context);

/* Gives it this vertical speed. Upward, it leaves the ground or a ladder with no jump left. */
void sc_mover_launch(sc_mover *mover, float upward, const sc_mover_context *context);

/* Moves it sideways as a walk would, in no time and with its velocity kept. */
void sc_mover_shove(sc_mover *mover, sc_vec3 by, const sc_mover_context *context);

/* Tells it of a solid that has just come on. If it is inside that, its next tick puts it outside.
 */
void sc_mover_notice_solid(sc_mover *mover, int32_t solid, const sc_query_world *query_world);

sc_contact_class sc_classify_contact(sc_vec3 normal, const sc_mover_params *params);

void sc_mover_tick(sc_mover *mover, const sc_mover_input *input, const sc_mover_context *context);

#endif
