/* Any bytes as a Moving AI map, through to its triangles. */
#include <string.h>

#include "fuzz/exercise.h"
#include "level/grid/tiles.h"

static void read_and_build(parser_t *parser, void *text) {
    tile_grid_t grid = {.cell = 1, .height = 2};
    read_moving_ai(parser, *(const text_cursor_t *)text, &grid);
    tiles_add_faces(parser, &grid, parser_array(parser, parser->kept));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sc_arena kept = {0};
    parser_t parser = {.path = "a.map", .kept = &kept};
    text_cursor_t cursor = cursor_open((const char *)data, size);
    sc_error error;
    if (parser_run(&parser, read_and_build, &cursor, &error) != SC_OK) {
        require(strncmp(error.message, "a.map:", strlen("a.map:")) == 0, error.message);
    }
    sc_arena_release(&kept);
    return 0;
}
