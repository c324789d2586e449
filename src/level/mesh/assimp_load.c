#include "level/mesh/assimp_load.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <string.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
#include "platform/file.h"

#define LFS_POINTER "version https://git-lfs"

/* ---- Reading --------------------------------------------------------------------------------- */

/* Assimp often leaves out geometry and carries on, and then only its log says so. */
static const struct loss {
    const char *logged, *cause;
} LOSSES[] = {
    {"out-of-range indices", TR_LATER("a face uses a vertex that is not there")},
    {"with the TRIANGLES mode", TR_LATER("a list of triangles ends in the middle of one")},
    {"Positions of target", TR_LATER("a morph target does not have as many vertices as its mesh")},
    {"Draco mesh compression not",
     TR_LATER("it uses Draco compression, which this Assimp was built without")},
    {"STL: unexpected EOF", TR_LATER("it is cut short, before its `endsolid`")},
    {"more than 3 vertices", TR_LATER("a facet has more than three vertices")},
    {"the old is not yet complete", TR_LATER("a facet has fewer than three vertices")},
    {"OFF: Vertex index is out of range", TR_LATER("a face uses a vertex that is not there")},
    {"OFF: The number of", TR_LATER("it holds less than its header promises")},
    {"OFF: Faces with zero indices", TR_LATER("a face has no corners, or more than nine")},
};

/* NOLINTNEXTLINE(readability-non-const-parameter): Assimp gives the type */
static void note_loss(const char *message, char *cause) {
    const char **first = (const char **)cause;
    for (size_t i = 0; i < COUNT_OF(LOSSES); i++) {
        if (strstr(message, LOSSES[i].logged)) {
            *first = *first ? *first : LOSSES[i].cause;
        }
    }
}

static const struct aiScene *import_scene(parser_t *parser, assimp_io_t *io, const char *path) {
    const char *loss = NULL;
    const struct aiLogStream log = {note_loss, (char *)&loss};
    aiAttachLogStream(&log);
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileExWithProperties(path, 0, &io->io, properties);
    aiReleasePropertyStore(properties);
    aiDetachLogStream(&log);
    if (loss) {
        parse_fail(parser, WHOLE_FILE, "%s; export it again", tr(loss));
    }
    if (!scene || !scene->mRootNode) {
        const char *cause = aiGetErrorString();
        const size_t length = strlen(cause);
        parse_fail(parser, WHOLE_FILE,
                   "it does not read as a mesh (%.*s); export it again, as GLB or OBJ",
                   mini((int32_t)length - (length > 0 && cause[length - 1] == '.'), 200), cause);
    }
    return scene;
}

static mesh_file_t read_file(parser_t *parser, const char *path) {
    mesh_file_t file = {.path = path};
    parse_check(parser, WHOLE_FILE, assimp_io_read(&file, &parser->error));
    if (file.size == 0) {
        parse_fail(parser, WHOLE_FILE, "the file is empty; export it again");
    }
    if (strncmp(file.bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        parse_fail(parser, WHOLE_FILE,
                   "it is a Git LFS pointer, not the mesh itself; run `git lfs pull`");
    }
    return file;
}

/* ---- The unit and axes that a file declares -------------------------------------------------- */

static const struct aiMetadataEntry *find_metadata(const struct aiScene *scene, const char *key) {
    const struct aiMetadata *data = scene->mMetaData;
    for (uint32_t i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return &data->mValues[i];
        }
    }
    return NULL;
}

static bool is_format(const struct aiScene *scene, const char *name) {
    const struct aiMetadataEntry *format = find_metadata(scene, "SourceAsset_Format");
    return format && strstr(((const struct aiString *)format->mData)->data, name);
}

static double metadata_number(const struct aiScene *scene, const char *key) {
    const struct aiMetadataEntry *entry = find_metadata(scene, key);
    switch (entry ? entry->mType : AI_META_MAX) {
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_FLOAT:
        return (double)*(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return 0;
    }
}

static dmatrix_t fbx_axes(parser_t *parser, const struct aiScene *scene) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    dmatrix_t axes = {0};
    bool is_taken[3] = {false};
    for (size_t row = 0; row < 3; row++) {
        const int32_t axis = (int32_t)metadata_number(scene, KEYS[row][0]);
        if (axis < 0 || axis > 2 || is_taken[axis]) {
            parse_fail(parser, WHOLE_FILE,
                       "it does not declare three different axes; give its `up`");
        }
        is_taken[axis] = true;
        axes.rows[row][axis] = metadata_number(scene, KEYS[row][1]) < 0 ? -1 : 1;
    }
    return axes;
}

static dmatrix_t scaled(dmatrix_t by, double factor) {
    for (size_t i = 0; i < 9; i++) {
        by.rows[i / 3][i % 3] *= factor;
    }
    return by;
}

/* Assimp puts Collada's unit and axes in the root node. It puts FBX's there only from 5.4 on, and
 * in centimetres, so those are taken from the metadata. */
static void apply_declared(parser_t *parser, mesh_scene_t *source,
                           const import_request_t *request) {
    const struct aiScene *scene = source->scene;
    const bool is_fbx = is_format(scene, "FBX");
    if (!is_fbx && !is_format(scene, "Collada")) {
        return;
    }
    const double *first = source->root.rows[0];
    const double declared = is_fbx ? metadata_number(scene, "UnitScaleFactor") / 100
                                   : fabs(first[0]) + fabs(first[1]) + fabs(first[2]);
    const double unit = request->ignores_unit ? 1 : declared;
    if (!(unit > 0)) {
        parse_fail(parser, WHOLE_FILE, "it declares a unit of %g m; give its `scale`", unit);
    }
    dmatrix_t axes = DMATRIX_IDENTITY;
    if (!request->ignores_axes && (is_fbx || declared > 0)) {
        axes = is_fbx ? fbx_axes(parser, scene) : scaled(source->root, 1 / declared);
    }
    source->root = scaled(axes, unit);
    source->is_scaled = unit != 1;
    source->is_turned = axes.rows[1][1] <= 0;
}

dmatrix_t dmatrix_of(const struct aiMatrix4x4 *matrix) {
    const ai_real own[3][4] = {{matrix->a1, matrix->a2, matrix->a3, matrix->a4},
                               {matrix->b1, matrix->b2, matrix->b3, matrix->b4},
                               {matrix->c1, matrix->c2, matrix->c3, matrix->c4}};
    dmatrix_t wide;
    for (size_t i = 0; i < 12; i++) {
        wide.rows[i / 4][i % 4] = (double)own[i / 4][i % 4];
    }
    return wide;
}

mesh_scene_t assimp_load(parser_t *parser, assimp_io_t *io, const import_request_t *request) {
    static const char *const GLTF[] = {".gltf", ".glb", ".vrm"};
    mesh_file_t file = read_file(parser, request->path);
    mesh_scene_t source = {.path = request->path, .io = io};
    const char *extension = file_extension(file.path);
    if (sc_same_name(extension, ".obj")) {
        prepare_obj(parser, &file);
        source.is_obj = true;
    } else if (sc_same_name(extension, ".ply")) {
        prepare_ply(parser, &file);
    } else if (sc_same_name(extension, ".stl")) {
        prepare_stl(parser, &file);
    } else if (sc_find_name(extension, GLTF, COUNT_OF(GLTF)) >= 0) {
        source.uv_transforms = prepare_gltf(parser, io, &file);
        source.is_gltf = true;
    }
    assimp_io_substitute(parser, io, file);
    source.scene = import_scene(parser, io, file.path);
    source.root = dmatrix_of(&source.scene->mRootNode->mTransformation);
    apply_declared(parser, &source, request);
    return source;
}
