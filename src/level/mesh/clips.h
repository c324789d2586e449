/* Finds a character's clip for each state, and the strides of those that walk or run. */
#ifndef LEVEL_MESH_CLIPS_H
#define LEVEL_MESH_CLIPS_H

#include "level/mesh/model.h"
#include "level/yaml/values.h"

/* One for each motion: the one named in `given`, which may be NULL, or else by the usual names. */
model_clip_t *choose_clips(parser_t *parser, const asset_t *asset, const doc_node_t *given);

/* `clips` are the model's own, and it must have been fitted. */
void measure_gaits(const level_model_t *model, model_clip_t *clips);

#endif
