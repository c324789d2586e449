/* The map format of the Moving AI benchmarks: a header, then a letter for each tile. */
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "level/grid/tiles.h"

/* Ground, ground, swamp, out of bounds twice, trees and water; then each in our own legend. */
static const char THEIRS[] = ".GS@OTW"
                             "gsotw";
static const char OURS[] = "..m###_"
                           ".m##_";

#define HEADER tr("a Moving AI map starts with `type octile`, `height H`, `width W` and `map`")

typedef struct map_token {
    char text[16];
    source_pos_t at;
} map_token_t;

static bool is_space(int32_t letter) {
    return letter == ' ' || letter == '\t' || letter == '\n';
}

static map_token_t next_word(text_cursor_t *cursor) {
    while (is_space(cursor_peek(cursor))) {
        cursor_next(cursor);
    }
    map_token_t next = {.at = cursor->at};
    for (size_t i = 0; i + 1 < sizeof next.text && cursor_peek(cursor) > ' '; i++) {
        const int32_t letter = cursor_next(cursor);
        next.text[i] = (char)(letter < 0x7f ? letter : '?');
    }
    return next;
}

static int32_t read_side(parser_t *parser, text_cursor_t *cursor) {
    const map_token_t number = next_word(cursor);
    const long long side = strtoll(number.text, NULL, 10);
    if (number.text[strspn(number.text, "0123456789")] || side < 1) {
        parse_fail(parser, number.at, "\"%s\" is not a count of tiles; give a whole number above 0",
                   number.text);
    }
    if (side > MAX_TILES_A_SIDE) {
        parse_fail(parser, number.at,
                   "the grid is over the limit of %d x %d tiles; make it smaller", MAX_TILES_A_SIDE,
                   MAX_TILES_A_SIDE);
    }
    return (int32_t)side;
}

static void read_header(parser_t *parser, text_cursor_t *cursor, tile_grid_t *grid) {
    map_token_t key = next_word(cursor);
    for (; !sc_same_name(key.text, "map"); key = next_word(cursor)) {
        if (sc_same_name(key.text, "height")) {
            grid->rows = read_side(parser, cursor);
        } else if (sc_same_name(key.text, "width")) {
            grid->columns = read_side(parser, cursor);
        } else if (sc_same_name(key.text, "type")) {
            next_word(cursor);
        } else {
            parse_fail(parser, key.at, "\"%s\" is not expected here; %s", key.text, HEADER);
        }
    }
    if (grid->rows == 0 || grid->columns == 0) {
        parse_fail(parser, key.at, "the %s is missing; %s", grid->rows == 0 ? "height" : "width",
                   HEADER);
    }
}

static void read_row(parser_t *parser, text_cursor_t *cursor, tile_grid_t *grid, int32_t row) {
    while (is_space(cursor_peek(cursor))) {
        cursor_next(cursor);
    }
    if (cursor_peek(cursor) == CURSOR_END) {
        parse_fail(parser, cursor->at,
                   "the map ends after %d of its %d rows; correct `height`, or add them", row,
                   grid->rows);
    }
    for (int32_t column = 0; column < grid->columns; column++) {
        const source_pos_t at = cursor->at;
        const int32_t letter = cursor_next(cursor);
        if (letter == CURSOR_END || is_space(letter)) {
            parse_fail(parser, at, "this row has %d of its %d tiles; correct `width`, or add them",
                       column, grid->columns);
        }
        const char *known = letter > 0 && letter < 0x7f ? strchr(THEIRS, letter) : NULL;
        if (!known) {
            parse_fail(parser, at,
                       "unknown tile; a Moving AI map has . G S to walk on, and @ O T W");
        }
        grid->letters[row * grid->columns + column] = OURS[known - THEIRS];
    }
    if (cursor_peek(cursor) != CURSOR_END && !is_space(cursor_peek(cursor))) {
        parse_fail(parser, cursor->at, "this row has over %d tiles; correct `width`, or shorten it",
                   grid->columns);
    }
}

void read_moving_ai(parser_t *parser, text_cursor_t cursor, tile_grid_t *grid) {
    read_header(parser, &cursor, grid);
    grid->letters =
        PARSER_NEW(parser, parser->kept, char, (size_t)grid->columns *(size_t)grid->rows);
    for (int32_t row = 0; row < grid->rows; row++) {
        read_row(parser, &cursor, grid, row);
    }
    const map_token_t extra = next_word(&cursor);
    if (extra.text[0]) {
        parse_fail(parser, extra.at, "the map has over %d rows; correct `height`, or remove them",
                   grid->rows);
    }
}
