#include "level/yaml/emit.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "platform/file.h"

enum {
    LINE_WIDTH = 160
};

static int write_out(void *context, unsigned char *bytes, size_t size) {
    emitter_t *emitter = context;
    emitter->size += size;
    return emitter->size <= FILE_MAX_BYTES && fwrite(bytes, 1, size, emitter->stream) == size;
}

/* `made` is what the event's initializer returned. */
static void send(emitter_t *emitter, yaml_event_t *event, int made) {
    if (made && yaml_emitter_emit(&emitter->yaml, event)) {
        return;
    }
    if (emitter->size > FILE_MAX_BYTES) {
        parse_fail(emitter->parser, WHOLE_FILE,
                   "the recording would be over the limit of %d MiB; record a shorter run",
                   FILE_MAX_BYTES >> 20);
    }
    parse_check(
        emitter->parser, WHOLE_FILE,
        SC_FAIL(&emitter->parser->error, SC_IO_FAILED, "cannot write: %s", strerror(errno)));
}

static void release_emitter(void *released) {
    yaml_emitter_delete(released);
}

emitter_t *emit_begin(parser_t *parser, FILE *stream) {
    emitter_t *emitter = PARSER_NEW(parser, &parser->scratch, emitter_t, 1);
    *emitter = (emitter_t){.parser = parser, .stream = stream};
    if (!yaml_emitter_initialize(&emitter->yaml)) {
        parse_fail_memory(parser);
    }
    parser_defer(parser, &parser->scratch, &emitter->yaml, release_emitter);
    yaml_emitter_set_output(&emitter->yaml, write_out, emitter);
    yaml_emitter_set_unicode(&emitter->yaml, 1);
    yaml_emitter_set_width(&emitter->yaml, LINE_WIDTH);
    yaml_event_t event;
    send(emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    send(emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    return emitter;
}

void emit_end(emitter_t *emitter) {
    yaml_event_t event;
    send(emitter, &event, yaml_document_end_event_initialize(&event, 1));
    send(emitter, &event, yaml_stream_end_event_initialize(&event));
}

void emit_open_map(emitter_t *emitter, emit_layout_t layout) {
    yaml_event_t event;
    send(emitter, &event,
         yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
                                             layout == EMIT_FLOW ? YAML_FLOW_MAPPING_STYLE
                                                                 : YAML_BLOCK_MAPPING_STYLE));
}

void emit_close_map(emitter_t *emitter) {
    yaml_event_t event;
    send(emitter, &event, yaml_mapping_end_event_initialize(&event));
}

void emit_open_list(emitter_t *emitter, emit_layout_t layout) {
    yaml_event_t event;
    send(emitter, &event,
         yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                              layout == EMIT_FLOW ? YAML_FLOW_SEQUENCE_STYLE
                                                                  : YAML_BLOCK_SEQUENCE_STYLE));
}

void emit_close_list(emitter_t *emitter) {
    yaml_event_t event;
    send(emitter, &event, yaml_sequence_end_event_initialize(&event));
}

bool emit_can_hold(const char *text) {
    yaml_event_t event = {0};
    const bool made = yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text,
                                                   -1, 1, 1, YAML_ANY_SCALAR_STYLE);
    yaml_event_delete(&event);
    return made;
}

void emit_text(emitter_t *emitter, const char *text, doc_style_t style) {
    static const yaml_scalar_style_t STYLES[] = {[DOC_PLAIN] = YAML_PLAIN_SCALAR_STYLE,
                                                 [DOC_QUOTED] = YAML_DOUBLE_QUOTED_SCALAR_STYLE,
                                                 [DOC_LITERAL] = YAML_LITERAL_SCALAR_STYLE,
                                                 [DOC_FOLDED] = YAML_DOUBLE_QUOTED_SCALAR_STYLE};
    yaml_event_t event;
    send(emitter, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      STYLES[style]));
}

void emit_word(emitter_t *emitter, const char *text) {
    emit_text(emitter, text, DOC_PLAIN);
}

void emit_whole(emitter_t *emitter, int64_t value) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    emit_word(emitter, text);
}

void emit_float(emitter_t *emitter, float value) {
    emit_word(emitter, sc_format_float(value).text);
}

void emit_double(emitter_t *emitter, double value) {
    emit_word(emitter, sc_format_double(value).text);
}

void emit_point(emitter_t *emitter, sc_point point) {
    emit_open_list(emitter, EMIT_FLOW);
    emit_double(emitter, point.x);
    emit_double(emitter, point.y);
    emit_double(emitter, point.z);
    emit_close_list(emitter);
}

/* Brackets suit what has no map inside it, and no paragraphs. */
static bool is_compact(const doc_node_t *node) {
    for (const doc_node_t *child = node->first; child; child = child->next) {
        if (child->kind == DOC_MAP || (child->kind == DOC_LIST && !is_compact(child)) ||
            (child->kind == DOC_TEXT && strlen(child->text) > LINE_WIDTH / 4)) {
            return false;
        }
    }
    return true;
}

void emit_node(emitter_t *emitter, const doc_node_t *node) {
    if (node->kind == DOC_TEXT) {
        emit_text(emitter, node->text, node->style);
    } else if (node->kind == DOC_LIST) {
        emit_open_list(emitter, is_compact(node) ? EMIT_FLOW : EMIT_BLOCK);
        for (const doc_node_t *item = node->first; item; item = item->next) {
            emit_node(emitter, item);
        }
        emit_close_list(emitter);
    } else if (node->kind == DOC_MAP) {
        emit_open_map(emitter, is_compact(node) ? EMIT_FLOW : EMIT_BLOCK);
        for (const doc_node_t *entry = node->first; entry; entry = entry->next) {
            emit_word(emitter, entry->key);
            emit_node(emitter, entry);
        }
        emit_close_map(emitter);
    } else {
        emit_word(emitter, "null");
    }
}
