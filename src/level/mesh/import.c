/* Walks the scene's nodes by hand: Assimp's own flattening turns mirrored ones inside out. */
#include "level/mesh/import.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/dvec3.h"
#include "base/hash.h"
#include "level/mesh/colour.h"
#include "level/mesh/pose.h"
#include "level/mesh/triangulate.h"

enum {
    MIN_SECONDS = 10,
    BYTES_A_SECOND = 1 << 20,
    SEEN_SLOTS = 1 << 22 /* twice the most triangles */
};

/* The child writes the triangles, the parts, their names, the paths, and then this. */
typedef struct import_summary {
    size_t count, part_count, names_size, paths_size;
    bool is_scaled, is_turned;
    char lost_texture[256];
} import_summary_t;

typedef struct mesh_builder {
    parser_t *parser;
    const mesh_scene_t *source;
    material_colours_t *colours;
    FILE *out;
    size_t count;
    arena_array_t *parts;
    FILE *names;    /* each part's, with a zero after them */
    uint64_t *seen; /* an open hash table of the triangles so far */
    ear_clipper_t clipper;
} mesh_builder_t;

/* The same from whichever corner it starts. The back of a two-sided face is another triangle. */
static bool is_new(mesh_builder_t *builder, const dtriangle_t *face) {
    uint64_t hash = 0;
    for (size_t i = 0; i < 3; i++) {
        const sc_point edge[] = {face->corners[i], face->corners[(i + 1) % 3]};
        hash += sc_hash(0, edge, sizeof edge);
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

static void add_triangle(mesh_builder_t *builder, const struct aiMesh *mesh,
                         const posed_vertex_t *posed, const uint32_t vertices[3]) {
    dtriangle_t face = {0};
    for (size_t i = 0; i < 3; i++) {
        face.corners[posed[vertices[0]].is_mirrored ? 2 - i : i] = posed[vertices[i]].place;
    }
    const sc_point span = dtriangle_cross(&face);
    if (!isfinite(dvec3_dot(span, span))) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "a vertex is not a finite number; mend it, and export again");
    }
    if (dvec3_dot(span, span) == 0 || !is_new(builder, &face)) {
        return;
    }
    if (++builder->count > SC_MAX_TRIANGLES) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "it has over the limit of %d triangles; export a simpler mesh",
                   SC_MAX_TRIANGLES);
    }
    face.surface.colour = triangle_colour(builder->colours, mesh, vertices);
    fwrite(&face, sizeof face, 1, builder->out);
}

static void add_face(mesh_builder_t *builder, const struct aiMesh *mesh,
                     const posed_vertex_t *posed, const struct aiFace *face) {
    polygon_clear(&builder->clipper);
    for (uint32_t i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= mesh->mNumVertices) {
            parse_fail(builder->parser, WHOLE_FILE,
                       "a face uses a vertex that is not there; export it again");
        }
        const struct aiVector3D v = mesh->mVertices[face->mIndices[i]];
        polygon_add(builder->parser, &builder->clipper, dvec3_of(vec3(v.x, v.y, v.z)),
                    face->mIndices[i]);
    }
    uint32_t vertices[3];
    while (polygon_clip(&builder->clipper, vertices)) {
        add_triangle(builder, mesh, posed, vertices);
    }
}

static void add_name(const mesh_builder_t *builder, const struct aiString *name) {
    for (const char *rest = name->data; *rest;) {
        const size_t length = strcspn(rest, NAME_SEPARATOR);
        if (length > 0 && rest[0] != HIDDEN_NAME[0]) {
            fprintf(builder->names, "%.*s\n", (int)length, rest);
        }
        rest += length + (rest[length] != '\0');
    }
}

static void add_part(mesh_builder_t *builder, const struct aiNode *node,
                     const struct aiMesh *mesh) {
    import_part_t part = {.first = (uint32_t)builder->count};
    posed_vertex_t *posed = pose_mesh(builder->parser, builder->source, node, mesh);
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        add_face(builder, mesh, posed, &mesh->mFaces[i]);
    }
    free(posed);
    part.count = (uint32_t)builder->count - part.first;
    if (part.count == 0) {
        return;
    }
    struct aiString material = {0};
    aiGetMaterialString(builder->source->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME,
                        &material);
    part.has_material = material.length > 0;
    add_name(builder, &material);
    add_name(builder, &mesh->mName);
    add_name(builder, &node->mName);
    /* Assimp names the root after the file. */
    for (node = node->mParent; node && node->mParent; node = node->mParent) {
        add_name(builder, &node->mName);
    }
    fputc('\0', builder->names);
    arena_array_add(builder->parser, builder->parts, &part);
}

static void add_node(mesh_builder_t *builder, const struct aiNode *node) {
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        add_part(builder, node, builder->source->scene->mMeshes[node->mMeshes[i]]);
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        add_node(builder, node->mChildren[i]);
    }
}

static void import_in_child(parser_t *parser, const void *request, FILE *out) {
    import_summary_t total = {0};
    char *names = NULL;
    char *paths = NULL;
    assimp_io_t *io = assimp_io_create(parser, memory_open(parser, &paths, &total.paths_size));
    const mesh_scene_t source = assimp_load(parser, io, request);
    mesh_builder_t builder = {.parser = parser, .source = &source, .out = out};
    builder.names = memory_open(parser, &names, &total.names_size);
    builder.colours = material_colours_create(parser, &source);
    builder.parts = arena_array_create(parser, parser->kept, sizeof(import_part_t));
    builder.clipper = polygon_create(parser);
    builder.seen = calloc(SEEN_SLOTS, sizeof *builder.seen); /* only the pages in use take memory */
    if (!builder.seen) {
        parse_fail_memory(parser);
    }
    parser_defer(parser, parser->kept, builder.seen, free);
    add_node(&builder, source.scene->mRootNode);
    if (builder.count == 0) {
        parse_fail(parser, WHOLE_FILE,
                   "it has no triangles; export the faces, not only points or lines");
    }
    memory_close(parser, builder.names);
    memory_close(parser, io->paths);
    total.count = builder.count;
    total.part_count = builder.parts->count;
    total.is_scaled = source.is_scaled;
    total.is_turned = source.is_turned;
    snprintf(total.lost_texture, sizeof total.lost_texture, "%s",
             material_colours_lost_texture(builder.colours));
    fwrite(builder.parts->items, sizeof(import_part_t), builder.parts->count, out);
    fwrite(names, 1, total.names_size, out);
    fwrite(paths, 1, total.paths_size, out);
    fwrite(&total, sizeof total, 1, out);
}

bool import_knows(const char *extension) {
    return aiIsExtensionSupported(extension);
}

static mesh_import_t unpack(const subprocess_output_t *output) {
    char *end = (char *)output->bytes + output->size - sizeof(import_summary_t);
    import_summary_t total;
    memcpy(&total, end, sizeof total);
    dtriangle_t *triangles = output->bytes;
    import_part_t *parts = (import_part_t *)(triangles + total.count);
    const char *names = (const char *)(parts + total.part_count);
    for (size_t i = 0; i < total.part_count; i++, names += strlen(names) + 1) {
        parts[i].names = names;
    }
    return (mesh_import_t){.triangles = triangles,
                           .count = total.count,
                           .parts = parts,
                           .part_count = total.part_count,
                           .lost_texture = end + offsetof(import_summary_t, lost_texture),
                           .paths = end - total.paths_size,
                           .paths_size = total.paths_size,
                           .is_scaled = total.is_scaled,
                           .is_turned = total.is_turned};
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
