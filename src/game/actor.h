/* What heroes and guards have in common, beyond the mover: a slot in a pool, and being pushed. */
#ifndef SC_GAME_ACTOR_H
#define SC_GAME_ACTOR_H

#include "game/mover/mover.h"

enum {
    SC_NOISE_KINDS = SC_NOISE_OF_STONE + 1,
    SC_MAX_PUSHES = 4,
    SC_MAX_NOISES = 16 /* in one tick, beside the heroes' own */
};

#define SC_MAX_SPEED 1000.0f /* metres a second */

SC_POD_BEGIN
typedef struct sc_slot {
    uint16_t generation; /* how often it has been emptied; it is part of the id */
    bool present;
    uint8_t unused;
} sc_slot;

/* Motion that a character did not choose. */
typedef struct sc_forced_motion {
    sc_vec3 pushes[SC_MAX_PUSHES];
    int32_t push_ticks[SC_MAX_PUSHES]; /* left */
    sc_vec3 momentum;                  /* horizontal; only the ground and walls take it away */
} sc_forced_motion;

typedef struct sc_noise {
    sc_vec3 at;
    float radius;
    float height; /* of whoever made it, for the line through walls */
    sc_noise_kind kind;
    int32_t maker; /* a hero, or SC_NO_ACTOR */
} sc_noise;
SC_POD_END

static inline void sc_slot_empty(sc_slot *slot) {
    *slot = (sc_slot){.generation = (uint16_t)(slot->generation + 1)};
}

void sc_add_push(sc_forced_motion *motion, sc_vec3 velocity, int32_t ticks);
void sc_add_impulse(sc_forced_motion *motion, sc_mover *mover, sc_vec3 velocity,
                    const sc_mover_context *context);
void sc_set_velocity(sc_forced_motion *motion, sc_mover *mover, sc_vec3 velocity,
                     const sc_mover_context *context);

bool sc_is_forced(const sc_forced_motion *motion);

/* Its velocity in this tick, to give to the mover; then what is left of it once that has moved. */
sc_vec3 sc_forced_velocity(const sc_forced_motion *motion);
void sc_forced_motion_tick(sc_forced_motion *motion, sc_mover *mover,
                           const sc_mover_params *params);

#endif
