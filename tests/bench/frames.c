/* Rendering `dungeon` to files, beside llvmpipe: frames FOLDER [--quick].
 *
 * Sconce runs the job behind `sconce render`, at 1280 x 720 with everything on, for frames spread
 * evenly over the demo. The peer is handed the triangles and lights of those same frames ready
 * made, and draws no patterns, shadows, outline or panels. It has a context for each core, which
 * takes whole frames from drawing to file, so none of its cores waits for another. It uses Sconce's
 * own PNG encoder.
 *
 * Sconce on one thread, on two and on all cores takes turns with the peer. The figures are medians
 * of the time by the clock from the start of the first frame to the last file, so loading is left
 * out on both sides, but not Sconce's simulation or its baking of the torches' shadows. One frame
 * from each goes side by side into FOLDER, Sconce's on the left. */
#include <locale.h>
#include <pthread.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bench/capture.h"
#include "bench/llvmpipe.h"
#include "bench/require.h"
#include "bench/timing.h"
#include "export/job.h"
#include "export/plan.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    MAX_ROUNDS = 5
};

typedef struct frame_contest {
    replay_t *replay;
    job_request_t request;
    capture_t scene;
    const char *folder;
    uint32_t cores;
} frame_contest_t;

/* One of the peer's threads. */
typedef struct bench_worker {
    const frame_contest_t *match;
    uint32_t index;
    llvmpipe_t *peer;
    image_t picture;
    pthread_t thread;
} bench_worker_t;

static sc_error error;

static void check(sc_result result) {
    require(result == SC_OK, error.message);
}

static double time_ours(frame_contest_t *match, uint32_t threads) {
    export_job_t *job = NULL;
    job_report_t report;
    match->request.threads = (int32_t)threads;
    check(job_start(match->replay, &match->request, &job, &error));
    check(job_finish(job, &report, &error));
    require(report.frames == (int32_t)match->scene.frame_count,
            "the frames do not match the peer's");
    return clock_seconds(CLOCK_MONOTONIC) - capture_first_frame_seconds();
}

static void write_frame(const bench_worker_t *self, uint32_t frame) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/llvmpipe-%u.png", self->match->request.output, frame);
    write_png(path, &self->picture, plan_png_options(&self->match->request.picture));
}

static void *draw_share(void *context) {
    const bench_worker_t *self = context;
    const capture_t *scene = &self->match->scene;
    for (uint32_t i = self->index; i < scene->frame_count; i += self->match->cores) {
        llvmpipe_draw(self->peer, &scene->frames[i], &self->picture);
        write_frame(self, i);
    }
    return NULL;
}

static double time_theirs(const frame_contest_t *match, bench_worker_t *workers) {
    const double start = clock_seconds(CLOCK_MONOTONIC);
    for (uint32_t i = 0; i < match->cores; i++) {
        require(!pthread_create(&workers[i].thread, NULL, draw_share, &workers[i]), "no thread");
    }
    for (uint32_t i = 0; i < match->cores; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    return clock_seconds(CLOCK_MONOTONIC) - start;
}

static image_t first_frame(const frame_contest_t *match, const char *name) {
    char path[PATH_MAX + 32];
    image_t picture = {.stride = WIDTH};
    snprintf(path, sizeof path, "%s/%s", match->request.output, name);
    picture.pixels =
        (rgba_t *)stbi_load(path, &picture.width, &picture.height, NULL, sizeof(rgba_t));
    require(picture.pixels != NULL, path);
    return picture;
}

static void show_both(const frame_contest_t *match) {
    image_t ours = first_frame(match, "000000.png");
    image_t theirs = first_frame(match, "llvmpipe-0.png");
    const raster_scene_t *first = &match->scene.frames[0];
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/frames.png", match->folder);
    write_side_by_side(path, &ours, &theirs);
    printf("frames: %s shows both with %u triangles, %u translucent ones and %u lamps\n", path,
           match->scene.geometry.face_count + first->triangle_count, first->translucent_count,
           first->lighting.point_light_count);
    image_release(&ours);
    image_release(&theirs);
}

static void race(frame_contest_t *match, bench_worker_t *workers, size_t rounds) {
    double one[MAX_ROUNDS];
    double two[MAX_ROUNDS];
    double all[MAX_ROUNDS];
    double theirs[MAX_ROUNDS];
    for (size_t i = 0; i < rounds; i++) {
        theirs[i] = time_theirs(match, workers);
        one[i] = time_ours(match, 1);
        two[i] = time_ours(match, 2);
        all[i] = match->cores == 2 ? two[i] : time_ours(match, match->cores);
    }
    const double each = 1e3 / match->scene.frame_count;
    printf("frames: ms for each of %u: %.1f on one thread, %.1f on two; on %u cores %.1f, and "
           "llvmpipe %.1f\n",
           match->scene.frame_count, median(one, rounds) * each, median(two, rounds) * each,
           match->cores, median(all, rounds) * each, median(theirs, rounds) * each);
    show_both(match);
    printf("ratio frames %.2f\n", median(theirs, rounds) / median(all, rounds));
    printf("ratio threads %.2f\n", median(one, rounds) / median(two, rounds));
}

static void prepare(frame_contest_t *match, int32_t frames) {
    level_t *level = NULL;
    check(level_load("dungeon", NULL, &level, &error));
    check(replay_create(level, &(replay_setup_t){.forward_only = true}, &match->replay, &error));
    match->request = job_request_for(match->replay);
    match->request.every = match->request.last / frames + 1;
    snprintf(match->request.output, sizeof match->request.output, "%s/dungeon", match->folder);
    capture_into(&match->scene);
    time_ours(match, 1);
    capture_into(NULL);
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage: frames FOLDER [--quick]");
    static frame_contest_t match;
    static bench_worker_t workers[CAPTURE_MAX_FRAMES];
    const bool quick = argc > 2;
    setlocale(LC_CTYPE, "C.UTF-8");
    match.folder = argv[1];
    match.cores = (uint32_t)mini((int32_t)sysconf(_SC_NPROCESSORS_ONLN), CAPTURE_MAX_FRAMES);
    prepare(&match, clampi((quick ? 6 : 32) * (int32_t)match.cores, 1, CAPTURE_MAX_FRAMES));
    llvmpipe_use_callers_threads();
    for (uint32_t i = 0; i < match.cores; i++) {
        workers[i] = (bench_worker_t){
            .match = &match,
            .index = i,
            .peer = llvmpipe_create(WIDTH, HEIGHT, PEER_SAMPLES, &match.scene.geometry)};
        check(image_init(&workers[i].picture, WIDTH, HEIGHT, &error));
    }
    race(&match, workers, quick ? 3 : MAX_ROUNDS);
    replay_destroy(match.replay);
    return EXIT_SUCCESS;
}
