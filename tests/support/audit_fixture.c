#include "support/audit_fixture.h"

#include <stdlib.h>

#include "analysis/audit_recording.h"
#include "replay/record.h"
#include "view/verdict.h"

audit_options_t test_audit_options(void) {
    audit_options_t options = audit_default_options();
    options.threads = 1;
    return options;
}

static void assert_recording_passes(const replay_t *audited, const audit_run_t *run) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_ok(audit_write_recording(out, replay_level(audited), replay_current(audited)->game, run,
                                    NULL, &error));
    fclose(out);
    replay_t *replay = replay_of_text(text);
    const level_scenario_t *scenario = &replay_level(replay)->scenario;
    verdict_t verdicts[2] = {0};
    assert_int_equal(scenario->expectation_count, run->without ? 2 : 1);
    verdicts_play(verdicts, replay, scenario->ticks);
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        if (!expectation_holds(&verdicts[i].status, &scenario->expectations[i])) {
            fail_msg("%s does not show %s", run->recording, scenario->expectations[i].text);
        }
    }
    const sc_operation *last = &scenario->inputs[scenario->input_count - 1];
    assert_true(last->kind == SC_OP_COMMAND && sc_command_same(&last->command, &(sc_command){0}));
    assert_true(replay_has_hashes(replay));
    assert_int_equal(replay_first_desync(replay), NO_TICK);
    replay_destroy(replay);
    free(text);
}

audit_fixture_t audit_of_text(const char *text, const audit_options_t *options) {
    const audit_options_t usual = test_audit_options();
    audit_fixture_t fixture = {.replay = replay_of_text(text)};
    assert_ok(audit_level(replay_level(fixture.replay), replay_current(fixture.replay)->game,
                          options ? options : &usual, &fixture.report, &error));
    for (uint32_t i = 0; audit_run_at(&fixture.report, i); i++) {
        if (audit_run_at(&fixture.report, i)->exists) {
            assert_recording_passes(fixture.replay, audit_run_at(&fixture.report, i));
        }
    }
    return fixture;
}

void audit_fixture_release(audit_fixture_t *fixture) {
    audit_report_release(&fixture->report);
    replay_destroy(fixture->replay);
}

const audit_cell_t *cell_nearest(const audit_fixture_t *fixture, sc_point at) {
    const sc_vec3 place = sc_world_local(replay_level(fixture->replay)->desc.world, at);
    const audit_cell_t *nearest = NULL;
    float least = 1;
    for (uint32_t i = 0; i < fixture->report.cell_count; i++) {
        const float distance = vec_distance(fixture->report.cells[i].foot, place);
        nearest = distance < least ? &fixture->report.cells[i] : nearest;
        least = minf(least, distance);
    }
    return nearest;
}
