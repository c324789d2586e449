/* The level's own triangles, each in the material that its zone or colour calls for. */
#include "scene/decor/decor.h"
#include "scene/decor/detect_stairs.h"
#include "scene/models/colour.h"
#include "scene/models/materials.h"
#include "view/palette.h"

#define LAVA_COLOUR 0x54201c
#define SUNLIT_FLAGS 0x9c9890
#define SUNLIT_WALL 0xbcac94
#define IMPORTED_FLOOR 0xccac90
#define IMPORTED_WALL 0x6c6a84
#define CUT_STONE 0xc8c0b4
#define NOSING_SHADE 1.08f
#define TREAD_SHADE 0.88f
#define PIT_GLOOM 0.25f
#define MIN_TOP_NORMAL_Y 0.64f /* where the rasterizer changes pattern */
#define MAX_CRATE_SIZE 1.6f
#define LADDER_WIDTH 0.9f
#define RUNG_SPACING 0.28f

enum {
    MAX_LADDERS = 16, /* side by side */
    MAX_RUNGS = 200,
    LADDER_RAIL = 0x9a6334,
    LADDER_RUNG = 0xe0b070
};

static const struct {
    material_name_t material;
    uint32_t top, side;
} GROUNDS[SC_ZONES] = {
    [SC_ZONE_NONE] = {MASONRY, 0x94908a, 0x908c8c},
    [SC_ZONE_HOUSE] = {PLANKS, 0xb9844e, 0x96633a},
    [SC_ZONE_MEADOW] = {TURF, 0x74b84a, 0x8a6446},
    [SC_ZONE_FOREST] = {LEAF_LITTER, 0x5a9040, 0x6c523c},
    [SC_ZONE_DESERT] = {SAND, 0xeebc78, 0xcc9c62},
    [SC_ZONE_CAVE] = {ROCK, 0x6e6890, 0x605a84},
};

static bool is_built(const sc_solid_desc *solid) {
    return solid->kind != SC_SOLID_MESH && solid->kind != SC_SOLID_TRIANGLES;
}

bool decor_is_indoors(const level_t *level) {
    return winding_number(&(sc_query_world){.world = level->desc.world},
                          vec_add_y(level->desc.start, 0.5f)) < 0;
}

bool decor_is_two_sided(const sc_solid_desc *solid, bool indoors) {
    return solid->kind == SC_SOLID_TRIANGLES || (solid->kind == SC_SOLID_MESH && !indoors);
}

static bool is_brown(sc_colour colour) {
    const rgba_t c = rgb(colour);
    return colour != SC_STONE && c.r < 200 && c.r > c.g + 20 && c.g > c.b + 15 && 2 * c.g > c.r;
}

static bool is_green(sc_colour colour) {
    const rgba_t c = rgb(colour);
    return c.g > c.r + 25 && c.g > c.b + 25;
}

bool decor_next_top_face(const decor_t *decor, uint32_t *cursor, top_face_t *top) {
    const level_t *level = decor->level;
    while (*cursor < sc_world_triangle_count(level->desc.world)) {
        const uint32_t triangle = (*cursor)++;
        if (probe_top_face(level->desc.world, triangle, top) &&
            decor_shows_solid(decor, (uint32_t)sc_world_solid_of(level->desc.world, triangle)) &&
            is_built(level_solid_of(level, triangle))) {
            return true;
        }
    }
    return false;
}

static bool is_trunk(const sc_solid_desc *solid) {
    const sc_vec3 size = vec_sub(solid->box.high, solid->box.low);
    return solid->kind == SC_SOLID_BOX && is_brown(solid->colour) &&
           size.y > 2.5f * maxf(size.x, size.z);
}

bool decor_is_crate(const sc_solid_desc *solid) {
    const sc_vec3 size = vec_sub(solid->box.high, solid->box.low);
    return solid->kind == SC_SOLID_BOX && is_brown(solid->colour) &&
           !(solid->surface & SC_DEADLY) && maxf(size.x, maxf(size.y, size.z)) <= MAX_CRATE_SIZE &&
           minf(size.x, minf(size.y, size.z)) >= 0.35f && !is_trunk(solid);
}

draw_material_t decor_material(const level_t *level, uint32_t triangle, bool on_top) {
    const sc_colour own = level->desc.colours[triangle];
    const uint8_t surface = sc_world_surface(level->desc.world, triangle);
    const sc_zone zone = (sc_zone)(surface & SC_ZONE_MASK);
    const sc_solid_desc *solid = level_solid_of(level, triangle);
    if (surface & SC_DEADLY) {
        return (draw_material_t){rgb(own == SC_STONE ? LAVA_COLOUR : own), LAVA};
    }
    if (own == SC_STONE && zone == SC_ZONE_NONE && !lighting_is_night(level)) {
        return (draw_material_t){rgb(on_top ? SUNLIT_FLAGS : SUNLIT_WALL), MASONRY};
    }
    if (own == SC_STONE && zone == SC_ZONE_NONE && !is_built(solid)) {
        /* It has no coping or contact shadows, so only colour tells its floors from its walls by
         * night. */
        const bool trodden =
            on_top && (sc_world_triangles(level->desc.world)[triangle].normal.y > 0 ||
                       solid->kind == SC_SOLID_TRIANGLES);
        return (draw_material_t){rgb(trodden ? IMPORTED_FLOOR : IMPORTED_WALL), MASONRY};
    }
    if (own == SC_STONE) {
        return (draw_material_t){rgb(on_top ? GROUNDS[zone].top : GROUNDS[zone].side),
                                 (uint8_t)GROUNDS[zone].material};
    }
    if (zone != SC_ZONE_NONE) {
        return (draw_material_t){rgb(own), (uint8_t)GROUNDS[zone].material};
    }
    if (!is_built(solid)) {
        return (draw_material_t){rgb(own), solid->kind == SC_SOLID_MESH ? PAINTED : PANELS};
    }
    if (is_trunk(solid)) {
        return (draw_material_t){rgb(own), BARK};
    }
    if (is_green(own)) {
        return (draw_material_t){rgb(own), HEDGE};
    }
    return (draw_material_t){rgb(own), is_brown(own) ? PLANKS : MASONRY};
}

void decor_quad(draw_list_t *draw_list, const sc_vec3 corners[4], draw_material_t material) {
    primitive_triangle(draw_list,
                       &(raster_triangle_t){.face.corners = {corners[0], corners[1], corners[2]}},
                       material);
    primitive_triangle(draw_list,
                       &(raster_triangle_t){.face.corners = {corners[0], corners[2], corners[3]}},
                       material);
}

/* With no pattern or coping to tell them apart, lava is bright, and floors are paler by height. */
static rgba_t bare_colour(const level_t *level, draw_material_t material, const sc_triangle *face) {
    const float height = minf(face->a.y, minf(face->b.y, face->c.y)) - level->desc.start.y;
    if (material.material == LAVA) {
        return rgb(PALETTE_DEADLY);
    }
    if (material.material == MASONRY && face->normal.y > MIN_TOP_NORMAL_Y) {
        return colour_brighten(material.colour,
                               height > 0.2f ? minf(1.1f + 0.15f * height, 1.4f) : 0.8f);
    }
    return material.colour;
}

static draw_material_t material_of_face(const level_t *level, uint32_t index, bool bare) {
    const sc_triangle *face = &sc_world_triangles(level->desc.world)[index];
    const bool on_top = fabsf(face->normal.y) > MIN_TOP_NORMAL_Y;
    draw_material_t material = decor_material(level, index, on_top);
    if (bare) {
        material.colour = bare_colour(level, material, face);
    }
    if (on_top && material.material != LAVA &&
        maxf(face->a.y, maxf(face->b.y, face->c.y)) < level->desc.pit) {
        material.colour = colour_brighten(material.colour, PIT_GLOOM);
    }
    return material;
}

/* Flags would run on from one tread to the next, and make a mesh's stairs look flat. */
static draw_material_t dress_steps(const decor_t *decor, uint32_t index, draw_material_t material) {
    const sc_world *world = decor->level->desc.world;
    const sc_triangle *face = &sc_world_triangles(world)[index];
    const rgba_t floor = rgb(lighting_is_night(decor->level) ? IMPORTED_FLOOR : SUNLIT_FLAGS);
    stairs_add_nosing(decor->draw_list, world, face,
                      (draw_material_t){colour_brighten(floor, NOSING_SHADE), MORTAR});
    if (!stairs_is_trodden(world, face)) {
        return material;
    }
    return (draw_material_t){colour_brighten(material.colour, TREAD_SHADE), DRESSED_STONE};
}

static void add_face(const decor_t *decor, uint32_t index) {
    const level_t *level = decor->level;
    const sc_solid_desc *solid = level_solid_of(level, index);
    const sc_triangle *face = &sc_world_triangles(level->desc.world)[index];
    /* From without, a doll's house has no near wall, and its cornice would hang in the air. */
    if (decor->is_indoors && solid->kind == SC_SOLID_MESH &&
        stairs_is_cornice(level->desc.world, face)) {
        return;
    }
    draw_material_t material = material_of_face(level, index, decor->is_bare);
    if (!decor->is_bare && !is_built(solid) && material.material == MASONRY) {
        material = dress_steps(decor, index, material);
    }
    if (decor_is_two_sided(solid, decor->is_indoors)) {
        material.material += TWO_SIDED;
    }
    primitive_triangle(decor->draw_list,
                       &(raster_triangle_t){.face.corners = {face->a, face->b, face->c}}, material);
}

static void add_rungs(draw_list_t *draw_list, sc_transform foot, float width, float height) {
    const int32_t ladders = clampi((int32_t)(width / LADDER_WIDTH + 0.5f), 1, MAX_LADDERS);
    const int32_t rungs = clampi((int32_t)(height / RUNG_SPACING), 1, MAX_RUNGS);
    const float span = (width - 0.1f) / (float)ladders;
    for (int32_t i = 0; i <= ladders; i++) {
        const sc_vec3 at = {span * ((float)i - (float)ladders / 2), height / 2 + 0.03f, 0.035f};
        primitive_draw(draw_list, BLOCK, transform_move(foot, at), vec3(0.035f, at.y, 0.04f),
                       (draw_material_t){rgb(LADDER_RAIL), MATTE});
    }
    for (int32_t i = 0; i < rungs; i++) {
        const sc_vec3 at = {0, height * ((float)i + 0.6f) / (float)rungs, 0.04f};
        primitive_draw(draw_list, BLOCK, transform_move(foot, at),
                       vec3(width / 2 - 0.01f, 0.024f, 0.024f),
                       (draw_material_t){rgb(LADDER_RUNG), MATTE});
    }
}

void decor_add_ladder(draw_list_t *draw_list, const sc_solid_desc *solid) {
    const sc_vec3 size = vec_sub(solid->box.high, solid->box.low);
    const sc_vec3 foot = vec_mul_add(solid->box.low, vec_xz(size), 0.5f);
    const bool is_ladder = solid->kind == SC_SOLID_BOX && (solid->surface & SC_LADDER);
    for (int32_t side = 0; side < 4 && is_ladder; side++) {
        const float width = side % 2 ? size.z : size.x;
        const float depth = side % 2 ? size.x : size.z;
        if (width >= minf(depth, LADDER_WIDTH / 2)) {
            add_rungs(
                draw_list,
                transform_move(transform_facing(foot, 90 * (float)side), vec3(0, 0, depth / 2)),
                width, size.y);
        }
    }
}

void decor_add_solid(const decor_t *decor, uint32_t index) {
    const level_t *level = decor->level;
    const sc_solid_desc *solid = &level->desc.solids[index];
    const art_instance_t *instance = level->art.solids[index].instance;
    const bool shows_own = !instance && !level->art.solids[index].is_invisible;
    if (shows_own) {
        decor_add_ladder(decor->draw_list, solid);
    }
    for (uint32_t i = 0; shows_own && i < solid->triangle_count; i++) {
        add_face(decor, solid->first_triangle + i);
    }
    if (!instance) {
        return;
    }
    for (uint32_t i = 0; i < instance->asset->part_count; i++) {
        const asset_part_t *part = &instance->asset->parts[i];
        for (uint32_t k = 0; k < part->solid_count && decor_dresses_part(instance, i); k++) {
            add_face(decor, solid->first_triangle + part->solid_first + k);
        }
    }
    decor_draw_instance(decor->draw_list, level->desc.world, instance,
                        !decor->is_indoors || solid->triangle_count == 0);
}

void decor_add_solids(const decor_t *decor) {
    for (uint32_t i = 0; i < decor->level->desc.solid_count; i++) {
        if (solid_is_on(&decor->still, i)) {
            decor_add_solid(decor, i);
        }
    }
}

void decor_draw_cuts(const decor_t *decor) {
    draw_list_t *draw_list = decor->draw_list;
    const level_t *level = decor->level;
    for (uint32_t i = 0; i < level->desc.solid_count && isfinite(draw_list->ceiling); i++) {
        const sc_aabb box = level->desc.solids[i].box;
        const sc_vec3 half = vec_xz(vec_scale(vec_sub(box.high, box.low), 0.5f));
        const sc_vec3 middle = {box.low.x + half.x, draw_list->ceiling - 0.01f, box.low.z + half.z};
        if (level->desc.solids[i].kind == SC_SOLID_BOX && decor_shows_solid(decor, i) &&
            box.low.y < middle.y && middle.y < box.high.y) {
            primitive_draw(draw_list, SQUARE, transform_at(middle), half,
                           (draw_material_t){rgb(CUT_STONE), MATTE});
        }
    }
}
