#include "level/sections/drive.h"

#include "game/events.h"
#include "level/sections/sections.h"

static const double MIN_SPEED = 0.001;

static void read_path(parser_t *parser, const doc_node_t *list, sc_drive_desc *drive) {
    const doc_node_t *first = doc_items(parser, list, SC_MAX_PATH_POINTS);
    if (first && first->kind == DOC_TEXT) {
        parse_fail(parser, first->at,
                   "`path` is a list of offsets; write even one like path: [[0, 3, 0]]");
    }
    sc_vec3 *path = PARSER_NEW(parser, parser->kept, sc_vec3, doc_count(list));
    float *rests = PARSER_NEW(parser, parser->kept, float, doc_count(list));
    bool leads_away = false;
    for (const doc_node_t *item = first; item; item = item->next) {
        const doc_node_t *offset = item;
        if (item->kind == DOC_MAP) {
            doc_check_keys(parser, item, NAMES("at", "wait"));
            offset = doc_need(parser, item, "at", "at: [0, 3, 0]");
            rests[drive->path_count] =
                (float)doc_number_or(parser, item, "wait", 0, SC_MAX_WAIT, 0);
            drive->rest_count = drive->path_count + 1;
        }
        path[drive->path_count] =
            read_vector(parser, offset, -SC_MAX_WORLD_WIDTH, SC_MAX_WORLD_WIDTH);
        leads_away |= vec_length(path[drive->path_count++]) > 0;
    }
    if (!leads_away) {
        parse_fail(parser, list->at,
                   "this `path` goes nowhere; list offsets from where the solid is drawn, like "
                   "[[0, 3, 0]]");
    }
    drive->path = path;
    drive->rests = rests;
}

static void read_move(parser_t *parser, const doc_node_t *map, sc_drive_desc *drive) {
    doc_check_keys(parser, map, NAMES("path", "turn", "speed", "wait", "loop", "while", "hold"));
    const doc_node_t *path = doc_get(map, "path");
    const doc_node_t *loop = doc_get(map, "loop");
    const doc_node_t *condition = doc_get(map, "while");
    if (path) {
        read_path(parser, path, drive);
    }
    drive->turn = (float)doc_number_or(parser, map, "turn", -SC_MAX_TURN, SC_MAX_TURN, 0);
    if (!path && drive->turn == 0) {
        parse_fail(parser, map->at, "this `move` goes nowhere; give it a `path` or a `turn`");
    }
    drive->speed = (float)doc_number_or(parser, map, "speed", MIN_SPEED,
                                        path ? SC_MAX_SOLID_SPEED : SC_MAX_SPIN, 1);
    drive->wait = (float)doc_number_or(parser, map, "wait", 0, SC_MAX_WAIT, 0);
    drive->hold = (float)doc_number_or(parser, map, "hold", 0, SC_MAX_WAIT, 0);
    drive->loop = loop && doc_switch(parser, loop);
    drive->moves_while = condition ? doc_text(parser, condition) : NULL;
    if (!drive->loop && drive->rest_count == drive->path_count && path &&
        drive->rests[drive->rest_count - 1] > 0) {
        parse_fail(
            parser, path->last->at,
            "the last point is the end of the trip; to rest there, give the `move` a `wait`");
    }
    if (drive->hold > 0 && (!condition || drive->loop)) {
        parse_fail(parser, doc_get(map, "hold")->key_at,
                   "`hold` needs a `while`, and no `loop`; to rest at each end, use `wait`");
    }
}

void read_drive(parser_t *parser, const doc_node_t *node, sc_solid_desc *solid) {
    static const char *const RESPONSES[] = {"wait", "crush"};
    const doc_node_t *movable = doc_get(node, "movable");
    const doc_node_t *move = doc_get(node, "move");
    const doc_node_t *condition = doc_get(node, "while");
    const doc_node_t *blocked = doc_get(node, "blocked");
    sc_drive_desc *drive = &solid->drive;
    if (move) {
        read_move(parser, move, drive);
    }
    drive->spin = (float)doc_number_or(parser, node, "spin", -SC_MAX_SPIN, SC_MAX_SPIN, 0);
    drive->present_while = condition ? doc_text(parser, condition) : NULL;
    drive->crushes =
        blocked && doc_choice(parser, blocked, RESPONSES, COUNT_OF(RESPONSES), "blocked") == 1;
    solid->movable =
        (movable && doc_switch(parser, movable)) || move || condition || doc_get(node, "spin");
    const doc_node_t *idle = blocked ? blocked : doc_get(node, "pivot");
    if (idle && !solid->movable) {
        parse_fail(parser, idle->key_at,
                   "`%s` is for a solid that moves; add `move` or `spin`, or remove it", idle->key);
    }
}

/* Solids move before anything else happens in a tick, so there is never an event for them to see.
 */
static void check_while(parser_t *parser, const doc_node_t *map, const sc_field_scope *scope) {
    const doc_node_t *node = map ? doc_get(map, "while") : NULL;
    sc_condition condition;
    if (!node) {
        return;
    }
    parse_check(parser, node->at,
                sc_condition_parse(doc_text(parser, node), scope, &condition, &parser->error));
    for (uint32_t i = 0; i < condition.count; i++) {
        if (sc_field_describe(condition.clauses[i].field)->names == SC_EVENT_NAMES) {
            parse_fail(parser, node->at,
                       "`while` cannot see an event; have a trigger with this `if` set a flag");
        }
    }
}

void check_drive_conditions(const loader_t *loader, const sc_field_scope *scope) {
    const doc_node_t *list = doc_get(loader->root, "solids");
    for (const doc_node_t *item = doc_items(loader->parser, list, MAX_LISTED); item;
         item = item->next) {
        check_while(loader->parser, item, scope);
        check_while(loader->parser, doc_get(item, "move"), scope);
    }
}
