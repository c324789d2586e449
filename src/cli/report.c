/* Collects findings, and writes them for a test harness. */
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "words/text.h"

sc_result report_add(report *all, const finding *found, sc_error *error) {
    finding *grown = reallocarray(all->findings, all->count + 1, sizeof *grown);
    if (!grown) {
        return SC_NO_MEMORY(error);
    }
    all->findings = grown;
    finding *kept = &grown[all->count++];
    *kept = *found;
    kept->name = strdup(found->name);
    kept->failure = found->failure ? strdup(found->failure) : NULL;
    return kept->name && (kept->failure || !found->failure) ? SC_OK : SC_NO_MEMORY(error);
}

void report_release(report *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->findings[i].name);
        free(all->findings[i].failure);
    }
    free(all->findings);
}

size_t report_failures(const report *all) {
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += all->findings[i].failure != NULL;
    }
    return count;
}

typedef void text_writer(FILE *out, const char *text);

/* Each line of the text goes through `put`, after the prefix. */
static void put_lines(FILE *out, const char *prefix, const char *text, text_writer *put) {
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

void report_put_tap(FILE *out, const report *all) {
    fprintf(out, "1..%zu\n", all->count);
    for (size_t i = 0; i < all->count; i++) {
        const finding *found = &all->findings[i];
        fprintf(out, "%s %zu - ", found->failure ? "not ok" : "ok", i + 1);
        put_description(out, found->file);
        if (found->line) {
            fprintf(out, ":%u", found->line);
        }
        fputs(found->skipped ? " # SKIP " : ": ", out);
        put_description(out, found->name);
        fputc('\n', out);
        put_lines(out, "# ", found->failure ? found->failure : "", text_put_plain);
    }
}

static void put_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    text_put_markup(out, value);
    fputc('"', out);
}

static void put_counts(FILE *out, const report *part) {
    size_t skipped = 0;
    for (size_t i = 0; i < part->count; i++) {
        skipped += part->findings[i].skipped;
    }
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n", part->count,
            report_failures(part), skipped);
}

static void put_case(FILE *out, const finding *found) {
    fputs("    <testcase", out);
    put_attribute(out, "classname", found->file);
    put_attribute(out, "name", found->name);
    put_attribute(out, "file", found->file);
    if (found->line) {
        fprintf(out, " line=\"%u\"", found->line);
    }
    if (found->failure) {
        fputs(">\n      <failure", out);
        put_attribute(out, "message",
                      phrase_of("%.*s", (int)strcspn(found->failure, "\n"), found->failure).text);
        fputc('>', out);
        put_lines(out, "", found->failure, text_put_markup);
        fputs("</failure>\n    </testcase>\n", out);
    } else {
        fputs(found->skipped ? "><skipped/></testcase>\n" : "/>\n", out);
    }
}

void report_put_junit(FILE *out, const report *all) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sconce check\"", out);
    put_counts(out, all);
    for (size_t first = 0; first < all->count;) {
        report suite = {&all->findings[first], 0};
        while (first < all->count && all->findings[first].file == suite.findings->file) {
            first++;
            suite.count++;
        }
        fputs("  <testsuite", out);
        put_attribute(out, "name", suite.findings->file);
        put_counts(out, &suite);
        for (size_t i = 0; i < suite.count; i++) {
            put_case(out, &suite.findings[i]);
        }
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}
