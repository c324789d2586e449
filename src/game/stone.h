/* The stone that a hero throws, to draw guards to where it lands. Each hero has one. */
#ifndef SC_GAME_STONE_H
#define SC_GAME_STONE_H

#include "game/actor.h"

#define SC_STONE_RADIUS 0.05f /* metres */

SC_POD_BEGIN
typedef struct sc_stone {
    sc_vec3 at; /* its centre; once it has landed, where it lies */
    sc_vec3 velocity;
    float noise;   /* the radius of its landing in this tick; otherwise 0 */
    int32_t ticks; /* of its last flight; 0 if it has never been thrown */
    bool flying;
    uint8_t unused[7];
} sc_stone;
SC_POD_END

/* Throws it if the hero has just asked to, and moves it if it is in the air. */
void sc_stone_tick(sc_game *game, uint32_t slot);

#endif
