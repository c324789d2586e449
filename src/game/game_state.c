#include "game/game_state.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"

/* ---- The arrays ------------------------------------------------------------------------------ */

enum {
    GAMEPLAY_SECTIONS = 11,
    SECTIONS = 14,
    ARRAY_ALIGNMENT = 8
};

/* One of the state's arrays: where its pointer is in sc_game_state, and how many bytes are in use.
 */
typedef struct section {
    size_t pointer, size;
} section_t;

#define SECTION(member, count)                                                                     \
    { offsetof(sc_game_state, member), (count) * sizeof *((sc_game_state *)0)->member }

static size_t list_sections(const sc_baked_level *level, const sc_state_header *used,
                            sc_state_part part, section_t sections[SECTIONS]) {
    const size_t words = ((size_t)sc_world_solid_count(level->desc->world) + 31) / 32;
    const section_t all[SECTIONS] = {
        SECTION(header, 1),
        SECTION(heroes, used->hero_count),
        SECTION(guards, used->guard_count),
        SECTION(tree_memory, level->guard_slots[used->guard_count].memory),
        SECTION(bodies, used->body_count),
        SECTION(body_states, used->body_count),
        SECTION(solids_off, words),
        SECTION(solids_removed, words),
        SECTION(triggers, level->trigger_count),
        SECTION(flags, level->desc->flag_count),
        SECTION(noises, used->noise_count),
        SECTION(cameras, used->hero_count),
        SECTION(hero_anims, used->hero_count),
        SECTION(guard_anims, used->guard_count),
    };
    memcpy(sections, all, sizeof all);
    return part == SC_GAMEPLAY ? GAMEPLAY_SECTIONS : SECTIONS;
}

static char *start_of(const sc_game_state *game, section_t section) {
    char *start = NULL;
    memcpy(&start, (const char *)game + section.pointer, sizeof start);
    return start;
}

static sc_state_header when_full(const sc_baked_level *level) {
    return (sc_state_header){.hero_count = level->capacity.heroes,
                             .guard_count = level->guard_capacity,
                             .body_count = level->movable_count + level->capacity.added_solids,
                             .noise_count = level->capacity.noises};
}

size_t sc_game_state_max_size(const sc_baked_level *level, sc_state_part part) {
    const sc_state_header full = when_full(level);
    section_t sections[SECTIONS];
    size_t size = 0;
    for (size_t i = 0, count = list_sections(level, &full, part, sections); i < count; i++) {
        size += sections[i].size;
    }
    return size;
}

static size_t block_size(const sc_baked_level *level) {
    return sc_game_state_max_size(level, SC_WHOLE_STATE) + (size_t)SECTIONS * ARRAY_ALIGNMENT;
}

static bool make_body_tree(sc_game_state *game, uint32_t capacity) {
    const sc_baked_level *level = game->level;
    sc_aabb *boxes = calloc(level->movable_count + 1, sizeof *boxes);
    for (uint32_t i = 0; boxes != NULL && level->movable_count > 0 && i < level->desc->solid_count;
         i++) {
        if (level->body_of_solid[i] >= 0) {
            boxes[level->body_of_solid[i]] = level->desc->solids[i].box;
        }
    }
    const bool made =
        boxes != NULL && sc_box_tree_init(&game->body_tree, capacity, boxes, level->movable_count);
    free(boxes);
    return made;
}

sc_result sc_game_state_init(sc_game_state *game, const sc_baked_level *level, sc_error *error) {
    const sc_state_header full = when_full(level);
    const uint32_t reports = level->guard_slots[level->guard_capacity].first_report;
    char *block = calloc(1, block_size(level));
    *game = (sc_game_state){.level = level, .params = level->params, .header = (void *)block};
    game->reports = calloc(reports + 1, sizeof *game->reports);
    if (block == NULL || game->reports == NULL || !make_body_tree(game, full.body_count) ||
        sc_log_init(&game->log, full.hero_count, full.guard_count, error) != SC_OK) {
        sc_game_state_release(game);
        return SC_NO_MEMORY(error);
    }
    section_t sections[SECTIONS];
    for (size_t i = 0, count = list_sections(level, &full, SC_WHOLE_STATE, sections); i < count;
         i++) {
        memcpy((char *)game + sections[i].pointer, &block, sizeof block);
        block += (sections[i].size + ARRAY_ALIGNMENT - 1) / ARRAY_ALIGNMENT * ARRAY_ALIGNMENT;
    }
    return SC_OK;
}

void sc_game_state_release(sc_game_state *game) {
    free(game->header);
    free(game->reports);
    sc_box_tree_release(&game->body_tree);
    sc_log_release(&game->log);
    *game = (sc_game_state){0};
}

static size_t reports_size(const sc_game_state *game) {
    return game->level->guard_slots[game->header->guard_count].first_report * sizeof *game->reports;
}

void sc_game_state_clear(sc_game_state *game) {
    memset(game->reports, 0, reports_size(game));
    memset(game->header, 0, block_size(game->level));
    sc_log_clear(&game->log);
}

void sc_game_state_copy(sc_game_state *to, const sc_game_state *from) {
    memcpy(to->header, from->header, block_size(from->level));
    memcpy(to->reports, from->reports, reports_size(from));
    sc_box_tree_copy(&to->body_tree, &from->body_tree);
    sc_log_copy(&to->log, &from->log);
    to->params = from->params;
}

size_t sc_game_state_pack(const sc_game_state *game, sc_state_part part, void *bytes) {
    section_t sections[SECTIONS];
    size_t size = 0;
    for (size_t i = 0, count = list_sections(game->level, game->header, part, sections); i < count;
         i++) {
        memcpy((char *)bytes + size, start_of(game, sections[i]), sections[i].size);
        size += sections[i].size;
    }
    return size;
}

void sc_game_state_unpack(sc_game_state *game, sc_state_part part, const void *bytes) {
    const char *next = bytes;
    section_t sections[SECTIONS];
    memcpy(game->header, bytes, sizeof *game->header);
    for (size_t i = 0, count = list_sections(game->level, game->header, part, sections); i < count;
         i++) {
        memcpy(start_of(game, sections[i]), next, sections[i].size);
        next += sections[i].size;
    }
    sc_game_state_note_bodies(game);
}

void sc_game_state_note_bodies(sc_game_state *game) {
    for (uint32_t i = 0; i < game->header->body_count; i++) {
        sc_game_state_note_body(game, i);
    }
    sc_box_tree_refit(&game->body_tree);
}

/* ---- Hashes ---------------------------------------------------------------------------------- */

uint64_t sc_game_state_checksum(const sc_game_state *game) {
    section_t sections[SECTIONS];
    uint64_t hash = 0;
    for (size_t i = 0, count = list_sections(game->level, game->header, SC_GAMEPLAY, sections);
         i < count; i++) {
        hash = sc_hash(hash, start_of(game, sections[i]), sections[i].size);
    }
    return hash;
}

static uint64_t mix_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double number = numbers[i] == 0 ? 0 : numbers[i]; /* without the sign of a zero */
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        hash = sc_mix64(hash + bits + 1);
    }
    return hash;
}

static uint64_t mix_pose(uint64_t hash, const sc_game_state *game, sc_vec3 place, float yaw) {
    const sc_point at = sc_world_point(game->level->desc->world, place);
    const double numbers[] = {at.x, at.y, at.z, (double)yaw};
    return mix_numbers(hash, numbers, COUNT_OF(numbers));
}

/* Recordings hold these, so the list and its order change only with SC_SIMULATION_VERSION. */
uint64_t sc_game_state_hash(const sc_game_state *game) {
    uint64_t hash = 0;
    for (const sc_hero *hero = game->heroes; hero < game->heroes + game->header->hero_count;
         hero++) {
        const double numbers[] = {(double)hero->velocity.x,
                                  (double)hero->velocity.y,
                                  (double)hero->velocity.z,
                                  hero->mode,
                                  hero->zone,
                                  hero->vitals.health,
                                  hero->vitals.battery,
                                  hero->lit,
                                  (double)hero->aim.yaw,
                                  (double)hero->aim.pitch};
        if (hero->slot.present) {
            hash = mix_pose(hash, game, hero->mover.foot, hero->mover.yaw);
            hash = mix_numbers(hash, numbers, COUNT_OF(numbers));
        }
    }
    for (const sc_guard *guard = game->guards; guard < game->guards + game->header->guard_count;
         guard++) {
        const double numbers[] = {guard->mode, guard->perception.sees,
                                  (double)guard->perception.seen_time};
        if (guard->slot.present) {
            hash = mix_pose(hash, game, guard->mover.foot, guard->mover.yaw);
            hash = mix_numbers(hash, numbers, COUNT_OF(numbers));
        }
    }
    for (const sc_body *body = game->bodies; body < game->bodies + game->header->body_count;
         body++) {
        hash = body->on ? mix_pose(hash, game, body->position, body->yaw) : hash;
    }
    for (uint32_t i = 0; i < game->level->desc->flag_count; i++) {
        hash = mix_numbers(hash, &(double){game->flags[i]}, 1);
    }
    return hash;
}

/* ---- Looking things up ----------------------------------------------------------------------- */

sc_query_world sc_game_state_query_world(const sc_game_state *game) {
    const sc_box_tree *body_tree = game->header->body_count > 0 ? &game->body_tree : NULL;
    return (sc_query_world){game->level->desc->world, game->solids_off,          game->bodies,
                            game->header->body_count, game->level->shapes.items, body_tree};
}

sc_mover *sc_game_state_mover(const sc_game_state *game, int32_t actor) {
    if (actor >= 0) {
        const bool is_used = (uint32_t)actor < game->header->guard_count;
        return is_used && game->guards[actor].slot.present ? &game->guards[actor].mover : NULL;
    }
    const uint32_t slot = sc_hero_slot(actor);
    const bool is_used = slot < game->header->hero_count;
    return is_used && game->heroes[slot].slot.present ? &game->heroes[slot].mover : NULL;
}

const char *sc_actor_name(const sc_baked_level *level, int32_t actor) {
    return actor >= 0 ? level->scope.guards[actor] : SC_HERO_NAMES[sc_hero_slot(actor)];
}

int32_t sc_game_state_body(const sc_game_state *game, int32_t solid) {
    const sc_baked_level *level = game->level;
    const uint32_t own = sc_world_solid_count(level->desc->world);
    if (solid < 0 || (uint32_t)solid < own) {
        return solid >= 0 && level->movable_count > 0 ? level->body_of_solid[solid] : -1;
    }
    const uint32_t body = (uint32_t)solid - own + level->movable_count;
    return body < game->header->body_count ? (int32_t)body : -1;
}

bool sc_game_state_has_solid(const sc_game_state *game, int32_t solid) {
    const int32_t body = sc_game_state_body(game, solid);
    if (body >= 0) {
        return game->body_states[body].slot.present;
    }
    return (uint32_t)solid < sc_world_solid_count(game->level->desc->world) &&
           !bit_is_set(game->solids_removed, (uint32_t)solid);
}

bool sc_game_state_solid_is_on(const sc_game_state *game, int32_t solid) {
    const int32_t body = sc_game_state_body(game, solid);
    return body >= 0 ? game->bodies[body].on != 0
                     : sc_game_state_has_solid(game, solid) &&
                           !bit_is_set(game->solids_off, (uint32_t)solid);
}

const sc_node_report *sc_game_state_reports(const sc_game_state *game, uint32_t guard) {
    return game->reports + game->level->guard_slots[guard].first_report;
}

const sc_bt *sc_game_state_tree(const sc_game_state *game, uint32_t guard) {
    return sc_guard_defs_tree(game->level->guard_defs, game->guards[guard].kind);
}

sc_patrol_path sc_game_state_patrol(const sc_game_state *game, uint32_t guard) {
    return sc_guard_defs_patrol(game->level->guard_defs, &game->guards[guard]);
}

sc_params sc_game_state_guard_params(const sc_game_state *game, uint32_t guard) {
    return sc_guard_params_for(
        sc_guard_defs_desc(game->level->guard_defs, game->guards[guard].kind), &game->params);
}

static bool is_more_alert(const sc_guard *a, const sc_guard *b) {
    return a->mode != b->mode ? a->mode > b->mode : a->perception.distance < b->perception.distance;
}

int32_t sc_game_state_most_alert(const sc_game_state *game) {
    const sc_guard *guards = game->guards;
    int32_t found = SC_NO_GUARD;
    for (int32_t i = 0; i < (int32_t)game->header->guard_count; i++) {
        if (guards[i].slot.present &&
            (found == SC_NO_GUARD || is_more_alert(&guards[i], &guards[found]))) {
            found = i;
        }
    }
    return found;
}
