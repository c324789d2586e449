/* The keys that make a solid move, or come and go. */
#ifndef LEVEL_SECTIONS_DRIVE_H
#define LEVEL_SECTIONS_DRIVE_H

#include "level/loader.h"

#define DRIVE_KEYS "movable", "pivot", "move", "spin", "while", "blocked"

/* Sets its `drive`, and whether it is movable. */
void read_drive(parser_t *parser, const doc_node_t *node, sc_solid_desc *solid);

/* Once all that has fields is known. */
void check_drive_conditions(const loader_t *loader, const sc_field_scope *scope);

#endif
