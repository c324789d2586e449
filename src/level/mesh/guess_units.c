/* Guesses from a mesh's size and its normals that it was made in other units or axes. */
#include "base/dvec3.h"
#include "level/mesh/mesh.h"

/* A room is over 2 m high and 4 m wide, and few levels are a hundred times that. */
static const double CENTIMETRES_HIGH = 180, CENTIMETRES_WIDE = 400;
static const double FLAT_CENTIMETRES_WIDE = 1500;
static const double MIN_FLOOR_SIZE = 4; /* metres; anything less is a prop, which may lie any way */
static const double MAX_PIECE_HEIGHT = 8, MIN_ROOM_HEIGHT = 2; /* metres */
static const double RESTING = 0.05; /* of its size: how near zero a mesh's underside lies */

const char *mesh_scale_advice(const loader_t *loader) {
    return loader->bare ? tr("if it is in centimetres, add --scale 0.01")
                        : tr("if it is in centimetres, add `scale: 0.01`");
}

/* The area that faces along each axis, either way. */
static sc_point facing_areas(const mesh_import_t *mesh) {
    sc_point areas = {0, 0, 0};
    for (size_t i = 0; i < mesh->count; i++) {
        const sc_point span = dtriangle_cross(&mesh->triangles[i]);
        areas = dvec3_add(areas, (sc_point){fabs(span.x), fabs(span.y), fabs(span.z)});
    }
    return areas;
}

/* A wall or stairs rest on y = 0. So does a small z-up room whose corner is at the origin. */
static bool looks_like_a_kit_piece(daabb_t box, double scale) {
    const sc_point size = dvec3_sub(box.high, box.low);
    const bool may_be_a_room = size.z * scale >= MIN_ROOM_HEIGHT &&
                               fabs(box.low.x) <= RESTING * size.x &&
                               fabs(box.low.z) <= RESTING * size.z;
    return size.y * scale <= MAX_PIECE_HEIGHT && fabs(box.low.y) <= RESTING * size.y &&
           !may_be_a_room;
}

/* Levels spread out more than they rise, and have more floor than wall in any one direction. */
static bool looks_z_up(const mesh_import_t *mesh, sc_point size, double scale) {
    if (fmin(size.x, size.y) * scale < MIN_FLOOR_SIZE || size.z >= fmin(size.x, size.y)) {
        return false;
    }
    const sc_point areas = facing_areas(mesh);
    return areas.z > fmax(areas.x, areas.y);
}

void guess_units(const loader_t *loader, source_pos_t at, const mesh_import_t *mesh,
                 const mesh_site_t *site) {
    const placement_t *placement = &site->placement;
    if (mesh->part_count == 0 || mesh->count == 0) { /* it is embedded, or only drawn */
        return;
    }
    const daabb_t box = dtriangles_bounds(mesh->triangles, mesh->count, &IN_PLACE);
    const sc_point size = dvec3_sub(box.high, box.low);
    const bool seems_z_up = !site->has_up && !mesh->is_turned &&
                            !looks_like_a_kit_piece(box, placement->scale) &&
                            looks_z_up(mesh, size, placement->scale);
    const double height = seems_z_up || placement->z_up ? size.z : size.y;
    const double widest = daabb_longest_side(box);
    const bool seems_centimetres =
        !site->has_scale && !mesh->is_scaled &&
        widest > (height > CENTIMETRES_HIGH ? CENTIMETRES_WIDE : FLAT_CENTIMETRES_WIDE);
    if (loader->bare) {
        loader->out->bare_mesh.seems_centimetres = seems_centimetres;
        loader->out->bare_mesh.seems_z_up = seems_z_up;
    }
    if (seems_centimetres) {
        parse_warn(loader->parser, at, "the mesh is %.0f m across and %.0f m high; %s, or else %s",
                   widest, height, mesh_scale_advice(loader),
                   loader->bare ? "--scale 1" : "`scale: 1`");
    }
    if (seems_z_up) {
        parse_warn(loader->parser, at,
                   "the mesh seems to stand on its side; if z is up in it, add %s, or else %s",
                   loader->bare ? "--up z" : "`up: z`", loader->bare ? "--up y" : "`up: y`");
    }
}
