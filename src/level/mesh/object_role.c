#include "level/mesh/object_role.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "level/mesh/prepare.h"

/* One of the names that an Assimp name holds. */
typedef struct name_span {
    const char *text;
    size_t length;
} name_span_t;

static bool next_name(const char **rest, name_span_t *name) {
    *name = (name_span_t){*rest, strcspn(*rest, NAME_SEPARATOR)};
    *rest += name->length + ((*rest)[name->length] != '\0');
    return *name->text != '\0';
}

/* Blender numbers its copies, as in "Wall-colonly.001", and Unreal a mesh's shapes. */
static bool is_numbering(const char *text, size_t length) {
    return strspn(text, "0123456789._ ") >= length;
}

static bool has_suffix(const struct aiString *names, const char *suffix) {
    const size_t length = strlen(suffix);
    name_span_t name;
    for (const char *rest = names->data; next_name(&rest, &name);) {
        for (size_t i = 0; i + length < name.length; i++) {
            const char *word = name.text + i + 1;
            if (strchr("-_$", word[-1]) && strncasecmp(word, suffix, length) == 0 &&
                is_numbering(word + length, name.length - i - 1 - length)) {
                return true;
            }
        }
    }
    return false;
}

/* What follows Unreal's prefix, or no text if it has none. */
static name_span_t collision_shape(const struct aiString *names) {
    static const char *const PREFIXES[] = {"UCX_", "UBX_", "USP_", "UCP_"};
    const size_t length = strlen(PREFIXES[0]);
    name_span_t name;
    for (const char *rest = names->data; next_name(&rest, &name);) {
        for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
            if (strncasecmp(name.text, PREFIXES[i], length) == 0) {
                return (name_span_t){name.text + length, name.length - length};
            }
        }
    }
    return (name_span_t){0};
}

static void list_shapes_under(parser_t *parser, const struct aiNode *node, sc_array *shapes) {
    const name_span_t shape = collision_shape(&node->mName);
    if (shape.text && node->mNumMeshes > 0) {
        PARSER_ADD(parser, shapes, &shape);
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        list_shapes_under(parser, node->mChildren[i], shapes);
    }
}

const sc_array *list_collision_shapes(parser_t *parser, const struct aiScene *scene) {
    sc_array *shapes = parser_array(parser, parser->kept);
    list_shapes_under(parser, scene->mRootNode, shapes);
    return shapes;
}

/* "UCX_Rock" and "UCX_Rock_01" stand in for "Rock". */
static bool is_shape_of(name_span_t shape, name_span_t name) {
    if (name.length == 0 || shape.length < name.length ||
        strncasecmp(shape.text, name.text, name.length) != 0) {
        return false;
    }
    const char *rest = shape.text + name.length;
    return shape.length == name.length ||
           (*rest == '_' && is_numbering(rest, shape.length - name.length));
}

static bool has_collision_shape(const sc_array *shapes, const struct aiString *names) {
    name_span_t name;
    for (const char *rest = names->data; next_name(&rest, &name);) {
        for (size_t i = 0; i < shapes->count; i++) {
            if (is_shape_of(((const name_span_t *)shapes->items)[i], name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_only_solid(const struct aiString *names) {
    return has_suffix(names, "colonly") || has_suffix(names, "convcolonly") ||
           collision_shape(names).text;
}

object_role_t object_role_of(const sc_array *collision_shapes, const struct aiNode *node,
                             const struct aiMesh *mesh) {
    for (const struct aiNode *above = node; above->mParent; above = above->mParent) {
        if (has_suffix(&above->mName, "noimp")) {
            return (object_role_t){0};
        }
    }
    if (is_only_solid(&node->mName) || has_suffix(&mesh->mName, "colonly") ||
        has_suffix(&mesh->mName, "convcolonly")) {
        return (object_role_t){.is_solid = true};
    }
    return (object_role_t){.is_drawn = true,
                           .is_solid = !has_collision_shape(collision_shapes, &node->mName)};
}
