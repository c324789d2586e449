#include "level/yaml/yaml_errors.h"

#include <string.h>

#include "base/name_lookup.h"

#define USE_NOT                                                                                    \
    TR_LATER("a leading ! is a YAML tag, not a negation; use `not`, as {not: {if: spotted}}, or "  \
             "quote it")

/* What a web page, and a Korean or Japanese keyboard, can put in place of a space. */
enum {
    NO_BREAK_SPACE = 0xa0,
    WIDE_SPACE = 0x3000
};

source_pos_t yaml_position(yaml_mark_t at) {
    return (source_pos_t){(uint32_t)at.line + 1, (uint32_t)at.column + 1};
}

/* libyaml gives only a byte offset for these, which may be inside the character at fault. */
_Noreturn static void fail_encoding(parser_t *parser, const yaml_parser_t *yaml,
                                    text_cursor_t cursor) {
    if (!cursor.wide && memchr(cursor.bytes, 0, cursor.size)) {
        parse_fail(parser, cursor.at,
                   "this is not text, nor a kind of mesh that is known; give a level "
                   "file saved as UTF-8, a mesh or a map");
    }
    source_pos_t at = cursor.at;
    while (cursor.offset <= yaml->problem_offset && cursor_peek(&cursor) != CURSOR_END) {
        at = cursor.at;
        const bool is_foreign = cursor_next(&cursor) > 0x7f;
        if (is_foreign && cursor.offset == yaml->problem_offset &&
            strstr(yaml->problem, "trailing")) {
            break;
        }
    }
    if (strstr(yaml->problem, "control")) {
        parse_fail(parser, at,
                   "control character U+%04X; remove it, and save the file as UTF-8 text",
                   (unsigned)yaml->problem_value);
    }
    parse_fail(parser, at,
               "this is not UTF-8, but perhaps CP949 or Latin-1; save the file as UTF-8");
}

static bool is_false_space(int32_t letter) {
    return letter == NO_BREAK_SPACE || letter == WIDE_SPACE;
}

static void fail_false_spaces(parser_t *parser, text_cursor_t cursor, uint32_t first_line,
                              uint32_t last_line) {
    cursor = cursor_at(cursor, (source_pos_t){first_line, 1});
    for (int32_t letter = 0; cursor.at.line <= last_line && letter != CURSOR_END;) {
        const source_pos_t at = cursor.at;
        letter = cursor_next(&cursor);
        if (is_false_space(letter)) {
            parse_fail(parser, at, "U+%04X only looks like a space; type a plain one",
                       (unsigned)letter);
        }
    }
}

/* The parser takes such a comment for text, and fails on its line or the next. */
static void fail_slashed_comment(parser_t *parser, text_cursor_t cursor, uint32_t last_line) {
    for (uint32_t line = last_line - 1; line <= last_line; line++) {
        cursor = cursor_at(cursor, (source_pos_t){line, 1});
        cursor_skip_blanks(&cursor);
        text_cursor_t rest = cursor;
        if (cursor_next(&rest) == '/' && (cursor_peek(&rest) == '/' || cursor_peek(&rest) == '*')) {
            parse_fail(parser, cursor.at,
                       "a comment cannot start with a slash, even in JSON; use #");
        }
    }
}

static bool is_blank(int32_t letter) {
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == CURSOR_END;
}

/* Moves past a line, and rejects a `key: #value` in it. */
static void fail_hashed_value(parser_t *parser, text_cursor_t *cursor) {
    source_pos_t word_at = cursor->at;
    int32_t last = ' ';
    int32_t last_seen = ' '; /* not counting blanks */
    int32_t quote = 0;
    bool in_comment = false;
    while (last != '\n' && last != CURSOR_END) {
        const source_pos_t at = cursor->at;
        const int32_t letter = cursor_next(cursor);
        const bool starts_word = is_blank(last) || last == '{' || last == '[' || last == ',';
        if (quote || in_comment) {
            quote = letter == quote ? 0 : quote;
        } else if (letter == '#' && is_blank(last)) {
            if (last_seen == ':' && !is_blank(cursor_peek(cursor))) {
                parse_fail(parser, word_at,
                           "this key has no value, since a # starts a comment; quote the colour, "
                           "as \"#c03020\"");
            }
            in_comment = true;
        } else if (starts_word && !is_blank(letter)) {
            word_at = at;
            quote = letter == '"' || letter == '\'' ? letter : 0;
        }
        last = letter;
        last_seen = is_blank(letter) ? last_seen : letter;
    }
}

static bool mentions(const char *text, const char *part) {
    return text && strstr(text, part);
}

/* Inside braces a comment takes the closing brace with it, and the parser fails lines later. */
static void fail_lost_brace(parser_t *parser, const yaml_parser_t *yaml, text_cursor_t cursor,
                            source_pos_t last_key) {
    const bool names_start = mentions(yaml->context, "flow");
    if (!names_start && yaml->flow_level == 0) {
        return;
    }
    const uint32_t start = yaml_position(yaml->context_mark).line;
    cursor = cursor_at(
        cursor, (source_pos_t){names_start && start < last_key.line ? start : last_key.line, 1});
    while (cursor.at.line <= yaml_position(yaml->problem_mark).line &&
           cursor_peek(&cursor) != CURSOR_END) {
        fail_hashed_value(parser, &cursor);
    }
}

static const char *advice_for(const yaml_parser_t *yaml) {
    if (mentions(yaml->problem, "invalid Unicode")) {
        return tr(
            "the escape is half of a pair, or no character at all; type the character itself");
    }
    if (mentions(yaml->context, "quoted")) {
        return tr("close the quotes, and write \\\\ or / for a backslash inside them");
    }
    if (mentions(yaml->problem, "':'")) {
        return tr("write `key: value`, with a space after the colon");
    }
    if (mentions(yaml->context, "flow")) {
        return tr("look for a missing comma or bracket");
    }
    if (mentions(yaml->problem, "mapping values")) {
        return tr("check the indentation, and quote any text that holds a colon");
    }
    return tr("check the indentation, and quote any text that starts with a sign");
}

/* A row that starts with # and is indented too little reads as a comment, so the parser fails only
 * at a later one. */
static source_pos_t first_outdented_row(text_cursor_t cursor, uint32_t key_line,
                                        source_pos_t failed_at) {
    uint32_t margin = 0;
    for (uint32_t line = key_line + 1; line < failed_at.line; line++) {
        cursor = cursor_at(cursor, (source_pos_t){line, 1});
        cursor_skip_blanks(&cursor);
        if (cursor_peek(&cursor) == '\n') {
            continue;
        }
        if (cursor.at.column < margin) {
            return cursor.at;
        }
        margin = margin ? margin : cursor.at.column;
    }
    return failed_at;
}

static void fail_stray_braces(parser_t *parser, const yaml_parser_t *yaml, text_cursor_t cursor) {
    const text_cursor_t start = cursor_at(cursor, yaml_position(yaml->context_mark));
    if (mentions(yaml->context, "simple key") && cursor_peek(&start) == '{') {
        parse_fail(
            parser, start.at,
            "keys in braces cannot join the keys above; drop the braces, and give each key a "
            "line of its own");
    }
}

void fail_syntax(parser_t *parser, const yaml_parser_t *yaml, text_cursor_t cursor,
                 const doc_node_t *last_key) {
    if (yaml->error == YAML_MEMORY_ERROR) {
        parse_fail_memory(parser);
    }
    if (yaml->error == YAML_READER_ERROR) {
        fail_encoding(parser, yaml, cursor);
    }
    const source_pos_t at = yaml_position(yaml->problem_mark);
    fail_lost_brace(parser, yaml, cursor, last_key->key_at);
    const text_cursor_t culprit = cursor_at(cursor, at);
    if (cursor_peek(&culprit) == '\t') {
        parse_fail(parser, at, "a tab cannot indent YAML; use spaces");
    }
    if (cursor_peek(&culprit) == '`') {
        parse_fail(parser, at,
                   "YAML cannot start with a backtick; remove any ``` lines, or quote the text");
    }
    fail_false_spaces(parser, cursor, at.line - 1, at.line);
    fail_slashed_comment(parser, cursor, at.line);
    if (mentions(yaml->context, " tag")) {
        parse_fail(parser, yaml_position(yaml->context_mark), USE_NOT);
    }
    if (sc_same_name(last_key->key, "map") && at.column > last_key->key_at.column) {
        parse_fail(parser, first_outdented_row(cursor, last_key->key_at.line, at),
                   "this does not read as a row of the map; %s", HOW_TO_WRITE_A_MAP);
    }
    fail_stray_braces(parser, yaml, cursor);
    if (yaml->context) {
        parse_fail(parser, at, "%s, %s that starts on line %u; %s", yaml->problem, yaml->context,
                   yaml_position(yaml->context_mark).line, advice_for(yaml));
    }
    parse_fail(parser, at, "this does not read as YAML (%s); %s", yaml->problem, advice_for(yaml));
}

/* Standard tags, such as the !!binary that some writers add, change nothing. */
static void check_tag(parser_t *parser, const yaml_event_t *event, const yaml_char_t *tag) {
    if (tag && tag[0] == '!') {
        parse_fail(parser, yaml_position(event->start_mark), USE_NOT);
    }
}

const yaml_char_t *check_node_syntax(parser_t *parser, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        check_tag(parser, event, event->data.scalar.tag);
        return event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        check_tag(parser, event, event->data.sequence_start.tag);
        return event->data.sequence_start.anchor;
    default:
        check_tag(parser, event, event->data.mapping_start.tag);
        return event->data.mapping_start.anchor;
    }
}

static bool starts_falsely(const char *text) {
    const text_cursor_t start = cursor_open(text, strnlen(text, 4));
    return is_false_space(cursor_peek(&start));
}

void check_entry_syntax(parser_t *parser, text_cursor_t cursor, const doc_node_t *entry) {
    const char *key = entry->key;
    if (starts_falsely(key) ||
        (entry->kind == DOC_TEXT && entry->style == DOC_PLAIN && starts_falsely(entry->text))) {
        fail_false_spaces(parser, cursor, entry->key_at.line, entry->at.line);
    }
    if (entry->kind != DOC_NOTHING || entry->text[0] || !key[0]) {
        return;
    }
    if (!key[strspn(key, "0123456789")]) {
        parse_fail(parser, entry->key_at,
                   "the comma before %.40s splits a number in two; use a decimal point, as in 0.25",
                   key);
    }
    if (strchr(key, ':') || strchr(key, '=')) {
        parse_fail(parser, entry->key_at,
                   "\"%.80s\" reads as one word; write `key: value`, with a space after the colon",
                   key);
    }
    if (sc_same_name(key, "colour")) {
        parse_fail(
            parser, entry->key_at,
            "`colour` has no value, since a # starts a comment; quote the colour, as \"#c03020\"");
    }
}
