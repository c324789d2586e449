/* How a mesh's files are opened. Assimp can be given other bytes than those on the disk, and each
 * path that is tried is noted, so that the terminal can watch them all. */
#ifndef LEVEL_MESH_ASSIMP_IO_H
#define LEVEL_MESH_ASSIMP_IO_H

#include <assimp/cfileio.h>
#include <limits.h>
#include <stdio.h>

#include "level/parser.h"

typedef struct assimp_io {
    struct aiFileIO io;
    sc_array *substitutes;
    FILE *paths;                 /* each ends with a zero; missing files are here too */
    char mtl_path[PATH_MAX];     /* of the last .mtl that was read, whose textures lie beside it */
    char lost_mtl[NAME_MAX + 1]; /* the name of one that was not found, with none in its place */
} assimp_io_t;

/* A file on its way to Assimp. */
typedef struct mesh_file {
    const char *path;
    char *bytes; /* a zero follows them */
    size_t size;
} mesh_file_t;

assimp_io_t *assimp_io_create(parser_t *parser, FILE *paths);

/* Assimp will find these bytes at that path. Neither is copied. */
void assimp_io_substitute(parser_t *parser, assimp_io_t *io, mesh_file_t file);

const mesh_file_t *assimp_io_find_substitute(const assimp_io_t *io, const char *path); /* or NULL */
void assimp_io_note_path(const assimp_io_t *io, const char *path);

/* Like file_read, but a text format comes as UTF-8 with no byte order mark. */
sc_result assimp_io_read(mesh_file_t *file, sc_error *error);

/* A stream into memory. `bytes` and `size` are set when it is closed. */
FILE *memory_open(parser_t *parser, char **bytes, size_t *size);
void memory_close(parser_t *parser, FILE *stream);

/* Decodes a URI's %20 and the like, and turns backslashes into slashes, in place. */
void uri_to_path(char *uri);

#endif
