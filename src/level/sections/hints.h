/* Hints for mistakes for which the nearest name is no help, such as conditions as other languages
 * have them. */
#ifndef LEVEL_SECTIONS_HINTS_H
#define LEVEL_SECTIONS_HINTS_H

#include "level/yaml/values.h"

/* Each rejects such a mistake, and leaves any other mistake to the parser of conditions. */
void check_condition_wording(parser_t *parser, const doc_node_t *condition);
void check_if_wording(parser_t *parser, const doc_node_t *condition);

/* Rejects a tree that has slipped out of `trees` to the top of the file. */
void check_for_stray_tree(parser_t *parser, const doc_node_t *root);

#endif
