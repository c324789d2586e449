/* The readers of a level file's sections, in the order that they depend on each other. */
#ifndef LEVEL_SECTIONS_SECTIONS_H
#define LEVEL_SECTIONS_SECTIONS_H

#include "level/loader.h"

enum {
    MAX_LISTED = 65536 /* items in a list that has no limit of its own */
};

void read_world(loader_t *loader);        /* solids, grid, origin, pit */
void read_presentation(loader_t *loader); /* title, notes, ko, view, framing */
void read_tuning(loader_t *loader);       /* set, versus */
void read_hero(loader_t *loader);
void read_guards(loader_t *loader);
void read_props(loader_t *loader);    /* torches, lanterns, teleports */
void read_triggers(loader_t *loader); /* and flags */
void read_input(loader_t *loader);    /* and ticks, hashes, simulation, capacity */

/* These hold conditions, which can be read only once all that has fields is known. */
void read_trees(loader_t *loader);
void check_trigger_conditions(const loader_t *loader);
void read_route(loader_t *loader);
void read_expectations(loader_t *loader);
void read_audit(loader_t *loader);

/* Puts a recording's input, ticks and expectations in place of the level's own. */
void use_recording(loader_t *loader, const level_t *recording);
void copy_input(loader_t *loader, const level_t *recording);

extern const doc_packer_t TRIANGLE_PACKER, INPUT_PACKER, HASH_PACKER;

/* The pieces that several sections share. */
const sc_setting *read_settings(parser_t *parser, const doc_node_t *map, uint32_t *count);
sc_setting read_setting(parser_t *parser, const doc_node_t *entry);
void read_condition(const loader_t *loader, const doc_node_t *node, sc_condition *condition);

/* For a condition that is part of the game, and so cannot name what only a recording spawns. */
void check_game_condition(const loader_t *loader, const doc_node_t *node);
sc_field_scope game_scope(const loader_t *loader);

int32_t read_flag_value(parser_t *parser, const doc_node_t *node);
sc_vec3 read_vector(parser_t *parser, const doc_node_t *node, double low, double high);
float read_yaw(parser_t *parser, const doc_node_t *map);
float read_pitch(parser_t *parser, const doc_node_t *map);

/* The first item of a list of places, which must not be one bare place. */
const doc_node_t *place_items(parser_t *parser, const doc_node_t *list);

#endif
