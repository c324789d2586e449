/* Sends a key to whatever has the keyboard. */
#include "replay/param_export.h"
#include "tui/actions/actions.h"
#include "tui/prompt/commands.h"
#include "tui/screen/screen.h"
#include "view/language.h"

typedef struct binding {
    const action_t *row; /* NULL if the key does nothing */
    int32_t which;
} binding_t;

static binding_t find_exact(uint32_t key, bool sliding) {
    binding_t found = {0};
    for (const action_t *row = ACTIONS; row < ACTIONS + ACTION_COUNT; row++) {
        const bool applies = row->group == GROUP_SLIDERS ? sliding : !found.row;
        for (int32_t i = 0; i < MAX_KEYS && applies; i++) {
            found = row->keys[i] == key ? (binding_t){row, i} : found;
        }
    }
    return found;
}

/* A capital with no use of its own was typed with Caps Lock on. */
static binding_t find_binding(uint32_t key, bool sliding) {
    const binding_t found = find_exact(key, sliding);
    return !found.row && key >= 'A' && key <= 'Z' ? find_exact(key - 'A' + 'a', sliding) : found;
}

static void press(session_t *s, uint32_t key, bool is_repeat) {
    const binding_t found = find_binding(key, s->panel == PANEL_SLIDERS);
    s->key_press =
        (key_press_t){.time = s->now,
                      .gap = key == s->last_key ? s->now - s->key_press.time : (double)INFINITY,
                      .released = s->keys_release && !s->playback.paused};
    s->last_key = key;
    s->offers_last = false;
    if (!found.row ||
        (is_repeat && found.row->group == GROUP_HERO && found.row->press != play_aim)) {
        return;
    }
    if (s->keys_release && found.row->group == GROUP_HERO) {
        s->key_press.gap = (double)INFINITY; /* it is known to be no repeat */
    }
    if (found.row->group != GROUP_HERO || s->message.until < (double)INFINITY) {
        s->message.text[0] = '\0';
    }
    if (s->playback.seek != SEEK_KIND_NONE && found.row->group != GROUP_OTHER) {
        playback_interrupt(s);
    } else {
        found.row->press(s, found.which);
    }
}

static void release(session_t *s, uint32_t key) {
    const binding_t found = find_binding(key, false);
    if (found.row && found.row->release) {
        found.row->release(s, found.which);
    }
}

static void turn_page(session_t *s, int32_t step) {
    if (s->focus == FOCUS_TUNING) {
        s->tuning_asked = (s->tuning_asked + 1) % PARAM_FORMATS;
    }
    s->page = (s->page + HELP_PAGES + step) % HELP_PAGES;
    s->page_scroll = 0;
}

/* The help and the tuning are closed by any key that does not move through them. */
static void read_on(session_t *s, uint32_t key) {
    const int32_t screenful = maxi(s->screen.height - 3, 1);
    switch (key) {
    case PRESS_TAB:
    case PRESS_RIGHT:
    case ' ':
        turn_page(s, 1);
        break;
    case PRESS_BACK_TAB:
    case PRESS_LEFT:
        turn_page(s, -1);
        break;
    case PRESS_UP:
    case PRESS_PAGE_UP:
        s->page_scroll -= key == PRESS_UP ? 1 : screenful;
        break;
    case PRESS_DOWN:
    case PRESS_PAGE_DOWN:
        s->page_scroll += key == PRESS_DOWN ? 1 : screenful;
        break;
    default:
        s->focus = FOCUS_GAME;
        if (key == ':') {
            press(s, key, false);
        }
    }
}

static void type(session_t *s, uint32_t key) {
    if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        prompt_complete(s, key == PRESS_TAB ? 1 : -1);
        return;
    }
    const edit_result_t outcome = editor_key(&s->prompt, key);
    if (outcome != EDIT_GOES_ON) {
        s->focus = FOCUS_GAME;
    }
    if (outcome == EDIT_ENTERED) {
        command_run(s, s->prompt.text);
    }
}

static void handle_key_press(session_t *s, input_kind_t kind, uint32_t key) {
    if (kind == INPUT_RELEASE) {
        release(s, key);
    } else if (s->focus == FOCUS_GAME) {
        press(s, key, kind == INPUT_REPEAT);
    } else if (s->focus == FOCUS_FILTER) {
        sliders_filter_key(s, key);
        if (key == PRESS_LEFT || key == PRESS_RIGHT) {
            press(s, key, false);
        }
    } else if (s->focus != FOCUS_PROMPT) {
        read_on(s, key);
    }
}

static void paste(session_t *s, uint32_t character) {
    if (s->focus == FOCUS_PROMPT) {
        editor_paste(&s->prompt, character);
    } else {
        session_tell(s, "%s",
                     tr("A paste is not taken as keys. To paste a command, press : first."));
    }
}

void handle_key(session_t *s, input_event_t key) {
    const bool is_down = key.kind == INPUT_KEY || key.kind == INPUT_REPEAT;
    if (key.kind == INPUT_PASTE) {
        paste(s, key.key);
    } else if (key.kind == INPUT_FOCUS_LOST) {
        controls_release_all(&s->controls);
    } else if (is_down && key.key == CONTROL('z')) {
        controls_release_all(&s->controls);
        saves_flush(s); /* a stopped job may never be continued */
        s->tty->suspend(s->tty);
    } else if (is_down && s->focus == FOCUS_PROMPT) {
        type(s, key.key);
    } else if (is_down && key.key == CONTROL('c')) {
        s->done = true;
    } else {
        uint32_t latin_keys[MAX_LATIN_KEYS];
        const size_t count = input_latin_keys(key.base_key ? key.base_key : key.key, latin_keys);
        for (size_t i = 0; i < count; i++) {
            handle_key_press(s, key.kind, latin_keys[i]);
        }
    }
}
