/* Games for tests, made as a user's is: a level file, exported, and loaded. */
#ifndef TESTS_SUPPORT_GAME_FIXTURE_H
#define TESTS_SUPPORT_GAME_FIXTURE_H

#include "base/array.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

/* Fails the test, with the message, unless a call that was given `&error` succeeds. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        sc_error error;                                                                            \
        if ((call) != SC_OK) {                                                                     \
            fail_msg("%s: %s", #call, error.message);                                              \
        }                                                                                          \
    } while (0)

sc_array export_of(const level_t *level);

/* `options` may be NULL. */
sc_game *game_of_text(const char *text, const sc_game_options *options);

void game_run(sc_game *game, sc_command command, int32_t ticks);
double game_field(const sc_game *game, const char *name);

#define assert_hero_at(game, x, y, z, tolerance)                                                   \
    do {                                                                                           \
        assert_near(game_field(game, "hero.x"), x, tolerance);                                     \
        assert_near(game_field(game, "hero.y"), y, tolerance);                                     \
        assert_near(game_field(game, "hero.z"), z, tolerance);                                     \
    } while (0)

/* Gives the ticks that it took for the event to come, and fails the test after `limit`. */
int32_t game_run_until(sc_game *game, sc_command command, sc_event_kind kind, int32_t limit);

/* The first of its kind in the last tick, or NULL. */
const sc_reason *game_reason(const sc_game *game, sc_reason_code code);

/* A teardown, for a test whose state is a game or NULL. */
int destroy_game(void **state);

/* A cube of this half width, whose `at` is its centre. The vertices last until the next call. */
sc_solid cube_at(sc_point centre, float half);

/* An sc_writer into an sc_array of char. */
bool append_bytes(void *array, const char *bytes, size_t size);

#endif
