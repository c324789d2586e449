/* Sconce's PNG encoder beside stock stb_image_write: png [--quick].
 *
 * The pictures are frames of `dungeon` at 1280 x 720 with everything on, spread evenly over its
 * demo. The peer is the system's libstb with its defaults, and is handed RGB that is already
 * packed. The two take turns on one thread and write to memory; the figures are medians of CPU
 * time. It is an error if either file decodes to other pixels, or if Sconce's is ever the larger.
 */
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <string.h>

#include "bench/require.h"
#include "bench/timing.h"
#include "export/plan.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    CHANNELS = 3,
    MAX_FRAMES = 31
};

static uint8_t packed[WIDTH * HEIGHT * CHANNELS];

typedef struct results {
    double seconds[MAX_FRAMES];
    double bytes[MAX_FRAMES];
} results_t;

static void keep(void *context, void *bytes, int size) {
    png_file_t *file = context;
    *file = (png_file_t){malloc((size_t)size), (size_t)size};
    require(file->bytes, "out of memory");
    memcpy(file->bytes, bytes, file->size);
}

/* Notes the time since `start`, checks the file and frees it. */
static void note(results_t *side, size_t frame, double start, png_file_t file) {
    side->seconds[frame] = clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
    side->bytes[frame] = (double)file.size;
    int width = 0;
    int height = 0;
    uint8_t *decoded =
        stbi_load_from_memory(file.bytes, (int)file.size, &width, &height, NULL, CHANNELS);
    require(decoded && width == WIDTH && height == HEIGHT &&
                !memcmp(decoded, packed, sizeof packed),
            "a file does not decode to its picture");
    stbi_image_free(decoded);
    free(file.bytes);
}

static void race(const image_t *picture, png_options_t options, size_t frame, results_t *ours,
                 results_t *theirs) {
    for (size_t i = 0; i < sizeof packed / CHANNELS; i++) {
        memcpy(packed + i * CHANNELS, &picture->pixels[i], CHANNELS);
    }
    png_file_t file = {0};
    double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    stbi_write_png_to_func(keep, &file, WIDTH, HEIGHT, CHANNELS, packed, 0);
    note(theirs, frame, start, file);

    start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    require(png_encode(picture, options, &file, NULL) == SC_OK, "out of memory");
    note(ours, frame, start, file);
    require(ours->bytes[frame] <= theirs->bytes[frame], "Sconce's file is the larger");
}

int main(int argc, char **argv) {
    (void)argv;
    const size_t frames = argc > 1 ? 9 : MAX_FRAMES;
    sc_error error;
    level_t *level = NULL;
    replay_t *replay = NULL;
    render_assets_t *assets = NULL;
    renderer_t *renderer = NULL;
    image_t picture;
    require(level_load("dungeon", NULL, &level, &error) == SC_OK &&
                replay_create(level, &(replay_setup_t){.forward_only = true}, &replay, &error) ==
                    SC_OK &&
                render_assets_create(level, &assets, &error) == SC_OK &&
                renderer_create(assets, 1, &renderer, &error) == SC_OK &&
                image_init(&picture, WIDTH, HEIGHT, &error) == SC_OK,
            error.message);

    const char *lack = render_assets_load_fonts(assets);
    require(!lack, lack);

    const picture_options_t options = job_request_for(replay).picture;
    results_t ours;
    results_t theirs;
    for (size_t frame = 0; frame < frames; frame++) {
        replay_seek(replay, (int32_t)frame * replay_end(replay) / (int32_t)frames);
        require(renderer_draw(renderer, replay_current(replay), NULL, &options, &picture, &error) ==
                    SC_OK,
                error.message);
        race(&picture, plan_png_options(&options), frame, &ours, &theirs);
    }
    const double our_time = median(ours.seconds, frames);
    const double their_time = median(theirs.seconds, frames);
    printf("png: stb_image_write %.1f ms and %.0f KiB, Sconce %.1f ms and %.0f KiB, for the same "
           "pixels\n",
           their_time * 1e3, median(theirs.bytes, frames) / 1024, our_time * 1e3,
           median(ours.bytes, frames) / 1024);
    printf("ratio png %.2f\n", their_time / our_time);

    image_release(&picture);
    renderer_destroy(renderer);
    render_assets_destroy(assets);
    replay_destroy(replay);
    return EXIT_SUCCESS;
}
