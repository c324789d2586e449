/* Real pixels, as a terminal would put them together from the codes that it is sent. */
#include <math.h>
#include <sixel.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "scene/renderer.h"
#include "support/emulator.h"
#include "support/fake_terminal.h"
#include "support/image_util.h"

enum {
    CELL_WIDTH = 7,
    CELL_HEIGHT = 13, /* no multiple of a sixel */
    LINK_BYTES = 120000
};

static struct {
    image_t pixels;
    cell_rect_t painted; /* since the screen was cleared, in pixels */
    int32_t images;      /* that kitty holds */
    size_t bytes, largest_frame;
    double bytes_a_second;
} shown;

static void paint(int32_t column, int32_t row, int32_t width, int32_t height, const image_t *tile) {
    const int32_t left = (column - 1) * CELL_WIDTH;
    const int32_t top = (row - 1) * CELL_HEIGHT;
    assert_true(left + width <= shown.pixels.width && top + height <= shown.pixels.height);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            image_row(&shown.pixels, top + y)[left + x] =
                image_row(tile, y * tile->height / height)[x * tile->width / width];
        }
    }
    if (shown.painted.width == 0) {
        shown.painted = (cell_rect_t){left, top, 0, 0};
    }
    shown.painted.width = maxi(shown.painted.width, left + width - shown.painted.x);
    shown.painted.height = maxi(shown.painted.height, top + height - shown.painted.y);
}

static int32_t number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    assert_non_null(found);
    return (int32_t)strtol(found + strlen(label), NULL, 10);
}

static void take_sixel(char *codes, int32_t column, int32_t row) {
    uint8_t *indices = NULL;
    uint8_t *palette = NULL;
    int width = 0;
    int height = 0;
    int colours = 0;
    assert_int_equal(sixel_decode_raw((uint8_t *)codes, (int)(strstr(codes, "\033\\") + 2 - codes),
                                      &indices, &width, &height, &palette, &colours, NULL),
                     SIXEL_OK);
    image_t tile = image_blank(width, height, rgb(0));
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        memcpy(&tile.pixels[i], palette + 3 * (size_t)indices[i], 3);
    }
    paint(column, row, width, height, &tile);
    image_release(&tile);
    free(indices);
    free(palette);
}

static void take_kitty(const char *codes, int32_t column, int32_t row) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *png = malloc(strlen(codes));
    size_t size = 0;
    const char *at = codes;
    for (bool more = true; more;) {
        more = number_after(at, "m=");
        at = strchr(at, ';') + 1;
        const size_t length = strcspn(at, "\033");
        assert_true(length <= 4096 && length % 4 == 0);
        for (uint32_t bits = 0, count = 0; *at != '\033' && *at != '='; at++) {
            bits = bits << 6 | (uint32_t)(strchr(DIGITS, *at) - DIGITS);
            if ((count += 6) >= 8) {
                png[size++] = (uint8_t)(bits >> (count -= 8));
            }
        }
        at = strchr(at, '\\');
    }
    image_t tile = image_decode(png, size);
    paint(column, row, number_after(codes, ",c=") * CELL_WIDTH,
          number_after(codes, ",r=") * CELL_HEIGHT, &tile);
    shown.images++;
    image_release(&tile);
    free(png);
}

static void take_frame(fake_terminal_t *terminal, const console_frame_t *frame) {
    if (frame->clears) {
        shown.painted = (cell_rect_t){0};
        shown.images = 0;
    }
    char *codes = strndup(frame->picture_size ? frame->picture : "", frame->picture_size);
    int32_t column = 0;
    int32_t row = 0;
    for (char *at = codes; (at = strchr(at, '\033')); at++) {
        if (at[1] == '[') {
            row = number_after(at, "[");
            column = number_after(at, ";");
        } else if (at[1] == 'P') {
            take_sixel(at, column, row);
        } else if (strncmp(at + 1, "_Ga=T", 5) == 0) {
            take_kitty(at, column, row);
        } else if (strncmp(at + 1, "_Ga=d", 5) == 0) {
            shown.images--;
        }
    }
    free(codes);
    shown.bytes += frame->picture_size;
    shown.largest_frame =
        frame->picture_size > shown.largest_frame ? frame->picture_size : shown.largest_frame;
    terminal->answer_delay = 0.01 + (double)frame->picture_size / shown.bytes_a_second;
}

static fake_terminal_t *open_picture(void **state, graphics_protocol_t protocol,
                                     double bytes_a_second) {
    fake_terminal_t *terminal = *state;
    image_release(&shown.pixels);
    memset(&shown, 0, sizeof shown);
    shown.pixels = image_blank(80 * CELL_WIDTH, 24 * CELL_HEIGHT, rgb(0));
    shown.bytes_a_second = bytes_a_second;
    terminal->tty.graphics = (graphics_t){protocol, {CELL_WIDTH, CELL_HEIGHT}, 256};
    terminal->on_frame = take_frame;
    terminal->options.tick = 400;
    fake_terminal_open(state, "guard");
    fake_terminal_type(terminal, ":view quarter\r");
    fake_terminal_wait(terminal, 8);
    return terminal;
}

/* From what `render` draws of the tick, in levels of a channel. */
static double mean_error(const fake_terminal_t *terminal) {
    const cell_rect_t box = shown.painted;
    const replay_t *replay = tui_run(terminal->workbench);
    render_assets_t *assets = NULL;
    renderer_t *renderer = NULL;
    assert_true(box.width >= 40 * CELL_WIDTH && box.height >= 10 * CELL_HEIGHT);
    image_t expected = image_blank(box.width, box.height, rgb(0));
    assert_int_equal(render_assets_create(replay_level(replay), &assets, NULL), SC_OK);
    render_assets_load_fonts(assets);
    assert_int_equal(renderer_create(assets, 1, &renderer, NULL), SC_OK);
    const picture_options_t options = {.view = LEVEL_VIEW_QUARTER, .guard = SC_NO_GUARD};
    assert_int_equal(renderer_draw(renderer, replay_current(replay), replay_current_b(replay),
                                   &options, &expected, NULL),
                     SC_OK);
    double sum = 0;
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            const rgba_t a = image_row(&expected, y)[x];
            const rgba_t b = image_row(&shown.pixels, box.y + y)[box.x + x];
            sum += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
        }
    }
    image_release(&expected);
    renderer_destroy(renderer);
    render_assets_destroy(assets);
    return sum / 3 / box.width / box.height;
}

static void kitty_gets_the_very_picture_whatever_changes_it(void **state) {
    static const char *const CHANGES[] = {"", ".", ":set guard.range=3\r\033",
                                          ":versus guard.range=9\r\033", "1"};
    fake_terminal_t *terminal = open_picture(state, GRAPHICS_KITTY, LINK_BYTES);
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        fake_terminal_type(terminal, CHANGES[i]);
        fake_terminal_wait(terminal, 8);
        assert_near(mean_error(terminal), 0, 0);
    }
}

static void sixel_gets_it_in_256_colours_and_then_nothing(void **state) {
    fake_terminal_t *terminal = open_picture(state, GRAPHICS_SIXEL, LINK_BYTES);
    assert_between(mean_error(terminal), 0, 4);
    const int32_t frames = terminal->frames;
    fake_terminal_wait(terminal, 5);
    assert_int_equal(terminal->frames, frames);
    assert_true(isinf(terminal->asked_until));
}

static void no_frame_holds_a_slow_link_for_long(void **state) {
    fake_terminal_t *terminal = open_picture(state, GRAPHICS_SIXEL, LINK_BYTES);
    fake_terminal_type(terminal, "p");
    const size_t before = shown.bytes;
    fake_terminal_wait(terminal, 4);
    assert_between(shown.largest_frame, 1, 0.125 * LINK_BYTES);
    assert_between(shown.bytes - before, 2 * LINK_BYTES, 4.2 * LINK_BYTES);

    shown.bytes_a_second = LINK_BYTES / 4.0;
    fake_terminal_wait(terminal, 2);
    shown.largest_frame = 0;
    fake_terminal_wait(terminal, 2);
    assert_between(shown.largest_frame, 1, 0.125 * shown.bytes_a_second);
}

static void a_quick_link_gets_each_step_whole_at_once(void **state) {
    fake_terminal_t *terminal = open_picture(state, GRAPHICS_KITTY, 1e9);
    fake_terminal_type(terminal, ".");
    fake_terminal_wait(terminal, 0.1);
    assert_near(mean_error(terminal), 0, 0);
}

static void kitty_is_left_no_images_that_it_does_not_show(void **state) {
    fake_terminal_t *terminal = open_picture(state, GRAPHICS_KITTY, LINK_BYTES);
    fake_terminal_type(terminal, "p");
    fake_terminal_wait(terminal, 2);
    assert_between(shown.images, 1, 4);
    fake_terminal_type(terminal, "?");
    fake_terminal_wait(terminal, 0.25);
    assert_int_equal(shown.images, 0);
    assert_int_equal(shown.painted.width, 0);
}

/* Returns whether a terminal that gives these answers is sent codes that start so. */
static bool is_sent(const char *line, const char *answers, const char *codes) {
    setenv("SCONCE", "out/sconce", 0);
    emulator_t *tty = emulator_start(80, 24, line);
    assert_non_null(tty);
    tty->skips_pictures = true;
    assert_true(emulator_wait_frame(tty, "top view"));
    emulator_type(tty, answers);
    emulator_type(tty, ":view quarter\r");
    assert_true(emulator_wait_for(tty, "quarter view"));
    emulator_type(tty, "q");
    assert_true(emulator_wait_end(tty));
    const bool found = strstr(tty->received, codes) != NULL;
    assert_int_equal(emulator_close(tty), 0);
    return found;
}

#define PLAY "\"$SCONCE\" guard --paused"
#define HAS_SIXEL "\033[?63;1;2;4;6;9;15c"
#define HAS_KITTY "\033_Gi=31;OK\033\\"
#define HAS_CELLS "\033[6;16;8t"

static void a_terminal_is_sent_only_what_it_says_that_it_shows(void **state) {
    (void)state;
    assert_true(is_sent(PLAY, HAS_CELLS HAS_SIXEL, "\033P"));
    assert_true(is_sent(PLAY, HAS_CELLS "\033[?1;2;4c", "\033P"));
    assert_false(is_sent(PLAY, HAS_CELLS "\033[?1;4c", "\033P"));
    assert_true(is_sent(PLAY, HAS_CELLS HAS_SIXEL HAS_KITTY, "\033_Ga=T"));
    assert_true(is_sent(PLAY, HAS_KITTY, "\033_Ga=d,d=A"));
    assert_true(is_sent(PLAY " --graphics sixel", "", "\033P"));

    assert_true(is_sent(PLAY, HAS_CELLS "\033[?62;1;6;22c\033_Gi=31;ENOTSUPPORTED\033\\", "▀"));
    assert_false(is_sent(PLAY, HAS_CELLS, "\033P"));
    assert_false(is_sent(PLAY, HAS_CELLS, "\033_Ga="));
    assert_false(is_sent(PLAY, HAS_SIXEL, "\033P"));
    assert_false(is_sent("TERM=screen-256color " PLAY, HAS_CELLS HAS_SIXEL, "\033P"));
    assert_false(is_sent("TERM=screen-256color " PLAY, "", "\033_"));
    assert_false(is_sent("NO_COLOR=1 " PLAY, HAS_KITTY, "\033_"));
    assert_false(is_sent(PLAY " --graphics off", HAS_KITTY, "\033_"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(kitty_gets_the_very_picture_whatever_changes_it),
        fake_terminal_test(sixel_gets_it_in_256_colours_and_then_nothing),
        fake_terminal_test(no_frame_holds_a_slow_link_for_long),
        fake_terminal_test(a_quick_link_gets_each_step_whole_at_once),
        fake_terminal_test(kitty_is_left_no_images_that_it_does_not_show),
        fake_terminal_test(a_terminal_is_sent_only_what_it_says_that_it_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
