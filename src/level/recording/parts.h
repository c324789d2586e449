/* The two halves of a recording. Each adds its entries to the outermost map. */
#ifndef LEVEL_RECORDING_PARTS_H
#define LEVEL_RECORDING_PARTS_H

#include "level/level.h"
#include "level/yaml/emit.h"

void emit_level(emitter_t *emitter, const level_t *level);
void emit_scenario(emitter_t *emitter, const level_scenario_t *scenario);

#endif
