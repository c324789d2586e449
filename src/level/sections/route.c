/* `route`: the autopilot's steps. */
#include <string.h>

#include "base/timestep.h"
#include "game/command.h"
#include "level/sections/sections.h"

#define MANNER_KEYS "pace", "wait", "until", "timeout", "yaw", "pitch", "crouch"
#define COMMON_KEYS "to", MANNER_KEYS

static const double MAX_SECONDS = (double)SC_MAX_TICKS / SC_TICK_RATE; /* seconds */

/* A step is of the first kind whose key it has. */
static const struct kind {
    level_step_kind_t kind;
    const char *const *keys;
} KINDS[] = {
    {LEVEL_STEP_JUMP, NAMES("jump", "by", "hold", COMMON_KEYS)},
    {LEVEL_STEP_FLY, NAMES("fly", COMMON_KEYS)},
    {LEVEL_STEP_ATTACK, NAMES("attack", COMMON_KEYS)},
    {LEVEL_STEP_LIGHT, NAMES("light", COMMON_KEYS)},
    {LEVEL_STEP_AIM, NAMES("aim", COMMON_KEYS)},
    {LEVEL_STEP_HIDE, NAMES("hide", "behind", COMMON_KEYS)},
    {LEVEL_STEP_PRESS, NAMES("use", COMMON_KEYS)},
    {LEVEL_STEP_PRESS, NAMES("throw", COMMON_KEYS)},
    {LEVEL_STEP_DASH, NAMES("dash", COMMON_KEYS)},
    {LEVEL_STEP_GO, NAMES("go", MANNER_KEYS)},
    {LEVEL_STEP_TO, NAMES(COMMON_KEYS)},
    {LEVEL_STEP_UNTIL, NAMES("until", COMMON_KEYS)},
    {LEVEL_STEP_WAIT, NAMES("wait", COMMON_KEYS)},
};

static int32_t read_time(parser_t *parser, const doc_node_t *map, const char *key) {
    return to_ticks((float)doc_number_or(parser, map, key, 0, MAX_SECONDS, 0));
}

static int32_t read_guard(const loader_t *loader, const doc_node_t *node) {
    const sc_field_scope *scope = &loader->out->scope;
    return (int32_t)doc_choice(loader->parser, node, scope->guards, scope->guard_count, "guard");
}

static void read_common(const loader_t *loader, const doc_node_t *item, level_step_t *step) {
    parser_t *parser = loader->parser;
    const doc_node_t *to = doc_get(item, "to");
    const doc_node_t *until = doc_get(item, "until");
    const doc_node_t *crouch = doc_get(item, "crouch");
    step->line = item->at.line;
    step->guard = SC_NO_GUARD;
    step->has_to = to != NULL;
    step->to = to ? loader_position(loader, to) : vec3(0, 0, 0);
    step->pace = (float)doc_number_or(parser, item, "pace", 0, 1, 1);
    step->has_yaw = doc_get(item, "yaw") != NULL;
    step->yaw = read_yaw(parser, item);
    step->has_pitch = doc_get(item, "pitch") != NULL;
    step->pitch = read_pitch(parser, item);
    step->crouches = crouch && doc_switch(parser, crouch);
    step->wait_ticks = read_time(parser, item, "wait");
    step->timeout_ticks = read_time(parser, item, "timeout");
    step->has_until = until != NULL;
    if (until) {
        read_condition(loader, until, &step->until);
    }
}

static void read_jump(parser_t *parser, const doc_node_t *item, const doc_node_t *when,
                      level_step_t *step) {
    static const char *const TIMINGS[] = {"now", "late", "early", "air"};
    bool on = false;
    if (sc_parse_switch(doc_text(parser, when), &on, NULL) != SC_OK || !on) {
        step->timing =
            (level_jump_timing_t)doc_choice(parser, when, TIMINGS, COUNT_OF(TIMINGS), "timing");
    }
    if (step->timing == LEVEL_JUMP_LATE || step->timing == LEVEL_JUMP_EARLY) {
        step->by_ticks = doc_whole(parser, doc_need(parser, item, "by", "by: 5"), 0, SC_MAX_TICKS);
    } else {
        doc_allow_keys(parser, item, NAMES("jump", "hold", COMMON_KEYS),
                       step->timing == LEVEL_JUMP_AIR ? "jump: air" : "jump: now");
    }
    step->hold_ticks = read_time(parser, item, "hold");
}

static void read_press(parser_t *parser, const doc_node_t *own, const char *key,
                       level_step_t *step) {
    if (!doc_switch(parser, own)) {
        parse_fail(parser, own->at, "a step presses `%s` once and lets go; write on, or remove it",
                   key);
    }
    while (strcmp(SC_BUTTONS[step->button].name, key) != 0) {
        step->button++;
    }
}

static void read_own(const loader_t *loader, const doc_node_t *item, const char *key,
                     level_step_t *step) {
    parser_t *parser = loader->parser;
    const doc_node_t *own = doc_get(item, key);
    bool on = false;
    switch (step->kind) {
    case LEVEL_STEP_JUMP:
        read_jump(parser, item, own, step);
        break;
    case LEVEL_STEP_GO:
        step->to = loader_position(loader, own);
        step->has_to = true;
        break;
    case LEVEL_STEP_PRESS:
    case LEVEL_STEP_DASH:
        read_press(parser, own, key, step);
        break;
    case LEVEL_STEP_FLY:
        step->fly_ticks = read_time(parser, item, "fly");
        break;
    case LEVEL_STEP_ATTACK:
        if (sc_parse_switch(doc_text(parser, own), &on, NULL) != SC_OK || !on) {
            step->guard = read_guard(loader, own);
        }
        break;
    case LEVEL_STEP_LIGHT:
        step->light_on = doc_switch(parser, own);
        break;
    case LEVEL_STEP_AIM:
        step->has_yaw = !doc_is(own, "auto");
        step->yaw = step->has_yaw ? doc_float(parser, own) : 0;
        break;
    case LEVEL_STEP_HIDE:
        step->guard = read_guard(loader, own);
        step->to = loader_position(loader, doc_need(parser, item, "behind", "behind: [2, 0, 3]"));
        step->has_to = true;
        break;
    default:
        break;
    }
}

static void read_step(const loader_t *loader, const doc_node_t *item, level_step_t *step) {
    parser_t *parser = loader->parser;
    doc_check_keys(parser, item,
                   NAMES("go", "jump", "by", "hold", "fly", "dash", "use", "throw", "attack",
                         "light", "aim", "hide", "behind", COMMON_KEYS));
    for (const struct kind *row = KINDS; row < KINDS + COUNT_OF(KINDS); row++) {
        if (doc_get(item, row->keys[0])) {
            doc_allow_keys(parser, item, row->keys, row->keys[0]);
            step->kind = row->kind;
            read_common(loader, item, step);
            read_own(loader, item, row->keys[0], step);
            return;
        }
    }
    parse_fail(parser, item->at,
               "this step does nothing; give it to, go, jump, fly, dash, use, throw, attack, "
               "light, aim, hide, until or wait");
}

void read_route(loader_t *loader) {
    parser_t *parser = loader->parser;
    const doc_node_t *list = doc_get(loader->root, "route");
    const doc_node_t *item = doc_items(parser, list, MAX_LISTED);
    level_step_t *steps = PARSER_NEW(parser, parser->kept, level_step_t, doc_count(list));
    loader->out->route = steps;
    loader->out->route_count = doc_count(list);
    for (; item; item = item->next) {
        read_step(loader, item, steps++);
    }
}
