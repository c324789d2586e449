/* What each key does. Adding an action is adding a row. */
#include "tui/actions/actions.h"

#include "view/language.h"

static void open_focus(session_t *s, focus_t next) {
    s->focus = next;
    s->page = s->page_scroll = 0;
    editor_begin(&s->prompt);
    controls_release_all(&s->controls);
}

static void open_prompt(session_t *s, int32_t which) {
    (void)which;
    open_focus(s, FOCUS_PROMPT);
}

static void open_help(session_t *s, int32_t which) {
    (void)which;
    open_focus(s, FOCUS_HELP);
}

static void quit(session_t *s, int32_t which) {
    (void)which;
    s->done = !s->render || !isinf(s->key_press.gap);
    session_warn(s, "%s", tr("A render is under way. q again stops it and quits."));
}

static void zoom_in(session_t *s, int32_t which) {
    view_zoom(s, which + 1);
}

const char *const GROUP_NAMES[ACTION_GROUPS] = {TR_LATER("The hero"), TR_LATER("Time"),
                                                TR_LATER("Looking"), TR_LATER("In the sliders"),
                                                TR_LATER("Other keys")};

// clang-format off
const action_t ACTIONS[] = {
    {GROUP_HERO, {'w', 'a', 's', 'd', PRESS_UP, PRESS_LEFT, PRESS_DOWN, PRESS_RIGHT}, play_move,
     TR_LATER("go; two at once: diagonal"), TR_LATER("move"), WHILE_PLAYING, play_end_move},
    {GROUP_HERO, {'x'}, play_stop, TR_LATER("stop"), TR_LATER("stop"), WHILE_PLAYING, NULL},
    {GROUP_HERO, {'z', 'h'}, play_gait, TR_LATER("walk quietly; crouch"), NULL, 0,
     play_end_gait},
    {GROUP_HERO, {' '}, play_jump, TR_LATER("jump"), TR_LATER("jump"), WHILE_PLAYING,
     play_end_jump},
    {GROUP_HERO, {'n', 'f'}, play_hold, TR_LATER("full jump; hold it, to fly"), NULL, 0, NULL},
    {GROUP_HERO, {PRESS_ENTER, '\''}, play_use, TR_LATER("use; throw a stone"), NULL, 0, NULL},
    {GROUP_HERO, {'e', 't', 'y'}, play_tool, TR_LATER("sword; lantern; dash"), NULL, 0, NULL},
    {GROUP_HERO, {'i', 'j', 'k', 'l', 'c'}, play_aim,
     TR_LATER("aim; c follows the hero"), NULL, 0, NULL},
    {GROUP_HERO, {'o'}, play_autopilot, TR_LATER("back to the autopilot"), NULL, 0, NULL},

    {GROUP_TIME, {'p'}, playback_pause, TR_LATER("pause, or play"), TR_LATER("pause"),
     WHILE_PLAYING, NULL},
    {GROUP_TIME, {'p'}, playback_pause, NULL, TR_LATER("play"), WHILE_PAUSED, NULL},
    {GROUP_TIME, {',', '.'}, playback_step, TR_LATER("a tick back, or on"), TR_LATER("step"),
     WHILE_PAUSED, NULL},
    {GROUP_TIME, {'<', '>'}, playback_leap, TR_LATER("scrub, 15 ticks at a time"), NULL, 0, NULL},
    {GROUP_TIME, {'[', ']'}, seek_event, TR_LATER("last or next event"), TR_LATER("event"),
     WHILE_PAUSED, NULL},
    {GROUP_TIME, {'{', '}'}, seek_trouble, TR_LATER("only refusals, sightings"),
     TR_LATER("trouble"), WHILE_PAUSED, NULL},
    {GROUP_TIME, {PRESS_HOME, PRESS_END}, playback_end, TR_LATER("start, or end"), NULL, 0, NULL},
    {GROUP_TIME, {'(', ')'}, playback_change_speed, TR_LATER("slower, or faster"), NULL, 0, NULL},
    {GROUP_TIME, {'m'}, playback_mark, TR_LATER("mark each end of a range"), NULL, 0, NULL},
    {GROUP_TIME, {'u'}, playback_undo, TR_LATER("undo: the old future again"), NULL, 0, NULL},
    {GROUP_TIME, {'r'}, playback_restart, TR_LATER("restart"), NULL, 0, NULL},

    {GROUP_SLIDERS, {PRESS_UP, PRESS_DOWN}, sliders_choose, TR_LATER("choose a parameter"),
     TR_LATER("choose"), WHILE_SLIDING, NULL},
    {GROUP_SLIDERS, {PRESS_LEFT, PRESS_RIGHT}, sliders_nudge, TR_LATER("change it"),
     TR_LATER("change"), WHILE_SLIDING, NULL},
    {GROUP_SLIDERS, {'/'}, sliders_filter, TR_LATER("filter them by name"), TR_LATER("filter"),
     WHILE_SLIDING, NULL},
    {GROUP_SLIDERS, {PRESS_ENTER}, sliders_span, TR_LATER("from here on, or whole run"),
     TR_LATER("span"), WHILE_SLIDING, NULL},
    {GROUP_SLIDERS, {PRESS_BACKSPACE}, sliders_reset, TR_LATER("back to the file's value"),
     TR_LATER("reset"), WHILE_SLIDING, NULL},

    {GROUP_LOOK, {PRESS_TAB, PRESS_BACK_TAB}, view_cycle, TR_LATER("next panel: sliders, why…"),
     TR_LATER("panel"), WHILE_PLAYING | WHILE_PAUSED | WHILE_SLIDING, NULL},
    {GROUP_LOOK, {'1', '2', '3', '4', '5', '6', '7', '8', '9', '0'}, view_panel,
     TR_LATER("one panel; 9 is the notes"), NULL, 0, NULL},
    {GROUP_LOOK, {PRESS_PAGE_UP, PRESS_PAGE_DOWN}, view_scroll, TR_LATER("scroll the panel"),
     TR_LATER("scroll"), WHILE_READING, NULL},
    {GROUP_LOOK, {'v', 'V'}, view_choose, TR_LATER("view: top, side, 3D, sprite"), TR_LATER("view"),
     WHILE_PLAYING, NULL},
    {GROUP_LOOK, {'b'}, view_versus, TR_LATER("A/B on or off; B: as a ghost"), TR_LATER("end A/B"),
     WHILE_COMPARING, NULL},
    {GROUP_LOOK, {'B'}, view_ghost, NULL, TR_LATER("ghost"),
     WHILE_COMPARING, NULL},
    {GROUP_LOOK, {'g', '@'}, view_actor, TR_LATER("watch the next guard; hero"), NULL, 0, NULL},
    {GROUP_LOOK, {';'}, view_layer, TR_LATER("one layer: fans, routes…"), TR_LATER("layer"),
     WHILE_PAUSED, NULL},
    {GROUP_LOOK, {'-', '+'}, view_zoom, TR_LATER("zoom out, or in"), NULL, 0, NULL},
    {GROUP_LOOK, {'='}, zoom_in, NULL, NULL, 0, NULL},
    {GROUP_LOOK, {'I', 'J', 'K', 'L', 'C'}, view_pan,
     TR_LATER("pan; C follows the hero"), NULL, 0, NULL},

    {GROUP_OTHER, {':'}, open_prompt, TR_LATER("type a command"), TR_LATER("command"),
     WHILE_PAUSED, NULL},
    {GROUP_OTHER, {PRESS_ESCAPE}, view_back, TR_LATER("close a panel; stop a seek"),
     TR_LATER("close"), WHILE_SLIDING, NULL},
    {GROUP_OTHER, {'/'}, sliders_filter, NULL, NULL, 0, NULL},
    {GROUP_OTHER, {'?'}, open_help, TR_LATER("this help"), NULL, 0, NULL},
    {GROUP_OTHER, {'q'}, quit, TR_LATER("quit, and keep your play"), TR_LATER("quit"),
     WHILE_PLAYING | WHILE_PAUSED, NULL},
};
// clang-format on

const size_t ACTION_COUNT = COUNT_OF(ACTIONS);

/* As they are printed on keyboards everywhere, so they are not translated. */
static const struct {
    uint32_t key;
    const char *name;
} KEY_NAMES[] = {
    {' ', "space"},          {PRESS_TAB, "tab"},        {PRESS_BACK_TAB, ""},
    {PRESS_ENTER, "enter"},  {PRESS_ESCAPE, "esc"},     {PRESS_BACKSPACE, "bksp"},
    {PRESS_UP, "↑"},         {PRESS_DOWN, "↓"},         {PRESS_LEFT, "←"},
    {PRESS_RIGHT, "→"},      {PRESS_HOME, "home"},      {PRESS_END, "end"},
    {PRESS_PAGE_UP, "pgup"}, {PRESS_PAGE_DOWN, "pgdn"},
};

static short_string_t key_name(uint32_t key) {
    for (size_t i = 0; i < COUNT_OF(KEY_NAMES); i++) {
        if (KEY_NAMES[i].key == key) {
            return short_string_of("%s", KEY_NAMES[i].name);
        }
    }
    return short_string_of("%c", (char)key);
}

/* Directions are run together in fours. */
short_string_t action_keys(const action_t *row, size_t max) {
    if (row->keys[MAX_KEYS - 1]) {
        return short_string_of("%c … %c", (char)row->keys[0], (char)row->keys[MAX_KEYS - 1]);
    }
    const size_t together = row->keys[DIRECTION_COUNT - 1] ? DIRECTION_COUNT : 1;
    short_string_t keys = {""};
    for (size_t i = 0; i < max && row->keys[i]; i++) {
        const short_string_t name = key_name(row->keys[i]);
        short_string_add(&keys, "%s%s", i > 0 && i % together == 0 && *name.text ? " " : "",
                         name.text);
    }
    return keys;
}
