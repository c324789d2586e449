#include "level/mesh/art_loader.h"

#include <string.h>

#include "base/dvec3.h"
#include "level/mesh/subprocess.h"

enum {
    DECODE_SECONDS = 30
};

art_loader_t art_loader_create(parser_t *parser) {
    return (art_loader_t){.parser = parser,
                          .images = parser_array(parser, parser->kept),
                          .assets = parser_array(parser, parser->kept)};
}

static void *keep(parser_t *parser, const void *bytes, size_t size) {
    return size > 0 ? memcpy(PARSER_NEW(parser, parser->kept, char, size), bytes, size) : NULL;
}

/* ---- Images ---------------------------------------------------------------------------------- */

static void decode_in_child(parser_t *parser, const void *context, FILE *out) {
    image_file_t image = *(const image_file_t *)context;
    if (!image_file_decode(&image)) {
        parse_fail(parser, WHOLE_FILE, "a texture is damaged; save it again");
    }
    fwrite(image.pixels, IMAGE_FILE_CHANNELS, (size_t)image.width * (size_t)image.height, out);
}

static void release_output(void *output) {
    subprocess_output_release(output);
}

static void check_image(art_loader_t *art, source_pos_t at, image_file_t *image) {
    if (!image_file_measure(image)) {
        parse_fail(art->parser, at, "a texture is damaged; save it again");
    }
    if (maxi(image->width, image->height) > IMAGE_FILE_MAX_SIDE) {
        parse_fail(art->parser, at,
                   "a texture is %d by %d pixels, over the limit of %d a side; shrink it",
                   image->width, image->height, IMAGE_FILE_MAX_SIDE);
    }
    art->pixel_count += (size_t)image->width * (size_t)image->height;
    if (art->pixel_count > IMAGE_FILE_MAX_PIXELS) {
        parse_fail(art->parser, at,
                   "the textures have over the limit of %d pixels in all; shrink them",
                   IMAGE_FILE_MAX_PIXELS);
    }
    if (art->images->count == ART_MAX_IMAGES) {
        parse_fail(art->parser, at, "there are over %d textures; use fewer", ART_MAX_IMAGES);
    }
}

int32_t art_add_image(art_loader_t *art, source_pos_t at, const void *bytes, size_t size) {
    parser_t *parser = art->parser;
    const image_file_t *known = art->images->items;
    for (size_t i = 0; i < art->images->count; i++) {
        if (known[i].size == size && memcmp(known[i].bytes, bytes, size) == 0) {
            return (int32_t)i;
        }
    }
    image_file_t image = {.bytes = bytes, .size = size};
    check_image(art, at, &image);
    subprocess_output_t *output = PARSER_NEW(parser, parser->kept, subprocess_output_t, 1);
    parser_defer(parser, parser->kept, output, release_output);
    parse_check(parser, at,
                subprocess_run(decode_in_child, &image, DECODE_SECONDS, output, &parser->error));
    image.bytes = keep(parser, bytes, size);
    image.pixels = output->bytes;
    PARSER_ADD(parser, art->images, &image);
    return (int32_t)art->images->count - 1;
}

/* ---- Assets ---------------------------------------------------------------------------------- */

const asset_t *art_add_asset(art_loader_t *art, asset_t asset) {
    asset.number = (uint32_t)art->assets->count;
    const asset_t *kept = keep(art->parser, &asset, sizeof asset);
    parser_add(art->parser, art->assets, &kept, sizeof(void *));
    return kept;
}

static int32_t import_image(art_loader_t *art, source_pos_t at, const image_file_t *images,
                            int32_t index) {
    return index == ASSET_NONE ? ASSET_NONE
                               : art_add_image(art, at, images[index].bytes, images[index].size);
}

const asset_t *art_import_asset(art_loader_t *art, source_pos_t at, const asset_t *asset,
                                const image_file_t *images) {
    asset_t copy = *asset;
    asset_material_t *materials = NULL;
    for (const asset_array_t *array = ASSET_ARRAYS; array < ASSET_ARRAYS + ASSET_ARRAY_COUNT;
         array++) {
        const size_t size = asset_bytes(asset, array);
        void *items = keep(art->parser, asset_items(asset, array), size);
        asset_set_array(&copy, array, items, size);
        materials = array->items_at == offsetof(asset_t, materials) ? items : materials;
    }
    for (uint32_t i = 0; images && materials && i < copy.material_count; i++) {
        materials[i].colour_image = import_image(art, at, images, materials[i].colour_image);
        materials[i].glow_image = import_image(art, at, images, materials[i].glow_image);
    }
    return art_add_asset(art, copy);
}

const asset_t *art_add_triangles(art_loader_t *art, const dtriangle_t *triangles, size_t count,
                                 uint32_t paint) {
    asset_builder_t builder = asset_builder_create(art->parser);
    for (uint8_t has_look = 0; has_look < 2; has_look++) {
        const asset_material_t material = {ASSET_NONE, ASSET_NONE, .has_look = has_look};
        PARSER_ADD(art->parser, builder.materials, &material);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t colour = paint != SC_STONE ? paint : triangles[i].surface.colour;
        textured_triangle_t triangle = {.material = colour != SC_STONE, .colour = colour};
        memcpy(triangle.corners, triangles[i].corners, sizeof triangle.corners);
        asset_add_triangle(&builder, &triangle);
    }
    return art_add_asset(art, asset_built(&builder));
}

art_instance_t *art_place(art_loader_t *art, source_pos_t at, const asset_t *asset,
                          const placement_t *placement) {
    art->drawn_triangles += asset->triangle_count;
    if (art->drawn_triangles > SC_MAX_TRIANGLES) {
        parse_fail(art->parser, at,
                   "this takes the level past the limit of %d triangles; make it simpler",
                   SC_MAX_TRIANGLES);
    }
    const sc_transform axes = placement_axes(placement);
    const art_instance_t instance = {
        asset, placement_apply(placement, asset->origin), axes.x, axes.y, axes.z, NULL};
    return keep(art->parser, &instance, sizeof instance);
}

void art_finish(const art_loader_t *art, level_art_t *out) {
    out->images = art->images->items;
    out->image_count = (uint32_t)art->images->count;
    out->assets = art->assets->items;
    out->asset_count = (uint32_t)art->assets->count;
}
