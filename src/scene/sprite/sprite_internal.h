/* The layers of the sprite view. In each, (0, 0) is on the ground under the runner, and a unit is
 * about a hundredth of its height. */
#ifndef SCENE_SPRITE_SPRITE_INTERNAL_H
#define SCENE_SPRITE_SPRITE_INTERNAL_H

#include "game/anim.h"
#include "raster/draw2d/canvas.h"
#include "scene/sprite/sprite.h"

#define SPRITE_MODEL_HEIGHT 100.0f

/* `scroll` is how far right the runner has come. */
void draw_background(const canvas_t *canvas, float scroll, float seconds);
void draw_foreground(const canvas_t *canvas, float scroll, float seconds);

typedef struct sprite_runner {
    const sc_pose *pose;
    float facing;  /* 1 for right, -1 for left */
    float haste;   /* 0 to 1: how far its scarf streams out */
    float seconds; /* makes the scarf flutter and the eye blink */
} sprite_runner_t;

void draw_runner(const canvas_t *canvas, const sprite_runner_t *runner);

/* `facing` is as the runner's. */
sc_result draw_model_sprite(const sprite_tools_t *tools, const canvas_t *canvas,
                            const level_model_t *model, const clip_player_t *player, float facing,
                            sc_error *error);

#endif
