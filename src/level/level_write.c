#include "level/level_write.h"

#include "level/recording/parts.h"
#include "platform/file.h"

typedef struct write_job {
    FILE *stream;
    const level_t *level;
    const level_scenario_t *scenario;
} write_job_t;

static void emit_recording(parser_t *parser, void *context) {
    const write_job_t *job = context;
    emitter_t *emitter = emit_begin(parser, job->stream);
    emit_open_map(emitter, EMIT_BLOCK);
    emit_word(emitter, "sconce");
    emit_whole(emitter, LEVEL_FORMAT);
    emit_level(emitter, job->level);
    emit_scenario(emitter, job->scenario);
    emit_close_map(emitter);
    emit_end(emitter);
}

static sc_result write_named(const char *path, write_job_t job, sc_error *error) {
    parser_t parser = {.path = path};
    return parser_run(&parser, emit_recording, &job, error);
}

sc_result level_write_recording(FILE *out, const level_t *level, const level_scenario_t *scenario,
                                sc_error *error) {
    return write_named(NULL, (write_job_t){out, level, scenario}, error);
}

sc_result level_save_recording(const char *path, unsigned flags, const level_t *level,
                               const level_scenario_t *scenario, sc_error *error) {
    file_writer_t writer;
    sc_result result = file_begin(path, flags, &writer, error);
    if (result == SC_OK) {
        result = write_named(path, (write_job_t){writer.stream, level, scenario}, error);
    }
    if (result != SC_OK) {
        file_abandon(&writer);
        return result;
    }
    return file_commit(&writer, error);
}
