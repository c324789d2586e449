#include "cli/audit_folder.h"

#include <errno.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/audit_recording.h"
#include "cli/cli.h"
#include "export/audit_files.h"
#include "export/manifest.h"
#include "platform/file.h"
#include "scene/hud/hud.h"
#include "view/audit_text.h"

#define MANIFEST_FILE ".sconce-audit"
#define PARTIAL_FOLDER "partial"

/* The fingerprints in the manifest. */
enum {
    OF_WHOLE_AUDIT,
    OF_PARTIAL_AUDIT
};

typedef struct folder_path {
    char text[PATH_MAX];
} folder_path_t;

static folder_path_t path_in(const char *folder, const char *name) {
    folder_path_t path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_MAX) {
        path.text[0] = '\0'; /* which names no file, as half a path might */
    }
    return path;
}

/* ---- The files ------------------------------------------------------------------------------- */

static sc_result put_reach(FILE *out, const audit_result_t *result, sc_error *error) {
    const audit_report_t *report = &result->report;
    (void)error;
    fputs("x,y,z,tick,seen,trap,edge\n", out);
    for (const audit_cell_t *cell = report->cells; cell < report->cells + report->cell_count;
         cell++) {
        const sc_point at = sc_world_point(result->level->desc.world, cell->foot);
        fprintf(out, "%.3f,%.3f,%.3f,%d,%.3f,%d,%d\n", at.x, at.y, at.z, cell->tick,
                (double)cell->heat, cell->is_trap, cell->is_edge);
    }
    return SC_OK;
}

static sc_result put_recording(FILE *out, const audit_result_t *result, uint32_t index,
                               sc_error *error) {
    const level_t *level = result->level;
    const audit_run_t *run = audit_run_at(&result->report, index);
    const audit_caption_t caption = audit_run_caption(&result->report, index, level, result->game);
    const short_string_t title = short_string_of("%s: %s", hud_title(level), caption.title.text);
    const char *const notes[] = {
        caption.note.text, tr("A run that sconce audit found. Its `expect` says what it shows."),
        tr("The guards were left out, since no condition concerns them.")};
    const bool lacks_guards = !run->has_guards && level->desc.guard_count > 0;
    const level_text_t text = {title.text, notes, lacks_guards ? 3 : 2};
    return audit_write_recording(out, level, result->game, run, &text, error);
}

static sc_result put_map(FILE *out, const audit_result_t *result, sc_error *error) {
    const char *warning = NULL;
    const sc_result status =
        audit_map_write(out, result->level, result->game, &result->report, &warning, error);
    if (warning) {
        cli_warn("%s", warning);
    }
    return status;
}

static sc_result put_page(FILE *out, const audit_result_t *result, sc_error *error) {
    return audit_page_write(out, result->level, result->game, &result->report, result->folder,
                            error);
}

/* Those that every audit writes, once its recordings have their names. */
static const struct {
    const char *name;
    sc_result (*put)(FILE *out, const audit_result_t *result, sc_error *error);
} FILES[] = {
    {AUDIT_REACH_FILE, put_reach},
    {AUDIT_MAP_FILE, put_map},
    {AUDIT_PAGE_FILE, put_page},
};

/* ---- Whose they are -------------------------------------------------------------------------- */

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool is_part_of(const level_t *level, const char *path) {
    struct stat status;
    struct stat part;
    for (uint32_t i = 0; i < level->file_count && stat(path, &status) == 0; i++) {
        if (stat(level->files[i], &part) == 0 && part.st_dev == status.st_dev &&
            part.st_ino == status.st_ino) {
            return true;
        }
    }
    return false;
}

/* A recording that is itself being audited is kept. */
static bool may_go(const manifest_t *manifest, const level_t *level, const char *path) {
    return manifest_match(manifest, path, true) && !is_part_of(level, path);
}

static sc_result read_manifest(const char *folder, const level_t *level, manifest_t *manifest,
                               sc_error *error) {
    sc_result result =
        manifest_read(MANIFEST_OF_AUDIT, path_in(folder, MANIFEST_FILE).text, manifest, error);
    for (size_t i = 0; i < COUNT_OF(FILES) && result == SC_OK; i++) {
        const folder_path_t path = path_in(folder, FILES[i].name);
        if (exists(path.text) && !may_go(manifest, level, path.text)) {
            result = manifest_refuse(MANIFEST_OF_AUDIT, path.text, error);
        }
    }
    return result;
}

sc_result audit_folder_prepare(const char *folder, const level_t *level, sc_error *error) {
    if (!folder[0] ||
        strlen(folder) > PATH_MAX - sizeof(manifest_name_t) - sizeof PARTIAL_FOLDER - 2) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "-o: \"%.80s\" will not do; give a folder", folder);
    }
    manifest_t manifest = {0};
    sc_result result = file_make_folders(folder, error);
    if (result == SC_OK && access(folder, W_OK | X_OK) != 0) {
        result =
            SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot write: %s", folder, errno_text(errno));
    }
    result = result == SC_OK ? read_manifest(folder, level, &manifest, error) : result;
    sc_array_release(&manifest.entries);
    return result;
}

static sc_result clear_folder(const char *folder, const level_t *level, sc_error *error) {
    manifest_t manifest = {0};
    const sc_result result = read_manifest(folder, level, &manifest, error);
    for (size_t i = 0; i < manifest.entries.count && result == SC_OK; i++) {
        const folder_path_t path =
            path_in(folder, file_name(manifest_entry(&manifest, i)->name.text));
        if (may_go(&manifest, level, path.text)) {
            unlink(path.text);
        }
    }
    sc_array_release(&manifest.entries);
    return result == SC_OK ? manifest_write(MANIFEST_OF_AUDIT, path_in(folder, MANIFEST_FILE).text,
                                            &(manifest_t){0}, error)
                           : result;
}

static bool holds_whole_audit(const char *folder) {
    manifest_t manifest = {0};
    bool holds = false;
    if (manifest_read(MANIFEST_OF_AUDIT, path_in(folder, MANIFEST_FILE).text, &manifest, NULL) ==
        SC_OK) {
        for (size_t i = 0; i < manifest.entries.count; i++) {
            const manifest_entry_t *entry = manifest_entry(&manifest, i);
            holds |= entry->fingerprint == OF_WHOLE_AUDIT &&
                     exists(path_in(folder, file_name(entry->name.text)).text);
        }
    }
    sc_array_release(&manifest.entries);
    return holds;
}

/* It would be older than the files beside it. What someone else has put there stays. */
static void remove_partial(const char *folder, const level_t *level) {
    const folder_path_t partial = path_in(folder, PARTIAL_FOLDER);
    const folder_path_t manifest = path_in(partial.text, MANIFEST_FILE);
    sc_error ignored;
    if (exists(manifest.text) && clear_folder(partial.text, level, &ignored) == SC_OK) {
        unlink(manifest.text);
        rmdir(partial.text);
    }
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void choose_free_name(const char *folder, audit_run_t *run) {
    const short_string_t stem = short_string_of(
        "%.*s", (int)(file_extension(run->recording) - run->recording), run->recording);
    for (uint16_t i = 2; i != 0 && exists(path_in(folder, run->recording).text); i++) {
        snprintf(run->recording, sizeof run->recording, "%.48s.%u.yaml", stem.text, i);
    }
}

/* The recording of the run at `index`, or with no run that row of FILES. It is listed first, so
 * that whatever becomes of this process, no file is left that the next audit would refuse. */
static sc_result write_file(const char *folder, const audit_result_t *result,
                            const audit_run_t *run, uint32_t index, sc_error *error) {
    const char *name = run ? run->recording : FILES[index].name;
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    sc_result status =
        run ? put_recording(out, result, index, error) : FILES[index].put(out, result, error);
    status = fclose(out) != 0 && status == SC_OK ? SC_NO_MEMORY(error) : status;
    if (status == SC_OK) {
        manifest_entry_t entry = {.fingerprint = audit_is_whole(&result->report) ? OF_WHOLE_AUDIT
                                                                                 : OF_PARTIAL_AUDIT,
                                  .size = size,
                                  .hash = libdeflate_crc32(0, bytes, size)};
        snprintf(entry.name.text, sizeof entry.name.text, "%s", name);
        status =
            manifest_append(MANIFEST_OF_AUDIT, path_in(folder, MANIFEST_FILE).text, &entry, error);
    }
    if (status == SC_OK) {
        status = file_write(path_in(folder, name).text, FILE_KEEP_EXISTING, bytes, size, error);
    }
    free(bytes);
    return status;
}

sc_result audit_folder_write(const char *folder, audit_result_t *result, sc_error *error) {
    const bool goes_aside = !audit_is_whole(&result->report) && holds_whole_audit(folder);
    snprintf(result->folder, sizeof result->folder, "%s",
             goes_aside ? path_in(folder, PARTIAL_FOLDER).text : folder);
    if (goes_aside) {
        cli_warn("this audit was cut short, so the whole one in %.300s is kept", folder);
    } else {
        remove_partial(folder, result->level);
    }
    folder = result->folder;
    sc_result status = file_make_folders(folder, error);
    status = status == SC_OK ? clear_folder(folder, result->level, error) : status;
    for (uint32_t i = 0; status == SC_OK && audit_run_at(&result->report, i); i++) {
        audit_run_t *run = audit_run_at(&result->report, i);
        if (run->exists) {
            choose_free_name(folder, run);
            status = write_file(folder, result, run, i, error);
        }
    }
    for (uint32_t i = 0; status == SC_OK && i < COUNT_OF(FILES); i++) {
        status = write_file(folder, result, NULL, i, error);
    }
    return status;
}
