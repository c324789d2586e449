/* A file that lists what renders or audits wrote beside it, so that nothing else is taken for
 * theirs. */
#ifndef EXPORT_MANIFEST_H
#define EXPORT_MANIFEST_H

#include "base/array.h"
#include "export/plan.h"

typedef enum manifest_kind {
    MANIFEST_OF_RENDER,
    MANIFEST_OF_AUDIT
} manifest_kind_t;

typedef struct manifest_name {
    char text[64];
} manifest_name_t;

typedef struct manifest_entry {
    manifest_name_t name;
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
sc_result manifest_read(manifest_kind_t kind, const char *path, manifest_t *manifest,
                        sc_error *error);
sc_result manifest_write(manifest_kind_t kind, const char *path, const manifest_t *manifest,
                         sc_error *error);

/* Threads and processes may append at once. */
sc_result manifest_append(manifest_kind_t kind, const char *path, const manifest_entry_t *entry,
                          sc_error *error);

/* The entry of the file at `path`; NULL if it has none, or has been changed since. Unless `by_hash`
 * is set, the right size may be taken as proof. */
const manifest_entry_t *manifest_match(const manifest_t *manifest, const char *path, bool by_hash);

/* The error for a file that it did not write, and so leaves alone. */
sc_result manifest_refuse(manifest_kind_t kind, const char *path, sc_error *error);

#endif
