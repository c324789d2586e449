#include "level/mesh/material.h"

#include <assimp/GltfMaterial.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHADES = 256,
    TEXTURE_SAMPLES = 16, /* for a triangle's mean colour */
    ROOT_STEPS = 24,
    GLTF_NEAREST = 9728
};

/* Colours are multiplied in linear space. */
typedef struct scene_material {
    asset_material_t kept;
    sc_vec3 linear;
    float alpha;
    uint32_t channel; /* of texture coordinates */
    uv_transform_t uv_transform;
} scene_material_t;

struct scene_materials {
    texture_cache_t *textures;
    scene_material_t *all;
    bool is_linear; /* glTF's numbers are linear; other formats' are sRGB */
    float linear_of_srgb[SHADES];
};

/* The sRGB curve, with its power of 2.4 as x^2 times the fifth root of x^2, since the C library's
 * pow differs from one machine to another. */
static float srgb_to_linear(double shade) {
    if (shade <= 0.04045) {
        return (float)(shade / 12.92);
    }
    const double x = (shade + 0.055) / 1.055;
    double root = 1;
    for (int32_t i = 0; i < ROOT_STEPS; i++) {
        root = (4 * root + x * x / (root * root * root * root)) / 5;
    }
    return (float)(x * x * root);
}

static uint32_t linear_to_srgb(const scene_materials_t *materials, float light) {
    uint32_t shade = 0;
    for (uint32_t step = SHADES / 2; step > 0; step /= 2) {
        const float *above = &materials->linear_of_srgb[shade + step];
        shade += light >= (above[-1] + above[0]) / 2 ? step : 0;
    }
    return shade;
}

static float linear_of_number(const scene_materials_t *materials, float number) {
    const float fraction = number > 0 ? minf(number, 1) : 0;
    return materials->is_linear ? fraction
                                : materials->linear_of_srgb[lrintf(fraction * (SHADES - 1))];
}

static sc_vec3 linear_of_colour(const scene_materials_t *materials, struct aiColor4D colour) {
    return vec3(linear_of_number(materials, colour.r), linear_of_number(materials, colour.g),
                linear_of_number(materials, colour.b));
}

static sc_vec3 filtered(sc_vec3 light, sc_vec3 by) {
    return vec3(light.x * by.x, light.y * by.y, light.z * by.z);
}

static uint32_t srgb_of(const scene_materials_t *materials, sc_vec3 light) {
    return linear_to_srgb(materials, light.x) << 16 | linear_to_srgb(materials, light.y) << 8 |
           linear_to_srgb(materials, light.z);
}

static uint8_t byte_of_fraction(float fraction) {
    return (uint8_t)(fraction > 0 ? minf(fraction, 1) * UINT8_MAX + 0.5f : 0);
}

/* ---- Materials ------------------------------------------------------------------------------- */

static bool is_made_up(const mesh_scene_t *source, const char *name, struct aiColor4D colour) {
    const bool is_grey = colour.r == colour.g && colour.g == colour.b;
    const bool is_unnamed =
        strcspn(name, NAME_SEPARATOR) == 0 || strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0;
    const bool may_be_undefined = source->is_obj || (is_unnamed && !source->is_gltf);
    return is_grey &&
           ((may_be_undefined && colour.r == UNDEFINED_GREY) || (is_unnamed && colour.r == 1));
}

static uint8_t wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Mirror ? ASSET_MIRROR
           : mode == aiTextureMapMode_Wrap ? ASSET_REPEAT
                                           : ASSET_CLAMP;
}

/* Assimp's has v upward. A glTF's is read from the file, since Assimp turns it about another point.
 */
static uv_transform_t read_uv_transform(const mesh_scene_t *source,
                                        const struct aiMaterial *material, const char *name,
                                        enum aiTextureType type) {
    const char *index = strstr(name, HIDDEN_NAME);
    if (source->uv_transforms && index) {
        return source->uv_transforms[strtoul(index + 1, NULL, 10)];
    }
    struct aiUVTransform own = {.mScaling = {1, 1}};
    unsigned floats = sizeof own / sizeof(ai_real);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), &own.mTranslation.x, &floats);
    return (uv_transform_t){{own.mScaling.x, 0, own.mTranslation.x},
                            {0, own.mScaling.y, 1 - own.mScaling.y - own.mTranslation.y}};
}

/* Both of a material's textures are laid on as the last to be read is. False if it has none. */
static bool read_texture(const scene_materials_t *materials, const struct aiMaterial *material,
                         const char *name, enum aiTextureType type, scene_material_t *read,
                         int32_t *image) {
    struct aiString file;
    enum aiTextureMapMode wraps[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &file, NULL, &read->channel, NULL, NULL, wraps,
                             NULL) != 0) {
        return false;
    }
    int filter = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), &filter,
                              &(unsigned){1});
    read->kept.nearest = filter == GLTF_NEAREST;
    read->kept.wrap_u = wrap_of(wraps[0]);
    read->kept.wrap_v = wrap_of(wraps[1]);
    read->uv_transform = read_uv_transform(materials->textures->source, material, name, type);
    *image = texture_find(materials->textures, file.data);
    return true;
}

static void read_glow(const scene_materials_t *materials, const struct aiMaterial *material,
                      const char *name, scene_material_t *read) {
    struct aiColor4D glow = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    read->kept.glow = srgb_of(materials, linear_of_colour(materials, glow));
    if (read_texture(materials, material, name, aiTextureType_EMISSIVE, read,
                     &read->kept.glow_image)) {
        read->kept.glow = read->kept.glow_image == ASSET_NONE ? 0
                          : materials->is_linear              ? read->kept.glow
                                                              : 0xffffff;
    }
}

/* Outside glTF, an opacity map is nearly always the colour map's own alpha. */
static void read_alpha(const struct aiMaterial *material, asset_material_t *kept) {
    struct aiString mode = {0};
    float cutoff = 0.5f;
    aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    aiGetMaterialFloatArray(material, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, &(unsigned){1});
    kept->cutoff = byte_of_fraction(cutoff);
    if (strcmp(mode.data, "BLEND") == 0) {
        kept->alpha = ASSET_BLENDED;
    } else if (strcmp(mode.data, "MASK") == 0 ||
               aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0) {
        kept->alpha = ASSET_CUT_OUT;
    }
}

static scene_material_t read_material(const scene_materials_t *materials,
                                      const struct aiMaterial *material) {
    struct aiString name = {0};
    struct aiColor4D colour = {1, 1, 1, 1};
    int shading = 0;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    aiGetMaterialIntegerArray(material, AI_MATKEY_SHADING_MODEL, &shading, &(unsigned){1});
    bool has_colour = aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour) == 0 &&
                      !is_made_up(materials->textures->source, name.data, colour);
    scene_material_t read = {
        .kept = {ASSET_NONE, ASSET_NONE,
                 .unlit = materials->is_linear && shading == aiShadingMode_Unlit},
        .linear = has_colour ? linear_of_colour(materials, colour) : vec3(1, 1, 1),
        .alpha = materials->is_linear ? colour.a : 1};
    read_alpha(material, &read.kept);
    read_glow(materials, material, name.data, &read);
    if (read_texture(materials, material, name.data, aiTextureType_DIFFUSE, &read,
                     &read.kept.colour_image)) {
        has_colour &= colour.r < 1 || colour.g < 1 || colour.b < 1;
    }
    /* Outside glTF a texture takes the place of the colour, which exporters leave grey or black. */
    if (read.kept.colour_image != ASSET_NONE && !materials->is_linear) {
        read.linear = vec3(1, 1, 1);
    }
    read.kept.has_look = has_colour || read.kept.colour_image != ASSET_NONE || read.kept.glow != 0;
    return read;
}

scene_materials_t *scene_materials_create(texture_cache_t *textures) {
    parser_t *parser = textures->parser;
    const struct aiScene *scene = textures->source->scene;
    scene_materials_t *materials = PARSER_NEW(parser, parser->kept, scene_materials_t, 1);
    materials->textures = textures;
    materials->is_linear = textures->source->is_gltf;
    for (int32_t shade = 0; shade < SHADES; shade++) {
        materials->linear_of_srgb[shade] = srgb_to_linear((double)shade / (SHADES - 1));
    }
    materials->all = PARSER_NEW(parser, parser->kept, scene_material_t, scene->mNumMaterials);
    for (uint32_t i = 0; i < scene->mNumMaterials; i++) {
        materials->all[i] = read_material(materials, scene->mMaterials[i]);
    }
    return materials;
}

/* ---- Meshes ---------------------------------------------------------------------------------- */

static const struct aiVector3D *uvs_of(const scene_material_t *own, const struct aiMesh *mesh) {
    return own->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh->mTextureCoords[own->channel]
                                                         : NULL;
}

asset_material_t material_of_mesh(const scene_materials_t *materials, const struct aiMesh *mesh) {
    asset_material_t kept = materials->all[mesh->mMaterialIndex].kept;
    kept.has_look |= mesh->mColors[0] != NULL;
    return kept;
}

static sc_vec3 vertex_light(const scene_materials_t *materials, const struct aiMesh *mesh,
                            uint32_t vertex) {
    const sc_vec3 own = materials->all[mesh->mMaterialIndex].linear;
    return mesh->mColors[0] ? filtered(own, linear_of_colour(materials, mesh->mColors[0][vertex]))
                            : own;
}

/* In x and y. Assimp's v runs upward. */
static sc_vec3 vertex_uv(const scene_material_t *own, const struct aiMesh *mesh, uint32_t vertex) {
    const struct aiVector3D *uvs = uvs_of(own, mesh);
    const sc_vec3 given = uvs ? vec3(uvs[vertex].x, 1 - uvs[vertex].y, 1) : vec3(0, 0, 1);
    const sc_vec3 uv =
        vec3(vec_dot(own->uv_transform.u, given), vec_dot(own->uv_transform.v, given), 0);
    return vec_is_finite(uv) ? uv : vec3(0, 0, 0);
}

asset_vertex_t vertex_look(const scene_materials_t *materials, const struct aiMesh *mesh,
                           uint32_t vertex) {
    const scene_material_t *own = &materials->all[mesh->mMaterialIndex];
    const sc_vec3 uv = vertex_uv(own, mesh, vertex);
    const uint32_t colour = srgb_of(materials, vertex_light(materials, mesh, vertex));
    /* Assimp leaves alpha zero where a glTF's colours have none, so a vertex's own is not used. */
    return (asset_vertex_t){.u = uv.x,
                            .v = uv.y,
                            .colour = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                                       (uint8_t)colour, byte_of_fraction(own->alpha)}};
}

static size_t wrapped(float place, int32_t size, asset_wrap_t wrap) {
    const float within = wrap == ASSET_REPEAT   ? place - floorf(place)
                         : wrap == ASSET_MIRROR ? 1 - fabsf(place - 2 * floorf(place / 2) - 1)
                                                : place;
    return (size_t)mini((int32_t)(clampf(within, 0, 1) * (float)size), size - 1);
}

/* The R2 sequence falls in step with no checker, as a grid would. It is drawn in from the edges, to
 * stay inside the triangle's own patch of a palette or an atlas. */
static sc_vec3 sample_place(const sc_vec3 uvs[3], int32_t index) {
    const float x = fmodf(0.5f + 0.754878f * (float)index, 1);
    const float y = fmodf(0.5f + 0.569840f * (float)index, 1);
    const float b = lerpf(x + y > 1 ? 1 - x : x, 1.0f / 3, 0.15f);
    const float c = lerpf(x + y > 1 ? 1 - y : y, 1.0f / 3, 0.15f);
    return vec_mul_add(vec_mul_add(vec_scale(uvs[0], 1 - b - c), uvs[1], b), uvs[2], c);
}

/* A cut-out's holes count for next to nothing. */
static sc_vec3 sample_texture(const scene_materials_t *materials, const scene_material_t *own,
                              const sc_vec3 uvs[3]) {
    const image_file_t *image =
        (const image_file_t *)materials->textures->images->items + own->kept.colour_image;
    const float *linear = materials->linear_of_srgb;
    sc_vec3 sum = {0, 0, 0};
    float weights = 0;
    for (int32_t i = 0; i < TEXTURE_SAMPLES; i++) {
        const sc_vec3 uv = sample_place(uvs, i);
        const size_t row = wrapped(uv.y, image->height, own->kept.wrap_v);
        const size_t column = wrapped(uv.x, image->width, own->kept.wrap_u);
        const uint8_t *pixel =
            image->pixels + IMAGE_FILE_CHANNELS * (row * (size_t)image->width + column);
        const float weight = own->kept.alpha == ASSET_OPAQUE ? 1 : (float)pixel[3] + 1e-3f;
        sum = vec_mul_add(sum, vec3(linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]), weight);
        weights += weight;
    }
    return vec_scale(sum, 1 / weights);
}

uint32_t triangle_colour(const scene_materials_t *materials, const struct aiMesh *mesh,
                         const uint32_t vertices[3]) {
    const scene_material_t *own = &materials->all[mesh->mMaterialIndex];
    sc_vec3 light = {0, 0, 0};
    sc_vec3 uvs[3];
    for (size_t i = 0; i < 3; i++) {
        light = vec_mul_add(light, vertex_light(materials, mesh, vertices[i]), 1.0f / 3);
        uvs[i] = vertex_uv(own, mesh, vertices[i]);
    }
    if (own->kept.colour_image != ASSET_NONE) {
        light = filtered(light, sample_texture(materials, own, uvs));
    }
    return srgb_of(materials, light);
}
