#include "export/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/scalar.h"
#include "platform/file.h"
#include "view/text.h"

/* What browsers and phones play: even sides, and 4:2:0 in the colours of HD video. */
#define FILTERS "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"

/* Returns 0, or the cause of a failure. */
static int spawn(ffmpeg_t *ffmpeg, const job_request_t *request, const char *path, int input) {
    const short_string_t size = short_string_of("%dx%d", request->width, request->height);
    const short_string_t rate = short_string_of("%d/%d", SC_TICK_RATE, request->every);
    char output[2 * PATH_MAX];
    snprintf(output, sizeof output, "file:%s", path); /* or a colon in it would name a protocol */
    // clang-format off
    const char *const arguments[] = {
        "ffmpeg", "-loglevel", "error", "-xerror",
        "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size.text,
        "-framerate", rate.text, "-i", "pipe:0",
        "-vf", FILTERS, "-colorspace", "bt709", "-movflags", "+faststart",
        "-f", "mp4", "-y", output, NULL};
    // clang-format on
    char *list[COUNT_OF(arguments)]; /* posix_spawnp takes no const, but changes nothing */
    memcpy(list, arguments, sizeof list);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(ffmpeg->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(ffmpeg->log), STDERR_FILENO);
    const int cause = posix_spawnp(&ffmpeg->process, arguments[0], &actions, NULL, list, environ);
    posix_spawn_file_actions_destroy(&actions);
    ffmpeg->process = cause ? 0 : ffmpeg->process;
    return cause;
}

sc_result ffmpeg_begin(ffmpeg_t *ffmpeg, const job_request_t *request, const char *path,
                       sc_error *error) {
    *ffmpeg = (ffmpeg_t){.log = fdopen(memfd_create("ffmpeg", MFD_CLOEXEC), "r")};
    int ends[2];
    int cause = ffmpeg->log && pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    if (ffmpeg->log && !cause) {
        ffmpeg->frames = fdopen(ends[1], "w");
        cause = ffmpeg->frames ? spawn(ffmpeg, request, path, ends[0]) : errno;
        close(ends[0]);
    }
    if (cause == ENOENT) {
        return SC_FAIL(error, SC_IO_FAILED,
                       "an .mp4 needs ffmpeg, which is not installed; install it, or write a .gif");
    }
    return cause ? SC_FAIL(error, SC_IO_FAILED, "cannot start ffmpeg: %s", errno_text(cause))
                 : SC_OK;
}

bool ffmpeg_add(const ffmpeg_t *ffmpeg, const image_t *frame) {
    for (int32_t y = 0; y < frame->height; y++) {
        fwrite(image_row(frame, y), sizeof(rgba_t), (size_t)frame->width, ffmpeg->frames);
    }
    return !ferror(ffmpeg->frames);
}

static sc_result complain(FILE *log, sc_error *error) {
    char line[256] = "";
    const bool has_said = fseek(log, 0, SEEK_SET) == 0 && fgets(line, sizeof line, log);
    line[strcspn(line, "\r\n")] = '\0';
    return has_said ? SC_FAIL(error, SC_IO_FAILED, "ffmpeg failed: %s", line)
                    : SC_FAIL(error, SC_IO_FAILED, "ffmpeg stopped before the video was whole");
}

sc_result ffmpeg_end(ffmpeg_t *ffmpeg, bool abandoned, sc_error *error) {
    if (abandoned && ffmpeg->process) {
        kill(ffmpeg->process, SIGKILL);
    }
    bool whole = ffmpeg->frames && !ferror(ffmpeg->frames);
    whole = ffmpeg->frames && fclose(ffmpeg->frames) == 0 && whole;
    sc_result result = SC_OK;
    if (ffmpeg->process) {
        int status = 1;
        waitpid(ffmpeg->process, &status, 0);
        result = abandoned || (whole && status == 0) ? SC_OK : complain(ffmpeg->log, error);
    }
    if (ffmpeg->log) {
        fclose(ffmpeg->log);
    }
    *ffmpeg = (ffmpeg_t){0};
    return result;
}
