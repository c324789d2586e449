#include "level/mesh/asset_builder.h"

#include "base/dvec3.h"
#include "level/triangle_soup.h"

asset_builder_t asset_builder_create(parser_t *parser) {
    sc_arena *kept = parser->kept;
    asset_builder_t builder = {.parser = parser,
                               .names = parser_array(parser, kept),
                               .vertices = parser_array(parser, kept),
                               .triangles = parser_array(parser, kept),
                               .parts = parser_array(parser, kept),
                               .materials = parser_array(parser, kept),
                               .weights = parser_array(parser, kept),
                               .nodes = parser_array(parser, kept),
                               .joints = parser_array(parser, kept),
                               .clips = parser_array(parser, kept),
                               .tracks = parser_array(parser, kept),
                               .keys = parser_array(parser, kept)};
    asset_add_name(&builder, "", 0);
    return builder;
}

uint32_t asset_add_name(asset_builder_t *builder, const char *name, size_t length) {
    const uint32_t offset = (uint32_t)builder->names->count;
    for (size_t i = 0; i <= length; i++) {
        PARSER_ADD(builder->parser, builder->names, i < length ? &name[i] : "");
    }
    return offset;
}

uint32_t asset_add_vertex(asset_builder_t *builder, sc_point place, asset_vertex_t vertex) {
    if (builder->vertices->count == 0 && builder->nodes->count == 0) {
        builder->origin = soup_centre((daabb_t){place, place});
    }
    const sc_point near = dvec3_sub(place, builder->origin);
    vertex.place = vec3((float)near.x, (float)near.y, (float)near.z);
    PARSER_ADD(builder->parser, builder->vertices, &vertex);
    return (uint32_t)builder->vertices->count - 1;
}

static asset_part_t *part_for(asset_builder_t *builder, uint32_t material) {
    sc_array *parts = builder->parts;
    if (parts->count == 0 ||
        ((asset_part_t *)parts->items)[parts->count - 1].material != material) {
        const asset_part_t part = {.first = (uint32_t)builder->triangles->count,
                                   .material = material,
                                   .holder = ASSET_NONE};
        PARSER_ADD(builder->parser, parts, &part);
    }
    return (asset_part_t *)parts->items + parts->count - 1;
}

void asset_add_triangle(asset_builder_t *builder, const textured_triangle_t *triangle) {
    const asset_material_t *materials = builder->materials->items;
    const uint32_t colour =
        materials[triangle->material].colour_image == ASSET_NONE ? triangle->colour : 0xffffff;
    asset_triangle_t added = {.colour = triangle->colour};
    for (size_t i = 0; i < 3; i++) {
        const asset_vertex_t vertex = {.u = triangle->uvs[i][0],
                                       .v = triangle->uvs[i][1],
                                       .colour = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                                                  (uint8_t)colour, UINT8_MAX}};
        added.vertices[i] = asset_add_vertex(builder, triangle->corners[i], vertex);
    }
    part_for(builder, triangle->material)->count++;
    PARSER_ADD(builder->parser, builder->triangles, &added);
}

asset_t asset_built(const asset_builder_t *builder) {
    /* In the order of ASSET_ARRAYS. */
    const sc_array *const arrays[ASSET_ARRAY_COUNT] = {
        builder->vertices, builder->triangles, builder->parts,  builder->materials,
        builder->weights,  builder->nodes,     builder->joints, builder->clips,
        builder->tracks,   builder->keys,      builder->names};
    asset_t asset = {.origin = builder->origin};
    for (size_t i = 0; i < ASSET_ARRAY_COUNT; i++) {
        asset_set_array(&asset, &ASSET_ARRAYS[i], arrays[i]->items,
                        arrays[i]->count * ASSET_ARRAYS[i].item_size);
    }
    return asset;
}
