/* The level's own document again, so that it reads to the same bits, with all that came from other
 * files or from the command line put into it. */
#include <string.h>

#include "level/grid/tiles.h"
#include "level/mesh/embedded.h"
#include "level/recording/parts.h"

static void emit_entries(emitter_t *out, const doc_node_t *map, const char *const *keys) {
    for (; *keys; keys++) {
        const doc_node_t *entry = doc_get(map, *keys);
        if (entry) {
            emit_word(out, *keys);
            emit_node(out, entry);
        }
    }
}

static void emit_triangles(emitter_t *out, const arena_array_t *packed) {
    const dtriangle_t *facets = packed->items;
    emit_open_list(out, EMIT_BLOCK);
    for (size_t i = 0; i < packed->count; i++) {
        emit_open_list(out, EMIT_FLOW);
        for (size_t corner = 0; corner < 3; corner++) {
            emit_point(out, facets[i].corners[corner]);
        }
        emit_close_list(out);
    }
    emit_close_list(out);
}

static void emit_solid(emitter_t *out, const doc_node_t *node, const triangle_soup_t *mesh) {
    const doc_node_t *triangles = doc_get(node, "triangles");
    if (mesh->count == 0 && !(triangles && triangles->kind == DOC_PACKED)) {
        emit_node(out, node);
        return;
    }
    emit_open_map(out, EMIT_BLOCK);
    if (mesh->count > 0) {
        emit_entries(out, node, NAMES("name"));
        emit_word(out, "at");
        emit_point(out, mesh->at);
        emit_word(out, "mesh");
        emit_embedded_mesh(out, mesh->corners, mesh->colours, mesh->surfaces, mesh->count);
    } else {
        emit_entries(out, node, NAMES("name", "at", "zone", "deadly", "colour"));
        emit_word(out, "triangles");
        emit_triangles(out, triangles->packed);
    }
    emit_close_map(out);
}

static void emit_solids(emitter_t *out, const level_store_t *store) {
    const triangle_soup_t *mesh = store->soups;
    emit_word(out, "solids");
    emit_open_list(out, EMIT_BLOCK);
    for (const doc_node_t *node = doc_items(out->in, doc_get(store->root, "solids"), UINT32_MAX);
         node; node = node->next) {
        emit_solid(out, node, mesh++);
    }
    emit_close_list(out);
}

static void emit_grid(emitter_t *out, const level_store_t *store) {
    const tile_grid_t *grid = store->tiles;
    const size_t columns = (size_t)grid->columns;
    char *map =
        PARSER_NEW(out->in, &out->in->scratch, char, (columns + 1) * (size_t)grid->rows + 1);
    for (size_t row = 0; row < (size_t)grid->rows; row++) {
        memcpy(map + row * (columns + 1), grid->letters + row * columns, columns);
        map[row * (columns + 1) + columns] = '\n';
    }
    emit_word(out, "grid");
    emit_open_map(out, EMIT_BLOCK);
    emit_entries(out, doc_get(store->root, "grid"), NAMES("at", "cell", "height"));
    emit_word(out, "map");
    emit_text(out, map, DOC_LITERAL);
    emit_close_map(out);
}

static void emit_model(emitter_t *out, const level_model_t *model) {
    if (model->triangle_count > 0) {
        emit_word(out, "model");
        emit_open_map(out, EMIT_BLOCK);
        emit_word(out, "mesh");
        emit_embedded_mesh(out, model->corners, model->colours, NULL, model->triangle_count);
        emit_close_map(out);
    }
}

static void emit_hero(emitter_t *out, const level_t *loaded) {
    emit_word(out, "hero");
    emit_open_map(out, loaded->hero_model.triangle_count > 0 ? EMIT_BLOCK : EMIT_FLOW);
    emit_word(out, "at");
    emit_point(out, loaded->store->hero);
    emit_word(out, "yaw");
    emit_float(out, loaded->layout.start_yaw);
    emit_model(out, &loaded->hero_model);
    emit_close_map(out);
}

static void emit_guards(emitter_t *out, const level_t *loaded) {
    const doc_node_t *node = doc_items(out->in, doc_get(loaded->store->root, "guards"), UINT32_MAX);
    if (!node) {
        return;
    }
    emit_word(out, "guards");
    emit_open_list(out, EMIT_BLOCK);
    for (const level_guard_t *guard = loaded->guards; node; node = node->next, guard++) {
        emit_open_map(out, EMIT_BLOCK);
        emit_entries(out, node, NAMES("name", "at", "yaw", "patrol", "tree", "set"));
        emit_model(out, &guard->model);
        emit_close_map(out);
    }
    emit_close_list(out);
}

/* A title that came from a file's name stays with the run, if that name is text. */
static void emit_title(emitter_t *out, const level_t *loaded) {
    if (emit_can_hold(loaded->english.title)) {
        emit_word(out, "title");
        emit_text(out, loaded->english.title, DOC_QUOTED);
    }
}

void emit_level(emitter_t *out, const level_t *loaded) {
    const level_store_t *store = loaded->store;
    emit_title(out, loaded);
    emit_entries(out, store->root, NAMES("notes", "ko", "view", "framing", "versus", "pit"));
    emit_hero(out, loaded);
    emit_guards(out, loaded);
    emit_entries(out, store->root, NAMES("trees", "torches", "lanterns", "teleports", "route"));
    if (store->tiles) {
        emit_grid(out, store);
    }
    if (loaded->solids[0].kind != LEVEL_GRID) {
        emit_solids(out, store);
    }
}
