#include "level/mesh/embedded.h"

#include "base/dvec3.h"
#include "level/yaml/base64.h"
#include "level/yaml/values.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are embedded as they are");

enum {
    TRIANGLE_BYTES = 3 * sizeof(sc_vec3),
    MAX_COLOUR = 0xffffff
};

/* NULL if it is not given. */
static const void *read_array(parser_t *parser, const doc_node_t *node, size_t size) {
    size_t found = 0;
    const void *bytes = node ? doc_bytes(parser, node, &found) : NULL;
    if (node && found != size) {
        parse_fail(parser, node->at,
                   "`%s` has %zu bytes, and its triangles need %zu; the recording is damaged, so "
                   "save it again",
                   node->key, found, size);
    }
    return bytes;
}

mesh_import_t *read_embedded_mesh(parser_t *parser, const doc_node_t *map) {
    doc_check_keys(parser, map, NAMES("corners", "colours", "surfaces"));
    const doc_node_t *node = doc_need(parser, map, "corners", "corners: BASE64");
    size_t size = 0;
    const sc_vec3 *corners = doc_bytes(parser, node, &size);
    const size_t count = size / TRIANGLE_BYTES;
    if (count == 0 || size % TRIANGLE_BYTES != 0) {
        parse_fail(
            parser, node->at,
            "`corners` does not hold whole triangles; the recording is damaged, so save it again");
    }
    if (count > SC_MAX_TRIANGLES) {
        parse_fail(parser, node->at, "there are over %d triangles; use fewer", SC_MAX_TRIANGLES);
    }
    const sc_colour *colours = read_array(parser, doc_get(map, "colours"), count * sizeof *colours);
    const uint8_t *surfaces = read_array(parser, doc_get(map, "surfaces"), count);

    dtriangle_t *triangles = PARSER_NEW(parser, &parser->scratch, dtriangle_t, count);
    for (size_t i = 0; i < count; i++) {
        const sc_vec3 *own = corners + 3 * i;
        const surface_t surface = {colours ? colours[i] : SC_STONE, surfaces ? surfaces[i] : 0};
        if (!vec_is_finite(own[0]) || !vec_is_finite(own[1]) || !vec_is_finite(own[2]) ||
            (surface.surface & SC_ZONE_MASK) > SC_ZONE_CAVE ||
            (surface.colour > MAX_COLOUR && surface.colour != SC_STONE)) {
            parse_fail(
                parser, node->at,
                "triangle %zu has an impossible value; the recording is damaged, so save it again",
                i + 1);
        }
        triangles[i] =
            (dtriangle_t){{dvec3_of(own[0]), dvec3_of(own[1]), dvec3_of(own[2])}, surface};
    }
    mesh_import_t *mesh = PARSER_NEW(parser, &parser->scratch, mesh_import_t, 1);
    *mesh = (mesh_import_t){.triangles = triangles, .count = count, .lost_texture = ""};
    return mesh;
}
