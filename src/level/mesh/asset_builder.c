#include "level/mesh/asset_builder.h"

#include "base/dvec3.h"
#include "level/triangle_soup.h"

asset_builder_t asset_builder_create(parser_t *parser) {
    sc_arena *kept = parser->kept;
    asset_builder_t builder = {
        .parser = parser,
        .names = arena_array_create(parser, kept, sizeof(char)),
        .vertices = arena_array_create(parser, kept, sizeof(asset_vertex_t)),
        .triangles = arena_array_create(parser, kept, sizeof(asset_triangle_t)),
        .parts = arena_array_create(parser, kept, sizeof(asset_part_t)),
        .materials = arena_array_create(parser, kept, sizeof(asset_material_t)),
        .weights = arena_array_create(parser, kept, sizeof(asset_weights_t)),
        .nodes = arena_array_create(parser, kept, sizeof(asset_node_t)),
        .joints = arena_array_create(parser, kept, sizeof(asset_joint_t)),
        .clips = arena_array_create(parser, kept, sizeof(asset_clip_t)),
        .tracks = arena_array_create(parser, kept, sizeof(asset_track_t)),
        .keys = arena_array_create(parser, kept, sizeof(asset_key_t))};
    asset_add_name(&builder, "", 0);
    return builder;
}

uint32_t asset_add_name(asset_builder_t *builder, const char *name, size_t length) {
    const uint32_t offset = (uint32_t)builder->names->count;
    for (size_t i = 0; i <= length; i++) {
        arena_array_add(builder->parser, builder->names, i < length ? &name[i] : "");
    }
    return offset;
}

uint32_t asset_add_vertex(asset_builder_t *builder, sc_point place, asset_vertex_t vertex) {
    if (builder->vertices->count == 0 && builder->nodes->count == 0) {
        builder->origin = soup_centre((daabb_t){place, place});
    }
    const sc_point near = dvec3_sub(place, builder->origin);
    vertex.place = vec3((float)near.x, (float)near.y, (float)near.z);
    arena_array_add(builder->parser, builder->vertices, &vertex);
    return (uint32_t)builder->vertices->count - 1;
}

static asset_part_t *part_for(asset_builder_t *builder, uint32_t material) {
    arena_array_t *parts = builder->parts;
    if (parts->count == 0 ||
        ((asset_part_t *)parts->items)[parts->count - 1].material != material) {
        const asset_part_t part = {.first = (uint32_t)builder->triangles->count,
                                   .material = material,
                                   .holder = ASSET_NONE};
        arena_array_add(builder->parser, parts, &part);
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
    arena_array_add(builder->parser, builder->triangles, &added);
}

asset_t asset_built(const asset_builder_t *builder) {
    /* In the order of ASSET_ARRAYS. */
    const arena_array_t *const arrays[ASSET_ARRAY_COUNT] = {
        builder->vertices, builder->triangles, builder->parts,  builder->materials,
        builder->weights,  builder->nodes,     builder->joints, builder->clips,
        builder->tracks,   builder->keys,      builder->names};
    asset_t asset = {.origin = builder->origin};
    for (size_t i = 0; i < ASSET_ARRAY_COUNT; i++) {
        asset_set_array(&asset, &ASSET_ARRAYS[i], arrays[i]->items,
                        arrays[i]->count * arrays[i]->item_size);
    }
    return asset;
}
