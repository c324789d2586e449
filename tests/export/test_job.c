/* A job in the background, as the terminal uses it, and what it lays out on a sheet. */
#include <unistd.h>

#include "export/job_internal.h"
#include "support/image_util.h"
#include "support/job_fixture.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

#define RUNNING PLAIN "view: sprite\nticks: 110\ninput: [{tick: 1, move: [1, 0]}]\n"

static image_t draw_now(const replay_t *replay, picture_options_t options, int32_t width,
                        int32_t height) {
    render_assets_t *assets = NULL;
    renderer_t *renderer = NULL;
    image_t picture = image_blank(width, height, (rgba_t){0});
    assert_int_equal(render_assets_create(replay_level(replay), &assets, NULL), SC_OK);
    render_assets_load_fonts(assets);
    assert_int_equal(renderer_create(assets, 1, &renderer, NULL), SC_OK);
    assert_int_equal(
        renderer_draw(renderer, replay_current(replay), NULL, &options, &picture, NULL), SC_OK);
    renderer_destroy(renderer);
    render_assets_destroy(assets);
    return picture;
}

static void it_draws_what_was_played_whatever_happens_to_the_run_next(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN);
    uint64_t seed = 4;
    play_at_random(replay, &seed, 50);
    slide(replay, "stat.speed=7", FROM_HERE_ON);
    play_at_random(replay, &seed, 40);
    image_t seen = draw_now(replay, job_request_for(replay).picture, 640, 360);

    export_job_t *job = job_fixture_start(replay, "live", "--ticks 88:90 --size 640x360");
    replay_seek(replay, 10);
    play_at_random(replay, &seed, 100);
    replay_destroy(replay);
    job_report_t report;
    assert_int_equal(job_finish(job, &report, NULL), SC_OK);
    assert_int_equal(report.frames, 3);

    image_t written = image_read(job_fixture_path("live/000090.png").text);
    assert_int_equal(image_differences(&seen, &written), 0);
    image_release(&seen);
    image_release(&written);
}

static void cancelling_keeps_the_frames_so_far(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(RUNNING);
    export_job_t *job = job_fixture_start(replay, "cut", "--ticks 0:49999 --size 32x18 -j 1");
    job_progress_t progress = {0};
    while (progress.done < 3 && !progress.ended) {
        progress = job_wait(job, 5);
    }
    assert_int_equal(progress.total, 50000);
    job_cancel(job);
    job_report_t report;
    assert_int_equal(job_finish(job, &report, NULL), SC_OK);
    assert_true(report.cancelled);
    assert_int_equal(
        access(job_fixture_path(short_string_of("cut/%06d.png", report.frames - 1).text).text,
               F_OK),
        0);
    assert_int_equal(
        access(job_fixture_path(short_string_of("cut/%06d.png", report.frames).text).text, F_OK),
        -1);
    replay_destroy(replay);
}

static void typed_options_are_split_as_in_a_shell(void **state) {
    (void)state;
    replay_t *replay = replay_of_file("guard");
    job_request_t request = job_request_for(replay);
    assert_int_equal(job_request_parse(&request,
                                       "-o 'for review' --view=TOP --guard grik --sheet -j3",
                                       replay, NULL),
                     SC_OK);
    assert_string_equal(request.output, "for review");
    assert_int_equal(request.picture.view, LEVEL_VIEW_TOP);
    assert_int_equal(request.picture.guard, 0);
    assert_int_equal(request.threads, 3);
    assert_true(request.sheet);

    const struct {
        const char *typed;
        int32_t first, last;
    } ranges[] = {{"--ticks 1", 1, 1}, {"--ticks :9", 0, 9}, {"--ticks 5:", 5, replay_end(replay)}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        assert_int_equal(job_request_parse(&request, ranges[i].typed, replay, NULL), SC_OK);
        assert_int_equal(request.first, ranges[i].first);
        assert_int_equal(request.last, ranges[i].last);
    }

    static const char *const MISTAKES[][2] = {
        {"--size", "needs a value"},
        {"--shiny", "--shiny"},
        {"frames", "use -o"},
        {"--ticks 9:3", "--ticks"},
        {"-o 'open", "quotes"},
        {"-o $(date)", "quotes"},
        {"-o -", "name a folder"},
        {"--shete", "did you mean \"--sheet\""},
        {"-q", "use one of --output, --view"},
        {"--clean=1", "--clean takes no value"},
    };
    for (size_t i = 0; i < sizeof MISTAKES / sizeof *MISTAKES; i++) {
        sc_error error;
        assert_int_not_equal(job_request_parse(&request, MISTAKES[i][0], replay, &error), SC_OK);
        assert_contains(error.message, MISTAKES[i][1]);
    }
    replay_destroy(replay);
}

static job_plan_t plan_for(const replay_t *replay, const char *options) {
    job_request_t request = job_request_for(replay);
    job_plan_t plan;
    assert_int_equal(job_request_parse(&request, options, replay, NULL), SC_OK);
    assert_int_equal(plan_make(&request, replay, &plan, NULL), SC_OK);
    return plan;
}

static void check_cell(const replay_t *replay, const job_plan_t *plan, const image_t *sheet,
                       int32_t frame) {
    image_t alone = draw_now(replay, plan->request.picture, 120, 90);
    const sheet_cell_t at = plan_cell(plan, frame);
    const image_t cell = image_part(sheet, at.x, at.y, 120, 90);
    assert_int_equal(image_differences(&alone, &cell), 0);
    image_release(&alone);
}

static void check_cells(const char *options) {
    replay_t *replay = replay_of_text(RUNNING);
    const job_plan_t plan = plan_for(replay, options);
    job_fixture_run(replay, "sheet", options);
    image_t sheet = image_read(job_fixture_path("sheet/sheet.png").text);
    assert_int_equal(plan.frames, 12);
    for (int32_t frame = 0; frame < plan.frames; frame++) {
        replay_seek(replay, frame * 10);
        check_cell(replay, &plan, &sheet, frame);
    }
    image_release(&sheet);
    replay_destroy(replay);
}

static void each_cell_of_a_sheet_is_the_picture_of_its_tick(void **state) {
    (void)state;
    check_cells("--sheet --every 10 --size 120x90");
    check_cells("--sheet --every 10 --size 120x90 --clean");
}

/* Each cell must be the picture of a later tick than the cell before. */
static void a_sheet_left_to_choose_catches_a_jump_between_its_even_ticks(void **state) {
    (void)state;
    const char *options = "--sheet --size 120x90";
    replay_t *replay = replay_of_text(
        PLAIN
        "view: sprite\nticks: 1199\ninput: [{tick: 401, jump: true}, {tick: 402, jump: false}]\n");
    const job_plan_t plan = plan_for(replay, options);
    job_fixture_run(replay, "chosen", options);
    image_t sheet = image_read(job_fixture_path("chosen/sheet.png").text);
    int32_t frame = 1;
    for (int32_t tick = 401; tick <= 450 && frame < SHEET_FRAMES; tick++) {
        replay_seek(replay, tick);
        image_t alone = draw_now(replay, plan.request.picture, 120, 90);
        const sheet_cell_t at = plan_cell(&plan, frame);
        const image_t cell = image_part(&sheet, at.x, at.y, 120, 90);
        frame += image_differences(&alone, &cell) == 0;
        image_release(&alone);
    }
    assert_int_equal(frame, SHEET_FRAMES);
    image_release(&sheet);
    replay_destroy(replay);
}

static void a_sheet_of_a_still_run_has_one_frame(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "view: sprite\n");
    assert_int_equal(job_fixture_run(replay, "still", "--sheet --size 120x90").frames, 1);
    image_t sheet = image_read(job_fixture_path("still/sheet.png").text);
    assert_between(sheet.width, 120, 2 * 120 - 1);
    image_release(&sheet);
    replay_destroy(replay);
}

static void a_long_sheet_shrinks_its_frames_to_fit(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(RUNNING);
    const job_plan_t plan = plan_for(replay, "--sheet --ticks 0:599 --every 1");
    assert_int_equal(plan.frames, 600);
    assert_between(plan.sheet.width, IMAGE_MAX_SIDE / 2.0, IMAGE_MAX_SIDE);
    assert_between(plan.sheet.height, IMAGE_MAX_SIDE / 2.0, IMAGE_MAX_SIDE);
    replay_destroy(replay);
}

static void the_largest_frames_are_made_one_at_a_time(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(RUNNING);
    assert_int_equal(plan_for(replay, "--size 8192x8192 -j 16").frames_at_once, 1);
    assert_int_equal(plan_for(replay, "-j 16").frames_at_once, 16);
    replay_destroy(replay);
}

static void one_huge_frame_is_enough_to_weigh_a_job(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(RUNNING);
    const job_plan_t huge = plan_for(replay, "--ticks 0:99999 --size 8192x8192");
    const job_plan_t usual = plan_for(replay, "--ticks 0:99999 --size 1920x1080");
    assert_int_equal(estimate_sample_count(&huge), 1);
    assert_int_equal(estimate_sample_count(&usual), 8);
    replay_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_what_was_played_whatever_happens_to_the_run_next),
        cmocka_unit_test(cancelling_keeps_the_frames_so_far),
        cmocka_unit_test(typed_options_are_split_as_in_a_shell),
        cmocka_unit_test(each_cell_of_a_sheet_is_the_picture_of_its_tick),
        cmocka_unit_test(a_sheet_left_to_choose_catches_a_jump_between_its_even_ticks),
        cmocka_unit_test(a_sheet_of_a_still_run_has_one_frame),
        cmocka_unit_test(a_long_sheet_shrinks_its_frames_to_fit),
        cmocka_unit_test(the_largest_frames_are_made_one_at_a_time),
        cmocka_unit_test(one_huge_frame_is_enough_to_weigh_a_job),
    };
    return cmocka_run_group_tests(tests, job_fixture_set_up, job_fixture_tear_down);
}
