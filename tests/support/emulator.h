/* A program on a pseudo-terminal, seen through libvterm as a person would see it. */
#ifndef TESTS_SUPPORT_EMULATOR_H
#define TESTS_SUPPORT_EMULATOR_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include <vterm.h>

typedef struct emulator {
    pid_t child;
    int master;
    VTerm *term;
    int width, height;
    char *received; /* all that the program has written, with a zero after it */
    size_t received_size;
    char text[1 << 16];  /* the screen, a line to a row */
    bool skips_pictures; /* the caller sets this: libvterm 0.1 would print kitty's as text */
    bool in_picture;
    bool ended; /* the program has closed the terminal */
} emulator_t;

double emulator_clock(void);

/* Runs a line of the shell, under TERM=xterm-256color and in English. NULL on failure. */
emulator_t *emulator_start(int width, int height, const char *command);

/* Closes the terminal, which hangs up on the program, and gives its wait status. */
int emulator_close(emulator_t *tty);

void emulator_type(emulator_t *tty, const char *bytes);
void emulator_resize(emulator_t *tty, int width, int height);

/* Takes what the program writes within this time, returning with the first of it. */
void emulator_pump(emulator_t *tty, double seconds);

/* Each gives up after a minute, or when the program ends. */
bool emulator_wait_for(emulator_t *tty, const char *text);
bool emulator_wait_gone(emulator_t *tty, const char *text);
bool emulator_wait_end(emulator_t *tty);

/* Waits until the text is there and the frame that holds it is whole: Sconce ends each with a
 * question about the cursor. */
bool emulator_wait_frame(emulator_t *tty, const char *text);

VTermScreenCell emulator_cell(const emulator_t *tty, int x, int y);

/* The number after "tick " on the screen, or -1. */
int32_t emulator_tick(const emulator_t *tty);

#endif
