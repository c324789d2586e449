/* Assimp is given a glTF's JSON with its gaps filled in, and its buffers under plain names. This
 * runs in the mesh parser's process, so nothing is freed. */
#include <jansson.h>
#include <string.h>
#include <unistd.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
#include "base/trig.h"
#include "level/mesh/prepare.h"
#include "level/yaml/base64.h"
#include "platform/file.h"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    MAX_STRIDE = 252,
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_FLOAT = 5126
};

typedef struct gltf {
    parser_t *parser;
    assimp_io_t *io;
    const char *path;
    json_t *root;
    mesh_file_t binary; /* a GLB's second chunk */
} gltf_t;

static json_t *list_of(const gltf_t *gltf, const char *key) {
    return json_object_get(gltf->root, key);
}

/* NULL unless `index` is a number within that list. */
static json_t *item_of(const gltf_t *gltf, const char *key, const json_t *index) {
    return json_is_integer(index)
               ? json_array_get(list_of(gltf, key), (size_t)json_integer_value(index))
               : NULL;
}

/* Returns its index. */
static json_t *add_item(const gltf_t *gltf, const char *key, json_t *item) {
    json_array_append_new(list_of(gltf, key), item);
    return json_integer((json_int_t)json_array_size(list_of(gltf, key)) - 1);
}

static json_int_t integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text_or(const json_t *value, const char *usual) {
    return json_is_string(value) && json_string_length(value) ? json_string_value(value) : usual;
}

/* ---- The container --------------------------------------------------------------------------- */

static mesh_file_t cut_chunk(parser_t *parser, const mesh_file_t *file, size_t *offset) {
    uint32_t length = 0;
    const size_t start = *offset + CHUNK_HEADER_BYTES;
    if (start <= file->size) {
        memcpy(&length, file->bytes + *offset, sizeof length);
    }
    if (start + length > file->size) {
        parse_fail(parser, WHOLE_FILE, "the file is cut short; copy or export it again");
    }
    *offset = start + ((size_t)length + 3) / 4 * 4;
    return (mesh_file_t){file->path, file->bytes + start, length};
}

static void parse(gltf_t *gltf, const mesh_file_t *file) {
    mesh_file_t text = *file;
    if (strncmp(file->bytes, "glTF", 4) == 0) {
        size_t offset = GLB_HEADER_BYTES;
        text = cut_chunk(gltf->parser, file, &offset);
        if (offset + CHUNK_HEADER_BYTES <= file->size) {
            gltf->binary = cut_chunk(gltf->parser, file, &offset);
        }
    }
    json_error_t error;
    gltf->root = json_loadb(text.bytes, text.size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!gltf->root) {
        parse_fail(gltf->parser, WHOLE_FILE, "its JSON is broken on line %d (%s); export it again",
                   error.line, error.text);
    }
}

/* An integer may be written as 72.0, which Assimp takes to be absent. */
static json_t *with_plain_integers(json_t *value) {
    const double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) <= INT32_MAX) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set(value, i, with_plain_integers(json_array_get(value, i)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set(value, at, with_plain_integers(json_object_iter_value(at)));
    }
    return value;
}

/* ---- What cannot be read --------------------------------------------------------------------- */

static const struct extension {
    const char *name, *advice;
    bool has_fallback; /* so that it matters only where it is required */
} UNREADABLE[] = {
    {"EXT_meshopt_compression", TR_LATER("uncompressed (gltfpack -noq, without -c)"), true},
    {"KHR_meshopt_compression", TR_LATER("uncompressed (gltfpack -noq, without -c)"), true},
    {"KHR_mesh_quantization", TR_LATER("without quantization (gltfpack -noq)"), false},
    {"EXT_mesh_gpu_instancing",
     TR_LATER("without GPU instances (in Blender, untick Data > Scene Graph > GPU Instances)"),
     false},
};

/* Assimp reads Draco, or says that it was built without. The rest leave the shape alone. */
static bool is_harmless(const char *extension) {
    static const char *const PREFIXES[] = {"KHR_draco_mesh_compression",
                                           "KHR_materials_",
                                           "KHR_texture_",
                                           "EXT_texture_",
                                           "MSFT_texture_",
                                           "KHR_lights_",
                                           "EXT_lights_",
                                           "KHR_technique"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (sc_after_prefix(extension, PREFIXES[i])) {
            return true;
        }
    }
    return false;
}

static void check_extensions(const gltf_t *gltf, const json_t *names, bool are_required) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = text_or(json_array_get(names, i), "");
        for (const struct extension *bad = UNREADABLE; bad < UNREADABLE + COUNT_OF(UNREADABLE);
             bad++) {
            if (strcmp(name, bad->name) == 0 && (are_required || !bad->has_fallback)) {
                parse_fail(gltf->parser, WHOLE_FILE,
                           "it uses \"%s\", which cannot be read; export it %s", name,
                           tr(bad->advice));
            }
        }
        if (are_required && !is_harmless(name)) {
            parse_fail(
                gltf->parser, WHOLE_FILE,
                "it requires \"%.80s\", which cannot be read; export it without that extension",
                name);
        }
    }
}

/* Assimp takes the bytes of these to be floats, whatever they are. */
static void check_floats(const gltf_t *gltf, const json_t *attributes, const char *name) {
    const json_t *accessor = item_of(gltf, "accessors", json_object_get(attributes, name));
    if (accessor && integer_at(accessor, "componentType") != GLTF_FLOAT) {
        parse_fail(
            gltf->parser, WHOLE_FILE,
            "its %s is stored as integers, which cannot be read; export it without quantization",
            name);
    }
}

static void check_mesh(const gltf_t *gltf, const json_t *mesh, bool is_skinned) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        check_floats(gltf, attributes, "POSITION");
        if (!is_skinned) {
            continue;
        }
        check_floats(gltf, attributes, "WEIGHTS_0");
        if (json_object_get(attributes, "WEIGHTS_1")) {
            parse_fail(
                gltf->parser, WHOLE_FILE,
                "its skin has over four joints to a vertex (WEIGHTS_1), which cannot be read; "
                "export it with four");
        }
    }
}

/* ---- Buffers --------------------------------------------------------------------------------- */

/* Assimp wants a whole stride for the last element too, so buffers and views are padded. */
static void substitute_buffer(const gltf_t *gltf, json_t *buffer, const void *bytes, size_t size) {
    parser_t *parser = gltf->parser;
    const mesh_file_t padded = {
        parser_printf(parser, parser->kept, "%u.bin", gltf->io->substitutes->count),
        PARSER_NEW(parser, parser->kept, char, size + MAX_STRIDE), size + MAX_STRIDE};
    memcpy(padded.bytes, bytes, size);
    assimp_io_substitute(parser, gltf->io, padded);
    json_object_set_new(buffer, "uri", json_string(padded.path));
    json_object_set_new(buffer, "byteLength", json_integer((json_int_t)padded.size));
}

/* In base64, A is six zero bits. */
static void pad_data_uri(const gltf_t *gltf, json_t *buffer, const char *digits) {
    const size_t count = strcspn(digits, "=");
    if ((json_int_t)count * 3 / 4 < integer_at(buffer, "byteLength")) {
        parse_fail(gltf->parser, WHOLE_FILE, "an embedded buffer is cut short; export it again");
    }
    const size_t padded = (count / 4 + 1 + MAX_STRIDE / 3) * 4;
    char *text = PARSER_NEW(gltf->parser, gltf->parser->kept, char, padded + 1);
    memset(text, 'A', padded);
    memcpy(text, digits, count);
    json_object_set_new(buffer, "uri",
                        json_sprintf("data:application/octet-stream;base64,%s", text));
    json_object_set_new(buffer, "byteLength", json_integer((json_int_t)padded / 4 * 3));
}

/* Some exporters do not escape a name, so it is also tried as it stands. */
static mesh_file_t read_beside(const gltf_t *gltf, const char *uri) {
    parser_t *parser = gltf->parser;
    const int folder = uri[0] == '/' ? 0 : (int)(file_name(gltf->path) - gltf->path);
    const char *literal = parser_printf(parser, parser->kept, "%.*s%s", folder, gltf->path, uri);
    char *decoded = parser_printf(parser, parser->kept, "%s", literal);
    uri_to_path(decoded + folder);
    mesh_file_t file = {.path =
                            access(decoded, F_OK) && !access(literal, F_OK) ? literal : decoded};
    assimp_io_note_path(gltf->io, file.path);
    if (access(file.path, F_OK) != 0) {
        parse_fail(parser, WHOLE_FILE, "its buffer %.200s is missing; put it beside the mesh",
                   file.path + folder);
    }
    parse_check(parser, WHOLE_FILE, file_read(file.path, &file.bytes, &file.size, &parser->error));
    return file;
}

static void prepare_buffer(const gltf_t *gltf, json_t *buffer, bool is_first) {
    const char *uri = text_or(json_object_get(buffer, "uri"), NULL);
    const char *digits = uri && sc_after_prefix(uri, "data:") ? strstr(uri, ";base64,") : NULL;
    if (digits) {
        pad_data_uri(gltf, buffer, digits + strlen(";base64,"));
    } else if (uri || (is_first && gltf->binary.bytes)) {
        const mesh_file_t file = uri ? read_beside(gltf, uri) : gltf->binary;
        const json_int_t promised = integer_at(buffer, "byteLength");
        if ((json_int_t)file.size < promised) {
            parse_fail(gltf->parser, WHOLE_FILE,
                       "the buffer in %.200s has %zu bytes of its %lld; copy or export it again",
                       file_name(file.path), file.size, (long long)promised);
        }
        substitute_buffer(gltf, buffer, file.bytes, file.size);
    }
}

static void pad_view(json_t *view) {
    const json_int_t stride = integer_at(view, "byteStride");
    const json_int_t length = integer_at(view, "byteLength");
    if (stride > 0 && length > 0 && length % stride != 0 && length <= FILE_MAX_BYTES) {
        json_object_set_new(view, "byteLength", json_integer(length - length % stride + stride));
    }
}

static json_t *add_float_view(const gltf_t *gltf, const float *numbers, size_t count) {
    json_t *buffer = json_object();
    substitute_buffer(gltf, buffer, numbers, count * sizeof *numbers);
    json_t *view = json_pack("{so sI}", "buffer", add_item(gltf, "buffers", buffer), "byteLength",
                             (json_int_t)count * (json_int_t)sizeof *numbers);
    return add_item(gltf, "bufferViews", view);
}

/* ---- Textures -------------------------------------------------------------------------------- */

/* Assimp knows no extension that names an image, such as WebP's. */
static void prepare_texture(const gltf_t *gltf, json_t *texture) {
    (void)gltf;
    json_t *extensions = json_object_get(texture, "extensions");
    for (void *at = json_object_iter(extensions); at && !json_object_get(texture, "source");
         at = json_object_iter_next(extensions, at)) {
        json_object_set(texture, "source", json_object_get(json_object_iter_value(at), "source"));
    }
}

static mesh_file_t buffer_bytes(const gltf_t *gltf, const json_t *buffer) {
    const char *uri = text_or(json_object_get(buffer, "uri"), "");
    const mesh_file_t *substitute = assimp_io_find_substitute(gltf->io, uri);
    const char *digits = strstr(uri, ";base64,");
    if (substitute || !digits) {
        return substitute ? *substitute : (mesh_file_t){0};
    }
    const doc_node_t node = {.kind = DOC_TEXT, .key = "uri", .text = digits + strlen(";base64,")};
    mesh_file_t file = {0};
    file.bytes = doc_bytes(gltf->parser, &node, &file.size);
    return file;
}

static float normalized(const char *bytes, json_int_t type) {
    const uint8_t low = (uint8_t)bytes[0];
    if (type == GLTF_BYTE || type == GLTF_UNSIGNED_BYTE) {
        return type == GLTF_BYTE ? (float)(int8_t)low / INT8_MAX : (float)low / UINT8_MAX;
    }
    const uint16_t both = (uint16_t)(low | (uint8_t)bytes[1] << 8);
    return type == GLTF_SHORT ? (float)(int16_t)both / INT16_MAX : (float)both / UINT16_MAX;
}

/* Assimp takes the bytes of texture coordinates to be floats, whatever they are. */
static void make_uvs_floats(const gltf_t *gltf, json_t *accessor) {
    const json_int_t type = integer_at(accessor, "componentType");
    const json_t *view = item_of(gltf, "bufferViews", json_object_get(accessor, "bufferView"));
    if (!view || type < GLTF_BYTE || type > GLTF_UNSIGNED_SHORT) {
        return;
    }
    const mesh_file_t buffer =
        buffer_bytes(gltf, item_of(gltf, "buffers", json_object_get(view, "buffer")));
    const size_t size = type < GLTF_SHORT ? 1 : 2;
    const size_t count = (uint32_t)integer_at(accessor, "count");
    const size_t given_stride = (uint8_t)integer_at(view, "byteStride");
    const size_t stride = given_stride ? given_stride : 2 * size;
    const size_t start = (size_t)(uint32_t)integer_at(view, "byteOffset") +
                         (uint32_t)integer_at(accessor, "byteOffset");
    if (!buffer.bytes || count == 0 || start + (count - 1) * stride + 2 * size > buffer.size) {
        parse_fail(gltf->parser, WHOLE_FILE,
                   "its texture coordinates run past their buffer; export it again");
    }
    float *uvs = PARSER_NEW(gltf->parser, gltf->parser->kept, float, 2 * count);
    for (size_t i = 0; i < 2 * count; i++) {
        uvs[i] = normalized(buffer.bytes + start + i / 2 * stride + i % 2 * size, type);
    }
    json_object_update_new(accessor, json_pack("{so si si sb}", "bufferView",
                                               add_float_view(gltf, uvs, 2 * count), "byteOffset",
                                               0, "componentType", GLTF_FLOAT, "normalized", 0));
}

static void prepare_mesh(const gltf_t *gltf, json_t *mesh) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        for (void *at = json_object_iter(attributes); at;
             at = json_object_iter_next(attributes, at)) {
            if (sc_after_prefix(json_object_iter_key(at), "TEXCOORD_")) {
                make_uvs_floats(gltf, item_of(gltf, "accessors", json_object_iter_value(at)));
            }
        }
    }
}

static float number_or(const json_t *value, float usual) {
    return json_is_number(value) ? (float)json_number_value(value) : usual;
}

/* The transform may also name another set of coordinates, which Assimp overlooks. */
static uv_transform_t read_uv_transform(json_t *texture) {
    const json_t *own =
        json_object_get(json_object_get(texture, "extensions"), "KHR_texture_transform");
    json_object_set(texture, "texCoord", json_object_get(own, "texCoord"));
    const json_t *offset = json_object_get(own, "offset");
    const json_t *scale = json_object_get(own, "scale");
    const float across = number_or(json_array_get(scale, 0), 1);
    const float down = number_or(json_array_get(scale, 1), 1);
    const float turn = clampf(number_or(json_object_get(own, "rotation"), 0), -1e3f, 1e3f);
    return (uv_transform_t){
        {across * sc_cos(turn), down * sc_sin(turn), number_or(json_array_get(offset, 0), 0)},
        {-across * sc_sin(turn), down * sc_cos(turn), number_or(json_array_get(offset, 1), 0)}};
}

/* Assimp numbers things in the order that it meets them, and knows them by names that may be
 * missing or shared. */
static void add_hidden_name(json_t *item, json_int_t index) {
    const char *name = text_or(json_object_get(item, "name"), "");
    if (!strstr(name, HIDDEN_NAME)) {
        json_object_set_new(
            item, "name",
            json_sprintf("%.900s" NAME_SEPARATOR HIDDEN_NAME "%lld", name, (long long)index));
    }
}

static const uv_transform_t *prepare_materials(const gltf_t *gltf) {
    const json_t *materials = list_of(gltf, "materials");
    uv_transform_t *transforms = PARSER_NEW(gltf->parser, gltf->parser->kept, uv_transform_t,
                                            json_array_size(materials) + 1);
    for (size_t i = 0; i < json_array_size(materials); i++) {
        json_t *material = json_array_get(materials, i);
        json_t *texture =
            json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
        transforms[i] =
            read_uv_transform(texture ? texture : json_object_get(material, "emissiveTexture"));
        if (strstr(text_or(json_object_get(material, "name"), ""), HIDDEN_NAME)) {
            json_object_del(material, "name");
        }
        add_hidden_name(material, (json_int_t)i);
    }
    return transforms;
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

/* They default to the identity, but Assimp crashes without them. */
static void add_inverse_binds(const gltf_t *gltf, json_t *skin, size_t count) {
    float *matrices = PARSER_NEW(gltf->parser, gltf->parser->kept, float, 16 * count);
    for (size_t i = 0; i < 16 * count; i++) {
        matrices[i] = i % 16 % 5 == 0 ? 1 : 0;
    }
    json_t *accessor =
        json_pack("{so si sI ss}", "bufferView", add_float_view(gltf, matrices, 16 * count),
                  "componentType", GLTF_FLOAT, "count", (json_int_t)count, "type", "MAT4");
    json_object_set_new(skin, "inverseBindMatrices", add_item(gltf, "accessors", accessor));
}

static void prepare_animation(const gltf_t *gltf, json_t *animation) {
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *index =
            json_object_get(json_object_get(json_array_get(channels, i), "target"), "node");
        add_hidden_name(item_of(gltf, "nodes", index), json_integer_value(index));
    }
}

static void prepare_skin(const gltf_t *gltf, json_t *skin) {
    const json_t *joints = json_object_get(skin, "joints");
    for (size_t i = 0; i < json_array_size(joints); i++) {
        const json_t *index = json_array_get(joints, i);
        add_hidden_name(item_of(gltf, "nodes", index), json_integer_value(index));
    }
    const json_t *binds = item_of(gltf, "accessors", json_object_get(skin, "inverseBindMatrices"));
    if (!binds) {
        add_inverse_binds(gltf, skin, json_array_size(joints));
    } else if (integer_at(binds, "count") < (json_int_t)json_array_size(joints)) {
        parse_fail(gltf->parser, WHOLE_FILE,
                   "a skin has fewer matrices than joints; export it again");
    }
}

/* Assimp keeps a skin and weights with the mesh, so a node that has its own gets a copy of it. */
static void prepare_node(const gltf_t *gltf, json_t *node) {
    json_t *mesh = item_of(gltf, "meshes", json_object_get(node, "mesh"));
    json_t *weights = json_object_get(node, "weights");
    const bool is_skinned = json_object_get(node, "skin") != NULL;
    check_mesh(gltf, mesh, is_skinned);
    if (mesh && (weights || is_skinned)) {
        json_t *copy = json_copy(mesh);
        if (!json_object_get(mesh, "name")) { /* as Assimp would name the original */
            json_object_set_new(copy, "name",
                                json_sprintf("meshes[%lld]", (long long)integer_at(node, "mesh")));
        }
        if (weights) {
            json_object_set(copy, "weights", weights);
        }
        json_object_set_new(node, "mesh", add_item(gltf, "meshes", copy));
    }
}

/* Assimp makes a lone node the root, whose name is then not told from one that it made up. */
static void prepare_scene(const gltf_t *gltf, json_t *scene) {
    json_t *roots = json_object_get(scene, "nodes");
    if (json_array_size(roots) == 1) {
        json_array_append_new(roots, add_item(gltf, "nodes", json_object()));
    }
}

static void for_each(const gltf_t *gltf, const char *key, void (*act)(const gltf_t *, json_t *)) {
    for (size_t i = 0; i < json_array_size(list_of(gltf, key)); i++) {
        act(gltf, json_array_get(list_of(gltf, key), i));
    }
}

const uv_transform_t *prepare_gltf(parser_t *parser, assimp_io_t *io, mesh_file_t *file) {
    if (strncmp(file->bytes, "glTF\1", 5) == 0) {
        return NULL;
    }
    gltf_t gltf = {.parser = parser, .io = io, .path = file->path};
    parse(&gltf, file);
    if (text_or(json_object_get(list_of(&gltf, "asset"), "version"), "1")[0] == '1') {
        return NULL;
    }
    with_plain_integers(gltf.root);
    check_extensions(&gltf, list_of(&gltf, "extensionsRequired"), true);
    check_extensions(&gltf, list_of(&gltf, "extensionsUsed"), false);
    for (size_t i = 0; i < json_array_size(list_of(&gltf, "buffers")); i++) {
        prepare_buffer(&gltf, json_array_get(list_of(&gltf, "buffers"), i), i == 0);
    }
    for (size_t i = 0; i < json_array_size(list_of(&gltf, "bufferViews")); i++) {
        pad_view(json_array_get(list_of(&gltf, "bufferViews"), i));
    }
    const uv_transform_t *transforms = prepare_materials(&gltf);
    for_each(&gltf, "textures", prepare_texture);
    for_each(&gltf, "meshes", prepare_mesh);
    for_each(&gltf, "animations", prepare_animation);
    for_each(&gltf, "skins", prepare_skin);
    for_each(&gltf, "nodes", prepare_node);
    for_each(&gltf, "scenes", prepare_scene);
    char *text = json_dumps(gltf.root, JSON_COMPACT);
    if (!text) {
        parse_fail_memory(parser);
    }
    *file = (mesh_file_t){"scene.gltf", text, strlen(text)};
    return transforms;
}
