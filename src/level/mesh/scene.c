#include "level/mesh/scene.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <string.h>

#include "base/scalar.h"
#include "level/mesh/opener.h"

#define LFS_POINTER "version https://git-lfs"

enum {
    GLB_JSON_LENGTH = 12, /* offsets into a GLB file */
    GLB_JSON = 20
};

static const struct extension {
    const char *name, *advice;
} MISREAD[] = {
    {"\"EXT_meshopt_compression\"", "export it uncompressed (gltfpack -noq, without -c)"},
    {"\"KHR_mesh_quantization\"", "export it without quantization (gltfpack -noq)"},
    {"\"EXT_mesh_gpu_instancing\"",
     "export it without GPU instances (in Blender, untick Data > Scene Graph > GPU Instances)"},
};

/* Assimp 5.2 gives wrong geometry for these, without a word. */
static void check_extensions(reader *in, const char *bytes, size_t size) {
    if (size >= GLB_JSON && memcmp(bytes, "glTF", 4) == 0) {
        uint32_t length = 0;
        memcpy(&length, bytes + GLB_JSON_LENGTH, sizeof length);
        size = length < size - GLB_JSON ? GLB_JSON + length : size;
    }
    for (const struct extension *bad = MISREAD; bad < MISREAD + COUNT_OF(MISREAD); bad++) {
        if (memmem(bytes, size, bad->name, strlen(bad->name))) {
            refuse(in, WHOLE_FILE, "it uses %s, which cannot be read; %s", bad->name, bad->advice);
        }
    }
}

static void check_file(reader *in, const char *path) {
    const pool before = in->scratch;
    size_t size = 0;
    const char *bytes = take_file(in, path, &size);
    if (size == 0) {
        refuse(in, WHOLE_FILE, "the file is empty; export it again");
    }
    if (strncmp(bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        refuse(in, WHOLE_FILE, "it is a Git LFS pointer, not the mesh itself; run `git lfs pull`");
    }
    check_extensions(in, bytes, size);
    pool_rewind(&in->scratch, before);
}

const struct aiScene *scene_open(reader *in, const char *path) {
    check_file(in, path);
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiFileIO opener = opener_create();
    const struct aiScene *scene = aiImportFileExWithProperties(path, 0, &opener, properties);
    aiReleasePropertyStore(properties);
    if (!scene || !scene->mRootNode) {
        const char *cause = aiGetErrorString();
        const size_t length = strlen(cause);
        refuse(in, WHOLE_FILE, "it does not read as a mesh (%.*s); export it again, as GLB or OBJ",
               mini((int32_t)length - (length > 0 && cause[length - 1] == '.'), 200), cause);
    }
    return scene;
}

bool scene_is_gltf(const struct aiScene *scene) {
    const struct aiMetadata *data = scene->mMetaData;
    for (uint32_t i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "SourceAsset_Format") == 0) {
            return strstr(((const struct aiString *)data->mValues[i].mData)->data, "glTF") != NULL;
        }
    }
    return false;
}
