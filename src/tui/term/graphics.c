#include "tui/term/graphics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "raster/draw2d/quantizer.h"

#define ASK_SIXEL_COLOURS "\033[?1;1;0S"
#define ASK_ATTRIBUTES "\033[c"

enum {
    MIN_CELL_PIXELS = 4,
    MAX_CELL_PIXELS = 256
};

static const pixel_size_t VT340_CELL = {10, 20};

const char *const GRAPHICS_NAMES[GRAPHICS_CHOICES] = {"off", "kitty", "sixel", "auto"};

static bool is_multiplexed(void) {
    const char *term = getenv("TERM");
    return getenv("TMUX") || getenv("STY") ||
           (term && (strncmp(term, "tmux", 4) == 0 || strncmp(term, "screen", 6) == 0));
}

/* A multiplexer would take kitty's question for a title. */
const char *graphics_questions(const graphics_probe_t *probe) {
    if (probe->wanted == GRAPHICS_OFF) {
        return "";
    }
    return probe->wanted == GRAPHICS_AUTO && !is_multiplexed()
               ? ASK_KITTY_GRAPHICS ASK_CELL_SIZE ASK_SIXEL_COLOURS ASK_ATTRIBUTES
               : ASK_CELL_SIZE ASK_SIXEL_COLOURS ASK_ATTRIBUTES;
}

/* tmux claims sixel whatever the terminal round it, and draws plus signs where that has none. */
static bool tmux_client_has_sixel(void) {
    // NOLINTNEXTLINE(cert-env33-c): the command is fixed
    FILE *in = popen("tmux display-message -p '#{client_termfeatures}' 2>/dev/null", "re");
    char features[512] = "";
    const bool found = in && fgets(features, sizeof features, in) && strstr(features, "sixel");
    if (in) {
        pclose(in);
    }
    return found;
}

void graphics_note(graphics_probe_t *probe, input_event_t report) {
    switch ((graphics_report_t)report.key) {
    case REPORT_KITTY_GRAPHICS:
        probe->has_kitty = true;
        break;
    case REPORT_SIXEL:
        probe->has_sixel = !is_multiplexed() || (getenv("TMUX") && tmux_client_has_sixel());
        break;
    case REPORT_SIXEL_COLOURS:
        probe->colours = report.x;
        break;
    case REPORT_CELL_SIZE:
        probe->cell = (pixel_size_t){report.x, report.y};
    }
}

static bool is_plausible(pixel_size_t cell) {
    return mini(cell.width, cell.height) >= MIN_CELL_PIXELS &&
           maxi(cell.width, cell.height) <= MAX_CELL_PIXELS;
}

/* kitty scales a picture to its cells. Sixel does not, so on a guess it could cover the text. */
graphics_t graphics_chosen(const graphics_probe_t *probe) {
    const pixel_size_t cell = is_plausible(probe->cell) ? probe->cell : probe->tty_cell;
    graphics_t graphics = {probe->wanted, is_plausible(cell) ? cell : VT340_CELL,
                           probe->colours > 1 ? mini(probe->colours, MAX_PALETTE_COLOURS)
                                              : MAX_PALETTE_COLOURS};
    if (probe->wanted == GRAPHICS_AUTO) {
        const bool sixel = probe->has_sixel && is_plausible(cell);
        graphics.protocol = sixel ? GRAPHICS_SIXEL : GRAPHICS_OFF;
        graphics.protocol = probe->has_kitty ? GRAPHICS_KITTY : graphics.protocol;
    }
    return graphics;
}
