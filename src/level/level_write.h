/* A level and a run of it, written as one file that needs no other. */
#ifndef LEVEL_LEVEL_WRITE_H
#define LEVEL_LEVEL_WRITE_H

#include <stdio.h>

#include "level/level.h"

/* Writes the level with `scenario` in place of its own, and its meshes, maps and models embedded.
 * Of each expectation only the quantifier, text and ticks are read. */
sc_result level_write_recording(FILE *stream, const level_t *level,
                                const level_scenario_t *scenario, sc_error *error);

/* The same, with another title and other notes in every language; NULL keeps the level's. */
sc_result level_write_captioned(FILE *stream, const level_t *level, const level_text_t *caption,
                                const level_scenario_t *scenario, sc_error *error);

/* The first, through platform/file.h, with its flags. */
sc_result level_save_recording(const char *path, unsigned flags, const level_t *level,
                               const level_scenario_t *scenario, sc_error *error);

#endif
