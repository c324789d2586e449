#include "game/api/roster.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/api/system.h"

/* What one plan points to. */
typedef struct kit {
    char name[16];
    sc_vec3 *patrol;
    sc_setting *settings;
    uint32_t *doors;
    sc_bt *tree;
} kit_t;

struct sc_roster {
    sc_guard_desc descs[SC_MAX_GUARDS];
    const char *names[SC_MAX_GUARDS];
    kit_t kits[SC_MAX_GUARDS];
};

static bool is_definition(const sc_guard_def *def, sc_error *error) {
    return sc_check_position(def->post, def->yaw, "a guard's post or yaw", error) &&
           sc_check_reserved(def->reserved, COUNT_OF(def->reserved), "a guard's definition",
                             error) &&
           (def->patrol_count == 0 || sc_check_not_null(def->patrol, "`patrol`", error)) &&
           (def->node_count == 0 || sc_check_not_null(def->nodes, "`nodes`", error)) &&
           (def->leaf_count == 0 || sc_check_not_null(def->leaves, "`leaves`", error)) &&
           (def->value_count == 0 || sc_check_not_null(def->values, "`values`", error)) &&
           (def->door_count == 0 || sc_check_not_null(def->doors, "`doors`", error));
}

static sc_result copy_lists(kit_t *own, const sc_guard_def *def, const sc_world *world,
                            sc_error *error) {
    own->patrol = calloc((size_t)def->patrol_count + 1, sizeof *own->patrol);
    own->settings = calloc((size_t)def->value_count + 1, sizeof *own->settings);
    own->doors = calloc((size_t)def->door_count + 1, sizeof *own->doors);
    if (!own->patrol || !own->settings || !own->doors) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < def->patrol_count; i++) {
        if (!sc_check_position(def->patrol[i], 0, "a patrol point", error)) {
            return SC_BAD_ARGUMENT;
        }
        own->patrol[i] = sc_world_local(world, def->patrol[i]);
    }
    for (uint32_t i = 0; i < def->door_count; i++) {
        if (def->doors[i] >= sc_world_solid_count(world)) {
            return SC_FAIL(error, SC_OUT_OF_RANGE, "door %u is not one of the world's solids",
                           def->doors[i]);
        }
        own->doors[i] = def->doors[i];
    }
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < def->value_count && result == SC_OK; i++) {
        result = sc_value_setting(def->values[i], &own->settings[i], error);
    }
    return result;
}

static sc_result enlist(kit_t *own, const sc_guard_def *def, const sc_world *world,
                        sc_actor_names actor_names, sc_guard_desc *desc, sc_error *error) {
    sc_result result =
        is_definition(def, error) ? copy_lists(own, def, world, error) : SC_BAD_ARGUMENT;
    if (result == SC_OK && def->node_count > 0) {
        const sc_bt_def tree = {def->nodes, def->node_count, def->leaves, def->leaf_count,
                                actor_names};
        result = sc_bt_create(&tree, &own->tree, NULL, error);
    }
    *desc = (sc_guard_desc){.name = own->name,
                            .post = sc_world_local(world, def->post),
                            .yaw = def->yaw,
                            .patrol = own->patrol,
                            .patrol_count = def->patrol_count,
                            .tree = own->tree,
                            .settings = own->settings,
                            .setting_count = def->value_count,
                            .doors = own->doors,
                            .door_count = def->door_count};
    return result;
}

sc_result sc_roster_create(const sc_world *world, const sc_guard_def *defs, uint32_t count,
                           sc_roster **roster, sc_error *error) {
    if (count < 1 || count > SC_MAX_GUARDS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a group has from 1 to %d guards, not %u",
                       SC_MAX_GUARDS, count);
    }
    sc_roster *made = calloc(1, sizeof *made);
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        snprintf(made->kits[i].name, sizeof made->kits[i].name, "guard%u", i + 1);
        made->names[i] = made->kits[i].name;
    }
    for (uint32_t i = 0; i < count; i++) {
        const sc_actor_names actor_names = {made->names, count, true};
        const sc_result result =
            enlist(&made->kits[i], &defs[i], world, actor_names, &made->descs[i], error);
        if (result != SC_OK) {
            sc_roster_destroy(made);
            return result;
        }
    }
    *roster = made;
    return SC_OK;
}

void sc_roster_destroy(sc_roster *roster) {
    for (uint32_t i = 0; roster && i < SC_MAX_GUARDS; i++) {
        free(roster->kits[i].patrol);
        free(roster->kits[i].settings);
        free(roster->kits[i].doors);
        sc_bt_destroy(roster->kits[i].tree);
    }
    free(roster);
}

const sc_guard_desc *sc_roster_plans(const sc_roster *roster) {
    return roster->descs;
}
