/* Runs for tests: opened from text, played at random, and compared by their hashes. */
#ifndef TESTS_SUPPORT_REPLAY_FIXTURE_H
#define TESTS_SUPPORT_REPLAY_FIXTURE_H

#include "level/level.h"
#include "replay/edit.h"

/* The start of a level: a flat floor 200 m across, with the hero in its middle. */
#define PLAIN                                                                                      \
    "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n  - box: [[-100, -1, -100], [100, 0, 100]]\n"

/* Each fails the test if it cannot do its job. */
level_t *level_of_text(const char *text);
replay_t *replay_of_text(const char *text);
replay_t *replay_of_file(const char *path);
sc_setting setting_of(const char *text); /* "stat.speed=6" */

/* Plays live: one command for all these ticks, or a new random one every few. */
void play_for(replay_t *replay, sc_command command, int32_t ticks);
void play_at_random(replay_t *replay, uint64_t *seed, int32_t ticks);

/* Moves a slider, and waits for the run to get back to its tick. */
void slide(replay_t *replay, const char *setting, edit_span_t span);
void finish_work(replay_t *replay);

/* Steps to the next tick that meets the condition, and fails the test if none does by `limit`. */
int32_t step_until(replay_t *replay, const char *condition, int32_t limit);

double value_of(const tick_view_t *tick_view, const char *field);
uint64_t hash_now(const replay_t *replay);

/* Those of ticks 0 to replay_end, from a fresh copy. Free them. */
uint64_t *hashes_of(const replay_t *replay);

/* Seeks to each tick up to `last` in turn. */
void assert_hashes(replay_t *replay, const uint64_t *hashes, int32_t last);

#endif
