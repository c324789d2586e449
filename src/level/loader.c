#include "level/loader.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/name_lookup.h"
#include "platform/file.h"

/* A name that differs only in letter case, or by a typo, is the likeliest cause. */
_Noreturn static void fail_missing(parser_t *parser, source_pos_t at, const char *path, int cause) {
    const int length = (int)(file_name(path) - path);
    sc_suggestion suggestion = {.typed = path + length};
    DIR *folder = cause == ENOENT
                      ? opendir(parser_printf(parser, &parser->scratch, "%.*s.", length, path))
                      : NULL;
    if (folder) {
        for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
            if (entry->d_name[0] != '.') {
                sc_suggest(&suggestion, entry->d_name);
            }
        }
        closedir(folder);
    }
    if (suggestion.is_close) {
        parse_fail(parser, at, "there is no file %.200s; did you mean \"%s\"?", path,
                   suggestion.nearest);
    }
    parse_fail(parser, at, "cannot read %.200s: %s; give its path from the level file's folder",
               path, errno_text(cause));
}

const char *loader_list_file(const loader_t *loader, const char *path) {
    const char *const *known = loader->files->items;
    for (size_t i = 0; i < loader->files->count; i++) {
        if (strcmp(known[i], path) == 0) {
            return known[i];
        }
    }
    const char *kept = parser_printf(loader->parser, loader->parser->kept, "%s", path);
    PARSER_ADD(loader->parser, loader->files, &kept);
    return kept;
}

static const char *find_path(parser_t *parser, const doc_node_t *name, struct stat *status) {
    const char *given = doc_text(parser, name);
    const int length = given[0] == '/' ? 0 : (int)(file_name(parser->path) - parser->path);
    char *path = parser_printf(parser, &parser->scratch, "%.*s%s", length, parser->path, given);
    for (char *slash = strchr(path + length, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (stat(path, status) != 0 || access(path, R_OK) != 0) {
        fail_missing(parser, name->at, path, errno);
    }
    return path;
}

const char *loader_find_folder(const loader_t *loader, const doc_node_t *name) {
    struct stat status;
    const char *path = find_path(loader->parser, name, &status);
    if (!S_ISDIR(status.st_mode)) {
        parse_fail(loader->parser, name->at,
                   "%.200s is not a folder; name one that holds the images", path);
    }
    return path;
}

const char *loader_find_file(loader_t *loader, const doc_node_t *name) {
    parser_t *parser = loader->parser;
    struct stat status;
    const char *path = find_path(parser, name, &status);
    if (!S_ISREG(status.st_mode)) {
        parse_fail(parser, name->at, "%.200s is a folder or a device; name a file", path);
    }
    return loader_list_file(loader, path);
}

void *loader_extend(const loader_t *loader, const void *items, size_t count, size_t more,
                    size_t size) {
    void *copy = parser_alloc(loader->parser, loader->parser->kept, count + more, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

sc_vec3 loader_position(const loader_t *loader, const doc_node_t *node) {
    return sc_world_local(loader->out->desc.world, doc_point(loader->parser, node));
}
