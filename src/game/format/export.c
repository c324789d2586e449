#include "game/format/export.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "game/format/schemas.h"
#include "game/triggers.h"

static const char GUARD_MAGIC[] = "sconce guard";
static const char SHAPE_MAGIC[] = "sconce shape";

#define DAMAGED(error, what) SC_FAIL(error, SC_BAD_ARGUMENT, "the bytes are damaged: %s", what)

void sc_export_guard(const sc_guard_desc *guard, sc_array *bytes) {
    sc_encode(bytes, GUARD_MAGIC, &SC_GUARD_DESC_SCHEMA, guard);
}

void sc_export_shape(const sc_shape_desc *shape, sc_array *bytes) {
    sc_encode(bytes, SHAPE_MAGIC, &SC_SHAPE_DESC_SCHEMA, shape);
}

sc_definition_kind sc_export_definition(const sc_level_desc *desc, size_t index, sc_array *bytes) {
    if (index < desc->guard_kind_count) {
        sc_export_guard(&desc->guard_kinds[index], bytes);
        return SC_DEFINES_GUARD;
    }
    sc_export_shape(&desc->shapes[index - desc->guard_kind_count], bytes);
    return SC_DEFINES_SHAPE;
}

void sc_export_level(const sc_level_desc *desc, sc_array *bytes) {
    const uint32_t count = sc_world_triangle_count(desc->world);
    sc_vec3 *corners = sc_world_copy_corners(desc->world);
    if (corners == NULL) {
        bytes->failed = true;
        return;
    }
    const sc_exported_level exported = {*desc,
                                        sc_world_origin(desc->world),
                                        {corners, sc_world_surfaces(desc->world), 3 * count, count},
                                        desc->colours,
                                        desc->colours != NULL ? count : 0};
    sc_encode(bytes, SC_LEVEL_MAGIC, &SC_EXPORTED_LEVEL_SCHEMA, &exported);
    free(corners);
}

/* ---- Checking what the schemas cannot -------------------------------------------------------- */

static sc_result check_settings(const sc_setting *settings, uint32_t count, sc_error *error) {
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < count && result == SC_OK; i++) {
        sc_setting checked;
        result = sc_setting_check(settings[i].param, (double)settings[i].value, &checked, error);
    }
    return result;
}

static sc_result check_guards(const sc_level_desc *desc, sc_error *error) {
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < desc->guard_count && result == SC_OK; i++) {
        const sc_guard_desc *guard = &desc->guards[i];
        result = sc_check_guard_name(guard->name != NULL ? guard->name : "", error);
        result =
            result == SC_OK ? check_settings(guard->settings, guard->setting_count, error) : result;
    }
    return result;
}

static sc_result check_triggers(const sc_level_desc *desc, sc_error *error) {
    for (uint32_t i = 0; i < desc->flag_count; i++) {
        if (!sc_is_field_word(desc->flags[i].name)) {
            return DAMAGED(error, tr("a flag has no name"));
        }
    }
    for (uint32_t nth = 0; nth < desc->trigger_count; nth++) {
        const sc_trigger_desc *trigger = &desc->triggers[nth];
        for (uint32_t i = 0; i < trigger->effect_count; i++) {
            const sc_effect *effect = &trigger->effects[i];
            if (SC_EFFECTS[effect->kind].argument == SC_TAKES_FLAGS &&
                effect->flag >= desc->flag_count) {
                return DAMAGED(error, tr("a trigger sets a flag that there is not"));
            }
        }
    }
    return SC_OK;
}

static bool is_whole(const sc_exported_level *exported) {
    const sc_level_desc *desc = &exported->level;
    const sc_grid_desc *grid = &desc->grid;
    const uint32_t total = exported->triangles.triangle_count;
    uint64_t next = 0;
    bool whole = exported->triangles.corner_count == 3 * (uint64_t)total &&
                 (exported->colour_count == 0 || exported->colour_count == total);
    for (uint32_t i = 0; i < desc->solid_count && whole; i++) {
        const sc_solid_desc *solid = &desc->solids[i];
        const bool is_grid = grid->letters != NULL && i + 1 == desc->solid_count;
        whole = solid->first_triangle == next && (solid->kind == SC_SOLID_GRID) == is_grid &&
                (solid->surface & SC_ZONE_MASK) < SC_ZONES;
        next += solid->triangle_count;
    }
    const bool grid_is_whole =
        grid->letters == NULL ||
        (desc->solid_count > 0 &&
         strlen(grid->letters) == (size_t)grid->columns * (size_t)grid->rows);
    return whole && next == total && grid_is_whole;
}

/* ---- Importing ------------------------------------------------------------------------------- */

static sc_result make_world(const sc_exported_level *exported, sc_arena *arena, sc_level_desc *desc,
                            sc_error *error) {
    sc_solid *solids = calloc((size_t)desc->solid_count + 1, sizeof *solids);
    if (solids == NULL) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < desc->solid_count; i++) {
        const size_t first = desc->solids[i].first_triangle;
        if (desc->solids[i].triangle_count > 0) {
            solids[i] = (sc_solid){.vertices = &exported->triangles.corners[3 * first].x,
                                   .surfaces = exported->triangles.surfaces + first,
                                   .triangle_count = desc->solids[i].triangle_count,
                                   .at = exported->origin};
        }
    }
    sc_world *world = NULL;
    const sc_result result =
        sc_world_create_about(solids, desc->solid_count, &exported->origin, &world, error);
    free(solids);
    desc->world = world;
    return result != SC_OK || sc_arena_defer(arena, world, sc_world_release) ? result
                                                                             : SC_NO_MEMORY(error);
}

sc_result sc_import_level(const void *bytes, size_t size, sc_arena *arena, sc_level_desc *desc,
                          sc_error *error) {
    static const char LEVEL_FILE[] = "sconce:";
    if (size >= strlen(LEVEL_FILE) &&
        (*(const char *)bytes == '#' || memcmp(bytes, LEVEL_FILE, strlen(LEVEL_FILE)) == 0)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "this looks like a level file; load what `sconce export` makes of it");
    }
    sc_exported_level exported = {0};
    sc_result result =
        sc_decode(bytes, size, SC_LEVEL_MAGIC, &SC_EXPORTED_LEVEL_SCHEMA, &exported, arena, error);
    if (result != SC_OK) {
        return result;
    }
    *desc = exported.level;
    desc->colours = exported.colour_count > 0 ? exported.colours : NULL;
    result =
        is_whole(&exported) ? SC_OK : DAMAGED(error, tr("the solids and their triangles differ"));
    result = result == SC_OK ? check_settings(desc->settings, desc->setting_count, error) : result;
    result = result == SC_OK ? check_guards(desc, error) : result;
    result = result == SC_OK ? check_triggers(desc, error) : result;
    return result == SC_OK ? make_world(&exported, arena, desc, error) : result;
}

sc_result sc_import_guard(const void *bytes, size_t size, sc_arena *arena, sc_guard_desc *guard,
                          sc_error *error) {
    *guard = (sc_guard_desc){0};
    const sc_result result =
        sc_decode(bytes, size, GUARD_MAGIC, &SC_GUARD_DESC_SCHEMA, guard, arena, error);
    return result == SC_OK ? check_settings(guard->settings, guard->setting_count, error) : result;
}

sc_result sc_import_shape(const void *bytes, size_t size, sc_arena *arena, sc_shape_desc *shape,
                          sc_error *error) {
    *shape = (sc_shape_desc){0};
    return sc_decode(bytes, size, SHAPE_MAGIC, &SC_SHAPE_DESC_SCHEMA, shape, arena, error);
}
