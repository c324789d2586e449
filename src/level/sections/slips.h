/* Conditions as other languages would have them, for which the nearest name is no help. */
#ifndef LEVEL_SECTIONS_SLIPS_H
#define LEVEL_SECTIONS_SLIPS_H

#include "level/yaml/values.h"

/* Each refuses such a slip, and leaves any other mistake to the parser of conditions. */
void check_condition_wording(reader *in, const doc_node *condition);
void check_if_wording(reader *in, const doc_node *condition);

#endif
