/* A job's folder. It holds one run's frames with their page, and one sheet with its atlas. Each of
 * the two has a manifest, and a job replaces, moves or deletes only the files in its own. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/error.h"
#include "base/hash.h"
#include "export/job_internal.h"
#include "export/manifest.h"
#include "platform/file.h"

#define HERE ""
#define PREVIOUS PREVIOUS_FOLDER "/"

/* A running job holds a read lock on one byte of its folder, at an offset that stands for its run.
 * Sheets and frames have a span of offsets each. */
static const off_t LOCK_SPAN = (off_t)1 << 61;

/* `place` is HERE or PREVIOUS. */
static plan_path_t path_in(const export_job_t *job, const char *place, const char *name) {
    return plan_path_of(&job->plan, short_string_of("%s%s", place, name).text);
}

static plan_path_t manifest_path(const export_job_t *job, const char *place) {
    return path_in(job, place, job->plan.request.sheet ? ".sconce-sheet" : ".sconce-frames");
}

/* ---- Which run a file shows ------------------------------------------------------------------ */

/* A frame's depends only on what came before it, so ranges of a run that has grown still join. */
static uint64_t fingerprint_of(const export_job_t *job, const char *name) {
    const job_request_t *request = &job->plan.request;
    const picture_options_t *picture = &request->picture;
    const int32_t look[] = {request->width,
                            request->height,
                            (int32_t)picture->view,
                            picture->clean,
                            picture->clean ? 0 : picture->guard,
                            picture->clean && !request->sheet ? 0 : (int32_t)job->language};
    const int32_t range[] = {request->first, request->last, request->every};
    const int32_t tick = request->sheet ? request->last : frame_tick_of(name);
    uint64_t hash = fingerprint_at(&job->prints, tick == NO_TICK ? SC_MAX_TICKS : tick);
    hash = sc_hash(sc_hash(hash, SC_VERSION, sizeof SC_VERSION), look, sizeof look);
    return request->sheet ? sc_hash(hash, range, sizeof range) : hash;
}

static bool holds_another_run(const export_job_t *job, const manifest_t *own) {
    for (size_t i = 0; i < own->entries.count; i++) {
        const char *name = manifest_entry(own, i)->name.text;
        if (strcmp(name, PAGE_FILE) != 0 &&
            manifest_entry(own, i)->fingerprint != fingerprint_of(job, name)) {
            return true;
        }
    }
    return false;
}

/* ---- Other jobs ------------------------------------------------------------------------------ */

static off_t first_lock(const export_job_t *job) {
    return job->plan.request.sheet ? LOCK_SPAN : 0;
}

static bool is_locked(const export_job_t *job, off_t start, off_t end) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = start, .l_len = end - start};
    return start < end && fcntl(job->folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool is_alone(const export_job_t *job) {
    return !is_locked(job, first_lock(job), first_lock(job) + LOCK_SPAN);
}

static sc_result lock_for_run(const export_job_t *job, sc_error *error) {
    const off_t first = first_lock(job);
    const off_t own = first + (off_t)(fingerprint_of(job, PAGE_FILE) % (uint64_t)LOCK_SPAN);
    if (is_locked(job, first, own) || is_locked(job, own + 1, first + LOCK_SPAN)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "another run is being rendered to %.300s; wait, or give -o another folder",
                       job->plan.request.output);
    }
    fcntl(job->folder, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK, .l_start = own, .l_len = 1});
    return SC_OK;
}

/* ---- What is there already ------------------------------------------------------------------- */

typedef struct folder_contents {
    manifest_t own;
    frame_name_t foreign; /* a file in the job's way that is not in the manifest, or empty */
} folder_contents_t;

static int is_of_frames(const struct dirent *file) {
    return frame_tick_of(file->d_name) != NO_TICK || strcmp(file->d_name, PAGE_FILE) == 0;
}

static int is_of_sheet(const struct dirent *file) {
    return strcmp(file->d_name, SHEET_FILE) == 0 || strcmp(file->d_name, ATLAS_FILE) == 0;
}

/* Only a file that is about to go is worth reading through. */
static void sort_file(const export_job_t *job, const char *place, const char *name,
                      const manifest_t *listed, folder_contents_t *found) {
    const bool is_previous = strcmp(place, PREVIOUS) == 0;
    const bool may_go = is_previous || plan_writes(&job->plan, name);
    const manifest_entry_t *entry =
        manifest_match(listed, path_in(job, place, name).text, may_go && !job->has_folder);
    if (entry) {
        sc_array_add(&found->own.entries, entry, sizeof *entry);
    } else if (!found->foreign.text[0] && (may_go || frame_tick_of(name) != NO_TICK)) {
        snprintf(found->foreign.text, sizeof found->foreign.text, "%.15s", name);
    }
}

/* Another job lists a file before it writes it, so the manifest is read after the folder. */
static sc_result list_contents(const export_job_t *job, const char *place, folder_contents_t *found,
                               sc_error *error) {
    struct dirent **files = NULL;
    const plan_path_t path = path_in(job, place, "");
    const int count =
        scandir(path.text, &files, job->plan.request.sheet ? is_of_sheet : is_of_frames, alphasort);
    if (count < 0) {
        return errno == ENOENT ? SC_OK
                               : SC_FAIL(error, SC_IO_FAILED, "cannot list %.300s: %s", path.text,
                                         errno_text(errno));
    }
    manifest_t listed = {0};
    const sc_result result =
        sc_array_reserve(&found->own.entries, (size_t)count, sizeof(manifest_entry_t))
            ? manifest_read(MANIFEST_OF_RENDER, manifest_path(job, place).text, &listed, error)
            : SC_NO_MEMORY(error);
    for (int i = 0; i < count; i++) {
        if (result == SC_OK) {
            sort_file(job, place, files[i]->d_name, &listed, found);
        }
        free(files[i]);
    }
    free(files);
    sc_array_release(&listed.entries);
    return result;
}

static sc_result list_own(const export_job_t *job, const char *place, folder_contents_t *found,
                          sc_error *error) {
    const sc_result result = list_contents(job, place, found, error);
    return result == SC_OK && found->foreign.text[0]
               ? manifest_refuse(MANIFEST_OF_RENDER, path_in(job, place, found->foreign.text).text,
                                 error)
               : result;
}

/* ---- Making room ----------------------------------------------------------------------------- */

/* `going` is all deleted, or else loses the files that the job writes again. */
static sc_result check_space(const export_job_t *job, uint64_t estimate, const manifest_t *going,
                             bool is_deleted, sc_error *error) {
    struct statvfs disk;
    if (fstatvfs(job->folder, &disk) != 0 || disk.f_blocks == 0) { /* it does not say */
        return SC_OK;
    }
    uint64_t room = (uint64_t)disk.f_bavail * disk.f_frsize;
    for (size_t i = 0; i < going->entries.count; i++) {
        const manifest_entry_t *entry = manifest_entry(going, i);
        room += is_deleted || plan_writes(&job->plan, entry->name.text) ? entry->size : 0;
    }
    const uint64_t needed = estimate + (uint64_t)job->plan.frames * disk.f_frsize / 2;
    if (estimate == 0 || needed <= room) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_IO_FAILED,
                   "%d frames need about %s, and %.200s has room for %s; narrow --ticks, raise "
                   "--every or lower --size",
                   job->plan.frames, job_size_text(needed).text, job->plan.request.output,
                   job_size_text(room).text);
}

/* In this order, each file is in the manifest beside it wherever this is cut short. */
static sc_result move_to_previous(export_job_t *job, const manifest_t *own, const manifest_t *older,
                                  sc_error *error) {
    for (size_t i = 0; i < older->entries.count; i++) {
        const plan_path_t path = path_in(job, PREVIOUS, manifest_entry(older, i)->name.text);
        if (unlink(path.text) != 0) {
            return SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot delete: %s", path.text,
                           errno_text(errno));
        }
        job->report.deleted += strcmp(file_extension(path.text), ".png") == 0;
    }
    const sc_result result =
        manifest_write(MANIFEST_OF_RENDER, manifest_path(job, PREVIOUS).text, own, error);
    for (size_t i = 0; result == SC_OK && i < own->entries.count; i++) {
        const char *name = manifest_entry(own, i)->name.text;
        const plan_path_t path = path_in(job, HERE, name);
        if (rename(path.text, path_in(job, PREVIOUS, name).text) != 0) {
            return SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot move: %s", path.text,
                           errno_text(errno));
        }
        job->report.moved += strcmp(file_extension(name), ".png") == 0;
    }
    return result;
}

static sc_result displace(export_job_t *job, const manifest_t *own, uint64_t estimate,
                          sc_error *error) {
    struct stat status;
    const plan_path_t folder = path_in(job, HERE, PREVIOUS_FOLDER);
    if (lstat(folder.text, &status) == 0 && !S_ISDIR(status.st_mode)) {
        return manifest_refuse(MANIFEST_OF_RENDER, folder.text, error);
    }
    folder_contents_t older = {0};
    sc_result result = list_own(job, PREVIOUS, &older, error);
    if (result == SC_OK) {
        result = check_space(job, estimate, &older.own, true, error);
    }
    if (result == SC_OK) {
        result = move_to_previous(job, own, &older.own, error);
    }
    sc_array_release(&older.own.entries);
    return result;
}

static sc_result make_room(export_job_t *job, uint64_t estimate, sc_error *error) {
    folder_contents_t found = {0};
    sc_result result = list_own(job, HERE, &found, error);
    if (result == SC_OK && holds_another_run(job, &found.own)) {
        result = displace(job, &found.own, estimate, error);
        sc_array_clear(&found.own.entries);
    } else if (result == SC_OK) {
        result = check_space(job, estimate, &found.own, false, error);
    }
    if (result == SC_OK && is_alone(job)) {
        result =
            manifest_write(MANIFEST_OF_RENDER, manifest_path(job, HERE).text, &found.own, error);
    }
    sc_array_release(&found.own.entries);
    return result;
}

/* ---- A job's use of it ----------------------------------------------------------------------- */

sc_result folder_claim(export_job_t *job, uint64_t estimate, sc_error *error) {
    const char *path = job->plan.request.output;
    const bool is_new = access(path, F_OK) != 0;
    sc_result result = fingerprints_init(&job->prints, job->replay, error);
    if (result == SC_OK) {
        result = file_make_folders(path, error);
    }
    if (result != SC_OK) {
        return result;
    }
    job->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (job->folder < 0) {
        return SC_FAIL(error, SC_IO_FAILED, "cannot list %.300s: %s", path, errno_text(errno));
    }
    flock(job->folder, LOCK_EX);
    result = lock_for_run(job, error);
    if (result == SC_OK) {
        result = make_room(job, estimate, error);
    }
    job->has_folder = result == SC_OK;
    if (job->has_folder) {
        flock(job->folder, LOCK_UN);
        return SC_OK;
    }
    if (is_new) {
        rmdir(path);
    }
    close(job->folder);
    return result;
}

sc_result folder_write(const export_job_t *job, const char *name, const void *bytes, size_t size,
                       sc_error *error) {
    manifest_entry_t entry = {.fingerprint = fingerprint_of(job, name),
                              .size = size,
                              .hash = libdeflate_crc32(0, bytes, size)};
    snprintf(entry.name.text, sizeof entry.name.text, "%s", name);
    const sc_result result =
        manifest_append(MANIFEST_OF_RENDER, manifest_path(job, HERE).text, &entry, error);
    return result == SC_OK ? file_write(path_in(job, HERE, name).text, 0, bytes, size, error)
                           : result;
}

/* The last job to leave drops the entries that no longer count. Failing to does no harm. */
void folder_release(export_job_t *job) {
    if (job->has_folder) {
        folder_contents_t found = {0};
        flock(job->folder, LOCK_EX);
        if (is_alone(job) && list_contents(job, HERE, &found, NULL) == SC_OK) {
            manifest_write(MANIFEST_OF_RENDER, manifest_path(job, HERE).text, &found.own, NULL);
        }
        sc_array_release(&found.own.entries);
        close(job->folder);
    }
    fingerprints_release(&job->prints);
}
