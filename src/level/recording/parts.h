/* The two halves of a recording. Each adds its entries to the outermost map. */
#ifndef LEVEL_RECORDING_PARTS_H
#define LEVEL_RECORDING_PARTS_H

#include "level/level.h"
#include "level/yaml/emit.h"

void emit_place(emitter *out, const level *loaded);
void emit_script(emitter *out, const level_script *script);

#endif
