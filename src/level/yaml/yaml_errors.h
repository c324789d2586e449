/* What YAML makes of common mistakes, turned back into what the writer did. */
#ifndef LEVEL_YAML_YAML_ERRORS_H
#define LEVEL_YAML_YAML_ERRORS_H

#include <yaml.h>

#include "level/yaml/document.h"

#define HOW_TO_WRITE_A_MAP                                                                         \
    tr("use `map: |`, indent every row alike below it, and write _ for a hole at the start of a "  \
       "row")

source_pos_t yaml_position(yaml_mark_t at);

/* For a parser that has failed. `last_key` is the last that it gave, without its value. */
_Noreturn void fail_syntax(parser_t *parser, const yaml_parser_t *yaml, text_cursor_t cursor,
                           const doc_node_t *last_key);

/* Takes the event that starts a scalar, list or map, and gives its anchor or NULL. */
const yaml_char_t *check_node_syntax(parser_t *parser, const yaml_event_t *event);
void check_entry_syntax(parser_t *parser, text_cursor_t cursor, const doc_node_t *entry);

#endif
