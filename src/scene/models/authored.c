#include "scene/models/authored.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "scene/models/colour.h"

#define PLAIN_MODEL 0xb4b0bc

_Static_assert((int)ASSET_CLAMP == RASTER_CLAMP && (int)ASSET_MIRROR == RASTER_MIRROR &&
                   (int)ASSET_CUT_OUT == RASTER_CUT_OUT && (int)ASSET_BLENDED == RASTER_COVERAGE,
               "a material's bytes are the rasterizer's enums");

struct authored_art {
    const level_art_t *art;
    raster_texture_t *textures;      /* by image */
    raster_texturing_t **texturings; /* by asset, and then by material */
};

static raster_texturing_t texturing_of(const authored_art_t *authored,
                                       const asset_material_t *material) {
    const raster_texture_t *textures = authored->textures;
    return (raster_texturing_t){
        .colour_map =
            material->colour_image == ASSET_NONE ? NULL : &textures[material->colour_image],
        .glow_map = material->glow_image == ASSET_NONE ? NULL : &textures[material->glow_image],
        .glow = rgb(material->glow),
        .wrap_u = (raster_wrap_t)material->wrap_u,
        .wrap_v = (raster_wrap_t)material->wrap_v,
        .nearest = material->nearest,
        .alpha = (raster_alpha_t)material->alpha,
        .cutoff = material->cutoff};
}

/* An image's holes show only in a material that is opaque, or as its glow. */
static bool shows_holes(const level_art_t *art, int32_t image) {
    for (uint32_t i = 0; i < art->asset_count; i++) {
        for (uint32_t k = 0; k < art->assets[i]->material_count; k++) {
            const asset_material_t *material = &art->assets[i]->materials[k];
            if (material->glow_image == image ||
                (material->colour_image == image && material->alpha == ASSET_OPAQUE)) {
                return true;
            }
        }
    }
    return false;
}

/* Filtering mixes a hole's colour, often black, into the edge beside it. So it takes the edge's. */
static void bleed_into_holes(rgba_t *texels, int32_t width, int32_t height) {
    for (int32_t i = 0; i < width * height; i++) {
        for (int32_t k = 0; k < 9 && texels[i].a == 0; k++) {
            const int32_t x = (i % width + k % 3 - 1 + width) % width;
            const int32_t y = (i / width + k / 3 - 1 + height) % height;
            const rgba_t beside = texels[y * width + x];
            if (beside.a > 0) {
                texels[i] = (rgba_t){beside.r, beside.g, beside.b, 0};
                break;
            }
        }
    }
}

static sc_result prepare(authored_art_t *authored, sc_error *error) {
    const level_art_t *art = authored->art;
    authored->textures = calloc(art->image_count + 1, sizeof *authored->textures);
    authored->texturings = calloc(art->asset_count + 1, sizeof(raster_texturing_t *));
    if (!authored->textures || !authored->texturings) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < art->asset_count; i++) {
        const asset_t *asset = art->assets[i];
        authored->texturings[i] = calloc(asset->material_count + 1, sizeof(raster_texturing_t));
        if (!authored->texturings[i]) {
            return SC_NO_MEMORY(error);
        }
        for (uint32_t k = 0; k < asset->material_count; k++) {
            authored->texturings[i][k] = texturing_of(authored, &asset->materials[k]);
        }
    }
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < art->image_count && result == SC_OK; i++) {
        const image_file_t *image = &art->images[i];
        result = raster_texture_init(&authored->textures[i], (const rgba_t *)image->pixels,
                                     image->width, image->height, error);
        if (result == SC_OK && !shows_holes(art, (int32_t)i)) {
            bleed_into_holes(authored->textures[i].texels, image->width, image->height);
        }
    }
    return result;
}

sc_result authored_create(const level_art_t *art, authored_art_t **authored, sc_error *error) {
    *authored = calloc(1, sizeof **authored);
    if (!*authored) {
        return SC_NO_MEMORY(error);
    }
    (*authored)->art = art;
    const sc_result result = prepare(*authored, error);
    if (result != SC_OK) {
        authored_destroy(*authored);
        *authored = NULL;
    }
    return result;
}

void authored_destroy(authored_art_t *authored) {
    if (!authored) {
        return;
    }
    for (uint32_t i = 0; authored->textures && i < authored->art->image_count; i++) {
        raster_texture_release(&authored->textures[i]);
    }
    for (uint32_t i = 0; authored->texturings && i < authored->art->asset_count; i++) {
        free(authored->texturings[i]);
    }
    free(authored->textures);
    free(authored->texturings);
    free(authored);
}

/* ---- Triangles ------------------------------------------------------------------------------- */

/* NULL if the triangles' mean colours are to be drawn. */
static const raster_texturing_t *texturing_for(const draw_list_t *draw_list, const asset_t *asset,
                                               const asset_part_t *part) {
    const authored_art_t *authored = draw_list->authored;
    return authored && asset->materials[part->material].has_look
               ? &authored->texturings[asset->number][part->material]
               : NULL;
}

typedef struct placed_vertex {
    sc_vec3 place, normal;
} placed_vertex_t;

static placed_vertex_t place_vertex(const asset_vertex_t *vertex, const sc_transform *transform) {
    return (placed_vertex_t){transform_point(transform, vertex->place),
                             vec_normalize(transform_vector(transform, vertex->normal))};
}

/* Normals are dropped where they are the face's own, since flat triangles are quicker, and turned
 * where a mirror has left them behind it. */
static void settle_normals(raster_triangle_t *triangle) {
    const sc_vec3 *corners = triangle->face.corners;
    const sc_vec3 own =
        vec_normalize(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    float sum = 0;
    bool has_all = true;
    for (size_t i = 0; i < 3; i++) {
        sum += vec_dot(own, triangle->normals[i]);
        has_all &= vec_dot(triangle->normals[i], triangle->normals[i]) > 0;
    }
    const float factor = !has_all || fabsf(sum) > 2.9995f ? 0 : copysignf(1, sum);
    for (size_t i = 0; i < 3; i++) {
        triangle->normals[i] = vec_scale(triangle->normals[i], factor);
    }
}

/* `triangle` has its material, texturing and tint already. */
static void draw_triangle(draw_list_t *draw_list, const asset_t *asset,
                          const asset_triangle_t *from, const placed_vertex_t corners[3],
                          raster_triangle_t triangle) {
    for (size_t i = 0; i < 3; i++) {
        const asset_vertex_t *vertex = &asset->vertices[from->vertices[i]];
        triangle.face.corners[i] = corners[i].place;
        triangle.normals[i] = draw_list->authored ? corners[i].normal : vec3(0, 0, 0);
        triangle.uvs[i] = (raster_uv_t){vertex->u, vertex->v};
        memcpy(&triangle.colours[i], vertex->colour, sizeof vertex->colour);
    }
    settle_normals(&triangle);
    const raster_texturing_t *texturing = triangle.texturing;
    if (texturing && !texturing->colour_map && texturing->alpha == RASTER_OPAQUE &&
        texturing->glow.r + texturing->glow.g + texturing->glow.b == 0 &&
        memcmp(triangle.colours, triangle.colours + 1, 2 * sizeof(rgba_t)) == 0) {
        triangle.texturing = NULL; /* it is all of its mean colour */
    }
    draw_list_detailed(draw_list, &triangle);
}

static void draw_rigid(draw_list_t *draw_list, const asset_t *asset, const asset_part_t *part,
                       const sc_transform *transform, raster_triangle_t triangle, bool is_painted) {
    for (uint32_t i = part->first; i < part->first + part->count; i++) {
        const asset_triangle_t *from = &asset->triangles[i];
        placed_vertex_t corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = place_vertex(&asset->vertices[from->vertices[k]], transform);
        }
        triangle.face.colour = is_painted ? triangle.face.colour : rgb(from->colour);
        draw_triangle(draw_list, asset, from, corners, triangle);
    }
}

void authored_draw_part(draw_list_t *draw_list, const asset_t *asset, const asset_part_t *part,
                        const sc_transform *transform, bool two_sided) {
    const asset_material_t *own = &asset->materials[part->material];
    const uint8_t material = own->unlit                        ? UNLIT
                             : own->colour_image != ASSET_NONE ? TEXTURED
                                                               : PAINTED;
    const uint8_t sides = two_sided || own->alpha != ASSET_OPAQUE ? TWO_SIDED : 0;
    draw_rigid(draw_list, asset, part, transform,
               (raster_triangle_t){.face.material = material + sides,
                                   .texturing = texturing_for(draw_list, asset, part)},
               false);
}

void authored_paint_part(draw_list_t *draw_list, const asset_t *asset, const asset_part_t *part,
                         const sc_transform *transform, draw_material_t material) {
    draw_rigid(
        draw_list, asset, part, transform,
        (raster_triangle_t){.face = {.colour = material.colour, .material = material.material}},
        true);
}

void authored_draw_model(draw_list_t *draw_list, const level_model_t *model,
                         const skin_pose_t *pose, tint_t tint) {
    const asset_t *asset = model->asset;
    for (uint32_t p = 0; p < asset->part_count; p++) {
        const asset_part_t *part = &asset->parts[p];
        const asset_material_t *own = &asset->materials[part->material];
        raster_triangle_t triangle = {.face.material = (own->unlit ? UNLIT : COSTUME) + TWO_SIDED,
                                      .texturing = texturing_for(draw_list, asset, part),
                                      .tint = tint.colour};
        for (uint32_t i = part->first; i < part->first + part->count && !model->is_hidden[p]; i++) {
            const asset_triangle_t *from = &asset->triangles[i];
            placed_vertex_t corners[3];
            for (size_t k = 0; k < 3; k++) {
                const sc_transform transform = skin_transform(asset, pose, from->vertices[k]);
                corners[k] = place_vertex(&asset->vertices[from->vertices[k]], &transform);
            }
            const uint32_t colour = own->has_look ? from->colour & 0xffffff : PLAIN_MODEL;
            triangle.face.colour = tint_material(tint, colour, COSTUME).colour;
            draw_triangle(draw_list, asset, from, corners, triangle);
        }
    }
}
