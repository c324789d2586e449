#include "scene/decor/moving_solids.h"

#include <stdlib.h>

#include "base/rng.h"
#include "scene/models/colour.h"
#include "scene/models/materials.h"
#include "view/signs.h"

#define SHADOW_RANGE 18.0f /* from the hero */
#define CLADDING_LIFT 0.003f
#define JOINT 0.012f /* half the gap between two boards or blocks */
#define FRAME 0.04f  /* half the thickness of the bars along a box's edges */

enum {
    MAX_TILES = 32, /* each way across a face */
    MAX_NAMED = 64,
    WOOD = 0xb48a5c,
    STONE = 0xa8a29c,
    IRON = 0x4a4658,
    BRASS = 0xd9a441,
    ADDED = 0xc08a58
};

/* A recording that starts in mid-game may start with solids off. Games know theirs by name. */
uint32_t *moving_solids_find(const level_t *level) {
    const sc_level_desc *desc = &level->desc;
    uint32_t *bits = calloc(desc->solid_count / 32 + 1, sizeof *bits);
    for (uint32_t i = 0, named = 0; bits && i < desc->solid_count; i++) {
        const sc_solid_desc *solid = &desc->solids[i];
        bit_set(bits, i,
                solid->movable ||
                    (level->scenario.start_state && solid->name && named++ < MAX_NAMED));
    }
    for (size_t i = 0; bits && i < level->scenario.input_count; i++) {
        const sc_operation *op = &level->scenario.inputs[i];
        if ((op->kind == SC_OP_SWITCH_SOLID || op->kind == SC_OP_REMOVE_SOLID) &&
            (uint32_t)op->index < desc->solid_count) {
            bit_set(bits, (uint32_t)op->index, true);
        }
    }
    return bits;
}

/* ---- A box ----------------------------------------------------------------------------------- */

/* A pattern is fixed to the world and would slide over a box that moves, so a box is clad in real
 * boards or blocks instead. */

typedef struct cladding {
    rgba_t colour;
    float width, height; /* of a piece */
} cladding_t;

static cladding_t cladding_of(const level_t *level, const sc_solid_desc *solid, sign_t sign) {
    const sc_vec3 size = vec_sub(solid->box.high, solid->box.low);
    cladding_t cladding = {rgb(STONE), 0.7f, 0.4f};
    if (sign == SIGN_CRUSHER) {
        cladding = (cladding_t){rgb(0x7c7f94), 0.7f, 0.7f};
    } else if (sign == SIGN_DOOR || size.y < minf(size.x, size.z) / 2) {
        cladding = (cladding_t){rgb(WOOD), 0.24f, 2.4f};
    }
    if (solid->colour != SC_STONE || (solid->surface & SC_ZONE_MASK)) {
        cladding.colour = decor_material(level, solid->first_triangle, true).colour;
    }
    return cladding;
}

static int32_t pieces_in(float length, float piece) {
    return clampi((int32_t)(length / piece + 0.5f), 1, MAX_TILES);
}

/* `face` has its origin in the middle, and x and y out to the edges. Short pieces are staggered. */
static void clad_face(draw_list_t *draw_list, sc_transform face, cladding_t cladding, sc_rng rng) {
    const float width = 2 * vec_length(face.x);
    const float height = 2 * vec_length(face.y);
    const int32_t columns = pieces_in(width, cladding.width);
    const int32_t rows = pieces_in(height, cladding.height);
    for (int32_t i = 0; i < rows * (columns + 1); i++) {
        const int32_t row = i / (columns + 1);
        const float shift = row % 2 == 1 && cladding.width > cladding.height ? 0.5f : 0;
        const float column = (float)(i % (columns + 1)) - shift;
        const float left = maxf(2 * column / (float)columns - 1, -1) + 2 * JOINT / width;
        const float right = minf(2 * (column + 1) / (float)columns - 1, 1) - 2 * JOINT / width;
        const float low = 2 * (float)row / (float)rows - 1 + 2 * JOINT / height;
        const float high = 2 * (float)(row + 1) / (float)rows - 1 - 2 * JOINT / height;
        const sc_vec3 corners[4] = {transform_point(&face, vec3(left, low, CLADDING_LIFT)),
                                    transform_point(&face, vec3(right, low, CLADDING_LIFT)),
                                    transform_point(&face, vec3(right, high, CLADDING_LIFT)),
                                    transform_point(&face, vec3(left, high, CLADDING_LIFT))};
        const float tone = rng_range(rng_within(rng, i), 0, 0.84f, 1.14f);
        if (left < right && low < high) {
            decor_quad(draw_list, corners,
                       (draw_material_t){colour_brighten(cladding.colour, tone), MORTAR});
        }
    }
}

/* The four upright faces, and then the top. */
static sc_transform face_of(sc_vec3 middle, sc_vec3 half, int32_t side) {
    if (side == 4) {
        return (sc_transform){
            vec_add_y(middle, half.y), {half.x, 0, 0}, {0, 0, -half.z}, {0, 1, 0}};
    }
    const sc_transform facing = transform_facing(middle, 90 * (float)side);
    const float depth = side % 2 ? half.x : half.z;
    return transform_stretch(transform_move(facing, vec3(0, 0, depth)),
                             vec3(side % 2 ? half.z : half.x, half.y, 1));
}

static void add_block(draw_list_t *draw_list, sc_vec3 middle, sc_vec3 half, uint32_t colour) {
    primitive_draw(draw_list, BLOCK, transform_at(middle), half,
                   (draw_material_t){rgb(colour), FITTING});
}

/* Bars along all twelve edges, with a brass cap on each corner: the mark of what can move. */
static void add_frame(draw_list_t *draw_list, sc_vec3 middle, sc_vec3 half) {
    const sc_vec3 bar = vec_min(vec3(FRAME, FRAME, FRAME), vec_scale(half, 0.6f));
    const sc_vec3 out = vec_add(vec_sub(half, bar), vec3(0.01f, 0.01f, 0.01f));
    for (int32_t i = 0; i < 8; i++) {
        const sc_vec3 corner = {i & 1 ? out.x : -out.x, i & 2 ? out.y : -out.y,
                                i & 4 ? out.z : -out.z};
        const sc_vec3 at = vec_add(middle, corner);
        add_block(draw_list, at, vec_add(bar, vec3(0.014f, 0.006f, 0.014f)), BRASS);
        if (i & 1) {
            add_block(draw_list, vec3(middle.x, at.y, at.z), vec3(out.x, bar.y, bar.z), IRON);
        }
        if (i & 2) {
            add_block(draw_list, vec3(at.x, middle.y, at.z), vec3(bar.x, out.y, bar.z), IRON);
        }
        if (i & 4) {
            add_block(draw_list, vec3(at.x, at.y, middle.z), vec3(bar.x, bar.y, out.z), IRON);
        }
    }
}

/* Two studded bands, and a lock on each side. */
static void add_door_irons(draw_list_t *draw_list, sc_vec3 middle, sc_vec3 half) {
    const sc_transform door = transform_facing(middle, half.x > half.z ? 0 : 90);
    const float width = maxf(half.x, half.z);
    const float depth = minf(half.x, half.z);
    const int32_t studs = pieces_in(2 * width, 0.24f);
    const draw_material_t brass = {rgb(BRASS), FITTING};
    for (int32_t band = -1; band <= 1; band += 2) {
        const sc_transform at = transform_move(door, vec3(0, 0.55f * half.y * (float)band, 0));
        primitive_draw(draw_list, BLOCK, at, vec3(width, 0.055f, depth + 0.009f),
                       (draw_material_t){rgb(IRON), FITTING});
        for (int32_t i = 0; i < studs; i++) {
            const float along = width * ((2 * (float)i + 1) / (float)studs - 1);
            primitive_draw(draw_list, BLOCK, transform_move(at, vec3(along, 0, 0)),
                           vec3(0.016f, 0.016f, depth + 0.02f),
                           (draw_material_t){rgb(0xb8bccc), MORTAR});
        }
    }
    const sc_transform lock = transform_move(door, vec3(maxf(width - 0.24f, 0), 0, 0));
    primitive_draw(draw_list, BLOCK, lock, vec3(0.085f, 0.115f, depth + 0.016f), brass);
    primitive_draw(draw_list, BLOCK, lock, vec3(0.018f, 0.055f, depth + 0.02f),
                   (draw_material_t){rgb(0x191528), MORTAR});
}

/* Slanting stripes along the foot of an upright face. */
static void add_stripes(draw_list_t *draw_list, sc_transform face) {
    const int32_t count = pieces_in(2 * vec_length(face.x), 0.18f);
    const float top = minf(0.34f / vec_length(face.y) - 1, 1);
    const float step = 2 / (float)count;
    for (int32_t i = -1; i < count; i++) {
        const float left = (float)i * step - 1;
        const sc_vec3 corners[4] = {
            transform_point(&face, vec3(maxf(left, -1), -1, 2 * CLADDING_LIFT)),
            transform_point(&face, vec3(left + step, -1, 2 * CLADDING_LIFT)),
            transform_point(&face, vec3(minf(left + 2 * step, 1), top, 2 * CLADDING_LIFT)),
            transform_point(&face, vec3(left + step, top, 2 * CLADDING_LIFT))};
        decor_quad(draw_list, corners, (draw_material_t){rgb(i % 2 ? 0xf5c542 : 0x221e2c), MORTAR});
    }
}

static void add_box(const decor_t *decor, uint32_t index) {
    draw_list_t *draw_list = decor->draw_list;
    const sc_solid_desc *solid = &decor->level->desc.solids[index];
    const sc_vec3 middle = vec_lerp(solid->box.low, solid->box.high, 0.5f);
    const sc_vec3 half = vec_sub(solid->box.high, middle);
    const sign_t sign = sign_of_solid(solid);
    const cladding_t cladding = cladding_of(decor->level, solid, sign);
    const float core = decor->is_bare ? 1 : 0.4f;
    primitive_draw(draw_list, BLOCK, transform_at(middle), half,
                   (draw_material_t){colour_brighten(cladding.colour, core), MATTE});
    if (decor->is_bare) {
        return;
    }
    for (int32_t side = 0; side < 5; side++) {
        clad_face(draw_list, face_of(middle, half, side), cladding, rng_of(index, (uint32_t)side));
        if (sign == SIGN_CRUSHER && side < 4) {
            add_stripes(draw_list, face_of(middle, half, side));
        }
    }
    add_frame(draw_list, middle, half);
    if (sign == SIGN_DOOR) {
        add_door_irons(draw_list, middle, half);
    } else if (sign == SIGN_TURNTABLE) {
        primitive_draw(draw_list, DAIS,
                       transform_at(vec3(solid->pivot.x, solid->box.high.y, solid->pivot.z)),
                       vec3(0.22f, 0.012f, 0.22f), (draw_material_t){rgb(BRASS), FITTING});
    }
    decor_add_ladder(draw_list, solid);
}

/* ---- Posing ---------------------------------------------------------------------------------- */

static void add_shape(draw_list_t *draw_list, const sc_world *shape) {
    for (uint32_t i = 0; i < sc_world_triangle_count(shape); i++) {
        const sc_triangle *face = &sc_world_triangles(shape)[i];
        const bool is_deadly = sc_world_surface(shape, i) & SC_DEADLY;
        primitive_triangle(draw_list,
                           &(raster_triangle_t){.face.corners = {face->a, face->b, face->c}},
                           is_deadly ? (draw_material_t){rgb(0x54201c), LAVA + TWO_SIDED}
                                     : (draw_material_t){rgb(ADDED), PAINTED + TWO_SIDED});
    }
}

static void pose_face(raster_face_t *face, const sc_transform *pose) {
    for (size_t i = 0; i < 3; i++) {
        face->corners[i] = transform_point(pose, face->corners[i]);
    }
    face->material = material_without_pattern(face->material);
}

static void pour(draw_list_t *from, const sc_transform *pose, draw_list_t *to) {
    const raster_face_t *faces = from->faces.items;
    raster_triangle_t *triangles = from->triangles.items;
    for (uint32_t i = 0; i < from->faces.count; i++) {
        raster_triangle_t flat = {.face = faces[i]};
        pose_face(&flat.face, pose);
        draw_list_triangle(to, &flat);
    }
    for (uint32_t i = 0; i < from->triangles.count; i++) {
        pose_face(&triangles[i].face, pose);
        for (size_t k = 0; k < 3; k++) {
            triangles[i].normals[k] = transform_vector(pose, triangles[i].normals[k]);
        }
        draw_list_detailed(to, &triangles[i]);
    }
    to->triangles.failed |= draw_list_failed(from);
    sc_array_clear(&from->faces);
    sc_array_clear(&from->triangles);
}

/* NULL if it is neither near nor in the picture. */
static draw_list_t *list_for(const tick_view_t *tick_view, sc_aabb bounds, draw_list_t *near,
                             draw_list_t *far) {
    const sc_vec3 hero = tick_view_hero(tick_view)->mover.foot;
    if (vec_distance(hero, vec_min(vec_max(hero, bounds.low), bounds.high)) < SHADOW_RANGE) {
        return near;
    }
    const sc_vec3 middle = vec_lerp(bounds.low, bounds.high, 0.5f);
    return draw_list_shows(far, middle, vec_distance(middle, bounds.high)) ? far : NULL;
}

/* Draws it about the place where it was made, and gives the transform from there to here. */
static sc_transform add_body(const decor_t *decor, const sc_game_state *game, const sc_body *body) {
    const level_t *level = decor->level;
    const sc_transform pose = transform_facing(body->position, body->yaw);
    const uint32_t index = (uint32_t)body->solid;
    if (index >= level->desc.solid_count) {
        add_shape(decor->draw_list, sc_baked_shape(game->level, body->shape));
        return pose;
    }
    const sc_solid_desc *solid = &level->desc.solids[index];
    const solid_looks_t *looks = &level->art.solids[index];
    if (solid->kind == SC_SOLID_BOX && !(solid->surface & SC_DEADLY) && !looks->instance &&
        !looks->is_invisible) {
        add_box(decor, index);
    } else {
        decor_add_solid(decor, index);
    }
    return transform_move(pose, vec_scale(solid->pivot, -1));
}

void moving_solids_draw(const decor_t *decor, const tick_view_t *tick_view, draw_list_t *near) {
    const sc_game_state *game = tick_view->game;
    const sc_level_desc *desc = &decor->level->desc;
    draw_list_t scratch = {.is_static = true, .authored = near->authored};
    decor_t own = *decor;
    own.draw_list = &scratch;
    for (uint32_t i = 0; i < game->header->body_count; i++) {
        const sc_body *body = &game->bodies[i];
        draw_list_t *to =
            body->on ? list_for(tick_view, body->bounds, near, decor->draw_list) : NULL;
        if (to) {
            const sc_transform pose = add_body(&own, game, body);
            pour(&scratch, &pose, to);
        }
    }
    draw_list_release(&scratch);

    own.draw_list = near;
    for (uint32_t i = 0; i < desc->solid_count; i++) {
        if (!solid_is_on(&decor->still, i) && !bit_is_set(game->solids_off, i)) {
            decor_add_solid(&own, i);
        }
    }
}
