#include "level/spawn_check.h"

#include "collision/cast.h"

static const float HARMLESS_DROP = 0.5f; /* metres */
static const float ON_THE_FLOOR = 0.25f; /* metres above or below it */

/* A mesh need not be closed, or wound any one way, so it has no inside to speak of. */
int32_t solid_around(const level_t *level, sc_vec3 point) {
    const sc_query_world query_world = {.world = level->desc.world};
    const float top = sc_world_bounds(level->desc.world).high.y + 1;
    sc_hit hit;
    if (point.y >= top || !sc_cast_ray(&query_world, point, vec3(point.x, top, point.z), &hit)) {
        return SC_NO_SOLID;
    }
    const sc_solid_kind kind = level->desc.solids[hit.solid].kind;
    const bool from_within = sc_world_triangles(level->desc.world)[hit.triangle].normal.y > 0;
    return from_within && kind != SC_SOLID_MESH && kind != SC_SOLID_TRIANGLES ? hit.solid
                                                                              : SC_NO_SOLID;
}

/* Shallow overlaps are left to the mover, which pushes out of them unnoticed. */
static int32_t solid_deep_in(const level_t *level, sc_vec3 foot, capsule_size_t body) {
    const sc_query_world query_world = {.world = level->desc.world};
    const sc_vec3 low = vec_add_y(foot, body.radius);
    const sc_vec3 high = vec_add_y(foot, maxf(body.height - body.radius, body.radius));
    sc_hit hit;
    return sc_cast_ray(&query_world, high, low, &hit) ? hit.solid : solid_around(level, low);
}

static sc_number_text height_text(const level_t *level, sc_vec3 point) {
    return sc_format_double(round(sc_world_point(level->desc.world, point).y * 1000) / 1000 + 0.0);
}

/* The floor nearest in height, straight above or below a place, that no solid buries. */
static bool find_nearest_floor(const level_t *level, sc_vec3 place, sc_hit *nearest) {
    const sc_query_world query_world = {.world = level->desc.world};
    const sc_aabb bounds = sc_world_bounds(level->desc.world);
    const sc_vec3 to = vec3(place.x, bounds.low.y - 1, place.z);
    sc_vec3 from = vec3(place.x, bounds.high.y + 1, place.z);
    float min = INFINITY;
    sc_hit hit;
    while (sc_cast_ray(&query_world, from, to, &hit)) {
        const float gap = fabsf(hit.point.y - place.y);
        const bool faces_up = sc_world_triangles(level->desc.world)[hit.triangle].normal.y > 0;
        if (gap < min && (faces_up || gap <= ON_THE_FLOOR) &&
            solid_around(level, vec_add_y(hit.point, PAST_SURFACE)) == SC_NO_SOLID) {
            min = gap;
            *nearest = hit;
        }
        from.y = minf(hit.point.y, from.y) - PAST_SURFACE;
    }
    return isfinite(min);
}

void check_spawn(const loader_t *loader, source_pos_t at, const char *who, sc_vec3 foot,
                 capsule_size_t body) {
    const level_t *out = loader->out;
    const int32_t solid = solid_deep_in(out, foot, body);
    if (solid != SC_NO_SOLID) {
        parse_warn(loader->parser, at,
                   "%s starts deep inside a solid, the %s%s; move the start into the open", who,
                   SC_SOLID_NAMES[out->desc.solids[solid].kind],
                   loader->bare ? ""
                                : parser_printf(loader->parser, &loader->parser->scratch,
                                                tr(" on line %u"), out->desc.solids[solid].line));
        return;
    }
    const sc_query_world query_world = {.world = out->desc.world};
    const sc_vec3 from = vec_add_y(foot, body.radius);
    const sc_vec3 to =
        vec3(foot.x, minf(sc_world_bounds(out->desc.world).low.y, from.y) - 1, foot.z);
    sc_hit hit;
    if (!sc_cast_ray(&query_world, from, to, &hit) &&
        !sc_find_nearest(&query_world, foot, body.radius, &hit)) {
        if (find_nearest_floor(out, foot, &hit)) {
            parse_warn(loader->parser, at,
                       "%s starts under the level; the floor above is at y = %s", who,
                       height_text(out, hit.point).text);
        } else {
            parse_warn(loader->parser, at,
                       "%s starts in mid-air with nothing below; move the start onto a floor", who);
        }
    } else if (foot.y - hit.point.y > HARMLESS_DROP) {
        parse_warn(loader->parser, at, "%s starts in mid-air; the floor below is at y = %s", who,
                   height_text(out, hit.point).text);
    } else if (foot.y < out->desc.pit) {
        parse_warn(loader->parser, at, "%s starts below `pit`; lower that to under y = %s", who,
                   height_text(out, foot).text);
    }
}

static void explain_out_of_reach(const level_t *level, sc_vec3 place, sc_error *why) {
    sc_hit ground = {0};
    if (!find_nearest_floor(level, place, &ground)) {
        sc_set_error(why, SC_OK, "there is no floor at it, above it or below it; move it onto one");
    } else if (solid_around(level, vec_add_y(place, ON_THE_FLOOR)) != SC_NO_SOLID) {
        sc_set_error(
            why, SC_OK,
            "it is inside a solid, and the nearest floor is at y = %s; move it into the open",
            height_text(level, ground.point).text);
    } else if (fabsf(ground.point.y - place.y) > ON_THE_FLOOR) {
        sc_set_error(why, SC_OK,
                     "there is no floor at it, and the nearest is %s it, at y = %s; move it onto a "
                     "floor that the guard can walk to",
                     ground.point.y > place.y ? tr("above") : tr("below"),
                     height_text(level, ground.point).text);
    } else if (sc_world_surface(level->desc.world, ground.triangle) & SC_DEADLY) {
        sc_set_error(why, SC_OK, "the floor there is deadly; move it onto a safe one");
    } else {
        sc_set_error(why, SC_OK,
                     "it is on a floor, but there is no way to it; look for a wall, a gap, a "
                     "narrow door or a step over guard.step_height");
    }
}

bool level_patrol_warning(const level_t *level, const sc_baked_level *baked, uint32_t guard,
                          sc_error *warning) {
    const int32_t index =
        sc_guard_defs_patrol(baked->guard_defs, &(sc_guard){.kind = guard}).unreachable;
    const doc_node_t *patrol = level->store->patrols[guard];
    if (index < 0 || (uint32_t)index >= doc_count(patrol)) {
        return false;
    }
    const doc_node_t *point = patrol->first;
    for (int32_t i = 0; i < index; i++) {
        point = point->next;
    }
    explain_out_of_reach(level, level->desc.guards[guard].patrol[index], warning);
    sc_set_error(warning, SC_OK, "warning: %s cannot reach patrol point %d: %s",
                 level->scope.guards[guard], index + 1, warning->message);
    locate_message(warning, level->path, point->at);
    return true;
}
