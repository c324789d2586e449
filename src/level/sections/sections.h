/* The readers of a level file's sections, in the order that they depend on each other. */
#ifndef LEVEL_SECTIONS_SECTIONS_H
#define LEVEL_SECTIONS_SECTIONS_H

#include "level/loader.h"

enum {
    MOST_LISTED = 65536 /* items in a list that has no limit of its own */
};

void read_world(draft *load);  /* solids, grid, pit */
void read_looks(draft *load);  /* title, notes, ko, view, framing */
void read_script(draft *load); /* set, versus, ticks, input, hashes, simulation */
void read_hero(draft *load);
void read_guards(draft *load); /* and trees */
void read_props(draft *load);  /* torches, lanterns, teleports */
void read_route(draft *load);
void read_expectations(draft *load);

/* Puts a recording's input, ticks and expectations in place of the level's own. */
void take_replay(draft *load, const level *recording);

extern const doc_packer TRIANGLE_PACKER, INPUT_PACKER, HASH_PACKER;

/* The pieces that several sections share. */
const sc_setting *read_settings(reader *in, const doc_node *map, uint32_t *count);
void read_condition(const draft *load, const doc_node *node, sc_condition *condition);
const sc_tree *read_tree(const draft *load, const doc_node *root);
float read_yaw(reader *in, const doc_node *map);
float read_pitch(reader *in, const doc_node *map);

/* A list of [x, y, z], with room for `spare` more. */
sc_vec3 *read_places(const draft *load, const doc_node *list, size_t spare);

#endif
