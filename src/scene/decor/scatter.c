/* Scatters what grows or lies on each zone's ground. */
#include "base/rng.h"
#include "scene/decor/decor.h"
#include "scene/decor/probe.h"
#include "scene/models/placeholders.h"

enum {
    MAX_KINDS = 6,
    MAX_PROPS = 3000 /* a larger level gets them more thinly */
};

typedef struct scatter_rule {
    float density;                 /* props to a square metre */
    model_name_t kinds[MAX_KINDS]; /* equally likely */
} scatter_rule_t;

/* clang-format off */
static const scatter_rule_t SCATTER_RULES[SC_ZONES] = {
    [SC_ZONE_NONE]   = {0.09f, {MODEL_WEED, MODEL_WEED, MODEL_WEED, MODEL_PEBBLES, MODEL_PEBBLES, MODEL_BONES}},
    [SC_ZONE_MEADOW] = {1.7f,  {MODEL_TUFT, MODEL_TUFT, MODEL_TUFT, MODEL_DAISY, MODEL_DAISY, MODEL_POPPY}},
    [SC_ZONE_FOREST] = {0.9f,  {MODEL_FERN, MODEL_FERN, MODEL_FERN, MODEL_TUFT, MODEL_TOADSTOOLS, MODEL_TOADSTOOLS}},
    [SC_ZONE_DESERT] = {0.3f,  {MODEL_CACTUS, MODEL_CACTUS, MODEL_CACTUS, MODEL_BONES, MODEL_PEBBLES, MODEL_PEBBLES}},
    [SC_ZONE_CAVE]   = {0.45f, {MODEL_CRYSTALS, MODEL_CRYSTALS, MODEL_CRYSTALS, MODEL_STALAGMITES, MODEL_PEBBLES, MODEL_PEBBLES}},
};
/* clang-format on */

/* How many props a triangle is due. A mesh is left as it was made, unless it is given a zone. */
static float props_due(const decor_t *decor, uint32_t index) {
    const level_t *level = decor->level;
    const sc_triangle *face = &sc_world_triangles(level->desc.world)[index];
    if (face->normal.y < 0.9f || face->a.y < level->desc.pit) {
        return 0;
    }
    const uint8_t surface = sc_world_surface(level->desc.world, index);
    const bool plain = surface == SC_ZONE_NONE && level->desc.colours[index] != SC_STONE;
    if (plain || (surface & (SC_DEADLY | SC_LADDER)) ||
        !decor_shows_solid(decor, (uint32_t)sc_world_solid_of(level->desc.world, index))) {
        return 0;
    }
    const float area = vec_cross(vec_sub(face->b, face->a), vec_sub(face->c, face->a)).y / 2;
    return area * SCATTER_RULES[surface].density;
}

bool decor_has_room(const decor_t *decor, sc_vec3 at, float radius) {
    const level_t *level = decor->level;
    for (uint32_t i = 0; i < level->desc.trigger_count; i++) {
        if (vec_distance(level->desc.triggers[i].at, at) < radius + 0.7f) {
            return false;
        }
    }
    for (uint32_t i = 0; i < level->desc.teleport_count; i++) {
        const sc_teleport_desc *link = &level->desc.teleports[i];
        if (vec_distance(at, link->from) < 0.9f || vec_distance(at, link->to) < 0.9f) {
            return false;
        }
    }
    for (int32_t side = 0; side < 4; side++) {
        const sc_vec3 near = vec_mul_add(at, sc_yaw_direction(90 * (float)side), radius);
        sc_hit ground;
        if (winding_number(&decor->still, vec_add_y(near, 0.12f)) > 0 ||
            !probe_down(&decor->still, vec_add_y(near, 0.15f), 0.3f, &ground) ||
            (sc_world_surface(level->desc.world, ground.triangle) & SC_DEADLY)) {
            return false;
        }
    }
    return true;
}

static void scatter_prop(const decor_t *decor, uint32_t index, sc_rng rng) {
    const sc_triangle *face = &sc_world_triangles(decor->level->desc.world)[index];
    const sc_vec3 on_edge = vec_lerp(face->b, face->c, rng_range(rng, 0, 0, 1));
    const sc_vec3 at = vec_lerp(face->a, on_edge, sqrtf(rng_range(rng, 1, 0, 1)));
    if (decor_has_room(decor, at, 0.3f)) {
        const scatter_rule_t *mix =
            &SCATTER_RULES[sc_world_surface(decor->level->desc.world, index)];
        const model_name_t kind = mix->kinds[(int32_t)rng_range(rng, 2, 0, MAX_KINDS - 0.01f)];
        const sc_transform transform = transform_facing(at, rng_range(rng, 3, 0, 360));
        model_place(decor->draw_list, &PLACEHOLDERS[kind],
                    transform_scale(transform, rng_range(rng, 4, 0.75f, 1.2f)));
    }
}

void decor_scatter(const decor_t *decor) {
    const uint32_t triangle_count = sc_world_triangle_count(decor->level->desc.world);
    double total = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        total += (double)props_due(decor, i);
    }
    const float thinning = MAX_PROPS / maxf((float)total, MAX_PROPS);
    float owed = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        owed += thinning * props_due(decor, i);
        const int32_t count = (int32_t)owed;
        owed -= (float)count;
        for (int32_t prop = 0; prop < count; prop++) {
            scatter_prop(decor, i, rng_of(i, prop));
        }
    }
}
