/* What lies flat on a floor: flags that are mossy, cracked or barred, rugs, and a ramp's slabs. */
#include "base/rng.h"
#include "scene/decor/decor.h"
#include "scene/decor/edge_decor.h"
#include "scene/models/colour.h"
#include "scene/models/placeholders.h"

#define MAX_SQUARES 40000.0f /* a larger floor is left plain */
#define MAX_RAMP_SIZE 200.0f /* square metres; and so is a larger ramp */
#define MOSS 0x6f9458
#define EARTH 0x8c847a

static void cover_square(draw_list_t *draw_list, sc_vec3 middle, draw_material_t material) {
    primitive_draw(draw_list, SQUARE, transform_at(middle),
                   vec3(FLAG_SIZE / 2, DECAL_LIFT, FLAG_SIZE / 2), material);
}

/* A dark line that wanders in from the edge of the square, and tapers away. */
static void crack_square(draw_list_t *draw_list, sc_vec3 middle, rgba_t stone, sc_rng rng) {
    enum {
        LEGS = 4
    };
    const draw_material_t dark = {colour_brighten(stone, 0.42f), FITTING};
    const float heading = 90 * floorf(rng_range(rng, 10, 0, 4));
    sc_vec3 at =
        vec_mul_add(vec_add_y(middle, 2 * DECAL_LIFT), sc_yaw_direction(heading), -FLAG_SIZE / 2);
    const sc_vec3 across = vec_scale(sc_yaw_direction(heading + 90), 0.014f / LEGS);
    for (int32_t leg = LEGS; leg > 0; leg--) {
        const float veer = rng_range(rng, 10 + (uint32_t)leg, 5, 55) * (leg % 2 ? 1.0f : -1.0f);
        const sc_vec3 next = vec_mul_add(at, sc_yaw_direction(heading + veer), 0.17f);
        const float wide = (float)leg;
        const sc_vec3 corners[4] = {
            vec_mul_add(at, across, -wide), vec_mul_add(next, across, 1 - wide),
            vec_mul_add(next, across, wide - 1), vec_mul_add(at, across, wide)};
        decor_quad(draw_list, corners, dark);
        at = next;
    }
}

static void weather_square(const decor_t *decor, sc_vec3 middle, draw_material_t flags) {
    const sc_rng rng = rng_at(middle);
    const sc_rng district = rng_of((int64_t)floorf(middle.x / 3), (int64_t)floorf(middle.z / 3));
    const float chance = rng_range(rng, 0, 0, 1);
    if (chance < 0.13f) {
        crack_square(decor->draw_list, middle, flags.colour, rng);
    } else if (chance < 0.138f && decor_has_room(decor, middle, FLAG_SIZE / 2)) {
        model_place(decor->draw_list, &PLACEHOLDERS[MODEL_GRATE], transform_at(middle));
    } else if (chance < 0.16f) {
        cover_square(decor->draw_list, middle, (draw_material_t){rgb(EARTH), COBBLES});
    } else if (chance < 0.7f && rng_range(district, 0, 0, 1) < 0.3f) {
        flags.colour = colour_mix(flags.colour, rgb(MOSS), rng_range(rng, 1, 0.12f, 0.4f));
        cover_square(decor->draw_list, middle, flags);
    }
}

/* The squares are those of the pattern, so that their edges are lost in its joints. */
static void weather_top_face(const decor_t *decor, const top_face_t *top, draw_material_t flags) {
    const sc_vec3 low = vec_scale(top->box.low, 1 / FLAG_SIZE);
    const sc_vec3 high = vec_scale(top->box.high, 1 / FLAG_SIZE);
    for (int32_t z = (int32_t)ceilf(low.z); z < (int32_t)floorf(high.z); z++) {
        for (int32_t x = (int32_t)ceilf(low.x); x < (int32_t)floorf(high.x); x++) {
            weather_square(
                decor,
                vec3(((float)x + 0.5f) * FLAG_SIZE, top->box.low.y, ((float)z + 0.5f) * FLAG_SIZE),
                flags);
        }
    }
}

static void lay_rug(const decor_t *decor, const top_face_t *top) {
    const sc_vec3 size = vec_sub(top->box.high, top->box.low);
    const sc_vec3 middle = vec_lerp(top->box.low, top->box.high, 0.5f);
    if (minf(size.x, size.z) >= 3 && decor_has_room(decor, middle, 1.1f)) {
        model_place(decor->draw_list, &PLACEHOLDERS[MODEL_RUG],
                    transform_facing(middle, size.x < size.z ? 90 : 0));
    }
}

/* Courses of slabs across a slope, so that it stands out from the floor. */
static void pave_ramp(const decor_t *decor, const sc_solid_desc *ramp) {
    const sc_vec3 size = vec_sub(ramp->box.high, ramp->box.low);
    const float run = fabsf(vec_dot(size, ramp->up));
    const float width = size.x + size.z - run;
    const float length = sqrtf(run * run + size.y * size.y);
    const draw_material_t material = decor_material(decor->level, ramp->first_triangle, true);
    if (material.material != MASONRY || width * length > MAX_RAMP_SIZE) {
        return;
    }
    const sc_transform slope =
        transform_turn(transform_at(vec_lerp(ramp->box.low, ramp->box.high, 0.5f)),
                       vec3(-to_degrees(sc_atan2(size.y, run)), sc_direction_yaw(ramp->up), 0));
    const int32_t courses = 1 + (int32_t)(length / 0.45f);
    for (int32_t course = 0; course < courses; course++) {
        const int32_t slabs = 1 + (int32_t)(width / 1.5f) + course % 2;
        const float depth = length / (float)courses;
        for (int32_t i = 0; i < slabs; i++) {
            const sc_vec3 at = {width * (((float)i + 0.5f) / (float)slabs - 0.5f), 0,
                                depth * (float)(course + 1) - length / 2};
            decorate_rim(decor->draw_list,
                         &(edge_span_t){transform_move(slope, at), width / (float)slabs, depth,
                                        -0.01f, material});
        }
    }
}

void decor_add_floors(const decor_t *decor) {
    const level_t *level = decor->level;
    float squares = 0;
    top_face_t top;
    for (uint32_t i = 0; decor_next_top_face(decor, &i, &top);) {
        squares += (top.box.high.x - top.box.low.x) * (top.box.high.z - top.box.low.z);
    }
    for (uint32_t i = 0; squares <= MAX_SQUARES && decor_next_top_face(decor, &i, &top);) {
        const draw_material_t ground = decor_material(level, top.triangle, true);
        const sc_vec3 size = vec_sub(top.box.high, top.box.low);
        if (ground.material == MASONRY && minf(size.x, size.z) >= 2 * FLAG_SIZE) {
            weather_top_face(decor, &top, ground);
        } else if (ground.material == PLANKS) {
            lay_rug(decor, &top);
        }
    }
    for (uint32_t i = 0; i < level->desc.solid_count; i++) {
        if (level->desc.solids[i].kind == SC_SOLID_RAMP && decor_shows_solid(decor, i)) {
            pave_ramp(decor, &level->desc.solids[i]);
        }
    }
}
