/* The rasterizer beside Mesa's llvmpipe: raster FOLDER [--quick].
 *
 * Both draw the quarter view of a hall at 1280 x 720 with 4 samples a pixel, on one thread, into
 * memory. The hall has 5,000 triangles and then 200,000. The lighting is the same, pixel by pixel:
 * sky and ground, a sun and four lamps, with no patterns, shadows or outline. llvmpipe's vectors
 * are 256 bits wide, so the ratio is taken with Sconce held to AVX2 where there is a choice.
 *
 * The two take turns, and the figures are medians of CPU time. Their pictures go side by side into
 * FOLDER, Sconce's on the left, and it is an error if they differ by more than rounding. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "bench/llvmpipe.h"
#include "bench/require.h"
#include "bench/timing.h"
#include "support/sample_scene.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    MAX_ROUNDS = 31
};

static const double MAX_MEAN_DIFFERENCE = 0.5; /* of 255 */

typedef struct raster_contest {
    rasterizer_t *raster;
    image_t ours, theirs;
    const char *folder;
    const char *held_to;
    size_t rounds;
} raster_contest_t;

static void check(sc_result result) {
    require(result == SC_OK, "out of memory");
}

static raster_mesh_t *plain_mesh(sample_scene_t *sample) {
    const material_t plain = {0};
    for (uint32_t i = 0; i < sample->face_count; i++) {
        sample->faces[i].material = 0;
    }
    raster_mesh_t *mesh = NULL;
    check(raster_mesh_create(sample->faces, sample->face_count, &plain, 1, &mesh, NULL));
    return mesh;
}

static raster_scene_t plain_frame(const sample_scene_t *sample, const raster_mesh_t *mesh) {
    const raster_scene_t full = sample_scene_describe(sample, SAMPLE_QUARTER);
    return (raster_scene_t){.camera = full.camera,
                            .mesh = mesh,
                            .lighting = {.sky = full.lighting.sky,
                                         .ground = full.lighting.ground,
                                         .sun = full.lighting.sun,
                                         .sun_strength = full.lighting.sun_strength,
                                         .toward_sun = full.lighting.toward_sun,
                                         .point_lights = SAMPLE_LAMPS,
                                         .point_light_count = SAMPLE_TORCHES},
                            .height_fog = full.height_fog};
}

static double time_ours(const raster_contest_t *match, const raster_scene_t *frame,
                        const char *set) {
    check(raster_use(match->raster, set, NULL));
    const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    check(raster_draw(match->raster, frame, &match->ours, NULL));
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
}

static double time_theirs(const raster_contest_t *match, const raster_scene_t *frame,
                          llvmpipe_t *peer) {
    const double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    llvmpipe_draw(peer, frame, &match->theirs);
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
}

static double race(const raster_contest_t *match, const raster_scene_t *frame, llvmpipe_t *peer) {
    double times[4][MAX_ROUNDS]; /* llvmpipe's, and then each instruction set's */
    time_theirs(match, frame, peer);
    time_ours(match, frame, match->held_to);
    for (size_t round = 0; round < match->rounds; round++) {
        times[0][round] = time_theirs(match, frame, peer);
        for (uint32_t i = 0; raster_instruction_set(i) != NULL; i++) {
            times[i + 1][round] = time_ours(match, frame, raster_instruction_set(i));
        }
    }
    const double theirs = median(times[0], match->rounds);
    double ratio = 0;
    printf("%s %.1f ms", llvmpipe_version(peer), theirs * 1e3);
    for (uint32_t i = 0; raster_instruction_set(i) != NULL; i++) {
        const double ours = median(times[i + 1], match->rounds);
        printf(", %s %.1f", raster_instruction_set(i), ours * 1e3);
        ratio = strcmp(raster_instruction_set(i), match->held_to) == 0 ? theirs / ours : ratio;
    }
    return ratio;
}

static double measure(const raster_contest_t *match, uint32_t face_count) {
    sample_scene_t sample = sample_scene_create(face_count);
    raster_mesh_t *mesh = plain_mesh(&sample);
    llvmpipe_t *peer = llvmpipe_create(WIDTH, HEIGHT, sample.faces, face_count);
    const raster_scene_t frame = plain_frame(&sample, mesh);
    printf("raster: %u triangles: ", face_count);
    const double ratio = race(match, &frame, peer);

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/raster-%u.png", match->folder, face_count);
    const double apart = write_side_by_side(path, &match->ours, &match->theirs);
    printf("\nraster: the halves of %s differ by %.2f of 255 on average\n", path, apart);
    require(apart <= MAX_MEAN_DIFFERENCE, "the two did not draw the same picture");
    llvmpipe_destroy(peer);
    raster_mesh_destroy(mesh);
    sample_scene_destroy(&sample);
    return ratio;
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage: raster FOLDER [--quick]");
    raster_contest_t match = {.folder = argv[1], .rounds = argc > 2 ? 7 : MAX_ROUNDS};
    llvmpipe_use_callers_threads();
    check(raster_create(1, &match.raster, NULL));
    check(image_init(&match.ours, WIDTH, HEIGHT, NULL));
    check(image_init(&match.theirs, WIDTH, HEIGHT, NULL));
    match.held_to =
        raster_use(match.raster, "avx2", NULL) == SC_OK ? "avx2" : raster_instruction_set(0);
    const double few = measure(&match, 5000);
    const double many = measure(&match, 200000);
    printf("ratio raster %.2f\n", few < many ? few : many);
    image_release(&match.ours);
    image_release(&match.theirs);
    raster_destroy(match.raster);
    return EXIT_SUCCESS;
}
