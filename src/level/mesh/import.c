/* Walks the scene's nodes by hand: Assimp's own flattening turns mirrored ones inside out. */
#include "level/mesh/import.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "collide/precise.h"
#include "level/mesh/colour.h"
#include "level/mesh/polygon.h"
#include "level/mesh/scene.h"

enum {
    LEAST_SECONDS = 10,
    BYTES_A_SECOND = 1 << 20,
    SEEN_SLOTS = 1 << 22 /* twice the most triangles */
};

/* The child writes the facets, then the parts, then this. */
typedef struct summary {
    size_t count, part_count;
    char lost_texture[256];
} summary;

/* Rows of a matrix, whose last column moves. Doubles keep a scene exact far from its origin. */
typedef struct transform {
    double rows[3][4];
} transform;

typedef struct harvest {
    reader *in;
    const struct aiScene *scene;
    dyes *colours;
    FILE *out;
    size_t count;
    pile *parts;
    uint64_t *seen; /* an open hash table of the triangles so far */
    polygon outline;
} harvest;

static transform compose(const transform *parent, const struct aiMatrix4x4 *child) {
    const ai_real own[3][4] = {{child->a1, child->a2, child->a3, child->a4},
                               {child->b1, child->b2, child->b3, child->b4},
                               {child->c1, child->c2, child->c3, child->c4}};
    transform both = {0};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 4; column++) {
            for (size_t k = 0; k < 3; k++) {
                both.rows[row][column] += parent->rows[row][k] * (double)own[k][column];
            }
        }
        both.rows[row][3] += parent->rows[row][3];
    }
    return both;
}

static sc_point row_of(const transform *by, size_t row) {
    return (sc_point){by->rows[row][0], by->rows[row][1], by->rows[row][2]};
}

static sc_point transformed(const transform *by, struct aiVector3D vertex) {
    const sc_point p = point_of(vec3(vertex.x, vertex.y, vertex.z));
    return (sc_point){point_dot(row_of(by, 0), p) + by->rows[0][3],
                      point_dot(row_of(by, 1), p) + by->rows[1][3],
                      point_dot(row_of(by, 2), p) + by->rows[2][3]};
}

static bool mirrors(const transform *by) {
    return point_dot(row_of(by, 0), point_cross(row_of(by, 1), row_of(by, 2))) < 0;
}

/* The same from whichever corner it starts. The back of a two-sided face is another triangle. */
static bool is_new(harvest *crop, const facet *face) {
    uint64_t hash = 0;
    for (size_t i = 0; i < 3; i++) {
        const sc_point edge[] = {face->corners[i], face->corners[(i + 1) % 3]};
        hash += sc_hash(0, edge, sizeof edge);
    }
    hash |= 1;
    size_t slot = (hash >> 1) % SEEN_SLOTS;
    while (crop->seen[slot] && crop->seen[slot] != hash) {
        slot = (slot + 1) % SEEN_SLOTS;
    }
    const bool unseen = !crop->seen[slot];
    crop->seen[slot] = hash;
    return unseen;
}

static void add_triangle(harvest *crop, const struct aiMesh *mesh, const transform *by,
                         const uint32_t vertices[3]) {
    facet face = {0};
    for (size_t i = 0; i < 3; i++) {
        face.corners[mirrors(by) ? 2 - i : i] = transformed(by, mesh->mVertices[vertices[i]]);
    }
    const sc_point span = facet_span(&face);
    if (!isfinite(point_dot(span, span))) {
        refuse(crop->in, WHOLE_FILE, "a vertex is not a finite number; mend it, and export again");
    }
    if (point_dot(span, span) == 0 || !is_new(crop, &face)) {
        return;
    }
    if (++crop->count > SC_MOST_TRIANGLES) {
        refuse(crop->in, WHOLE_FILE, "it has over the limit of %d triangles; export a simpler mesh",
               SC_MOST_TRIANGLES);
    }
    face.paint.colour = dye_triangle(crop->colours, mesh, vertices);
    fwrite(&face, sizeof face, 1, crop->out);
}

static void add_face(harvest *crop, const struct aiMesh *mesh, const transform *by,
                     const struct aiFace *face) {
    polygon_clear(&crop->outline);
    for (uint32_t i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= mesh->mNumVertices) {
            refuse(crop->in, WHOLE_FILE, "a face uses a vertex that is not there; export it again");
        }
        const struct aiVector3D v = mesh->mVertices[face->mIndices[i]];
        polygon_add(crop->in, &crop->outline, point_of(vec3(v.x, v.y, v.z)), face->mIndices[i]);
    }
    uint32_t vertices[3];
    while (polygon_clip(&crop->outline, vertices)) {
        add_triangle(crop, mesh, by, vertices);
    }
}

static void add_name(import_part *part, const struct aiString *name) {
    const size_t used = strlen(part->names);
    if (name->length > 0 && used + name->length + 1 < sizeof part->names) {
        snprintf(part->names + used, sizeof part->names - used, "%.*s\n", (int)name->length,
                 name->data);
    }
}

static void add_part(harvest *crop, const struct aiNode *node, const struct aiMesh *mesh,
                     const transform *by) {
    import_part part = {.first = (uint32_t)crop->count};
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        add_face(crop, mesh, by, &mesh->mFaces[i]);
    }
    part.count = (uint32_t)crop->count - part.first;
    struct aiString material = {0};
    aiGetMaterialString(crop->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &material);
    add_name(&part, &material);
    part.has_material = part.names[0] != '\0';
    add_name(&part, &mesh->mName);
    add_name(&part, &node->mName);
    /* Assimp names the root after the file. */
    for (node = node->mParent; node && node->mParent; node = node->mParent) {
        add_name(&part, &node->mName);
    }
    if (part.count > 0) {
        pile_add(crop->in, crop->parts, &part);
    }
}

static void add_node(harvest *crop, const struct aiNode *node, const transform *parent) {
    const transform by = compose(parent, &node->mTransformation);
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        add_part(crop, node, crop->scene->mMeshes[node->mMeshes[i]], &by);
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        add_node(crop, node->mChildren[i], &by);
    }
}

static void harvest_file(reader *in, const void *path, FILE *out) {
    harvest crop = {.in = in, .scene = scene_open(in, path), .out = out};
    crop.colours = dyes_create(in, crop.scene, path);
    crop.parts = pile_create(in, in->kept, sizeof(import_part));
    crop.outline = polygon_create(in);
    crop.seen = calloc(SEEN_SLOTS, sizeof *crop.seen); /* only the pages in use take memory */
    if (!crop.seen) {
        refuse_for_memory(in);
    }
    adopt(in, in->kept, crop.seen, free);
    add_node(&crop, crop.scene->mRootNode,
             &(transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
    if (crop.count == 0) {
        refuse(in, WHOLE_FILE, "it has no triangles; export the faces, not only points or lines");
    }
    summary total = {crop.count, crop.parts->count, ""};
    snprintf(total.lost_texture, sizeof total.lost_texture, "%s", dyes_lost_texture(crop.colours));
    fwrite(crop.parts->items, sizeof(import_part), crop.parts->count, out);
    fwrite(&total, sizeof total, 1, out);
}

bool import_knows(const char *extension) {
    return aiIsExtensionSupported(extension);
}

sc_result import_file(const char *path, child_output *output, import *mesh, sc_error *error) {
    struct stat status;
    const off_t size = stat(path, &status) == 0 ? status.st_size : 0;
    const unsigned seconds = LEAST_SECONDS + (unsigned)(size / BYTES_A_SECOND);
    const sc_result result = child_run(harvest_file, path, seconds, output, error);
    if (result == SC_OK) {
        const summary *total = (const summary *)((const char *)output->bytes + output->size) - 1;
        const facet *facets = output->bytes;
        *mesh = (import){facets, total->count, (const import_part *)(facets + total->count),
                         total->part_count, total->lost_texture};
    }
    return result;
}
