/* The workbench on a console with a fake clock, so that a test needs no terminal and never waits.
 */
#ifndef TESTS_SUPPORT_PUPPET_H
#define TESTS_SUPPORT_PUPPET_H

#include "level/level.h"
#include "support/testing.h"
#include "tui/term/decoder.h"
#include "tui/tui.h"

typedef struct puppet {
    console_t tty;
    tui_options_t options;
    workbench_t *bench;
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

    int32_t frames;
    pane_t screen;
    char text[1 << 16]; /* the last frame, a line to a row */
    char *farewell;
    size_t farewell_size;
} puppet;

/* cmocka's setup and teardown. The puppet is the test's state: 80 x 24, and paused. Change its
 * options or its size, and then open it. */
int puppet_setup(void **state);
int puppet_teardown(void **state);

#define puppet_test(test) cmocka_unit_test_setup_teardown(test, puppet_setup, puppet_teardown)

/* `source` is the name of a built-in level, or the text of a level file. */
puppet *puppet_open(void **state, const char *source);
void puppet_close(puppet *hand);

/* Writes the level's file as an editor does: under another name, which is then changed. */
void puppet_save_level(const puppet *hand, const char *text);

void puppet_wait(puppet *hand, double seconds);

/* Each acts in no time, and then waits a frame. `bytes` are as a terminal sends them. */
void puppet_type(puppet *hand, const char *bytes);
void puppet_send(puppet *hand, input_event_t event);
void puppet_resize(puppet *hand, int32_t width, int32_t height);

/* The first cell of a text on the screen. Fails the test if it is not there. */
cell_rect_t puppet_find(const puppet *hand, const char *text);

int32_t puppet_tick(const puppet *hand);
uint64_t puppet_hash(const puppet *hand);
double puppet_field(const puppet *hand, const char *name);

#define assert_shows(hand, part) assert_contains((hand)->text, part)
#define assert_hides(hand, part) assert_null(strstr((hand)->text, part))

#endif
