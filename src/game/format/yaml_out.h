/* YAML's scalars, through a buffer to an sc_writer. The caller lays out the lines. */
#ifndef SC_GAME_FORMAT_YAML_OUT_H
#define SC_GAME_FORMAT_YAML_OUT_H

#include "base/error.h"
#include "collision/world.h"

/* Start with {.write = ..., .user = ...}. After a write has failed, nothing more is written. */
typedef struct sc_yaml_out {
    sc_writer *write;
    void *user;
    bool failed;
    uint64_t digest; /* of all that has been flushed */
    size_t used;
    char buffer[8192];
} sc_yaml_out;

/* For keys and punctuation, up to a line's worth. Numbers with a fraction go through the rest. */
void sc_put(sc_yaml_out *out, const char *format, ...) SC_PRINTF(2, 3);
void sc_put_flush(sc_yaml_out *out);

/* Any text, quoted unless it is a plain word or condition. Bytes that are not UTF-8 become U+FFFD.
 */
void sc_put_text(sc_yaml_out *out, const char *text);

/* Each is `before`, then the shortest text that reads back to the same bits. */
void sc_put_float(sc_yaml_out *out, const char *before, float value);
void sc_put_vector(sc_yaml_out *out, const char *before, sc_vec3 vector);
void sc_put_point(sc_yaml_out *out, const char *before, sc_point point);
void sc_put_height(sc_yaml_out *out, const char *before, const sc_world *world, float local);
void sc_put_place(sc_yaml_out *out, const char *before, const sc_world *world, sc_vec3 local);

/* A literal block of base64, to the end of its last line. It takes `size` bytes of each item, and
 * items are `stride` apart. */
void sc_put_base64(sc_yaml_out *out, int indent, const void *items, size_t count, size_t size,
                   size_t stride);

#endif
