#include "level/mesh/colour.h"

#include <string.h>

#include "level/mesh/texture.h"

enum {
    SHADES = 256,
    SAMPLE_ROWS = 4, /* of a triangle's grid of texture samples */
    ROOT_STEPS = 24
};

/* What Assimp gives a material that the file names and does not define. */
static const float UNDEFINED_GREY = 0.6f;

/* Colours are multiplied in linear space. */
typedef struct material_colour {
    bool is_given;
    sc_vec3 linear;
    texture_t image;
    uint32_t channel; /* of texture coordinates */
    struct aiUVTransform shift;
} material_colour_t;

struct material_colours {
    material_colour_t *by_material;
    bool is_linear; /* glTF's numbers are linear; other formats' are sRGB */
    float linear_of_srgb[SHADES];
    const char *lost_texture;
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

static uint32_t linear_to_srgb(const material_colours_t *colours, float light) {
    uint32_t shade = 0;
    for (uint32_t step = SHADES / 2; step > 0; step /= 2) {
        const float *above = &colours->linear_of_srgb[shade + step];
        shade += light >= (above[-1] + above[0]) / 2 ? step : 0;
    }
    return shade;
}

static float linear_of_number(const material_colours_t *colours, float number) {
    const float fraction = number > 0 ? minf(number, 1) : 0;
    return colours->is_linear ? fraction : colours->linear_of_srgb[lrintf(fraction * (SHADES - 1))];
}

static sc_vec3 linear_of_colour(const material_colours_t *colours, struct aiColor4D colour) {
    return vec3(linear_of_number(colours, colour.r), linear_of_number(colours, colour.g),
                linear_of_number(colours, colour.b));
}

static sc_vec3 filtered(sc_vec3 light, sc_vec3 by) {
    return vec3(light.x * by.x, light.y * by.y, light.z * by.z);
}

static bool is_made_up(const struct aiMaterial *material, struct aiColor4D colour) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    const bool is_grey = colour.r == colour.g && colour.g == colour.b;
    const bool is_unnamed = !name.data[0] || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    return is_grey && (colour.r == UNDEFINED_GREY || (is_unnamed && colour.r == 1));
}

static material_colour_t read_material_colour(material_colours_t *colours, texture_cache_t *images,
                                              const struct aiMaterial *material) {
    struct aiColor4D colour = {1, 1, 1, 1};
    const bool has_colour = aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour) == 0;
    material_colour_t read = {.is_given = has_colour && !is_made_up(material, colour),
                              .linear = {1, 1, 1}};
    if (read.is_given) {
        read.linear = linear_of_colour(colours, colour);
    }
    struct aiString file;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &file, NULL, &read.channel, NULL,
                             NULL, NULL, NULL) != 0) {
        return read;
    }
    read.image = texture_find(images, file.data);
    if (!read.image.pixels) {
        colours->lost_texture =
            parser_printf(images->parser, images->parser->kept, "%s", file.data);
        read.is_given &= colour.r < 1 || colour.g < 1 || colour.b < 1;
        return read;
    }
    /* Outside glTF a texture takes the place of the colour, which exporters leave grey or black. */
    read.linear = colours->is_linear ? read.linear : vec3(1, 1, 1);
    read.is_given = true;
    read.shift.mScaling = (struct aiVector2D){1, 1};
    unsigned floats = sizeof read.shift / sizeof(ai_real);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0),
                            &read.shift.mTranslation.x, &floats);
    return read;
}

material_colours_t *material_colours_create(parser_t *parser, const mesh_scene_t *source) {
    const struct aiScene *scene = source->scene;
    material_colours_t *colours = PARSER_NEW(parser, parser->kept, material_colours_t, 1);
    colours->is_linear = source->is_gltf;
    colours->lost_texture = "";
    for (int32_t shade = 0; shade < SHADES; shade++) {
        colours->linear_of_srgb[shade] = srgb_to_linear((double)shade / (SHADES - 1));
    }
    texture_cache_t images = textures_create(parser, source);
    colours->by_material =
        PARSER_NEW(parser, parser->kept, material_colour_t, scene->mNumMaterials);
    for (uint32_t i = 0; i < scene->mNumMaterials; i++) {
        colours->by_material[i] = read_material_colour(colours, &images, scene->mMaterials[i]);
    }
    return colours;
}

const char *material_colours_lost_texture(const material_colours_t *colours) {
    return colours->lost_texture;
}

/* The mean of a grid of samples, all well inside the triangle, and so inside its own patch of a
 * palette or an atlas. */
static sc_vec3 sample_texture(const material_colours_t *colours, const material_colour_t *own,
                              const struct aiVector3D *uv, const uint32_t vertices[3]) {
    sc_vec3 sum = {0, 0, 0};
    float count = 0;
    for (int32_t i = 0; i < SAMPLE_ROWS; i++) {
        for (int32_t j = 0; i + j < SAMPLE_ROWS; j++) {
            const float b = ((float)i + 1.0f / 3) / SAMPLE_ROWS;
            const float c = ((float)j + 1.0f / 3) / SAMPLE_ROWS;
            const float a = 1 - b - c;
            const float u = a * uv[vertices[0]].x + b * uv[vertices[1]].x + c * uv[vertices[2]].x;
            const float v = a * uv[vertices[0]].y + b * uv[vertices[1]].y + c * uv[vertices[2]].y;
            const uint8_t *pixel =
                texture_pixel(&own->image, u * own->shift.mScaling.x + own->shift.mTranslation.x,
                              v * own->shift.mScaling.y + own->shift.mTranslation.y);
            sum = vec_add(sum,
                          vec3(colours->linear_of_srgb[pixel[0]], colours->linear_of_srgb[pixel[1]],
                               colours->linear_of_srgb[pixel[2]]));
            count++;
        }
    }
    return vec_scale(sum, 1 / count);
}

level_colour_t triangle_colour(const material_colours_t *colours, const struct aiMesh *mesh,
                               const uint32_t vertices[3]) {
    const material_colour_t *own = &colours->by_material[mesh->mMaterialIndex];
    if (!own->is_given && !mesh->mColors[0]) {
        return LEVEL_STONE;
    }
    sc_vec3 light = own->linear;
    if (own->image.pixels && own->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS &&
        mesh->mTextureCoords[own->channel]) {
        light = filtered(
            light, sample_texture(colours, own, mesh->mTextureCoords[own->channel], vertices));
    }
    if (mesh->mColors[0]) {
        sc_vec3 mean = {0, 0, 0};
        for (size_t i = 0; i < 3; i++) {
            mean = vec_mul_add(mean, linear_of_colour(colours, mesh->mColors[0][vertices[i]]),
                               1.0f / 3);
        }
        light = filtered(light, mean);
    }
    return linear_to_srgb(colours, light.x) << 16 | linear_to_srgb(colours, light.y) << 8 |
           linear_to_srgb(colours, light.z);
}
