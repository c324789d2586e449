/* `guards` and `trees`, and the guards of a grid's g tiles. */
#include "base/name_lookup.h"
#include "level/grid/tiles.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "level/spawn_check.h"

typedef struct guard_builder {
    loader_t *load;
    sc_guard_desc *plans;
    level_guard_t *guards;
    const char **names;
    const char **tree_names;
    const sc_bt **trees;
    uint32_t tree_count;
    const tile_spawn_t *next_tile; /* the g tiles that no guard has taken */
    size_t tiles_left;
} guard_builder_t;

/* A listed guard with no `at` takes a g tile, and each tile left over is a guard of its own. */
static uint32_t count_guards(const guard_builder_t *all, const doc_node_t *list) {
    parser_t *in = all->load->in;
    size_t unlisted = all->tiles_left;
    for (const doc_node_t *item = doc_items(in, list, SC_MAX_GUARDS); item; item = item->next) {
        doc_check_keys(in, item, NAMES("name", "at", "yaw", "patrol", "tree", "set", "model"));
        unlisted -= unlisted > 0 && !doc_get(item, "at");
    }
    const size_t count = doc_count(list) + unlisted;
    if (count > SC_MAX_GUARDS) {
        parse_fail(in, doc_get(all->load->root, "grid")->key_at,
                   "there are %zu guards, over the limit of %d; remove some", count, SC_MAX_GUARDS);
    }
    return (uint32_t)count;
}

static void name_guards(const guard_builder_t *all, const doc_node_t *item, uint32_t count) {
    parser_t *in = all->load->in;
    for (uint32_t i = 0; i < count; i++, item = item ? item->next : NULL) {
        const doc_node_t *name = doc_get(item, "name");
        all->names[i] = doc_text_or(in, name, parser_printf(in, in->kept, "guard%u", i + 1));
        const doc_node_t *culprit = name ? name : item;
        const source_pos_t at = culprit ? culprit->at : doc_get(all->load->root, "grid")->key_at;
        parse_check(in, at, sc_check_guard_name(all->names[i], &in->error));
        if (sc_find_name(all->names[i], all->names, i) >= 0) {
            parse_fail(in, at, "two guards are named \"%s\"; give each its own `name`",
                       all->names[i]);
        }
    }
}

static void read_trees(guard_builder_t *all) {
    parser_t *in = all->load->in;
    const doc_node_t *map = doc_get(all->load->root, "trees");
    all->tree_names = PARSER_NEW(in, &in->scratch, const char *, doc_count(map) + 1);
    all->trees = PARSER_NEW(in, &in->scratch, const sc_bt *, doc_count(map) + 1);
    for (const doc_node_t *entry = doc_entries(in, map); entry; entry = entry->next) {
        all->tree_names[all->tree_count] = entry->key;
        all->trees[all->tree_count++] = read_tree(all->load, entry);
    }
    /* Last, so that a file's own of this name wins. A plan with no tree gets the usual one. */
    all->tree_names[all->tree_count++] = "sentry";
}

/* Returns where in the file the post was given. */
static source_pos_t read_post(guard_builder_t *all, const doc_node_t *item, sc_guard_desc *plan) {
    parser_t *in = all->load->in;
    if (item && !doc_get(item, "at") && all->tiles_left == 0 && all->load->out->store->tiles) {
        parse_fail(in, item->at,
                   "the map has no g left for this guard; draw one, or give it an `at`");
    }
    if (item && (doc_get(item, "at") || all->tiles_left == 0)) {
        plan->post = loader_position(all->load, doc_need(in, item, "at", "at: [0, 0, 0]"));
        plan->yaw = read_yaw(in, item);
        return item->at;
    }
    const tile_spawn_t *tile = all->next_tile++;
    all->tiles_left--;
    plan->post = sc_world_local(all->load->out->world, tile->place);
    plan->yaw = doc_get(item, "yaw") ? read_yaw(in, item) : tile->yaw;
    return item ? item->at : tile->at;
}

/* `item` is NULL for a guard that is only a tile. */
static void read_guard(guard_builder_t *all, const doc_node_t *item, uint32_t index) {
    loader_t *load = all->load;
    parser_t *in = load->in;
    sc_guard_desc *plan = &all->plans[index];
    const doc_node_t *patrol = doc_get(item, "patrol");
    const doc_node_t *tree = doc_get(item, "tree");
    const source_pos_t at = read_post(all, item, plan);
    plan->name = all->names[index];
    plan->patrol = read_positions(load, patrol, 0);
    plan->patrol_count = doc_count(patrol);
    plan->settings = read_settings(in, doc_get(item, "set"), &plan->setting_count);
    if (tree && tree->kind == DOC_MAP) {
        plan->tree = read_tree(load, tree);
    } else if (tree) {
        plan->tree = all->trees[doc_choice(in, tree, all->tree_names, all->tree_count, "tree")];
    }
    all->guards[index] =
        (level_guard_t){read_model(load, doc_get(item, "model")), at.line, at.column};
    load->out->store->patrols[index] = patrol;

    const sc_params run = level_params(load->out);
    const sc_guard_params own = sc_guard_params_for(plan, &run).guard;
    check_spawn(load, at, plan->name, plan->post, (capsule_size_t){own.radius, own.height});
}

void read_guards(loader_t *load) {
    parser_t *in = load->in;
    level_t *out = load->out;
    const doc_node_t *list = doc_get(load->root, "guards");
    guard_builder_t all = {.load = load};
    const arena_array_t *tiled = out->store->tiles
                                     ? out->store->tiles->guards
                                     : arena_array_create(in, &in->scratch, sizeof(tile_spawn_t));
    all.next_tile = tiled->items;
    all.tiles_left = tiled->count;
    const uint32_t count = count_guards(&all, list);
    out->layout.guards = all.plans = PARSER_NEW(in, in->kept, sc_guard_desc, count);
    out->layout.guard_count = count;
    out->guards = all.guards = PARSER_NEW(in, in->kept, level_guard_t, count);
    out->store->patrols = PARSER_NEW(in, in->kept, const doc_node_t *, count);
    all.names = PARSER_NEW(in, in->kept, const char *, count);
    out->cast = (sc_actor_names){all.names, count, false};

    const doc_node_t *item = doc_items(in, list, SC_MAX_GUARDS);
    name_guards(&all, item, count);
    read_trees(&all);
    for (uint32_t i = 0; i < count; i++, item = item ? item->next : NULL) {
        read_guard(&all, item, i);
    }
}
