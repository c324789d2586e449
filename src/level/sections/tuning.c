/* `set` and `versus`: parameters by name. */
#include "level/sections/sections.h"

static void fail_nesting(parser_t *parser, const doc_node_t *entry) {
    const doc_node_t *inner = entry->kind == DOC_MAP ? entry->first : NULL;
    if (!inner) {
        return;
    }
    const char *name =
        parser_printf(parser, &parser->scratch, "%.40s.%.40s", entry->key, inner->key);
    uint32_t param = 0;
    if (sc_param_find(entry->key, &param, NULL) != SC_OK) {
        parse_check(parser, inner->key_at, sc_param_find(name, &param, &parser->error));
        parse_fail(parser, entry->key_at,
                   "parameters do not nest; write each name whole, as `%s: %.40s`", name,
                   inner->kind == DOC_TEXT ? inner->text : "VALUE");
    }
}

sc_setting read_setting(parser_t *parser, const doc_node_t *entry) {
    fail_nesting(parser, entry);
    uint32_t param = 0;
    sc_setting setting = {0};
    parse_check(parser, entry->key_at, sc_param_find(entry->key, &param, &parser->error));
    if (entry->kind != DOC_TEXT) {
        parse_fail(parser, entry->key_at, "%s needs one value; write it like `%s: %s`", entry->key,
                   entry->key, sc_setting_text((sc_setting){param, SC_PARAMS[param].initial}).text);
    }
    parse_check(parser, entry->at, sc_setting_read(param, entry->text, &setting, &parser->error));
    return setting;
}

const sc_setting *read_settings(parser_t *parser, const doc_node_t *map, uint32_t *count) {
    sc_setting *settings = PARSER_NEW(parser, parser->kept, sc_setting, doc_count(map));
    *count = 0;
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        settings[(*count)++] = read_setting(parser, entry);
    }
    return settings;
}

void read_tuning(loader_t *loader) {
    level_t *out = loader->out;
    out->versus =
        read_settings(loader->parser, doc_get(loader->root, "versus"), &out->versus_count);
    if (!loader->bare) {
        out->desc.settings =
            read_settings(loader->parser, doc_get(loader->root, "set"), &out->desc.setting_count);
    }
}
