/* Collects findings, and writes them for a test harness. */
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

#include "platform/file.h"
#include "view/text.h"

#define JUNIT_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sconce "

static finding_t *finding_at(const check_report_t *report, size_t index) {
    return (finding_t *)report->findings.items + index;
}

sc_result report_add(check_report_t *report, const finding_t *found, sc_error *error) {
    if (!sc_array_append(&report->findings, found, 1, sizeof *found)) {
        return SC_NO_MEMORY(error);
    }
    finding_t *kept = finding_at(report, report->findings.count - 1);
    kept->name = strdup(found->name);
    kept->details = found->details ? strdup(found->details) : NULL;
    return kept->name && (kept->details || !found->details) ? SC_OK : SC_NO_MEMORY(error);
}

sc_result report_add_and_close(check_report_t *report, finding_t *found, FILE *details,
                               sc_error *error) {
    const sc_result result =
        fclose(details) == 0 ? report_add(report, found, error) : SC_NO_MEMORY(error);
    free(found->details);
    return result;
}

sc_result report_add_trouble(check_report_t *report, const char *file, const sc_error *trouble,
                             sc_error *error) {
    short_string_t name = short_string_of("%s", tr("cannot be checked"));
    finding_t found = {.file = file, .name = name.text, .status = FINDING_ERROR};
    size_t size = 0;
    FILE *out = open_memstream(&found.details, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    text_put_plain(out, trouble->message);
    return report_add_and_close(report, &found, out, error);
}

void report_release(check_report_t *report) {
    for (size_t i = 0; i < report->findings.count; i++) {
        free(finding_at(report, i)->name);
        free(finding_at(report, i)->details);
    }
    sc_array_release(&report->findings);
}

size_t report_count(const check_report_t *report, finding_status_t status) {
    size_t count = 0;
    for (size_t i = 0; i < report->findings.count; i++) {
        count += finding_at(report, i)->status == status;
    }
    return count;
}

static bool is_ok(const finding_t *found) {
    return found->status == FINDING_PASSED || found->status == FINDING_SKIPPED;
}

typedef void put_text_fn(FILE *out, const char *text);

/* Each line of the text goes through `put`, after the prefix. */
static void put_lines(FILE *out, const char *prefix, const char *text, put_text_fn *put) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        char *line = strndup(text, length);
        fputs(prefix, out);
        put(out, line ? line : "");
        fputc('\n', out);
        free(line);
        text += length + (text[length] != '\0');
    }
}

/* A bare # in a description would start a directive, and "# TODO" would excuse a failure. */
static void put_description(FILE *out, const char *text) {
    while (*text) {
        const uint32_t letter = text_next(&text);
        fprintf(out, "%s%lc", letter == '#' || letter == '\\' ? "\\" : "", (wint_t)letter);
    }
}

void report_put_tap(FILE *out, const check_report_t *report) {
    fprintf(out, "1..%u\n", report->findings.count);
    for (size_t i = 0; i < report->findings.count; i++) {
        const finding_t *found = finding_at(report, i);
        fprintf(out, "%s %zu - ", is_ok(found) ? "ok" : "not ok", i + 1);
        put_description(out, found->file);
        if (found->line) {
            fprintf(out, ":%u", found->line);
        }
        fputs(found->status == FINDING_SKIPPED ? " # SKIP " : ": ", out);
        put_description(out, found->name);
        fputc('\n', out);
        put_lines(out, "# ", found->details ? found->details : "", text_put_plain);
    }
}

static void put_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    text_put_markup(out, value);
    fputc('"', out);
}

static void put_counts(FILE *out, const check_report_t *part) {
    fprintf(out, " tests=\"%u\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
            part->findings.count, report_count(part, FINDING_FAILED),
            report_count(part, FINDING_ERROR), report_count(part, FINDING_SKIPPED));
}

static void put_case(FILE *out, const finding_t *found) {
    fputs("    <testcase", out);
    put_attribute(out, "classname", found->file);
    put_attribute(out, "name", found->name);
    put_attribute(out, "file", found->file);
    if (found->line) {
        fprintf(out, " line=\"%u\"", found->line);
    }
    if (found->status == FINDING_PASSED) {
        fputs("/>\n", out);
        return;
    }
    static const char *const ELEMENTS[] = {
        [FINDING_FAILED] = "failure", [FINDING_SKIPPED] = "skipped", [FINDING_ERROR] = "error"};
    const char *element = ELEMENTS[found->status];
    const char *details = found->details ? found->details : "";
    fprintf(out, ">\n      <%s", element);
    put_attribute(out, "message",
                  is_ok(found)
                      ? found->name
                      : short_string_of("%.*s", (int)strcspn(details, "\n"), details).text);
    fputc('>', out);
    put_lines(out, "", details, text_put_markup);
    fprintf(out, "</%s>\n    </testcase>\n", element);
}

static void put_junit(FILE *out, const check_report_t *report) {
    fprintf(out, JUNIT_START "%s\"", report->command);
    put_counts(out, report);
    for (size_t first = 0; first < report->findings.count;) {
        const char *file = finding_at(report, first)->file;
        check_report_t suite = {.findings = {.items = finding_at(report, first)}};
        while (first < report->findings.count && finding_at(report, first)->file == file) {
            first++;
            suite.findings.count++;
        }
        fputs("  <testsuite", out);
        put_attribute(out, "name", file);
        put_counts(out, &suite);
        for (size_t i = 0; i < suite.findings.count; i++) {
            put_case(out, finding_at(&suite, i));
        }
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}

static bool is_junit(const char *path) {
    char start[sizeof JUNIT_START - 1];
    FILE *in = fopen(path, "rbe");
    if (!in) {
        return false;
    }
    const bool matches =
        fread(start, sizeof start, 1, in) == 1 && memcmp(start, JUNIT_START, sizeof start) == 0;
    fclose(in);
    return matches;
}

/* `check --junit *.yaml` makes a level the report's path. */
sc_result report_check_junit_path(const char *path, const check_report_t *report, sc_error *error) {
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        is_junit(path)) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "--junit would replace %.300s, which is no report of `sconce %s`; give the "
                   "report's own name first, as in --junit report.xml",
                   path, report->command);
}

sc_result report_save_junit(const char *path, const check_report_t *report, sc_error *error) {
    file_writer_t writer;
    const sc_result result = path ? file_begin(path, FILE_MAKE_FOLDERS, &writer, error) : SC_OK;
    if (!path || result != SC_OK) {
        return result;
    }
    put_junit(writer.stream, report);
    return file_commit(&writer, error);
}
