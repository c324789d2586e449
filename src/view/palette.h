/* The colours that mean something, shared by the pictures and the terminal. Each is 0xRRGGBB. */
#ifndef VIEW_PALETTE_H
#define VIEW_PALETTE_H

#include "game/guard/guard.h"

enum {
    PALETTE_GREEN = 0x5fe07a,
    PALETTE_YELLOW = 0xffd84a,
    PALETTE_ORANGE = 0xff9a36,
    PALETTE_RED = 0xff4d4d,
    PALETTE_PINK = 0xff7fc4,
    PALETTE_BLUE = 0x5c96ff,
    PALETTE_SKY = 0x6fd0ff,
    PALETTE_VIOLET = 0xb48cff,
    PALETTE_WHITE = 0xf4f1ea,
    PALETTE_INK = 0x14111f,

    PALETTE_AIRBORNE = PALETTE_WHITE, /* a capsule that touches nothing */
    PALETTE_ARM_FREE = 0x28dc6c,      /* not a patrol's green */
    PALETTE_ARM_BLOCKED = PALETTE_RED,
    PALETTE_NOISE = 0xbfeaff,
    PALETTE_TRAIL = 0xffe9b0,
    PALETTE_ROUTE = 0xb5e8b0,
    PALETTE_GHOST = 0xd787ff,  /* the other run of a comparison */
    PALETTE_MOVING = 0xd7af5f, /* a solid that can move */
    PALETTE_AIM = PALETTE_WHITE,
    PALETTE_TELEPORT = PALETTE_VIOLET,
    PALETTE_LANTERN = 0xffd27a,
    PALETTE_DEADLY = 0xff5a1f,

    /* What an audit finds. */
    PALETTE_REACH = 0x36a0a0,
    PALETTE_TRAP = 0xf566d8,
    PALETTE_FALL = 0xff3b4e
};

extern const uint32_t PALETTE_CONTACTS[SC_CONTACT_CLASSES];
extern const uint32_t PALETTE_GUARD_MODES[SC_GUARD_MODES];
extern const uint32_t PALETTE_HEROES[SC_MAX_HEROES];
extern const uint32_t PALETTE_ZONES[SC_ZONES];

/* How much of their time the guards see a place. */
typedef struct heat_band {
    float from; /* the least share */
    uint32_t colour;
    uint32_t glyph;
    const char *meaning; /* for tr() */
} heat_band_t;

enum {
    HEAT_BAND_COUNT = 4
};

extern const heat_band_t HEAT_BANDS[HEAT_BAND_COUNT];

/* NULL for a place that is as good as never seen. */
const heat_band_t *heat_band_of(float heat);

/* The colour of the most telling thing that a capsule touches: a wall says more than the ground. */
uint32_t palette_capsule(const sc_mover *mover);

#endif
