/* Draws the level's own art as it was authored: textured meshes, and skinned characters. */
#ifndef SCENE_MODELS_AUTHORED_H
#define SCENE_MODELS_AUTHORED_H

#include "level/mesh/art.h"
#include "level/mesh/model.h"
#include "scene/models/model.h"

/* A level's images and materials, as the rasterizer takes them. It never changes once made. */
typedef struct authored_art authored_art_t;

/* `art` must outlive it. */
sc_result authored_create(const level_art_t *art, authored_art_t **authored, sc_error *error);
void authored_destroy(authored_art_t *authored);

/* One part of an asset that does not bend, with the textures of the draw list's `authored`. */
void authored_draw_part(draw_list_t *draw_list, const asset_t *asset, const asset_part_t *part,
                        const sc_transform *transform, bool two_sided);

/* The same in one colour and material, whatever its own look. */
void authored_paint_part(draw_list_t *draw_list, const asset_t *asset, const asset_part_t *part,
                         const sc_transform *transform, draw_material_t material);

void authored_draw_model(draw_list_t *draw_list, const level_model_t *model,
                         const skin_pose_t *pose, tint_t tint);

#endif
