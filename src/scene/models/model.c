#include "scene/models/model.h"

#include "scene/models/colour.h"

paint wash_paint(wash over, uint32_t colour, uint8_t material_index) {
    const rgba own = rgb(colour == LIVERY ? over.livery : colour);
    return (paint){tint_mix(own, over.colour, (float)over.colour.a / UINT8_MAX), material_index};
}

static part mirrored(part left) {
    part right = left;
    right.joint = left.joint >= THIGH_L ? left.joint + 1 : left.joint;
    right.at.x = -left.at.x;
    right.degrees = vec3(left.degrees.x, -left.degrees.y, -left.degrees.z);
    return right;
}

static bool is_under_a_pixel(const sketch *out, const part *piece, const stance *joint) {
    const float size = vec_length(piece->half_size) * vec_length(joint->y);
    return !out->lasting && size < 0.8f * sketch_pixel(out, joint->at);
}

static void draw_part(sketch *out, const part *piece, const stance *joints, wash over) {
    const stance *joint = &joints[piece->joint];
    if (!is_under_a_pixel(out, piece, joint)) {
        const stance turned = stance_turn(stance_move(*joint, piece->at), piece->degrees);
        shape_place(out, piece->shape, turned, piece->half_size,
                    wash_paint(over, piece->colour, piece->material));
    }
}

void model_draw(sketch *out, const model *figure, const stance *joints, wash over) {
    for (size_t i = 0; i < figure->part_count; i++) {
        draw_part(out, &figure->parts[i], joints, over);
        if (figure->parts[i].count == PAIR) {
            const part right = mirrored(figure->parts[i]);
            draw_part(out, &right, joints, over);
        }
    }
}

void model_place(sketch *out, const model *prop, stance where) {
    model_draw(out, prop, &where, (wash){0});
}
