#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/scalar.h"

const char *errno_text(int cause) {
    static const struct {
        int cause;
        const char *text;
    } COMMON[] = {
        {ENOENT, TR_LATER("No such file or directory")},
        {EACCES, TR_LATER("Permission denied")},
        {EISDIR, TR_LATER("Is a directory")},
        {ENOTDIR, TR_LATER("Not a directory")},
        {ENOSPC, TR_LATER("No space left on device")},
        {EROFS, TR_LATER("Read-only file system")},
        {ENAMETOOLONG, TR_LATER("File name too long")},
    };
    for (size_t i = 0; i < COUNT_OF(COMMON); i++) {
        if (COMMON[i].cause == cause) {
            return tr(COMMON[i].text);
        }
    }
    return strerror(cause);
}

static sc_result fail_io(const char *failure, const char *path, int cause, sc_error *error) {
    return SC_FAIL(error, SC_IO_FAILED, "%s: %s: %s", path, failure, errno_text(cause));
}

static sc_result already_exists(const char *path, sc_error *error) {
    return SC_FAIL(error, SC_BAD_ARGUMENT, "%s already exists; choose another name", path);
}

/* Makes every folder that ends before one of the path's slashes. */
static sc_result make_parents(const char *path, sc_error *error) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        struct stat status;
        snprintf(folder, sizeof folder, "%.*s", (int)(slash + 1 - path), path);
        if (mkdir(folder, 0777) != 0) {
            const int cause = errno;
            if (stat(folder, &status) != 0) {
                const int truer = cause == EEXIST ? errno : cause; /* a file is in its place */
                return fail_io(tr("cannot make the folder"), folder, truer, error);
            }
        }
    }
    return SC_OK;
}

sc_result file_make_folders(const char *path, sc_error *error) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s/", path) >= PATH_MAX) {
        return fail_io(tr("cannot make the folder"), path, ENAMETOOLONG, error);
    }
    return make_parents(folder, error);
}

/* Opens a new file beside the target. Unlike mkstemp, this leaves its mode to the umask. */
static FILE *open_temporary(file_writer_t *writer) {
    const int folder_length = (int)(file_name(writer->target) - writer->target);
    for (unsigned attempt = 0;; attempt++) {
        char *name = NULL;
        if (asprintf(&name, "%.*s.sconce-%d-%u.tmp", folder_length, writer->target, gettid(),
                     attempt) < 0) {
            return NULL;
        }
        FILE *stream = fopen(name, "wxe");
        if (stream) {
            writer->temporary = name;
            return stream;
        }
        const int cause = errno;
        free(name);
        if (cause != EEXIST) {
            errno = cause;
            return NULL;
        }
    }
}

sc_result file_begin(const char *path, unsigned flags, file_writer_t *writer, sc_error *error) {
    *writer = (file_writer_t){.path = path, .flags = flags};
    if ((flags & FILE_MAKE_FOLDERS) && make_parents(path, error)) {
        return SC_IO_FAILED;
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        writer->stream = fopen(path, "we");
        return writer->stream ? SC_OK : fail_io(tr("cannot write"), path, errno, error);
    }
    const bool is_taken = lstat(path, &(struct stat){0}) == 0; /* perhaps by a broken link */
    if (is_taken && (flags & FILE_KEEP_EXISTING)) {
        return already_exists(path, error);
    }
    if (is_taken && access(path, W_OK) != 0) {
        return fail_io(tr("cannot write"), path, errno, error);
    }
    /* A symbolic link stays one, and a replaced file keeps its mode. */
    writer->target = exists ? realpath(path, NULL) : strdup(path);
    writer->stream = writer->target ? open_temporary(writer) : NULL;
    if (!writer->stream) {
        const int cause = errno;
        file_abandon(writer);
        return fail_io(tr("cannot write"), path, cause, error);
    }
    if (exists) {
        fchmod(fileno(writer->stream), old.st_mode & 0777);
    }
    return SC_OK;
}

/* Returns 0, or the cause of the first failure. */
static int close_checked(file_writer_t *writer) {
    const bool durable = writer->temporary && (writer->flags & FILE_DURABLE);
    int cause = 0;
    if (fflush(writer->stream) != 0 || ferror(writer->stream) ||
        (durable && fsync(fileno(writer->stream)) != 0)) {
        cause = errno ? errno : EIO;
    }
    if (fclose(writer->stream) != 0 && !cause) {
        cause = errno;
    }
    writer->stream = NULL;
    return cause;
}

static int move_into_place(const file_writer_t *writer) {
    if (writer->flags & FILE_KEEP_EXISTING) {
        if (renameat2(AT_FDCWD, writer->temporary, AT_FDCWD, writer->target, RENAME_NOREPLACE) ==
            0) {
            return 0;
        }
        /* NFS has no such rename, but a link also refuses to replace. */
        return errno == EINVAL && link(writer->temporary, writer->target) == 0 ? 0 : errno;
    }
    return rename(writer->temporary, writer->target) == 0 ? 0 : errno;
}

sc_result file_commit(file_writer_t *writer, sc_error *error) {
    int cause = close_checked(writer);
    if (!cause && writer->temporary) {
        cause = move_into_place(writer);
    }
    file_abandon(writer);
    if (cause == EEXIST) {
        return already_exists(writer->path, error);
    }
    return cause ? fail_io(tr("cannot write"), writer->path, cause, error) : SC_OK;
}

void file_abandon(file_writer_t *writer) {
    if (writer->stream) {
        fclose(writer->stream);
    }
    if (writer->temporary) {
        unlink(writer->temporary);
    }
    free(writer->temporary);
    free(writer->target);
    *writer = (file_writer_t){.path = writer->path};
}

sc_result file_write(const char *path, unsigned flags, const void *bytes, size_t size,
                     sc_error *error) {
    file_writer_t writer;
    const sc_result result = file_begin(path, flags, &writer, error);
    if (result) {
        return result;
    }
    fwrite(bytes, 1, size, writer.stream);
    return file_commit(&writer, error);
}

/* Reads to the end, since a pipe has no size. Returns 0 or the cause of a failure. */
static int read_stream(FILE *in, sc_array *bytes) {
    struct stat status;
    if (fstat(fileno(in), &status) != 0) {
        return errno;
    }
    if (status.st_size > FILE_MAX_BYTES) {
        return EFBIG;
    }
    for (size_t more = (size_t)status.st_size + BUFSIZ; bytes->count <= FILE_MAX_BYTES;
         more = BUFSIZ) {
        if (!sc_array_reserve(bytes, more + 1, 1)) {
            return ENOMEM;
        }
        char *end = (char *)bytes->items + bytes->count;
        const size_t got = fread(end, 1, more, in);
        end[got] = '\0';
        bytes->count += (uint32_t)got;
        if (got < more && bytes->count <= FILE_MAX_BYTES) {
            return ferror(in) ? errno : 0;
        }
    }
    return EFBIG;
}

sc_result file_read(const char *path, char **bytes, size_t *size, sc_error *error) {
    *bytes = NULL;
    *size = 0;
    FILE *in = fopen(path, "rbe");
    if (!in) {
        return fail_io(tr("cannot read"), path, errno, error);
    }
    sc_array whole = {0};
    const int cause = read_stream(in, &whole);
    fclose(in);
    if (!cause) {
        *bytes = whole.items;
        *size = whole.count;
        return SC_OK;
    }
    sc_array_release(&whole);
    if (cause == EFBIG) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%s: the file is over the limit of %d MiB; split it",
                       path, FILE_MAX_BYTES >> 20);
    }
    return fail_io(tr("cannot read"), path, cause, error);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_extension(const char *path) {
    const char *name = file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}
