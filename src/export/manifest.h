/* A file that lists what renders wrote beside it, so that nothing else is taken for theirs. */
#ifndef EXPORT_MANIFEST_H
#define EXPORT_MANIFEST_H

#include "base/array.h"
#include "export/plan.h"

typedef struct manifest_entry {
    frame_name_t name;
    uint64_t fingerprint; /* of the run that it shows, and of how that was drawn */
    uint64_t size, hash;  /* of its bytes; a CRC-32, which no upgrade changes */
} manifest_entry_t;

/* In order of name. A file that was written again has several entries. */
typedef struct manifest {
    sc_array entries; /* release them */
} manifest_t;

static inline const manifest_entry_t *manifest_entry(const manifest_t *manifest, size_t index) {
    return (const manifest_entry_t *)manifest->entries.items + index;
}

/* With no such file it is empty. A file that is no manifest is refused. */
sc_result manifest_read(const char *path, manifest_t *manifest, sc_error *error);
sc_result manifest_write(const char *path, const manifest_t *manifest, sc_error *error);

/* Threads and processes may append at once. */
sc_result manifest_append(const char *path, const manifest_entry_t *entry, sc_error *error);

/* The entry of the file at `path`; NULL if it has none, or has been changed since. Unless `by_hash`
 * is set, the right size may be taken as proof. */
const manifest_entry_t *manifest_match(const manifest_t *manifest, const char *path, bool by_hash);

/* The error for a file that a render did not write, and so leaves alone. */
sc_result manifest_refuse(const char *path, sc_error *error);

#endif
