/* JSON writes a character beyond U+FFFF as a pair of \u escapes, which libyaml rejects. */
#ifndef LEVEL_YAML_SURROGATES_H
#define LEVEL_YAML_SURROGATES_H

#include "level/text_cursor.h"

/* The text with each such pair inside double quotes as one \U escape. All that is outside those
 * quotes keeps its line and column. A copy, if one is needed, is in the parser's scratch arena. */
text_cursor_t join_surrogates(parser_t *parser, text_cursor_t cursor);

#endif
