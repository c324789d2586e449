/* Reading render's options. */
#include "export/request.h"

#include <stdio.h>
#include <string.h>
#include <wordexp.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "platform/file.h"
#include "platform/thread_pool.h"
#include "view/text.h"

enum {
    /* A command line has these among the options that all commands share. */
    TYPED_TICKS = JOB_OPTIONS,
    TYPED_GUARD,
    TYPED_OPTIONS
};

const option_spec_t JOB_OPTION_SPECS[JOB_OPTIONS] = {
    [JOB_OUTPUT] =
        {"output", 'o', "PATH",
         TR_LATER("a folder (default: under ./out), a .png, a .gif or an .mp4; - streams PNGs")},
    [JOB_VIEW] = {"view", 0, "VIEW",
                  TR_LATER("quarter, follow, top or sprite (default: the file's)")},
    [JOB_SIZE] = {"size", 0, "WxH",
                  TR_LATER("of each frame (default: 1280x720, and less on a sheet)")},
    [JOB_EVERY] = {"every", 0, "N", TR_LATER("draw every Nth tick, counting from the first")},
    [JOB_CLEAN] = {"clean", 0, NULL, TR_LATER("leave out overlays and text")},
    [JOB_SHEET] = {"sheet", 0, NULL,
                   TR_LATER("one contact sheet; with --view sprite --clean, a sprite sheet")},
    [JOB_THREADS] = {"jobs", 'j', "N",
                     TR_LATER("threads to draw with (default: one for each core)")},
};

job_request_t job_request_for(const replay_t *replay) {
    return (job_request_t){.picture = {.view = replay_level(replay)->view, .guard = SC_NO_GUARD},
                           .last = replay_end(replay)};
}

output_kind_t output_kind_of(const char *path) {
    static const char *const EXTENSIONS[] = {
        [OUTPUT_PNG] = ".png", [OUTPUT_GIF] = ".gif", [OUTPUT_MP4] = ".mp4"};
    for (output_kind_t kind = OUTPUT_PNG; kind < COUNT_OF(EXTENSIONS); kind++) {
        if (strcasecmp(file_extension(path), EXTENSIONS[kind]) == 0) {
            return kind;
        }
    }
    return strcmp(path, "-") == 0 ? OUTPUT_STREAM : OUTPUT_FOLDER;
}

static sc_result set_size(job_request_t *request, const char *text, sc_error *error) {
    const size_t split = strcspn(text, "xX");
    const short_string_t width = short_string_of("%.*s", (int)split, text);
    if (text[split] &&
        option_parse_count("--size", width.text, 1, IMAGE_MAX_SIDE, &request->width, NULL) ==
            SC_OK &&
        option_parse_count("--size", text + split + 1, 1, IMAGE_MAX_SIDE, &request->height, NULL) ==
            SC_OK) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_OUT_OF_RANGE,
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

static sc_result set_output(job_request_t *request, const char *text, sc_error *error) {
    if (!*text || strlen(text) >= sizeof request->output) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       *text ? TR_LATER("the folder's name is too long; give -o another")
                             : TR_LATER("the folder's name is empty; give -o another"));
    }
    snprintf(request->output, sizeof request->output, "%s", text);
    return SC_OK;
}

sc_result job_request_set(job_request_t *request, job_option_t option, const char *value,
                          sc_error *error) {
    switch (option) {
    case JOB_OUTPUT:
        return set_output(request, value, error);
    case JOB_VIEW:
        return set_view(request, value, error);
    case JOB_SIZE:
        return set_size(request, value, error);
    case JOB_EVERY:
        return option_parse_count("--every", value, 1, SC_MAX_TICKS, &request->every, error);
    case JOB_THREADS:
        return option_parse_count("--jobs", value, 1, THREAD_POOL_MAX, &request->threads, error);
    default:
        *(option == JOB_CLEAN ? &request->picture.clean : &request->sheet) = true;
        return SC_OK;
    }
}

typedef struct typed_line {
    job_request_t *request;
    const replay_t *replay;
} typed_line_t;

static sc_result take_typed(void *context, size_t row, const char *value, sc_error *error) {
    const typed_line_t *line = context;
    job_request_t *request = line->request;
    if (row == TYPED_GUARD) {
        return option_find_guard(value, line->replay, &request->picture.guard, error);
    }
    if (row == TYPED_TICKS) {
        const sc_result result = option_parse_ticks(value, &request->first, &request->last, error);
        return result == SC_OK
                   ? option_close_ticks(line->replay, request->first, &request->last, error)
                   : result;
    }
    return job_request_set(request, (job_option_t)row, value, error);
}

static sc_result read_words(job_request_t *request, int count, char **words, const replay_t *replay,
                            sc_error *error) {
    static const option_spec_t TICKS = {"ticks", 0, "A:B", NULL};
    static const option_spec_t GUARD = {"guard", 0, "NAME", NULL};
    option_table_t table = {
        words[0], {[TYPED_TICKS] = &TICKS, [TYPED_GUARD] = &GUARD}, TYPED_OPTIONS};
    for (size_t i = 0; i < JOB_OPTIONS; i++) {
        table.rows[i] = &JOB_OPTION_SPECS[i];
    }
    int operands = 0;
    const sc_result result = options_parse(&table, count, words, take_typed,
                                           &(typed_line_t){request, replay}, &operands, error);
    if (result != SC_OK) {
        return result;
    }
    if (operands < count) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%.80s\" is not an option; for a folder, use -o",
                       words[operands]);
    }
    return output_kind_of(request->output) != OUTPUT_STREAM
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
