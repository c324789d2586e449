/* The commands, and running a line. */
#include "tui/prompt/commands.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/name_lookup.h"
#include "level/level.h"
#include "platform/file.h"
#include "replay/edit.h"
#include "replay/expect.h"
#include "replay/param_export.h"
#include "replay/record.h"
#include "tui/actions/handlers.h"
#include "view/language.h"

enum {
    MAX_SETTINGS = 16
};

static void go_to(session_t *s, const char *text) {
    double tick = 0;
    if (sc_parse_number(text, &tick, NULL) != SC_OK || tick != floor(tick) || tick < 0 ||
        tick > SC_MAX_TICKS) {
        session_warn(s, tr("A tick is a whole number from 0 to %d."), SC_MAX_TICKS);
    } else {
        playback_go_to(s, (int32_t)tick);
    }
}

static void until(session_t *s, const char *text) {
    sc_condition condition;
    if (session_ok(
            s, sc_condition_parse(text, &replay_level(s->replay)->scope, &condition, &s->error))) {
        playback_go_until(s, &condition);
    }
}

/* NAME=VALUE, as often as it comes, with any spaces. Returns how many, or 0 for a mistake. */
static size_t read_settings(session_t *s, const char *text, sc_setting *settings) {
    size_t count = 0;
    for (; *text && count < MAX_SETTINGS; count++) {
        const int name_length = (int)strcspn(text, " =:");
        const char *value = text + name_length + strspn(text + name_length, " =:");
        const int value_length = (int)strcspn(value, " ");
        const bool ends_in_comma = value_length > 0 && value[value_length - 1] == ',';
        const short_string_t pair =
            short_string_of("%.*s=%.*s", name_length, text, value_length - ends_in_comma, value);
        if (!session_ok(s, sc_setting_parse(pair.text, &settings[count], &s->error))) {
            return 0;
        }
        text = value + value_length + strspn(value + value_length, " ");
    }
    if (*text) {
        session_warn(s, tr("Give at most %d settings at a time."), MAX_SETTINGS);
    }
    return *text ? 0 : count;
}

static void set_over(session_t *s, const char *text, bool whole_run) {
    uint32_t param = 0;
    if (sc_param_find(text, &param, NULL) == SC_OK) {
        sliders_select(s, param);
        s->panel = PANEL_SLIDERS;
        return;
    }
    sc_setting settings[MAX_SETTINGS];
    const size_t count = read_settings(s, text, settings);
    for (size_t i = 0; i < count; i++) {
        whole_run = whole_run || SC_PARAMS[settings[i].param].fixed;
    }
    for (size_t i = 0; i < count; i++) {
        if (!sliders_set(s, settings[i], whole_run)) {
            return;
        }
        sliders_select(s, settings[i].param);
    }
    const short_string_t changes = settings_text((setting_list_t){settings, count});
    if (count > 0 && whole_run) {
        session_tell(s, tr("%s, for the whole run."), changes.text);
    } else if (count > 0) {
        session_tell(s, tr("%s, from tick %d on."), changes.text,
                     replay_seek_target(s->replay) + 1);
    }
}

static void set(session_t *s, const char *text) {
    set_over(s, text, s->sliders.whole_run);
}

static void set_whole_run(session_t *s, const char *text) {
    set_over(s, text, true);
}

static void versus(session_t *s, const char *text) {
    sc_setting settings[MAX_SETTINGS];
    if (!*text) {
        view_versus(s, 0);
    } else if (sc_same_name(text, "off")) {
        view_compare(s, (setting_list_t){0});
    } else {
        const size_t count = read_settings(s, text, settings);
        if (count > 0) {
            view_compare(s, (setting_list_t){settings, count});
        }
    }
}

static short_string_t scope_text(const parsed_expectation_t *read) {
    if (read->quantifier == LEVEL_ALWAYS && read->first == read->last) {
        return short_string_of(tr("at tick %d only"), read->first);
    }
    return short_string_of(tr("%s, ticks %d to %d"), LEVEL_QUANTIFIER_NAMES[read->quantifier],
                           read->first, read->last);
}

static void expect(session_t *s, const char *text) {
    int32_t first = NO_TICK;
    int32_t last = NO_TICK;
    parsed_expectation_t read;
    session_range(s, &first, &last);
    if (!session_ok(s, replay_expect(s->replay, text, first, last, &read, &s->error))) {
        return;
    }
    const short_string_t scope = scope_text(&read);
    if (read.holds) {
        session_tell(s, tr("Added (%s), and this run meets it. :save writes it with the run."),
                     scope.text);
        return;
    }
    const short_string_t advice = short_string_of(
        tr("It holds at tick %d. If once is enough: u, then\n:expect eventually %s"), read.met_at,
        read.condition);
    session_warn(
        s,
        tr("Added (%s), but this run does not meet it, so check will fail. u takes it back.\n%s"),
        scope.text, read.met_at == NO_TICK ? "" : advice.text);
}

/* A path as it would be typed at a shell: perhaps in quotes, perhaps from the home folder. */
static void read_path(const char *text, char path[PATH_MAX]) {
    const size_t length = strlen(text);
    const bool quoted = length > 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
    const char *home = getenv("HOME");
    if (quoted) {
        snprintf(path, PATH_MAX, "%.*s", (int)length - 2, text + 1);
    } else if (home && sc_after_prefix(text, "~/")) {
        snprintf(path, PATH_MAX, "%s%s", home, text + 1);
    } else {
        snprintf(path, PATH_MAX, "%s", text);
    }
}

static short_string_t shell_word(const char *path) {
    short_string_t word = {""};
    FILE *out = fmemopen(word.text, sizeof word.text - 1, "w");
    if (out) {
        fputs(path[0] == '-' ? "./" : "", out);
        text_put_shell(out, path);
        fclose(out);
    }
    return word;
}

/* An empty file, a device or a pipe has nothing to lose. */
static bool holds_other_than_a_level(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0) {
        return false;
    }
    level_t *level = NULL;
    const sc_result result = level_load(path, NULL, &level, NULL);
    level_destroy(level);
    return result != SC_OK;
}

static bool may_save_to(session_t *s, const char *path, unsigned flags) {
    struct stat existing;
    if (level_is_bare(path)) {
        session_warn(s, tr("%s is a name for a mesh or a map. End a run's name in .yaml."), path);
    } else if (holds_other_than_a_level(path)) {
        session_warn(s,
                     tr("%s does not open as a level, so it is not replaced. Choose another name."),
                     path);
    } else if ((flags & FILE_KEEP_EXISTING) && lstat(path, &existing) == 0) {
        session_warn(s, tr("%s already exists. :save! replaces it."), path);
    } else {
        return true;
    }
    return false;
}

static void save_as(session_t *s, const char *text, unsigned flags) {
    char path[PATH_MAX];
    uint32_t left_out = 0;
    read_path(text, path);
    if (!may_save_to(s, path, flags) ||
        !session_ok(s, replay_save(s->replay, path, flags, &left_out, &s->error))) {
        return;
    }
    const short_string_t note = short_string_of(
        tr("Left out %u of the level's expectations: they were written for other input."),
        left_out);
    session_tell(s, tr("Saved ticks 0 to %d. To replay it: sconce check %s%s%s"),
                 replay_saved_end(s->replay), shell_word(path).text, left_out ? "\n" : "",
                 left_out ? note.text : "");
    s->message.is_trouble = saves_list_dropped(s, &replay_level(s->replay)->scope, s->message.text,
                                               sizeof s->message.text) > 0;
    s->message.until = (double)INFINITY;
    /* if that was the level's file, it is no edit */
    file_watch_changed(&s->watch, replay_level(s->replay));
}

static void save(session_t *s, const char *text) {
    save_as(s, text, FILE_KEEP_EXISTING);
}

static void save_over(session_t *s, const char *text) {
    save_as(s, text, 0);
}

static void render(session_t *s, const char *text) {
    if (s->render && sc_same_name(text, "stop")) {
        job_cancel(s->render);
        return;
    }
    if (s->render) {
        session_warn(s, "%s", tr("A render is under way. :render stop ends it."));
        return;
    }
    job_request_t request = job_request_for(s->replay);
    session_range(s, &request.first, &request.last);
    request.picture.guard =
        s->guard < (int32_t)replay_level(s->replay)->scope.guard_count ? s->guard : SC_NO_GUARD;
    if (s->view > VIEW_SIDE) {
        request.picture.view = picture_view(s->view);
    }
    if (session_ok(s, job_request_parse(&request, text, s->replay, &s->error)) &&
        session_ok(s, job_start(s->replay, &request, &s->render, &s->error))) {
        s->progress = job_wait(s->render, 0);
        session_tell(s, tr("Rendering ticks %d to %d in the background."), request.first,
                     request.last);
    }
}

static void tuning(session_t *s, const char *text) {
    int32_t format = PARAM_FORMAT_YAML;
    if (!*text || session_ok(s, sc_choose_name(text, PARAM_FORMAT_NAMES, PARAM_FORMATS, "format",
                                               &format, &s->error))) {
        s->tuning_asked = format;
        s->focus = FOCUS_TUNING;
    }
}

static void plot(session_t *s, const char *text) {
    sc_field field;
    if (session_ok(s, sc_field_find(text, &replay_level(s->replay)->scope, &field, &s->error))) {
        s->plotted = field;
        s->panel = PANEL_PLOT;
    }
}

static void view(session_t *s, const char *text) {
    int32_t kind = 0;
    if (session_ok(s, sc_choose_name(text, VIEW_NAMES, VIEW_KINDS, "view", &kind, &s->error))) {
        s->view = (view_kind_t)kind;
        s->pan_zoom.zoom = 0;
    }
}

static void guard(session_t *s, const char *text) {
    const sc_field_scope *scope = &replay_level(s->replay)->scope;
    int32_t index = SC_NO_GUARD;
    if (scope->guard_count == 0) {
        session_warn(s, "%s", tr("This level has no guards."));
    } else if (!*text || session_ok(s, sc_choose_name(text, scope->guards, scope->guard_count,
                                                      "guard", &index, &s->error))) {
        s->guard = index;
    }
}

static void reload(session_t *s, const char *text) {
    (void)text;
    files_reload(s);
}

static void last(session_t *s, const char *text) {
    char *rest = NULL;
    const size_t age = *text ? strtoul(text, &rest, 10) : 1;
    saves_open_earlier(s, rest && *rest ? 0 : age);
}

static void help(session_t *s, const char *text) {
    (void)text;
    s->focus = FOCUS_HELP;
}

static void quit(session_t *s, const char *text) {
    (void)text;
    s->done = true;
}

// clang-format off
const prompt_command_t COMMANDS[] = {
    {"goto", "TICK", OPERAND_OTHER, go_to, TR_LATER("go to a tick")},
    {"until", "CONDITION", OPERAND_CONDITION, until,
     TR_LATER("run on until it holds: hero.y > 1 and event == land")},
    {"set", "NAME=VALUE", OPERAND_SETTINGS, set,
     TR_LATER("change a parameter; NAME alone finds its slider")},
    {"set!", "NAME=VALUE", OPERAND_SETTINGS, set_whole_run,
     TR_LATER("change it for the whole run, on the same input")},
    {"versus", "[NAME=VALUE]", OPERAND_SETTINGS, versus,
     TR_LATER("run B beside this run, with that value; off ends it")},
    {"plot", "FIELD", OPERAND_FIELD, plot, TR_LATER("plot any field, such as hero.speed")},
    {"tuning", "[yaml|c]", OPERAND_FORMAT, tuning, TR_LATER("the changed values, ready to paste")},
    {"find", "CONDITION", OPERAND_CONDITION, searches_find,
     TR_LATER("search for a way to make it hold, and play that")},
    {"audit", "[stop|off]", OPERAND_OTHER, searches_audit,
     TR_LATER("show reach, traps, falls and heat on the map")},
    {"expect", "CONDITION", OPERAND_CONDITION, expect,
     TR_LATER("check this tick or range; or always, never, eventually")},
    {"save", "PATH", OPERAND_PATH, save, TR_LATER("write the run as one file that replays it")},
    {"save!", "PATH", OPERAND_PATH, save_over, TR_LATER("the same, replacing a file of that name")},
    {"render", "[OPTIONS]", OPERAND_RENDER, render,
     TR_LATER("draw the marked range: --sheet, --view V, -o CLIP.gif")},
    {"here", "", OPERAND_OTHER, command_here,
     TR_LATER("the hero's place, as a level file gives it")},
    {"place", "X,Y,Z", OPERAND_OTHER, command_place, TR_LATER("put the hero there")},
    {"view", "NAME", OPERAND_VIEW, view, TR_LATER("top, side, quarter, follow or sprite")},
    {"guard", "[NAME]", OPERAND_GUARD, guard, TR_LATER("watch that guard, or the most alert")},
    {"reload", "", OPERAND_OTHER, reload, TR_LATER("read the level again, as saving its file does")},
    {"last", "[N]", OPERAND_OTHER, last, TR_LATER("open the newest kept run, or the Nth of ten")},
    {"help", "", OPERAND_OTHER, help, TR_LATER("this help")},
    {"quit", "", OPERAND_OTHER, quit, TR_LATER("quit, and keep your play")},
};
// clang-format on

const size_t COMMAND_COUNT = COUNT_OF(COMMANDS);

/* The start of a name will do, unless it could be either of two. */
const prompt_command_t *command_of(const char *line, const char **rest) {
    line += strspn(line, " :");
    const size_t length = strcspn(line, " ");
    const short_string_t typed = short_string_of("%.*s", (int)length, line);
    const prompt_command_t *found = NULL;
    int32_t matches = 0;
    *rest = line + length + strspn(line + length, " ");
    for (const prompt_command_t *row = COMMANDS; row < COMMANDS + COMMAND_COUNT; row++) {
        if (sc_same_name(row->name, typed.text)) {
            return row;
        }
        if (sc_after_prefix(row->name, typed.text) && !strchr(row->name, '!')) {
            found = row;
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

static void reject_command(session_t *s, const char *line) {
    const short_string_t typed = short_string_of("%.*s", (int)strcspn(line, " "), line);
    sc_suggestion suggestion = {.typed = typed.text};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        sc_suggest(&suggestion, COMMANDS[i].name);
    }
    session_ok(s, sc_unknown_name(&suggestion, "command", &s->error));
}

void command_run(session_t *s, const char *line) {
    char tidy[LINE_BYTES];
    size_t length = (size_t)snprintf(tidy, sizeof tidy, "%s", line + strspn(line, " :"));
    while (length > 0 && tidy[length - 1] == ' ') {
        tidy[--length] = '\0';
    }
    if (s->playback.seek != SEEK_KIND_NONE) {
        playback_interrupt(s);
    }
    const char *rest = NULL;
    const prompt_command_t *row = command_of(tidy, &rest);
    if (length > 0 && strspn(tidy, "0123456789") == length) {
        go_to(s, tidy);
    } else if (row && !*rest && *row->usage && *row->usage != '[') {
        session_warn(s, ":%s %s: %s", row->name, row->usage, tr(row->help));
    } else if (row) {
        row->run(s, rest);
    } else if (length > 0) {
        reject_command(s, tidy);
    }
}
