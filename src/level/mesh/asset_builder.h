/* An asset while its arrays grow. */
#ifndef LEVEL_MESH_ASSET_BUILDER_H
#define LEVEL_MESH_ASSET_BUILDER_H

#include "level/mesh/asset.h"
#include "level/parser.h"

typedef struct asset_builder {
    parser_t *parser;
    sc_point origin; /* that of the first vertex, roughly, so that floats lose little */
    sc_array *names, *vertices, *triangles, *parts, *materials;
    sc_array *weights, *nodes, *joints, *clips, *tracks, *keys;
} asset_builder_t;

/* The arrays are in the kept arena. The name at offset 0 is empty. */
asset_builder_t asset_builder_create(parser_t *parser);

/* Each returns where it put its item. */
uint32_t asset_add_name(asset_builder_t *builder, const char *name, size_t length);
uint32_t asset_add_vertex(asset_builder_t *builder, sc_point place, asset_vertex_t vertex);

/* A flat triangle, wound anticlockwise. */
typedef struct textured_triangle {
    sc_point corners[3];
    float uvs[3][2];
    uint32_t material;
    uint32_t colour; /* 0xRRGGBB: its own, or else the mean of its material's image */
} textured_triangle_t;

/* It joins the last part if that has its material, which must have been added already. */
void asset_add_triangle(asset_builder_t *builder, const textured_triangle_t *triangle);

asset_t asset_built(const asset_builder_t *builder);

#endif
