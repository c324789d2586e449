/* The one writer of level files, for the library's recordings and the workbench's alike. What it
 * writes reads back to the same bits, and needs no other file. */
#ifndef SC_GAME_FORMAT_LEVEL_WRITER_H
#define SC_GAME_FORMAT_LEVEL_WRITER_H

#include "game/format/export.h"
#include "game/format/yaml_out.h"
#include "game/operation.h"

/* Lets the workbench add keys that the game knows nothing of. Each may be NULL. */
typedef struct sc_writer_hooks {
    /* Whole lines, at this indent, for the entry of a hero or a guard. */
    void (*actor)(const void *user, sc_yaml_out *out, int32_t actor, int indent);
    const void *user;
    /* Keys for a solid, each on one line and followed by `after`. */
    void (*solid)(const void *user, sc_yaml_out *out, uint32_t solid, const char *after);
} sc_writer_hooks;

/* `sconce`, `title`, and every key that is played. */
void sc_write_level(sc_yaml_out *out, const sc_level_desc *desc, const sc_writer_hooks *hooks);

/* KEY: {NAME: VALUE, ...} on a line of its own, or nothing if there are none. */
void sc_write_settings(sc_yaml_out *out, const char *key, const sc_setting *settings, size_t count);

/* The keys under `mesh`. Corners are three floats, and `stride` is from one triangle to the next.
 * Colours and surfaces may be NULL. */
void sc_write_mesh(sc_yaml_out *out, int indent, const void *corners, size_t stride,
                   const sc_colour *colours, const uint8_t *surfaces, size_t count);

/* Each of these is one item of `input`. A command is written as its changes from the one held. */
void sc_write_operation(sc_yaml_out *out, const sc_operation *op, const sc_command *held,
                        const sc_field_scope *scope);
void sc_write_hash(sc_yaml_out *out, int32_t tick, uint64_t hash);

extern const char *const SC_DEFINITION_KEYS[SC_DEFINITION_KINDS];

void sc_write_definition(sc_yaml_out *out, sc_definition_kind kind, const sc_array *bytes);

#endif
