/* Finds and reads a mesh, once however often it is used. */
#include "level/mesh/mesh.h"

#include <string.h>

#include "base/name_lookup.h"
#include "level/mesh/embedded.h"
#include "level/sections/sections.h"

typedef struct known_mesh {
    import_request_t request;
    const mesh_import_t *mesh;
} known_mesh_t;

static void release_output(void *output) {
    subprocess_output_release(output);
}

const mesh_import_t *import_mesh(loader_t *loader, const doc_node_t *name,
                                 const import_request_t *request) {
    parser_t *parser = loader->parser;
    const source_pos_t at = name ? name->at : WHOLE_FILE;
    const char *prefix =
        name ? parser_printf(parser, &parser->scratch, "%.120s: ", name->text) : "";
    subprocess_output_t *output = PARSER_NEW(parser, &parser->scratch, subprocess_output_t, 1);
    mesh_import_t *mesh = PARSER_NEW(parser, &parser->scratch, mesh_import_t, 1);
    parser_defer(parser, &parser->scratch, output, release_output);
    if (import_file(request, output, mesh, &parser->error) != SC_OK) {
        const char *cause = sc_after_prefix(
            parser->error.message, parser_printf(parser, &parser->scratch, "%s: ", request->path));
        parse_fail(parser, at, "%s%s", prefix, cause ? cause : parser->error.message);
    }
    for (size_t i = 0; i < mesh->paths_size; i += strlen(mesh->paths + i) + 1) {
        loader_list_file(loader, mesh->paths + i);
    }
    if (mesh->lost_texture[0]) {
        parse_warn(
            parser, at,
            "%sits texture %s cannot be read, so that part is plain; put it beside the mesh, "
            "as PNG, JPEG or WebP",
            prefix, mesh->lost_texture);
    }
    if (mesh->lost_mtl[0]) {
        parse_warn(
            parser, at,
            "%sits materials, in %s, are missing, so it is plain; put that file beside the mesh",
            prefix, mesh->lost_mtl);
    }
    if (!mesh->is_plain) {
        mesh->kept_asset = art_import_asset(&loader->art, at, &mesh->asset, mesh->images);
    }
    return mesh;
}

const mesh_import_t *read_mesh(loader_t *loader, const doc_node_t *origin, const doc_node_t *map,
                               mesh_use_t use) {
    parser_t *parser = loader->parser;
    if (origin->kind == DOC_MAP) {
        mesh_import_t *mesh = read_embedded_mesh(parser, origin);
        if (use != MESH_SOLID) {
            mesh->kept_asset =
                art_add_triangles(&loader->art, mesh->triangles, mesh->count, SC_STONE);
            mesh->count = 0;
        }
        return mesh;
    }
    if (!loader->imports) {
        loader->imports = parser_array(parser, &parser->scratch);
    }
    const import_request_t request = {loader_find_file(loader, origin),
                                      doc_get(map, "scale") != NULL, doc_get(map, "up") != NULL,
                                      use};
    const known_mesh_t *known = loader->imports->items;
    for (size_t i = 0; i < loader->imports->count; i++) {
        const import_request_t *earlier = &known[i].request;
        if (strcmp(earlier->path, request.path) == 0 && earlier->use == use &&
            earlier->ignores_unit == request.ignores_unit &&
            earlier->ignores_axes == request.ignores_axes) {
            return known[i].mesh;
        }
    }
    const known_mesh_t added = {request, import_mesh(loader, origin, &request)};
    PARSER_ADD(parser, loader->imports, &added);
    return added.mesh;
}

placement_t read_mesh_placement(parser_t *parser, const doc_node_t *map) {
    const doc_node_t *up = doc_get(map, "up");
    const bool z_up = up && (doc_is(up, "z") || doc_is(up, "+z"));
    if (up && !z_up && !doc_is(up, "y") && !doc_is(up, "+y")) {
        parse_fail(parser, up->at,
                   "a mesh's `up` is the axis that points up in its file; give y or z");
    }
    return (placement_t){.z_up = z_up,
                         .scale =
                             doc_number_or(parser, map, "scale", MESH_MIN_SCALE, MESH_MAX_SCALE, 1),
                         .yaw = read_yaw(parser, map)};
}

void shape_mesh_solid(loader_t *loader, world_builder_t *builder, world_solid_t *solid,
                      const mesh_import_t *mesh, const mesh_site_t *site) {
    if (mesh->kept_asset) {
        art_instance_t *instance =
            art_place(&loader->art, solid->at, mesh->kept_asset, &site->placement);
        instance->paints = read_mesh_paints(loader->parser, mesh, site->keys);
        solid->looks.instance = instance;
    }
    world_shape_solid(builder, solid, mesh->triangles, mesh->count, &site->placement,
                      site->keeps_centre || mesh->count == 0);
    apply_mesh_surfaces(loader->parser, mesh, site->keys, &solid->soup);
    guess_units(loader, solid->at, mesh, site);
}
