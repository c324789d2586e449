/* The workbench on a console with a fake clock, so that a test needs no terminal and never waits.
 */
#ifndef TESTS_SUPPORT_FAKE_TERMINAL_H
#define TESTS_SUPPORT_FAKE_TERMINAL_H

#include "level/level.h"
#include "support/testing.h"
#include "tui/term/decoder.h"
#include "tui/tui.h"

typedef struct fake_terminal {
    console_t tty;
    tui_options_t options;
    workbench_t *workbench;
    char folder[64]; /* a scratch folder, which is also XDG_STATE_HOME */
    char path[96];   /* of the level's file in it */

    double time, deadline;
    double frame_cost;   /* seconds that showing a frame takes */
    double answer_delay; /* until a cursor report comes; INFINITY for never */
    double answers[8];   /* when each of those on their way arrives */
    int32_t answer_count;
    input_event_t queued;
    input_decoder_t decoder;
    const char *bytes; /* still to be typed */
    bool waiting;      /* it last asked to sleep past the deadline */
    double asked_until;

    void (*on_frame)(struct fake_terminal *terminal, const console_frame_t *frame); /* or NULL */
    int32_t frames;
    pane_t screen;
    char text[1 << 16]; /* the last frame, a line to a row */
    char *exit_log;
    size_t exit_log_size;
} fake_terminal_t;

/* cmocka's setup and teardown. The fake terminal is the test's state: 80 x 24, and paused. Change
 * its options or its size, and then open it. */
int fake_terminal_setup(void **state);
int fake_terminal_teardown(void **state);

#define fake_terminal_test(test)                                                                   \
    cmocka_unit_test_setup_teardown(test, fake_terminal_setup, fake_terminal_teardown)

/* `source` is the name of a built-in level, or the text of a level file. */
fake_terminal_t *fake_terminal_open(void **state, const char *source);
void fake_terminal_close(fake_terminal_t *terminal);

/* Writes the level's file as an editor does: under another name, which is then changed. */
void fake_terminal_save_level(const fake_terminal_t *terminal, const char *text);

void fake_terminal_wait(fake_terminal_t *terminal, double seconds);

/* Each acts in no time, and then waits a frame. `bytes` are as a terminal sends them. */
void fake_terminal_type(fake_terminal_t *terminal, const char *bytes);
void fake_terminal_send(fake_terminal_t *terminal, input_event_t event);
void fake_terminal_resize(fake_terminal_t *terminal, int32_t width, int32_t height);

/* The first cell of a text on the screen. Fails the test if it is not there. */
cell_rect_t fake_terminal_find(const fake_terminal_t *terminal, const char *text);

int32_t fake_terminal_tick(const fake_terminal_t *terminal);
uint64_t fake_terminal_hash(const fake_terminal_t *terminal);
double fake_terminal_field(const fake_terminal_t *terminal, const char *name);

#define assert_shows(terminal, part) assert_contains((terminal)->text, part)
#define assert_hides(terminal, part) assert_null(strstr((terminal)->text, part))

#endif
