#include "level/yaml/base64.h"

#include <string.h>

#include "level/yaml/values.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum {
    DIGIT_BITS = 6
};

void *doc_bytes(parser_t *parser, const doc_node_t *node, size_t *size) {
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int8_t value = 0; DIGITS[value]; value++) {
        values[(uint8_t)DIGITS[value]] = value;
    }
    const char *text = doc_text(parser, node);
    uint8_t *bytes = PARSER_NEW(parser, &parser->scratch, uint8_t, strlen(text) / 4 * 3 + 3);
    uint32_t bits = 0;
    uint32_t held = 0;
    for (*size = 0; *text; text++) {
        if (values[(uint8_t)*text] >= 0) {
            bits = bits << DIGIT_BITS | (uint8_t)values[(uint8_t)*text];
            held += DIGIT_BITS;
        } else if (!strchr("= \n", *text)) {
            parse_fail(parser, node->at, "`%s` is not base64; save the recording again", node->key);
        }
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return bytes;
}
