#include "support/game_fixture.h"

#include "game/format/export.h"

sc_array export_of(const level_t *level) {
    sc_array bytes = {0};
    sc_export_level(&level->desc, &bytes);
    assert_false(bytes.failed);
    return bytes;
}

sc_game *game_of_text(const char *text, const sc_game_options *options) {
    level_t *level = level_of_text(text);
    sc_array bytes = export_of(level);
    sc_game *game = NULL;
    level_destroy(level);
    assert_ok(sc_game_load_with(bytes.items, bytes.count, options, &game, &error));
    sc_array_release(&bytes);
    return game;
}

void game_run(sc_game *game, sc_command command, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(sc_game_step(game, &command, 1, &error));
    }
}

double game_field(const sc_game *game, const char *name) {
    double value = 0;
    assert_ok(sc_game_field(game, name, &value, &error));
    return value;
}

int destroy_game(void **state) {
    sc_game_destroy(*state);
    *state = NULL;
    return 0;
}

int32_t game_run_until(sc_game *game, sc_command command, sc_event_kind kind, int32_t limit) {
    for (int32_t ticks = 1; ticks <= limit; ticks++) {
        game_run(game, command, 1);
        uint32_t count = 0;
        const sc_event *events = sc_game_events(game, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == kind) {
                return ticks;
            }
        }
    }
    fail_msg("no %s within %d ticks", sc_event_name(kind), limit);
    return limit;
}

const sc_reason *game_reason(const sc_game *game, sc_reason_code code) {
    uint32_t count = 0;
    const sc_reason *reasons = sc_game_reasons(game, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (reasons[i].code == code) {
            return &reasons[i];
        }
    }
    return NULL;
}

sc_solid cube_at(sc_point centre, float half) {
    static const uint32_t INDICES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    static float vertices[8 * 3];
    for (uint32_t i = 0; i < 8 * 3; i++) {
        vertices[i] = (i / 3 >> i % 3) & 1U ? half : -half;
    }
    return (sc_solid){vertices, INDICES, .vertex_count = 8, .triangle_count = 12, .at = centre};
}

bool append_bytes(void *array, const char *bytes, size_t size) {
    return sc_array_append(array, bytes, size, 1);
}
