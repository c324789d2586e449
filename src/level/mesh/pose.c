#include "level/mesh/pose.h"

#include <stdlib.h>
#include <string.h>

#include "base/dvec3.h"

/* The joints that move one vertex, summed by their weights. */
typedef struct skin_blend {
    dmatrix_t sum;
    double weight;
} skin_blend_t;

static dmatrix_t compose(dmatrix_t parent, const struct aiMatrix4x4 *child) {
    const dmatrix_t own = dmatrix_of(child);
    dmatrix_t both = {0};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 4; column++) {
            for (size_t k = 0; k < 3; k++) {
                both.rows[row][column] += parent.rows[row][k] * own.rows[k][column];
            }
        }
        both.rows[row][3] += parent.rows[row][3];
    }
    return both;
}

static dmatrix_t world_of(const mesh_scene_t *source, const struct aiNode *node) {
    return node->mParent ? compose(world_of(source, node->mParent), &node->mTransformation)
                         : source->root;
}

static sc_point row_of(const dmatrix_t *by, size_t row) {
    return (sc_point){by->rows[row][0], by->rows[row][1], by->rows[row][2]};
}

/* Normals go by the cofactors, which keep them square to a surface that is stretched. */
static posed_vertex_t transformed(const dmatrix_t *by, sc_point p, sc_point normal) {
    const sc_point x = row_of(by, 0);
    const sc_point y = row_of(by, 1);
    const sc_point z = row_of(by, 2);
    const double volume = dvec3_dot(x, dvec3_cross(y, z));
    const sc_point turned = {dvec3_dot(dvec3_cross(y, z), normal),
                             dvec3_dot(dvec3_cross(z, x), normal),
                             dvec3_dot(dvec3_cross(x, y), normal)};
    const double scale = copysign(1 / sqrt(dvec3_dot(turned, turned)), volume);
    const sc_vec3 unit =
        vec3((float)(turned.x * scale), (float)(turned.y * scale), (float)(turned.z * scale));
    return (posed_vertex_t){{dvec3_dot(x, p) + by->rows[0][3], dvec3_dot(y, p) + by->rows[1][3],
                             dvec3_dot(z, p) + by->rows[2][3]},
                            vec_is_finite(unit) ? unit : vec3(0, 0, 0),
                            volume < 0};
}

static sc_point point_of_vertex(struct aiVector3D vertex) {
    return dvec3_of(vec3(vertex.x, vertex.y, vertex.z));
}

static sc_point weighted(sc_point p, double weight) {
    return (sc_point){p.x * weight, p.y * weight, p.z * weight};
}

/* Assimp's targets hold places, not displacements. */
static sc_point morphed(const struct aiMesh *mesh, uint32_t vertex) {
    const sc_point rest = point_of_vertex(mesh->mVertices[vertex]);
    sc_point place = rest;
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
        if (target->mVertices && target->mWeight != 0) {
            const sc_point shift = dvec3_sub(point_of_vertex(target->mVertices[vertex]), rest);
            place = dvec3_add(place, weighted(shift, (double)target->mWeight));
        }
    }
    return place;
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (uint32_t i = 0; !found && i < node->mNumChildren; i++) {
        found = find_node(node->mChildren[i], name);
    }
    return found;
}

static const skin_blend_t *blend_joints(parser_t *parser, const mesh_scene_t *source,
                                        const struct aiMesh *mesh) {
    skin_blend_t *blends = PARSER_NEW(parser, &parser->scratch, skin_blend_t, mesh->mNumVertices);
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const char *name = bone->mName.data;
        const struct aiNode *joint = find_node(source->scene->mRootNode, name);
        if (!joint) {
            parse_fail(parser, WHOLE_FILE,
                       "its joint \"%.*s\" is not in its scene; export the armature with the mesh",
                       (int)strcspn(name, NAME_SEPARATOR), name);
        }
        const dmatrix_t by = compose(world_of(source, joint), &bone->mOffsetMatrix);
        for (uint32_t k = 0; k < bone->mNumWeights; k++) {
            const struct aiVertexWeight fraction = bone->mWeights[k];
            if (fraction.mVertexId >= mesh->mNumVertices) {
                parse_fail(parser, WHOLE_FILE,
                           "a skin has more weights than vertices; export it again");
            }
            skin_blend_t *own = &blends[fraction.mVertexId];
            own->weight += (double)fraction.mWeight;
            for (size_t cell = 0; cell < 12; cell++) {
                own->sum.rows[cell / 4][cell % 4] +=
                    (double)fraction.mWeight * by.rows[cell / 4][cell % 4];
            }
        }
    }
    return blends;
}

posed_vertex_t *pose_mesh(parser_t *parser, const mesh_scene_t *source, const struct aiNode *node,
                          const struct aiMesh *mesh) {
    const skin_blend_t *blends =
        node && source->is_gltf && mesh->mNumBones > 0 ? blend_joints(parser, source, mesh) : NULL;
    const dmatrix_t rigid = node ? world_of(source, node) : DMATRIX_IDENTITY;
    posed_vertex_t *posed = calloc((size_t)mesh->mNumVertices + 1, sizeof *posed);
    if (!posed) {
        parse_fail_memory(parser);
    }
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        const sc_point rest =
            source->is_gltf ? morphed(mesh, i) : point_of_vertex(mesh->mVertices[i]);
        const sc_point normal = mesh->mNormals ? point_of_vertex(mesh->mNormals[i]) : (sc_point){0};
        if (blends && blends[i].weight > 0) { /* a skin takes the place of the node's transform */
            posed[i] = transformed(&blends[i].sum, rest, normal);
            posed[i].place = weighted(posed[i].place, 1 / blends[i].weight);
        } else {
            posed[i] = transformed(&rigid, rest, normal);
        }
    }
    return posed;
}
