/* `hero`: where the run starts. */
#include "level/auto_spawn/auto_spawn.h"
#include "level/grid/tiles.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "level/spawn_check.h"

float read_yaw(parser_t *in, const doc_node_t *map) {
    const doc_node_t *yaw = doc_get(map, "yaw");
    return yaw ? doc_float(in, yaw) : 0;
}

_Noreturn static void fail_no_start(const loader_t *load, source_pos_t at) {
    level_auto_spawns_t spots = {0};
    level_find_spawns(load->out, &spots, NULL);
    parse_fail(load->in, at, "the hero has no place to start; add `hero: {at: [%s, %s, %s]}`%s",
               sc_format_double(spots.hero.x).text, sc_format_double(spots.hero.y).text,
               sc_format_double(spots.hero.z).text,
               load->out->store->tiles ? ", or an @ in the map" : "");
}

static sc_point chosen_start(parser_t *in, sc_point place) {
    if (fmax(fabs(place.x), fmax(fabs(place.y), fabs(place.z))) > SC_MAX_WORLD_DISTANCE) {
        parse_fail(in, WHOLE_FILE,
                   "--hero is past the limit of %d km from the origin; move it nearer",
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
    return place;
}

void read_hero(loader_t *load) {
    parser_t *in = load->in;
    level_t *out = load->out;
    const doc_node_t *hero = doc_get(load->root, "hero");
    doc_check_keys(in, hero, NAMES("at", "yaw", "model"));
    const doc_node_t *given = doc_get(hero, "at");
    const tile_grid_t *grid = out->store->tiles;
    source_pos_t at = hero ? hero->key_at : load->root->at;
    sc_point start = {0};
    if (given) {
        start = doc_point(in, given);
        at = given->at;
    } else if (grid && grid->has_hero) {
        start = grid->hero.place;
        at = grid->hero.at;
        out->layout.start_yaw = grid->hero.yaw;
    } else if (!load->options.has_hero) {
        fail_no_start(load, at);
    }
    if (load->options.has_hero) {
        start = chosen_start(in, load->options.hero);
        at = WHOLE_FILE;
    }
    if (doc_get(hero, "yaw")) {
        out->layout.start_yaw = read_yaw(in, hero);
    }
    out->store->hero = start;
    out->layout.start = sc_world_local(out->world, start);
    out->hero_model = read_model(load, doc_get(hero, "model"));

    const sc_mover_params body = level_params(out).mover;
    check_spawn(load, at, "the hero", out->layout.start,
                (capsule_size_t){body.radius, body.height});
}
