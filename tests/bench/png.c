/* Sconce's PNG encoder beside libpng at its fastest: png [--quick].
 *
 * The pictures are frames of `dungeon` at 1280 x 720 with everything on, spread evenly over its
 * demo. The peer is the system's libpng at zlib's level 1, and is handed RGB that is already
 * packed. It runs with each cheap filter and each of zlib's strategies, and the ratio is against
 * whichever is quickest. All take turns on one thread and write to memory; the figures are medians
 * of CPU time. It is an error if a file decodes to other pixels, or if Sconce's is larger than that
 * one's.
 */
#include <png.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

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

static const struct peer_setting {
    const char *name;
    int filter, strategy;
} SETTINGS[] = {{"no filter", PNG_FILTER_NONE, Z_DEFAULT_STRATEGY},
                {"no filter and Z_RLE", PNG_FILTER_NONE, Z_RLE},
                {"no filter and Z_HUFFMAN_ONLY", PNG_FILTER_NONE, Z_HUFFMAN_ONLY},
                {"Sub", PNG_FILTER_SUB, Z_DEFAULT_STRATEGY},
                {"Sub and Z_RLE", PNG_FILTER_SUB, Z_RLE},
                {"Sub and Z_HUFFMAN_ONLY", PNG_FILTER_SUB, Z_HUFFMAN_ONLY}};

static void keep(png_structp writer, png_bytep bytes, size_t size) {
    png_file_t *file = png_get_io_ptr(writer);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static png_file_t encode_by_peer(const struct peer_setting *setting) {
    png_file_t file = {malloc(2 * sizeof packed), 0};
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(writer);
    require(file.bytes && info, "out of memory");
    png_set_write_fn(writer, &file, keep, NULL);
    png_set_compression_level(writer, Z_BEST_SPEED);
    png_set_compression_strategy(writer, setting->strategy);
    png_set_filter(writer, PNG_FILTER_TYPE_BASE, setting->filter);
    png_set_IHDR(writer, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(writer, info);
    for (size_t y = 0; y < HEIGHT; y++) {
        png_write_row(writer, packed + y * WIDTH * CHANNELS);
    }
    png_write_end(writer, info);
    png_destroy_write_struct(&writer, &info);
    return file;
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
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
        note(&theirs[i], frame, start, encode_by_peer(&SETTINGS[i]));
    }
    png_file_t file = {0};
    const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    require(png_encode(picture, options, &file, NULL) == SC_OK, "out of memory");
    note(ours, frame, start, file);
}

static void print_results(const char *encoder, const char *setting, results_t *side,
                          size_t frames) {
    printf("png: %.1f ms and %.0f KiB from %s%s\n", median(side->seconds, frames) * 1e3,
           median(side->bytes, frames) / 1024, encoder, setting);
}

static void report(results_t *ours, results_t *theirs, size_t frames) {
    results_t *quickest = theirs;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        print_results("libpng at level 1, with ", SETTINGS[i].name, &theirs[i], frames);
        if (median(theirs[i].seconds, frames) < median(quickest->seconds, frames)) {
            quickest = &theirs[i];
        }
    }
    print_results("Sconce", "", ours, frames);
    require(median(ours->bytes, frames) <= median(quickest->bytes, frames),
            "Sconce's files are the larger");
    printf("ratio png %.2f\n", median(quickest->seconds, frames) / median(ours->seconds, frames));
}

int main(int argc, char **argv) {
    (void)argv;
    const size_t frames = argc > 1 ? 5 : MAX_FRAMES;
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
    results_t theirs[COUNT_OF(SETTINGS)];
    for (size_t frame = 0; frame < frames; frame++) {
        replay_seek(replay, (int32_t)frame * replay_end(replay) / (int32_t)frames);
        require(renderer_draw(renderer, replay_current(replay), NULL, &options, &picture, &error) ==
                    SC_OK,
                error.message);
        race(&picture, plan_png_options(&options), frame, &ours, theirs);
    }
    report(&ours, theirs, frames);

    image_release(&picture);
    renderer_destroy(renderer);
    render_assets_destroy(assets);
    replay_destroy(replay);
    return EXIT_SUCCESS;
}
