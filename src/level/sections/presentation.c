/* `title`, `notes`, `ko`, `view` and `framing`: how a level presents itself. */
#include "level/sections/sections.h"

static const level_framing_t DEFAULT_FRAMING = {.offset = {5.6f, 10.8f, 9.6f}, .fov = 30};
static const double MIN_FOV = 1, MAX_FOV = 120; /* degrees */
static const float MIN_CAMERA_DISTANCE = 0.5f;  /* metres from the target */

const char *const LEVEL_VIEW_NAMES[LEVEL_VIEWS] = {"quarter", "follow", "top", "sprite"};

static level_text_t read_text(parser_t *in, const doc_node_t *map, level_text_t words) {
    const doc_node_t *notes = doc_get(map, "notes");
    words.title = doc_text_or(in, doc_get(map, "title"), words.title);
    if (notes && notes->kind == DOC_TEXT) {
        words.notes = &notes->text;
        words.note_count = 1;
    } else if (notes && notes->kind != DOC_NOTHING) {
        const char **paragraphs = PARSER_NEW(in, in->kept, const char *, doc_count(notes));
        words.notes = paragraphs;
        words.note_count = 0;
        for (const doc_node_t *note = doc_items(in, notes, MAX_LISTED); note; note = note->next) {
            if (note->kind != DOC_NOTHING) {
                paragraphs[words.note_count++] = doc_text(in, note);
            }
        }
    }
    return words;
}

static level_framing_t read_framing(const loader_t *load, const doc_node_t *map) {
    parser_t *in = load->in;
    doc_check_keys(in, map, NAMES("target", "offset", "fov"));
    const doc_node_t *target = doc_get(map, "target");
    const doc_node_t *offset = doc_get(map, "offset");
    level_framing_t framing = DEFAULT_FRAMING;
    if (target) {
        framing.fixed = true;
        framing.target = loader_position(load, target);
    }
    if (offset) {
        const sc_point given = doc_point(in, offset);
        framing.offset = vec3((float)given.x, (float)given.y, (float)given.z);
        if (vec_length(framing.offset) < MIN_CAMERA_DISTANCE) {
            parse_fail(in, offset->at, "`offset` puts the lens on its target; move it farther off");
        }
    }
    framing.fov = (float)doc_number_or(in, map, "fov", MIN_FOV, MAX_FOV, (double)framing.fov);
    return framing;
}

void read_presentation(loader_t *load) {
    parser_t *in = load->in;
    level_t *out = load->out;
    const doc_node_t *korean = doc_get(load->root, "ko");
    const doc_node_t *view = doc_get(load->root, "view");
    doc_check_keys(in, korean, NAMES("title", "notes"));
    out->english = read_text(in, load->root, (level_text_t){.title = out->name});
    out->korean = read_text(in, korean, out->english);
    if (view) {
        out->view = (level_view_t)doc_choice(in, view, LEVEL_VIEW_NAMES, LEVEL_VIEWS, "view");
    }
    out->framing = read_framing(load, doc_get(load->root, "framing"));
}
