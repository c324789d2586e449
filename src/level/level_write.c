#include "level/level_write.h"

#include "level/recording/parts.h"
#include "platform/file.h"

typedef struct write_job {
    FILE *stream;
    const level_t *loaded;
    const level_scenario_t *script;
} write_job_t;

static void emit_recording(parser_t *in, void *context) {
    const write_job_t *what = context;
    emitter_t *out = emit_begin(in, what->stream);
    emit_open_map(out, EMIT_BLOCK);
    emit_word(out, "sconce");
    emit_whole(out, LEVEL_FORMAT);
    emit_level(out, what->loaded);
    emit_scenario(out, what->script);
    emit_close_map(out);
    emit_end(out);
}

static sc_result write_named(const char *path, write_job_t what, sc_error *error) {
    parser_t in = {.path = path};
    return parser_run(&in, emit_recording, &what, error);
}

sc_result level_write_recording(FILE *out, const level_t *loaded, const level_scenario_t *script,
                                sc_error *error) {
    return write_named(NULL, (write_job_t){out, loaded, script}, error);
}

sc_result level_save_recording(const char *path, unsigned flags, const level_t *loaded,
                               const level_scenario_t *script, sc_error *error) {
    file_writer_t draft;
    sc_result result = file_begin(path, flags, &draft, error);
    if (result == SC_OK) {
        result = write_named(path, (write_job_t){draft.stream, loaded, script}, error);
    }
    if (result != SC_OK) {
        file_abandon(&draft);
        return result;
    }
    return file_commit(&draft, error);
}
