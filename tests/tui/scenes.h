/* Small levels that the terminal's tests share. */
#ifndef TESTS_TUI_SCENES_H
#define TESTS_TUI_SCENES_H

#include "support/replay_fixture.h"

/* Runs east, and jumps at ticks 30 and 200; each jump lands 44 ticks later. */
#define HOP(press, release)                                                                        \
    "  - {tick: " #press ", jump: true}\n  - {tick: " #release ", jump: false}\n"
#define HOPS PLAIN "input:\n  - {tick: 1, move: [1, 0]}\n" HOP(30, 31) HOP(200, 201)

/* A room 12 m by 8, with a wall across it from x = 3 to 4, which the hero runs into. */
#define WALLED                                                                                     \
    "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n  - box: [[-6, -1, -4], [6, 0, 4]]\n"              \
    "  - box: [[3, 0, -4], [4, 3, 4]]\ninput:\n  - {tick: 1, move: [1, 0]}\n"

/* A guard looks east at a pillar that spans x = 0 to 1 and z = -1 to 1. The hero is behind it. */
#define PILLARED                                                                                   \
    "sconce: 1\nhero: {at: [-5, 0, 3]}\nsolids:\n  - box: [[-6, -1, -4], [6, 0, 4]]\n"             \
    "  - box: [[0, 0, -1], [1, 3, 1]]\nguards:\n  - {name: grik, at: [-3, 0, 0], yaw: 90}\n"

/* The hero stands 3 m in front of a guard. */
#define WATCHED PLAIN "guards:\n  - {name: grik, at: [3, 0, 0], yaw: -90}\n"

#endif
