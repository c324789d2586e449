#include "level/world_builder.h"

#include <string.h>

#include "base/dvec3.h"

world_builder_t world_builder_create(parser_t *parser, const char *scale_advice) {
    return (world_builder_t){parser, scale_advice, parser_array(parser, &parser->scratch),
                             .bounds = EMPTY_DAABB};
}

static void check_limits(const world_builder_t *builder, const world_solid_t *solid) {
    parser_t *parser = builder->parser;
    const daabb_t box = builder->bounds;
    const double widest = daabb_longest_side(box);
    const double farthest = daabb_longest_side(
        (daabb_t){{0, 0, 0}, dvec3_max(box.high, dvec3_sub((sc_point){0}, box.low))});
    if (builder->triangle_count > SC_MAX_TRIANGLES) {
        parse_fail(parser, solid->at,
                   "this takes the level past the limit of %d triangles; make it simpler",
                   SC_MAX_TRIANGLES);
    }
    if (!(widest <= SC_MAX_WORLD_WIDTH)) {
        parse_fail(parser, solid->at,
                   "this makes the level %.6g m across, over the limit of %d m; %s", ceil(widest),
                   SC_MAX_WORLD_WIDTH,
                   solid->desc.kind == SC_SOLID_MESH && builder->scale_advice
                       ? builder->scale_advice
                       : tr("make it smaller or nearer"));
    }
    if (!(farthest <= SC_MAX_WORLD_DISTANCE)) {
        parse_fail(parser, solid->at,
                   "this lies past the limit of %d km from the origin; move it nearer",
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
}

void world_shape_solid(world_builder_t *builder, world_solid_t *solid, const dtriangle_t *triangles,
                       size_t count, const placement_t *placement, bool keeps_centre) {
    parser_t *parser = builder->parser;
    if (count == 0 && !keeps_centre) {
        parse_fail(parser, solid->at, "this solid has no surface; give it a size, or remove it");
    }
    const daabb_t box = count > 0 ? dtriangles_bounds(triangles, count, placement)
                                  : (daabb_t){{0, 0, 0}, {0, 0, 0}};
    solid->bounds =
        (daabb_t){dvec3_add(box.low, placement->at), dvec3_add(box.high, placement->at)};
    solid->pivot = daabb_middle(solid->bounds);
    solid->desc.line = solid->at.line;
    solid->desc.first_triangle = (uint32_t)builder->triangle_count;
    solid->desc.triangle_count = (uint32_t)count;
    builder->triangle_count += count;
    if (count > 0) {
        builder->bounds = daabb_union(builder->bounds, solid->bounds);
        check_limits(builder, solid);
    }
    solid->soup = soup_make(parser, &parser->scratch, triangles, count, placement,
                            keeps_centre ? (sc_point){0} : soup_centre(box));
}

void world_add_solid(world_builder_t *builder, const world_solid_t *solid) {
    parser_t *parser = builder->parser;
    const sc_solid_desc *desc = &solid->desc;
    builder->movable_count += desc->movable;
    if (builder->movable_count > SC_MAX_MOVABLE_SOLIDS) {
        parse_fail(parser, solid->at, "over %d solids can move; use fewer", SC_MAX_MOVABLE_SOLIDS);
    }
    if (desc->movable &&
        (desc->triangle_count == 0 || desc->triangle_count > SC_MAX_SHAPE_TRIANGLES)) {
        parse_fail(parser, solid->at, "a solid that can move has from 1 to %d triangles",
                   SC_MAX_SHAPE_TRIANGLES);
    }
    PARSER_ADD(parser, builder->solids, solid);
}

static const sc_world *make_world(const world_builder_t *builder, const sc_point *origin) {
    parser_t *parser = builder->parser;
    const world_solid_t *added = builder->solids->items;
    const uint32_t count = builder->solids->count;
    sc_solid *solids = PARSER_NEW(parser, &parser->scratch, sc_solid, count);
    for (uint32_t i = 0; i < count; i++) {
        const triangle_soup_t *soup = &added[i].soup;
        solids[i] = (sc_solid){.vertices = &soup->corners->x,
                               .surfaces = soup->surfaces,
                               .triangle_count = soup->count,
                               .at = soup->at};
    }
    sc_world *world = NULL;
    parse_check(parser, WHOLE_FILE,
                sc_world_create_about(solids, count, origin, &world, &parser->error));
    parser_defer(parser, parser->kept, world, sc_world_release);
    return world;
}

/* A lift may go lower than anything is drawn. */
static float lowest_point(const sc_level_desc *desc) {
    float lowest = sc_world_bounds(desc->world).low.y;
    for (const sc_solid_desc *solid = desc->solids; solid < desc->solids + desc->solid_count;
         solid++) {
        for (uint32_t i = 0; i < solid->drive.path_count; i++) {
            lowest = minf(lowest, solid->box.low.y + solid->drive.path[i].y);
        }
    }
    return lowest;
}

void world_finish(const world_builder_t *builder, const sc_point *origin, level_t *out) {
    parser_t *parser = builder->parser;
    const world_solid_t *added = builder->solids->items;
    const uint32_t count = builder->solids->count;
    const sc_world *world = make_world(builder, origin);
    sc_solid_desc *solids = PARSER_NEW(parser, parser->kept, sc_solid_desc, count);
    solid_looks_t *looks = PARSER_NEW(parser, parser->kept, solid_looks_t, count);
    sc_colour *colours = PARSER_NEW(parser, parser->kept, sc_colour, builder->triangle_count);
    for (uint32_t i = 0; i < count; i++) {
        const world_solid_t *solid = &added[i];
        solids[i] = solid->desc;
        solids[i].box = (sc_aabb){sc_world_local(world, solid->bounds.low),
                                  sc_world_local(world, solid->bounds.high)};
        if (solid->desc.movable) {
            solids[i].pivot = sc_world_local(world, solid->pivot);
        }
        looks[i] = solid->looks;
        memcpy(colours + solid->desc.first_triangle, solid->soup.colours,
               solid->soup.count * sizeof *colours);
    }
    out->desc.world = world;
    out->desc.solids = solids;
    out->desc.solid_count = count;
    out->desc.colours = colours;
    out->desc.pit = lowest_point(&out->desc) - SC_PIT_DEPTH;
    out->art.solids = looks;
}
