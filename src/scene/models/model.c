#include "scene/models/model.h"

#include "scene/models/colour.h"

draw_material_t tint_material(tint_t tint, uint32_t colour, uint8_t material_index) {
    const rgba_t own = rgb(colour == TEAM_COLOUR ? tint.team_colour : colour);
    return (draw_material_t){colour_mix(own, tint.colour, (float)tint.colour.a / UINT8_MAX),
                             material_index};
}

static model_part_t mirrored(model_part_t left) {
    model_part_t right = left;
    right.joint = left.joint >= THIGH_L ? left.joint + 1 : left.joint;
    right.at.x = -left.at.x;
    right.degrees = vec3(left.degrees.x, -left.degrees.y, -left.degrees.z);
    return right;
}

static bool is_under_a_pixel(const draw_list_t *draw_list, const model_part_t *piece,
                             const sc_transform *joint) {
    const float size = vec_length(piece->half_size) * vec_length(joint->y);
    return !draw_list->is_static && size < 0.8f * draw_list_pixel(draw_list, joint->at);
}

static void draw_part(draw_list_t *draw_list, const model_part_t *piece, const sc_transform *joints,
                      tint_t tint) {
    const sc_transform *joint = &joints[piece->joint];
    if (!is_under_a_pixel(draw_list, piece, joint)) {
        const sc_transform turned =
            transform_turn(transform_move(*joint, piece->at), piece->degrees);
        primitive_draw(draw_list, piece->shape, turned, piece->half_size,
                       tint_material(tint, piece->colour, piece->material));
    }
}

void model_draw(draw_list_t *draw_list, const model_t *figure, const sc_transform *joints,
                tint_t tint) {
    for (size_t i = 0; i < figure->part_count; i++) {
        draw_part(draw_list, &figure->parts[i], joints, tint);
        if (figure->parts[i].count == PAIR) {
            const model_part_t right = mirrored(figure->parts[i]);
            draw_part(draw_list, &right, joints, tint);
        }
    }
}

void model_place(draw_list_t *draw_list, const model_t *prop, sc_transform transform) {
    model_draw(draw_list, prop, &transform, (tint_t){0});
}
