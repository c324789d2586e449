/* The level's own document again, so that it reads to the same bits, with all that came from other
 * files or from the command line put into it. */
#include <string.h>

#include "level/grid/tiles.h"
#include "level/mesh/embedded.h"
#include "level/recording/parts.h"

static void emit_entries(emitter_t *emitter, const doc_node_t *map, const char *const *keys) {
    for (; *keys; keys++) {
        const doc_node_t *entry = doc_get(map, *keys);
        if (entry) {
            emit_word(emitter, *keys);
            emit_node(emitter, entry);
        }
    }
}

static void emit_triangles(emitter_t *emitter, const arena_array_t *packed) {
    const dtriangle_t *triangles = packed->items;
    emit_open_list(emitter, EMIT_BLOCK);
    for (size_t i = 0; i < packed->count; i++) {
        emit_open_list(emitter, EMIT_FLOW);
        for (size_t corner = 0; corner < 3; corner++) {
            emit_point(emitter, triangles[i].corners[corner]);
        }
        emit_close_list(emitter);
    }
    emit_close_list(emitter);
}

static void emit_solid(emitter_t *emitter, const doc_node_t *node, const triangle_soup_t *mesh) {
    const doc_node_t *triangles = doc_get(node, "triangles");
    if (mesh->count == 0 && !(triangles && triangles->kind == DOC_PACKED)) {
        emit_node(emitter, node);
        return;
    }
    emit_open_map(emitter, EMIT_BLOCK);
    if (mesh->count > 0) {
        emit_entries(emitter, node, NAMES("name"));
        emit_word(emitter, "at");
        emit_point(emitter, mesh->at);
        emit_word(emitter, "mesh");
        emit_embedded_mesh(emitter, mesh->corners, mesh->colours, mesh->surfaces, mesh->count);
    } else {
        emit_entries(emitter, node, NAMES("name", "at", "zone", "deadly", "colour"));
        emit_word(emitter, "triangles");
        emit_triangles(emitter, triangles->packed);
    }
    emit_close_map(emitter);
}

static void emit_solids(emitter_t *emitter, const level_store_t *store) {
    const triangle_soup_t *mesh = store->soups;
    emit_word(emitter, "solids");
    emit_open_list(emitter, EMIT_BLOCK);
    for (const doc_node_t *node =
             doc_items(emitter->parser, doc_get(store->root, "solids"), UINT32_MAX);
         node; node = node->next) {
        emit_solid(emitter, node, mesh++);
    }
    emit_close_list(emitter);
}

static void emit_grid(emitter_t *emitter, const level_store_t *store) {
    const tile_grid_t *grid = store->tiles;
    const size_t columns = (size_t)grid->columns;
    char *map = PARSER_NEW(emitter->parser, &emitter->parser->scratch, char,
                           (columns + 1) * (size_t)grid->rows + 1);
    for (size_t row = 0; row < (size_t)grid->rows; row++) {
        memcpy(map + row * (columns + 1), grid->letters + row * columns, columns);
        map[row * (columns + 1) + columns] = '\n';
    }
    emit_word(emitter, "grid");
    emit_open_map(emitter, EMIT_BLOCK);
    emit_entries(emitter, doc_get(store->root, "grid"), NAMES("at", "cell", "height"));
    emit_word(emitter, "map");
    emit_text(emitter, map, DOC_LITERAL);
    emit_close_map(emitter);
}

static void emit_model(emitter_t *emitter, const level_model_t *model) {
    if (model->triangle_count > 0) {
        emit_word(emitter, "model");
        emit_open_map(emitter, EMIT_BLOCK);
        emit_word(emitter, "mesh");
        emit_embedded_mesh(emitter, model->corners, model->colours, NULL, model->triangle_count);
        emit_close_map(emitter);
    }
}

static void emit_hero(emitter_t *emitter, const level_t *level) {
    emit_word(emitter, "hero");
    emit_open_map(emitter, level->hero_model.triangle_count > 0 ? EMIT_BLOCK : EMIT_FLOW);
    emit_word(emitter, "at");
    emit_point(emitter, level->store->hero);
    emit_word(emitter, "yaw");
    emit_float(emitter, level->spawns.start_yaw);
    emit_model(emitter, &level->hero_model);
    emit_close_map(emitter);
}

static void emit_guards(emitter_t *emitter, const level_t *level) {
    const doc_node_t *node =
        doc_items(emitter->parser, doc_get(level->store->root, "guards"), UINT32_MAX);
    if (!node) {
        return;
    }
    emit_word(emitter, "guards");
    emit_open_list(emitter, EMIT_BLOCK);
    for (const level_guard_t *guard = level->guards; node; node = node->next, guard++) {
        emit_open_map(emitter, EMIT_BLOCK);
        emit_entries(emitter, node, NAMES("name", "at", "yaw", "patrol", "tree", "set"));
        emit_model(emitter, &guard->model);
        emit_close_map(emitter);
    }
    emit_close_list(emitter);
}

/* A title that came from a file's name stays with the run, if that name is text. */
static void emit_title(emitter_t *emitter, const level_t *level) {
    if (emit_can_hold(level->english.title)) {
        emit_word(emitter, "title");
        emit_text(emitter, level->english.title, DOC_QUOTED);
    }
}

void emit_level(emitter_t *emitter, const level_t *level) {
    const level_store_t *store = level->store;
    emit_title(emitter, level);
    emit_entries(emitter, store->root, NAMES("notes", "ko", "view", "framing", "versus", "pit"));
    emit_hero(emitter, level);
    emit_guards(emitter, level);
    emit_entries(emitter, store->root, NAMES("trees", "torches", "lanterns", "teleports", "route"));
    if (store->tiles) {
        emit_grid(emitter, store);
    }
    if (level->solids[0].kind != LEVEL_GRID) {
        emit_solids(emitter, store);
    }
}
