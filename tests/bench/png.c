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
    MOST_FRAMES = 31
};

static uint8_t packed[WIDTH * HEIGHT * CHANNELS];

typedef struct results {
    double seconds[MOST_FRAMES];
    double bytes[MOST_FRAMES];
} results;

static void keep(void *context, void *bytes, int size) {
    png_file_t *file = context;
    *file = (png_file_t){malloc((size_t)size), (size_t)size};
    require(file->bytes, "out of memory");
    memcpy(file->bytes, bytes, file->size);
}

/* Notes the time since `start`, checks the file and frees it. */
static void note(results *side, size_t frame, double start, png_file_t file) {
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

static void race(const image_t *picture, png_options_t recipe, size_t frame, results *ours,
                 results *theirs) {
    for (size_t i = 0; i < sizeof packed / CHANNELS; i++) {
        memcpy(packed + i * CHANNELS, &picture->pixels[i], CHANNELS);
    }
    png_file_t file = {0};
    double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    stbi_write_png_to_func(keep, &file, WIDTH, HEIGHT, CHANNELS, packed, 0);
    note(theirs, frame, start, file);

    start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    require(png_encode(picture, recipe, &file, NULL) == SC_OK, "out of memory");
    note(ours, frame, start, file);
    require(ours->bytes[frame] <= theirs->bytes[frame], "Sconce's file is the larger");
}

int main(int argc, char **argv) {
    (void)argv;
    const size_t frames = argc > 1 ? 9 : MOST_FRAMES;
    sc_error error;
    level_t *place = NULL;
    replay_t *play = NULL;
    render_assets_t *shared = NULL;
    renderer_t *own = NULL;
    image_t picture;
    require(level_load("dungeon", NULL, &place, &error) == SC_OK &&
                replay_create(place, &(replay_setup_t){.forward_only = true}, &play, &error) ==
                    SC_OK &&
                render_assets_create(place, &shared, &error) == SC_OK &&
                renderer_create(shared, 1, &own, &error) == SC_OK &&
                image_init(&picture, WIDTH, HEIGHT, &error) == SC_OK,
            error.message);

    const char *lack = render_assets_load_fonts(shared);
    require(!lack, lack);

    const picture_options_t options = job_request_for(play).picture;
    results ours;
    results theirs;
    for (size_t frame = 0; frame < frames; frame++) {
        replay_seek(play, (int32_t)frame * replay_end(play) / (int32_t)frames);
        require(renderer_draw(own, replay_current(play), NULL, &options, &picture, &error) == SC_OK,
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
    renderer_destroy(own);
    render_assets_destroy(shared);
    replay_destroy(play);
    return EXIT_SUCCESS;
}
