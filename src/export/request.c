/* Reading render's options. */
#include "export/request.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "base/scalar.h"
#include "view/text.h"

enum {
    MAX_THREADS = 256,
    FIRST_LONG_CODE = 256, /* what getopt_long gives for the first option; the rest follow */

    /* A command line has these among the options that all commands share. */
    TYPED_TICKS = JOB_OPTIONS,
    TYPED_GUARD,
    TYPED_OPTIONS
};

static const struct {
    const char *name;
    char letter;
    const char *value, *help;
} OPTIONS[TYPED_OPTIONS] = {JOB_OPTION_ROWS{"ticks", 0, "A:B", NULL}, {"guard", 0, "NAME", NULL}};

job_request_t job_request_for(const replay_t *replay) {
    return (job_request_t){.picture = {.view = replay_level(replay)->view, .guard = SC_NO_GUARD},
                           .last = replay_end(replay)};
}

bool job_request_streams(const job_request_t *request) {
    return strcmp(request->folder, "-") == 0;
}

/* Reads a whole number within limits that ends at one of the characters `ends`, or with none at the
 * end of the text. Gives what follows, or NULL. */
static const char *read_count(const char *text, const char *ends, int32_t low, int32_t high,
                              int32_t *count) {
    char *rest = NULL;
    const long value = text && *text >= '0' && *text <= '9' ? strtol(text, &rest, 10) : -1;
    if (!rest || value < low || value > high || (*rest ? !strchr(ends, *rest) : *ends != '\0')) {
        return NULL;
    }
    *count = (int32_t)value;
    return *rest ? rest + 1 : rest;
}

static sc_result set_count(job_option_t option, const char *text, int32_t high, int32_t *count,
                           sc_error *error) {
    return read_count(text, "", 1, high, count)
               ? SC_OK
               : SC_FAIL(error, SC_OUT_OF_RANGE,
                         "--%s takes a whole number from 1 to %d, not \"%.80s\"",
                         OPTIONS[option].name, high, text);
}

static sc_result set_size(job_request_t *request, const char *text, sc_error *error) {
    const char *rest = read_count(text, "xX", 1, IMAGE_MAX_SIDE, &request->width);
    return read_count(rest, "", 1, IMAGE_MAX_SIDE, &request->height)
               ? SC_OK
               : SC_FAIL(error, SC_OUT_OF_RANGE,
                         "--size takes WxH, each from 1 to %d, such as 1280x720; not \"%.80s\"",
                         IMAGE_MAX_SIDE, text);
}

static sc_result set_view(job_request_t *request, const char *text, sc_error *error) {
    int32_t view = (int32_t)request->picture.view;
    const sc_result result =
        sc_choose_name(text, LEVEL_VIEW_NAMES, LEVEL_VIEWS, "view", &view, error);
    request->picture.view = (level_view_t)view;
    return result;
}

static sc_result set_folder(job_request_t *request, const char *text, sc_error *error) {
    if (!*text || strlen(text) >= sizeof request->folder) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the folder's name is %s; give -o another",
                       *text ? "too long" : "empty");
    }
    snprintf(request->folder, sizeof request->folder, "%s", text);
    return SC_OK;
}

sc_result job_request_set(job_request_t *request, job_option_t option, const char *value,
                          sc_error *error) {
    switch (option) {
    case JOB_OUTPUT:
        return set_folder(request, value, error);
    case JOB_VIEW:
        return set_view(request, value, error);
    case JOB_SIZE:
        return set_size(request, value, error);
    case JOB_EVERY:
        return set_count(option, value, LEVEL_MAX_TICKS, &request->every, error);
    case JOB_THREADS:
        return set_count(option, value, MAX_THREADS, &request->threads, error);
    default:
        *(option == JOB_CLEAN ? &request->picture.clean : &request->sheet) = true;
        return SC_OK;
    }
}

static sc_result set_ticks(job_request_t *request, const char *text, sc_error *error) {
    const char *rest = read_count(text, ":", 0, LEVEL_MAX_TICKS, &request->first);
    return read_count(rest, "", request->first, LEVEL_MAX_TICKS, &request->last)
               ? SC_OK
               : SC_FAIL(error, SC_OUT_OF_RANGE,
                         "--ticks takes FIRST:LAST, such as 120:300; not \"%.80s\"", text);
}

static sc_result set_typed(job_request_t *request, int option, const replay_t *replay,
                           sc_error *error) {
    const sc_actor_names *actor_names = &replay_level(replay)->actor_names;
    if (option == TYPED_GUARD) {
        return sc_choose_name(optarg, actor_names->names, actor_names->count, "guard",
                              &request->picture.guard, error);
    }
    return option == TYPED_TICKS ? set_ticks(request, optarg, error)
                                 : job_request_set(request, (job_option_t)option, optarg, error);
}

static sc_result refuse_option(const char *word, sc_error *error) {
    if (optopt >= FIRST_LONG_CODE) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "--%s takes no value",
                       OPTIONS[optopt - FIRST_LONG_CODE].name);
    }
    const short_string_t typed = optopt ? short_string_of("-%c", optopt)
                                        : short_string_of("%.*s", (int)strcspn(word, "="), word);
    sc_suggestion suggestion = {.typed = typed.text};
    for (size_t i = 0; i < TYPED_OPTIONS; i++) {
        sc_suggest(&suggestion, short_string_of("--%s", OPTIONS[i].name).text);
    }
    return sc_unknown_name(&suggestion, "render option", error);
}

static sc_result read_words(job_request_t *request, int count, char **words, const replay_t *replay,
                            sc_error *error) {
    struct option table[TYPED_OPTIONS + 1] = {{0}};
    for (int i = 0; i < TYPED_OPTIONS; i++) {
        table[i] =
            (struct option){OPTIONS[i].name, OPTIONS[i].value != NULL, NULL, FIRST_LONG_CODE + i};
    }
    optind = 0;
    for (int code; (code = getopt_long(count, words, "+:o:j:", table, NULL)) != -1;) {
        if (code == ':') {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "%.80s needs a value", words[optind - 1]);
        }
        if (code == '?') {
            return refuse_option(words[optind - 1], error);
        }
        const int option = code == 'o' ? JOB_OUTPUT : code - FIRST_LONG_CODE;
        const sc_result result =
            set_typed(request, code == 'j' ? JOB_THREADS : option, replay, error);
        if (result != SC_OK) {
            return result;
        }
    }
    if (optind < count) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%.80s\" is not an option; for a folder, use -o",
                       words[optind]);
    }
    return !job_request_streams(request)
               ? SC_OK
               : SC_FAIL(error, SC_BAD_ARGUMENT, "-o - would write to the screen; name a folder");
}

sc_result job_request_parse(job_request_t *request, const char *line, const replay_t *replay,
                            sc_error *error) {
    /* One empty place is left before the words, where getopt expects the program's name. */
    wordexp_t split = {.we_offs = 1};
    if (wordexp(line, &split, WRDE_DOOFFS | WRDE_NOCMD) != 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "cannot read these options; put quotes round a name with signs in it");
    }
    char name[] = "render";
    split.we_wordv[0] = name;
    const sc_result result =
        read_words(request, (int)split.we_wordc + 1, split.we_wordv, replay, error);
    split.we_wordv[0] = NULL;
    wordfree(&split);
    return result;
}
