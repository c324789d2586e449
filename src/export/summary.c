/* A job's closing lines: what it wrote, and how to fetch that. */
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "export/job.h"
#include "export/plan.h"
#include "view/language.h"
#include "view/text.h"

short_string_t job_size_text(uint64_t bytes) {
    const double kibibytes = (double)bytes / 1024;
    if (kibibytes < 1024) {
        return short_string_of("%.0f KiB", kibibytes < 1 ? 1 : kibibytes);
    }
    const double mebibytes = kibibytes / 1024;
    return mebibytes < 1024 ? short_string_of("%.1f MiB", mebibytes)
                            : short_string_of("%.2f GiB", mebibytes / 1024);
}

/* SSH_CONNECTION holds the client's address and port, then the server's. */
static void put_fetch_command(FILE *out, const char *path) {
    const char *connection = getenv("SSH_CONNECTION");
    const struct passwd *user = connection ? getpwuid(getuid()) : NULL;
    char host[64];
    char port[8];
    char whole[PATH_MAX];
    if (!user || sscanf(connection, "%*s %*s %63s %7[0-9]", host, port) != 2 ||
        !realpath(path, whole)) {
        return;
    }
    char source[2 * PATH_MAX];
    snprintf(source, sizeof source, strchr(host, ':') ? "%s@[%s]:%s" : "%s@%s:%s", user->pw_name,
             host, whole);
    fputs("scp -r ", out);
    if (strcmp(port, "22") != 0) {
        fprintf(out, "-P %s ", port);
    }
    text_put_shell(out, source);
    fputs(" .\n", out);
}

static void put_path(FILE *out, const job_report_t *report, const char *name) {
    fputs(": ", out);
    text_put_plain(out, report->output);
    const bool needs_slash = *name && report->output[strlen(report->output) - 1] != '/';
    fprintf(out, "%s%s\n", needs_slash ? "/" : "", name);
}

void job_report_moves(FILE *out, const job_report_t *report) {
    if (report->moved > 0) {
        fprintf(out,
                report->moved == 1 ? tr("Moved %d picture of another run")
                                   : tr("Moved %d pictures of another run"),
                report->moved);
        put_path(out, report, PREVIOUS_FOLDER "/");
    }
    if (report->deleted > 0) {
        fprintf(out, tr("Pictures deleted there, of the run before it: %d."), report->deleted);
        fputc('\n', out);
    }
}

void job_report_write(FILE *out, const job_report_t *report) {
    const short_string_t size = job_size_text(report->bytes);
    job_report_moves(out, report);
    if (report->earlier_frames > 0) {
        fprintf(out, tr("Frames kept from earlier renders: %d."), report->earlier_frames);
        fputc('\n', out);
    }
    if (report->clip.is_too_large) {
        fprintf(out, "%s\n",
                tr("GitHub takes no GIF over 10 MB: narrow --ticks, or write an .mp4."));
    }
    if (report->clip.width) {
        fprintf(out, "%dx%d, ", report->clip.width, report->clip.height);
    }
    fprintf(out, report->frames == 1 ? tr("%d frame, %s") : tr("%d frames, %s"), report->frames,
            size.text);
    if (report->main_file) {
        put_path(out, report, report->main_file);
        put_fetch_command(out, report->output);
    } else {
        fputc('\n', out);
    }
}
