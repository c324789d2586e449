/* The hero's own model as a sprite: seen from the side, facing right, with alpha. */
#include <stdlib.h>

#include "base/error.h"
#include "scene/models/authored.h"
#include "scene/models/colour.h"
#include "scene/sprite/sprite_internal.h"
#include "view/palette.h"

#define SIDE_YAW 75.0f /* a little toward the viewer, so that both legs show */
#define CAMERA_DISTANCE 10.0f

static const raster_lighting_t LIGHTING = {.sky = {226, 228, 238, 255},
                                           .ground = {180, 176, 184, 255},
                                           .sun = {255, 246, 228, 255},
                                           .sun_strength = 0.7f,
                                           .occlusion = 0.4f,
                                           .toward_sun = {0.35f, 0.65f, 0.67f}};

/* Over black it is its colour times its alpha, and over white that and what alpha lets through. */
static void lay_over(const image_t *on_black, const image_t *on_white, const image_t *target) {
    for (int32_t y = 0; y < target->height; y++) {
        for (int32_t x = 0; x < target->width; x++) {
            const rgba_t dark = image_row(on_black, y)[x];
            rgba_t *under = &image_row(target, y)[x];
            const int32_t through = maxi(image_row(on_white, y)[x].g - dark.g, 0) * under->a / 255;
            const int32_t alpha = 255 - maxi(image_row(on_white, y)[x].g - dark.g, 0) + through;
            if (alpha > 0) {
                *under = (rgba_t){(uint8_t)mini((dark.r * 255 + under->r * through) / alpha, 255),
                                  (uint8_t)mini((dark.g * 255 + under->g * through) / alpha, 255),
                                  (uint8_t)mini((dark.b * 255 + under->b * through) / alpha, 255),
                                  (uint8_t)alpha};
            }
        }
    }
}

static sc_result draw_with_alpha(rasterizer_t *raster, raster_scene_t *frame, const image_t *target,
                                 sc_error *error) {
    image_t layers[2] = {0};
    sc_result result = SC_OK;
    for (size_t i = 0; i < 2 && result == SC_OK; i++) {
        frame->backdrop_top = frame->backdrop_bottom = rgb(i == 0 ? 0 : 0xffffff);
        result = image_init(&layers[i], target->width, target->height, error);
        result = result == SC_OK ? raster_draw(raster, frame, &layers[i], error) : result;
    }
    if (result == SC_OK) {
        lay_over(&layers[0], &layers[1], target);
    }
    image_release(&layers[0]);
    image_release(&layers[1]);
    return result;
}

sc_result draw_model_sprite(const sprite_tools_t *tools, const canvas_t *canvas,
                            const level_model_t *model, const clip_player_t *player, float facing,
                            sc_error *error) {
    const image_t *target = &canvas->pixels;
    /* A long animal is drawn smaller, to stay in its cell. */
    const float pixels = canvas->scale * SPRITE_MODEL_HEIGHT / maxf(1, 2 * model->reach);
    const sc_vec3 middle = {((float)target->width / 2 - canvas->origin.x) / pixels,
                            (canvas->origin.y - (float)target->height / 2) / pixels, 0};
    const camera_t camera = camera_orthographic(vec3(middle.x, middle.y, CAMERA_DISTANCE), middle,
                                                (float)target->height / pixels);
    draw_list_t *draw_list = tools->draw_list;
    draw_list_begin(draw_list, &camera, target, INFINITY);
    draw_list->authored = canvas->crisp ? NULL : tools->authored;
    skin_pose_t pose;
    clip_player_pose(player, model, transform_facing(vec3(0, 0, 0), facing * SIDE_YAW), &pose);
    authored_draw_model(draw_list, model, &pose, (tint_t){0});
    if (draw_list_failed(draw_list)) {
        return SC_NO_MEMORY(error);
    }
    material_t materials[MATERIAL_COUNT];
    materials_list(materials);
    raster_mesh_t *mesh = NULL;
    sc_result result = raster_mesh_create(NULL, 0, materials, MATERIAL_COUNT, &mesh, error);
    raster_scene_t frame = {.camera = camera,
                            .mesh = mesh,
                            .triangles = draw_list->triangles.items,
                            .triangle_count = draw_list->triangles.count,
                            .lighting = LIGHTING,
                            .outline = colour_with_alpha(PALETTE_INK, canvas->crisp ? 0 : 0.6f),
                            .flat = canvas->crisp};
    result = result == SC_OK ? draw_with_alpha(tools->raster, &frame, target, error) : result;
    raster_mesh_destroy(mesh);
    return result;
}
