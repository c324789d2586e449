/* A hero's input for one tick. */
#ifndef SC_GAME_COMMAND_H
#define SC_GAME_COMMAND_H

#include "sconce.h"

/* A row makes a member of sc_command a key of `input`, and has it recorded and compared. */
typedef struct sc_button {
    const char *name;
    size_t offset;
} sc_button;

extern const sc_button SC_BUTTONS[];
extern const uint32_t SC_BUTTON_COUNT;

bool sc_button_is_down(const sc_command *command, uint32_t button);
void sc_button_set(sc_command *command, uint32_t button, bool down);

/* A set of buttons has a bit for each, by its place in the struct. */
#define SC_BUTTON(member) (1U << (offsetof(sc_command, member) - offsetof(sc_command, jump)))
uint32_t sc_command_buttons(const sc_command *command);

/* Without what would not survive being written down: an unused yaw, and the sign of a zero. */
sc_command sc_command_normalize(const sc_command *command);
bool sc_command_same(const sc_command *a, const sc_command *b);

/* The horizontal velocity that a command asks for at this speed. */
sc_vec3 sc_command_wish(const sc_command *command, float speed);

#endif
