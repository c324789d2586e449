/* `hero`: where the run starts. */
#include "level/auto_spawn/auto_spawn.h"
#include "level/grid/tiles.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "level/spawn_check.h"

float read_yaw(parser_t *parser, const doc_node_t *map) {
    const doc_node_t *yaw = doc_get(map, "yaw");
    return yaw ? doc_float(parser, yaw) : 0;
}

_Noreturn static void fail_no_start(const loader_t *loader, source_pos_t at) {
    level_auto_spawns_t spawns = {0};
    level_find_spawns(loader->out, &spawns, NULL);
    parse_fail(loader->parser, at,
               "the hero has no place to start; add `hero: {at: [%s, %s, %s]}`%s",
               sc_format_double(spawns.hero.x).text, sc_format_double(spawns.hero.y).text,
               sc_format_double(spawns.hero.z).text,
               loader->out->store->tiles ? tr(", or an @ in the map") : "");
}

static sc_point chosen_start(parser_t *parser, sc_point place) {
    if (fmax(fabs(place.x), fmax(fabs(place.y), fabs(place.z))) > SC_MAX_WORLD_DISTANCE) {
        parse_fail(parser, WHOLE_FILE,
                   "--hero is past the limit of %d km from the origin; move it nearer",
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
    return place;
}

void read_hero(loader_t *loader) {
    parser_t *parser = loader->parser;
    level_t *out = loader->out;
    const doc_node_t *hero = doc_get(loader->root, "hero");
    doc_check_keys(parser, hero, NAMES("at", "yaw", "model"));
    const doc_node_t *given = doc_get(hero, "at");
    const tile_grid_t *grid = out->store->tiles;
    source_pos_t at = hero ? hero->key_at : loader->root->at;
    sc_point start = {0};
    const bool is_placed = given || (grid && grid->has_hero) || loader->options.has_hero;
    if (given) {
        start = doc_point(parser, given);
        at = given->at;
    } else if (grid && grid->has_hero) {
        start = grid->hero.place;
        at = grid->hero.at;
        out->desc.start_yaw = grid->hero.yaw;
    } else if (!is_placed && !loader->has_start) {
        fail_no_start(loader, at);
    }
    if (loader->options.has_hero) {
        start = chosen_start(parser, loader->options.hero);
        at = WHOLE_FILE;
    }
    if (doc_get(hero, "yaw")) {
        out->desc.start_yaw = read_yaw(parser, hero);
    }
    out->hero_model = read_model(loader, doc_get(hero, "model"));
    if (!is_placed) {
        return;
    }
    out->desc.start = sc_world_local(out->desc.world, start);
    const sc_mover_params body = level_params(out).mover;
    check_spawn(loader, at, tr("the hero"), out->desc.start,
                (capsule_size_t){body.radius, body.height});
}
