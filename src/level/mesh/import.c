/* Walks the scene's nodes by hand: Assimp's own flattening turns mirrored ones inside out. */
#include "level/mesh/import.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/dvec3.h"
#include "base/hash.h"
#include "level/mesh/material.h"
#include "level/mesh/object_role.h"
#include "level/mesh/pose.h"
#include "level/mesh/skeleton.h"
#include "level/mesh/triangulate.h"

enum {
    MIN_SECONDS = 10,
    BYTES_A_SECOND = 1 << 20,
    SEEN_SLOTS = 1 << 23, /* four times the most triangles */
    SECTION_ALIGNMENT = 8
};

/* The child writes the triangles, the parts, the asset's arrays, the images, their bytes, the
 * paths, and then this. Its pointers mean nothing to the parent. */
typedef struct import_summary {
    mesh_import_t mesh;
    char lost_texture[256], lost_mtl[256];
} import_summary_t;

typedef struct mesh_builder {
    parser_t *parser;
    const mesh_scene_t *source;
    mesh_use_t use;
    bool is_plain;
    const sc_array *collision_shapes;
    scene_materials_t *materials;
    asset_builder_t asset;
    skeleton_t *skeleton; /* NULL unless it is a character with clips */
    FILE *out;
    size_t count;
    sc_array *parts;
    uint64_t *seen; /* an open hash table of the triangles so far */
    ear_clipper_t clipper;
} mesh_builder_t;

/* The mesh in hand. */
typedef struct part_source {
    const struct aiMesh *mesh;
    object_role_t role;
    bool has_look;
    bool keeps_triangles; /* in the asset */
    posed_vertex_t *posed;
    const asset_weights_t *weights;
    uint32_t *kept_vertices; /* one more than each one's index in the asset; 0 until it is there */
} part_source_t;

/* The same from whichever corner it starts. The back of a two-sided face is another triangle. */
static bool is_new(mesh_builder_t *builder, const dtriangle_t *face, uint64_t seed) {
    uint64_t hash = 0;
    for (size_t i = 0; i < 3; i++) {
        const sc_point edge[] = {face->corners[i], face->corners[(i + 1) % 3]};
        hash += sc_hash(seed, edge, sizeof edge);
    }
    hash |= 1;
    size_t slot = (hash >> 1) % SEEN_SLOTS;
    while (builder->seen[slot] && builder->seen[slot] != hash) {
        slot = (slot + 1) % SEEN_SLOTS;
    }
    const bool unseen = !builder->seen[slot];
    builder->seen[slot] = hash;
    return unseen;
}

static uint32_t keep_vertex(mesh_builder_t *builder, const part_source_t *part, uint32_t index) {
    if (part->kept_vertices[index] == 0) {
        asset_vertex_t vertex = vertex_look(builder->materials, part->mesh, index);
        vertex.normal = part->posed[index].normal;
        part->kept_vertices[index] =
            asset_add_vertex(&builder->asset, part->posed[index].place, vertex) + 1;
        if (part->weights) {
            PARSER_ADD(builder->parser, builder->asset.weights, &part->weights[index]);
        }
    }
    return part->kept_vertices[index] - 1;
}

static void add_triangle(mesh_builder_t *builder, const part_source_t *part,
                         const uint32_t given[3]) {
    const bool is_mirrored = part->posed[given[0]].is_mirrored;
    const uint32_t vertices[3] = {given[is_mirrored ? 2 : 0], given[1], given[is_mirrored ? 0 : 2]};
    dtriangle_t face = {.surface = DEFAULT_SURFACE};
    for (size_t i = 0; i < 3; i++) {
        face.corners[i] = part->posed[vertices[i]].place;
    }
    const sc_point span = dtriangle_cross(&face);
    if (!isfinite(dvec3_dot(span, span))) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "a vertex is not a finite number; mend it, and export again");
    }
    /* An unseen copy of a triangle must not take the place of the one that is drawn. */
    const uint64_t kind = 2U * part->role.is_drawn + part->role.is_solid;
    if (dvec3_dot(span, span) == 0 ||
        (builder->use != MESH_CHARACTER && !is_new(builder, &face, kind))) {
        return;
    }
    if (part->has_look) {
        face.surface.colour = triangle_colour(builder->materials, part->mesh, given);
    }
    if (part->role.is_solid) {
        builder->count++;
        fwrite(&face, sizeof face, 1, builder->out);
    }
    if (part->keeps_triangles) {
        asset_triangle_t kept = {.colour = face.surface.colour};
        for (size_t i = 0; i < 3; i++) {
            kept.vertices[i] = keep_vertex(builder, part, vertices[i]);
        }
        PARSER_ADD(builder->parser, builder->asset.triangles, &kept);
    }
    if (builder->count > SC_MAX_TRIANGLES || builder->asset.triangles->count > SC_MAX_TRIANGLES) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "it has over the limit of %d triangles; export a simpler mesh",
                   SC_MAX_TRIANGLES);
    }
}

static void add_face(mesh_builder_t *builder, const part_source_t *part,
                     const struct aiFace *face) {
    polygon_clear(&builder->clipper);
    for (uint32_t i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= part->mesh->mNumVertices) {
            parse_fail(builder->parser, WHOLE_FILE,
                       "a face uses a vertex that is not there; export it again");
        }
        const struct aiVector3D v = part->mesh->mVertices[face->mIndices[i]];
        polygon_add(builder->parser, &builder->clipper, dvec3_of(vec3(v.x, v.y, v.z)),
                    face->mIndices[i]);
    }
    uint32_t vertices[3];
    while (polygon_clip(&builder->clipper, vertices)) {
        add_triangle(builder, part, vertices);
    }
}

static void write_name(FILE *out, const struct aiString *name) {
    for (const char *rest = name->data; *rest;) {
        const size_t length = strcspn(rest, NAME_SEPARATOR);
        if (length > 0 && rest[0] != HIDDEN_NAME[0]) {
            fprintf(out, "%.*s\n", (int)length, rest);
        }
        rest += length + (rest[length] != '\0');
    }
}

static uint32_t add_names(mesh_builder_t *builder, const struct aiString *material,
                          const struct aiMesh *mesh, const struct aiNode *node) {
    char *names = NULL;
    size_t size = 0;
    FILE *out = memory_open(builder->parser, &names, &size);
    write_name(out, material);
    write_name(out, &mesh->mName);
    write_name(out, &node->mName);
    /* Assimp names the root after the file. */
    for (node = node->mParent; node && node->mParent; node = node->mParent) {
        write_name(out, &node->mName);
    }
    memory_close(builder->parser, out);
    const uint32_t offset = asset_add_name(&builder->asset, names, size);
    free(names);
    return offset;
}

static void add_faces(mesh_builder_t *builder, const struct aiNode *node, part_source_t *source) {
    parser_t *parser = builder->parser;
    const struct aiMesh *mesh = source->mesh;
    const sc_arena before = parser->scratch;
    source->posed = pose_mesh(parser, builder->source, builder->skeleton ? NULL : node, mesh);
    source->weights = builder->skeleton ? skeleton_bind(builder->skeleton, node, mesh) : NULL;
    source->kept_vertices = PARSER_NEW(parser, &parser->scratch, uint32_t, mesh->mNumVertices);
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        add_face(builder, source, &mesh->mFaces[i]);
    }
    free(source->posed);
    sc_arena_rewind(&parser->scratch, before);
}

static void add_part(mesh_builder_t *builder, const struct aiNode *node,
                     const struct aiMesh *mesh) {
    const asset_material_t material = material_of_mesh(builder->materials, mesh);
    object_role_t role = object_role_of(builder->collision_shapes, node, mesh);
    role.is_solid &= builder->use == MESH_SOLID;
    if (!role.is_drawn && !role.is_solid) {
        return;
    }
    import_part_t part = {.first = (uint32_t)builder->count};
    asset_part_t kept = {.first = (uint32_t)builder->asset.triangles->count,
                         .solid_first = part.first,
                         .material = (uint32_t)builder->asset.materials->count,
                         .holder = builder->skeleton && mesh->mNumBones == 0
                                       ? skeleton_index(builder->skeleton, node->mParent)
                                       : ASSET_NONE};
    add_faces(builder, node,
              &(part_source_t){.mesh = mesh,
                               .role = role,
                               .has_look = material.has_look,
                               .keeps_triangles =
                                   role.is_drawn && (material.has_look || !role.is_solid)});
    part.count = (uint32_t)builder->count - part.first;
    kept.count = (uint32_t)builder->asset.triangles->count - kept.first;
    kept.solid_count = role.is_drawn ? part.count : 0;
    if (part.count + kept.count == 0) {
        return;
    }
    struct aiString name = {0};
    aiGetMaterialString(builder->source->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME,
                        &name);
    part.has_material = strcspn(name.data, NAME_SEPARATOR) > 0;
    kept.names = add_names(builder, &name, mesh, node);
    builder->is_plain &= role.is_drawn && kept.count == 0;
    PARSER_ADD(builder->parser, builder->parts, &part);
    PARSER_ADD(builder->parser, builder->asset.parts, &kept);
    PARSER_ADD(builder->parser, builder->asset.materials, &material);
}

static void add_node(mesh_builder_t *builder, const struct aiNode *node) {
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        add_part(builder, node, builder->source->scene->mMeshes[node->mMeshes[i]]);
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        add_node(builder, node->mChildren[i]);
    }
}

/* ---- From the child to the parent ------------------------------------------------------------ */

static size_t padded(size_t size) {
    return (size + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
}

static void put_section(FILE *out, const void *bytes, size_t size) {
    if (size > 0) {
        fwrite(bytes, 1, size, out);
        fwrite((const char[SECTION_ALIGNMENT]){0}, 1, padded(size) - size, out);
    }
}

static void *take_section(char **next, size_t size) {
    void *section = *next;
    *next += padded(size);
    return section;
}

static void pack(FILE *out, const import_summary_t *summary) {
    const mesh_import_t *mesh = &summary->mesh;
    put_section(out, mesh->parts, mesh->part_count * sizeof *mesh->parts);
    for (const asset_array_t *array = ASSET_ARRAYS; array < ASSET_ARRAYS + ASSET_ARRAY_COUNT;
         array++) {
        put_section(out, asset_items(&mesh->asset, array), asset_bytes(&mesh->asset, array));
    }
    put_section(out, mesh->images, mesh->image_count * sizeof *mesh->images);
    for (size_t i = 0; i < mesh->image_count; i++) {
        put_section(out, mesh->images[i].bytes, mesh->images[i].size);
    }
    put_section(out, mesh->paths, mesh->paths_size);
    put_section(out, summary, sizeof *summary);
}

static mesh_import_t unpack(const subprocess_output_t *output) {
    char *next = output->bytes;
    const import_summary_t *summary = (void *)(next + output->size - sizeof *summary);
    mesh_import_t mesh = summary->mesh;
    mesh.triangles = take_section(&next, mesh.count * sizeof *mesh.triangles);
    import_part_t *parts = take_section(&next, mesh.part_count * sizeof *parts);
    for (const asset_array_t *array = ASSET_ARRAYS; array < ASSET_ARRAYS + ASSET_ARRAY_COUNT;
         array++) {
        const size_t size = asset_bytes(&mesh.asset, array);
        asset_set_array(&mesh.asset, array, take_section(&next, size), size);
    }
    for (size_t i = 0; i < mesh.part_count; i++) {
        parts[i].names = mesh.asset.names + mesh.asset.parts[i].names;
    }
    mesh.parts = parts;
    mesh.images = take_section(&next, mesh.image_count * sizeof *mesh.images);
    for (size_t i = 0; i < mesh.image_count; i++) {
        mesh.images[i].bytes = take_section(&next, mesh.images[i].size);
        mesh.images[i].pixels = NULL;
    }
    mesh.paths = next;
    mesh.lost_texture = summary->lost_texture;
    mesh.lost_mtl = summary->lost_mtl;
    return mesh;
}

static void import_in_child(parser_t *parser, const void *context, FILE *out) {
    const import_request_t *request = context;
    char *paths = NULL;
    size_t paths_size = 0;
    assimp_io_t *io = assimp_io_create(parser, memory_open(parser, &paths, &paths_size));
    const mesh_scene_t source = assimp_load(parser, io, request);
    texture_cache_t textures = textures_create(parser, &source);
    mesh_builder_t builder = {.parser = parser,
                              .source = &source,
                              .use = request->use,
                              .is_plain = true,
                              .collision_shapes = list_collision_shapes(parser, source.scene),
                              .asset = asset_builder_create(parser),
                              .out = out};
    builder.skeleton =
        request->use == MESH_CHARACTER ? skeleton_read(&builder.asset, &source) : NULL;
    builder.materials = scene_materials_create(&textures);
    builder.parts = parser_array(parser, parser->kept);
    builder.clipper = polygon_create(parser);
    builder.seen = calloc(SEEN_SLOTS, sizeof *builder.seen); /* only the pages in use take memory */
    if (!builder.seen) {
        parse_fail_memory(parser);
    }
    parser_defer(parser, parser->kept, builder.seen, free);
    add_node(&builder, source.scene->mRootNode);
    if (builder.parts->count == 0) {
        parse_fail(parser, WHOLE_FILE,
                   "it has no triangles; export the faces, not only points or lines");
    }
    memory_close(parser, io->paths);
    import_summary_t summary = {.mesh = {.count = builder.count,
                                         .parts = builder.parts->items,
                                         .part_count = builder.parts->count,
                                         .asset = asset_built(&builder.asset),
                                         .images = textures.images->items,
                                         .image_count = textures.images->count,
                                         .is_plain = builder.is_plain,
                                         .paths = paths,
                                         .paths_size = paths_size,
                                         .is_scaled = source.is_scaled,
                                         .is_turned = source.is_turned}};
    const char *flaw = asset_flaw(&summary.mesh.asset, (uint32_t)textures.images->count);
    if (flaw) {
        parse_fail(parser, WHOLE_FILE, "its %s hold an impossible value; export it again", flaw);
    }
    snprintf(summary.lost_texture, sizeof summary.lost_texture, "%s", textures.lost);
    snprintf(summary.lost_mtl, sizeof summary.lost_mtl, "%s", io->lost_mtl);
    pack(out, &summary);
}

bool import_knows(const char *extension) {
    return aiIsExtensionSupported(extension);
}

sc_result import_file(const import_request_t *request, subprocess_output_t *output,
                      mesh_import_t *mesh, sc_error *error) {
    struct stat status;
    const off_t size = stat(request->path, &status) == 0 ? status.st_size : 0;
    const unsigned seconds = MIN_SECONDS + (unsigned)(size / BYTES_A_SECOND);
    const sc_result result = subprocess_run(import_in_child, request, seconds, output, error);
    if (result == SC_OK) {
        *mesh = unpack(output);
    }
    return result;
}
