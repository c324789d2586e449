/* What a moving solid does to a mover, between two of its ticks: carries it, and pushes it. */
#ifndef SC_GAME_MOVER_RIDE_H
#define SC_GAME_MOVER_RIDE_H

#include "collision/body.h"
#include "collision/capsule.h"
#include "game/mover/mover.h"

static inline bool sc_mover_rides(const sc_mover *mover, uint32_t body) {
    return sc_mover_is_supported(mover) && mover->ground_triangle >> SC_SHAPE_TRIANGLE_BITS ==
                                               body_triangle(body, 0) >> SC_SHAPE_TRIANGLE_BITS;
}

/* Takes it along with a deck that has gone from one pose to another, as far as walls allow. The
 * deck must be switched off meanwhile. */
void sc_mover_carry(sc_mover *mover, const sc_body *from, const sc_body *to,
                    const sc_mover_context *context);

/* A tick at the velocity of the deck that it has left. */
void sc_mover_drift(sc_mover *mover, const sc_mover_context *context);

bool sc_mover_overlaps(const sc_mover *mover, uint32_t body, const sc_query_world *query_world);

/* Gets out of the way of a body that has just come up to `step` nearer, which must be at most half
 * of its radius. With no room it stays, and gives false and the solid that it is pinned against. */
bool sc_mover_give_way(sc_mover *mover, uint32_t body, float step, const sc_mover_context *context,
                       int32_t *against);

#endif
