/* A document's nodes as typed values. Each function rejects a node that will not do. */
#ifndef LEVEL_YAML_VALUES_H
#define LEVEL_YAML_VALUES_H

#include "level/yaml/document.h"

/* A list of names that ends with NULL. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Like doc_find, but a null counts as absent. */
const doc_node_t *doc_get(const doc_node_t *map, const char *key);

/* `example` shows the key with a value: "at: [0, 0, 0]". */
const doc_node_t *doc_need(parser_t *parser, const doc_node_t *map, const char *key,
                           const char *example);

/* The first child, to be followed through `next`. A node that is NULL or nothing has none. */
const doc_node_t *doc_items(parser_t *parser, const doc_node_t *list, uint32_t max);
const doc_node_t *doc_entries(parser_t *parser, const doc_node_t *map);
uint32_t doc_count(const doc_node_t *node);

/* What the packer makes of a list, whether or not that was done as it was read. */
const sc_array *doc_packed(parser_t *parser, const doc_node_t *list, const doc_packer_t *packer);

void doc_check_keys(parser_t *parser, const doc_node_t *map, const char *const *keys);

/* For keys that are all known, but may not suit the `chosen` one. */
void doc_allow_keys(parser_t *parser, const doc_node_t *map, const char *const *keys,
                    const char *chosen);

/* Which of some keys a map has. It must have exactly one; `what` is "a solid" or the like. */
uint32_t doc_one_of(parser_t *parser, const doc_node_t *map, const char *const *keys, size_t count,
                    const char *what);

const char *doc_text(parser_t *parser, const doc_node_t *node);

/* For text that may be left out or left empty. `node` may be NULL. */
const char *doc_text_or(parser_t *parser, const doc_node_t *node, const char *usual);

bool doc_is(const doc_node_t *node, const char *word);
bool doc_switch(parser_t *parser, const doc_node_t *node);
uint32_t doc_choice(parser_t *parser, const doc_node_t *node, const char *const *names,
                    size_t count, const char *kind);

double doc_number(parser_t *parser, const doc_node_t *node, double low, double high);
int32_t doc_whole(parser_t *parser, const doc_node_t *node, int32_t low, int32_t high);
float doc_float(parser_t *parser, const doc_node_t *node);

/* The number under a key, or `usual` if there is none. */
double doc_number_or(parser_t *parser, const doc_node_t *map, const char *key, double low,
                     double high, double usual);

/* The first of exactly `count` items; `form` shows them: "[x, z]". */
const doc_node_t *doc_tuple(parser_t *parser, const doc_node_t *list, uint32_t count,
                            const char *form);

/* [x, y, z], within the limit on distance from the origin. */
sc_point doc_point(parser_t *parser, const doc_node_t *node);

/* "#rrggbb" or "#rgb". */
uint32_t doc_colour(parser_t *parser, const doc_node_t *node);

#endif
