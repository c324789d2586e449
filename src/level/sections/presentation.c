/* `title`, `notes`, `ko`, `view` and `framing`: how a level presents itself. */
#include "level/quake/quake.h"
#include "level/sections/sections.h"

static const level_framing_t DEFAULT_FRAMING = {.offset = {5.6f, 10.8f, 9.6f}, .fov = 30};
static const float QUAKE_ROOMINESS = 2; /* of its rooms and speeds, against a usual level's */
static const double MIN_FOV = 1, MAX_FOV = 120; /* degrees */
static const float MIN_CAMERA_DISTANCE = 0.5f;  /* metres from the target */

const char *const LEVEL_VIEW_NAMES[LEVEL_VIEWS] = {"quarter", "follow", "top", "sprite"};

static level_text_t read_text(parser_t *parser, const doc_node_t *map, level_text_t text) {
    const doc_node_t *notes = doc_get(map, "notes");
    text.title = doc_text_or(parser, doc_get(map, "title"), text.title);
    if (notes && notes->kind == DOC_TEXT) {
        text.notes = &notes->text;
        text.note_count = 1;
    } else if (notes && notes->kind != DOC_NOTHING) {
        const char **paragraphs = PARSER_NEW(parser, parser->kept, const char *, doc_count(notes));
        text.notes = paragraphs;
        text.note_count = 0;
        for (const doc_node_t *note = doc_items(parser, notes, MAX_LISTED); note;
             note = note->next) {
            if (note->kind != DOC_NOTHING) {
                paragraphs[text.note_count++] = doc_text(parser, note);
            }
        }
    }
    return text;
}

static level_framing_t read_framing(const loader_t *loader, const doc_node_t *map) {
    parser_t *parser = loader->parser;
    doc_check_keys(parser, map, NAMES("target", "offset", "fov"));
    const doc_node_t *target = doc_get(map, "target");
    const doc_node_t *offset = doc_get(map, "offset");
    level_framing_t framing = DEFAULT_FRAMING;
    if (loader->quake) {
        framing.offset = vec_scale(framing.offset, QUAKE_ROOMINESS);
    }
    if (target) {
        framing.fixed = true;
        framing.target = loader_position(loader, target);
    }
    if (offset) {
        const sc_point given = doc_point(parser, offset);
        framing.offset = vec3((float)given.x, (float)given.y, (float)given.z);
        if (vec_length(framing.offset) < MIN_CAMERA_DISTANCE) {
            parse_fail(parser, offset->at,
                       "`offset` puts the lens on its target; move it farther off");
        }
    }
    framing.fov = (float)doc_number_or(parser, map, "fov", MIN_FOV, MAX_FOV, (double)framing.fov);
    return framing;
}

void read_presentation(loader_t *loader) {
    parser_t *parser = loader->parser;
    level_t *out = loader->out;
    const doc_node_t *korean = doc_get(loader->root, "ko");
    const doc_node_t *view = doc_get(loader->root, "view");
    doc_check_keys(parser, korean, NAMES("title", "notes"));
    out->english = read_text(parser, loader->root, (level_text_t){.title = out->name});
    if (loader->bare && loader->quake) {
        quake_add_notes(loader, &out->english);
    }
    out->desc.title = out->english.title;
    out->korean = read_text(parser, korean, out->english);
    if (view) {
        out->view = (level_view_t)doc_choice(parser, view, LEVEL_VIEW_NAMES, LEVEL_VIEWS, "view");
    }
    out->framing = read_framing(loader, doc_get(loader->root, "framing"));
}
