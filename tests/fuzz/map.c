/* Any bytes as a Moving AI map, through to its triangles. */
#include <string.h>

#include "fuzz/trial.h"
#include "level/grid/tiles.h"

static void read_and_build(reader *in, void *text) {
    tiles grid = {.cell = 1, .height = 2};
    read_moving_ai(in, *(const source *)text, &grid);
    tiles_add_faces(in, &grid, pile_create(in, in->kept, sizeof(facet)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pool kept = {0};
    reader in = {.path = "a.map", .kept = &kept};
    source text = source_open((const char *)data, size);
    sc_error error;
    if (reader_attempt(&in, read_and_build, &text, &error) != SC_OK) {
        require(strncmp(error.message, "a.map:", strlen("a.map:")) == 0, error.message);
    }
    pool_empty(&kept);
    return 0;
}
