#include "scene/models/model.h"

#include "scene/models/colour.h"

draw_material_t tint_material(tint_t over, uint32_t colour, uint8_t material_index) {
    const rgba_t own = rgb(colour == TEAM_COLOUR ? over.livery : colour);
    return (draw_material_t){colour_mix(own, over.colour, (float)over.colour.a / UINT8_MAX),
                             material_index};
}

static model_part_t mirrored(model_part_t left) {
    model_part_t right = left;
    right.joint = left.joint >= THIGH_L ? left.joint + 1 : left.joint;
    right.at.x = -left.at.x;
    right.degrees = vec3(left.degrees.x, -left.degrees.y, -left.degrees.z);
    return right;
}

static bool is_under_a_pixel(const draw_list_t *out, const model_part_t *piece,
                             const sc_transform *joint) {
    const float size = vec_length(piece->half_size) * vec_length(joint->y);
    return !out->lasting && size < 0.8f * draw_list_pixel(out, joint->at);
}

static void draw_part(draw_list_t *out, const model_part_t *piece, const sc_transform *joints,
                      tint_t over) {
    const sc_transform *joint = &joints[piece->joint];
    if (!is_under_a_pixel(out, piece, joint)) {
        const sc_transform turned =
            transform_turn(transform_move(*joint, piece->at), piece->degrees);
        primitive_draw(out, piece->shape, turned, piece->half_size,
                       tint_material(over, piece->colour, piece->material));
    }
}

void model_draw(draw_list_t *out, const model_t *figure, const sc_transform *joints, tint_t over) {
    for (size_t i = 0; i < figure->part_count; i++) {
        draw_part(out, &figure->parts[i], joints, over);
        if (figure->parts[i].count == PAIR) {
            const model_part_t right = mirrored(figure->parts[i]);
            draw_part(out, &right, joints, over);
        }
    }
}

void model_place(draw_list_t *out, const model_t *prop, sc_transform where) {
    model_draw(out, prop, &where, (tint_t){0});
}
