#include "level/level_write.h"

#include "level/recording/parts.h"
#include "platform/file.h"

typedef struct subject {
    FILE *stream;
    const level *loaded;
    const level_script *script;
} subject;

static void emit_recording(reader *in, void *context) {
    const subject *what = context;
    emitter *out = emit_begin(in, what->stream);
    emit_open_map(out, EMIT_BLOCK);
    emit_word(out, "sconce");
    emit_whole(out, LEVEL_FORMAT);
    emit_place(out, what->loaded);
    emit_script(out, what->script);
    emit_close_map(out);
    emit_end(out);
}

static sc_result write_named(const char *path, subject what, sc_error *error) {
    reader in = {.path = path};
    return reader_attempt(&in, emit_recording, &what, error);
}

sc_result level_write_recording(FILE *out, const level *loaded, const level_script *script,
                                sc_error *error) {
    return write_named(NULL, (subject){out, loaded, script}, error);
}

sc_result level_save_recording(const char *path, unsigned flags, const level *loaded,
                               const level_script *script, sc_error *error) {
    file_draft draft;
    sc_result result = file_begin(path, flags, &draft, error);
    if (result == SC_OK) {
        result = write_named(path, (subject){draft.stream, loaded, script}, error);
    }
    if (result != SC_OK) {
        file_abandon(&draft);
        return result;
    }
    return file_commit(&draft, error);
}
