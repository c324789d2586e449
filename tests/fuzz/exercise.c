#include "fuzz/exercise.h"

#include <stdlib.h>
#include <string.h>

#include "level/level_write.h"

/* No file can be beside it. */
#define PATH "/dev/null/level.yaml"

void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "%s\n", complaint);
        abort();
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static void compare(const level_t *a, const level_t *b) {
    const size_t count = sc_world_triangle_count(a->desc.world);
    require(count == sc_world_triangle_count(b->desc.world) &&
                same_bytes(sc_world_triangles(a->desc.world), sc_world_triangles(b->desc.world),
                           count * sizeof(sc_triangle)) &&
                same_bytes(a->desc.colours, b->desc.colours, count * sizeof *a->desc.colours),
            "the recording has other triangles");
    require(a->desc.guard_count == b->desc.guard_count &&
                a->desc.torch_count == b->desc.torch_count && a->route_count == b->route_count &&
                a->desc.pit == b->desc.pit &&
                same_bytes(&a->desc.start, &b->desc.start, sizeof a->desc.start),
            "the recording has another layout");
    require(a->scenario.input_count == b->scenario.input_count &&
                a->scenario.expectation_count == b->scenario.expectation_count &&
                a->scenario.hash_count == b->scenario.hash_count,
            "the recording has another script");
}

static void try_recording(const level_t *level) {
    char *text = NULL;
    size_t size = 0;
    sc_error error;
    level_t *again = NULL;
    FILE *out = open_memstream(&text, &size);
    require(level_write_recording(out, level, &level->scenario, &error) == SC_OK, error.message);
    fclose(out);
    require(level_load_text(PATH, text, size, NULL, &again, &error) == SC_OK, error.message);
    compare(level, again);
    level_destroy(again);
    free(text);
}

void try_file(const char *path, const char *text, size_t size) {
    sc_error error;
    level_t *level = NULL;
    if (level_load_text(path, text, size, NULL, &level, &error) == SC_OK) {
        try_recording(level);
        level_destroy(level);
    } else {
        require(strncmp(error.message, path, strlen(path)) == 0 &&
                    error.message[strlen(path)] == ':',
                error.message);
        require(!strchr(error.message, '\n'), error.message);
    }
}

void try_level(const char *text, size_t size) {
    try_file(PATH, text, size);
}
