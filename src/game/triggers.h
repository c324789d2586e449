/* Triggers: a shape that a hero comes into, and effects. Lanterns, teleport pads, the pit and
 * deadly floors are triggers too. */
#ifndef SC_GAME_TRIGGERS_H
#define SC_GAME_TRIGGERS_H

#include "game/game.h"

/* What an effect's key takes, and the member of sc_effect that holds it. */
typedef enum sc_effect_argument {
    SC_TAKES_SWITCH, /* on */
    SC_TAKES_AMOUNT,
    SC_TAKES_RADIUS, /* in `amount` */
    SC_TAKES_VECTOR,
    SC_TAKES_PLACE, /* in `vector` */
    SC_TAKES_FLAGS  /* {NAME: VALUE, ...}, as one effect for each */
} sc_effect_argument;

/* A trigger going off. */
typedef struct sc_firing {
    sc_game *game;
    const sc_trigger *trigger;
    sc_vec3 at; /* the trigger's middle; for one with no place, the hero's foot */
    uint32_t slot;
    sc_hero *hero;
    sc_log *log;
} sc_firing;

/* A row makes an effect a key of `triggers`, which is read, written and exported from here. */
typedef struct sc_effect_row {
    const char *name;
    void (*apply)(const sc_firing *firing, const sc_effect *effect);
    sc_effect_argument argument;
    bool acts_on_hero; /* so not on one that has died meanwhile */
} sc_effect_row;

/* A trigger's first effect of this name, or NULL. */
const sc_effect *sc_find_effect(const sc_trigger_desc *trigger, const char *name);

/* The rows that other code names. */
enum {
    SC_EFFECT_KILL,
    SC_EFFECT_LANTERN,
    SC_EFFECT_FALL,
    SC_FIRST_PUBLIC_EFFECT,
    SC_EFFECT_TELEPORT = SC_FIRST_PUBLIC_EFFECT
};

extern const sc_effect_row SC_EFFECTS[];
extern const uint32_t SC_EFFECT_COUNT;

/* Fires what is due, what each hero has set off, and then the triggers with no place. It sees each
 * hero's death, fall or teleport through. */
void sc_triggers_tick(sc_game *game);

/* Puts a hero outside every trigger, until the next tick finds it in one. */
void sc_triggers_forget(sc_game *game, uint32_t slot);

#endif
