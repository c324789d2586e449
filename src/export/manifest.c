#include "export/manifest.h"

#include <errno.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "platform/file.h"

static const char *const HEADERS[] = {
    [MANIFEST_OF_RENDER] =
        "# What sconce render wrote here: name, then run, size and hash in hex\n",
    [MANIFEST_OF_AUDIT] = "# What sconce audit wrote here: name, then 0, size and hash in hex\n"};

enum {
    LINE_BYTES = 128
};

sc_result manifest_refuse(manifest_kind_t kind, const char *path, sc_error *error) {
    if (kind == MANIFEST_OF_AUDIT) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%.300s is in the way, and is not as an audit left it; move it, or give -o "
                       "another folder",
                       path);
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "%.300s is in the way, and is not as a render left it; move it, or give -o "
                   "another folder",
                   path);
}

/* A line that a full disk cut short is no entry. */
static bool parse_entry(const char *line, manifest_entry_t *entry) {
    const int length = (int)strcspn(line, " ");
    snprintf(entry->name.text, sizeof entry->name.text, "%.*s", length, line);
    char *rest = NULL;
    entry->fingerprint = strtoull(line + length, &rest, 16);
    entry->size = strtoull(rest, &rest, 16);
    entry->hash = strtoull(rest, &rest, 16);
    return *rest == '\n';
}

static void put_entry(FILE *out, const manifest_entry_t *entry) {
    fprintf(out, "%s %016" PRIx64 " %" PRIx64 " %016" PRIx64 "\n", entry->name.text,
            entry->fingerprint, entry->size, entry->hash);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const manifest_entry_t *)left)->name.text,
                  ((const manifest_entry_t *)right)->name.text);
}

static sc_result read_entries(FILE *in, manifest_t *manifest, sc_error *error) {
    sc_array *entries = &manifest->entries;
    manifest_entry_t entry;
    for (char line[LINE_BYTES]; fgets(line, sizeof line, in);) {
        if (parse_entry(line, &entry) && !sc_array_append(entries, &entry, 1, sizeof entry)) {
            return SC_NO_MEMORY(error);
        }
    }
    if (entries->count > 0) {
        qsort(entries->items, entries->count, sizeof entry, by_name);
    }
    return SC_OK;
}

sc_result manifest_read(manifest_kind_t kind, const char *path, manifest_t *manifest,
                        sc_error *error) {
    *manifest = (manifest_t){0};
    struct stat status;
    if (lstat(path, &status) != 0) {
        return SC_OK;
    }
    if (!S_ISREG(status.st_mode)) {
        return manifest_refuse(kind, path, error);
    }
    FILE *in = fopen(path, "re");
    if (!in) {
        return SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot read: %s", path, errno_text(errno));
    }
    char line[LINE_BYTES];
    const sc_result result = fgets(line, sizeof line, in) && strcmp(line, HEADERS[kind]) == 0
                                 ? read_entries(in, manifest, error)
                                 : manifest_refuse(kind, path, error);
    fclose(in);
    return result;
}

sc_result manifest_write(manifest_kind_t kind, const char *path, const manifest_t *manifest,
                         sc_error *error) {
    file_writer_t writer;
    const sc_result result = file_begin(path, FILE_MAKE_FOLDERS, &writer, error);
    if (result != SC_OK) {
        return result;
    }
    fputs(HEADERS[kind], writer.stream);
    for (size_t i = 0; i < manifest->entries.count; i++) {
        put_entry(writer.stream, manifest_entry(manifest, i));
    }
    return file_commit(&writer, error);
}

sc_result manifest_append(manifest_kind_t kind, const char *path, const manifest_entry_t *entry,
                          sc_error *error) {
    FILE *out = fopen(path, "ae");
    if (out && ftell(out) == 0) {
        fputs(HEADERS[kind], out);
    }
    if (out) {
        put_entry(out, entry);
    }
    return out && fclose(out) == 0
               ? SC_OK
               : SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot write: %s", path, errno_text(errno));
}

static bool has_hash(const char *path, uint64_t hash) {
    char *bytes = NULL;
    size_t size = 0;
    const bool same =
        file_read(path, &bytes, &size, NULL) == SC_OK && libdeflate_crc32(0, bytes, size) == hash;
    free(bytes);
    return same;
}

const manifest_entry_t *manifest_match(const manifest_t *manifest, const char *path, bool by_hash) {
    manifest_entry_t wanted;
    struct stat status;
    snprintf(wanted.name.text, sizeof wanted.name.text, "%s", file_name(path));
    const manifest_entry_t *entries = manifest->entries.items;
    const size_t count = manifest->entries.count;
    const manifest_entry_t *first =
        count ? bsearch(&wanted, entries, count, sizeof wanted, by_name) : NULL;
    if (!first || lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    const manifest_entry_t *end = first;
    while (first > entries && by_name(first - 1, &wanted) == 0) {
        first--;
    }
    while (end < entries + count && by_name(end, &wanted) == 0) {
        end++;
    }
    const bool size_will_do = !by_hash && end - first == 1;
    for (const manifest_entry_t *entry = first; entry < end; entry++) {
        if (entry->size == (uint64_t)status.st_size &&
            (size_will_do || has_hash(path, entry->hash))) {
            return entry;
        }
    }
    return NULL;
}
