/* Real pixels in a terminal: what it can show, and how that is found out. */
#ifndef TUI_TERM_GRAPHICS_H
#define TUI_TERM_GRAPHICS_H

#include "tui/term/input.h"

typedef enum graphics_protocol {
    GRAPHICS_OFF,
    GRAPHICS_KITTY,
    GRAPHICS_SIXEL,
    GRAPHICS_AUTO,
    GRAPHICS_CHOICES
} graphics_protocol_t;

extern const char *const GRAPHICS_NAMES[GRAPHICS_CHOICES];

typedef struct pixel_size {
    int32_t width, height;
} pixel_size_t;

typedef struct graphics {
    graphics_protocol_t protocol; /* never GRAPHICS_AUTO */
    pixel_size_t cell;
    int32_t colours; /* that a sixel picture may have */
} graphics_t;

/* What the terminal has said so far. Start from zeroes but for `wanted`. */
typedef struct graphics_probe {
    graphics_protocol_t wanted;
    bool has_kitty, has_sixel;
    int32_t colours;
    pixel_size_t cell;     /* as it answered */
    pixel_size_t tty_cell; /* as the tty's size implies; the caller sets this */
} graphics_probe_t;

#define ASK_KITTY_GRAPHICS "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define KITTY_GRAPHICS_OK "Gi=31;OK"
#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"
#define ASK_CELL_SIZE "\033[16t"

/* The questions to send. A terminal may print one that it does not know, so clear it afterwards. */
const char *graphics_questions(const graphics_probe_t *probe);

/* Takes an INPUT_GRAPHICS_REPORT. */
void graphics_note(graphics_probe_t *probe, input_event_t report);

graphics_t graphics_chosen(const graphics_probe_t *probe);

#endif
